//! Solutions in either metric.

use super::{Board, Metric, Move, Puzzle};
use crate::run::Guarantee;

/// The solution of a [`Puzzle`]. It has one action and one state for each move of the puzzle's
/// [`Metric`]. The action of a multi-tile move is its direction alone, so play its
/// [`steps`](Solution::steps).
pub type Solution = crate::run::Solution<Board, Move, u32>;

impl Solution {
    /// The moves one tile at a time. With single moves these are the [`actions`](Self::actions).
    pub fn steps(&self) -> Vec<Move> {
        let Some(boards) = self.stored_states() else {
            return self.applied_actions().copied().collect();
        };
        let mut blank = self.states().next().map_or(0, |start| start.blank());
        let run = |(&direction, board): (&Move, &Board)| {
            let from = std::mem::replace(&mut blank, board.blank());
            std::iter::repeat_n(direction, board.size().distance(from, blank))
        };
        self.actions().iter().zip(boards).flat_map(run).collect()
    }
}

impl Puzzle {
    /// The steps of a solution, up to the first board that meets a goal which several do.
    pub(crate) fn trimmed(&self, mut steps: Vec<Move>) -> Vec<Move> {
        if self.has_usual_goal() {
            return steps;
        }
        let mut board = self.board().clone();
        let fault = |board: &Board, cell| usize::from(!self.suits(cell, board.tiles()[cell]));
        let mut faults: usize = (0..self.size().cells()).map(|cell| fault(&board, cell)).sum();
        let needed = steps.iter().take_while(|&&step| {
            let is_needed = faults > 0;
            let from = board.blank();
            let to = self.size().neighbour(from, step).expect("a solution is legal");
            faults -= fault(&board, from) + fault(&board, to);
            board.move_blank_to(to);
            faults += fault(&board, from) + fault(&board, to);
            is_needed
        });
        steps.truncate(needed.count());
        steps
    }

    /// Wraps steps that are known to solve this puzzle.
    pub(crate) fn solution(&self, steps: Vec<Move>, guarantee: Guarantee) -> Solution {
        let apply = |board: &Board, &step: &Move| board.moved(step).expect("a solution is legal");
        let (actions, repeats) = match self.metric() {
            Metric::Single => (steps, Vec::new()),
            metric => metric.moves(&steps).map(|run| (run[0], run.len() as u16)).unzip(),
        };
        let cost = actions.len() as u32;
        Solution::from_actions(self.board().clone(), actions, repeats, apply, cost, guarantee)
    }
}
