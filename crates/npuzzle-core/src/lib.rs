//! State-space search with limits and statistics, and an optimal sliding-puzzle solver.

mod model;
mod run;

pub mod maze;
pub mod river;
pub mod tiles;

pub use model::{Cost, Heuristic, Problem, State};
pub use run::{
    Cancel, Fate, Guarantee, Limits, Node, Observer, Outcome, Report, ReportFor, Solution,
    Statistics, StopReason,
};
