//! Admissible estimates for sliding tiles. None of them counts the blank.

mod linear_conflict;
mod simple;
mod walking_distance;

pub use linear_conflict::LinearConflict;
pub use simple::{Manhattan, Misplaced};
pub use walking_distance::{WalkingDistance, WalkingDistanceError};

use crate::tiles::puzzle::{Move, Puzzle, Size, Tiles};

/// What a move did to the tile that slid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    /// The move of the blank.
    pub step: Move,
    pub tile: u16,
    pub from: usize,
    pub to: usize,
}

impl Slide {
    /// The slide by which `step` led to `child`.
    #[inline]
    pub fn before(puzzle: &Puzzle, step: Move, child: &impl Tiles) -> Self {
        let (from, columns) = (child.blank(), puzzle.size().columns());
        let to = match step {
            Move::Up => from + columns,
            Move::Down => from - columns,
            Move::Left => from + 1,
            Move::Right => from - 1,
        };
        Self { step, tile: child.tile(to), from, to }
    }

    #[inline]
    fn is_vertical(self, size: Size) -> bool {
        self.from.abs_diff(self.to) == size.columns()
    }
}

/// A heuristic that reads any [`Tiles`], so that one piece of code serves packed boards too.
pub(crate) trait Measure {
    fn measure(&self, puzzle: &Puzzle, layout: &impl Tiles) -> u32;

    /// The measure of `child`, from that of the board before `slide`.
    fn adjust(&self, puzzle: &Puzzle, before: u32, slide: Slide, child: &impl Tiles) -> u32;
}

/// Makes an admissible `Heuristic<Puzzle>` of a [`Measure`].
macro_rules! heuristic_from_measure {
    ($measure:ty) => {
        impl $crate::Heuristic<Puzzle> for $measure {
            fn estimate(&self, puzzle: &Puzzle, board: &Board) -> u32 {
                self.measure(puzzle, board)
            }

            #[inline]
            fn update(&self, puzzle: &Puzzle, before: u32, step: &Move, child: &Board) -> u32 {
                self.adjust(puzzle, before, Slide::before(puzzle, *step, child), child)
            }

            fn is_admissible(&self, _: &Puzzle) -> bool {
                true
            }
        }
    };
}
pub(super) use heuristic_from_measure;
