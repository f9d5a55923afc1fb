//! A short sequence of moves in one word.

use crate::tiles::puzzle::Move;

/// Up to [`MOST`](Self::MOST) moves. Trails compare by length and then alphabetically, in the order
/// of [`Move::ALL`]. Wherever the engine drops one of two ways to a board, it keeps the lesser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "long-proofs", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct PackedMoves {
    length: u8,
    /// Two bits a move, the first move highest.
    bits: u64,
}

impl PackedMoves {
    pub const MOST: usize = 32;

    /// The start of a walk of `length` moves whose bits were gathered by [`Self::append`].
    pub fn new(length: usize, bits: u64) -> Self {
        let length = length.min(Self::MOST);
        Self { length: length as u8, bits: bits & !u64::MAX.unbounded_shr(2 * length as u32) }
    }

    /// The bits of a walk of `length` moves after one more. A move that does not fit is dropped.
    #[inline]
    pub fn append(bits: u64, length: usize, step: u8) -> u64 {
        bits | (u64::from(step) << 62).unbounded_shr(2 * length as u32)
    }

    pub fn length(self) -> usize {
        self.length.into()
    }

    #[cfg(feature = "long-proofs")]
    pub fn bits(self) -> u64 {
        self.bits
    }

    pub fn then(self, step: Move) -> Self {
        Self::new(self.length() + 1, Self::append(self.bits, self.length(), step as u8))
    }

    pub fn without_first(self) -> Self {
        Self::new(self.length() - 1, self.bits << 2)
    }

    pub fn moves(self) -> impl DoubleEndedIterator<Item = Move> {
        (0..self.length).map(move |index| Move::ALL[(self.bits >> (62 - 2 * index) & 3) as usize])
    }
}
