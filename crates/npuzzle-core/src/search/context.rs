//! What every algorithm works with, and how its findings become a report.

use std::mem;
use std::ops::Deref;

use super::error::{Interruption, SearchError};
use super::meter::Meter;
use super::options::Options;
use crate::model::{Arithmetic, Cost, Heuristic, Problem};
use crate::run::{Guarantee, Outcome, Report, ReportFor, Solution, StopReason};

/// One run of a search on one problem, which it holds by a pointer `Q`.
pub(super) struct Context<Q, H, O> {
    pub problem: Q,
    /// Absent for an algorithm that takes none.
    heuristic: Option<H>,
    pub observer: O,
    pub options: Options,
    pub meter: Meter,
    pub is_admissible: bool,
    pub has_unit_costs: bool,
    /// The [`usual_heap_bytes`] of a state.
    state_bytes: usize,
}

pub(super) type SolutionFor<P> =
    Solution<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// What an algorithm has found. Nothing at all means that there is no solution.
pub(super) struct Findings<P: Problem> {
    pub solution: Option<SolutionFor<P>>,
    pub stop: Option<StopReason>,
    pub lower_bound: P::Cost,
    /// Whether the algorithm can go on.
    pub is_paused: bool,
}

impl<P: Problem> Findings<P> {
    pub fn new(
        ending: Result<Option<SolutionFor<P>>, Interruption>,
        lower_bound: P::Cost,
    ) -> Result<Self, SearchError> {
        let is_paused = matches!(ending, Err(Interruption::Paused(_)));
        let (solution, stop) = match ending {
            Ok(solution) => (solution, None),
            Err(interruption) => (None, Some(interruption.reason()?)),
        };
        Ok(Self { solution, stop, lower_bound, is_paused })
    }
}

impl<P: Problem, Q: Deref<Target = P>, H: Heuristic<P>, O> Context<Q, H, O> {
    pub fn new(
        problem: Q,
        heuristic: H,
        observer: O,
        options: Options,
    ) -> Result<Self, SearchError> {
        options.validate()?;
        let heuristic = options.algorithm.is_informed().then_some(heuristic);
        let mut meter = Meter::start(&options.limits);
        let state_bytes = usual_heap_bytes(&*problem);
        meter.frees_each_state = state_bytes > 0;
        let is_admissible = heuristic.as_ref().is_none_or(|known| known.is_admissible(&problem));
        let has_unit_costs = problem.has_unit_costs();
        Ok(Self {
            problem,
            heuristic,
            observer,
            meter,
            options,
            is_admissible,
            has_unit_costs,
            state_bytes,
        })
    }

    #[inline]
    pub fn depth_limit(&self) -> Option<usize> {
        self.meter.budget.depth_limit()
    }

    /// Checks that a solution may have as many steps as one that costs `lower_bound` must have.
    #[inline]
    pub fn check_depth_for(&self, lower_bound: P::Cost) -> Result<(), StopReason> {
        if self.depth_limit().is_none() || !self.has_unit_costs {
            return Ok(());
        }
        self.meter.budget.check_depth((lower_bound.to_f64() / P::Cost::ONE.to_f64()) as usize)
    }

    pub fn is_consistent(&self) -> bool {
        self.heuristic.as_ref().is_none_or(|known| known.is_consistent(&self.problem))
    }

    #[inline]
    pub fn estimate(&self, state: &P::State) -> Result<P::Cost, SearchError> {
        self.consult(|heuristic| heuristic.estimate(&self.problem, state))
    }

    #[inline]
    pub fn estimate_from_start(&self, state: &P::State) -> Result<P::Cost, SearchError> {
        self.consult(|heuristic| heuristic.estimate_from_start(&self.problem, state))
    }

    #[inline]
    pub fn update(
        &self,
        before: P::Cost,
        action: &P::Action,
        child: &P::State,
    ) -> Result<P::Cost, SearchError> {
        self.consult(|heuristic| heuristic.update(&self.problem, before, action, child))
    }

    #[inline(always)]
    fn consult(&self, ask: impl FnOnce(&H) -> P::Cost) -> Result<P::Cost, SearchError> {
        match self.heuristic.as_ref().map_or(P::Cost::ZERO, ask) {
            estimate if estimate >= P::Cost::ZERO => Ok(estimate),
            estimate => Err(SearchError::InvalidEstimate(estimate.to_f64())),
        }
    }

    /// How many children fit beside what the search holds. Where states are large, those of a single
    /// node can pass the limit.
    #[inline]
    pub fn most_children(&self) -> usize {
        if !mem::needs_drop::<P::State>() || self.state_bytes == 0 {
            return usize::MAX;
        }
        self.meter.room() / self.state_bytes
    }

