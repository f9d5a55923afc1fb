//! A part of a solution, as a task of its own.

use std::ops::Range;

use super::arrangement::{Arrangement, reverse};
use crate::system::rng::StableRng;
use crate::tiles::puzzle::{Move, Size};

/// Stretches are never shorter than this, unless the solution is.
const SHORTEST: usize = 40;

/// The end of a stretch from which it is solved. The two give unrelated solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

impl Direction {
    pub fn opposite(self) -> Self {
        if self == Self::Forwards { Self::Backwards } else { Self::Forwards }
    }
}

/// Some consecutive moves of a solution, which other moves with the same effect may replace.
pub(super) struct Stretch<'a> {
    solution: &'a [Move],
    range: Range<usize>,
    direction: Direction,
    /// What the moves achieve, on the part of the board that they change.
    pub task: Arrangement,
}

impl<'a> Stretch<'a> {
    /// A stretch of a solution of `start`, which has at least two rows and two columns.
    pub fn new(
        start: &Arrangement,
        solution: &'a [Move],
        range: Range<usize>,
        direction: Direction,
    ) -> Self {
        let task = if range.len() == solution.len() {
            cropped(start)
        } else {
            let mut before = start.clone();
            before.play(&solution[..range.start]);
            cropped(&Arrangement::solved_by(start.size, before.blank, &solution[range.clone()]))
        };
        let task = if direction == Direction::Forwards { task } else { task.reversed() };
        Self { solution, range, direction, task }
    }

    pub fn length(&self) -> usize {
        self.range.len()
    }

    /// The whole solution, with `moves` that solve [`task`](Self::task) in place of this stretch.
    pub fn replaced(&self, mut moves: Vec<Move>) -> Vec<Move> {
        if self.direction == Direction::Backwards {
            reverse(&mut moves);
        }
        [&self.solution[..self.range.start], &moves, &self.solution[self.range.end..]].concat()
    }
}

/// A random stretch of a solution of this length, from a third of `longest` up to all of it. One
/// in three lies at an end of the solution.
pub(super) fn draw_range(rng: &mut StableRng, length: usize, longest: usize) -> Range<usize> {
    let longest = longest.min(length);
    let size = (longest - rng.below(longest / 3 * 2 + 1)).max(SHORTEST).min(length);
    let room = length - size;
    let start = rng.below(room + room / 2 + 1).saturating_sub(room / 4).min(room);
    start..start + size
}

/// The rectangle that holds the blank and every misplaced tile, with one more cell all round.
fn cropped(task: &Arrangement) -> Arrangement {
    let whole = task.size;
    let (mut first, mut last) = (whole.position(task.blank), whole.position(task.blank));
    for cell in (0..whole.cells()).filter(|&cell| usize::from(task.homes[cell]) != cell) {
        let (row, column) = whole.position(cell);
        (first, last) =
            ((first.0.min(row), first.1.min(column)), (last.0.max(row), last.1.max(column)));
    }
    let rows = first.0.saturating_sub(1)..whole.rows().min(last.0 + 2);
    let columns = first.1.saturating_sub(1)..whole.columns().min(last.1 + 2);
    let size = Size::new(rows.len(), columns.len()).expect("a part of a board is a board");
    let within = |cell: usize| {
        let (row, column) = whole.position(cell);
        (row - rows.start) * columns.len() + column - columns.start
    };
    let lines = task.homes.chunks(whole.columns()).take(rows.end).skip(rows.start);
    let homes =
        lines.flat_map(|line| &line[columns.clone()]).map(|&home| within(home.into()) as u16);
    Arrangement { size, homes: homes.collect(), blank: within(task.blank) }
}
