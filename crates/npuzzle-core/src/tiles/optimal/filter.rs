//! The boards that one side of a two-ended search has reached, at a few bits each.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::run::StopReason;
use crate::system::atomics::AtomicWords;
use crate::system::prefetch::prefetch;

/// The bits that each board sets.
const BITS_SET: i32 = 3;

/// A blocked Bloom filter (Putze, Sanders and Singler 2007): each board sets a few bits of one
/// word. It may claim a board that it was not given, and never denies one that it was.
pub(crate) struct Filter(AtomicWords);

/// A board's word in a filter, and its bits there.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint<'a> {
    word: &'a AtomicU64,
    bits: u64,
}

impl Filter {
    /// An empty filter of at least one word.
    pub fn new(words: usize) -> Result<Self, StopReason> {
        AtomicWords::zeroed(words.max(1)).map(Self)
    }

    /// About what share of other boards a filter claims, with so many bits for each that it holds.
    pub fn false_hit_rate(bits_per_board: f64) -> f64 {
        // Words fill unevenly, which costs about this factor over a filter that has no blocks.
        const BLOCKING: f64 = 1.2;
        BLOCKING * (1.0 - (-f64::from(BITS_SET) / bits_per_board).exp()).powi(BITS_SET)
    }

    /// Filters of one size are joined by the OR of their words.
    #[cfg(feature = "long-proofs")]
    pub fn words(&self) -> &[AtomicU64] {
        &self.0
    }

    /// The fingerprint of the board with these [`words`](super::node::words). It starts to fetch the
    /// filter's word, so take those of a whole batch before using any.
    #[inline(always)]
    pub(super) fn fingerprint(&self, [first, second, third]: [u64; 3]) -> Fingerprint<'_> {
        let product = |left: u64, right: u64| u128::from(left) * u128::from(right);
        let mix = |left, right| (product(left, right) >> 64) as u64 ^ product(left, right) as u64;
        // The constants are digits of pi.
        let hash = mix(first ^ 0x243F_6A88_85A3_08D3, second ^ 0x1319_8A2E_0370_7344);
        let hash = mix(hash ^ 0xA409_3822_299F_31D0, third ^ 0x082E_FA98_EC4E_6C89);
        let word = &self.0[(product(hash, self.0.len() as u64) >> 64) as usize];
        prefetch(word);
        let bits = (0..BITS_SET).fold(0, |bits, bit| bits | 1 << (hash >> (6 * bit) & 63));
        Fingerprint { word, bits }
    }
}

impl Fingerprint<'_> {
    #[inline(always)]
    pub fn insert(self) {
        self.word.fetch_or(self.bits, Relaxed);
    }

    #[inline(always)]
    pub fn is_hit(self) -> bool {
        self.word.load(Relaxed) & self.bits == self.bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::rng::StableRng;

    #[test]
    fn it_keeps_every_board_and_claims_about_as_many_others_as_it_says() {
        let (filter, mut rng) = (Filter::new(1000).unwrap(), StableRng::new(1));
        let mut board =
            || [(); 3].map(|()| u64::from_le_bytes([(); 8].map(|()| rng.below(25) as u8)));
        let held: Vec<_> = (0..8000).map(|_| board()).collect();
        held.iter().for_each(|&board| filter.fingerprint(board).insert());
        assert!(held.iter().all(|&board| filter.fingerprint(board).is_hit()));
        let hits = (0..100_000).filter(|_| filter.fingerprint(board()).is_hit()).count();
        assert!((0.8..1.2).contains(&(hits as f64 / 1e5 / Filter::false_hit_rate(8.0))), "{hits}");
    }
}
