//! A small board in one machine word.

use std::hash::Hash;

use super::Board;

/// Tiles in cells, however they are stored.
pub(crate) trait Tiles {
    fn tile(&self, cell: usize) -> u16;
    fn blank(&self) -> usize;
}

impl Tiles for Board {
    #[inline]
    fn tile(&self, cell: usize) -> u16 {
        self.tiles()[cell]
    }

    #[inline]
    fn blank(&self) -> usize {
        self.blank()
    }
}

/// A board as a few bits for each cell, with the first cell lowest.
pub(crate) trait Word: Tiles + Copy + Eq + Hash + Default {
    const MOST_CELLS: usize;

    /// Puts `tile` in a cell that is empty, or takes it out of the cell that holds it.
    fn toggle(self, tile: u16, cell: usize) -> Self;

    /// Toggles `tile` in each cell in which `cells` holds a one.
    fn toggle_each(self, tile: u16, cells: Self) -> Self;

    fn pack(board: &Board) -> Self {
        let tiles = board.tiles().iter().enumerate();
        tiles.fold(Self::default(), |word, (cell, &tile)| word.toggle(tile, cell))
    }
}

macro_rules! word {
    ($word:ty, $bits:literal) => {
        impl Word for $word {
            const MOST_CELLS: usize = Self::BITS as usize / $bits;

            #[inline]
            fn toggle(self, tile: u16, cell: usize) -> Self {
                self ^ Self::from(tile) << (cell * $bits)
            }

            #[inline]
            fn toggle_each(self, tile: u16, cells: Self) -> Self {
                self ^ (Self::from(tile) * cells)
            }
        }

        impl Tiles for $word {
            #[inline]
            fn tile(&self, cell: usize) -> u16 {
                (self >> (cell * $bits)) as u16 % (1 << $bits)
            }

            /// Taking one from every cell borrows first at the cell that holds zero.
            #[inline]
            fn blank(&self) -> usize {
                const USED: $word = <$word>::MAX >> (<$word>::BITS % $bits);
                const ONES: $word = USED / ((1 << $bits) - 1);
                let borrows = self.wrapping_sub(ONES) & !self & ONES << ($bits - 1);
                borrows.trailing_zeros() as usize / $bits
            }
        }
    };
}

word!(u64, 4);
word!(u128, 5);
