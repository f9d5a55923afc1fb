//! Studying problems, heuristics and searches. The results are plain data.

mod audit;
mod census;
mod compare;
mod space;
mod trace;

pub use audit::{Audit, Counterexample, audit};
pub use census::{Census, census};
pub(crate) use compare::Entrant;
pub use compare::{Comparison, Effort, Estimates, Row, Table, branching_factor};
pub use trace::{Step, Trace, TraceNode};
