//! What one thread tries, and in which order.

use std::ops::Range;
use std::sync::Arc;

use super::Draft;
use super::arrangement::Arrangement;
use super::beam::{Beam, Ending};
use super::construction::construct;
use super::model::Model;
use super::pilot::{Allowance, Pacer, expected_length};
use super::stretch::{Direction, Stretch, draw_range};
use crate::run::Statistics;
use crate::system::rng::StableRng;
use crate::tiles::puzzle::Move;
use crate::tiles::task::Task;

const FIRST_WIDTH: u64 = 16;
/// Each beam on the whole puzzle gets this many times the effort of the one before.
const GROWTH: u64 = 8;
/// Up to this width, a wider beam on the whole puzzle gains more than stretches do.
const AMPLE_WIDTH: u64 = 500;
/// Wider beams gain little, and would not stop promptly.
const WIDEST: usize = 1 << 15;

/// Stretches get about one part in this many of the work each.
const STRETCHES: u64 = 120;
/// No stretch gets less effort than this, which pays for setting it up.
const LEAST_EFFORT: u64 = 4000;
/// A stretch is cut down until a beam on it can be about this wide.
const STRETCH_WIDTH: u64 = 40;
/// A thread goes on from a solution that is up to this much longer than the best.
const SLACK: usize = 2;
/// Each beam's temper is drawn from this far around 1.
const TEMPER_SPREAD: f32 = 0.25;

/// Construction takes about this many moves for each step of Manhattan distance, at best.
const CONSTRUCTION_PACE: usize = 4;

/// Generous sizes of a model's tables, and of a beam's tables for each cell.
const MODEL_BYTES: usize = 7 << 20;
const BYTES_PER_CELL: usize = 500;

pub(super) struct Worker<'a> {
    draft: &'a Draft,
    task: Task<'a>,
    /// The solution that this thread works on.
    current: Arc<Vec<Move>>,
    /// The direction of the last beam. They alternate, and neighbouring threads start differently.
    direction: Direction,
    rng: StableRng,
    allowance: Allowance<'a>,
    /// The widest beam that fits in memory, which may be none at all.
    widest: usize,
    statistics: Statistics,
}

impl<'a> Worker<'a> {
    pub fn new(draft: &'a Draft, task: Task<'a>, number: usize) -> Self {
        // Half of the memory is left for the tables of proofs.
        let memory = task.budget.limits.memory.map_or(usize::MAX, |bytes| {
            usize::try_from(bytes / 2).unwrap_or(usize::MAX).saturating_sub(MODEL_BYTES)
        });
        let fixed = (3 * draft.length()).saturating_add(BYTES_PER_CELL * draft.start.size.cells());
        let room = (memory / task.threads).saturating_sub(fixed);
        Self {
            draft,
            task,
            current: draft.moves(),
            direction: [Direction::Backwards, Direction::Forwards][number % 2],
            rng: StableRng::new(number as u64),
            allowance: Allowance::new(task.budget, task.threads, draft.construction_time * 3 / 2),
            widest: WIDEST.min(room / Beam::BYTES_PER_NODE),
            statistics: Statistics::default(),
        }
    }

    /// Solves the whole puzzle with growing effort, then spends what is left on stretches.
    pub fn run(mut self) -> Statistics {
        let layers = expected_length(self.draft.lower_bound as usize) as u64;
        let mut effort = FIRST_WIDTH * layers;
        while self.may_go_on() {
            let left = self.allowance.left();
            let most = (left / STRETCHES).max(AMPLE_WIDTH * layers).min(left);
            let is_last = effort * (GROWTH / 2) > most.min(self.widest as u64 * layers);
            self.attempt(if is_last { most } else { effort }, |_, length| 0..length);
            if is_last {
                break;
            }
            effort *= GROWTH;
        }
        let effort = (self.allowance.left() / STRETCHES).max(LEAST_EFFORT);
        while self.may_go_on() {
            let effort = effort.min(self.allowance.left());
            let longest = usize::try_from(effort / STRETCH_WIDTH).unwrap_or(usize::MAX);
            self.attempt(effort, |rng, length| draw_range(rng, length, longest));
        }
        self.statistics
    }

    fn may_go_on(&self) -> bool {
        self.widest > 0 && self.allowance.left() > 0 && self.draft.gap() > 0
    }

    /// Solves anew the stretch that `choose` picks from a solution's length.
    ///
    /// A result that is no shorter is taken too, within the [`SLACK`]: it has other stretches, which
    /// may yield where the old ones did not.
    fn attempt(&mut self, effort: u64, choose: impl FnOnce(&mut StableRng, usize) -> Range<usize>) {
        let best = self.draft.moves();
        let longest = best.len() + SLACK;
        if self.current.len() > longest {
            self.current = best;
        }
        self.direction = self.direction.opposite();
        let solution = self.current.clone();
        let range = choose(&mut self.rng, solution.len());
        let stretch = Stretch::new(&self.draft.start, &solution, range, self.direction);
        self.allowance.charge(100 + (solution.len() / 100 + stretch.task.size.cells()) as u64);
        let ceiling = stretch.length() + longest - solution.len() + 1;
        if let Some(moves) = self.solve(&stretch.task, effort, ceiling) {
            self.current = Arc::new(stretch.replaced(moves));
            self.draft.offer(self.current.clone(), self.task);
        }
    }

    /// A solution of fewer moves than `ceiling`, if a beam with this effort finds one.
    fn solve(&mut self, task: &Arrangement, effort: u64, ceiling: usize) -> Option<Vec<Move>> {
        match task.distance() {
            0 => return Some(Vec::new()),
            distance if distance >= ceiling || self.allowance.left() == 0 => return None,
            _ => {}
        }
        // No two beams score quite alike, so that threads do not repeat each other.
        let temper = 1.0 + TEMPER_SPREAD * (self.rng.below(201) as f32 / 100.0 - 1.0);
        let mut pacer = Pacer::new(&mut self.allowance, task, effort, ceiling, self.widest);
        let width = pacer.width(0, task.distance() as u32);
        let mut beam = Beam::new(Model::for_size(task.size), task, width, temper);
        let ending = beam.run(ceiling, &mut pacer);
        self.statistics.absorb(&beam.statistics);
        match ending {
            Ending::Solved(moves) => Some(moves),
            Ending::Unfinished(mut moves) => {
                let (depth, distance) = pacer.headway;
                moves.truncate(depth);
                let is_promising =
                    depth > 0 && depth + CONSTRUCTION_PACE * (distance as usize) < ceiling;
                is_promising.then(|| self.complete(task, moves, ceiling))?
            }
        }
    }

    /// Constructs the rest of a solution that a beam began.
    fn complete(&self, task: &Arrangement, moves: Vec<Move>, ceiling: usize) -> Option<Vec<Move>> {
        let mut rest = task.clone();
        rest.play(&moves);
        let moves = construct(&rest, moves, &|_| self.task.budget.check_clock()).ok()?;
        (moves.len() < ceiling).then_some(moves)
    }
}
