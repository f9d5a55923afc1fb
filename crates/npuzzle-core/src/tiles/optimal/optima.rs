//! Every shortest solution.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::automaton::Automaton;
use super::effort::Effort;
use super::pass::PassContext;
use super::stage::Stage;
use super::tier::{Choice, Tier};
use super::{Engine, Proof};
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
        let forecast = GROWTH * proof.statistics.expanded;
        let tier = self.tiers(frame.family).tier(forecast, task, &())?;
        // The tier's own automaton would drop solutions that have an equally short twin.
        let automaton = Automaton::new(frame.family.size, 0, Task::alone(task.budget))?;
        let tier = Tier { automaton: automaton.into(), ..tier.narrowed(Choice::FIRST) };
        let effort = Arc::new(Effort::default());
        effort.add(&proof.statistics);
        let context = PassContext::new(&tier, &frame.layout(puzzle.board()), self.instructions);
        let stage = Stage::full(proof.lower_bound as u16);
        let listed = context
            .each_solution(stage, effort.clone(), task, &mut |moves| visit(frame.restore(moves)));
        proof.statistics = effort.statistics();
        listed
    }
}
