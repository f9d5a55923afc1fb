//! Every shortest solution.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Engine;
use super::automaton::Automaton;
use super::effort::Effort;
use super::pass::{Pass, PassContext, Toward};
use super::proof::Proof;
use super::queue::{Queue, Unit};
use super::searcher::Searcher;
use super::stage::Stage;
use super::tiers::Demand;
use super::view::Endpoint;
use crate::run::StopReason;
use crate::tiles::puzzle::{Move, Puzzle};
use crate::tiles::tables::Frame;
use crate::tiles::task::Task;

/// About how many times larger the pass that lists solutions is than the proof before it.
const GROWTH: u64 = 10;

impl Engine {
    /// Gives `visit` each solution as short as the one that `proof` found, and adds to its counts.
    pub fn each_optimum(
        &self,
        puzzle: &Puzzle,
        frame: &Frame,
        proof: &mut Proof,
        task: Task<'_>,
        visit: &mut dyn FnMut(Vec<Move>) -> ControlFlow<()>,
    ) -> Result<(), StopReason> {
        let (family, nodes) = (frame.family, GROWTH * proof.statistics.expanded);
        let demand = Demand { nodes, toward: Toward::Goal, is_resumable: false };
        let tier = self.tiers.best(family, demand, task, &|_| {})?;
        // The tier's own automaton would drop solutions that have an equally short twin.
        let automaton = Automaton::new(family.size, 0, Task::alone(task.budget))?;
        let start = Endpoint::new(family, &frame.layout(puzzle.board()));
        let context =
            PassContext::new(family.size, &start, [&tier.goal_views, &[]], automaton.into());
        let pass = Pass::new(&context, Stage::full(proof.lower_bound as u16), None);
        let queue = Queue::new(vec![Unit::new()], Arc::<Effort>::default());
        queue.effort.add(&proof.statistics);
        let searcher = Searcher::new(&pass, self.instructions, &queue, task.budget, &|| {});
        searcher.run(&mut |moves| visit(frame.restore(moves)));
        proof.statistics = queue.effort.statistics();
        queue.ending().cloned().transpose().map(drop)
    }
}
