//! The default hash function. Only this file names `fxhash`.

use std::hash::{BuildHasher, Hasher};

/// The default way to hash states: quick, and the same in every run.
///
/// It does not resist states that were crafted to collide. For those, pass the standard library's
/// `RandomState` to [`Search::hasher`](crate::Search::hasher).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FastHash;

impl BuildHasher for FastHash {
    type Hasher = Folded;

    #[inline]
    fn build_hasher(&self) -> Folded {
        Folded(fxhash::FxHasher64::default())
    }
}

/// `fxhash` with a last mixing step. Alone, its low bits depend only on a word's low bits, which
/// on a packed board are the first few tiles.
#[derive(Clone, Debug)]
pub struct Folded(fxhash::FxHasher64);

macro_rules! forward {
    ($($method:ident: $input:ty),*) => {$(
        #[inline]
        fn $method(&mut self, input: $input) {
            self.0.$method(input);
        }
    )*};
}

impl Hasher for Folded {
    forward!(write: &[u8], write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64);
    forward!(write_usize: usize);

    #[inline]
    fn finish(&self) -> u64 {
        let product = u128::from(self.0.finish()) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn packed_boards_spread_over_low_and_high_bits() {
        // Every order of the last eight tiles of a 15-puzzle, four bits a tile.
        let boards = (0..40_320).map(|mut rank| {
            let mut tiles: Vec<u64> = (8..16).collect();
            (1..=8).rev().fold(0x7654_3210, |board, left| {
                let tile = tiles.remove(rank % left);
                rank /= left;
                board | tile << (28 + 4 * left)
            })
        });
        let hashes: Vec<u64> = boards.map(|board: u64| FastHash.hash_one(board)).collect();
        for shift in [0, 16, 32, 48] {
            let buckets: BTreeSet<u16> = hashes.iter().map(|hash| (hash >> shift) as u16).collect();
            // Random hashes would fill about 30,100 of the 65,536 buckets.
            assert!(buckets.len() > 29_000, "{} buckets at bit {shift}", buckets.len());
        }
    }
}
