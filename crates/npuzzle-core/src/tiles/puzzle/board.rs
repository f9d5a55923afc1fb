//! An arrangement of tiles.

use std::fmt;

use smallvec::SmallVec;

use super::{Move, Size};

/// Numbered tiles and one blank, written 0, in a rectangle.
///
/// It prints in the canonical form `1 2 3/4 5 6/7 8 0`, and parses from that and from every form
/// that a [`Reader`](crate::tiles::Reader) takes. A single row ends in a slash, so that `1 2 3 0/` does not
/// read back as a square.
///
/// ```
/// use npuzzle_core::tiles::{Board, Move};
///
/// let mut board: Board = "123/456/708".parse()?;
/// assert_eq!(board.slide(Move::Down), None);
/// assert_eq!(board.slide(Move::Right), Some(8));
/// assert_eq!(board.to_string(), "1 2 3/4 5 6/7 8 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    blank: u16,
    tiles: SmallVec<[u16; 16]>,
}

/// Why tiles do not make a board, or two boards do not make a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are more or fewer tiles than cells.
    #[error("a {size} board has {} cells, but {count} were given", size.cells())]
    WrongCount {
        /// The board's size.
        size: Size,
        /// The number of tiles given.
        count: usize,
    },
    /// A tile's number is too large for the board.
    #[error("tile {tile} does not belong on a {size} board, and {missing} is missing")]
    Stray {
        /// The board's size.
        size: Size,
        /// The tile's number.
        tile: u16,
        /// The cell that holds it.
        cell: usize,
        /// The smallest number that is absent.
        missing: u16,
    },
    /// A number occurs twice.
    #[error("tile {tile} appears twice, and {missing} is missing")]
    Duplicate {
        /// The number.
        tile: u16,
        /// The second cell that holds it.
        cell: usize,
        /// The smallest number that is absent.
        missing: u16,
    },
    /// The start and the goal differ in size.
    #[error("the board is {start}, but the goal is {goal}")]
    GoalSize {
        /// The size of the start.
        start: Size,
        /// The size of the goal.
        goal: Size,
    },
}

impl Board {
    /// A board from its tiles, row by row.
    ///
    /// # Errors
    /// Unless `tiles` holds each number from 0 to one less than the number of cells, once.
    pub fn new(size: Size, tiles: &[u16]) -> Result<Self, BoardError> {
        if tiles.len() != size.cells() {
            return Err(BoardError::WrongCount { size, count: tiles.len() });
        }
        let mut seen = vec![false; tiles.len()];
        let mut first_fault = None;
        for (cell, &tile) in tiles.iter().enumerate() {
            match seen.get_mut(usize::from(tile)) {
                Some(seen) if !*seen => *seen = true,
                _ => first_fault = first_fault.or(Some((cell, tile))),
            }
        }
        let Some((cell, tile)) = first_fault else {
            return Ok(Self::from_permutation(size, tiles.iter().copied()));
        };
        let missing = seen.iter().take_while(|&&seen| seen).count() as u16;
        Err(if usize::from(tile) < tiles.len() {
            BoardError::Duplicate { tile, cell, missing }
        } else {
            BoardError::Stray { size, tile, cell, missing }
        })
    }

    /// A board from tiles that are known to be valid.
    pub(crate) fn from_permutation(size: Size, tiles: impl IntoIterator<Item = u16>) -> Self {
        let tiles: SmallVec<_> = tiles.into_iter().collect();
        debug_assert_eq!(tiles.len(), size.cells());
        let blank = tiles.iter().take_while(|&&tile| tile != 0).count() as u16;
        Self { size, blank, tiles }
    }

    /// A board from its tiles row by row without the blank, and the blank's cell.
    pub(crate) fn from_sequence(size: Size, sequence: &[u16], blank: usize) -> Self {
        let (before, after) = sequence.split_at(blank);
        Self::from_permutation(size, before.iter().chain(&[0]).chain(after).copied())
    }

    /// The rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile in each cell, row by row.
    #[inline]
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.tiles.chunks(self.size.columns())
    }

    /// The cell that holds the blank.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// Moves the blank and returns the tile that slid, or `None` if the edge is in the way.
    #[inline]
    pub fn slide(&mut self, direction: Move) -> Option<u16> {
        let (from, to) = (self.blank(), self.size.neighbour(self.blank(), direction)?);
        self.tiles.swap(from, to);
        self.blank = to as u16;
        Some(self.tiles[from])
    }

    /// The board after one move, or `None` if the edge is in the way.
    #[inline]
    pub fn moved(&self, direction: Move) -> Option<Self> {
        let mut board = Self { tiles: SmallVec::from_slice(&self.tiles), ..*self };
        board.slide(direction).map(|_| board)
    }

    /// The bytes that the tiles take outside the board itself.
    pub(crate) fn heap_bytes(&self) -> usize {
        if self.tiles.spilled() { size_of_val(self.tiles()) } else { 0 }
    }

    /// The cell of each tile: the inverse of [`tiles`](Self::tiles).
    pub(crate) fn cells(&self) -> Vec<u16> {
        let mut cells = vec![0; self.tiles.len()];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            cells[usize::from(tile)] = cell as u16;
        }
        cells
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles.iter().enumerate() {
            let separator = match (cell, cell % self.size.columns()) {
                (0, _) => "",
                (_, 0) => "/",
                _ => " ",
            };
            write!(formatter, "{separator}{tile}")?;
        }
        formatter.write_str(if self.size.rows() == 1 { "/" } else { "" })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Board({self})")
    }
}
