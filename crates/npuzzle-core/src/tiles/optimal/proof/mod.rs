//! Pass after pass, until a solution is known that is proved to be shortest.

mod planning;

use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(super) use planning::Tuning;

use crate::model::Heuristic;
use crate::run::{Budget, Limits, Statistics, StopReason};
use crate::system::threads::lock;
use crate::tiles::heuristics::Manhattan;
use crate::tiles::optimal::Engine;
use crate::tiles::optimal::effort::Effort;
use crate::tiles::optimal::filter::Filter;
use crate::tiles::optimal::pass::{Pass, PassContext, Role, Side, Toward};
use crate::tiles::optimal::queue::{Ending, Queue, Unit};
use crate::tiles::optimal::schedule::Schedule;
use crate::tiles::optimal::setup::{Setup, ViewChoice};
use crate::tiles::optimal::stage::Stage;
use crate::tiles::optimal::support::{Begun, Progress, SharedPass, Support};
use crate::tiles::optimal::survey::{Split, Strategy};
use crate::tiles::optimal::tiers::Demand;
use crate::tiles::puzzle::{Move, Puzzle};
use crate::tiles::tables::{Family, Frame, Layout};
use crate::tiles::task::{Event, Task};

const EVENT_PERIOD: Duration = Duration::from_millis(200);

/// The stored side is given up if it takes more than this share of what the limits leave.
const STORING_SHARE: f64 = 0.7;

/// How a search for a shortest solution ended.
#[derive(Debug)]
pub(crate) struct Proof {
    /// A shortest solution, or why none was proved.
    pub result: Result<Vec<Move>, StopReason>,
    pub lower_bound: u32,
    pub statistics: Statistics,
}

/// A proof under way.
struct Prover<'a> {
    engine: &'a Engine,
    frame: &'a Frame,
    start: Layout,
    task: Task<'a>,
    support: Support<'a>,
    lower_bound: u16,
    /// The shortest solution known.
    solution: Option<Vec<Move>>,
    schedule: Schedule,
    begun: Option<Begun>,
    effort: Arc<Effort>,
    /// The nodes that have gone into finding short solutions.
    shortening: u64,
    /// The effort of earlier runs, which does not count against this one's limits.
    earlier: Statistics,
    last_event: Mutex<Duration>,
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
        support: Support<'_>,
    ) -> Proof {
        let mut prover = Prover::new(self, puzzle, frame, task, support);
        let result = prover.deepen();
        if let (Err(_), Some(store)) = (&result, support.store) {
            store.record(prover.progress(prover.begun.clone()));
        }
        let lower_bound =
            result.as_ref().map_or(prover.lower_bound.into(), |moves| moves.len() as u32);
        Proof { result, lower_bound, statistics: prover.statistics() }
    }
}

impl<'a> Prover<'a> {
    fn new(
        engine: &'a Engine,
        puzzle: &Puzzle,
        frame: &'a Frame,
        task: Task<'a>,
        support: Support<'a>,
    ) -> Self {
        let manhattan = Manhattan.estimate(puzzle, puzzle.board()) as u16;
        let resumed = support.store.and_then(|store| store.resume());
        let Progress { lower_bound, solution, stage, begun, statistics } =
            resumed.unwrap_or_else(|| Progress::new(manhattan));
        Self {
            engine,
            frame,
            start: frame.layout(puzzle.board()),
            task,
            support,
            lower_bound,
            solution,
            schedule: Schedule::resume(stage, statistics.expanded),
            begun,
            effort: Arc::default(),
            shortening: 0,
            earlier: statistics,
            last_event: Mutex::default(),
        }
    }

    fn deepen(&mut self) -> Result<Vec<Move>, StopReason> {
        let mut small: Option<(Setup, PassContext)> = None;
        loop {
            self.task.budget.check_depth(self.lower_bound.into())?;
            if let Some(moves) =
                self.solution.take_if(|moves| moves.len() <= self.lower_bound.into())
            {
                return Ok(moves);
            }
            self.task.budget.check_clock()?;
            self.report(|| self.begun.clone());
            if self.is_long() {
                small = None;
                self.long_pass()?;
                continue;
            }
            let toward = self.begun.as_ref().map_or(Toward::Goal, |begun| begun.toward);
            let setup = self.setup(toward, toward == Toward::Start, self.schedule.forecast())?;
            small.take_if(|(known, _)| !known.has_tables_of(&setup));
            let (setup, context) =
                small.get_or_insert_with(|| (setup.clone(), setup.context(false)));
            self.small_pass(setup, context)?;
        }
    }

    /// Makes the pass that the schedule has due, from one end.
    fn small_pass(&mut self, setup: &Setup, context: &PassContext) -> Result<(), StopReason> {
        let (stage, estimate) = (self.schedule.stage, context.root.ahead() as u16);
        if estimate > stage.threshold {
            (self.lower_bound, self.schedule, self.begun) =
                (estimate, Schedule::new(estimate), None);
            return Ok(());
        }
        let before = self.effort.expanded();
        let found = self.look_for_solution(setup, context, None);
        let size = self.effort.expanded() - before;
        self.engine.tiers.spend(self.frame.family, size);
        if found? {
            self.schedule.restart(self.lower_bound);
        } else {
            self.schedule.advance(size, estimate);
        }
        Ok(())
    }

    /// Plans a large pass and makes it, unless the planning has settled the matter.
    fn long_pass(&mut self) -> Result<(), StopReason> {
        let Some(Strategy { setup, split, cost }) = self.plan()? else { return Ok(()) };
        let side = split.map(|split| self.store_side(&setup, split)).transpose()?.flatten();
        self.look_for_solution(&setup, &setup.context(side.is_some()), side)?;
        self.engine.tiers.spend(self.frame.family, cost as u64);
        self.schedule.restart(self.lower_bound);
        Ok(())
    }

