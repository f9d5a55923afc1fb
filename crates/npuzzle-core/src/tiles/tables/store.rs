//! A folder of tables, which several processes may share.

use std::collections::HashSet;
use std::fs::{self, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::build::build;
use super::file;
use super::file::Failure;
use super::grid::{Grid, members};
use super::places::Places;
use super::table::{Pattern, Table};
use crate::run::{Budget, Limits, StopReason};
use crate::system::storage::{FileLock, LOCK_SUFFIX, PARTIAL_SUFFIX, StorageError, StorageFault};
use crate::system::threads::lock;
use crate::tiles::puzzle::Size;
use crate::tiles::task::{Event, Task};

/// The folder in which a [`Solver`](crate::tiles::Solver) keeps its pattern databases.
///
/// It may hold other files too, and they are never touched.
#[derive(Clone, Debug)]
pub struct TableStore {
    folder: PathBuf,
    /// The tables that were built and could not be written.
    unsaved: Arc<Mutex<HashSet<Pattern>>>,
}

/// One table in a [`TableStore`].
#[derive(Clone, Debug)]
pub struct StoredTable {
    path: PathBuf,
    pub(super) pattern: Pattern,
    bytes: u64,
}

impl TableStore {
    /// The store in `folder`, which need not exist yet.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), unsaved: Arc::default() }
    }

    /// The tables, in order of board size.
    ///
    /// # Errors
    /// If the folder exists and cannot be read.
    pub fn list(&self) -> Result<Vec<StoredTable>, StorageError> {
        let mut tables = Vec::new();
        for (path, pattern, _) in
            self.own_files()?.into_iter().filter(|(.., suffix)| suffix.is_empty())
        {
            match fs::metadata(&path) {
                Ok(metadata) => tables.push(StoredTable { path, pattern, bytes: metadata.len() }),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(StorageError::new(&path, error)),
            }
        }
        tables.sort_by_key(|table| {
            (table.size(), table.blank(), table.pattern.tiles(), table.pattern)
        });
        Ok(tables)
    }

    /// Deletes every table, and whatever an interrupted build left behind. A build that is under
    /// way keeps its lock and its partial table.
    ///
    /// # Errors
    /// If the folder cannot be read, or a file cannot be deleted.
    pub fn clear(&self) -> Result<(), StorageError> {
        let files = self.own_files()?;
        let is_locked =
            |pattern| matches!(FileLock::new(&self.path(pattern)), Err(TryLockError::WouldBlock));
        let locks = files.iter().filter(|(.., suffix)| suffix == LOCK_SUFFIX);
        let under_way: Vec<_> =
            locks.map(|&(_, pattern, _)| pattern).filter(|&it| is_locked(it)).collect();
        for (path, pattern, suffix) in files {
            if (suffix.is_empty() || !under_way.contains(&pattern))
                && let Err(error) = fs::remove_file(&path)
                && error.kind() != ErrorKind::NotFound
            {
                return Err(StorageError::new(&path, error));
            }
        }
        Ok(())
    }

    /// Each table, lock and partial table, with its pattern and what follows the table's name.
    fn own_files(&self) -> Result<Vec<(PathBuf, Pattern, String)>, StorageError> {
        let entries: Vec<_> = match fs::read_dir(&self.folder).and_then(Iterator::collect) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            entries => entries.map_err(|error| StorageError::new(&self.folder, error))?,
        };
        let own = |entry: fs::DirEntry| {
            let name = entry.file_name();
            let (pattern, suffix) = file::parse_name(name.to_str()?)?;
            let is_own = ["", LOCK_SUFFIX].contains(&suffix) || suffix.ends_with(PARTIAL_SUFFIX);
            is_own.then(|| (entry.path(), pattern, suffix.to_owned()))
        };
        Ok(entries.into_iter().filter_map(own).collect())
    }

    fn path(&self, pattern: Pattern) -> PathBuf {
        self.folder.join(file::name(pattern))
    }

    pub(super) fn has(&self, pattern: Pattern) -> bool {
        self.path(pattern).is_file()
    }

    /// Whether every table that [`load_or_build`](Self::load_or_build) gave is in the folder.
    pub(super) fn is_complete(&self) -> bool {
        lock(&self.unsaved).is_empty()
    }

    /// Loads a table, or builds and stores it. Faults go to the listener, and only limits stop it.
    pub(super) fn load_or_build(
        &self,
        pattern: Pattern,
        places: &Arc<Places>,
        task: Task<'_>,
    ) -> Result<Table, StopReason> {
        let path = self.path(pattern);
        let report =
            |path: &Path, fault| task.tell(&Event::StorageFailed(&StorageError::new(path, fault)));
        let load = || match file::read(&path, pattern, pattern.bytes(places), task) {
            Ok(marks) => {
                lock(&self.unsaved).remove(&pattern);
                Ok(Ok(Table { pattern, places: places.clone(), marks }))
            }
            Err(Failure::Fault(fault)) => Ok(Err(fault)),
            Err(Failure::Stopped(reason)) => Err(reason),
        };
        if let Ok(table) = load()? {
            return Ok(table);
        }
        let held = self.wait_for_lock(pattern, task.budget)?;
        // Another process may have built it while this one waited.
        let may_write = match load()? {
            Ok(table) => return Ok(table),
            Err(_) if !path.exists() => true,
            Err(fault) => {
                let is_newer = matches!(fault, StorageFault::Newer(_));
                report(&path, fault);
                !is_newer
            }
        };
        let table = build(pattern, places.clone(), task)?;
        lock(&self.unsaved).insert(pattern);
        if may_write {
            match self.save(&table, held.as_ref(), task.budget) {
                Ok(()) => _ = lock(&self.unsaved).remove(&pattern),
                Err(Failure::Fault(fault)) => report(&self.folder, fault),
                Err(Failure::Stopped(reason)) => return Err(reason),
            }
        }
        Ok(table)
    }

    /// Waits until no other process is building this table. Where no lock can be had, each process
    /// builds it, and the last to finish wins.
    fn wait_for_lock(
        &self,
        pattern: Pattern,
        budget: &Budget,
    ) -> Result<Option<FileLock>, StopReason> {
        if fs::create_dir_all(&self.folder).is_err() {
            return Ok(None);
        }
        loop {
            match FileLock::new(&self.path(pattern)) {
                Err(TryLockError::WouldBlock) => budget.check_clock()?,
                held => return Ok(held.ok()),
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn save(&self, table: &Table, held: Option<&FileLock>, budget: &Budget) -> Result<(), Failure> {
        fs::create_dir_all(&self.folder)?;
        // Only the lock shows that a partial file of this table is one that a killed process left.
        if held.is_some() {
            for (path, pattern, suffix) in self.own_files().unwrap_or_default() {
                if pattern == table.pattern && suffix.ends_with(PARTIAL_SUFFIX) {
                    // Another user's may have to stay, and is not in the way.
                    let _ = fs::remove_file(path);
                }
            }
        }
        file::write(&self.path(table.pattern), table, budget)
    }
}

impl StoredTable {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size of the file.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The board that it serves, turned so that it is no wider than tall.
    pub fn size(&self) -> Size {
        self.pattern.size
    }

    /// The cell of the goal's blank. Goals that are flips of each other share their tables.
    pub fn blank(&self) -> usize {
        self.pattern.blank
    }

    /// The home cells of the tiles in its pattern.
    pub fn cells(&self) -> impl Iterator<Item = usize> + use<> {
        members(self.pattern.homes)
    }

    /// Reads the whole file, and checks its format, its length and its checksum.
    ///
    /// # Errors
    /// If a solver would refuse the file.
    pub fn verify(&self) -> Result<(), StorageError> {
        let unlimited = Budget::start(&Limits::new());
        let places = Places::new(Grid::new(self.size()), self.pattern.tiles(), &unlimited);
        let bytes = self.pattern.bytes(&places.expect("there are no limits"));
        file::verify(&self.path, self.pattern, bytes)
            .map_err(|fault| StorageError::new(&self.path, fault))
    }
}
