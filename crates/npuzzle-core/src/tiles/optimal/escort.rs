//! What goes along with a long proof: a record of its progress, and help from other processes.

use std::sync::Arc;

use super::packed_moves::PackedMoves;
use super::queue::Queue;
use super::stage::Stage;
use super::tier::Choice;
use crate::run::Statistics;
use crate::tiles::tables::{Family, Layout};

/// How far a proof has come.
#[derive(Clone, Debug)]
pub(crate) struct Progress {
    pub stage: Stage,
    /// The units of that stage which have not been searched to their end.
    pub units: Vec<PackedMoves>,
    pub statistics: Statistics,
}

/// One tier of one family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "long-proofs", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rung {
    pub family: Family,
    /// Its position among the family's plans.
    pub height: usize,
}

/// All that another process needs in order to search the units of a pass.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "long-proofs", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(not(feature = "long-proofs"), allow(dead_code))]
pub(crate) struct Assignment {
    pub rung: Rung,
    pub choice: Choice,
    pub layout: Layout,
    pub stage: Stage,
}

/// The hooks of a proof. `()` is the escort that does nothing.
pub(crate) trait Escort: Sync {
    /// Where an earlier run left off.
    fn resume(&self) -> Option<Progress> {
        None
    }

    /// Whether it is time to [`record`](Self::record) again.
    fn is_due(&self) -> bool {
        false
    }

    fn record(&self, _: Progress) {}

    /// The number of threads that other processes lend.
    fn helpers(&self) -> usize {
        0
    }

    /// This process is about to take up the tier on this rung.
    fn climbing(&self, _: Rung) {}

    /// Others may take units from this queue until it is over.
    fn offer(&self, _: Assignment, _: &Arc<Queue>) {}
}

impl Escort for () {}
