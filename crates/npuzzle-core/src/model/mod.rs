//! What a search works on: problems, their costs and their heuristics.

mod closures;
mod combinators;
mod cost;
mod heuristic;
mod problem;

pub use closures::FnProblem;
pub use combinators::{FromFn, Maximum, Zero, from_fn, from_fn_mut};
pub(crate) use cost::Arithmetic;
pub use cost::Cost;
pub use heuristic::Heuristic;
pub use problem::{Problem, State};
