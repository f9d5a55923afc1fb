//! A vertex in one machine word.

use std::iter::Sum;
use std::ops::{Add, BitAnd, BitOr};

use bytemuck::Pod;

use crate::tiles::puzzle::Word;
use crate::tiles::tables::frame::Layout;

/// A vertex of a [`Graph`](super::Graph): its sequence of kinds, and in the last cell its slot.
/// The same word serves as a [key](super::Projection), in fields of 16 bits.
pub(crate) trait Vertex:
    Word
    + Pod
    + Send
    + Sync
    + Into<u128>
    + Sum
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
{
    const BITS: usize = 8 * size_of::<Self>();
    const CELL_BITS: usize = Self::BITS / Self::MOST_CELLS;
    /// The longest sequence.
    const POSITIONS: usize = Self::MOST_CELLS - 1;
    const FIELDS: usize = Self::BITS / 16;
    /// Cells are looked up in pairs where a pair fits in a byte, and otherwise singly.
    const DIGIT_BITS: usize = 8 / Self::CELL_BITS * Self::CELL_BITS;
    const DIGITS: usize = (Self::POSITIONS * Self::CELL_BITS).div_ceil(Self::DIGIT_BITS);

    fn from_low_bits(bits: u128) -> Self;

    fn rotated_left(self, bits: u32) -> Self;

    fn new(slot: usize, sequence: &Layout) -> Self {
        let slot = Self::default().toggle(slot as u16, Self::POSITIONS);
        (0..Self::POSITIONS).fold(slot, |word, at| word.toggle(sequence[at].into(), at))
    }

    #[inline(always)]
    fn slot(self) -> usize {
        self.tile(Self::POSITIONS).into()
    }

    /// The cell or the pair of cells that one lookup takes.
    #[inline(always)]
    fn digit(self, digit: usize) -> usize {
        (self.into() >> (Self::DIGIT_BITS * digit)) as usize % (1 << Self::DIGIT_BITS)
    }

    #[inline(always)]
    fn field(self, field: usize) -> usize {
        ((self.into() >> (16 * field)) as u16).into()
    }
}

macro_rules! vertex {
    ($($word:ty),*) => {$(
        impl Vertex for $word {
            #[inline(always)]
            fn from_low_bits(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn rotated_left(self, bits: u32) -> Self {
                self.rotate_left(bits)
            }
        }
    )*};
}

vertex!(u64, u128);
