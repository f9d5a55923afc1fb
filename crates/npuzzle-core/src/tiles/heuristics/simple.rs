//! The heuristics that judge each tile alone.

use super::{Slide, TileHeuristic, consistent_heuristic};
use crate::tiles::puzzle::{Board, Move, Puzzle, Tiles};

/// The number of tiles that are not where the goal has them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Misplaced;

/// The rows and columns between each tile and its place in the goal, summed.
///
/// ```
/// use npuzzle_core::tiles::{Board, Goal, Manhattan, Puzzle, Size};
/// use npuzzle_core::{Algorithm, Search};
///
/// let board = Board::new(Size::new(3, 3)?, &[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// let puzzle = Puzzle::new(board, Goal::Last);
/// let report = Search::new(Algorithm::AStar).heuristic(Manhattan).run(&puzzle)?;
/// assert_eq!(report.solution().map(|solution| solution.length()), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Manhattan;

/// A heuristic that is a sum over the tiles.
trait PerTile {
    fn term(puzzle: &Puzzle, tile: u16, cell: usize) -> u32;
}

impl PerTile for Misplaced {
    #[inline]
    fn term(puzzle: &Puzzle, tile: u16, cell: usize) -> u32 {
        (puzzle.home(tile) != cell).into()
    }
}

impl PerTile for Manhattan {
    #[inline]
    fn term(puzzle: &Puzzle, tile: u16, cell: usize) -> u32 {
        puzzle.size().distance(cell, puzzle.home(tile)) as u32
    }
}

impl<T: PerTile> TileHeuristic for T {
    fn evaluate(&self, puzzle: &Puzzle, board: &impl Tiles) -> u32 {
        let tiles = (0..puzzle.size().cells()).map(|cell| (board.tile(cell), cell));
        tiles.filter(|&(tile, _)| tile != 0).map(|(tile, cell)| T::term(puzzle, tile, cell)).sum()
    }

    #[inline]
    fn after_slide(&self, puzzle: &Puzzle, before: u32, slide: Slide, _: &impl Tiles) -> u32 {
        before + T::term(puzzle, slide.tile, slide.to) - T::term(puzzle, slide.tile, slide.from)
    }
}

consistent_heuristic!(Misplaced);
consistent_heuristic!(Manhattan);
