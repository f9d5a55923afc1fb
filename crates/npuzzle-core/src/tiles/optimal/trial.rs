//! Choosing the views that suit one board.
//!
//! Which division of the tiles prunes best differs widely from board to board. Each view in use
//! slows every node, so a tier has more views than are used, and small passes pick among them.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::effort::Effort;
use super::kernels::processor::Instructions;
use super::pass::PassContext;
use super::stage::Stage;
use super::tier::{Choice, Tier};
use crate::run::StopReason;
use crate::system::threads::lock;
use crate::tiles::tables::Layout;
use crate::tiles::task::Task;

/// Passes at a bound that is known to hold no solution.
pub(super) struct Trials<'a> {
    pub tier: &'a Tier,
    pub layout: &'a Layout,
    pub instructions: Instructions,
    pub bound: u16,
    pub effort: &'a Effort,
    pub task: Task<'a>,
}

impl Trials<'_> {
    /// Replaces each view of `choice` in turn by the one that leaves the fewest nodes.
    pub fn improve(&self, mut choice: Choice) -> Result<Choice, StopReason> {
        let best = Mutex::new((self.size(choice)?, choice));
        for position in (0..choice.0.len()).rev() {
            let others = (0..self.tier.viewpoints.len()).filter(|view| !choice.0.contains(view));
            self.task.share(Vec::from_iter(others).into_iter(), |view| {
                let mut other = choice;
                other.0[position] = view;
                let tried = (self.size(other)?, other);
                let mut best = lock(&best);
                *best = tried.min(*best);
                Ok(())
            })?;
            choice = lock(&best).1;
        }
        Ok(choice)
    }

    fn size(&self, choice: Choice) -> Result<u64, StopReason> {
        // A trial is counted on its own, so it may spend only what is left.
        let mut budget = self.task.budget.clone();
        budget.limits.nodes =
            budget.limits.nodes.map(|most| most.saturating_sub(self.effort.expanded()));
        let (tier, effort) = (self.tier.narrowed(choice), Arc::<Effort>::default());
        let (stage, task) = (Stage::full(self.bound), Task::alone(&budget));
        let context = PassContext::new(&tier, self.layout, self.instructions);
        let searched =
            context.each_solution(stage, effort.clone(), task, &mut |_| ControlFlow::Continue(()));
        self.effort.add(&effort.statistics());
        searched.map(|()| effort.expanded())
    }
}
