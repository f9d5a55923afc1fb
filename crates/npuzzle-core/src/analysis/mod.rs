//! Studying problems, heuristics and searches. The results are plain data.

mod abstraction;
mod audit;
mod census;
mod compare;
mod space;
mod trace;

pub use abstraction::{Abstraction, AbstractionError, pattern_database};
pub use audit::{Audit, Counterexample, audit};
pub use census::{Census, census};
pub(crate) use compare::RowSearch;
pub use compare::{
    Comparison, Contradiction, Effort, Estimates, Instance, Row, Table, branching_factor,
};
pub use trace::{Step, Trace, TraceNode};
