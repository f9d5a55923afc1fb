//! The tuned optimal solver: IDA* on pattern databases. `docs/engine.md` explains it.

#[cfg(feature = "long-proofs")]
mod assist;
mod automaton;
mod effort;
mod escort;
mod kernel;
mod ladder;
mod node;
mod optima;
mod pass;
mod plan;
mod processor;
mod proof;
mod queue;
mod schedule;
mod searcher;
#[cfg(test)]
mod simulation;
mod split;
mod stack;
mod stage;
mod tier;
mod trail;
mod trial;
#[cfg(target_arch = "x86_64")]
mod wide;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::pdb::{Family, Shelf};
use super::{Task, lock};
use crate::run::StopReason;
pub(crate) use escort::Escort;
use ladder::Ladder;
use processor::Instructions;
pub(crate) use proof::Proof;
#[cfg(feature = "long-proofs")]
pub(crate) use {
    escort::{Assignment, Progress, Rung},
    queue::{Queue, Verdict},
    stage::Stage,
    trail::Trail,
};

/// The tables of every family that has been asked for, kept from one solve to the next.
pub(crate) struct Engine {
    shelf: Arc<Shelf>,
    ladders: Mutex<HashMap<Family, Arc<Ladder>>>,
    instructions: Instructions,
}

impl Engine {
    pub fn new(shelf: Shelf) -> Self {
        Self {
            shelf: Arc::new(shelf),
            ladders: Mutex::default(),
            instructions: Instructions::best(),
        }
    }

    /// Climbs through every tier that fits in the memory limit.
    pub fn prepare(&self, family: Family, task: Task<'_>) -> Result<(), StopReason> {
        self.ladder(family).prepare(task)
    }

    fn ladder(&self, family: Family) -> Arc<Ladder> {
        lock(&self.ladders)
            .entry(family)
            .or_insert_with(|| Arc::new(Ladder::new(family, self.shelf.clone())))
            .clone()
    }
}
