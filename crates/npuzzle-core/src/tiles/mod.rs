//! Sliding-tile puzzles of any shape and goal.

mod board;
mod census;
#[cfg(feature = "long-proofs")]
mod checkpoint;
#[cfg(feature = "long-proofs")]
mod cluster;
mod engine;
mod event;
mod explanation;
mod goal;
mod heuristics;
mod large;
mod moves;
mod named;
mod notation;
mod order;
mod parse;
mod pdb;
mod puzzle;
mod random;
#[cfg(feature = "serde")]
mod serialise;
mod size;
mod solvability;
mod solver;
#[cfg(feature = "storage")]
mod storage;
mod task;

pub use board::{Board, BoardError};
pub use census::{CensusError, census};
#[cfg(feature = "long-proofs")]
pub use checkpoint::Checkpoint;
#[cfg(feature = "long-proofs")]
pub use cluster::Link;
pub use event::Event;
pub use explanation::{Explanation, Rule, TileOrder};
pub use goal::Goal;
pub use heuristics::{LinearConflict, Manhattan, Misplaced, WalkingDistance, WalkingDistanceError};
pub use moves::Move;
pub use named::{HeuristicName, NamedSearch, NamedSearchError};
pub use notation::{MoveError, Notation};
pub use order::{MoveOrder, MoveOrderError};
pub use parse::{ParseError, Reader};
pub use pdb::{PatternDatabase, TableError};
#[cfg(feature = "storage")]
pub use pdb::{StoredTable, TableStore};
pub use puzzle::Puzzle;
pub use random::{BoardsAtDistance, DistanceError, RandomBoards};
pub use size::{Size, SizeError};
pub use solver::{Guide, Hint, Solver};
#[cfg(feature = "storage")]
pub use storage::{StorageError, StorageFault};
use task::{Task, lock};

/// The report of a search on a [`Puzzle`].
pub type Report = crate::run::Report<Board, Move, u32>;

/// The solution of a [`Puzzle`].
pub type Solution = crate::run::Solution<Board, Move, u32>;
