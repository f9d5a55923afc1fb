//! What a long proof does before each pass: it finds a short solution, picks a threshold below
//! that, and has a survey choose the strategy.

use super::{Prover, STORING_SHARE};
use crate::run::{Budget, StopReason};
use crate::tiles::optimal::pass::Toward;
use crate::tiles::optimal::queue::Unit;
use crate::tiles::optimal::sample::Sampler;
use crate::tiles::optimal::schedule::PROBE_GROWTH;
use crate::tiles::optimal::setup::Setup;
use crate::tiles::optimal::stage::Stage;
use crate::tiles::optimal::survey::{Rates, Strategy, Survey};
use crate::tiles::optimal::tiers::NODES_PER_SECOND;
use crate::tiles::task::Task;

/// When a pass is planned or shared, and what planning takes a node to cost.
#[derive(Clone, Copy, Debug)]
pub(in crate::tiles::optimal) struct Tuning {
    /// A smaller pass does not repay its planning.
    pub smallest_planned: u64,
    /// A smaller pass is over before other threads could help.
    pub smallest_shared: u64,
    /// A node of either side of a two-ended pass, in nodes of a one-ended pass.
    pub two_ended_node: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { smallest_planned: 8_000_000, smallest_shared: 50_000, two_ended_node: 2.2 }
    }
}

/// Passes skip thresholds, and stand this far apart below the one that will settle the matter. So
/// they cost a few hundredths of that one, and keep the lower bound rising.
const STRIDE: u16 = 6;

/// How many times more a two-ended pass costs than the one at the threshold before.
const TWO_ENDED_GROWTH: f64 = 2.6;

/// A sample keeps one node of each depth and priority for so many nodes of the pass, which makes a
/// whole survey a few hundredths of it.
const NODES_PER_SAMPLE_WIDTH: u64 = 1_000_000;
const SAMPLE_WIDTHS: (u64, u64) = (40, 8192);

/// Beams get a node for so many of the last pass, which is about a twentieth of its time.
const NODES_PER_BEAM_NODE: u64 = 120;
/// With fewer nodes than the first they do worse than probes, and more than the second seldom gain.
const BEAM_NODES: (u64, u64) = (2_000_000, 100_000_000);

/// Probes may cost this fraction of the pass that they may save.
const PROBE_FRACTION: u64 = 8;

/// The share of the free memory that a filter may take, and its size where memory has no limit.
const FILTER_SHARE: f64 = 0.7;
const USUAL_FILTER_BYTES: f64 = 2e9;

/// What the stored side is charged over the other. It takes memory, no solution cuts it short, and a
/// proof that is resumed pays for it again.
const STORING_SURCHARGE: f64 = 1.1;

/// The nodes that one thread expands while a byte of a filter goes to another process and back.
const NODES_PER_BYTE_EXCHANGED: f64 = 0.05;

