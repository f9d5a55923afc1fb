//! A caller's heuristic on packed boards.

use super::packed::{Packed, PackedHeuristic, PackedMove, unpack};
use crate::model::Heuristic;
use crate::tiles::puzzle::{Board, Move, Puzzle, Word};

/// Unpacks each board for a heuristic that reads a [`Board`]. The search stores, hashes and compares
/// the packed ones.
pub(super) struct Unpacking<H>(pub H);

impl<H: Heuristic<Puzzle>> PackedHeuristic for Unpacking<H> {
    fn is_manhattan(&self) -> bool {
        false
    }

    fn for_any_rules(&self) -> &dyn Heuristic<Puzzle> {
        &self.0
    }
}

impl<H: Heuristic<Puzzle>> Heuristic<Puzzle> for Unpacking<H> {
    fn estimate(&self, puzzle: &Puzzle, board: &Board) -> u32 {
        self.0.estimate(puzzle, board)
    }

    #[inline]
    fn update(&self, puzzle: &Puzzle, before: u32, step: &Move, child: &Board) -> u32 {
        self.0.update(puzzle, before, step, child)
    }

    fn estimate_from_start(&self, puzzle: &Puzzle, board: &Board) -> u32 {
        self.0.estimate_from_start(puzzle, board)
    }

    fn is_consistent(&self, puzzle: &Puzzle) -> bool {
        self.0.is_consistent(puzzle)
    }

    fn is_admissible(&self, puzzle: &Puzzle) -> bool {
        self.0.is_admissible(puzzle)
    }
}

impl<W: Word, H: Heuristic<Puzzle>> Heuristic<Packed<'_, W>> for Unpacking<H> {
    fn estimate(&self, packed: &Packed<'_, W>, word: &W) -> u32 {
        self.0.estimate(packed.puzzle, &unpack(packed.puzzle, word))
    }

    #[inline]
    fn update(&self, packed: &Packed<'_, W>, before: u32, action: &PackedMove, child: &W) -> u32 {
        self.0.update(packed.puzzle, before, &action.step, &unpack(packed.puzzle, child))
    }

    fn estimate_from_start(&self, packed: &Packed<'_, W>, word: &W) -> u32 {
        self.0.estimate_from_start(packed.puzzle, &unpack(packed.puzzle, word))
    }

    fn is_consistent(&self, packed: &Packed<'_, W>) -> bool {
        self.0.is_consistent(packed.puzzle)
    }

    fn is_admissible(&self, packed: &Packed<'_, W>) -> bool {
        self.0.is_admissible(packed.puzzle)
    }
}
