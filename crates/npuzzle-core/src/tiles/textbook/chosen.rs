//! A heuristic that is chosen at run time.

use std::sync::Arc;

use super::NamedSearchError;
use super::packed::{Action, Packed};
use crate::model::Heuristic;
use crate::run::Budget;
use crate::search::names;
use crate::tiles::heuristics::{
    LinearConflict, Manhattan, Measure, Misplaced, Slide, WalkingDistance, heuristic_from_measure,
};
use crate::tiles::puzzle::{Board, Move, Puzzle, Tiles, Word};
use crate::tiles::tables::PatternDatabase;

/// One of the library's heuristics for tiles. It prints and parses as its name, such as
/// `linear-conflict`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeuristicName {
    /// [`Zero`](crate::Zero).
    Zero,
    /// [`Misplaced`].
    Misplaced,
    /// [`Manhattan`].
    #[default]
    Manhattan,
    /// [`LinearConflict`].
    LinearConflict,
    /// [`WalkingDistance`].
    WalkingDistance,
    /// [`PatternDatabase`].
    Pdb,
}

names!(HeuristicName {
    Zero: "zero",
    Misplaced: "misplaced",
    Manhattan: "manhattan",
    LinearConflict: "linear-conflict",
    WalkingDistance: "walking-distance",
    Pdb: "pdb",
});

/// A named heuristic with its tables, which its clones share.
#[derive(Clone, Debug)]
pub(super) enum Chosen {
    Zero,
    Misplaced,
    Manhattan,
    LinearConflict,
    WalkingDistance(Arc<WalkingDistance>),
    Pdb(Arc<PatternDatabase>),
}

impl Chosen {
    pub fn new(
        name: HeuristicName,
        goal: &Board,
        budget: &Budget,
    ) -> Result<Self, NamedSearchError> {
        Ok(match name {
            HeuristicName::Zero => Self::Zero,
            HeuristicName::Misplaced => Self::Misplaced,
            HeuristicName::Manhattan => Self::Manhattan,
            HeuristicName::LinearConflict => Self::LinearConflict,
            HeuristicName::Pdb => Self::Pdb(Arc::new(PatternDatabase::within(goal, budget)?)),
            HeuristicName::WalkingDistance => {
                Self::WalkingDistance(Arc::new(WalkingDistance::new(goal)?))
            }
        })
    }
}

impl Measure for Chosen {
    fn measure(&self, puzzle: &Puzzle, layout: &impl Tiles) -> u32 {
        match self {
            Self::Zero => 0,
            Self::Misplaced => Misplaced.measure(puzzle, layout),
            Self::Manhattan => Manhattan.measure(puzzle, layout),
            Self::LinearConflict => LinearConflict.measure(puzzle, layout),
            Self::WalkingDistance(tables) => tables.measure(puzzle, layout),
            Self::Pdb(tables) => tables.estimate(puzzle, &unpack(puzzle, layout)),
        }
    }

    fn adjust(&self, puzzle: &Puzzle, before: u32, slide: Slide, child: &impl Tiles) -> u32 {
        match self {
            Self::Zero => 0,
            Self::Misplaced => Misplaced.adjust(puzzle, before, slide, child),
            Self::Manhattan => Manhattan.adjust(puzzle, before, slide, child),
            Self::LinearConflict => LinearConflict.adjust(puzzle, before, slide, child),
            Self::WalkingDistance(tables) => tables.adjust(puzzle, before, slide, child),
            Self::Pdb(tables) => tables.update(puzzle, before, &slide.step, &unpack(puzzle, child)),
        }
    }
}

fn unpack(puzzle: &Puzzle, layout: &impl Tiles) -> Board {
    let size = puzzle.size();
    Board::from_permutation(size, (0..size.cells()).map(|cell| layout.tile(cell)))
}

heuristic_from_measure!(Chosen);

impl<W: Word> Heuristic<Packed<'_, W>> for Chosen {
    fn estimate(&self, packed: &Packed<'_, W>, word: &W) -> u32 {
        self.measure(packed.puzzle, word)
    }

    #[inline]
    fn update(&self, packed: &Packed<'_, W>, before: u32, action: &Action, child: &W) -> u32 {
        match self {
            Self::Manhattan => packed.manhattan_after(before, action.slide()),
            _ => self.adjust(packed.puzzle, before, action.slide(), child),
        }
    }

    fn is_admissible(&self, _: &Packed<'_, W>) -> bool {
        true
    }
}
