//! What one thread tries, and in which order.

use std::ops::Range;

use super::Draft;
use super::arrangement::Arrangement;
use super::beam::{Beam, Ending};
use super::construction::construct;
use super::model::Model;
use super::pilot::{Allowance, Pacer, expected_length};
use super::stretch::{Direction, Stretch};
use crate::run::Statistics;
use crate::tiles::random::Dice;
use crate::tiles::{Move, Task};

const FIRST_WIDTH: u64 = 16;
/// Each beam gets this many times the effort of the one before.
const GROWTH: u64 = 8;
/// Wider beams gain little, and would not stop promptly.
const WIDEST: usize = 1 << 17;

/// The share of the work left that the last beam on the whole puzzle gets.
const LAST_SHARE: f32 = 1.0;
/// Each beam's temper is drawn from around this.
const TEMPER: f32 = 1.0;
const TEMPER_SPREAD: f32 = 0.15;

/// Stretches are never shorter than this, unless the solution is.
const SHORTEST_STRETCH: usize = 40;
/// Construction takes about this many moves for each step of Manhattan distance, at best.
const CONSTRUCTION_PACE: usize = 4;

/// Generous sizes of a model's tables, and of a beam's tables for each cell.
const MODEL_BYTES: usize = 7 << 20;
const BYTES_PER_CELL: usize = 500;

pub(super) struct Worker<'a> {
    draft: &'a Draft,
    task: Task<'a>,
    number: usize,
    dice: Dice,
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
            number,
            dice: Dice::new(number as u64),
            allowance: Allowance::new(task.budget, task.threads, draft.construction_time),
            widest: WIDEST.min(room / Beam::BYTES_PER_NODE),
            statistics: Statistics::default(),
        }
    }

    /// Solves the whole puzzle with growing effort, then spends what is left on stretches.
    pub fn run(mut self) -> Statistics {
        let layers = expected_length(self.draft.lower_bound as usize) as u64;
        let (mut effort, fullest) = (FIRST_WIDTH * layers, self.widest as u64 * layers);
        let mut round = self.number;
        while self.may_go_on() {
            let left = self.allowance.left();
            let is_last = effort >= fullest || effort.saturating_mul(GROWTH + 2) > left;
            let share = if left > 4 * FIRST_WIDTH * layers { LAST_SHARE } else { 1.0 };
            let effort_now =
                if is_last { fullest.min((left as f32 * share) as u64) } else { effort };
            self.attempt(round, effort_now, |length| 0..length);
            (effort, round) = (effort * GROWTH, round + 1);
            if is_last {
                break;
            }
        }
        let effort = (self.allowance.left() / 4).clamp(4000, fullest.max(4000));
        while self.may_go_on() {
            let (size, place) = (30 + self.dice.below(50), self.dice.below(150));
            let longest = (effort / FIRST_WIDTH) as usize;
            self.attempt(round, effort, |length| {
                let size = (length / 100 * size + length % 100 * size / 100)
                    .min(longest)
                    .max(SHORTEST_STRETCH)
                    .min(length);
                let start =
                    ((length - size) as f64 * (place.clamp(25, 125) - 25) as f64 / 100.0) as usize;
                start..start + size
            });
            round += 1;
        }
        self.statistics
    }

    fn may_go_on(&self) -> bool {
        self.widest > 0 && self.allowance.left() > 0 && self.draft.gap() > 0
    }

    /// Solves the stretch that `choose` picks from a solution's length, and offers the result.
    fn attempt(&mut self, round: usize, effort: u64, choose: impl FnOnce(usize) -> Range<usize>) {
        let solution = self.draft.moves();
        let direction = [Direction::Forwards, Direction::Backwards][round % 2];
        let stretch = Stretch::new(&self.draft.start, &solution, choose(solution.len()), direction);
        self.allowance.charge(100 + (solution.len() / 100 + stretch.task.size.cells()) as u64);
        if let Some(moves) = self.solve(&stretch.task, effort, stretch.length()) {
            self.draft.offer(stretch.replaced(moves), self.task);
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
        let temper = TEMPER + TEMPER_SPREAD * (self.dice.below(201) as f32 / 100.0 - 1.0);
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
