//! The cheapest way to every state.

use std::fmt;

use super::best_first::BestFirst;
use super::context::{Context, path_through};
use super::error::{Interruption, SearchError};
use super::frontier::Frontier;
use super::options::{Algorithm, Options};
use super::tree::Tree;
use crate::lists::{HashClosed, NodeId};
use crate::model::{Cost, Problem, State, Zero};
use crate::run::{Guarantee, Limits, Solution, Statistics, StopReason};

/// Finds the least cost of every state that can be reached from any of `starts`, by Dijkstra's
/// algorithm. The problem's own start and goals play no part.
///
/// Every state is kept in memory, so give `limits` unless the space is known to be small.
///
/// ```
/// use npuzzle_core::{FnProblem, Limits, distances};
///
/// let dial = FnProblem::new(0, |&hour| [(hour + 1) % 12, (hour + 11) % 12], |_| false);
/// let from_either = distances(&dial, [0, 4], &Limits::new())?;
/// assert_eq!((from_either.len(), from_either.cost(&7)), (12, Some(3)));
///
/// let path = from_either.path(&dial, &7)?.expect("every hour can be reached");
/// assert!(path.states().eq([4, 5, 6, 7]));
/// # Ok::<(), npuzzle_core::SearchError>(())
/// ```
///
/// # Errors
/// If a cost is negative, not a number or too large, if the problem fails, or if the depth is
/// limited and steps may differ in cost.
pub fn distances<P: Problem>(
    problem: &P,
    starts: impl IntoIterator<Item = P::State>,
    limits: &Limits,
) -> Result<Distances<P::State, P::Cost>, SearchError> {
    let algorithm = if problem.has_unit_costs() { Algorithm::Bfs } else { Algorithm::Ucs };
    let options = Options { limits: limits.clone(), ..Options::new(algorithm) };
    let context = Context::new(problem, Zero, (), options)?;
    if context.depth_limit().is_some() && !context.has_unit_costs {
        return Err(context.options.unsupported("a depth limit on distances of differing steps"));
    }
    let open = Frontier::new(&context.options);
    let mut search = BestFirst::without_ends(context, open, HashClosed::default());
    let explore = || -> Result<_, Interruption> {
        for start in starts {
            search.open_root(search.tree.fresh()?, start, P::Cost::ZERO);
            search.context.meter.hold(search.tree.len(), search.bytes())?;
            search.context.meter.step()?;
        }
        search.next_goal(None)
    };
    let stopped = match explore() {
        Ok(_) => search.least_cut.map(|_| StopReason::Depth),
        Err(interruption) => Some(interruption.reason()?),
    };
    let radius = search.bound_by_order();
    let statistics = search.context.meter.finish();
    let BestFirst { tree, closed, .. } = search;
    let states = tree.iter().filter(|node| node.cost <= radius).count();
    Ok(Distances { tree, closed, states, radius, stopped, statistics })
}

/// The result of [`distances`]. It holds only the states whose least cost was proved, so every
/// answer is exact even if a limit ended the search.
#[must_use]
pub struct Distances<S, C> {
    tree: Tree<S, C>,
    closed: HashClosed,
    states: usize,
    radius: C,
    stopped: Option<StopReason>,
    statistics: Statistics,
}

impl<S: State, C: Cost> Distances<S, C> {
    /// The least cost of `state` from any start.
    #[inline]
    pub fn cost(&self, state: &S) -> Option<C> {
        self.find(state).map(|id| self.tree[id].cost)
    }

    /// A cheapest path to `state` from any start. `problem` must be the one that was explored.
    ///
    /// # Errors
    /// If the problem fails to give the path's steps again.
    pub fn path<P: Problem<State = S, Cost = C>>(
        &self,
        problem: &P,
        state: &S,
    ) -> Result<Option<Solution<S, P::Action, C>>, SearchError> {
        let Some(id) = self.find(state) else { return Ok(None) };
        let mut path = path_through(problem, self.tree.path(id))?;
        path.guarantee = Guarantee::Optimal;
        Ok(Some(path))
    }

    /// Each state with its cost, in the order in which they were met.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C)> {
        let proved = self.tree.iter().filter(|node| node.cost <= self.radius);
        proved.map(|node| (&node.state, node.cost))
    }

    /// The number of states, with the starts.
    pub fn len(&self) -> usize {
        self.states
    }

    /// Whether it holds no state.
    pub fn is_empty(&self) -> bool {
        self.states == 0
    }

    /// The greatest cost that it holds. No state that it lacks costs less.
    pub fn radius(&self) -> C {
        self.radius
    }

    /// Why the search was cut short, or `None` if it holds every state that can be reached.
    pub fn stopped(&self) -> Option<StopReason> {
        self.stopped
    }

    /// The effort spent.
    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    #[inline]
    fn find(&self, state: &S) -> Option<NodeId> {
        let found = self.closed.find(state, |id| self.tree[id].state == *state);
        found.filter(|&id| self.tree[id].cost <= self.radius)
    }
}

impl<S, C: fmt::Debug> fmt::Debug for Distances<S, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Distances");
        fields.field("states", &self.states).field("radius", &self.radius);
        fields.field("stopped", &self.stopped).finish_non_exhaustive()
    }
}
