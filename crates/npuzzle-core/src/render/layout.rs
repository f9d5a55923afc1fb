//! Where the nodes of a tree go.
//!
//! This is Reingold and Tilford's tidy drawing: each subtree is laid out alone, siblings are pushed
//! together until their outlines are one column apart, and a parent is centred over its children.
//! It takes linear time and does not recurse.

use std::collections::VecDeque;

/// A node's place, in columns from the left and levels from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Place {
    pub column: f64,
    pub level: usize,
}

/// Places a tree that is given as each node's parent. The root is first, and parents come before
/// their children.
pub(super) fn tree(parents: &[Option<usize>]) -> Vec<Place> {
    let mut children = vec![Vec::new(); parents.len()];
    for (node, parent) in parents.iter().enumerate() {
        if let Some(parent) = *parent {
            children[parent].push(node);
        }
    }

    // From the leaves up: each node's distance from its parent.
    let mut places = vec![Place::default(); parents.len()];
    let mut outlines = vec![Outline::default(); parents.len()];
    for (node, children) in children.iter().enumerate().rev() {
        let mut outline = Outline::default();
        let mut last = 0.0;
        for &child in children {
            last = outline.append(std::mem::take(&mut outlines[child]));
            places[child].column = last;
        }
        for &child in children {
            places[child].column -= last / 2.0;
        }
        outline.crown(last / 2.0);
        outlines[node] = outline;
    }

    // From the root down: each node's distance from the left edge.
    for (node, parent) in parents.iter().enumerate() {
        let above = parent.map(|parent| places[parent]);
        places[node].column += above.map_or_else(|| -outlines[node].left(), |above| above.column);
        places[node].level = above.map_or(0, |above| above.level + 1);
    }
    places
}

/// Places nodes on the given levels, in their order, with every level centred.
pub(super) fn layers(levels: &[usize]) -> Vec<Place> {
    let mut widths = vec![0; levels.iter().max().map_or(0, |deepest| deepest + 1)];
    let mut ranks = Vec::with_capacity(levels.len());
    for &level in levels {
        ranks.push(widths[level]);
        widths[level] += 1;
    }
    let widest = widths.iter().copied().max().unwrap_or(0);
    let place = |(&level, rank): (&usize, u32)| Place {
        column: f64::from(rank) + f64::from(widest - widths[level]) / 2.0,
        level,
    };
    levels.iter().zip(ranks).map(place).collect()
}

/// The leftmost and rightmost column of each level of some subtrees, from the top.
#[derive(Clone, Default)]
struct Outline {
    /// Added to every column, so that moving the whole takes one step.
    shift: f64,
    levels: VecDeque<(f64, f64)>,
}

impl Outline {
    /// Puts `other` as close on the right as it fits, and returns the column of its root.
    fn append(&mut self, mut other: Self) -> f64 {
        let overlaps = self.levels.iter().zip(&other.levels);
        let overlaps = overlaps.map(|(ours, theirs)| ours.1 + self.shift - theirs.0 - other.shift);
        let column = overlaps.reduce(f64::max).map_or(0.0, |overlap| overlap + 1.0);
        other.shift += column;

        // Merging the shallower into the deeper is what keeps the whole layout linear.
        if other.levels.len() > self.levels.len() {
            std::mem::swap(self, &mut other);
        }
        let difference = other.shift - self.shift;
        for (ours, theirs) in self.levels.iter_mut().zip(other.levels) {
            *ours = (ours.0.min(theirs.0 + difference), ours.1.max(theirs.1 + difference));
        }
        column
    }

    /// Adds a root above `column`, and counts columns from there.
    fn crown(&mut self, column: f64) {
        self.shift -= column;
        self.levels.push_front((-self.shift, -self.shift));
    }

    fn left(&self) -> f64 {
        self.levels.iter().map(|level| level.0 + self.shift).fold(0.0, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn columns(places: &[Place]) -> Vec<f64> {
        places.iter().map(|place| place.column).collect()
    }

    #[test]
    fn a_leaf_tucks_in_above_its_neighbours_children() {
        let parents = [None, Some(0), Some(0), Some(2), Some(2), Some(2)];
        assert_eq!(columns(&tree(&parents)), [0.5, 0.0, 1.0, 0.0, 1.0, 2.0]);
    }

    #[test]
    fn a_long_chain_is_one_column() {
        let parents: Vec<_> = (0..200_000_usize).map(|node| node.checked_sub(1)).collect();
        assert_eq!(tree(&parents).last(), Some(&Place { column: 0.0, level: 199_999 }));
    }

    #[test]
    fn layers_are_centred() {
        assert_eq!(columns(&layers(&[0, 1, 1, 1, 2, 2])), [1.0, 0.0, 1.0, 2.0, 0.5, 1.5]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(5),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn nodes_never_overlap_and_edges_never_cross(picks in prop::collection::vec(0..999_usize, 0..60)) {
            let later = picks.iter().enumerate().map(|(node, pick)| Some(pick % (node + 1)));
            let parents: Vec<_> = [None].into_iter().chain(later).collect();
            let places = tree(&parents);
            prop_assert!(columns(&places).into_iter().fold(f64::MAX, f64::min).abs() < 1e-9);
            for right in 1..places.len() {
                for left in (1..right).filter(|&left| places[left].level == places[right].level) {
                    let apart = |one: usize, other: usize| places[other].column - places[one].column;
                    prop_assert!(apart(left, right).abs() > 0.999);
                    let above = apart(parents[left].unwrap(), parents[right].unwrap());
                    prop_assert!(above * apart(left, right) >= 0.0);
                }
            }
        }
    }
}
