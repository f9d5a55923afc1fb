//! What every algorithm works with, and how its findings become a report.

use super::{Meter, Options, SearchError};
use crate::model::{Arithmetic, Cost, Heuristic, Problem};
use crate::run::{Guarantee, Outcome, Report, ReportFor, Solution, StopReason};

/// One run of a search on one problem.
pub(super) struct Context<'a, P, H, O> {
    pub problem: &'a P,
    /// Absent for an algorithm that takes none.
    heuristic: Option<H>,
    pub observer: O,
    pub options: Options,
    pub meter: Meter,
}

/// Why an algorithm left its loop early.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt {
    Stopped(StopReason),
    Failed(SearchError),
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

impl From<SearchError> for Halt {
    fn from(error: SearchError) -> Self {
        Self::Failed(error)
    }
}

pub(super) type SolutionFor<P> =
    Solution<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// What an algorithm found. Nothing at all means that there is no solution.
pub(super) struct Findings<P: Problem> {
    pub solution: Option<SolutionFor<P>>,
    pub stop: Option<StopReason>,
    pub lower_bound: P::Cost,
}

impl<P: Problem> Findings<P> {
    pub fn new(
        ending: Result<Option<SolutionFor<P>>, Halt>,
        lower_bound: P::Cost,
    ) -> Result<Self, SearchError> {
        match ending {
            Ok(solution) => Ok(Self { solution, stop: None, lower_bound }),
            Err(Halt::Stopped(reason)) => {
                Ok(Self { solution: None, stop: Some(reason), lower_bound })
            }
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

impl<'a, P: Problem, H: Heuristic<P>, O> Context<'a, P, H, O> {
    pub fn new(
        problem: &'a P,
        heuristic: H,
        observer: O,
        options: Options,
    ) -> Result<Self, SearchError> {
        options.validate()?;
        let heuristic = options.algorithm.is_informed().then_some(heuristic);
        let mut meter = Meter::start(&options.limits);
        meter.frees_each_state = problem.heap_bytes(&problem.start()) > 0;
        Ok(Self { problem, heuristic, observer, meter, options })
    }

    pub fn is_admissible(&self) -> bool {
        self.heuristic.as_ref().is_none_or(|heuristic| heuristic.is_admissible(self.problem))
    }

    pub fn estimate(&self, state: &P::State) -> Result<P::Cost, SearchError> {
        match &self.heuristic {
            Some(heuristic) => checked_estimate(heuristic.estimate(self.problem, state)),
            None => Ok(P::Cost::ZERO),
        }
    }

    #[inline]
    pub fn update(
        &self,
        before: P::Cost,
        action: &P::Action,
        child: &P::State,
    ) -> Result<P::Cost, SearchError> {
        match &self.heuristic {
            Some(known) => checked_estimate(known.update(self.problem, before, action, child)),
            None => Ok(P::Cost::ZERO),
        }
    }

    /// The key of a cost that no solution beats if it goes on through a node that is not a goal.
    pub fn bound_beyond(&self, cost: P::Cost, estimate: P::Cost) -> u64 {
        let by_estimate = if self.is_admissible() { estimate } else { P::Cost::ZERO };
        let by_step = if self.problem.has_unit_costs() { P::Cost::ONE } else { P::Cost::ZERO };
        cost.key_of_sum(greater(by_estimate, by_step))
    }

    /// The report. Its guarantee follows from the lower bound alone, whatever the algorithm.
    pub fn report(&self, findings: Findings<P>) -> ReportFor<P> {
        let Findings { mut solution, stop, mut lower_bound } = findings;
        if let Some(solution) = &mut solution {
            solution.guarantee = guarantee(solution.cost, lower_bound, self.options.weight());
            if solution.guarantee == Guarantee::Optimal {
                lower_bound = solution.cost;
            }
        }
        let outcome = match (stop, &solution) {
            (Some(reason), _) => Outcome::Stopped(reason),
            (None, Some(_)) => Outcome::Solved,
            (None, None) => Outcome::NoSolution,
        };
        Report { outcome, solution, lower_bound, statistics: self.meter.finish() }
    }
}

fn guarantee<C: Cost>(cost: C, lower_bound: C, weight: f64) -> Guarantee {
    if !lower_bound.beats(cost) {
        Guarantee::Optimal
    } else if weight > 1.0 && !lower_bound.beats(C::from_bound(cost.to_f64() / weight)) {
        Guarantee::Bounded(weight)
    } else {
        Guarantee::Unproven
    }
}

#[inline]
fn checked_estimate<C: Cost>(estimate: C) -> Result<C, SearchError> {
    if estimate >= C::ZERO {
        Ok(estimate)
    } else {
        Err(SearchError::InvalidEstimate(estimate.to_f64()))
    }
}

/// The cost of a path after one more step.
#[inline]
pub(super) fn extend<C: Cost>(cost: C, step: C) -> Result<C, SearchError> {
    match cost.checked_sum(step) {
        Some(sum) if step >= C::ZERO => Ok(sum),
        _ if step >= C::ZERO && step.to_f64().is_finite() => Err(SearchError::CostOverflow),
        _ => Err(SearchError::InvalidCost(step.to_f64())),
    }
}

#[inline]
pub(super) fn greater<C: Cost>(first: C, second: C) -> C {
    if first > second { first } else { second }
}

/// The solution that passes through `states`, by the cheapest step from each to the next.
///
/// Finding the actions again here spares every stored node an action.
pub(super) fn solution_through<'a, P: Problem<State: 'a>>(
    problem: &P,
    states: impl IntoIterator<Item = &'a P::State>,
) -> Result<SolutionFor<P>, SearchError> {
    let mut states = states.into_iter();
    let start = states.next().expect("a path has a start");
    let (mut here, mut cost, mut steps) = (start, P::Cost::ZERO, Vec::new());
    for next in states {
        let ways = problem.successors(here).into_iter().filter(|(_, state, _)| state == next);
        let cheapest = ways.min_by_key(|(_, _, step)| step.key());
        let (action, state, step) = cheapest.ok_or(SearchError::UnstableSuccessors)?;
        steps.push((action, state));
        (here, cost) = (next, extend(cost, step)?);
    }
    Ok(Solution::from_steps(start.clone(), steps, cost, Guarantee::Unproven))
}
