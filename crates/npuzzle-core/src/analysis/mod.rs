//! Studying problems, heuristics and searches. The results are plain data.

mod audit;
mod census;
mod space;

pub use audit::{Audit, Counterexample, audit};
pub use census::{Census, census};
