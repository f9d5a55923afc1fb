//! A part of a solution, as a puzzle of its own.

use std::ops::Range;

use super::arrangement::{Arrangement, reverse};
use crate::system::rng::StableRng;
use crate::tiles::puzzle::{Move, Size};

/// Stretches are never shorter than this, unless the solution is.
const SHORTEST: usize = 40;

/// The end of a stretch from which it is solved. The two give unrelated solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Orientation {
    Forwards,
    Backwards,
}

impl Orientation {
    pub fn opposite(self) -> Self {
        if self == Self::Forwards { Self::Backwards } else { Self::Forwards }
    }
}

/// Some consecutive moves of a solution, which other moves with the same effect may replace.
pub(super) struct Stretch<'a> {
    solution: &'a [Move],
    range: Range<usize>,
    orientation: Orientation,
    /// What the moves achieve, on the part of the board that they change.
    pub arrangement: Arrangement,
}

impl<'a> Stretch<'a> {
    /// A stretch of a solution of `start`, which has at least two rows and two columns.
    pub fn new(
        start: &Arrangement,
        solution: &'a [Move],
        range: Range<usize>,
        orientation: Orientation,
    ) -> Self {
        let arrangement = if range.len() == solution.len() {
            cropped(start)
        } else {
            let mut before = start.clone();
            before.play(&solution[..range.start]);
            cropped(&Arrangement::solved_by(start.size, before.blank, &solution[range.clone()]))
        };
        let arrangement =
            if orientation == Orientation::Forwards { arrangement } else { arrangement.reversed() };
        Self { solution, range, orientation, arrangement }
    }

    pub fn length(&self) -> usize {
        self.range.len()
    }

    /// The whole solution, with `moves` that solve this stretch's arrangement in its place.
    pub fn replaced(&self, mut moves: Vec<Move>) -> Vec<Move> {
        if self.orientation == Orientation::Backwards {
            reverse(&mut moves);
        }
        // In place, because one more copy of a long solution may not fit in memory.
        moves.reserve_exact(self.solution.len() - self.length());
        moves.splice(..0, self.solution[..self.range.start].iter().copied());
        moves.extend_from_slice(&self.solution[self.range.end..]);
        moves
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
fn cropped(arrangement: &Arrangement) -> Arrangement {
    let whole = arrangement.size;
    let (mut first, mut last) =
        (whole.position(arrangement.blank), whole.position(arrangement.blank));
    for cell in (0..whole.cells()).filter(|&cell| usize::from(arrangement.homes[cell]) != cell) {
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
    let lines = arrangement.homes.chunks(whole.columns()).take(rows.end).skip(rows.start);
    let homes =
        lines.flat_map(|line| &line[columns.clone()]).map(|&home| within(home.into()) as u16);
    Arrangement { size, homes: homes.collect(), blank: within(arrangement.blank) }
}
