//! Counting the states at each distance.

use super::space::Space;
use crate::model::Problem;
use crate::run::{Budget, Limits, StopReason};
use crate::search::Meter;

/// The number of states at each distance, in steps, from where the count began.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Census {
    counts: Vec<u64>,
    stopped: Option<StopReason>,
}

impl Census {
    /// After the `first`, asks for the count at distance 1, 2 and so on, until it is zero or a limit
    /// is reached.
    pub(crate) fn take(
        first: u64,
        limits: &Limits,
        mut next_count: impl FnMut() -> Result<u64, StopReason>,
    ) -> Self {
        let budget = Budget::start(limits);
        let mut counts = vec![first];
        let stopped = loop {
            match next_count() {
                Ok(0) => break None,
                Ok(_) if budget.check_depth(counts.len()).is_err() => {
                    break Some(StopReason::Depth);
                }
                Ok(count) => counts.push(count),
                Err(reason) => break Some(reason),
            }
        };
        Self { counts, stopped }
    }

    /// The states at each distance from zero up. Every count is exact, also in a census that was
    /// stopped: a distance that was only partly explored is left out.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The sum of the counts.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Why the census was cut short, or `None` if it counted every reachable state.
    pub fn stopped(&self) -> Option<StopReason> {
        self.stopped
    }
}

/// Counts the states at each number of steps from the problem's start. Costs and goals play no part.
///
/// Every state is kept in memory, so give `limits` unless the space is known to be small. For
/// sliding tiles [`tiles::census`](crate::tiles::census()) is much faster. A problem that
/// [fails](Problem::has_failed) cancels the census.
///
/// ```
/// use npuzzle_core::{Limits, analysis, river::Missionaries};
///
/// let census = analysis::census(&Missionaries::default(), &Limits::new());
/// assert_eq!((census.total(), census.counts()[1]), (16, 3));
/// ```
pub fn census<P: Problem>(problem: &P, limits: &Limits) -> Census {
    let (mut space, mut meter) = (Space::new(), Meter::start(limits));
    let mut layer = 0..0;
    Census::take(1, limits, || {
        if layer.is_empty() {
            layer.end = space.number(problem, problem.start())? + 1;
        }
        for id in layer.clone() {
            meter.expand()?;
            let state = space[id].clone();
            for (_, child, _) in problem.successors(&state) {
                space.number(problem, child)?;
                meter.hold(space.len() as usize, space.bytes())?;
            }
            meter.budget.check_cancel()?;
            if problem.has_failed() {
                return Err(StopReason::Cancelled);
            }
        }
        layer = layer.end..space.len();
        Ok(layer.len() as u64)
    })
}
