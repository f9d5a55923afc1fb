//! Where the tiles of one pattern are, split into the cells that they fill and their order.

use super::grid::{Cells, members};

/// The most tiles in a pattern.
pub(crate) const MAX_TILES: usize = 8;

/// The number of orders of each number of tiles.
pub(crate) const FACTORIALS: [usize; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

/// The cell of each tile of a pattern, a byte each from the low end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Placement(pub u64);

/// A placement in the two parts by which a table is indexed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Parts {
    /// The cells that the tiles fill.
    pub occupied: Cells,
    /// The rank of their order: the sum, over each tile `n`, of `n!` times the number of earlier
    /// tiles in higher cells. So the rank modulo 24 is the order of the first four tiles among
    /// themselves, which building relies on.
    pub order: u32,
}

impl Placement {
    /// The byte of a tile that the pattern does not have. It is above every cell.
    const ABSENT: u8 = 0x7F;

    pub fn new(cells: impl IntoIterator<Item = usize>) -> Self {
        let mut bytes = [Self::ABSENT; MAX_TILES];
        bytes.iter_mut().zip(cells).for_each(|(byte, cell)| *byte = cell as u8);
        Self(u64::from_le_bytes(bytes))
    }

    /// The tiles on the cells of `set`, in rising order.
    pub fn of_set(set: Cells) -> Self {
        Self::new(members(set))
    }

    /// The placement of `tiles` tiles on the first cells whose order has the given rank.
    pub fn of_order(tiles: usize, order: usize) -> Self {
        let mut by_cell = smallvec::SmallVec::<[usize; MAX_TILES]>::new();
        for (tile, weight) in FACTORIALS[..tiles].iter().enumerate() {
            by_cell.insert(tile - order / weight % (tile + 1), tile);
        }
        Self::new((0..tiles).filter_map(|tile| by_cell.iter().position(|&other| other == tile)))
    }

    /// Bits that, joined by OR to eight cells, leave a placement of the first `tiles` of them.
    pub fn padding(tiles: usize) -> u64 {
        Self::new(std::iter::repeat_n(0, tiles)).0
    }

    /// The cell of each tile.
    pub fn cells(self) -> impl Iterator<Item = usize> {
        self.0.to_le_bytes().into_iter().take_while(|&cell| cell != Self::ABSENT).map(usize::from)
    }

    /// The placement after the tile in `from` has gone to `to`.
    pub fn slid(self, from: usize, to: usize) -> Self {
        let bytes = self.0.to_le_bytes();
        Self(u64::from_le_bytes(bytes.map(|cell| if cell == from as u8 { to as u8 } else { cell })))
    }

    #[inline]
    pub fn parts(self) -> Parts {
        const ONES: u64 = u64::from_le_bytes([1; MAX_TILES]);
        const HIGH_BITS: u64 = ONES << 7;
        // Byte by byte, a subtraction clears the high bit where an earlier tile is in a higher cell.
        let is_passed = |gap: usize| !((self.0 | HIGH_BITS) - (self.0 << (8 * gap))) >> 7 & ONES;
        let passed: u64 = (1..MAX_TILES).map(is_passed).sum();
        let digits = passed.to_le_bytes().into_iter().zip(FACTORIALS);
        let cells = self.0.to_le_bytes().into_iter();
        Parts {
            occupied: cells.map(|cell| 1_u32.unbounded_shl(cell.into())).sum(),
            order: digits.map(|(digit, weight)| u32::from(digit) * weight as u32).sum(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_order_round_trips() {
        for (tiles, orders) in FACTORIALS.into_iter().enumerate() {
            for order in 0..orders {
                let expected = Parts { occupied: (1 << tiles) - 1, order: order as u32 };
                assert_eq!(Placement::of_order(tiles, order).parts(), expected);
            }
        }
    }
}
