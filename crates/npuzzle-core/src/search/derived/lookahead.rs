//! Beams on several threads. A beam knows a whole depth ahead which nodes it will expand, so helpers
//! work out their children and estimates while it files those of earlier nodes. The search takes the
//! same steps as on one thread.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};

use super::Held;
use super::pipeline::{Estimated, EstimatedStep, Pipeline, Workshop};
use crate::model::{Heuristic, Problem, Upcoming};
use crate::run::{Budget, Report, ReportFor, Solution};
use crate::search::{Search, SearchError};
use crate::system::threads::Pool;

/// Of so many parts of a memory limit, one is set aside for the work that is done ahead.
const MEMORY_PARTS: u64 = 16;

pub(in crate::search) fn run_beams<P, H>(
    search: &Search<H, (), impl BuildHasher + Clone>,
    problem: &P,
    threads: usize,
) -> Result<ReportFor<P>, SearchError>
where
    P: Problem<State: Send + Sync, Action: Send> + Sync,
    H: Heuristic<P> + Sync,
{
    let mut options = search.options.clone();
    let budget = Budget::start(&options.limits);
    let allowance = budget.memory_part(MEMORY_PARTS);
    options.limits.memory = allowance.and_then(|bytes| budget.memory_left(bytes));
    let workshop = Workshop::new(problem, &search.heuristic, threads, allowance);
    let help = || workshop.help();
    let Report { outcome, solution, lower_bound, statistics } =
        Pool::new(threads - 1).host(&help, |job| {
            let pipeline = RefCell::new(Pipeline::new(&workshop, job));
            search.derived(Held, options).run(&Lookahead { workshop: &workshop, pipeline })
        })?;
    let solution = solution.map(|found| {
        let actions = found.actions().iter().map(|(action, _)| action.clone());
        let steps = actions.zip(found.states().skip(1));
        Solution::from_steps(problem.start(), steps, found.cost, found.guarantee)
    });
    Ok(Report { outcome, solution, lower_bound, statistics })
}

struct Lookahead<'a, P: Problem, H> {
    workshop: &'a Workshop<'a, P, H>,
    pipeline: RefCell<Pipeline<'a, P, H>>,
}

impl<P, H> Problem for Lookahead<'_, P, H>
where
    P: Problem<State: Send + Sync, Action: Send> + Sync,
    H: Heuristic<P> + Sync,
{
    type State = P::State;
    type Action = Estimated<P>;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.workshop.problem.start()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.workshop.problem.is_goal(state)
    }

    fn successors(&self, state: &P::State) -> impl IntoIterator<Item = EstimatedStep<P>> {
        let mut pipeline = self.pipeline.borrow_mut();
        let numbers = pipeline.advance(state);
        // A state that no share has is expanded here, a step at a time.
        let fresh = numbers.is_none().then(|| self.workshop.problem.successors(state));
        let bare = |(action, child, cost)| ((action, None), child, cost);
        let ready =
            numbers.unwrap_or_default().filter_map(move |number| pipeline.take_step(number));
        ready.chain(fresh.into_iter().flatten().map(bare))
    }

    fn looks_ahead(&self) -> bool {
        true
    }

    fn expect<'a>(&self, upcoming: impl Fn(usize) -> Option<Upcoming<&'a P::State, P::Cost>>)
    where
        P::State: 'a,
    {
        self.pipeline.borrow_mut().fill(upcoming);
    }

    fn has_unit_costs(&self) -> bool {
        self.workshop.problem.has_unit_costs()
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.workshop.problem.heap_bytes(state)
    }

    fn has_failed(&self) -> bool {
        self.workshop.problem.has_failed()
    }

    fn dominance_key(&self, state: &P::State) -> Option<impl Hash + Eq> {
        self.workshop.problem.dominance_key(state)
    }

    fn dominates(&self, state: &P::State, other: &P::State) -> bool {
        self.workshop.problem.dominates(state, other)
    }
}

impl<P, H> Heuristic<Lookahead<'_, P, H>> for Held
where
    P: Problem<State: Send + Sync, Action: Send> + Sync,
    H: Heuristic<P> + Sync,
{
    fn estimate(&self, ahead: &Lookahead<'_, P, H>, state: &P::State) -> P::Cost {
        ahead.workshop.heuristic.estimate(ahead.workshop.problem, state)
    }

    fn update(
        &self,
        ahead: &Lookahead<'_, P, H>,
        parent: P::Cost,
        (action, estimate): &Estimated<P>,
        child: &P::State,
    ) -> P::Cost {
        let Workshop { problem, heuristic, .. } = *ahead.workshop;
        estimate.unwrap_or_else(|| heuristic.update(problem, parent, action, child))
    }

    fn is_admissible(&self, ahead: &Lookahead<'_, P, H>) -> bool {
        ahead.workshop.heuristic.is_admissible(ahead.workshop.problem)
    }
}
