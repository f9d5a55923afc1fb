//! The audit's two passes: forwards along every step, then backwards from the goals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::{iter, mem};

use super::{Audit, Counterexample};
use crate::analysis::space::Space;
use crate::lists::{Chunks, NodeId};
use crate::model::{Arithmetic, Cost, Heuristic, Problem};
use crate::run::{Limits, StopReason};
use crate::search::{Halt, Meter, SearchError};

pub(super) struct Auditor<'a, P: Problem, H> {
    problem: &'a P,
    heuristic: &'a H,
    depth_limit: Option<usize>,
    meter: Meter,
    space: Space<P>,
    records: Chunks<Record<P::Cost>>,
    steps: Chunks<Step<P::Cost>>,
    /// The cheapest step that costs anything: the scale of rounding where estimates are near zero.
    least_step: Option<f64>,
    expanded: u64,
    counterexamples: Vec<Counterexample<P::State, P::Cost>>,
}

/// What is known of one state.
struct Record<C> {
    estimate: C,
    /// The latest of the steps that lead here.
    last_step: Option<NodeId>,
    /// Once the backward pass has reached it, the next state on its way to a goal, or itself.
    towards_goal: Option<NodeId>,
}

struct Step<C> {
    from: NodeId,
    cost: C,
    /// The step before this in the list of those that lead to the same state.
    earlier: Option<NodeId>,
}

/// A way from a state to a goal. The cheapest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    cost_key: u64,
    length: u32,
    from: NodeId,
    next: NodeId,
}

