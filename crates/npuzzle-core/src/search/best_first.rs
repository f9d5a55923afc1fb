//! The one loop behind BFS, DFS, uniform-cost, greedy and beam search, and A*.
//!
//! They differ in the open list, and in whether a cheaper way to a known state reopens its node.

use std::cmp::Ordering;

use super::batch::Batch;
use super::context::{Context, Findings, Halt, extend, greater, solution_through};
use super::tree::Tree;
use super::{Algorithm, Duplicates, GoalTest, SearchError};
use crate::lists::{Chunks, ClosedList, Entry, NodeId, OpenList, Ranking};
use crate::model::{Arithmetic, Cost, Heuristic, Problem};
use crate::run::{Fate, Node, Observer, StopReason};

/// Whose open list it is. Only the order of the algorithm's own proves anything.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Own,
    Callers,
}

pub(super) struct BestFirst<'c, 'a, P: Problem, H, O, L, K> {
    pub context: &'c mut Context<'a, P, H, O>,
    pub tree: Tree<'a, P>,
    pub closed: K,
    open: L,
    order: Order,
    batch: Batch<P>,
    /// The entries that were pushed and have not come back.
    waiting: usize,
    /// Kept only under a depth limit.
    levels: Option<Chunks<Level>>,
    nodes_made: u64,
    reopens: bool,
    /// Whether there is a closed list and no depth limit.
    is_plain: bool,
    ranking: Ranking,
    start_estimate: P::Cost,
    /// The greatest key of any node whose turn has come.
    reached: u64,
    /// The key of the least that a solution through a node at the depth limit could cost.
    least_cut: Option<u64>,
    has_dropped: bool,
}

struct Level {
    depth: u32,
    /// The node's name for observers, because depth-first search gives its number out again.
    serial: u64,
}

