//! When a search must give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::StopReason;

/// Bounds on one search. There are none by default.
///
/// ```
/// use npuzzle_core::river::Missionaries;
/// use npuzzle_core::{Algorithm, Limits, Outcome, Search, StopReason};
///
/// let limits = Limits::new().nodes(5).memory(200_000_000);
/// let report = Search::new(Algorithm::Bfs).limits(limits).run(&Missionaries::default())?;
/// assert_eq!(report.outcome(), Outcome::Stopped(StopReason::Nodes));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<usize>,
    pub(crate) memory: Option<u64>,
    pub(crate) cancel: Option<Cancel>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this much time on the clock.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops after expanding this many nodes.
    pub fn nodes(self, expanded: u64) -> Self {
        Self { nodes: Some(expanded), ..self }
    }

    /// Considers only solutions of at most this many steps.
    pub fn depth(self, steps: usize) -> Self {
        Self { depth: Some(steps), ..self }
    }

    /// Stops once the search holds about this many bytes. What states own on the heap counts only
    /// if the problem [says](crate::Problem::heap_bytes) how much it is.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops once `cancel`, or any clone of it, is cancelled.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }
}

/// A switch that stops searches from another thread. Its clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search, running or yet to start, whose [`Limits`] hold this switch.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Limits with a running clock: the one place that decides to stop. Threads may share it.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    pub limits: Limits,
    started: Instant,
}

impl Budget {
    pub fn start(limits: &Limits) -> Self {
        Self { limits: limits.clone(), started: Instant::now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Checks cancellation and time. It reads the clock, so call it about once a millisecond.
    pub fn check_clock(&self) -> Result<(), StopReason> {
        if self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if self.limits.time.is_some_and(|time| self.elapsed() >= time) {
            Err(StopReason::Time)
        } else {
            Ok(())
        }
    }

    /// Checks the clock at every `period`th `step` of a loop.
    #[inline]
    pub fn check_clock_every(&self, step: usize, period: usize) -> Result<(), StopReason> {
        if step.is_multiple_of(period) { self.check_clock() } else { Ok(()) }
    }

    /// Checks that one more node may follow the `expanded` so far.
    #[inline]
    pub fn check_nodes(&self, expanded: u64) -> Result<(), StopReason> {
        match self.limits.nodes {
            Some(most) if expanded >= most => Err(StopReason::Nodes),
            _ => Ok(()),
        }
    }

    /// Checks that the search may hold `bytes` in all.
    #[inline]
    pub fn check_memory(&self, bytes: u64) -> Result<(), StopReason> {
        match self.limits.memory {
            Some(most) if bytes > most => Err(StopReason::Memory),
            _ => Ok(()),
        }
    }
}
