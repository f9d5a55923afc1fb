//! A start and a goal, as a search problem.

use super::{Board, BoardError, Goal, Metric, Move, MoveOrder, Size};
use crate::model::Problem;

/// A board to solve, the board to reach, and the rules of play.
///
/// The usual rules can be changed in three ways: by another [metric](Self::with_metric), by boards
/// [with tiles that are alike](Board::with_alike_tiles), and by a goal for [`only`](Self::only)
/// some tiles.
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
    pub(super) start: Board,
    pub(super) goal: Board,
    /// The first goal cell of each number.
    pub(super) homes: Vec<u16>,
    pub(super) is_permutation: bool,
    /// Whether each number occurs more than once. It is empty for a permutation.
    pub(super) alike: Vec<bool>,
    /// Whether each number may end anywhere. It is empty if none may.
    pub(super) free: Vec<bool>,
    pub(super) metric: Metric,
    pub(super) order: MoveOrder,
}

impl Puzzle {
    /// The puzzle of bringing `start` to a standard goal, which has its tiles in rising order.
    pub fn new(start: Board, goal: Goal) -> Self {
        let ranks = goal.board(start.size());
        if start.is_permutation() {
            return Self::unchecked(start, ranks);
        }
        let sorted = start.sorted_tiles();
        let tiles = ranks.tiles().iter().map(|&rank| sorted[usize::from(rank)]);
        Self::unchecked(start, Board::from_permutation(ranks.size(), tiles))
    }

    /// The puzzle of bringing `start` to any other board.
    ///
    /// # Errors
    /// If the boards differ in size, or in their tiles.
    pub fn between(start: Board, goal: Board) -> Result<Self, BoardError> {
        if start.size() != goal.size() {
            return Err(BoardError::GoalSize { start: start.size(), goal: goal.size() });
        }
        if start.is_permutation() && goal.is_permutation() {
            return Ok(Self::unchecked(start, goal));
        }
        let mut pairs = start.sorted_tiles().into_iter().zip(goal.sorted_tiles());
        if let Some((ours, theirs)) = pairs.find(|(ours, theirs)| ours != theirs) {
            let tile = ours.min(theirs);
            let count = |board: &Board| board.tiles().iter().filter(|&&it| it == tile).count();
            return Err(BoardError::GoalTiles { tile, start: count(&start), goal: count(&goal) });
        }
        Ok(Self::unchecked(start, goal))
    }

    /// The puzzle between boards that are known to have the same size and tiles.
    pub(crate) fn unchecked(start: Board, goal: Board) -> Self {
        let (homes, is_permutation) = (goal.cells(), goal.is_permutation());
        let mut alike = Vec::new();
        if !is_permutation {
            alike.resize(homes.len(), false);
            for (cell, &tile) in goal.tiles().iter().enumerate() {
                alike[usize::from(tile)] |= usize::from(homes[usize::from(tile)]) != cell;
            }
        }
        Self {
            homes,
            is_permutation,
            alike,
            start,
            goal,
            free: Vec::new(),
            metric: Metric::default(),
            order: MoveOrder::default(),
        }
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

    /// The cell that holds `tile` in the goal, or the first if tiles are alike.
    ///
    /// # Panics
    /// If no tile has so high a number.
    #[inline]
    pub fn home(&self, tile: u16) -> usize {
        self.homes[usize::from(tile)].into()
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
        if self.free.is_empty() {
            return *board == self.goal;
        }
        let mut tiles = board.tiles().iter().enumerate();
        board.size() == self.size() && tiles.all(|(cell, &tile)| self.suits(cell, tile))
    }

    fn successors(&self, board: &Board) -> impl IntoIterator<Item = (Move, Board, u32)> {
        let mut directions = self.order.moves().into_iter();
        // The last multi-tile move, which the next may take one step further.
        let mut run: Option<(Move, Board)> = None;
        std::iter::from_fn(move || {
            let (direction, child) = (run.take())
                .and_then(|(direction, mut last)| last.slide(direction).map(|_| (direction, last)))
                .or_else(|| directions.find_map(|step| Some((step, board.moved(step)?))))?;
            if self.metric == Metric::Multi {
                run = Some((direction, child.clone()));
            }
            Some((direction, child, 1))
        })
    }

    /// Two multi-tile moves along one line do no more than one does.
    fn undoes(&self, step: &Move, previous: &Move) -> bool {
        step.opposite() == *previous || (self.metric == Metric::Multi && step == previous)
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn heap_bytes(&self, board: &Board) -> usize {
        board.heap_bytes()
    }

    fn instance_name(&self) -> Option<String> {
        Some(self.start.to_string())
    }

    /// The goals are listed unless free tiles differ, which can end in too many orders.
    fn goals(&self) -> Option<Vec<Board>> {
        let mut free_tiles = self.goal.tiles().iter().filter(|&&it| it != 0 && self.is_free(it));
        let first = free_tiles.next();
        let with_blank_in = |cell| self.goal_with_blank_in(cell);
        let are_alike = free_tiles.all(|tile| Some(tile) == first);
        are_alike.then(|| self.final_blanks().into_iter().map(with_blank_in).collect())
    }

    fn predecessors(&self, board: &Board) -> Option<impl IntoIterator<Item = (Move, Board, u32)>> {
        let steps = self.successors(board).into_iter();
        Some(steps.map(|(step, before, cost)| (step.opposite(), before, cost)))
    }
}
