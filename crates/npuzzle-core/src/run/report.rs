//! How a search ended, and what it took.

use std::fmt;
use std::time::Duration;

use super::Solution;
use crate::model::Problem;

/// The result of a search over states `S`, actions `A` and costs `C`.
///
/// With the `serde` feature every report can be serialised. A [`tiles::Report`](crate::tiles::Report)
/// can be read back too, because its moves can be checked without the problem.
#[derive(Clone, Debug)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Report<S, A, C> {
    pub(crate) outcome: Outcome,
    pub(crate) solution: Option<Solution<S, A, C>>,
    pub(crate) lower_bound: C,
    pub(crate) statistics: Statistics,
}

/// The [`Report`] of a search on the problem `P`.
pub type ReportFor<P> = Report<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S, A, C: Copy> Report<S, A, C> {
    /// How the search ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The solution. A solved search has one, and a stopped search may have the best that it knew.
    pub fn solution(&self) -> Option<&Solution<S, A, C>> {
        self.solution.as_ref()
    }

    /// Takes the [`solution`](Self::solution).
    pub fn into_solution(self) -> Option<Solution<S, A, C>> {
        self.solution
    }

    /// A cost that no solution beats. It is proved, also when the search was stopped.
    pub fn lower_bound(&self) -> C {
        self.lower_bound
    }

    /// The effort spent.
    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }
}

/// The three ways in which a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// It found a solution.
    Solved,
    /// It proved that there is none.
    NoSolution,
    /// It was cut short, so a solution may still exist.
    Stopped(StopReason),
}

/// Why a search was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum StopReason {
    /// The time limit passed.
    Time,
    /// The limit on expanded nodes was reached.
    Nodes,
    /// No solution lies within the depth limit.
    Depth,
    /// Going on would pass the memory limit.
    Memory,
    /// It was cancelled.
    Cancelled,
    /// It ran out of nodes after dropping some, as a beam does.
    Pruned,
}

impl fmt::Display for StopReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Time => "time",
            Self::Nodes => "nodes",
            Self::Depth => "depth",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
            Self::Pruned => "pruned",
        })
    }
}

/// The effort of a search. An iterative search sums the counts over its iterations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Statistics {
    /// Nodes whose successors were asked for.
    pub expanded: u64,
    /// Successors produced: duplicates count, the root and a skipped reverse move do not.
    ///
    /// IDA* counts as its published figures do, one child at a time. It leaves out the later
    /// siblings of the nodes on its solution, of which an [`Observer`](crate::Observer) has heard.
    pub generated: u64,
    /// The most nodes held at one time.
    pub peak_stored: u64,
    /// Time on the clock.
    pub elapsed: Duration,
}

impl Statistics {
    /// Adds the nodes of a later search, which took the place of the earlier ones.
    pub(crate) fn absorb(&mut self, later: &Self) {
        self.expanded = self.expanded.saturating_add(later.expanded);
        self.generated = self.generated.saturating_add(later.generated);
        self.peak_stored = self.peak_stored.max(later.peak_stored);
    }
}
