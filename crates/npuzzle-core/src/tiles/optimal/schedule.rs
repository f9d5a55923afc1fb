//! Which pass comes next, and how large it is likely to be.

use std::ops::RangeInclusive;

use super::stage::Stage;

/// How many times larger a full pass may be expected to be than the one before.
const FULL_GROWTH: RangeInclusive<u64> = 4..=9;
const USUAL_GROWTH: u64 = 6;
/// About how many times larger a probe is than the one before.
const PROBE_GROWTH: u64 = 4;

/// A full pass smaller than this is cheaper than the probes that might save it.
const SMALLEST_PROBED: u64 = 1000;

/// The trials of a long proof have about this many nodes at least.
const SMALLEST_TRIAL: u64 = 90_000;

/// Probing ends before a probe that would be more than this fraction of the full pass.
const PROBE_FRACTION: u64 = 5;

pub(super) struct Schedule {
    pub stage: Stage,
    /// The nodes of the last full pass, and of the last probe since.
    last_full: u64,
    last_probe: u64,
    /// How many times larger the last full pass was than the one before.
    growth: u64,
}

impl Schedule {
    pub fn new(bound: u16) -> Self {
        Self::resume(Stage::full(bound), 0)
    }

    /// The schedule of a proof that came to `stage` by expanding so many nodes. Whatever the
    /// stage, it forecasts at least as many again, so that tables as strong are taken up at once.
    pub fn resume(stage: Stage, expanded: u64) -> Self {
        let (last_full, last_probe) = (expanded / 2, expanded.div_ceil(PROBE_GROWTH));
        Self { stage, last_full, last_probe, growth: *FULL_GROWTH.start() }
    }

    /// The nodes that the present stage is likely to expand.
    pub fn forecast(&self) -> u64 {
        if self.stage.is_full() {
            self.last_full.saturating_mul(self.growth)
        } else {
            self.last_probe.saturating_mul(PROBE_GROWTH)
        }
    }

    /// A lower bound than the present one, at which a dozen passes take a few hundredths of the
    /// time of the full pass, which so many `processes` share. There is none if such passes would be
    /// too small to tell anything.
    pub fn trial_bound(&self, processes: usize) -> Option<u16> {
        let passes_back = match self.last_full {
            ..1_000_000 => return None,
            1_000_000..20_000_000 => 2,
            // The other processes wait for the trials, so these shrink as far as they can bear.
            size => (3 + (processes as u64).ilog(USUAL_GROWTH))
                .min((size / SMALLEST_TRIAL).ilog(USUAL_GROWTH)),
        };
        self.stage.bound.checked_sub(2 + 2 * passes_back as u16)
    }

    /// Moves on from a fruitless pass of `size` nodes, from a root with this `estimate`.
    pub fn advance(&mut self, size: u64, estimate: u16) {
        if self.stage.is_full() {
            // Every solution of a board has the same parity.
            self.stage = Stage::first_probe(self.stage.bound + 2, estimate);
            self.growth = size
                .div_ceil(self.last_full.max(1))
                .clamp(*FULL_GROWTH.start(), *FULL_GROWTH.end());
            (self.last_full, self.last_probe) = (size.max(self.last_full / 4), 0);
        } else {
            (self.stage, self.last_probe) = (self.stage.widened(), size);
        }
        let full = self.last_full.saturating_mul(self.growth);
        if full < SMALLEST_PROBED || self.forecast() > full / PROBE_FRACTION {
            self.stage = Stage::full(self.stage.bound);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_pass_is_not_taken_for_a_small_one() {
        for stage in [Stage::full(100), Stage::first_probe(100, 84)] {
            assert!(Schedule::resume(stage, 1_000_000_000).forecast() >= 1_000_000_000);
        }
    }

    #[test]
    fn trials_shrink_while_other_processes_wait_but_stay_large_enough() {
        let bounds = |expanded| {
            let schedule = Schedule::resume(Stage::full(100), expanded);
            [1, 64, 1024].map(|processes| schedule.trial_bound(processes))
        };
        assert_eq!(bounds(100_000), [None; 3]);
        assert_eq!(bounds(50_000_000), [Some(92); 3]);
        assert_eq!(bounds(100_000_000_000), [Some(92), Some(88), Some(86)]);
    }
}
