//! What a vertical slide does to a whole set of orders.
//!
//! Read row by row, a tile that slides up or down passes some others, so it moves from one position
//! in the order to another. The builder keeps sets of orders as words of 24 bits, one word for the
//! 24 ways in which the first four tiles can trade cells. A shift takes each word to one other
//! word, and reorders its bits only if one of those four tiles passed another.

use std::cmp::Ordering;
use std::sync::LazyLock;

use super::placement::{FACTORIALS, Placement};

/// The tiles whose orders share a word, and the bits that they take.
const WORD_TILES: usize = 4;
pub(super) const WORD_BITS: usize = FACTORIALS[WORD_TILES];
/// The orders of one tile more fill a *run* of so many words.
const RUN_WORDS: usize = WORD_TILES + 1;

/// The most tiles whose orders are shifted together. Their words can be numbered by a byte.
pub(super) const LOT_TILES: usize = 7;
/// Room for a run from any word that a byte can number, so that it needs no bounds checks.
pub(super) const MAX_WORDS: usize = u8::MAX as usize + RUN_WORDS;

/// For each shift among the first four tiles, what becomes of each byte of a word.
static REORDERINGS: LazyLock<Vec<[[u32; 256]; 3]>> = LazyLock::new(|| {
    let reordering = |from, to| {
        let bits: [u32; WORD_BITS] = std::array::from_fn(|order| {
            1 << shifted(Placement::of_order(WORD_TILES, order), from, to).parts().order
        });
        std::array::from_fn(|part| {
            let mut words = [0; 256];
            for byte in 1..256_usize {
                words[byte] =
                    words[byte & (byte - 1)] | bits[8 * part + byte.trailing_zeros() as usize];
            }
            words
        })
    };
    (0..WORD_TILES.pow(2)).map(|kind| reordering(kind / WORD_TILES, kind % WORD_TILES)).collect()
});

/// The move of a tile from one position in the order to another, compiled for whole words.
#[derive(Default)]
pub(super) struct Shift {
    /// The source and the target of the first word of each run that stays as it is.
    runs: Vec<(u8, u8)>,
    /// The same for each other word that keeps its bits.
    moved: Vec<(u8, u8)>,
    /// The same for the rest, with their entry in [`REORDERINGS`].
    reordered: Vec<(u8, u8, u8)>,
}

impl Shift {
    pub fn new(tiles: usize, from: usize, to: usize) -> Self {
        let tiles = tiles.max(WORD_TILES);
        let mut shift = Self::default();
        for word in 0..FACTORIALS[tiles] / WORD_BITS {
            let before = Placement::of_order(tiles, word * WORD_BITS);
            let after = shifted(before, from, to);
            let (source, target) = (word as u8, (after.parts().order / WORD_BITS as u32) as u8);
            // What the shift does among the first so many tiles, if it changes their order.
            let among = |first| {
                let inner =
                    (position_among(first, before, from)?, position_among(first, after, to)?);
                (inner.0 != inner.1).then_some(inner)
            };
            if let Some((from, to)) = among(WORD_TILES) {
                shift.reordered.push((source, target, (from * WORD_TILES + to) as u8));
            } else if among(WORD_TILES + 1).is_some() {
                shift.moved.push((source, target));
            } else if word % RUN_WORDS == 0 {
                shift.runs.push((source, target));
            }
        }
        shift
    }

    /// Adds to `targets` what the shift makes of each order in `sources`.
    #[inline]
    pub fn apply(&self, sources: &[u32], targets: &mut [u32; MAX_WORDS]) {
        for &(source, target) in &self.runs {
            let run = &sources[usize::from(source)..][..RUN_WORDS];
            let targets = &mut targets[usize::from(target)..][..RUN_WORDS];
            targets.iter_mut().zip(run).for_each(|(all, word)| *all |= word);
        }
        for &(source, target) in &self.moved {
            targets[usize::from(target)] |= sources[usize::from(source)];
        }
        let reorderings = REORDERINGS.as_slice();
        for &(source, target, kind) in &self.reordered {
            let [low, middle, high, _] =
                sources[usize::from(source)].to_le_bytes().map(usize::from);
            let words = &reorderings[usize::from(kind)];
            targets[usize::from(target)] |= words[0][low] | words[1][middle] | words[2][high];
        }
    }
}

/// An order after the tile at position `from` has gone to position `to`.
fn shifted(order: Placement, from: usize, to: usize) -> Placement {
    Placement::new(order.cells().map(|position| shifted_position(position, from, to)))
}

/// Where that leaves the tile that stood at `position`.
pub(super) fn shifted_position(position: usize, from: usize, to: usize) -> usize {
    match position.cmp(&from) {
        Ordering::Equal => to,
        Ordering::Greater if position <= to => position - 1,
        Ordering::Less if position >= to => position + 1,
        _ => position,
    }
}

/// Where the tile at `position` stands among the `first` so many tiles, if it is one of them.
fn position_among(first: usize, order: Placement, position: usize) -> Option<usize> {
    let positions = || order.cells().take(first);
    let is_among = positions().any(|other| other == position);
    is_among.then(|| positions().filter(|&other| other < position).count())
}
