//! A folder of tables, which several processes may share.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::build::build;
use super::file;
use super::file::Failure;
use super::grid::{Grid, members};
use super::places::Places;
use super::table::{Pattern, Table};
use crate::run::{Budget, Limits, StopReason};
use crate::system::storage::{PARTIAL_SUFFIX, StorageError, StorageFault};
use crate::tiles::puzzle::Size;
use crate::tiles::task::{Event, Task};

const LOCK_SUFFIX: &str = ".lock";

/// The folder in which a [`Solver`](crate::tiles::Solver) keeps its pattern databases.
///
/// It may hold other files too, and they are never touched.
#[derive(Clone, Debug)]
pub struct TableStore {
    folder: PathBuf,
}

/// One table in a [`TableStore`].
#[derive(Clone, Debug)]
pub struct StoredTable {
    path: PathBuf,
    pattern: Pattern,
    bytes: u64,
}

impl TableStore {
    /// The store in `folder`, which need not exist yet.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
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
            let bytes = fs::metadata(&path).map_err(|error| StorageError::new(&path, error))?.len();
            tables.push(StoredTable { path, pattern, bytes });
        }
        tables.sort_by_key(|table| {
            (table.size(), table.blank(), table.pattern.tiles(), table.pattern)
        });
        Ok(tables)
    }

    /// Deletes every table, and whatever an interrupted build left behind.
    ///
    /// # Errors
    /// If the folder cannot be read, or a file cannot be deleted.
    pub fn clear(&self) -> Result<(), StorageError> {
        self.own_files()?.iter().try_for_each(|(path, ..)| {
            fs::remove_file(path).map_err(|error| StorageError::new(path, error))
        })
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
            Ok(marks) => Ok(Ok(Table { pattern, places: places.clone(), marks })),
            Err(Failure::Fault(fault)) => Ok(Err(fault)),
            Err(Failure::Stopped(reason)) => Err(reason),
        };
        if let Ok(table) = load()? {
            return Ok(table);
        }
        let lock = self.lock(pattern, task.budget)?;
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
        if may_write {
            match lock.map_err(Failure::from).and_then(|_lock| self.save(&table, task.budget)) {
                Ok(()) => {}
                Err(Failure::Fault(fault)) => report(&self.folder, fault),
                Err(Failure::Stopped(reason)) => return Err(reason),
            }
        }
        Ok(table)
    }

    /// Waits until no other process is building this table. The lock ends with its file handle.
    fn lock(&self, pattern: Pattern, budget: &Budget) -> Result<io::Result<File>, StopReason> {
        let path = self.folder.join(file::name(pattern) + LOCK_SUFFIX);
        let lock = fs::create_dir_all(&self.folder).and_then(|()| File::create(path));
        // Where the file system has no locks, both processes build, and the last to finish wins.
        while lock
            .as_ref()
            .is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
        {
            budget.check_clock()?;
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(lock)
    }

    fn save(&self, table: &Table, budget: &Budget) -> Result<(), Failure> {
        // With the lock held, a partial file of this table is one that a killed process left.
        for (path, pattern, suffix) in self.own_files().unwrap_or_default() {
            if pattern == table.pattern && suffix.ends_with(PARTIAL_SUFFIX) {
                fs::remove_file(path)?;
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
