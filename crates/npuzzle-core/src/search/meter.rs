//! Counting a search's effort against its limits.

use std::time::Duration;

use crate::run::{Budget, Limits, Statistics, StopReason};

/// The statistics of a running search. It reads the clock often enough to stop promptly, and
/// seldom enough to cost nothing, however long an expansion takes.
#[derive(Debug)]
pub(crate) struct Meter {
    pub statistics: Statistics,
    budget: Budget,
    /// The steps from one reading of the clock to the next, and how many of them remain.
    stride: u32,
    countdown: u32,
    last_reading: Duration,
    bytes: usize,
    /// Whether each state owns memory on the heap, which must be freed state by state.
    pub frees_each_state: bool,
}

const READING_INTERVAL: Duration = Duration::from_micros(200);
const LONGEST_STRIDE: u32 = 1024;
/// About how fast memory goes back to the system. That has to fit within the time limit too.
const BYTES_FREED_A_MICROSECOND: usize = 12_000;
const STATES_FREED_A_MICROSECOND: u64 = 20;

impl Meter {
    pub fn start(limits: &Limits) -> Self {
        Self {
            statistics: Statistics::default(),
            budget: Budget::start(limits),
            stride: 1,
            countdown: 0,
            last_reading: Duration::ZERO,
            bytes: 0,
            frees_each_state: false,
        }
    }

    /// Counts one more expansion, if the limits allow it.
    #[inline]
    pub fn expand(&mut self) -> Result<(), StopReason> {
        self.budget.check_nodes(self.statistics.expanded)?;
        self.step()?;
        self.statistics.expanded += 1;
        Ok(())
    }

    /// How many nodes a loop that counts for itself may expand before it asks again. It is not zero.
    pub fn allowance(&mut self, most: u64) -> Result<u64, StopReason> {
        self.budget.check_nodes(self.statistics.expanded)?;
        self.read_clock()?;
        let left = self.budget.limits.nodes.map(|nodes| nodes - self.statistics.expanded);
        Ok(left.map_or(most, |left| left.min(most)))
    }

    /// Allows a piece of work that is not an expansion.
    #[inline]
    pub fn step(&mut self) -> Result<(), StopReason> {
        if self.countdown == 0 {
            self.read_clock()?;
        }
        self.countdown -= 1;
        Ok(())
    }

    /// Notes what the search holds now, if the limits allow it.
    #[inline]
    pub fn hold(&mut self, nodes: usize, bytes: usize) -> Result<(), StopReason> {
        self.note_stored(nodes);
        self.bytes = bytes;
        self.budget.check_memory(bytes as u64)
    }

    #[inline]
    pub fn note_stored(&mut self, nodes: usize) {
        self.statistics.peak_stored = self.statistics.peak_stored.max(nodes as u64);
    }

    #[cold]
    fn read_clock(&mut self) -> Result<(), StopReason> {
        self.budget.check_clock()?;
        let now = self.budget.elapsed();
        if self.budget.limits.time.is_some_and(|time| now + self.time_to_free() >= time) {
            return Err(StopReason::Time);
        }
        let is_early = now - self.last_reading < READING_INTERVAL;
        self.stride = if is_early { self.stride * 2 } else { self.stride / 4 };
        self.stride = self.stride.clamp(1, LONGEST_STRIDE);
        (self.countdown, self.last_reading) = (self.stride, now);
        Ok(())
    }

    fn time_to_free(&self) -> Duration {
        let states = if self.frees_each_state { self.statistics.peak_stored } else { 0 };
        let for_bytes = (self.bytes / BYTES_FREED_A_MICROSECOND) as u64;
        Duration::from_micros(for_bytes + states / STATES_FREED_A_MICROSECOND)
    }

    pub fn finish(&self) -> Statistics {
        Statistics { elapsed: self.budget.elapsed(), ..self.statistics }
    }
}
