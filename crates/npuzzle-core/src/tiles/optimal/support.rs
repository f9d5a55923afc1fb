//! What a proof may draw on: a record of its progress, other processes, and short solutions.

use std::sync::Arc;

use super::pass::{Side, Toward};
use super::queue::{Queue, Unit};
use super::setup::Setup;
use super::stage::Stage;
use super::tiers::TierIndex;
use crate::run::{Budget, Statistics, StopReason};
use crate::tiles::puzzle::Move;
use crate::tiles::task::Task;

#[derive(Clone, Copy, Default)]
pub(crate) struct Support<'a> {
    pub store: Option<&'a dyn ProgressStore>,
    pub workers: Option<&'a dyn RemoteWorkers>,
    pub shortener: Option<&'a Shortener<'a>>,
}

/// Spends a task's nodes on finding a short solution, from a known one and a lower bound.
pub(crate) type Shortener<'a> =
    dyn Fn(Option<Vec<Move>>, u32, Task<'_>) -> Option<(Vec<Move>, Statistics)> + Sync + 'a;

/// How far a proof has come.
#[derive(Clone, Debug)]
pub(crate) struct Progress {
    /// No solution is shorter than this.
    pub lower_bound: u16,
    /// The shortest solution known, on the puzzle's own board.
    pub solution: Option<Vec<Move>>,
    pub stage: Stage,
    /// What is left of that stage, once it has been begun.
    pub begun: Option<Begun>,
    pub statistics: Statistics,
}

impl Progress {
    pub fn new(lower_bound: u16) -> Self {
        let (stage, statistics) = (Stage::full(lower_bound), Statistics::default());
        Self { lower_bound, solution: None, stage, begun: None, statistics }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Begun {
    pub toward: Toward,
    pub units: Vec<Unit>,
}

/// Keeps the progress of one proof from run to run.
pub(crate) trait ProgressStore: Sync {
    /// Where an earlier run left off.
    fn resume(&self) -> Option<Progress>;

    /// Whether it is time to [`record`](Self::record) again.
    fn is_due(&self) -> bool;

    fn record(&self, progress: Progress);
}

/// One pass, or one side of it, with all that it takes to join in.
pub(crate) struct SharedPass {
    #[cfg_attr(not(feature = "long-proofs"), expect(dead_code))]
    pub(super) setup: Setup,
    pub(super) stage: Stage,
    pub(super) side: Option<Side>,
    pub(super) queue: Queue,
}

/// Other processes that search a proof's units.
pub(crate) trait RemoteWorkers: Sync {
    fn processes(&self) -> usize;

    /// Their threads, all told.
    fn threads(&self) -> usize;

    /// This process is about to take up a tier.
    fn announce(&self, tier: TierIndex);

    /// They may take units from this pass until it is over.
    fn offer(&self, pass: &Arc<SharedPass>);

    /// Waits until the filters of the passes that are over hold all that the workers stored.
    fn gather(&self, budget: &Budget) -> Result<(), StopReason>;
}