    /// Checks that one node may have so many `children`.
    #[inline]
    pub fn check_children(&self, children: usize) -> Result<(), StopReason> {
        if children <= self.most_children() { Ok(()) } else { Err(StopReason::Memory) }
    }

    /// Checks that the successors just given were all that there are. A problem that fails, or that
    /// sees the search cancelled, may leave some out, and nothing may be concluded from that.
    #[inline]
    pub fn check_successors(&self) -> Result<(), Interruption> {
        if self.problem.has_failed() {
            return Err(SearchError::ProblemFailed.into());
        }
        Ok(self.meter.budget.check_cancel()?)
    }

    /// A cost that no solution through a node beats.
    #[inline]
    pub fn bound_through(&self, cost: P::Cost, estimate: P::Cost) -> P::Cost {
        if self.is_admissible { cost.saturating_sum(estimate) } else { cost }
    }

    /// The same for a node that is not a goal.
    pub fn bound_beyond(&self, cost: P::Cost, estimate: P::Cost) -> P::Cost {
        self.bound_through(cost, estimate).greater(cost.saturating_sum(self.least_step()))
    }

    /// A cost that no step beats.
    #[inline]
    pub fn least_step(&self) -> P::Cost {
        if self.has_unit_costs { P::Cost::ONE } else { P::Cost::ZERO }
    }

    /// The report. Its guarantee follows from the lower bound alone, whatever the algorithm.
    pub fn report(
        &self,
        findings: Result<Findings<P>, SearchError>,
    ) -> Result<ReportFor<P>, SearchError> {
        let findings = match (findings, self.check_successors()) {
            (_, Err(Interruption::Failed(error))) => Err(error),
            // The problem gave no steps when it was asked for those of the solution again.
            (Err(SearchError::UnstableSuccessors), Err(cancelled)) => {
                Findings::new(Err(cancelled), P::Cost::ZERO)
            }
            (findings, _) => findings,
        };
        let Findings { mut solution, stop, mut lower_bound, .. } = findings?;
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
        Ok(Report { outcome, solution, lower_bound, statistics: self.meter.finish() })
    }
}

/// What the start owns on the heap, and so about what any state does.
pub(super) fn usual_heap_bytes<P: Problem>(problem: &P) -> usize {
    problem.heap_bytes(&problem.start())
}

fn guarantee<C: Cost>(cost: C, lower_bound: C, weight: f64) -> Guarantee {
    let is_weighed = weight > 1.0 && C::IS_PRIMITIVE;
    if !lower_bound.beats(cost) {
        Guarantee::Optimal
    } else if is_weighed && !lower_bound.beats(C::from_bound(cost.to_f64() / weight)) {
        Guarantee::Bounded(weight)
    } else {
        Guarantee::Unproven
    }
}

/// The cost of a path after one more step.
#[inline]
pub(crate) fn extend<C: Cost>(cost: C, step: C) -> Result<C, SearchError> {
    match cost.checked_sum(step) {
        Some(sum) if step >= C::ZERO => Ok(sum),
        _ if step >= C::ZERO && step.to_f64().is_finite() => Err(SearchError::CostOverflow),
        _ => Err(SearchError::InvalidCost(step.to_f64())),
    }
}

/// The path that passes through `states`, by the cheapest step from each to the next.
///
/// Finding the actions again here spares every stored node an action.
pub(super) fn path_through<P: Problem>(
    problem: &P,
    mut states: Vec<P::State>,
) -> Result<SolutionFor<P>, SearchError> {
    let (mut cost, mut actions) = (P::Cost::ZERO, Vec::with_capacity(states.len() - 1));
    for pair in states.windows(2) {
        let (action, step) = cheapest_step(problem, &pair[0], &pair[1])?;
        actions.push(action);
        cost = extend(cost, step)?;
    }
    let start = states.remove(0);
    Ok(Solution::from_states(start, actions, states, cost, Guarantee::Unproven))
}

pub(super) fn cheapest_step<P: Problem>(
    problem: &P,
    from: &P::State,
    to: &P::State,
) -> Result<(P::Action, P::Cost), SearchError> {
    let ways = problem.successors(from).into_iter().filter(|(_, state, _)| state == to);
    let cheapest = ways.reduce(|best, way| if way.2 < best.2 { way } else { best });
    if problem.has_failed() {
        return Err(SearchError::ProblemFailed);
    }
    cheapest.map(|(action, _, step)| (action, step)).ok_or(SearchError::UnstableSuccessors)
}
