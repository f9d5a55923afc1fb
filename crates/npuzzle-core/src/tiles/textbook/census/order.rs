//! Numbering the orders in which tiles can stand.
//!
//! An order's number is its place in the dictionary. Written in the mixed radix n, n-1, ..., 1, each
//! digit of that number counts the smaller items that follow one item: its Lehmer code.

use std::ops::Range;

use smallvec::SmallVec;

/// Some of the items `0..count`, each at most once.
type Selection = SmallVec<[u8; 16]>;

/// The number of ways to fill `places` from `count` items.
pub(super) fn arrangements(count: usize, places: usize) -> usize {
    (count - places + 1..=count).product()
}

/// The way to fill `places` from `count` items that has this `number`.
pub(super) fn decode(mut number: usize, count: usize, places: usize) -> Selection {
    let mut items = Selection::from_elem(0, places);
    for place in (0..places).rev() {
        let digit = (number % (count - place)) as u8;
        number /= count - place;
        items[place] = digit;
        items[place + 1..].iter_mut().for_each(|later| *later += u8::from(*later >= digit));
    }
    items
}

/// The inverse of [`decode`].
fn encode(items: &[u8], count: usize) -> usize {
    items.iter().enumerate().fold(0, |number, (place, &item)| {
        let taken = items[..place].iter().filter(|&&earlier| earlier < item).count();
        number * (count - place) + usize::from(item) - taken
    })
}

/// Gives `visit` the number of each order that has, in every place, an item of the `wanted` kind.
/// `kinds` are those of the items, and `base` is added to each number.
pub(super) fn each_matching<E>(
    kinds: &[u16],
    wanted: &[u16],
    base: usize,
    visit: &mut impl FnMut(usize) -> Result<(), E>,
) -> Result<(), E> {
    let Some((first, rest)) = wanted.split_first() else { return visit(base) };
    let unit = arrangements(rest.len(), rest.len());
    for digit in (0..kinds.len()).filter(|&digit| kinds[digit] == *first) {
        let mut others = SmallVec::<[u16; 16]>::from_slice(kinds);
        others.remove(digit);
        each_matching(&others, rest, base + digit * unit, visit)?;
    }
    Ok(())
}

/// What rearranging a run of neighbouring places does to an order's number.
///
/// Only the digits of those places change, and the new ones depend only on the old, so one small
/// table serves every order.
pub(super) struct Rearrangement {
    /// The value of the run's last digit.
    unit: u32,
    /// The change of the number, modulo 2^32, for each value of the run's digits.
    changes: Vec<u32>,
}

impl Rearrangement {
    /// The effect of `rearrange` on the places `run` of an order of `count` items, at most twelve.
    pub fn new(count: usize, run: Range<usize>, rearrange: impl Fn(&mut [u8])) -> Self {
        let unit = arrangements(count - run.end, count - run.end);
        let remaining = count - run.start;
        let changes = (0..arrangements(remaining, run.len())).map(|digits| {
            let mut items = decode(digits, remaining, run.len());
            rearrange(&mut items);
            ((encode(&items, remaining) * unit) as u32).wrapping_sub((digits * unit) as u32)
        });
        Self { unit: unit as u32, changes: changes.collect() }
    }

    #[inline]
    pub fn apply(&self, number: u32) -> u32 {
        number.wrapping_add(self.changes[(number / self.unit % self.changes.len() as u32) as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_follow_the_dictionary() {
        let orders: Vec<_> = (0..arrangements(5, 3)).map(|number| decode(number, 5, 3)).collect();
        assert!(orders.is_sorted_by(|first, second| first < second));
        assert_eq!((&orders[0][..], &orders[59][..]), (&[0, 1, 2][..], &[4, 3, 2][..]));
        assert!(orders.iter().map(|order| encode(order, 5)).eq(0..60));
    }

    #[test]
    fn a_rearrangement_matches_moving_the_items() {
        for run in [0..2, 1..4, 2..6, 0..6] {
            let rearrangement = Rearrangement::new(6, run.clone(), |items| items.rotate_left(1));
            for number in 0..720 {
                let mut order = decode(number, 6, 6);
                order[run.clone()].rotate_left(1);
                assert_eq!(rearrangement.apply(number as u32) as usize, encode(&order, 6));
            }
        }
    }
}
