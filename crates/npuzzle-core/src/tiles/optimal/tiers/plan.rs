//! The tiers of each family of puzzles, and what they cost.

use std::collections::BTreeMap;

use crate::tiles::optimal::automaton::Automaton;
use crate::tiles::puzzle::Size;
use crate::tiles::tables::partition::Partition;
use crate::tiles::tables::{BUILDING_OVERHEAD, Family, Pattern, Source, partition};

/// What a tier is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plan {
    pub partitions: Vec<Partition>,
    pub automaton_depth: usize,
    /// How many times its cost the searches must have spent before it is taken up. The less it
    /// gains over the tier below, the longer it takes to repay that cost.
    pub patience: u8,
}

/// What it takes to make a tier ready.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Price {
    /// The time, counted in the nodes that could be expanded instead.
    pub nodes: u64,
    /// The most memory that it adds at any moment.
    pub bytes: u64,
    /// The bytes of the tables that must be built.
    pub built: u64,
}

/// The plans of a family, from the one that costs nothing to the strongest.
pub(super) fn plans(family: Family) -> Vec<Plan> {
    let plan = |most, automaton_depth| Plan {
        partitions: partition::choices(family, most),
        automaton_depth,
        patience: 1,
    };
    let mut plans = match family.size.cells() {
        ..=9 => vec![plan(4, 2), plan(8, 2)],
        10..=16 => vec![
            plan(4, 6),
            plan(5, 8),
            plan(6, 10),
            plan(8, 10),
            Plan { patience: 4, ..plan(8, 14) },
        ],
        _ => vec![plan(4, 6), plan(5, 10), plan(6, 12), Plan { patience: 3, ..plan(7, 14) }],
    };
    plans.dedup();
    plans
}

impl Plan {
    /// One pattern for each table, which partitions may share.
    fn patterns(&self) -> impl Iterator<Item = Pattern> {
        let patterns = self.partitions.iter().flatten().rev();
        BTreeMap::from_iter(patterns.map(|&pattern| (pattern.canonical(), pattern))).into_values()
    }

    /// The rates are rough figures from one machine. They steer only when a tier is taken up.
    pub fn price(
        &self,
        size: Size,
        has_automaton: bool,
        source: impl Fn(Pattern) -> Source,
    ) -> Price {
        const NODES_PER_BYTE_BUILT: f64 = 0.6;
        const NODES_PER_BYTE_LOADED: f64 = 0.004;
        // Larger tables seldom stay in the system's file cache.
        const LARGEST_CACHED: u64 = 300_000_000;
        const NODES_PER_BYTE_FETCHED: f64 = 0.04;
        const NODES_PER_WALK: f64 = 2.5;
        const BYTES_PER_WALK: f64 = 10.0;
        let walks =
            if has_automaton { 0.0 } else { Automaton::estimate_walks(size, self.automaton_depth) };
        let mut nodes = NODES_PER_WALK * walks;
        let (mut held, mut built) = (0, 0);
        let mut scratch = (BYTES_PER_WALK * walks) as u64;
        for pattern in self.patterns() {
            let bytes = pattern.estimate_bytes();
            match source(pattern) {
                Source::Memory => continue,
                Source::Disk if bytes > LARGEST_CACHED => {
                    nodes += NODES_PER_BYTE_FETCHED * bytes as f64
                }
                Source::Disk => nodes += NODES_PER_BYTE_LOADED * bytes as f64,
                Source::Building => {
                    nodes += NODES_PER_BYTE_BUILT * bytes as f64;
                    built += bytes;
                    scratch = scratch.max((BUILDING_OVERHEAD - 1) * bytes);
                }
            }
            held += bytes;
        }
        Price { nodes: nodes as u64, bytes: held + scratch, built }
    }
}
