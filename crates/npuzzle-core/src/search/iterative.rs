//! Iterative deepening and IDA*: depth-first passes within a growing bound, on an explicit stack.

use std::hash::BuildHasher;

use super::context::{Context, Findings, Halt, SolutionFor, extend, greater};
use super::transpositions::Transpositions;
use super::tree::allocated;
use super::{Algorithm, Duplicates, GoalTest, SearchError};
use crate::lists::Ranking;
use crate::model::{Arithmetic, Cost, Heuristic, Problem};
use crate::run::{Fate, Guarantee, Node, Observer, Solution, StopReason};

/// A node on the path, or a child that waits for its turn.
struct Frame<P: Problem> {
    state: P::State,
    action: Option<P::Action>,
    cost: P::Cost,
    estimate: P::Cost,
    depth: usize,
    id: u64,
    /// How many nodes had been generated after this one, and after its own last child.
    generated_at_birth: u64,
    generated_with_children: u64,
}

impl<P: Problem> Frame<P> {
    #[inline]
    fn node(&self) -> Node<'_, P::State, P::Cost> {
        Node { id: self.id, state: &self.state, cost: self.cost, estimate: self.estimate }
    }
}

pub(super) struct Iterative<'c, 'a, P: Problem, H, O, B> {
    context: &'c mut Context<'a, P, H, O>,
    path: Vec<Frame<P>>,
    pending: Vec<Frame<P>>,
    table: Option<Transpositions<'a, P, B>>,
    ranking: Ranking,
    /// About what one frame takes.
    frame_bytes: usize,
    /// This pass's bound: a depth for iterative deepening, and the key of an f for IDA*.
    bound: u64,
    /// The least bound that would let a pass go further.
    next_bound: Option<u64>,
    /// The key of the least that a solution through a node at the depth limit could cost.
    least_cut: Option<u64>,
    lower_bound: P::Cost,
}

