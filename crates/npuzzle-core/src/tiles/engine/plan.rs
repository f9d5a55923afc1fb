//! The tiers of each family of puzzles, and what they cost.

use super::automaton::Automaton;
use crate::tiles::pdb::partition::{self, Partition};
use crate::tiles::pdb::{BUILDING_OVERHEAD, Family, Pattern, Source};

/// What a tier is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub partitions: Vec<Partition>,
    pub automaton_depth: usize,
}

/// What it takes to make a tier ready.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Price {
    /// The time, counted in the nodes that could be expanded instead.
    pub nodes: u64,
    /// The most memory that it adds at any moment.
    pub bytes: u64,
}

/// The plans of a family, from the one that costs nothing to the strongest.
pub(crate) fn plans(family: Family) -> Vec<Plan> {
    let plan = |most, automaton_depth| Plan {
        partitions: vec![partition::best_known(family, most)],
        automaton_depth,
    };
    if let Ok(text) = std::env::var("PLAN") {
        return vec![Plan {
            partitions: text.split(',').map(|picture| partition::drawn(family, picture)).collect(),
            automaton_depth: super::stage::tune("DEPTH", "12")[0] as usize,
        }];
    }
    let mut plans = match family.size.cells() {
        ..=9 => vec![plan(4, 2), plan(8, 2)],
        10..=16 => vec![plan(4, 6), plan(5, 8), plan(6, 10), plan(8, 12), plan(8, 16)],
        _ => vec![plan(4, 6), plan(5, 10), plan(6, 12), plan(7, 14)],
    };
    plans.dedup();
    plans
}

impl Plan {
    pub fn patterns(&self) -> impl Iterator<Item = Pattern> {
        self.partitions.iter().flatten().copied()
    }

    /// The rates are rough figures from one machine. They steer only when a tier is taken up.
    pub fn price(&self, family: Family, source: impl Fn(Pattern) -> Source) -> Price {
        const NODES_PER_BYTE_BUILT: f64 = 0.6;
        const NODES_PER_BYTE_LOADED: f64 = 0.012;
        const NODES_PER_WALK: f64 = 1.5;
        const BYTES_PER_WALK: f64 = 10.0;
        let walks = Automaton::estimate_walks(family.size, self.automaton_depth);
        let (mut nodes, mut held) = (NODES_PER_WALK * walks, 0);
        let mut scratch = (BYTES_PER_WALK * walks) as u64;
        for pattern in self.patterns() {
            let bytes = pattern.estimate_bytes();
            match source(pattern) {
                Source::Memory => continue,
                Source::Disk => nodes += NODES_PER_BYTE_LOADED * bytes as f64,
                Source::Building => {
                    nodes += NODES_PER_BYTE_BUILT * bytes as f64;
                    scratch = scratch.max((BUILDING_OVERHEAD - 1) * bytes);
                }
            }
            held += bytes;
        }
        Price { nodes: nodes as u64, bytes: held + scratch }
    }
}
