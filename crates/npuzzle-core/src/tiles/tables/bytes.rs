//! Tables as bytes, for a program that keeps them somewhere else than in a folder.

use std::fmt;
use std::sync::Arc;

use super::cache::{SMALLEST_STORED, TableCache};
use super::file;
use super::table::Table;
use crate::run::StopReason;
use crate::system::pages::Pages;
use crate::system::storage::StorageFault;
use crate::tiles::task::Task;

/// A pattern database that a solver [hands out](crate::tiles::Solver::export_tables).
///
/// It shares the solver's memory, so only [`to_bytes`](Self::to_bytes) costs anything.
#[derive(Clone)]
pub struct ExportedTable(Arc<Table>);

impl ExportedTable {
    /// The name of its file. Tables of one name serve the same purpose.
    pub fn name(&self) -> String {
        file::name(self.0.pattern)
    }

    /// The contents of its file, with the format's version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::to_bytes(&self.0)
    }
}

impl fmt::Debug for ExportedTable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ExportedTable").field(&self.name()).finish()
    }
}

/// Why a solver did not [take in](crate::tiles::Solver::import_table) a table.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// A file with these bytes would be refused too.
    #[error(transparent)]
    Refused(#[from] StorageFault),
    /// A limit was reached.
    #[error("stopped before the pattern database was taken in ({0})")]
    Stopped(StopReason),
}

impl TableCache {
    /// The tables in use that are worth keeping, in order of their patterns.
    pub fn export(&self) -> Vec<ExportedTable> {
        let mut tables = self.tables();
        tables.retain(|table| table.marks.len() >= SMALLEST_STORED);
        tables.sort_by_key(|table| table.pattern);
        tables.into_iter().map(ExportedTable).collect()
    }

    pub fn import(&self, bytes: &[u8], task: Task<'_>) -> Result<(), ImportError> {
        let (pattern, stored) = file::from_bytes(bytes)?;
        let places = self.places(pattern, task).map_err(ImportError::Stopped)?;
        if stored.len() != pattern.bytes(&places) {
            return Err(StorageFault::Damaged.into());
        }
        let copy = || {
            task.budget.check_memory(self.bytes() + stored.len() as u64)?;
            let mut marks = Pages::zeroed(stored.len())?;
            marks.copy_from_slice(stored);
            Ok(Table { pattern, places, marks })
        };
        self.keep(pattern, task, copy).map_err(ImportError::Stopped)
    }
}
