//! Iterative deepening: pass after pass, until a solution is found that is proved to be shortest.

use std::sync::Arc;
use std::time::Duration;

use super::Engine;
use super::effort::Effort;
use super::escort::{Assignment, Escort, Progress, Rung};
use super::node::MAX_VIEWS;
use super::packed_moves::PackedMoves;
use super::pass::PassContext;
use super::queue::{Queue, Verdict};
use super::schedule::Schedule;
use super::split::BYTES_PER_UNIT;
use super::tier::{Choice, Tier};
use super::tiers::Tiers;
use super::trial::Trials;
use crate::model::Heuristic;
use crate::run::{Statistics, StopReason};
use crate::tiles::heuristics::Manhattan;
use crate::tiles::puzzle::{Move, Puzzle};
use crate::tiles::tables::{Frame, Layout};
use crate::tiles::task::Task;

/// A pass smaller than this is over before other threads could help.
const SMALLEST_SPLIT: u64 = 50_000;
/// Bounds on the units of a pass: few enough to hold and save, and enough to keep each thread busy.
const MOST_UNITS: u64 = 1 << 20;
const UNITS_PER_THREAD: u64 = 64;
/// The least size of an average unit, in all and for each thread that waits for the splitting.
const NODES_PER_UNIT: u64 = 20_000;
const NODES_PER_UNIT_AND_THREAD: u64 = 500;

/// How a search for a shortest solution ended.
#[derive(Debug)]
pub(crate) struct Proof {
    /// A shortest solution, or why none was found.
    pub result: Result<Vec<Move>, StopReason>,
    pub lower_bound: u32,
    pub statistics: Statistics,
}

/// A proof under way.
struct Prover<'a> {
    engine: &'a Engine,
    tiers: Arc<Tiers>,
    layout: Layout,
    task: Task<'a>,
    escort: &'a dyn Escort,
    schedule: Schedule,
    choice: Choice,
    /// The units left of the present stage, if it has been begun.
    begun: Option<Vec<PackedMoves>>,
    effort: Arc<Effort>,
    /// The effort of earlier runs, which does not count against this one's limits.
    earlier: Statistics,
}

impl Engine {
    /// Finds a shortest solution of a solvable puzzle, whose goal has this `frame`.
    ///
    /// It stops for [`StopReason::Depth`] once it has proved that none is within the depth limit.
    pub fn prove(
        &self,
        puzzle: &Puzzle,
        frame: &Frame,
        task: Task<'_>,
        escort: &dyn Escort,
    ) -> Proof {
        let (schedule, begun, earlier) = match escort.resume() {
            Some(Progress { stage, units, statistics }) => {
                let is_begun = units != [PackedMoves::default()];
                (
                    Schedule::resume(stage, statistics.expanded),
                    is_begun.then_some(units),
                    statistics,
                )
            }
            None => (
                Schedule::new(Manhattan.estimate(puzzle, puzzle.board()) as u16),
                None,
                Statistics::default(),
            ),
        };
        let mut prover = Prover {
            engine: self,
            tiers: self.tiers(frame.family),
            layout: frame.layout(puzzle.board()),
            task,
            escort,
            schedule,
            choice: Choice::FIRST,
            begun,
            effort: Arc::default(),
            earlier,
        };
        let result = prover.deepen().map(|moves| frame.restore(&moves));
        let (lower_bound, statistics) = (prover.schedule.stage.bound.into(), prover.statistics());
        if result.is_err() {
            let units = prover.begun.take().unwrap_or(vec![PackedMoves::default()]);
            prover.record(units);
        }
        Proof { result, lower_bound, statistics }
    }
}

