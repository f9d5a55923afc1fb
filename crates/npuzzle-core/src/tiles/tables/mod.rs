//! Zero-aware additive pattern databases: their index, their building and their files.

pub(super) mod abstraction;
mod build;
#[cfg(feature = "storage")]
mod bytes;
mod cache;
#[cfg(feature = "storage")]
mod file;
mod frame;
mod grid;
mod heuristic;
#[cfg(feature = "storage")]
mod key;
pub(crate) mod library;
mod lots;
mod own_partition;
pub(crate) mod partition;
mod placement;
mod places;
mod shift;
#[cfg(feature = "storage")]
mod store;
mod table;
mod transpose;

pub(crate) use build::BUILDING_OVERHEAD;
#[cfg(feature = "storage")]
pub use bytes::{ExportedTable, ImportError};
pub(crate) use cache::{Reservation, Source, TableCache};
pub(crate) use frame::{Family, Frame, Layout, Symmetry, has_tables};
pub(crate) use grid::{MAX_CELLS, members};
pub use heuristic::{PatternDatabase, TableError};
pub use own_partition::{Partition, PartitionError};
pub(crate) use placement::{MAX_TILES, Placement};
pub(crate) use places::{Places, SetPlaces};
#[cfg(feature = "storage")]
pub(crate) use store::Keeping;
#[cfg(feature = "storage")]
pub use store::{StoredTable, TableStore};
pub(crate) use table::{MarkTable, Pattern, rises};
