//! What one thread tries, and in which order.

use std::ops::Range;
use std::sync::Arc;

use super::Draft;
use super::arrangement::Arrangement;
use super::beam::{BeamOutcome, TileBeam};
use super::construction::construct;
use super::memory::MemoryPlan;
use super::model::Model;
use super::score::Scoring;
use super::stretch::{Orientation, Stretch, draw_range};
use super::sweep::Sweeper;
use super::width::{AdaptiveWidth, WorkShare, expected_length};
use crate::run::{Statistics, StopReason};
use crate::system::rng::StableRng;
use crate::tiles::puzzle::{Metric, Move};
use crate::tiles::task::Task;

/// The width of the first beam on the whole puzzle.
const FIRST_WIDTH: u64 = 16;
/// Each beam on the whole puzzle gets this many times the effort of the one before.
const GROWTH: u64 = 8;
/// Up to this width, a wider beam on the whole puzzle gains more than stretches do.
const AMPLE_WIDTH: u64 = 500;
/// A beam gets at most one of so many parts of the work, unless it needs more for an [`AMPLE_WIDTH`] on
/// the whole puzzle or the [`LEAST_EFFORT`] on a stretch.
const WORK_PARTS: u64 = 120;

/// The square root of the work is at least this many times the width of their beams.
const ROOT_PER_WIDTH: u64 = 50;
/// No stretch gets less effort than this, which pays for setting it up.
const LEAST_EFFORT: u64 = 4000;
/// A stretch is cut down until a beam on it can be about this wide.
const STRETCH_WIDTH: u64 = 40;
/// A thread goes on from a solution that is up to this much longer than the best.
const TOLERANCE: usize = 2;
/// Each beam's bias towards far tiles is drawn from this far around 1.
const BIAS_SPREAD: f32 = 0.25;

/// Sweeps come before a beam that could not be this wide.
const SWEPT_WIDTH: u64 = 100;
/// They end when the tiles are this near home on average.
const SWEPT_DISTANCE: usize = 4;
/// A sweep looks at about this many cells in the time of a beam's node.
const SWEPT_CELLS_PER_NODE: u64 = 64;

/// The score of a multi-tile move, beyond that of its steps.
const TURN_PENALTY: f32 = 2.0;

/// Construction takes about this many moves for each step of Manhattan distance, at best.
const CONSTRUCTION_PACE: usize = 4;

/// Construction takes over from an unfinished beam at this many points.
const HANDOVERS: usize = 4;

pub(super) struct Worker<'a> {
    draft: &'a Draft<'a>,
    task: Task<'a>,
    /// The solution that this thread works on.
    current: Arc<Vec<Move>>,
    /// The orientation of the last beam. They alternate, and neighbouring threads start differently.
    orientation: Orientation,
    rng: StableRng,
    share: WorkShare<'a>,
    memory: MemoryPlan,
    statistics: Statistics,
}

impl<'a> Worker<'a> {
    pub fn new(draft: &'a Draft<'a>, task: Task<'a>, memory: MemoryPlan, number: usize) -> Self {
        Self {
            draft,
            task,
            current: draft.steps(),
            orientation: [Orientation::Backwards, Orientation::Forwards][number % 2],
            rng: StableRng::new(number as u64),
            share: WorkShare::new(task.budget, task.threads, draft.construction_time * 3 / 2),
            memory,
            statistics: Statistics::default(),
        }
    }

    /// Solves the whole puzzle with growing effort, then spends what is left on stretches.
    pub fn run(mut self) -> Statistics {
        let distance = self.draft.start.distance().max(self.draft.bounds.lower() as usize);
        let layers = expected_length(distance) as u64;
        let mut effort = FIRST_WIDTH * layers;
        while self.may_go_on() {
            let left = self.share.left();
            let most = (left / WORK_PARTS).max(AMPLE_WIDTH * layers).min(left);
            let is_last = effort * (GROWTH / 2) > most.min(self.memory.widest as u64 * layers);
            self.attempt(if is_last { most } else { effort }, |_, length| 0..length);
            if is_last {
                break;
            }
            effort *= GROWTH;
        }
        let effort = stretch_effort(self.share.left(), layers);
        while self.may_go_on() {
            let effort = effort.min(self.share.left());
            let longest = usize::try_from(effort / STRETCH_WIDTH).unwrap_or(usize::MAX);
            self.attempt(effort, |rng, length| draw_range(rng, length, longest));
        }
        self.statistics
    }

    fn may_go_on(&self) -> bool {
        self.share.left() > 0 && !self.draft.bounds.is_settled()
    }

    /// Solves anew the stretch that `choose` picks from a solution's length.
    ///
    /// A result that is no shorter is taken too, within the [`TOLERANCE`]: it has other stretches, which
    /// may yield where the old ones did not.
    fn attempt(&mut self, effort: u64, choose: impl FnOnce(&mut StableRng, usize) -> Range<usize>) {
        let best = self.draft.steps();
        let longest = self.draft.length_of(&best) + TOLERANCE;
        if self.draft.length_of(&self.current) > longest {
            self.current = best;
        }
        self.orientation = self.orientation.opposite();
        let solution = self.current.clone();
        let range = choose(&mut self.rng, solution.len());
        let stretch = Stretch::new(&self.draft.start, &solution, range, self.orientation);
        // Replaying the solution and setting up the beam cost about this many nodes.
        self.share.charge(100 + (solution.len() / 100 + stretch.arrangement.size.cells()) as u64);
        // Beams count steps, and fewer multi-tile moves may take more of those.
        let upper_bound = match self.draft.bounds.puzzle.metric() {
            Metric::Single => stretch.length() + longest - solution.len() + 1,
            Metric::Multi => 2 * stretch.length() + TOLERANCE,
        };
        if let Some(moves) = self.solve(&stretch.arrangement, effort, upper_bound) {
            let found = self.draft.bounds.puzzle.trimmed(stretch.replaced(moves));
            if self.draft.length_of(&found) <= longest {
                self.current = Arc::new(found);
                self.draft.bounds.offer(self.current.clone(), self.task);
            }
        }
    }