impl<'c, 'a, P, H, O, B> Iterative<'c, 'a, P, H, O, B>
where
    P: Problem,
    H: Heuristic<P>,
    O: Observer<P::State, P::Action, P::Cost>,
    B: BuildHasher,
{
    pub fn new(context: &'c mut Context<'a, P, H, O>, hasher: B) -> Self {
        let (problem, options) = (context.problem, &context.options);
        let remembers = options.duplicates() == Duplicates::All;
        Self {
            path: Vec::new(),
            pending: Vec::new(),
            table: remembers.then(|| Transpositions::new(problem, options, hasher)),
            ranking: options.ranking(),
            frame_bytes: size_of::<Frame<P>>() + allocated(problem, &problem.start()),
            bound: 0,
            next_bound: None,
            least_cut: None,
            lower_bound: P::Cost::ZERO,
            context,
        }
    }

    /// Searches for the first goal.
    pub fn run(&mut self) -> Result<Findings<P>, SearchError> {
        let ending = self.deepen();
        Findings::new(ending, self.lower_bound)
    }

    /// Runs for one solution alone. Children count as generated one at a time, as in the published
    /// figures for IDA*, so those whose turn never came are taken off again.
    pub fn run_once(mut self) -> Result<Findings<P>, SearchError> {
        let findings = self.run()?;
        if findings.solution.is_some() {
            for pair in self.path.windows(2) {
                let unvisited = pair[0].generated_with_children - pair[1].generated_at_birth;
                self.context.meter.statistics.generated -= unvisited;
            }
        }
        Ok(findings)
    }

    fn deepen(&mut self) -> Result<Option<SolutionFor<P>>, Halt> {
        let estimate = self.context.estimate(&self.context.problem.start())?;
        if self.context.is_admissible() {
            self.lower_bound = estimate;
        }
        self.next_bound = Some(self.ranking.key(P::Cost::ZERO, estimate));
        while let Some(bound) = self.next_bound.take() {
            self.begin_pass(bound, estimate)?;
            if self.next_goal()? {
                return Ok(Some(self.solution()));
            }
        }
        let Some(least_cut) = self.least_cut else { return Ok(None) };
        if !self.counts_depth() || self.context.problem.has_unit_costs() {
            self.lower_bound = greater(self.lower_bound, P::Cost::from_key(least_cut));
        }
        Err(StopReason::Depth.into())
    }

    #[inline]
    fn counts_depth(&self) -> bool {
        self.context.options.algorithm == Algorithm::Iddfs
    }

    fn begin_pass(&mut self, bound: u64, estimate: P::Cost) -> Result<(), StopReason> {
        let (shown, proved) = if self.counts_depth() {
            self.bound = bound;
            let is_cost = self.context.problem.has_unit_costs();
            (bound as f64, is_cost.then(|| P::Cost::from_bound(bound as f64)))
        } else {
            self.bound = bound.saturating_add(P::Cost::SLACK);
            let proved = self.context.is_admissible().then(|| self.ranking.lower_bound(bound));
            (self.ranking.value::<P::Cost>(bound), proved)
        };
        let least_cut = self.least_cut.take().unwrap_or(u64::MAX);
        let proved = proved.map_or(0, |proved| proved.key().min(least_cut));
        self.lower_bound = greater(self.lower_bound, P::Cost::from_key(proved));
        let root = Frame {
            state: self.context.problem.start(),
            action: None,
            cost: P::Cost::ZERO,
            estimate,
            depth: 0,
            id: 0,
            generated_at_birth: 0,
            generated_with_children: 0,
        };
        if let Some(table) = &mut self.table {
            table.begin_pass(&root.state)?;
        }
        self.context.observer.started(root.node(), Some(shown));
        self.pending.push(root);
        Ok(())
    }

    /// Goes on with this pass until the path ends in a goal, and says whether it does.
    pub fn next_goal(&mut self) -> Result<bool, Halt> {
        let tests_late = self.context.options.goal_test == GoalTest::Expand;
        while let Some(mut frame) = self.pending.pop() {
            self.path.truncate(frame.depth);
            if (tests_late || frame.depth == 0) && self.context.problem.is_goal(&frame.state) {
                self.path.push(frame);
                self.context.meter.note_stored(self.path.len() + self.pending.len());
                return Ok(true);
            }
            if !self.is_within_depth(&frame) {
                self.context.observer.dropped(frame.node());
                self.context.meter.step()?;
                continue;
            }
            self.account()?;
            let goal = self.expand(&frame)?;
            frame.generated_with_children = self.context.meter.statistics.generated;
            self.path.push(frame);
            if let Some(goal) = goal {
                self.path.push(goal);
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn account(&mut self) -> Result<(), StopReason> {
        let frames = self.path.len() + self.pending.len() + 1;
        let (nodes, bytes) = self.table.as_ref().map_or((0, 0), |table| table.size());
        // The path is copied into the report's solution, and once more into each that is listed.
        let copies = 2 * self.path.len();
        self.context.meter.hold(frames.max(nodes), (frames + copies) * self.frame_bytes + bytes)?;
        self.context.meter.expand()
    }

    #[inline]
    fn is_within_depth(&mut self, frame: &Frame<P>) -> bool {
        if self.context.options.limits.depth.is_some_and(|limit| frame.depth >= limit) {
            let beyond = self.context.bound_beyond(frame.cost, frame.estimate);
            lower(&mut self.least_cut, beyond);
            false
        } else if self.counts_depth() && frame.depth as u64 >= self.bound {
            self.next_bound = Some(self.bound + 1);
            false
        } else {
            true
        }
    }

    /// Stacks a node's children with the first on top, and returns the first goal if goals are
    /// tested that early.
    #[inline]
    fn expand(&mut self, parent: &Frame<P>) -> Result<Option<Frame<P>>, Halt> {
        let problem = self.context.problem;
        let tests_early = self.context.options.goal_test == GoalTest::Generate;
        let first = self.pending.len();
        self.context.observer.expanding(parent.node());
        for (action, state, step) in problem.successors(&parent.state) {
            let cost = extend(parent.cost, step)?;
            if parent.action.as_ref().is_some_and(|previous| problem.undoes(&action, previous))
                || self.path.last().unwrap_or(parent).state == state
            {
                continue;
            }
            self.context.meter.statistics.generated += 1;
            let id = self.context.meter.statistics.generated;
            let estimate = self.context.update(parent.estimate, &action, &state)?;
            let fate = self.fate(parent, &state, cost, estimate)?;
            let node = Node { id, state: &state, cost, estimate };
            self.context.observer.generated(&action, node, fate);
            if fate != Fate::Opened {
                continue;
            }
            let child = Frame {
                state,
                action: Some(action),
                cost,
                estimate,
                depth: parent.depth + 1,
                id,
                generated_at_birth: id,
                generated_with_children: id,
            };
            if tests_early && problem.is_goal(&child.state) {
                return Ok(Some(child));
            }
            self.pending.push(child);
        }
        self.pending[first..].reverse();
        Ok(None)
    }

    #[inline]
    fn fate(
        &mut self,
        parent: &Frame<P>,
        state: &P::State,
        cost: P::Cost,
        estimate: P::Cost,
    ) -> Result<Fate, StopReason> {
        if self.context.options.duplicates() == Duplicates::Path
            && self.path.iter().chain([parent]).any(|frame| frame.state == *state)
        {
            return Ok(Fate::Duplicate);
        }
        let key = self.ranking.key(cost, estimate);
        let is_within = self.counts_depth() || key <= self.bound;
        if let Some(table) = &mut self.table
            && !table.is_worth_visiting(state, cost, parent.depth + 1, is_within)?
        {
            return Ok(Fate::Duplicate);
        }
        if is_within {
            return Ok(Fate::Opened);
        }
        lower(&mut self.next_bound, key);
        Ok(Fate::CutOff)
    }

    /// The present path, which ends in a goal.
    pub fn solution(&self) -> SolutionFor<P> {
        let step = |frame: &Frame<P>| Some((frame.action.clone()?, frame.state.clone()));
        let (start, steps) = (self.context.problem.start(), self.path.iter().filter_map(step));
        let cost = self.path.last().map_or(P::Cost::ZERO, |frame| frame.cost);
        Solution::from_steps(start, steps, cost, Guarantee::Unproven)
    }
}

#[inline]
fn lower(least: &mut Option<u64>, key: u64) {
    *least = Some(least.map_or(key, |least| least.min(key)));
}