impl Prover<'_> {
    /// Whether the next pass is worth planning.
    pub fn is_long(&self) -> bool {
        let smallest = self.engine.tuning.smallest_planned;
        let is_large = self.schedule.stage.is_full() && self.schedule.forecast() >= smallest;
        self.schedule.is_planned || is_large && self.room() >= smallest
    }

    /// Sets the stage of the next pass and chooses its strategy, unless no pass is needed.
    pub fn plan(&mut self) -> Result<Option<Strategy>, StopReason> {
        let toward = self.begun.as_ref().map_or(Toward::Goal, |begun| begun.toward);
        let mut cost = self.schedule.forecast();
        // Beams or probes may yet save the pass, so only their part of it justifies new tables now.
        let certain = if self.begun.is_some() { cost } else { cost / PROBE_FRACTION };
        let mut setup = self.setup(toward, true, certain)?;
        let mut may_skip = true;
        let mut probed = None;
        let mut width = self.sample_width(cost);
        while self.shorten(cost, self.lower_bound) {}
        loop {
            if self.begun.is_none() {
                let Some(last) = self.last_threshold() else { return Ok(None) };
                let skipped = if may_skip { (last - self.lower_bound) % STRIDE } else { 0 };
                self.schedule.stage = Stage::full(self.lower_bound + skipped);
            }
            let threshold = self.schedule.stage.threshold;
            let units = self.begun.as_ref().map(|begun| &begun.units[..]);
            let (one_ended, best) = self.survey(width).choose(setup.clone(), units)?;
            cost = best.cost as u64;
            self.schedule.expect(cost);
            if may_skip
                && threshold > self.lower_bound
                && cost > self.room()
                && self.support.store.is_none()
            {
                // A pass that is cut short proves nothing.
                may_skip = false;
            } else if !self.shorten(cost, threshold)
                && (probed.replace(threshold) == Some(threshold)
                    || !self.probe(&one_ended, cost)?)
            {
                let stronger = self.setup(toward, true, cost)?;
                // A sample that was sized for a much smaller pass may have chosen badly.
                if stronger.has_tables_of(&setup) && self.sample_width(cost) < 3 * width {
                    return Ok(Some(best));
                }
                (setup, width) = (stronger, self.sample_width(cost));
            }
        }
    }

    /// The threshold of the pass that will settle the matter if it finds nothing, unless it is
    /// settled already. Without a known solution that is the next one.
    fn last_threshold(&self) -> Option<u16> {
        let Some(known) = &self.solution else { return Some(self.lower_bound) };
        let shorter = (self.lower_bound..known.len().min(u16::MAX.into()) as u16).step_by(2);
        shorter.take_while(|&moves| self.task.budget.check_depth(moves.into()).is_ok()).last()
    }

    /// Gives beams their due in growing steps, if the pass at `threshold` has this `cost`. Returns as
    /// soon as they find a shorter solution, and says whether they did.
    fn shorten(&mut self, cost: u64, threshold: u16) -> bool {
        let Some(shortener) = self.support.shortener.filter(|_| self.begun.is_none()) else {
            return false;
        };
        while let Some(last) = self.last_threshold() {
            let last_cost =
                cost as f64 * TWO_ENDED_GROWTH.powi((i32::from(last) - i32::from(threshold)) / 2);
            let due = (self.local_share(last_cost as u64) / NODES_PER_BEAM_NODE).min(BEAM_NODES.1);
            let nodes = self.shortening.max(BEAM_NODES.0);
            if self.shortening + nodes / 2 > due {
                break;
            }
            self.shortening += nodes;
            let limits = self.task.budget.share(1.0, self.effort.expanded());
            let nodes = limits.nodes.map_or(nodes, |left| left.min(nodes));
            let budget = Budget::start(&limits.nodes(nodes));
            let task = Task { budget: &budget, listener: &|_| {}, ..self.task };
            let Some((moves, statistics)) =
                shortener(self.solution.clone(), self.lower_bound.into(), task)
            else {
                break;
            };
            self.effort.add(&statistics);
            if self.solution.as_ref().is_none_or(|known| moves.len() < known.len()) {
                self.solution = Some(moves);
                return true;
            }
        }
        false
    }

    /// Makes ever wider probes at the present threshold. Returns whether one found a solution.
    fn probe(&mut self, setup: &Setup, cost: u64) -> Result<bool, StopReason> {
        if self.begun.is_some() {
            return Ok(false);
        }
        let (context, full) = (setup.context(false), self.schedule.stage);
        let mut stage = Stage::first_probe(full.threshold, context.root.ahead() as u16);
        let mut left = cost.min(self.room()) / PROBE_FRACTION;
        while !stage.is_full() {
            let (shared, before) =
                (self.share(setup, stage, None, vec![Unit::new()]), self.effort.expanded());
            if let Some(moves) = self.search(&shared, &context, self.task, &|| None)? {
                self.keep(setup.toward, moves);
                return Ok(true);
            }
            let size = self.effort.expanded() - before;
            left = left.saturating_sub(size);
            if size * PROBE_GROWTH > left {
                break;
            }
            stage = stage.widened();
        }
        Ok(false)
    }

    /// This process's part of so many nodes, within the limits. What it does alone is measured
    /// against that, since the others wait meanwhile.
    fn local_share(&self, nodes: u64) -> u64 {
        nodes.min(self.room()) / self.threads() * self.task.threads as u64
    }

    fn sample_width(&self, cost: u64) -> usize {
        let (least, most) = SAMPLE_WIDTHS;
        (self.local_share(cost) / NODES_PER_SAMPLE_WIDTH).clamp(least, most) as usize
    }

    fn survey(&self, width: usize) -> Survey<'_> {
        let (task, tuning) = (self.task, self.engine.tuning);
        let sampler = Sampler {
            instructions: self.engine.instructions,
            width,
            effort: &self.effort,
            budget: task.budget,
        };
        let others = self.support.workers.map_or(0, |workers| workers.processes());
        let free = task.budget.memory_left(self.engine.tiers.bytes());
        let rates = Rates {
            meeting_node: tuning.two_ended_node,
            stored_node: tuning.two_ended_node * STORING_SURCHARGE,
            // The exchanges go one after another, while nearly every thread waits.
            filter_byte: NODES_PER_BYTE_EXCHANGED * others as f64 * self.threads() as f64,
            most_stored: self.room() as f64 * STORING_SHARE / 2.0 / tuning.two_ended_node,
            most_bytes: free.map_or(USUAL_FILTER_BYTES, |free| FILTER_SHARE * free as f64),
        };
        Survey { sampler, task, stage: self.schedule.stage, rates }
    }

    /// The threads of every process.
    fn threads(&self) -> u64 {
        (self.task.threads + self.support.workers.map_or(0, |workers| workers.threads())) as u64
    }

    /// About how many more nodes the limits allow.
    fn room(&self) -> u64 {
        let budget = self.task.budget;
        let speed = NODES_PER_SECOND * self.threads() as f64;
        let in_time = budget.time_left().map(|time| (time.as_secs_f64() * speed) as u64);
        in_time
            .into_iter()
            .chain(budget.nodes_left(self.effort.expanded()))
            .min()
            .unwrap_or(u64::MAX)
    }
}
