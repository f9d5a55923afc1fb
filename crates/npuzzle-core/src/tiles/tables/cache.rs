//! Getting a table: from memory, from disk, or by building it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use super::build::build;
use super::grid::Grid;
use super::places::Places;
#[cfg(feature = "storage")]
use super::store::TableStore;
use super::table::{Pattern, Table};
use crate::run::StopReason;
use crate::system::threads::lock;
use crate::tiles::task::Task;

/// Tables smaller than this are built faster than they could be found on disk.
#[cfg(feature = "storage")]
const SMALLEST_STORED: usize = 100_000;

/// Knows the tables that are in use, so that none is held twice, and where more are kept.
#[derive(Default)]
pub(crate) struct TableCache {
    in_use: Mutex<HashMap<Pattern, Weak<Table>>>,
    #[cfg(feature = "storage")]
    store: Option<TableStore>,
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

    pub fn has_store(&self) -> bool {
        #[cfg(feature = "storage")]
        return self.store.is_some();
        #[cfg(not(feature = "storage"))]
        false
    }

    pub fn source(&self, pattern: Pattern) -> Source {
        if self.held(pattern).is_some() {
            return Source::Memory;
        }
        #[cfg(feature = "storage")]
        if self.store.as_ref().is_some_and(|store| store.has(pattern)) {
            return Source::Disk;
        }
        Source::Building
    }

    /// The bytes of all the tables in use.
    pub fn bytes(&self) -> u64 {
        self.all_held().iter().map(|table| table.marks.len() as u64).sum()
    }

    pub fn table(&self, pattern: Pattern, task: Task<'_>) -> Result<Arc<Table>, StopReason> {
        if let Some(table) = self.held(pattern) {
            return Ok(table);
        }
        let table = Arc::new(self.fetch(pattern, self.places(pattern, task)?, task)?);
        lock(&self.in_use).insert(pattern, Arc::downgrade(&table));
        Ok(table)
    }

    fn fetch(
        &self,
        pattern: Pattern,
        places: Arc<Places>,
        task: Task<'_>,
    ) -> Result<Table, StopReason> {
        #[cfg(feature = "storage")]
        if let Some(store) = &self.store
            && pattern.bytes(&places) >= SMALLEST_STORED
        {
            return store.load_or_build(pattern, &places, task);
        }
        build(pattern, places, task)
    }

    fn places(&self, pattern: Pattern, task: Task<'_>) -> Result<Arc<Places>, StopReason> {
        let key = |pattern: Pattern| (pattern.size, pattern.tiles());
        match self.all_held().iter().find(|table| key(table.pattern) == key(pattern)) {
            Some(table) => Ok(table.places.clone()),
            None => {
                Places::new(Grid::new(pattern.size), pattern.tiles(), task.budget).map(Arc::new)
            }
        }
    }

    fn held(&self, pattern: Pattern) -> Option<Arc<Table>> {
        lock(&self.in_use).get(&pattern)?.upgrade()
    }

    fn all_held(&self) -> Vec<Arc<Table>> {
        lock(&self.in_use).values().filter_map(Weak::upgrade).collect()
    }
}