impl<'a, P: Problem, H: Heuristic<P>> Auditor<'a, P, H> {
    pub fn new(problem: &'a P, heuristic: &'a H, limits: &Limits) -> Self {
        Self {
            problem,
            heuristic,
            depth_limit: limits.depth,
            meter: Meter::start(limits),
            space: Space::new(),
            records: Chunks::new(),
            steps: Chunks::new(),
            least_step: None,
            expanded: 0,
            counterexamples: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<Audit<P::State, P::Cost>, SearchError> {
        let stopped = match self.explore() {
            Ok(()) => None,
            Err(Halt::Stopped(reason)) => Some(reason),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let compared = self.compare_with_paths();
        let Self { mut counterexamples, expanded, .. } = self;
        counterexamples.sort_by_key(|found| !matches!(found, Counterexample::Overestimate { .. }));
        Ok(Audit { counterexamples, expanded, compared, stopped })
    }

    fn explore(&mut self) -> Result<(), Halt> {
        for root in iter::once(self.problem.start()).chain(self.problem.goals().unwrap_or_default())
        {
            self.meet(root)?;
        }
        let (mut layer, mut depth) = (0..self.space.len(), 0);
        while !layer.is_empty() {
            if self.depth_limit == Some(depth) {
                return Err(StopReason::Depth.into());
            }
            layer.clone().try_for_each(|id| self.expand(id))?;
            (layer, depth) = (layer.end..self.space.len(), depth + 1);
        }
        Ok(())
    }

    /// Numbers `state` and, if it is new, records its estimate.
    fn meet(&mut self, state: P::State) -> Result<NodeId, StopReason> {
        let id = self.space.number(self.problem, state)?;
        if id as usize == self.records.len() {
            let estimate = self.heuristic.estimate(self.problem, &self.space[id]);
            self.records.push(Record { estimate, last_step: None, towards_goal: None });
            if !is_valid(estimate) {
                self.accuse(Counterexample::Invalid { state: self.space[id].clone(), estimate });
            }
        }
        Ok(id)
    }

    fn expand(&mut self, from: NodeId) -> Result<(), Halt> {
        self.meter.expand()?;
        let state = self.space[from].clone();
        for (action, child, cost) in self.problem.successors(&state) {
            if !(is_valid(cost) && cost.to_f64().is_finite()) {
                return Err(SearchError::InvalidCost(cost.to_f64()).into());
            }
            let to = self.meet(child)?;
            self.record_step(from, to, cost)?;
            self.check_step(from, &action, to, cost);
        }
        self.expanded += 1;
        Ok(())
    }

    fn record_step(&mut self, from: NodeId, to: NodeId, cost: P::Cost) -> Result<(), StopReason> {
        let number = self.steps.len().try_into().or(Err(StopReason::Memory))?;
        let earlier = self.records[to].last_step.replace(number);
        self.steps.push(Step { from, cost, earlier });
        if cost > P::Cost::ZERO && self.least_step.is_none_or(|least| cost.to_f64() < least) {
            self.least_step = Some(cost.to_f64());
        }
        let held = self.space.bytes() + self.records.bytes() + self.steps.bytes();
        let backward_pass = self.steps.len() * size_of::<Route>();
        self.meter.hold(self.records.len(), held + backward_pass)
    }

    fn check_step(&mut self, from: NodeId, action: &P::Action, to: NodeId, cost: P::Cost) {
        let (estimate, child_estimate) = (self.records[from].estimate, self.records[to].estimate);
        if !is_valid(estimate) || !is_valid(child_estimate) {
            return;
        }
        let states = |space: &Space<P>| (space[from].clone(), space[to].clone());
        if child_estimate.checked_sum(cost).is_some_and(|sum| exceeds(estimate, sum, 0.0, 1)) {
            let (state, child) = states(&self.space);
            self.accuse(Counterexample::Inconsistent {
                state,
                estimate,
                child,
                child_estimate,
                cost,
            });
        }
        let update = self.heuristic.update(self.problem, estimate, action, &self.space[to]);
        let scale = estimate.to_f64().max(cost.to_f64());
        if update.to_f64().is_nan()
            || exceeds(update, child_estimate, scale, 1)
            || exceeds(child_estimate, update, scale, 1)
        {
            let (state, child) = states(&self.space);
            self.accuse(Counterexample::WrongUpdate { state, child, child_estimate, update });
        }
    }

    /// Runs Dijkstra's algorithm backwards from the goals, and returns how many states it reached.
    fn compare_with_paths(&mut self) -> u64 {
        let goals = (0..self.space.len()).filter(|&id| self.problem.is_goal(&self.space[id]));
        let mut routes: BinaryHeap<_> =
            goals.map(|id| Reverse(Route { cost_key: 0, length: 0, from: id, next: id })).collect();
        let mut compared = 0;
        while let Some(Reverse(Route { cost_key, length, from, next })) = routes.pop() {
            if self.records[from].towards_goal.is_some() {
                continue;
            }
            self.records[from].towards_goal = Some(next);
            compared += 1;
            let (cost, scale) = (P::Cost::from_key(cost_key), self.least_step.unwrap_or(0.0));
            if exceeds(self.records[from].estimate, cost, scale, length) {
                self.accuse(self.overestimate(from, cost));
                break;
            }
            // A cost too large for its type is above every estimate, so such routes are dropped.
            routes.extend(self.steps_into(from).filter_map(|step| {
                let cost_key = cost.checked_sum(step.cost)?.key();
                Some(Reverse(Route { cost_key, length: length + 1, from: step.from, next: from }))
            }));
        }
        compared
    }

    fn steps_into(&self, id: NodeId) -> impl Iterator<Item = &Step<P::Cost>> {
        let step = |number: Option<NodeId>| Some(&self.steps[number?]);
        iter::successors(step(self.records[id].last_step), move |later| step(later.earlier))
    }

    fn overestimate(&self, id: NodeId, cost: P::Cost) -> Counterexample<P::State, P::Cost> {
        let next = |&id: &NodeId| self.records[id].towards_goal.filter(|&next| next != id);
        let path = iter::successors(next(&id), next).map(|id| self.space[id].clone()).collect();
        let (state, estimate) = (self.space[id].clone(), self.records[id].estimate);
        Counterexample::Overestimate { state, estimate, path, cost }
    }

    /// Keeps the first counterexample of each kind.
    fn accuse(&mut self, found: Counterexample<P::State, P::Cost>) {
        let kind = mem::discriminant(&found);
        if self.counterexamples.iter().all(|known| mem::discriminant(known) != kind) {
            self.counterexamples.push(found);
        }
    }
}

fn is_valid<C: Cost>(cost: C) -> bool {
    cost >= C::ZERO
}

/// Whether `high` is above `low` by more than rounding explains, after `sums` additions of numbers
/// as large as `scale` or as `low`.
///
/// It allows far more than a search does, because a heuristic rounds in ways that we cannot see.
fn exceeds<C: Cost>(high: C, low: C, scale: f64, sums: u32) -> bool {
    let rounding = C::SLACK as f64 * f64::EPSILON * (1024.0 + f64::from(sums));
    let margin = rounding * scale.max(low.to_f64().abs()).min(f64::MAX);
    high > low && (C::IS_INTEGER || high.to_f64() - low.to_f64() > margin)
}
