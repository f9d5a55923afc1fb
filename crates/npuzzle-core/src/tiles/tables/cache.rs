//! Getting a table: from memory, from disk, or by building it.

use std::sync::Arc;
#[cfg(feature = "storage")]
use std::{collections::HashMap, sync::Mutex};

use super::build::build;
use super::grid::Grid;
use super::places::Places;
#[cfg(feature = "storage")]
use super::store::TableStore;
use super::table::{Pattern, Table};
use crate::run::StopReason;
#[cfg(feature = "storage")]
use crate::system::threads::lock;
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
    #[cfg(feature = "storage")]
    store: Option<TableStore>,
    /// The tables that were taken in as bytes, and stay whether they are in use or not.
    #[cfg(feature = "storage")]
    kept: Mutex<HashMap<Pattern, Arc<Table>>>,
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
            let is_missing = |table: &Arc<Table>| {
                table.marks.len() >= SMALLEST_STORED && stored_form(store, table.pattern).is_none()
            };
            store.is_complete() && !lock(&self.kept).values().any(is_missing)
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

    /// The tables in use.
    pub(super) fn tables(&self) -> Vec<Arc<Table>> {
        self.tables.values()
    }

    /// The bytes of all the tables in use.
    pub fn bytes(&self) -> u64 {
        self.tables().iter().map(|table| table.marks.len() as u64).sum()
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
                return store.load_or_build(pattern, &places, task);
            }
            build(pattern, places, task)
        })
    }

    /// Holds on to the table of `pattern` for good. `make` is called only if there is none yet.
    #[cfg(feature = "storage")]
    pub(super) fn keep(
        &self,
        pattern: Pattern,
        task: Task<'_>,
        make: impl FnOnce() -> Result<Table, StopReason>,
    ) -> Result<(), StopReason> {
        let table = self.tables.get_or_make(pattern.canonical(), task.budget, make)?;
        lock(&self.kept).insert(table.pattern, table);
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
    if store.has(pattern) {
        return Some(pattern);
    }
    let stored = store.list().ok()?.into_iter().map(|table| table.pattern);
    let mut alike =
        stored.filter(|other| (other.size, other.tiles()) == (pattern.size, pattern.tiles()));
    alike.find(|&other| pattern.symmetry_to(other).is_some())
}
