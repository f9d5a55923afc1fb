//! Boards, moves and goals, and the rules of play.

mod board;
mod explanation;
mod goal;
mod moves;
mod order;
mod problem;
mod size;
pub(super) mod solvability;
mod word;

pub use board::{Board, BoardError};
pub use explanation::{Explanation, Rule, TileOrder};
pub use goal::Goal;
pub use moves::Move;
pub use order::{MoveOrder, MoveOrderError};
pub use problem::Puzzle;
pub use size::{Size, SizeError};
pub(super) use word::{Tiles, Word};

/// The report of a search on a [`Puzzle`].
pub type Report = crate::run::Report<Board, Move, u32>;

/// The solution of a [`Puzzle`].
pub type Solution = crate::run::Solution<Board, Move, u32>;
