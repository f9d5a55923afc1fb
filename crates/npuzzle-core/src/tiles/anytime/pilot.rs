//! Steering a beam so that it uses its share of the budget, and finishes.

use std::time::Duration;

use super::arrangement::Arrangement;
use super::beam::{Course, Pilot};
use crate::run::Budget;

/// The clock is read after about this many nodes.
const CLOCK_PERIOD: u64 = 1024;
/// The nodes a second that are assumed until some have been timed.
const FIRST_SPEED: f64 = 2e6;
/// What a layer costs beyond its nodes, in nodes.
const LAYER_COST: u64 = 1;
/// A beam plans for this share of the work that is left, in case it runs slower than it has.
const CAUTION: f64 = 0.97;

/// A beam has stalled when it spends more moves than this on each step of Manhattan distance.
const STALLED_PACE: usize = 6;
/// A beam is given up after stalling this many times in a row.
const MOST_STALLS: u32 = 5;

/// The heat of a beam of one node, where tiles are very far from home.
const HEAT: f32 = 3.0;
/// There is no heat below this mean distance of the tiles.
const COOL_DISTANCE: f32 = 3.0;
/// The larger this is, the more slowly heat rises with the mean distance.
const HEAT_EASING: f32 = 5.0;

/// One thread's share of the budget. Time is converted to nodes at the speed measured so far.
pub(super) struct Allowance<'a> {
    budget: &'a Budget,
    /// Time that is kept back, to finish what a beam has begun.
    reserve: Duration,
    /// The nodes that this thread may expand.
    quota: u64,
    /// The nodes expanded, and other work in the same unit.
    work: u64,
    started: Duration,
    next_reading: u64,
    /// The work that will have been done when time runs out.
    forecast: u64,
}

impl<'a> Allowance<'a> {
    pub fn new(budget: &'a Budget, threads: usize, reserve: Duration) -> Self {
        let mut allowance = Self {
            budget,
            reserve,
            quota: budget.limits.nodes.map_or(u64::MAX, |nodes| nodes / threads as u64),
            work: 0,
            started: budget.elapsed(),
            next_reading: 0,
            forecast: 0,
        };
        allowance.read_clock();
        allowance
    }

    /// About how many more nodes there is room for. It is zero once the budget is spent.
    pub fn left(&self) -> u64 {
        self.quota.min(self.forecast).saturating_sub(self.work)
    }

    /// Accounts for work that is worth this many nodes.
    pub fn charge(&mut self, work: u64) {
        self.work += work;
        if self.work >= self.next_reading {
            self.read_clock();
        }
    }

    fn read_clock(&mut self) {
        let (now, limit) = (self.budget.elapsed(), self.budget.limits.time);
        let time_left = limit.map(|limit| limit.saturating_sub(now + self.reserve).as_secs_f64());
        // The assumed speed counts as one millisecond of evidence.
        let speed =
            (self.work as f64 + FIRST_SPEED / 1e3) / ((now - self.started).as_secs_f64() + 1e-3);
        let room = time_left.map_or(u64::MAX, |seconds| (seconds * speed) as u64);
        self.forecast = self.budget.check_clock().map_or(0, |()| self.work.saturating_add(room));
        self.next_reading = self.work + CLOCK_PERIOD;
    }
}

/// About how many moves a beam takes from this Manhattan distance.
pub(super) fn expected_length(distance: usize) -> usize {
    2 * distance + 30
}

/// The pilot of one beam. It spreads an effort over the layers that are still to come.
pub(super) struct Pacer<'a, 'b> {
    allowance: &'a mut Allowance<'b>,
    /// The allowance's work at which the effort is spent.
    end: u64,
    ceiling: usize,
    widest: usize,
    cells: usize,
    /// The depth and the distance at the last review of progress.
    reviewed: (usize, u32),
    /// The depth and the distance before the beam stalled.
    pub headway: (usize, u32),
    stalls: u32,
    /// Heat that stalls have called for.
    fever: f32,
}

impl<'a, 'b> Pacer<'a, 'b> {
    pub fn new(
        allowance: &'a mut Allowance<'b>,
        task: &Arrangement,
        effort: u64,
        ceiling: usize,
        widest: usize,
    ) -> Self {
        let start = (0, task.distance() as u32);
        let mut pacer = Self {
            end: allowance.work.saturating_add(effort),
            allowance,
            ceiling,
            widest,
            cells: task.size.cells(),
            reviewed: start,
            headway: start,
            stalls: 0,
            fever: 0.0,
        };
        pacer.widest = (2 * pacer.affordable_width(0, start.1)).clamp(1, widest);
        pacer
    }

    /// The width of the next layer, which never strays far from that of the first.
    pub fn width(&self, depth: usize, distance: u32) -> usize {
        self.affordable_width(depth, distance).clamp(self.widest.div_ceil(16), self.widest)
    }

    fn affordable_width(&self, depth: usize, distance: u32) -> usize {
        let work = self.allowance.left().min(self.end.saturating_sub(self.allowance.work));
        let layers = expected_length(distance as usize).min(self.ceiling - depth + 1);
        let width = (work as f64 * CAUTION / layers as f64) as usize;
        width.saturating_sub(LAYER_COST as usize).min(self.widest)
    }

    /// Raises the heat after a period with too little progress, and lowers it after any other.
    fn review(&mut self, depth: usize, distance: u32) {
        let (since, before) = self.reviewed;
        if depth - since < 150 + self.cells / 2 {
            return;
        }
        self.reviewed = (depth, distance);
        let gain = self.headway.1.min(before).saturating_sub(distance) as usize;
        if gain * STALLED_PACE < depth - since {
            self.stalls += 1;
            self.fever = (2.0 * self.fever).max(0.5);
        } else {
            (self.stalls, self.headway) = (0, self.reviewed);
            self.fever *= 0.8;
        }
    }
}

impl Pilot for Pacer<'_, '_> {
    /// Where tiles are far from home, the blank uses up the good moves around it and is then walled
    /// in by bad ones. Heat drives it on, and a narrow beam needs more because it sees less far.
    fn steer(&mut self, depth: usize, distance: u32) -> Option<Course> {
        self.allowance.charge(LAYER_COST);
        self.review(depth, distance);
        let (width, mean) = (self.width(depth, distance), distance as f32 / self.cells as f32);
        let heat =
            HEAT / (width as f32).sqrt() * ((mean - COOL_DISTANCE) / (mean + HEAT_EASING)).max(0.0);
        (self.stalls < MOST_STALLS).then_some(Course { width, heat: heat + self.fever })
    }

    fn allow(&mut self, nodes: usize) -> bool {
        let is_allowed = self.allowance.left() >= nodes as u64;
        self.allowance.charge(nodes as u64);
        is_allowed
    }
}