    /// Fills a filter from the other end. Returns the side that meets it, or none if the limits
    /// leave no room after all.
    fn store_side(&self, setup: &Setup, split: Split) -> Result<Option<Side>, StopReason> {
        let Ok(filter) = Filter::new(split.filter_words).map(Arc::new) else { return Ok(None) };
        let (reversed, spent) = (setup.reversed(), self.effort.expanded());
        let limit = Side::other_limit(self.schedule.stage.threshold, split.limit);
        let side = Side { role: Role::Store, limit, filter: filter.clone() };
        let shared = self.share(&reversed, self.schedule.stage, Some(side), vec![Unit::new()]);
        let limits = self.task.budget.share(STORING_SHARE, spent);
        let budget =
            Budget::start(&Limits { nodes: limits.nodes.map(|nodes| spent + nodes), ..limits });
        let task = Task { budget: &budget, ..self.task };
        let stored = self.search(&shared, &reversed.context(true), task, &|| self.begun.clone());
        let gathered = stored
            .and_then(|_| self.support.workers.map_or(Ok(()), |workers| workers.gather(&budget)));
        match gathered {
            Ok(()) => Ok(Some(Side { role: Role::Meet, limit: split.limit, filter })),
            Err(StopReason::Time | StopReason::Nodes) => Ok(None),
            Err(reason) => Err(reason),
        }
    }

    /// Searches what is left of the present stage. Returns whether that found a solution.
    fn look_for_solution(
        &mut self,
        setup: &Setup,
        context: &PassContext,
        side: Option<Side>,
    ) -> Result<bool, StopReason> {
        let units = self.begun.take().map_or_else(|| vec![Unit::new()], |begun| begun.units);
        let stage = self.schedule.stage;
        let shared = self.share(setup, stage, side, units);
        let left = || Some(Begun { toward: setup.toward, units: shared.queue.unsearched() });
        match self.search(&shared, context, self.task, &left) {
            Ok(Some(moves)) => {
                self.keep(setup.toward, moves);
                Ok(true)
            }
            Ok(None) => {
                if stage.is_full() {
                    // Every solution of a board has the same parity.
                    self.lower_bound = stage.threshold + 2;
                }
                Ok(false)
            }
            Err(reason) => {
                self.begun = left();
                Err(reason)
            }
        }
    }

    /// Takes up the solution that a pass has found.
    fn keep(&mut self, toward: Toward, mut moves: Vec<Move>) {
        if toward == Toward::Start {
            moves = moves.iter().rev().map(|step| step.opposite()).collect();
        }
        self.solution = Some(self.frame.restore(&moves));
    }

    fn share(
        &self,
        setup: &Setup,
        stage: Stage,
        side: Option<Side>,
        units: Vec<Unit>,
    ) -> Arc<SharedPass> {
        let queue = Queue::new(units, self.effort.clone());
        Arc::new(SharedPass { setup: setup.clone(), stage, side, queue })
    }

    fn search(
        &self,
        shared: &Arc<SharedPass>,
        context: &PassContext,
        mut task: Task<'_>,
        left: &(dyn Fn() -> Option<Begun> + Sync),
    ) -> Ending {
        if self.schedule.forecast() < self.engine.tuning.smallest_shared {
            task.threads = 1;
        } else if let Some(workers) = self.support.workers {
            workers.offer(shared);
        }
        let pass = Pass::new(context, shared.stage, shared.side.as_ref());
        pass.search(self.engine.instructions, &shared.queue, task, &|| self.report(left));
        shared.queue.ending().expect("threads search until the pass is over").clone()
    }

    /// The first views of the best tiers that a pass of so many `nodes` is worth.
    fn setup(&self, toward: Toward, needs_start: bool, nodes: u64) -> Result<Setup, StopReason> {
        let views = |family: Family, toward| {
            let demand = Demand { nodes, toward, is_resumable: self.support.store.is_some() };
            let announce =
                |index| self.support.workers.iter().for_each(|workers| workers.announce(index));
            self.engine.tiers.best(family, demand, self.task, &announce).map(ViewChoice::first)
        };
        let family = self.frame.family;
        let goal_views = views(family, Toward::Goal)?;
        let blank =
            self.start.iter().take_while(|&&home| usize::from(home) != family.blank).count();
        let start_views =
            needs_start.then(|| views(family.with_blank(blank), Toward::Start)).transpose()?;
        Ok(Setup { start: self.start, toward, goal_views, start_views })
    }

    /// Tells the listener and the store of the progress, if that is due.
    fn report(&self, left: impl Fn() -> Option<Begun>) {
        if let Some(store) = self.support.store.filter(|store| store.is_due()) {
            store.record(self.progress(left()));
        }
        let (elapsed, mut last_event) = (self.task.budget.elapsed(), lock(&self.last_event));
        if elapsed >= *last_event + EVENT_PERIOD {
            *last_event = elapsed;
            let (lower_bound, expanded) = (self.lower_bound.into(), self.effort.expanded());
            self.task.tell(&Event::Searching { lower_bound, expanded, elapsed });
        }
    }

    fn progress(&self, begun: Option<Begun>) -> Progress {
        let (lower_bound, solution) = (self.lower_bound, self.solution.clone());
        Progress {
            lower_bound,
            solution,
            stage: self.schedule.stage,
            begun,
            statistics: self.statistics(),
        }
    }

    fn statistics(&self) -> Statistics {
        let mut total = self.earlier;
        total.absorb(&self.effort.statistics());
        Statistics { elapsed: self.earlier.elapsed + self.task.budget.elapsed(), ..total }
    }
}
