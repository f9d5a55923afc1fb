//! A start and a goal, as a search problem.

use super::{Board, BoardError, Goal, Move, MoveOrder, Size, Solution, solvability};
use crate::model::Problem;
use crate::run::Guarantee;

/// A board to solve, and the board to reach.
///
/// ```
/// use npuzzle_core::tiles::{Board, Goal, Puzzle};
///
/// let board: Board = "1 3 4/8 0 2/7 6 5".parse()?;
/// assert!(Puzzle::new(board.clone(), Goal::Spiral).is_solvable());
/// assert!(!Puzzle::new(board, Goal::Last).is_solvable());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    start: Board,
    goal: Board,
    /// The goal cell of each tile.
    homes: Vec<u16>,
    order: MoveOrder,
}

impl Puzzle {
    /// The puzzle of bringing `start` to a standard goal.
    pub fn new(start: Board, goal: Goal) -> Self {
        let goal = goal.board(start.size());
        Self { homes: goal.cells(), start, goal, order: MoveOrder::default() }
    }

    /// The puzzle of bringing `start` to any other board.
    ///
    /// # Errors
    /// If the boards differ in size.
    pub fn between(start: Board, goal: Board) -> Result<Self, BoardError> {
        if start.size() != goal.size() {
            return Err(BoardError::GoalSize { start: start.size(), goal: goal.size() });
        }
        Ok(Self { homes: goal.cells(), start, goal, order: MoveOrder::default() })
    }

    /// The same puzzle, with its successors generated in `order`. That changes which of several
    /// solutions a [`Search`](crate::Search) finds, and how many nodes it takes.
    #[must_use]
    pub fn with_order(self, order: MoveOrder) -> Self {
        Self { order, ..self }
    }

    /// The order in which successors are generated.
    pub fn order(&self) -> MoveOrder {
        self.order
    }

    /// The board to solve.
    pub fn board(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The size of both boards.
    #[inline]
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// The cell that holds `tile` in the goal.
    ///
    /// # Panics
    /// If the board has no such tile.
    #[inline]
    pub fn home(&self, tile: u16) -> usize {
        self.homes[usize::from(tile)].into()
    }

    /// Whether the goal can be reached. It takes linear time and no search.
    pub fn is_solvable(&self) -> bool {
        solvability::is_solvable(&self.start, &self.goal)
    }

    /// Wraps moves that are known to solve this puzzle.
    pub(crate) fn solution(&self, moves: Vec<Move>, guarantee: Guarantee) -> Solution {
        let apply = |board: &Board, &step: &Move| board.moved(step).expect("a solution is legal");
        let length = moves.len() as u32;
        Solution::from_actions(self.start.clone(), moves, apply, length, guarantee)
    }
}

impl Problem for Puzzle {
    type State = Board;
    type Action = Move;
    type Cost = u32;

    fn start(&self) -> Board {
        self.start.clone()
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == self.goal
    }

    fn successors(&self, board: &Board) -> impl IntoIterator<Item = (Move, Board, u32)> {
        self.order.moves().into_iter().filter_map(|step| Some((step, board.moved(step)?, 1)))
    }

    fn undoes(&self, step: &Move, previous: &Move) -> bool {
        step.opposite() == *previous
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn heap_bytes(&self, board: &Board) -> usize {
        board.heap_bytes()
    }

    fn goals(&self) -> Option<Vec<Board>> {
        Some(vec![self.goal.clone()])
    }

    fn predecessors(&self, board: &Board) -> Option<impl IntoIterator<Item = (Move, Board, u32)>> {
        let steps = self.successors(board).into_iter();
        Some(steps.map(|(step, before, cost)| (step.opposite(), before, cost)))
    }
}
