//! Choosing a beam's width so that it uses its share of the budget, and finishes.

use std::time::Duration;

use super::arrangement::Arrangement;
use super::beam::{NextLayer, WidthControl};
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

/// A board of this many cells has an *endgame*: the last tiles lie far apart, and go home slowly.
const ENDGAME_CELLS: usize = 200;
/// A beam saves work for this many layers of endgame, by the cell or by the step that is left.
const ENDGAME_LAYERS_PER_CELL: usize = 10;
const ENDGAME_LAYERS_PER_STEP: usize = 30;
/// What takes the place of [`STALLED_PACE`] and [`MOST_STALLS`] there.
const STALLED_ENDGAME_PACE: usize = 100;
const MOST_ENDGAME_STALLS: u32 = 20;

/// The revisit penalty of a beam of one node, where tiles are very far from home.
const REVISIT_PENALTY: f32 = 3.0;
/// There is no revisit penalty below this mean distance of the tiles from home.
const PENALTY_FREE_DISTANCE: f32 = 3.0;
/// The larger this is, the more slowly the revisit penalty rises with the mean distance.
const PENALTY_EASING: f32 = 5.0;
/// The stall penalty starts at this and doubles with each stall.
const FIRST_STALL_PENALTY: f32 = 0.5;
/// The share of the stall penalty that is left after a period of progress.
const STALL_PENALTY_DECAY: f32 = 0.8;

/// One thread's share of the budget. Time is converted to nodes at the speed measured so far.
pub(super) struct WorkShare<'a> {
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

impl<'a> WorkShare<'a> {
    pub fn new(budget: &'a Budget, threads: usize, reserve: Duration) -> Self {
        let mut share = Self {
            budget,
            reserve,
            quota: budget.nodes_left(0).map_or(u64::MAX, |nodes| nodes / threads as u64),
            work: 0,
            started: budget.elapsed(),
            next_reading: 0,
            forecast: 0,
        };
        share.read_clock();
        share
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
        let spent = (self.budget.elapsed() - self.started).as_secs_f64();
        let time_left = self.budget.time_left().map(|left| left.saturating_sub(self.reserve));
        // The assumed speed counts as one millisecond of evidence.
        let speed = (self.work as f64 + FIRST_SPEED / 1e3) / (spent + 1e-3);
        let room = time_left.map_or(u64::MAX, |time| (time.as_secs_f64() * speed) as u64);
        self.forecast = self.budget.check_clock().map_or(0, |()| self.work.saturating_add(room));
        self.next_reading = self.work + CLOCK_PERIOD;
    }
}

/// About how many moves a beam takes from this Manhattan distance.
pub(super) fn expected_length(distance: usize) -> usize {
    2 * distance + 30
}

/// Spreads the effort that one beam may take over the layers that are still to come.
pub(super) struct AdaptiveWidth<'a, 'b> {
    share: &'a mut WorkShare<'b>,
    /// The thread's work at which the effort is spent.
    end: u64,
    upper_bound: usize,
    widest: usize,
    cells: usize,
    /// The depth and the distance at the last review of progress.
    reviewed: (usize, u32),
    /// The depth and the distance before the beam stalled.
    pub last_progress: (usize, u32),
    /// Set once the tiles lie less than half a step from home on average.
    is_endgame: bool,
    stalls: u32,
    /// What stalls have added to the revisit penalty.
    stall_penalty: f32,
}

impl<'a, 'b> AdaptiveWidth<'a, 'b> {
    pub fn new(
        share: &'a mut WorkShare<'b>,
        arrangement: &Arrangement,
        effort: u64,
        upper_bound: usize,
        widest: usize,
    ) -> Self {
        let start = (0, arrangement.distance() as u32);
        let mut control = Self {
            end: share.work.saturating_add(effort),
            share,
            upper_bound,
            widest,
            cells: arrangement.size.cells(),
            reviewed: start,
            last_progress: start,
            is_endgame: false,
            stalls: 0,
            stall_penalty: 0.0,
        };
        control.widest = (2 * control.affordable_width(0, start.1)).clamp(1, widest);
        control
    }

    /// The width of the next layer, which never strays far from that of the first.
    pub fn width(&self, depth: usize, distance: u32) -> usize {
        self.affordable_width(depth, distance).clamp(self.widest.div_ceil(16), self.widest)
    }

    fn affordable_width(&self, depth: usize, distance: u32) -> usize {
        let work = self.share.left().min(self.end.saturating_sub(self.share.work));
        let distance = distance as usize;
        let endgame = match self.cells >= ENDGAME_CELLS {
            true => (ENDGAME_LAYERS_PER_CELL * self.cells).min(ENDGAME_LAYERS_PER_STEP * distance),
            false => 0,
        };
        let layers = (expected_length(distance) + endgame).min(self.upper_bound - depth + 1);
        let width = (work as f64 * CAUTION / layers as f64) as usize;
        width.saturating_sub(LAYER_COST as usize).min(self.widest)
    }

    /// Raises the stall penalty after a period with too little progress, and lowers it after any other.
    fn review(&mut self, depth: usize, distance: u32) {
        let (since, before) = self.reviewed;
        if depth - since < 150 + self.cells / 2 {
            return;
        }
        self.reviewed = (depth, distance);
        let gain = self.last_progress.1.min(before).saturating_sub(distance) as usize;
        let pace = if self.is_endgame { STALLED_ENDGAME_PACE } else { STALLED_PACE };
        if gain * pace < depth - since {
            self.stalls += 1;
            // In the endgame the blank has to come back to the same cells, and is urged instead.
            let raised = (2.0 * self.stall_penalty).max(FIRST_STALL_PENALTY);
            self.stall_penalty = if self.is_endgame { 0.0 } else { raised };
        } else {
            self.stalls = 0;
            self.last_progress = self.reviewed;
            self.stall_penalty *= STALL_PENALTY_DECAY;
        }
    }
}

impl WidthControl for AdaptiveWidth<'_, '_> {
    /// Where tiles are far from home, the blank uses up the good moves around it and is then walled
    /// in by bad ones. A penalty on the cells that it has visited drives it on. A narrow beam needs
    /// a larger one, because it sees less far.
    fn next_layer(&mut self, depth: usize, distance: u32) -> Option<NextLayer> {
        self.share.charge(LAYER_COST);
        self.is_endgame |= self.cells >= ENDGAME_CELLS && 2 * (distance as usize) < self.cells;
        self.review(depth, distance);
        let width = self.width(depth, distance);
        let mean = distance as f32 / self.cells as f32;
        let remoteness = ((mean - PENALTY_FREE_DISTANCE) / (mean + PENALTY_EASING)).max(0.0);
        let revisit_penalty =
            REVISIT_PENALTY / (width as f32).sqrt() * remoteness + self.stall_penalty;
        let patience = if self.is_endgame { MOST_ENDGAME_STALLS } else { MOST_STALLS };
        (self.stalls < patience).then_some(NextLayer {
            width,
            revisit_penalty,
            is_endgame: self.is_endgame,
        })
    }

    fn enter_phase(&mut self) {
        self.share.read_clock();
    }

    fn allow(&mut self, nodes: usize) -> bool {
        let is_allowed = self.share.left() >= nodes as u64;
        self.share.charge(nodes as u64);
        is_allowed
    }
}
