//! A report as one flat object, for logs and tables.

use super::report::{Outcome, Report, StopReason};
use crate::model::Cost;

/// What a [`Report`] says, but for its path, with the field names of the command's `--json`.
///
/// `status` is `solved`, `unsolvable` or `stopped`. It is followed by those of `reason`, `length`,
/// `cost`, `guarantee` and `lower_bound` that apply, and then by `expanded`, `generated`,
/// `peak_stored` and `seconds`. Add fields of your own with `#[serde(flatten)]`.
///
/// ```
/// use npuzzle_core::tiles::{Goal, Puzzle, Solver};
///
/// let report = Solver::new().solve(&Puzzle::new("123456078".parse()?, Goal::Last));
/// let json = serde_json::to_string(&report.record())?;
/// assert!(json.starts_with(r#"{"status":"solved","length":2,"cost":2,"guarantee":"optimal","#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, serde::Serialize)]
pub struct Record<C> {
    pub(crate) status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<StopReason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cost: Option<C>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) guarantee: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) lower_bound: Option<C>,
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    pub(crate) peak_stored: u64,
    pub(crate) seconds: f64,
}

impl<S: Clone, A, C: Cost> Report<S, A, C> {
    /// The report as a flat [`Record`].
    pub fn record(&self) -> Record<C> {
        let (status, reason) = match self.outcome {
            Outcome::Solved => ("solved", None),
            Outcome::NoSolution => ("unsolvable", None),
            Outcome::Stopped(reason) => ("stopped", Some(reason)),
        };
        Record {
            status,
            reason,
            length: self.solution().map(|solution| solution.length()),
            cost: self.solution().map(|solution| solution.cost()),
            guarantee: self.solution().map(|solution| solution.guarantee().to_string()),
            lower_bound: (self.outcome != Outcome::NoSolution).then_some(self.lower_bound),
            expanded: self.statistics.expanded,
            generated: self.statistics.generated,
            peak_stored: self.statistics.peak_stored,
            seconds: self.statistics.elapsed.as_secs_f64(),
        }
    }
}