impl<'c, 'a, P, H, O, L, K> BestFirst<'c, 'a, P, H, O, L, K>
where
    P: Problem,
    H: Heuristic<P>,
    O: Observer<P::State, P::Action, P::Cost>,
    L: OpenList<P::Cost>,
    K: ClosedList<P::State>,
{
    pub fn start(
        context: &'c mut Context<'a, P, H, O>,
        open: L,
        closed: K,
        order: Order,
    ) -> Result<Self, SearchError> {
        let (state, cost) = (context.problem.start(), P::Cost::ZERO);
        let estimate = context.estimate(&state)?;
        context.observer.started(Node { id: 0, state: &state, cost, estimate }, None);
        let mut search = Self {
            tree: Tree::new(context.problem),
            closed,
            open,
            order,
            batch: Batch::new(),
            waiting: 0,
            levels: context.options.limits.depth.map(|_| Chunks::new()),
            nodes_made: 0,
            reopens: matches!(
                context.options.algorithm,
                Algorithm::Ucs | Algorithm::AStar | Algorithm::Anytime
            ),
            is_plain: context.options.duplicates() == Duplicates::All
                && context.options.limits.depth.is_none(),
            ranking: context.options.ranking(),
            start_estimate: estimate,
            reached: 0,
            least_cut: None,
            has_dropped: false,
            context,
        };
        search.closed.find_or_insert(&state, 0, |_| false);
        search.store(state, 0, cost, 0);
        search.push(Entry { id: 0, cost, estimate });
        Ok(search)
    }

    /// Searches for the first goal.
    pub fn run(&mut self) -> Result<Findings<P>, SearchError> {
        let ending = match self.next_goal(u64::MAX) {
            Ok(Some(goal)) => {
                Ok(Some(solution_through(self.context.problem, self.tree.path(goal))?))
            }
            Ok(None) if self.has_dropped || self.waiting > 0 => Err(StopReason::Pruned.into()),
            Ok(None) if self.least_cut.is_some() => Err(StopReason::Depth.into()),
            Ok(None) => Ok(None),
            Err(halt) => Err(halt),
        };
        self.context.meter.note_stored(self.tree.len());
        let proved = match &ending {
            Ok(Some(solution)) if self.order == Order::Callers => self.bound_by_rest(solution.cost),
            Err(Halt::Stopped(StopReason::Depth)) if self.keeps_cheapest() => u64::MAX,
            _ => self.bound_by_order().key(),
        };
        let proved = P::Cost::from_key(proved.min(self.least_cut.unwrap_or(u64::MAX)));
        let at_start = if self.context.is_admissible() { self.start_estimate } else { Cost::ZERO };
        Findings::new(ending, greater(proved, at_start))
    }

    /// Expands nodes until it meets a goal, the open list runs dry, or a key passes `last_key`.
    pub fn next_goal(&mut self, last_key: u64) -> Result<Option<NodeId>, Halt> {
        let tests_late = self.context.options.goal_test == GoalTest::Expand;
        while let Some((entry, is_batched)) = self.pop() {
            let node = &self.tree[entry.id];
            if node.cost != entry.cost {
                self.context.meter.step()?;
                continue;
            }
            self.reached = self.reached.max(self.ranking.key(entry.cost, entry.estimate));
            if self.reached > last_key {
                break;
            }
            if (tests_late || entry.id == 0) && self.context.problem.is_goal(&node.state) {
                return Ok(Some(entry.id));
            }
            if self.levels.is_some() && !self.is_within_depth(entry)? {
                continue;
            }
            if !is_batched {
                self.context.meter.hold(self.tree.len(), self.bytes())?;
            }
            self.context.meter.expand()?;
            if !is_batched {
                self.batch.refill(entry, &self.tree, &mut self.open, &self.closed);
            }
            if let Some(goal) = self.expand(entry)? {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        let levels = self.levels.as_ref().map_or(0, Chunks::bytes);
        self.tree.bytes() + levels + self.open.bytes(self.waiting) + self.closed.bytes()
    }

    /// Generates a node's children, and returns the first goal if goals are tested that early.
    #[inline]
    fn expand(&mut self, parent: Entry<P::Cost>) -> Result<Option<NodeId>, Halt> {
        let problem = self.context.problem;
        let tests_early = self.context.options.goal_test == GoalTest::Generate;
        let (id, cost, estimate) = (self.serial(parent.id), parent.cost, parent.estimate);
        let state = &self.tree[parent.id].state;
        self.context.observer.expanding(Node { id, state, cost, estimate });
        while let Some((action, child, step)) = self.batch.next_child() {
            let cost = extend(parent.cost, step)?;
            self.context.meter.statistics.generated += 1;
            if let Some(id) = self.generate(parent, &action, child, cost)?
                && tests_early
                && problem.is_goal(&self.tree[id].state)
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Opens a child and returns its node, unless it is a duplicate.
    #[inline(always)]
    fn generate(
        &mut self,
        parent: Entry<P::Cost>,
        action: &P::Action,
        state: P::State,
        cost: P::Cost,
    ) -> Result<Option<NodeId>, Halt> {
        let depth = self.levels.as_ref().map_or(0, |levels| levels[parent.id].depth + 1);
        let (id, fate) = self.recognise(parent.id, &state, cost, depth)?;
        if fate == Fate::Duplicate && !self.context.observer.is_listening() {
            return Ok(None);
        }
        let estimate = self.context.update(parent.estimate, action, &state)?;
        let serial = if fate == Fate::Opened { self.nodes_made } else { self.serial(id) };
        let child = Node { id: serial, state: &state, cost, estimate };
        self.context.observer.generated(action, child, fate);
        match fate {
            Fate::Opened => self.store(state, parent.id, cost, depth),
            Fate::Improved => self.improve(id, parent.id, cost, depth),
            _ => return Ok(None),
        }
        self.push(Entry { id, cost, estimate });
        Ok(Some(id))
    }

    /// Decides what a child is, and which node is or will be its own.
    #[inline(always)]
    fn recognise(
        &mut self,
        parent: NodeId,
        state: &P::State,
        cost: P::Cost,
        depth: u32,
    ) -> Result<(NodeId, Fate), StopReason> {
        let (tree, fresh) = (&self.tree, self.tree.fresh()?);
        if !self.is_plain {
            return Ok(self.recognise_by_options(parent, state, cost, depth, fresh));
        }
        Ok(match self.closed.find_or_insert(state, fresh, |id| tree[id].state == *state) {
            None => (fresh, Fate::Opened),
            Some(id) if self.reopens && cost.beats(tree[id].cost) => (id, Fate::Improved),
            Some(id) => (id, Fate::Duplicate),
        })
    }

    /// The same without a closed list, or under a depth limit.
    #[inline(never)]
    fn recognise_by_options(
        &mut self,
        parent: NodeId,
        state: &P::State,
        cost: P::Cost,
        depth: u32,
        fresh: NodeId,
    ) -> (NodeId, Fate) {
        let (tree, reopens) = (&self.tree, self.reopens);
        let known = match (self.context.options.duplicates(), &self.levels) {
            (Duplicates::All, Some(levels)) => {
                let fate = |id: NodeId| {
                    let by_cost =
                        if reopens { compare(cost, tree[id].cost) } else { Ordering::Equal };
                    fate_under_depth_limit(by_cost, depth.cmp(&levels[id].depth))
                };
                let is_match = |id| tree[id].state == *state && fate(id).is_some();
                self.closed
                    .find_or_insert(state, fresh, is_match)
                    .and_then(|id| Some((id, fate(id)?)))
            }
            (Duplicates::Path, _) if tree.ancestry(parent).any(|known| known == state) => {
                Some((parent, Fate::Duplicate))
            }
            _ => None,
        };
        known.unwrap_or((fresh, Fate::Opened))
    }

    #[inline(always)]
    fn store(&mut self, state: P::State, parent: NodeId, cost: P::Cost, depth: u32) {
        self.tree.push(state, parent, cost);
        if let Some(levels) = &mut self.levels {
            levels.push(Level { depth, serial: self.nodes_made });
        }
        self.nodes_made += 1;
    }

    fn improve(&mut self, id: NodeId, parent: NodeId, cost: P::Cost, depth: u32) {
        self.tree.redirect(id, parent, cost);
        if let Some(levels) = &mut self.levels {
            levels[id].depth = depth;
        }
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry<P::Cost>) {
        self.open.push(entry);
        self.waiting += 1;
        if let Some(dropped) = self.open.take_dropped() {
            (self.waiting, self.has_dropped) = (self.waiting - 1, true);
            self.tell_dropped(dropped);
        }
    }

    /// The next entry, and whether its children are in the batch already.
    #[inline(always)]
    fn pop(&mut self) -> Option<(Entry<P::Cost>, bool)> {
        let next = match self.batch.next_entry() {
            Some(entry) => (entry, true),
            None => (self.open.pop()?, false),
        };
        self.waiting = self.waiting.saturating_sub(1);
        Some(next)
    }

    #[inline]
    fn serial(&self, id: NodeId) -> u64 {
        self.levels.as_ref().map_or(id.into(), |levels| levels[id].serial)
    }

    fn tell_dropped(&mut self, Entry { id, cost, estimate }: Entry<P::Cost>) {
        let node = Node { id: self.serial(id), state: &self.tree[id].state, cost, estimate };
        self.context.observer.dropped(node);
    }

    /// Whether the depth limit lets a node be expanded.
    fn is_within_depth(&mut self, entry: Entry<P::Cost>) -> Result<bool, StopReason> {
        let options = &self.context.options;
        let (Some(levels), Some(limit)) = (&mut self.levels, options.limits.depth) else {
            return Ok(true);
        };
        let is_stack = options.algorithm == Algorithm::Dfs && self.order == Order::Own;
        if is_stack && options.duplicates() != Duplicates::All {
            // Every later node is finished with, so memory stays linear in the depth.
            self.context.meter.note_stored(self.tree.len());
            while self.tree.len() > entry.id as usize + 1 {
                self.tree.pop();
                levels.pop();
            }
        }
        if (levels[entry.id].depth as usize) < limit {
            return Ok(true);
        }
        let beyond = self.context.bound_beyond(entry.cost, entry.estimate);
        self.least_cut = Some(self.least_cut.map_or(beyond, |least| least.min(beyond)));
        self.tell_dropped(entry);
        self.context.meter.step().map(|()| false)
    }

    /// Whether no way to a state is ever given up for a dearer one.
    fn keeps_cheapest(&self) -> bool {
        self.reopens
            || self.context.options.duplicates() != Duplicates::All
            || self.levels.is_some() && self.context.problem.has_unit_costs()
    }

    /// The lower bound that follows from the order of expansion.
    fn bound_by_order(&self) -> P::Cost {
        let (options, is_unit) = (&self.context.options, self.context.problem.has_unit_costs());
        let is_sorted = self.reopens || options.algorithm == Algorithm::Bfs && is_unit;
        if self.order == Order::Callers || !is_sorted || !self.context.is_admissible() {
            return P::Cost::ZERO;
        }
        let bound: P::Cost = self.ranking.lower_bound(self.reached);
        // With unit costs and no heuristic, every node of the depth reached has been generated.
        let is_depth_tested = options.goal_test == GoalTest::Generate
            && is_unit
            && !options.algorithm.is_informed()
            && self.context.meter.statistics.expanded > 0;
        bound.checked_sum(P::Cost::ONE).filter(|_| is_depth_tested).unwrap_or(bound)
    }

    /// The key of the lower bound that follows, in any order, from the nodes that still wait.
    fn bound_by_rest(&mut self, solution: P::Cost) -> u64 {
        let is_admissible = self.context.is_admissible();
        if !self.keeps_cheapest() || self.context.options.goal_test != GoalTest::Expand {
            return 0;
        }
        let mut least = solution.key();
        while let Some((Entry { cost, estimate, .. }, _)) = self.pop() {
            if self.context.meter.step().is_err() {
                return 0;
            }
            least = least.min(if is_admissible { cost.key_of_sum(estimate) } else { cost.key() });
        }
        if self.has_dropped || self.waiting > 0 { 0 } else { least }
    }
}

fn compare<C: Cost>(first: C, second: C) -> Ordering {
    second.beats(first).cmp(&first.beats(second))
}

/// How a new way to a state compares with a known one. If one is cheaper and the other shorter,
/// either may be the only one that serves, so the state gets a second node.
fn fate_under_depth_limit(by_cost: Ordering, by_depth: Ordering) -> Option<Fate> {
    if by_cost.is_ge() && by_depth.is_ge() {
        Some(Fate::Duplicate)
    } else {
        (by_cost.is_le() && by_depth.is_le()).then_some(Fate::Improved)
    }
}
