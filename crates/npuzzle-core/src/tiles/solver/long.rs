//! Proofs that keep a checkpoint, or are shared with other processes.

use std::io;
use std::sync::Arc;

use super::Solver;
use crate::run::{Budget, Guarantee, Outcome, Statistics};
use crate::tiles::optimal::checkpoint::{Checkpoint, Standing};
use crate::tiles::optimal::cluster::{Link, Offers};
use crate::tiles::optimal::{Assignment, Escort, Progress, Queue, Rung, cluster};
use crate::tiles::puzzle::{Puzzle, Report};
use crate::tiles::task::{Event, Task};

impl Solver {
    /// Keeps the progress of proofs in `checkpoint`, and resumes from what it holds. A puzzle that
    /// it has as solved is not searched again. This turns [`optimal`](Self::optimal) on.
    ///
    /// Limits apply to each run afresh, and statistics cover all the runs. A puzzle that the
    /// checkpoint was not opened with is solved as if there were none.
    pub fn checkpoint(self, checkpoint: &Checkpoint) -> Self {
        Self { checkpoint: Some(checkpoint.clone()), ..self.optimal(true) }
    }

    /// Runs `work` with a solver whose proofs are shared with the processes that
    /// [`follow`](Self::follow), and dismisses those when it returns.
    ///
    /// The calling thread serves the link, while `work` runs on another.
    ///
    /// # Errors
    /// If the link fails. A proof that was waiting for a follower is then stopped as cancelled.
    pub fn lead<T: Send>(
        &self,
        link: &mut impl Link,
        work: impl FnOnce(&Self) -> T + Send,
    ) -> io::Result<T> {
        let offers = Arc::new(Offers::default());
        let solver = Self { offers: Some(offers.clone()), ..self.clone() };
        cluster::lead(link, &offers, || work(&solver))
    }

    /// Lends this solver's threads to the process that [leads](Self::lead), until that is done.
    ///
    /// Of its own limits only the one on memory applies. The leader watches the others.
    ///
    /// # Errors
    /// If the link fails.
    pub fn follow(&self, link: &mut impl Link) -> io::Result<()> {
        cluster::follow(link, &self.engine, self.task(&Budget::start(&self.limits)))
    }

    /// A shortest solution of a solvable puzzle, or the bound that was reached.
    pub(super) fn prove(&self, puzzle: &Puzzle, task: Task<'_>) -> Report {
        let company = Company { solver: self, puzzle, task };
        if let Standing::Solved(moves, statistics) = company.standing()
            && task.budget.limits.depth.is_none_or(|depth| moves.len() <= depth)
        {
            let (lower_bound, outcome) = (moves.len() as u32, Outcome::Solved);
            let solution = Some(puzzle.solution(moves, Guarantee::Optimal));
            return Report { outcome, solution, lower_bound, statistics };
        }
        let mut report = self.prove_escorted(puzzle, task, &company);
        if let Some(solution) = &report.solution {
            let elapsed = report.statistics.elapsed.max(task.budget.elapsed());
            report.statistics = Statistics { elapsed, ..report.statistics };
            company.note(|| Standing::Solved(solution.actions().to_vec(), report.statistics));
        }
        report
    }
}

/// A solver's checkpoint and followers, as the escort of one proof.
struct Company<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    task: Task<'a>,
}

impl Company<'_> {
    fn standing(&self) -> Standing {
        let checkpoint = self.solver.checkpoint.as_ref();
        checkpoint.map_or(Standing::Waiting, |checkpoint| checkpoint.standing(self.puzzle))
    }

    fn note(&self, standing: impl FnOnce() -> Standing) {
        if let Some(checkpoint) = &self.solver.checkpoint
            && let Err(error) = checkpoint.note(self.puzzle, standing())
        {
            self.task.tell(&Event::StorageFailed(&error));
        }
    }
}

impl Escort for Company<'_> {
    fn resume(&self) -> Option<Progress> {
        match self.standing() {
            Standing::Started(progress) => Some(Arc::unwrap_or_clone(progress)),
            Standing::Waiting | Standing::Solved(..) => None,
        }
    }

    fn is_due(&self) -> bool {
        self.solver.checkpoint.as_ref().is_some_and(Checkpoint::is_due)
    }

    fn record(&self, progress: Progress) {
        self.note(|| Standing::Started(progress.into()));
    }

    fn helpers(&self) -> usize {
        self.solver.offers.as_ref().map_or(0, |offers| offers.threads())
    }

    fn climbing(&self, rung: Rung) {
        self.solver.offers.iter().for_each(|offers| offers.announce(rung));
    }

    fn offer(&self, assignment: Assignment, queue: &Arc<Queue>) {
        self.solver.offers.iter().for_each(|offers| offers.post(assignment, queue));
    }
}
