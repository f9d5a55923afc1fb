//! The tuned optimal solver: IDA* on pattern databases, from one end or both. `docs/engine.md`
//! explains it.

// The parts. Each uses only those before it.

mod automaton;
mod filter;
mod node;
mod packed_moves;
mod stage;
mod view;

mod pass;

mod kernels;
mod tiers;

mod effort;
mod queue;
mod sample;
mod searcher;
mod setup;

mod schedule;
mod support;
mod survey;

mod optima;
mod proof;

#[cfg(feature = "long-proofs")]
pub(super) mod checkpoint;
#[cfg(feature = "long-proofs")]
pub(super) mod cluster;
#[cfg(test)]
mod tests;

use kernels::Instructions;
pub(super) use proof::Proof;
use proof::Tuning;
pub(super) use support::Support;
#[cfg(feature = "long-proofs")]
pub(super) use support::{Progress, ProgressStore};
use tiers::Tiers;

use super::tables::TableCache;

/// The tables of every family that has been asked for, kept from one solve to the next.
pub(crate) struct Engine {
    pub tiers: Tiers,
    instructions: Instructions,
    tuning: Tuning,
}

impl Engine {
    pub fn new(cache: TableCache) -> Self {
        Self {
            tiers: Tiers::new(cache),
            instructions: Instructions::best(),
            tuning: Tuning::default(),
        }
    }
}
