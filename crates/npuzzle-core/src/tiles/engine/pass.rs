//! One pass over one board, shared out in units.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use super::effort::Effort;
use super::kernel::{Kernel, Lenses};
use super::node::Node;
use super::processor::Instructions;
use super::searcher::{Halt, Searcher, Watch};
use super::split::split;
use super::stage::Stage;
use super::tier::Tier;
use super::trail::Trail;
use crate::run::StopReason;
use crate::tiles::{Move, Task};

/// The units of a pass, and what has come of them. Threads and other processes draw on it alike.
#[derive(Debug)]
pub(crate) struct Queue {
    pub units: Vec<Trail>,
    taken: AtomicUsize,
    is_searched: Vec<AtomicBool>,
    searched: AtomicUsize,
    solution: OnceLock<Vec<Move>>,
    is_solved: AtomicBool,
}

impl Queue {
    pub fn new(units: Vec<Trail>) -> Self {
        Self {
            is_searched: units.iter().map(|_| AtomicBool::new(false)).collect(),
            units,
            taken: AtomicUsize::new(0),
            searched: AtomicUsize::new(0),
            solution: OnceLock::new(),
            is_solved: AtomicBool::new(false),
        }
    }

    /// Up to `most` units that nobody has yet.
    pub fn take(&self, most: usize) -> Option<Range<usize>> {
        let first = self.taken.fetch_add(most, SeqCst);
        let units = first..self.units.len().min(first + most);
        (!units.is_empty() && self.solution().is_none()).then_some(units)
    }

    /// Records that a unit holds no solution.
    pub fn finish(&self, unit: usize) {
        self.is_searched[unit].store(true, SeqCst);
        self.searched.fetch_add(1, SeqCst);
    }

    pub fn solve(&self, moves: &[Move]) {
        self.solution.get_or_init(|| moves.to_vec());
        self.is_solved.store(true, SeqCst);
    }

    pub fn solution(&self) -> Option<&[Move]> {
        self.solution.get().map(Vec::as_slice)
    }
}

/// A board, the tier that it is searched with, and the stage that it is at.
pub(super) struct Pass<'a> {
    pub tier: &'a Tier,
    pub lenses: &'a Lenses<'a>,
    pub root: &'a Node,
    pub stage: Stage,
    pub effort: &'a Effort,
    pub instructions: Instructions,
}

impl Pass<'_> {
    /// The pass as about `wanted` units.
    pub fn units(&self, wanted: usize, task: Task<'_>) -> Result<Vec<Trail>, StopReason> {
        if wanted <= 1 {
            return Ok(vec![Trail::default()]);
        }
        let never = AtomicBool::new(false);
        let ceilings = self.stage.ceilings(self.root.estimate());
        split(&mut self.searcher(&never, task), self.root, &ceilings, wanted)
            .or_else(Halt::or_default)
    }

    /// Searches units on the task's threads until the queue has none left, or has a solution.
    pub fn search(
        &self,
        queue: &Queue,
        task: Task<'_>,
        after_unit: &(dyn Fn() + Sync),
    ) -> Result<(), StopReason> {
        let ceilings = self.stage.ceilings(self.root.estimate());
        let task = Task { threads: task.threads.min(queue.units.len()), ..task };
        task.on_each_thread(|| {
            let mut searcher = self.searcher(&queue.is_solved, task);
            let mut keep = |moves: &[Move]| {
                queue.solve(moves);
                ControlFlow::Break(())
            };
            let mut units = std::iter::from_fn(|| queue.take(1)).flatten();
            let searched = units.try_for_each(|unit| {
                searcher.solutions(self.root, &ceilings, queue.units[unit], &[], &mut keep)?;
                queue.finish(unit);
                after_unit();
                Ok(())
            });
            searched.or_else(Halt::or_default)
        })
    }

    fn searcher<'a>(&'a self, is_satisfied: &'a AtomicBool, task: Task<'a>) -> Searcher<'a> {
        let kernel = Kernel::new(self.tier, self.lenses, &self.tier.automaton, self.instructions);
        Searcher::new(
            kernel,
            Watch { task, effort: self.effort, lower_bound: self.stage.bound, is_satisfied },
        )
    }
}