    /// A solution of fewer moves than `upper_bound`, if sweeps and a beam with this effort find one.
    fn solve(
        &mut self,
        arrangement: &Arrangement,
        effort: u64,
        upper_bound: usize,
    ) -> Option<Vec<Move>> {
        match arrangement.distance() {
            0 => return Some(Vec::new()),
            distance if distance >= upper_bound || self.share.left() == 0 => return None,
            _ => {}
        }
        let mut rest = arrangement.clone();
        let mut moves = self.sweep(arrangement, effort, upper_bound);
        rest.play(&moves);
        let upper_bound = upper_bound.checked_sub(moves.len())?;
        let ending = match self.run_beam(&rest, effort, upper_bound) {
            BeamOutcome::Solved(ending) => ending,
            BeamOutcome::Unfinished(begun) if moves.is_empty() && begun.is_empty() => return None,
            BeamOutcome::Unfinished(begun) => self.complete(rest, &begun, upper_bound)?,
        };
        moves.extend(ending);
        Some(moves)
    }

    /// The moves of sweeps, up to where a beam with this effort would do better.
    fn sweep(&mut self, arrangement: &Arrangement, effort: u64, upper_bound: usize) -> Vec<Move> {
        let size = arrangement.size;
        let is_needed = |distance: usize, share: &WorkShare<'_>| {
            distance > SWEPT_DISTANCE * size.cells()
                && effort.min(share.left()) < SWEPT_WIDTH * expected_length(distance) as u64
                && share.left() > 0
        };
        if size.rows().min(size.columns()) < 2 || !is_needed(arrangement.distance(), &self.share) {
            return Vec::new();
        }
        let mut sweeper = Sweeper::new(arrangement);
        let most = upper_bound.min(expected_length(sweeper.distance()));
        while is_needed(sweeper.distance(), &self.share)
            && sweeper.moves.len() + sweeper.distance() < most
        {
            self.share.charge(1 + sweeper.sweep() as u64 / SWEPT_CELLS_PER_NODE);
        }
        sweeper.moves
    }

    /// Runs a beam with this effort. If it does not finish, its moves end with its progress.
    fn run_beam(
        &mut self,
        arrangement: &Arrangement,
        effort: u64,
        upper_bound: usize,
    ) -> BeamOutcome {
        if !(1..upper_bound).contains(&arrangement.distance()) || self.share.left() == 0 {
            return BeamOutcome::Unfinished(Vec::new());
        }
        // No two beams score quite alike, so that threads do not repeat each other.
        let far_tile_bias = 1.0 + BIAS_SPREAD * (self.rng.below(201) as f32 / 100.0 - 1.0);
        let mut control = AdaptiveWidth::new(
            &mut self.share,
            arrangement,
            effort,
            upper_bound,
            self.memory.widest,
        );
        let width = control.width(0, arrangement.distance() as u32);
        let model = Model::for_size(arrangement.size);
        let scoring = Scoring { model, far_tile_bias, caching: self.memory.caching };
        let mut beam = TileBeam::new(scoring, arrangement, width);
        if self.draft.bounds.puzzle.metric() == Metric::Multi {
            beam.turn_penalty = TURN_PENALTY;
        }
        let mut outcome = beam.run(upper_bound, &mut control);
        self.statistics.absorb(&beam.statistics);
        if let BeamOutcome::Unfinished(moves) = &mut outcome {
            moves.truncate(control.last_progress.0);
        }
        outcome
    }

    /// Constructs the rest of a solution that a beam has `begun`. Its last moves may have done more
    /// harm than good, so construction takes over at several points, and the best result counts.
    fn complete(
        &mut self,
        mut rest: Arrangement,
        begun: &[Move],
        mut upper_bound: usize,
    ) -> Option<Vec<Move>> {
        let (mut best, mut played) = (None, 0);
        for halvings in (0..HANDOVERS).rev() {
            let taken = begun.len() >> halvings;
            rest.play(&begun[played..taken]);
            played = taken;
            if taken + CONSTRUCTION_PACE * rest.distance() >= upper_bound {
                continue;
            }
            let check = |length| match length < upper_bound {
                true => self.task.budget.check_clock(),
                false => Err(StopReason::Depth),
            };
            if let Ok(moves) = construct(&rest, begun[..taken].to_vec(), &check)
                && moves.len() < upper_bound
            {
                upper_bound = moves.len();
                best = Some(moves);
            }
        }
        best
    }
}

/// What each stretch gets of the `work`, where a beam on the whole puzzle has so many `layers`.
///
/// A wide beam mostly finds the very moves that it is to replace. So ample work goes to more stretches
/// as well as to wider beams, and both grow with its square root.
fn stretch_effort(work: u64, layers: u64) -> u64 {
    let width = work.isqrt() / ROOT_PER_WIDTH;
    (width * layers).min(work / WORK_PARTS).max(LEAST_EFFORT)
}
