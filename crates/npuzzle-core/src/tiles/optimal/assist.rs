//! Searching units for a proof that another process owns.

use std::sync::Arc;

use super::Engine;
use super::escort::{Assignment, Rung};
use super::packed_moves::PackedMoves;
use super::pass::PassContext;
use super::queue::{Queue, Verdict};
use super::tier::{Choice, Tier};
use crate::run::{Statistics, StopReason};
use crate::tiles::task::Task;

impl Engine {
    /// Makes ready the tier on `rung`, or else the highest that fits in the memory limit.
    pub fn take_up(&self, rung: Rung, task: Task<'_>) -> Result<(), StopReason> {
        self.tier_on(rung, task).map(drop)
    }

    /// Searches `units` to their end, or until one holds a solution.
    pub fn assist(
        &self,
        Assignment { rung, choice, layout, stage }: Assignment,
        units: Vec<PackedMoves>,
        task: Task<'_>,
    ) -> (Verdict, Statistics) {
        let queue = Queue::new(units, Arc::default());
        let verdict = self.tier_on(rung, task).and_then(|tier| {
            let tier = tier.narrowed(if tier.rung == rung.height { choice } else { Choice::FIRST });
            PassContext::new(&tier, &layout, self.instructions).search(stage, &queue, task, &|| {});
            queue.verdict().expect("no unit of this queue is lent").clone()
        });
        (verdict, queue.effort.statistics())
    }

    fn tier_on(&self, rung: Rung, task: Task<'_>) -> Result<Arc<Tier>, StopReason> {
        self.tiers(rung.family).at_least(rung.height, task)
    }
}
