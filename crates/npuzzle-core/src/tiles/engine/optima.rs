//! Every shortest solution.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use super::automaton::Automaton;
use super::effort::Effort;
use super::kernel::{Kernel, Lenses};
use super::searcher::{Halt, Searcher, Watch};
use super::stage::Stage;
use super::trail::Trail;
use super::{Engine, Proof};
use crate::run::StopReason;
use crate::tiles::pdb::Frame;
use crate::tiles::{Move, Puzzle, Task};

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
        let tier = self.ladder(frame.family).tier(
            GROWTH * proof.statistics.expanded,
            &self.shelf,
            task,
        )?;
        // The tier's own automaton would drop solutions that have an equally short twin.
        let automaton = Automaton::new(frame.family.size, 0, Task::alone(task.budget))?;
        let lenses = Lenses::new(&tier);
        let root = tier.root(&frame.layout(puzzle.board()), &automaton);
        let stage = Stage::full(proof.lower_bound as u16);
        let effort = Effort::default();
        effort.add(&proof.statistics);
        let watch = Watch {
            task,
            effort: &effort,
            lower_bound: stage.bound,
            is_satisfied: &AtomicBool::new(false),
        };
        let result =
            Searcher::new(Kernel::new(&tier, &lenses, &automaton, self.instructions), watch)
                .solutions(
                    &root,
                    &stage.ceilings(root.estimate()),
                    Trail::default(),
                    &[],
                    &mut |moves| visit(frame.restore(moves)),
                );
        proof.statistics = effort.statistics();
        result.or_else(Halt::or_default)
    }
}
