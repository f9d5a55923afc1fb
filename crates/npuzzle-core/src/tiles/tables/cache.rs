//! Getting a table: from memory, from disk, or by building it.

use std::sync::Arc;
#[cfg(feature = "storage")]
use std::{collections::HashMap, sync::Mutex};

use super::abstraction::{Abstraction, DistanceTable, Ranking};
use super::build::build;
use super::grid::Grid;
#[cfg(feature = "storage")]
use super::key::{AnyTable, Key};
use super::places::Places;
#[cfg(feature = "storage")]
use super::store::TableStore;
use super::table::{Pattern, Table};
use crate::run::StopReason;
#[cfg(feature = "storage")]
use crate::system::{pages::Pages, threads::lock};
use crate::tiles::puzzle::Size;
use crate::tiles::task::{Registry, Task};

/// Tables smaller than this are built faster than they could be found on disk.
#[cfg(feature = "storage")]
pub(super) const SMALLEST_STORED: usize = 100_000;

/// Knows the tables that are in use, so that none is held twice, and where more are kept.
#[derive(Default)]
pub(crate) struct TableCache {
    /// By [`Pattern::canonical`].
    tables: Registry<Pattern, Table>,
    /// By board and number of tiles.
    places: Registry<(Size, usize), Places>,
    distances: Registry<Abstraction, DistanceTable>,
    #[cfg(feature = "storage")]
    store: Option<TableStore>,
    /// The tables that were taken in as bytes, and stay whether they are in use or not.
    #[cfg(feature = "storage")]
    kept: Mutex<HashMap<Key, AnyTable>>,
}

/// Where a table would come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Memory,
    #[cfg_attr(not(feature = "storage"), expect(dead_code))]
    Disk,
    Building,
}

impl TableCache {
    #[cfg(feature = "storage")]
    pub fn with_store(store: TableStore) -> Self {
        Self { store: Some(store), ..Self::default() }
    }

    #[cfg(feature = "storage")]
    pub fn store(&self) -> Option<&TableStore> {
        self.store.as_ref()
    }

    /// Whether there is a store, and it has every table that was used or kept and is worth a file.
    #[cfg(feature = "storage")]
    pub fn is_stored(&self) -> bool {
        self.store.as_ref().is_some_and(|store| {
            let is_stored = |table: &AnyTable| match table.key() {
                _ if table.entries().len() < SMALLEST_STORED => true,
                Key::Pattern(pattern) => stored_form(store, pattern).is_some(),
                key @ Key::Abstraction(_) => store.has(key),
            };
            store.is_complete() && lock(&self.kept).values().all(is_stored)
        })
    }

    pub fn source(&self, pattern: Pattern) -> Source {
        if self.tables.get(pattern.canonical()).is_some() {
            return Source::Memory;
        }
        #[cfg(feature = "storage")]
        if self.store.as_ref().is_some_and(|store| stored_form(store, pattern).is_some()) {
            return Source::Disk;
        }
        Source::Building
    }

    /// The tables in use, of both kinds.
    #[cfg(feature = "storage")]
    pub(super) fn in_use(&self) -> impl Iterator<Item = AnyTable> {
        let distances = self.distances.values().into_iter().map(AnyTable::Distances);
        self.tables.values().into_iter().map(AnyTable::Marks).chain(distances)
    }

    /// The bytes of all the tables in use.
    pub fn bytes(&self) -> u64 {
        let marks: usize = self.tables.values().iter().map(|table| table.marks.len()).sum();
        let distances: usize = self.distances.values().iter().map(|it| it.distances.len()).sum();
        (marks + distances) as u64
    }

    pub fn distances_source(&self, abstraction: Abstraction) -> Source {
        if self.distances.get(abstraction).is_some() {
            return Source::Memory;
        }
        #[cfg(feature = "storage")]
        if self.store.as_ref().is_some_and(|store| store.has(Key::Abstraction(abstraction))) {
            return Source::Disk;
        }
        Source::Building
    }

    /// The table of an abstraction that has [`bytes`](Abstraction::bytes).
    pub fn distances(
        &self,
        abstraction: Abstraction,
        task: Task<'_>,
    ) -> Result<Arc<DistanceTable>, StopReason> {
        self.distances.get_or_make(abstraction, task.budget, || {
            let ranking = Ranking::new(abstraction);
            let build = || abstraction.distances(&ranking, task);
            #[cfg(feature = "storage")]
            if let Some(store) = &self.store
                && let Some(bytes @ SMALLEST_STORED..) = abstraction.bytes()
            {
                let distances =
                    store.load_or_build(Key::Abstraction(abstraction), bytes, task, build)?;
                return Ok(DistanceTable { abstraction, ranking, distances });
            }
            Ok(DistanceTable { abstraction, distances: build()?, ranking })
        })
    }

    /// The table of `pattern`, or of a [mirror image](Pattern::symmetry_to) of it.
    pub fn table(&self, pattern: Pattern, task: Task<'_>) -> Result<Arc<Table>, StopReason> {
        self.tables.get_or_make(pattern.canonical(), task.budget, || {
            let places = self.places(pattern, task)?;
            #[cfg(feature = "storage")]
            if let Some(store) = &self.store
                && pattern.bytes(&places) >= SMALLEST_STORED
            {
                let pattern = stored_form(store, pattern).unwrap_or(pattern);
                let build = || build(pattern, places.clone(), task).map(|table| table.marks);
                let marks = store.load_or_build(
                    Key::Pattern(pattern),
                    pattern.bytes(&places),
                    task,
                    build,
                )?;
                return Ok(Table { pattern, places, marks });
            }
            build(pattern, places, task)
        })
    }

    /// Holds on to the table of `key` for good. `entries` is called only if there is none yet.
    #[cfg(feature = "storage")]
    pub(super) fn keep(
        &self,
        key: Key,
        task: Task<'_>,
        entries: impl FnOnce() -> Result<Pages, StopReason>,
    ) -> Result<(), StopReason> {
        let table = match key {
            Key::Pattern(pattern) => {
                let places = self.places(pattern, task)?;
                let make = || Ok(Table { pattern, places, marks: entries()? });
                AnyTable::Marks(self.tables.get_or_make(pattern.canonical(), task.budget, make)?)
            }
            Key::Abstraction(abstraction) => {
                let ranking = Ranking::new(abstraction);
                let make = || Ok(DistanceTable { abstraction, ranking, distances: entries()? });
                AnyTable::Distances(self.distances.get_or_make(abstraction, task.budget, make)?)
            }
        };
        lock(&self.kept).insert(table.key(), table);
        Ok(())
    }

    pub fn places(&self, pattern: Pattern, task: Task<'_>) -> Result<Arc<Places>, StopReason> {
        let (size, tiles) = (pattern.size, pattern.tiles());
        let make = || Places::new(Grid::new(size), tiles, task.budget);
        self.places.get_or_make((size, tiles), task.budget, make)
    }
}

/// The pattern, or a mirror image of it, that `store` has a table of.
#[cfg(feature = "storage")]
fn stored_form(store: &TableStore, pattern: Pattern) -> Option<Pattern> {
    if store.has(Key::Pattern(pattern)) {
        return Some(pattern);
    }
    let stored = store.list().ok()?.into_iter().filter_map(|table| match table.key {
        Key::Pattern(pattern) => Some(pattern),
        Key::Abstraction(_) => None,
    });
    let mut alike =
        stored.filter(|other| (other.size, other.tiles()) == (pattern.size, pattern.tiles()));
    alike.find(|&other| pattern.symmetry_to(other).is_some())
}
