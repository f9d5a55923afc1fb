//! Counting optimal solutions, and handing them to whoever wants them listed.

use std::ops::ControlFlow;

use super::context::SolutionFor;
use crate::model::Problem;
use crate::run::Guarantee;

/// Takes each solution, and says whether to go on.
pub(crate) type Visitor<'v, P> = &'v mut dyn FnMut(SolutionFor<P>) -> ControlFlow<()>;

/// The solutions so far, and who wants them listed.
pub(super) struct Tally<'v, P: Problem> {
    pub count: u128,
    pub visitor: Option<Visitor<'v, P>>,
}

impl<P: Problem> Tally<'_, P> {
    /// Counts one solution, which is built only if it is wanted.
    pub fn add(&mut self, solution: impl FnOnce() -> SolutionFor<P>) -> ControlFlow<()> {
        self.count = self.count.saturating_add(1);
        let Some(visit) = &mut self.visitor else { return ControlFlow::Continue(()) };
        let mut solution = solution();
        solution.guarantee = Guarantee::Optimal;
        visit(solution)
    }
}
