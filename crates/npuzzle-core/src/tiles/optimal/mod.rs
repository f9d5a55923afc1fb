//! The tuned optimal solver: IDA* on pattern databases. `docs/engine.md` explains it.

#[cfg(feature = "long-proofs")]
mod assist;
mod automaton;
#[cfg(feature = "long-proofs")]
pub(super) mod checkpoint;
#[cfg(feature = "long-proofs")]
pub(super) mod cluster;
mod effort;
mod escort;
mod kernels;
mod node;
mod optima;
mod packed_moves;
mod pass;
mod plan;
mod proof;
mod queue;
mod schedule;
mod searcher;
#[cfg(test)]
mod simulation;
mod split;
mod stage;
mod tier;
mod tiers;
mod trial;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

pub(crate) use escort::Escort;
use kernels::processor::Instructions;
pub(crate) use proof::Proof;
use tiers::Tiers;
#[cfg(feature = "long-proofs")]
pub(crate) use {
    escort::{Assignment, Progress, Rung},
    packed_moves::PackedMoves,
    queue::{Queue, Verdict},
    stage::Stage,
};

use crate::run::StopReason;
use crate::system::threads::lock;
use crate::tiles::tables::{Family, TableCache};
use crate::tiles::task::Task;

/// The tables of every family that has been asked for, kept from one solve to the next.
pub(crate) struct Engine {
    cache: Arc<TableCache>,
    families: Mutex<HashMap<Family, Arc<Tiers>>>,
    instructions: Instructions,
}

impl Engine {
    pub fn new(cache: TableCache) -> Self {
        Self {
            cache: Arc::new(cache),
            families: Mutex::default(),
            instructions: Instructions::best(),
        }
    }

    /// Climbs through every tier that fits in the memory limit.
    pub fn prepare(&self, family: Family, task: Task<'_>) -> Result<(), StopReason> {
        self.tiers(family).prepare(task)
    }

    fn tiers(&self, family: Family) -> Arc<Tiers> {
        lock(&self.families)
            .entry(family)
            .or_insert_with(|| Arc::new(Tiers::new(family, self.cache.clone())))
            .clone()
    }
}
