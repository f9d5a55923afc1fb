//! State-space search with limits and statistics, and an optimal sliding-puzzle solver.

mod model;
mod run;
mod search;

pub mod analysis;
pub mod lists;
pub mod maze;
#[cfg(feature = "render")]
pub mod render;
pub mod river;
pub mod tiles;

pub use model::{Cost, FromFn, Heuristic, Maximum, Problem, State, Zero, from_fn};
pub use run::{
    Cancel, Fate, Guarantee, Limits, Node, Observer, Outcome, Report, ReportFor, Solution,
    Statistics, StopReason,
};
pub use search::{Algorithm, Duplicates, GoalTest, Optima, Search, SearchError, Ties, UnknownName};
