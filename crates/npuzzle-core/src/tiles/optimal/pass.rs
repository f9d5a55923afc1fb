//! One pass over one board with one tier.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::effort::Effort;
use super::kernels::portable::{Kernel, TileLookups};
use super::kernels::processor::Instructions;
use super::node::Node;
use super::packed_moves::PackedMoves;
use super::queue::Queue;
use super::searcher::{Halt, Searcher};
use super::split::split;
use super::stage::Stage;
use super::tier::Tier;
use crate::run::StopReason;
use crate::tiles::puzzle::Move;
use crate::tiles::tables::Layout;
use crate::tiles::task::Task;

/// A board as one tier sees it, ready for passes.
pub(super) struct PassContext<'a> {
    pub tier: &'a Tier,
    tile_lookups: TileLookups<'a>,
    instructions: Instructions,
    pub root: Node,
}

impl<'a> PassContext<'a> {
    pub fn new(tier: &'a Tier, layout: &Layout, instructions: Instructions) -> Self {
        Self { tier, tile_lookups: TileLookups::new(tier), instructions, root: tier.root(layout) }
    }

    /// The pass at `stage` as about `wanted` units.
    pub fn split(
        &self,
        stage: Stage,
        wanted: usize,
        effort: &Arc<Effort>,
        task: Task<'_>,
    ) -> Result<Queue, StopReason> {
        let whole = Queue::new(vec![PackedMoves::default()], effort.clone());
        if wanted <= 1 {
            return Ok(whole);
        }
        let units =
            split(&mut self.searcher(stage, &whole, task), &self.root, &stage.ceilings(), wanted);
        Ok(Queue::new(units.or_else(Halt::or_default)?, effort.clone()))
    }

    /// Searches units on the task's threads until the queue has no more to give.
    pub fn search(
        &self,
        stage: Stage,
        queue: &Queue,
        task: Task<'_>,
        after_unit: &(dyn Fn() + Sync),
    ) {
        let ceilings = stage.ceilings();
        let task = Task { threads: task.threads.min(queue.units.len()), ..task };
        let Ok(()) = task.on_each_thread(|| {
            let mut searcher = self.searcher(stage, queue, task);
            while let Some(unit) = queue.take(1) {
                let mut solution = None;
                let mut keep = |moves: &[Move]| {
                    solution = Some(moves.to_vec());
                    ControlFlow::Break(())
                };
                let searched = searcher.solutions(
                    &self.root,
                    &ceilings,
                    queue.units[unit.start],
                    &[],
                    &mut keep,
                );
                match (searched, solution) {
                    (Err(Halt::Stopped(reason)), _) => queue.end(Err(reason)),
                    (Err(Halt::Satisfied), None) => {}
                    (_, solution) => queue.finish(unit, Ok(solution)),
                }
                after_unit();
            }
            Ok::<(), std::convert::Infallible>(())
        });
    }

    /// Gives `visit` every solution of the pass at `stage` that the tier's automaton accepts.
    pub fn each_solution(
        &self,
        stage: Stage,
        effort: Arc<Effort>,
        task: Task<'_>,
        visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<(), StopReason> {
        let whole = Queue::new(vec![PackedMoves::default()], effort);
        let mut searcher = self.searcher(stage, &whole, task);
        searcher
            .solutions(&self.root, &stage.ceilings(), whole.units[0], &[], visit)
            .or_else(Halt::or_default)
    }

    fn searcher<'s>(&'s self, stage: Stage, queue: &'s Queue, task: Task<'s>) -> Searcher<'s> {
        Searcher::new(
            Kernel::new(self.tier, &self.tile_lookups, self.instructions),
            self.instructions.stack(self.tier, &self.tile_lookups),
            queue,
            stage.bound,
            task,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{Budget, Limits};
    use crate::tiles::optimal::plan::plans;
    use crate::tiles::optimal::tier::Choice;
    use crate::tiles::puzzle::{Board, Size};
    use crate::tiles::shuffle::RandomBoards;
    use crate::tiles::tables::{Frame, TableCache};

    /// A whole pass visits the same nodes in any order, so its counts must agree exactly.
    #[test]
    fn every_kernel_visits_the_nodes_that_the_portable_one_does() {
        let budget = Budget::start(&Limits::new());
        let task = Task::alone(&budget);
        // Between them these have one view or two, and patterns of one to eight tiles.
        for (size, blank, rung) in [
            ("2x2", 0, 0),
            ("3x3", 4, 1),
            ("3x3", 1, 0),
            ("2x7", 3, 1),
            ("4x3", 11, 3),
            ("4x4", 5, 2),
            ("8x3", 4, 0),
            ("5x5", 12, 0),
            ("5x5", 24, 1),
        ] {
            let size: Size = size.parse().unwrap();
            let tiles =
                (0..size.cells()).map(|cell| ((cell + size.cells() - blank) % size.cells()) as u16);
            let goal = Board::from_permutation(size, tiles);
            let frame = Frame::new(&goal).unwrap();
            let plan = &plans(frame.family)[rung];
            let tier = Tier::new(frame.family, rung, plan, &TableCache::default(), task).unwrap();
            let tier = tier.narrowed(Choice([0, tier.viewpoints.len().max(2) - 1]));
            for board in RandomBoards::new(&goal, 3).take(5) {
                let pass = |instructions| {
                    let context = PassContext::new(&tier, &frame.layout(&board), instructions);
                    let (effort, mut solutions) = (Arc::<Effort>::default(), Vec::new());
                    let mut keep = |moves: &[Move]| {
                        solutions.push(moves.to_vec());
                        ControlFlow::Continue(())
                    };
                    let stage = Stage::full(context.root.estimate() + 8);
                    context.each_solution(stage, effort.clone(), task, &mut keep).unwrap();
                    solutions.sort();
                    (effort.expanded(), effort.statistics().generated, solutions)
                };
                let expected = pass(Instructions::PORTABLE);
                for instructions in Instructions::available() {
                    assert_eq!(pass(instructions), expected, "{instructions:?} on {board}");
                }
            }
        }
    }
}
