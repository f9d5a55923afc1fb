//! Boards that a number of random moves lead to.

use smallvec::SmallVec;

use crate::system::rng::StableRng;
use crate::tiles::puzzle::{Board, Metric, Move};

/// An endless supply of boards, each made by a given number of random moves from a goal.
///
/// No move undoes the one before, except at the end of a single line. A shortest solution has at most
/// that many moves, and often fewer: [`BoardsAtDistance`](super::BoardsAtDistance) proves it exact.
/// A seed gives the same boards on every platform and in every release.
///
/// ```
/// use npuzzle_core::tiles::{Goal, Puzzle, ScrambledBoards};
///
/// let goal = Goal::Last.board("20x20".parse()?);
/// for board in ScrambledBoards::new(&goal, 500, 7).take(10) {
///     assert!(Puzzle::new(board, Goal::Last).is_solvable());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ScrambledBoards {
    goal: Board,
    moves: usize,
    metric: Metric,
    rng: StableRng,
}

impl ScrambledBoards {
    /// The boards that `seed` gives after this many `moves` from `goal`.
    pub fn new(goal: &Board, moves: usize, seed: u64) -> Self {
        Self { goal: goal.clone(), moves, metric: Metric::Single, rng: StableRng::new(seed) }
    }

    /// Makes the moves in `metric`.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }
}

impl Iterator for ScrambledBoards {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let mut board = self.goal.clone();
        slide_at_random(&mut board, self.moves, self.metric, &mut self.rng);
        Some(board)
    }
}

/// Makes random moves, none of which undoes the one before unless no other is legal.
pub(super) fn slide_at_random(
    board: &mut Board,
    moves: usize,
    metric: Metric,
    rng: &mut StableRng,
) {
    if metric == Metric::Multi {
        return click_at_random(board, moves, rng);
    }
    let mut back = None;
    for _ in 0..moves {
        let is_legal = |&way: &Move| board.size().neighbour(board.blank(), way).is_some();
        let mut ways: SmallVec<[Move; 4]> = Move::ALL.into_iter().filter(is_legal).collect();
        if ways.len() > 1 {
            ways.retain(|way| Some(*way) != back);
        }
        let direction = ways[rng.below(ways.len())];
        board.slide(direction);
        back = Some(direction.opposite());
    }
}

/// Clicks on random tiles, in the blank's row and in its column by turns.
fn click_at_random(board: &mut Board, moves: usize, rng: &mut StableRng) {
    let (rows, columns) = (board.size().rows(), board.size().columns());
    let first = rng.below(2);
    for turn in (first..).take(moves) {
        let (row, column) = board.size().position(board.blank());
        let mut other = |line: usize, lines: usize| (line + 1 + rng.below(lines - 1)) % lines;
        let cell = if columns == 1 || rows > 1 && turn % 2 == 0 {
            other(row, rows) * columns + column
        } else {
            row * columns + other(column, columns)
        };
        board.click(cell);
    }
}
