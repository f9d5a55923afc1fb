//! Sliding-tile puzzles of any shape and goal.

// The layers. Each uses only those before it, and names them by their own paths.

mod puzzle;

mod text;

mod task;

mod heuristics;

mod tables;

mod textbook;

mod optimal;

mod anytime;

mod solver;

mod shuffle;

pub use heuristics::*;
#[cfg(feature = "long-proofs")]
pub use optimal::{checkpoint::Checkpoint, cluster::Link};
pub use puzzle::*;
pub use shuffle::*;
pub use solver::*;
pub use tables::*;
pub use task::Event;
pub use text::*;
pub use textbook::census::{CensusError, census};
pub use textbook::*;

#[cfg(feature = "storage")]
pub use crate::system::storage::{StorageError, StorageFault};
