//! The best solution that the limits allow.

use super::Solver;
use crate::tiles::{Puzzle, Report, Task};

impl Solver {
    /// Solves a solvable puzzle when no proof is insisted on.
    pub(super) fn best_effort(&self, puzzle: &Puzzle, task: Task<'_>) -> Report {
        self.prove(puzzle, task)
    }
}
