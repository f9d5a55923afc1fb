//! Short solutions for boards of any size, without proof. `docs/large-boards.md` explains them.
//!
//! [`construction`] gives a first solution at once. Then each thread runs ever wider [`beam`]s, on
//! the whole puzzle and on [`stretch`]es of the best solution, for as long as the budget lasts.

mod arrangement;
mod assignment;
mod beam;
mod construction;
mod memory;
mod model;
mod padded_board;
mod score;
mod sparse;
mod stretch;
mod sweep;
#[cfg(feature = "training")]
pub mod training;
mod width;
mod worker;

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use arrangement::Arrangement;
use memory::MemoryPlan;
use worker::Worker;

use crate::run::{Budget, Statistics, StopReason};
use crate::system::threads::lock;
use crate::tiles::puzzle::{Move, Puzzle};
use crate::tiles::task::{Event, Task};

/// The best solution so far of a solvable puzzle that is not a line, and the means to shorten it.
pub(crate) struct Draft {
    puzzle: Puzzle,
    /// The way to one board that meets the goal. A solution may end at another.
    start: Arrangement,
    moves: Mutex<Arc<Vec<Move>>>,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// How long it takes to construct a solution.
    construction_time: Duration,
}

impl Draft {
    /// Starts from a `known` solution, or else constructs one.
    ///
    /// So that there is always an answer, only cancellation and the memory limit stop this.
    pub fn new(
        puzzle: &Puzzle,
        known: Option<Arc<Vec<Move>>>,
        lower_bound: u32,
        task: Task<'_>,
    ) -> Result<Self, StopReason> {
        let start = Arrangement::of(puzzle);
        let started = task.budget.elapsed();
        let moves = match known {
            Some(moves) => moves,
            None => {
                check_length(lower_bound as usize, task.budget)?;
                let check = |length| match task.budget.check_clock() {
                    Ok(()) | Err(StopReason::Time) => check_length(length, task.budget),
                    Err(reason) => Err(reason),
                };
                Arc::new(puzzle.trimmed(construction::construct(&start, Vec::new(), &check)?))
            }
        };
        let construction_time = task.budget.elapsed() - started;
        let (puzzle, moves) = (puzzle.clone(), Mutex::new(moves));
        let draft = Self { puzzle, start, moves, lower_bound, construction_time };
        draft.announce(&draft.moves(), task);
        Ok(draft)
    }

    pub fn length(&self) -> usize {
        self.length_of(&self.moves())
    }

    /// The number of moves that `steps` make in the puzzle's metric.
    fn length_of(&self, steps: &[Move]) -> usize {
        self.puzzle.metric().length(steps)
    }

    /// How much longer the solution is than the lower bound.
    pub fn gap(&self) -> usize {
        self.length() - self.lower_bound as usize
    }

    pub fn into_moves(self) -> Vec<Move> {
        let moves = self.moves();
        drop(self);
        Arc::unwrap_or_clone(moves)
    }

    /// Looks for shorter solutions until the budget, which limits time or nodes, is spent or the
    /// lower bound is met.
    pub fn shorten(&self, task: Task<'_>) -> Statistics {
        let size = self.start.size;
        let Some(memory) = MemoryPlan::new(size, self.moves().len(), task) else {
            return Statistics::default();
        };
        let task = Task { threads: memory.threads, ..task };
        let numbers = AtomicUsize::new(0);
        let total = Mutex::new(Statistics::default());
        let Ok(()) = task.on_each_thread(|| {
            let number = numbers.fetch_add(1, Ordering::Relaxed);
            let effort = Worker::new(self, task, memory, number).run();
            let mut total = lock(&total);
            total.expanded += effort.expanded;
            total.generated += effort.generated;
            total.peak_stored += effort.peak_stored;
            Ok::<_, Infallible>(())
        });
        *lock(&total)
    }

    /// Keeps a solution if it is the shortest so far.
    pub fn offer(&self, moves: Arc<Vec<Move>>, task: Task<'_>) {
        let mut best = lock(&self.moves);
        if self.length_of(&moves) < self.length_of(&best) {
            *best = moves;
            // Told under the lock, so that the listener hears the lengths in order.
            self.announce(&best, task);
        }
    }

    /// The best solution so far.
    pub fn moves(&self) -> Arc<Vec<Move>> {
        lock(&self.moves).clone()
    }

    fn announce(&self, moves: &[Move], task: Task<'_>) {
        let length = self.length_of(moves);
        if task.budget.check_depth(length).is_ok() {
            task.tell(&Event::Improved { moves, length, lower_bound: self.lower_bound });
        }
    }
}

/// Checks that a solution of this length fits in memory, at a byte a move, and that its length will
/// still fit a `u32` at the next check.
fn check_length(moves: usize, budget: &Budget) -> Result<(), StopReason> {
    const LONGEST: usize = u32::MAX as usize - (1 << 24);
    if moves > LONGEST { Err(StopReason::Memory) } else { budget.check_memory(moves as u64) }
}
