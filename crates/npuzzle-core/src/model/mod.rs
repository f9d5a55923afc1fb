//! What a search works on: problems, their costs and their heuristics.

mod cost;
mod heuristic;
mod problem;

pub use cost::Cost;
pub use heuristic::Heuristic;
pub use problem::{Problem, State};
