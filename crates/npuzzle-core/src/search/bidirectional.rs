//! Uniform-cost search from the start and from the goals at once.
//!
//! A path that has not been seen yet leaves both closed regions, so it costs at least the sum of
//! the two least open costs. The search ends when the best meeting so far is no dearer than that.

use std::hash::BuildHasher;

use super::context::{Context, Findings, Halt, extend, solution_through};
use super::frontier::Frontier;
use super::tree::Tree;
use super::{Options, SearchError};
use crate::lists::{ClosedList, Entry, HashClosed, NodeId, OpenList};
use crate::model::{Arithmetic, Cost, Heuristic, Problem};
use crate::run::{Fate, Node, Observer, StopReason};

const FORWARDS: usize = 0;
const BACKWARDS: usize = 1;

/// The search from one end.
struct Side<'a, P: Problem, B> {
    tree: Tree<'a, P>,
    closed: HashClosed<B>,
    open: Frontier<P::Cost>,
    waiting: usize,
}

impl<'a, P: Problem, B: BuildHasher> Side<'a, P, B> {
    fn new(problem: &'a P, options: &Options, hasher: B) -> Self {
        let (tree, closed) = (Tree::new(problem), HashClosed::with_hasher(hasher));
        Self { tree, closed, open: Frontier::new(options), waiting: 0 }
    }

    fn bytes(&self) -> usize {
        let closed = ClosedList::<P::State>::bytes(&self.closed);
        self.tree.bytes() + closed + self.open.bytes(self.waiting)
    }

    fn find(&self, state: &P::State) -> Option<NodeId> {
        self.closed.find(state, |id| self.tree[id].state == *state)
    }

    fn reach(
        &mut self,
        state: P::State,
        parent: Option<NodeId>,
        cost: P::Cost,
    ) -> Result<(NodeId, Fate), StopReason> {
        let (fresh, tree) = (self.tree.fresh()?, &mut self.tree);
        let known = |id| tree[id].state == state;
        let (id, fate) = match self.closed.find_or_insert(&state, fresh, known) {
            Some(id) if !cost.beats(tree[id].cost) => return Ok((id, Fate::Duplicate)),
            Some(id) => {
                tree.redirect(id, parent.unwrap_or(id), cost);
                (id, Fate::Improved)
            }
            None => {
                tree.push(state, parent.unwrap_or(fresh), cost);
                (fresh, Fate::Opened)
            }
        };
        self.open.push(Entry { id, cost, estimate: P::Cost::ZERO });
        self.waiting += 1;
        Ok((id, fate))
    }

    /// Takes the cheapest open node.
    fn pop(&mut self) -> Option<NodeId> {
        loop {
            let entry = self.open.pop()?;
            self.waiting -= 1;
            if self.tree[entry.id].cost == entry.cost {
                return Some(entry.id);
            }
        }
    }
}

