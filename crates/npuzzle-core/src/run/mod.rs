//! What every search shares: its limits, its report, and the observer that may watch it.

mod budget;
mod limits;
mod observer;
mod report;
mod solution;

pub(crate) use budget::Budget;
pub use limits::{Cancel, Limits};
pub use observer::{Fate, Node, Observer};
pub use report::{Outcome, Report, ReportFor, Statistics, StopReason};
pub use solution::{Guarantee, Solution};
