//! Linear conflicts (Hansson, Mayer and Yung, 1992).

use smallvec::SmallVec;

use super::{Manhattan, Measure, Slide, heuristic_from_measure};
use crate::tiles::puzzle::{Board, Move, Puzzle, Size, Tiles};

/// [`Manhattan`] distance, plus two moves for each tile that must leave its goal row or column to
/// let others pass.
///
/// It counts the fewest tiles that must leave. Two moves for every pair in the wrong order would
/// overestimate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LinearConflict;

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Row(usize),
    Column(usize),
}

impl Line {
    fn holds(self, size: Size, cell: usize) -> bool {
        let (row, column) = size.position(cell);
        self == Self::Row(row) || self == Self::Column(column)
    }

    /// The moves that the line's own tiles spend on letting each other pass. Those that may stay
    /// form a longest increasing run of goal cells, found by patience sorting.
    fn detours(self, puzzle: &Puzzle, tile_in: impl Fn(usize) -> u16) -> u32 {
        let size = puzzle.size();
        let (first, stride, length) = match self {
            Self::Row(row) => (row * size.columns(), 1, size.columns()),
            Self::Column(column) => (column, size.columns(), size.rows()),
        };
        let tiles = (0..length).map(|place| tile_in(first + place * stride));
        let homes = tiles.filter(|&tile| tile != 0).map(|tile| puzzle.home(tile));
        let mut run_ends = SmallVec::<[usize; 16]>::new();
        let mut leaving = 0;
        for home in homes.filter(|&home| self.holds(size, home)) {
            let run = run_ends.partition_point(|&end| end < home);
            if let Some(end) = run_ends.get_mut(run) {
                *end = home;
                leaving += 1;
            } else {
                run_ends.push(home);
            }
        }
        2 * leaving
    }
}

impl Measure for LinearConflict {
    fn measure(&self, puzzle: &Puzzle, layout: &impl Tiles) -> u32 {
        let size = puzzle.size();
        let lines = (0..size.rows()).map(Line::Row).chain((0..size.columns()).map(Line::Column));
        let detours: u32 = lines.map(|line| line.detours(puzzle, |cell| layout.tile(cell))).sum();
        Manhattan.measure(puzzle, layout) + detours
    }

    /// A slide keeps the order along its own line, so only the tile's goal line across it can change.
    #[inline]
    fn adjust(&self, puzzle: &Puzzle, before: u32, slide: Slide, child: &impl Tiles) -> u32 {
        let (size, Slide { tile, from, to, .. }) = (puzzle.size(), slide);
        let estimate = Manhattan.adjust(puzzle, before, slide, child);
        let (row, column) = size.position(puzzle.home(tile));
        let line = if slide.is_vertical(size) { Line::Row(row) } else { Line::Column(column) };
        if !line.holds(size, from) && !line.holds(size, to) {
            return estimate;
        }
        let tile_before = |cell| match cell {
            _ if cell == from => tile,
            _ if cell == to => 0,
            _ => child.tile(cell),
        };
        estimate + line.detours(puzzle, |cell| child.tile(cell)) - line.detours(puzzle, tile_before)
    }
}

heuristic_from_measure!(LinearConflict);
