//! What one thread tries, and in which order.

use std::ops::Range;
use std::sync::Arc;

use super::Draft;
use super::arrangement::Arrangement;
use super::beam::{Beam, BeamOutcome};
use super::construction::construct;
use super::memory::MemoryPlan;
use super::model::Model;
use super::score::Scoring;
use super::stretch::{Orientation, Stretch, draw_range};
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

/// Stretches get about one part in this many of the work each.
const STRETCHES: u64 = 120;
/// No stretch gets less effort than this, which pays for setting it up.
const LEAST_EFFORT: u64 = 4000;
/// A stretch is cut down until a beam on it can be about this wide.
const STRETCH_WIDTH: u64 = 40;
/// A thread goes on from a solution that is up to this much longer than the best.
const TOLERANCE: usize = 2;
/// Each beam's bias towards far tiles is drawn from this far around 1.
const BIAS_SPREAD: f32 = 0.25;

/// The score of a multi-tile move, beyond that of its steps.
const TURN_PENALTY: f32 = 2.0;

/// Construction takes about this many moves for each step of Manhattan distance, at best.
const CONSTRUCTION_PACE: usize = 4;

pub(super) struct Worker<'a> {
    draft: &'a Draft,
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
    pub fn new(draft: &'a Draft, task: Task<'a>, memory: MemoryPlan, number: usize) -> Self {
        Self {
            draft,
            task,
            current: draft.moves(),
            orientation: [Orientation::Backwards, Orientation::Forwards][number % 2],
            rng: StableRng::new(number as u64),
            share: WorkShare::new(task.budget, task.threads, draft.construction_time * 3 / 2),
            memory,
            statistics: Statistics::default(),
        }
    }

    /// Solves the whole puzzle with growing effort, then spends what is left on stretches.
    pub fn run(mut self) -> Statistics {
        let distance = self.draft.start.distance().max(self.draft.lower_bound as usize);
        let layers = expected_length(distance) as u64;
        let mut effort = FIRST_WIDTH * layers;
        while self.may_go_on() {
            let left = self.share.left();
            let most = (left / STRETCHES).max(AMPLE_WIDTH * layers).min(left);
            let is_last = effort * (GROWTH / 2) > most.min(self.memory.widest as u64 * layers);
            self.attempt(if is_last { most } else { effort }, |_, length| 0..length);
            if is_last {
                break;
            }
            effort *= GROWTH;
        }
        let effort = (self.share.left() / STRETCHES).max(LEAST_EFFORT);
        while self.may_go_on() {
            let effort = effort.min(self.share.left());
            let longest = usize::try_from(effort / STRETCH_WIDTH).unwrap_or(usize::MAX);
            self.attempt(effort, |rng, length| draw_range(rng, length, longest));
        }
        self.statistics
    }

    fn may_go_on(&self) -> bool {
        self.share.left() > 0 && self.draft.gap() > 0
    }

    /// Solves anew the stretch that `choose` picks from a solution's length.
    ///
    /// A result that is no shorter is taken too, within the [`TOLERANCE`]: it has other stretches, which
    /// may yield where the old ones did not.
    fn attempt(&mut self, effort: u64, choose: impl FnOnce(&mut StableRng, usize) -> Range<usize>) {
        let best = self.draft.moves();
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
        let upper_bound = match self.draft.puzzle.metric() {
            Metric::Single => stretch.length() + longest - solution.len() + 1,
            Metric::Multi => 2 * stretch.length() + TOLERANCE,
        };
        if let Some(moves) = self.solve(&stretch.arrangement, effort, upper_bound) {
            let found = self.draft.puzzle.trimmed(stretch.replaced(moves));
            if self.draft.length_of(&found) <= longest {
                self.current = Arc::new(found);
                self.draft.offer(self.current.clone(), self.task);
            }
        }
    }

    /// A solution of fewer moves than `upper_bound`, if a beam with this effort finds one.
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
        let mut beam = Beam::new(scoring, arrangement, width);
        if self.draft.puzzle.metric() == Metric::Multi {
            beam.turn_penalty = TURN_PENALTY;
        }
        let outcome = beam.run(upper_bound, &mut control);
        self.statistics.absorb(&beam.statistics);
        match outcome {
            BeamOutcome::Solved(moves) => Some(moves),
            BeamOutcome::Unfinished(mut moves) => {
                let (depth, distance) = control.last_progress;
                moves.truncate(depth);
                let is_promising =
                    depth > 0 && depth + CONSTRUCTION_PACE * (distance as usize) < upper_bound;
                is_promising.then(|| self.complete(arrangement, moves, upper_bound))?
            }
        }
    }

    /// Constructs the rest of a solution that a beam began.
    fn complete(
        &self,
        arrangement: &Arrangement,
        moves: Vec<Move>,
        upper_bound: usize,
    ) -> Option<Vec<Move>> {
        let mut rest = arrangement.clone();
        rest.play(&moves);
        let check = |length| {
            if length < upper_bound {
                self.task.budget.check_clock()
            } else {
                Err(StopReason::Depth)
            }
        };
        let moves = construct(&rest, moves, &check).ok()?;
        (moves.len() < upper_bound).then_some(moves)
    }
}
