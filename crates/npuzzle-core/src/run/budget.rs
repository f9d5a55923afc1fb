//! Limits with a running clock.

use std::time::Duration;

use web_time::Instant;

use super::limits::Limits;
use super::report::StopReason;

/// With 32-bit addresses a search keeps to half of them, so that no count of bytes overflows.
const MOST_MEMORY: Option<u64> = if usize::BITS < 64 { Some(isize::MAX as u64) } else { None };

/// The one owner of the limits: everything that spends time, nodes or memory asks it whether to
/// stop, and how much is left. Threads may share it.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    limits: Limits,
    started: Instant,
    /// The time that was spent before `started`.
    earlier: Duration,
}

impl Budget {
    #[inline]
    pub fn start(limits: &Limits) -> Self {
        let memory = limits.memory.into_iter().chain(MOST_MEMORY).min();
        Self {
            limits: Limits { memory, ..limits.clone() },
            started: Instant::now(),
            earlier: limits.spent,
        }
    }

    /// Sets the clock back to `elapsed`, so that a pause costs nothing.
    pub fn resume_from(&mut self, elapsed: Duration) {
        (self.started, self.earlier) = (Instant::now(), elapsed);
    }

    #[inline]
    pub fn elapsed(&self) -> Duration {
        self.earlier.saturating_add(self.started.elapsed())
    }

    /// Checks cancellation alone, which is quick enough for every node.
    #[inline]
    pub fn check_cancel(&self) -> Result<(), StopReason> {
        match &self.limits.cancel {
            Some(cancel) if cancel.is_cancelled() => Err(StopReason::Cancelled),
            _ => Ok(()),
        }
    }

    /// Checks cancellation and time. It reads the clock, so call it about once a millisecond.
    pub fn check_clock(&self) -> Result<(), StopReason> {
        self.check_time_for(Duration::ZERO)
    }

    /// Checks cancellation, and that more than `time` is left.
    pub fn check_time_for(&self, time: Duration) -> Result<(), StopReason> {
        self.check_cancel()?;
        if self.time_left().is_some_and(|left| left <= time) {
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

    /// Checks that a solution may have this many steps.
    pub fn check_depth(&self, steps: usize) -> Result<(), StopReason> {
        match self.limits.depth {
            Some(most) if steps > most => Err(StopReason::Depth),
            _ => Ok(()),
        }
    }

    /// The most steps that a solution may have, if they are limited.
    #[inline]
    pub fn depth_limit(&self) -> Option<usize> {
        self.limits.depth
    }

    /// Checks that the search may hold `bytes` in all.
    #[inline]
    pub fn check_memory(&self, bytes: u64) -> Result<(), StopReason> {
        match self.limits.memory {
            Some(most) if bytes > most => Err(StopReason::Memory),
            _ => Ok(()),
        }
    }

    /// The time that is left, if it is limited.
    pub fn time_left(&self) -> Option<Duration> {
        self.limits.time.map(|time| time.saturating_sub(self.elapsed()))
    }

    /// The nodes that may follow the `expanded` so far, if they are limited.
    #[inline]
    pub fn nodes_left(&self, expanded: u64) -> Option<u64> {
        self.limits.nodes.map(|most| most.saturating_sub(expanded))
    }

    /// The bytes that may be added to the `held` ones, if they are limited.
    pub fn memory_left(&self, held: u64) -> Option<u64> {
        self.limits.memory.map(|most| most.saturating_sub(held))
    }

    /// The bytes in one of so many equal `parts` of the memory, if it is limited.
    pub fn memory_part(&self, parts: u64) -> Option<u64> {
        self.limits.memory.map(|most| most / parts)
    }

    #[inline]
    pub fn is_timed(&self) -> bool {
        self.limits.time.is_some()
    }

    #[inline]
    pub fn limits_memory(&self) -> bool {
        self.limits.memory.is_some()
    }

    /// Whether a limit on time or nodes will end any work.
    pub fn is_bounded(&self) -> bool {
        self.limits.time.is_some() || self.limits.nodes.is_some()
    }

    /// The share, from 0 to 1, of the time or of the nodes that is gone, whichever is more.
    pub fn spent(&self, expanded: u64) -> f64 {
        let of_time = self.limits.time.map(|time| self.elapsed().div_duration_f64(time));
        let of_nodes = self.limits.nodes.map(|most| expanded as f64 / most as f64);
        // Of a limit of zero the share is not a number, and `min` then gives 1.
        of_time.into_iter().chain(of_nodes).map(|share| share.min(1.0)).fold(0.0, f64::max)
    }

    /// Limits for a part of the work: this share, from 0 to 1, of the time that is left and of the
    /// nodes that may follow the `expanded` so far.
    pub fn share(&self, share: f64, expanded: u64) -> Limits {
        let time = self
            .time_left()
            .map(|left| Duration::try_from_secs_f64(left.as_secs_f64() * share).unwrap_or(left));
        let nodes = self.nodes_left(expanded).map(|left| left.min((left as f64 * share) as u64));
        Limits { time, nodes, spent: Duration::ZERO, ..self.limits.clone() }
    }
}