impl Prover<'_> {
    fn deepen(&mut self) -> Result<Vec<Move>, StopReason> {
        let mut tier = self.tier()?;
        loop {
            self.choose_views(&tier)?;
            let narrowed = tier.narrowed(self.choice);
            let context = PassContext::new(&narrowed, &self.layout, self.engine.instructions);
            if context.root.estimate() > self.schedule.stage.bound {
                (self.schedule, self.begun) = (Schedule::new(context.root.estimate()), None);
            }
            let bound = self.schedule.stage.bound;
            tier = loop {
                if let Some(moves) = self.pass(&context)? {
                    return Ok(moves);
                }
                let best = self.tier()?;
                if best.rung != tier.rung {
                    self.choice = Choice::FIRST;
                    break best;
                }
                if self.schedule.stage.bound > bound && self.trial_bound(&tier).is_some() {
                    break best;
                }
            };
        }
    }

    /// The bound at which to try the tier's views, if there is a choice and it is worth making.
    fn trial_bound(&self, tier: &Tier) -> Option<u16> {
        let processes = 1 + self.escort.helpers() / self.task.threads;
        self.schedule.trial_bound(processes).filter(|_| tier.viewpoints.len() > MAX_VIEWS)
    }

    fn choose_views(&mut self, tier: &Tier) -> Result<(), StopReason> {
        if let Some(bound) = self.trial_bound(tier) {
            let Self { engine, layout, effort, task, .. } = &*self;
            let trials = Trials {
                tier,
                layout,
                instructions: engine.instructions,
                bound,
                effort,
                task: *task,
            };
            self.choice = trials.improve(self.choice)?;
        }
        Ok(())
    }

    fn tier(&self) -> Result<Arc<Tier>, StopReason> {
        self.check_depth()?;
        self.tiers.tier(self.schedule.forecast(), self.task, self.escort)
    }

    fn check_depth(&self) -> Result<(), StopReason> {
        self.task.budget.check_depth(self.schedule.stage.bound.into())
    }

    /// Makes the pass that is due and, if it finds nothing, moves the schedule on.
    fn pass(&mut self, context: &PassContext<'_>) -> Verdict {
        self.task.budget.check_clock()?;
        self.check_depth()?;
        let (stage, before) = (self.schedule.stage, self.effort.expanded());
        let queue = Arc::new(match self.begun.take() {
            Some(units) => Queue::new(units, self.effort.clone()),
            None => context.split(stage, self.units_wanted(), &self.effort, self.task)?,
        });
        let verdict = self.search(context, &queue);
        let size = self.effort.expanded() - before;
        self.tiers.spend(size);
        match verdict {
            Ok(None) => self.schedule.advance(size, context.root.estimate()),
            Ok(Some(_)) => {}
            Err(_) => self.begun = Some(queue.unsearched()),
        }
        verdict
    }

    fn search(&self, context: &PassContext<'_>, queue: &Arc<Queue>) -> Verdict {
        let stage = self.schedule.stage;
        if queue.units.len() > 1 {
            let rung = Rung { family: context.tier.family, height: context.tier.rung };
            self.escort
                .offer(Assignment { rung, choice: self.choice, layout: self.layout, stage }, queue);
        }
        let record_if_due = || {
            if self.escort.is_due() {
                self.record(queue.unsearched());
            }
        };
        context.search(stage, queue, self.task, &record_if_due);
        // Other processes may still be at work on the last units.
        loop {
            if let Some(verdict) = queue.verdict() {
                return verdict.clone();
            }
            let budget = self.task.budget;
            if let Err(reason) =
                budget.check_clock().and(budget.check_nodes(self.effort.expanded()))
            {
                queue.end(Err(reason));
            }
            record_if_due();
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    fn units_wanted(&self) -> usize {
        let forecast = self.schedule.forecast();
        if forecast < SMALLEST_SPLIT {
            return 1;
        }
        let threads = (self.task.threads + self.escort.helpers()) as u64;
        // Splitting is not shared, so the more threads wait for it, the less of it pays.
        let fine = forecast / NODES_PER_UNIT.max(NODES_PER_UNIT_AND_THREAD * threads);
        let wanted = fine.max((UNITS_PER_THREAD * threads).min(forecast.isqrt()));
        let room = self.task.budget.memory_left(self.engine.cache.bytes()).unwrap_or(u64::MAX) / 2;
        wanted.min(MOST_UNITS).min(room / BYTES_PER_UNIT) as usize
    }

    fn record(&self, units: Vec<PackedMoves>) {
        self.escort.record(Progress {
            stage: self.schedule.stage,
            units,
            statistics: self.statistics(),
        });
    }

    fn statistics(&self) -> Statistics {
        let mut total = self.earlier;
        total.absorb(&self.effort.statistics());
        Statistics { elapsed: self.earlier.elapsed + self.task.budget.elapsed(), ..total }
    }
}