pub(super) struct Bidirectional<'c, 'a, P: Problem, H, O, B> {
    context: &'c mut Context<'a, P, H, O>,
    sides: [Side<'a, P, B>; 2],
    /// The cost of the best path so far, and the node on each side at which its halves meet.
    meeting: Option<(P::Cost, [NodeId; 2])>,
    /// The key of the least that any other path can cost.
    unseen: u64,
}

impl<'c, 'a, P, H, O, B> Bidirectional<'c, 'a, P, H, O, B>
where
    P: Problem,
    H: Heuristic<P>,
    O: Observer<P::State, P::Action, P::Cost>,
    B: BuildHasher + Clone,
{
    pub fn new(context: &'c mut Context<'a, P, H, O>, hasher: B) -> Self {
        let side = |hasher| Side::new(context.problem, &context.options, hasher);
        Self { sides: [hasher.clone(), hasher].map(side), meeting: None, unseen: 0, context }
    }

    pub fn run(mut self) -> Result<Findings<P>, SearchError> {
        let (problem, options) = (self.context.problem, &self.context.options);
        let depth_limit = options.limits.depth;
        if depth_limit.is_some() && !problem.has_unit_costs() {
            return Err(options.unsupported("a depth limit on steps of differing cost"));
        }
        let ending = self.open_roots().and_then(|()| self.meet());
        let [forwards, backwards] = &self.sides;
        self.context.meter.note_stored(forwards.tree.len() + backwards.tree.len());
        let mut findings = Findings::new(ending.map(|()| None), P::Cost::from_key(self.unseen))?;
        if let Some((cost, [near, far])) = self.meeting {
            if findings.stop.is_none() || cost < findings.lower_bound {
                findings.lower_bound = cost;
            }
            let states = forwards.tree.path(near).chain(backwards.tree.ancestry(far).skip(1));
            let solution = solution_through(problem, states)?;
            if depth_limit.is_none_or(|limit| solution.length() <= limit) {
                findings.solution = Some(solution);
            } else {
                findings.stop.get_or_insert(StopReason::Depth);
            }
        }
        Ok(findings)
    }

    fn open_roots(&mut self) -> Result<(), Halt> {
        let (problem, zero) = (self.context.problem, P::Cost::ZERO);
        let start = problem.start();
        let goals = problem.goals().filter(|_| problem.predecessors(&start).is_some());
        let goals = goals.ok_or(SearchError::NotReversible)?;
        let (id, _) = self.sides[FORWARDS].reach(start, None, zero)?;
        self.context.observer.started(node(&self.sides, FORWARDS, id, zero), None);
        for goal in goals {
            if let (id, Fate::Opened) = self.sides[BACKWARDS].reach(goal, None, zero)? {
                self.context.observer.started_backwards(node(&self.sides, BACKWARDS, id, zero));
                self.look_across(BACKWARDS, id)?;
            }
        }
        Ok(())
    }

    fn meet(&mut self) -> Result<(), Halt> {
        let is_unit = self.context.problem.has_unit_costs();
        let least_step = if is_unit { P::Cost::ONE } else { P::Cost::ZERO };
        let mut next = self.sides.each_mut().map(Side::pop);
        while let [Some(near), Some(far)] = next {
            let [forwards, backwards] = &self.sides;
            let near_cost = forwards.tree[near].cost;
            let near_cost = near_cost.checked_sum(least_step).unwrap_or(near_cost);
            self.unseen = near_cost.key_of_sum(backwards.tree[far].cost);
            if self.meeting.is_some_and(|(cost, _)| cost.key() <= self.unseen) {
                break;
            }
            let steps = P::Cost::from_key(self.unseen).to_f64();
            if self.context.options.limits.depth.is_some_and(|limit| steps > limit as f64) {
                return Err(StopReason::Depth.into());
            }
            let nodes = forwards.tree.len() + backwards.tree.len();
            self.context.meter.hold(nodes, forwards.bytes() + backwards.bytes())?;
            self.context.meter.expand()?;
            let is_narrower = forwards.waiting <= backwards.waiting;
            let (side, id) = if is_narrower { (FORWARDS, near) } else { (BACKWARDS, far) };
            self.expand(side, id)?;
            next[side] = self.sides[side].pop();
        }
        Ok(())
    }

    fn expand(&mut self, side: usize, id: NodeId) -> Result<(), Halt> {
        let (problem, stored) = (self.context.problem, &self.sides[side].tree[id]);
        let state = stored.state.clone();
        self.context.observer.expanding(node(&self.sides, side, id, stored.cost));
        let generate = |step| self.generate(side, id, step);
        if side == FORWARDS {
            problem.successors(&state).into_iter().try_for_each(generate)
        } else {
            let steps = problem.predecessors(&state).ok_or(SearchError::NotReversible)?;
            steps.into_iter().try_for_each(generate)
        }
    }

    fn generate(
        &mut self,
        side: usize,
        parent: NodeId,
        (action, state, step): (P::Action, P::State, P::Cost),
    ) -> Result<(), Halt> {
        let tree = &self.sides[side].tree;
        let cost = extend(tree[parent].cost, step)?;
        if state == tree[tree[parent].parent].state {
            return Ok(());
        }
        self.context.meter.statistics.generated += 1;
        let (id, fate) = self.sides[side].reach(state, Some(parent), cost)?;
        self.context.observer.generated(&action, node(&self.sides, side, id, cost), fate);
        if fate != Fate::Duplicate {
            self.look_across(side, id)?;
        }
        Ok(())
    }

    /// Notes the path through a node, if the other side has reached its state too.
    fn look_across(&mut self, side: usize, id: NodeId) -> Result<(), SearchError> {
        let (here, other) = (&self.sides[side].tree[id], &self.sides[1 - side]);
        let Some(twin) = other.find(&here.state) else { return Ok(()) };
        let key = here.cost.key_of_sum(other.tree[twin].cost);
        if self.meeting.is_none_or(|(best, _)| key < best.key()) {
            let cost = extend(here.cost, other.tree[twin].cost)?;
            self.meeting = Some((cost, if side == FORWARDS { [id, twin] } else { [twin, id] }));
        }
        Ok(())
    }
}

/// A node as observers see it. The two sides take turns in the numbering.
fn node<'s, P: Problem, B>(
    sides: &'s [Side<'_, P, B>; 2],
    side: usize,
    id: NodeId,
    cost: P::Cost,
) -> Node<'s, P::State, P::Cost> {
    let state = &sides[side].tree[id].state;
    Node { id: u64::from(id) * 2 + side as u64, state, cost, estimate: P::Cost::ZERO }
}
