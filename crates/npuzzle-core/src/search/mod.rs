//! The algorithms, behind one builder.

mod anytime;
mod best_first;
mod best_states;
mod bidirectional;
mod context;
mod depths;
mod derived;
mod direct;
mod distances;
mod error;
mod frontier;
mod iterative;
mod meter;
mod optima;
mod options;
mod resumable;
mod tally;
mod tight_paths;
mod transpositions;
mod tree;

use std::hash::BuildHasher;
use std::ops::Deref;

use best_first::{BestFirst, ListOwner};
pub use best_states::BestStates;
use context::Context;
pub(crate) use context::extend;
pub use derived::{Alternatives, AlternativesError, ProfitReport};
pub use direct::Workspace;
pub use distances::{Distances, distances};
pub(crate) use error::Interruption;
pub use error::SearchError;
pub(crate) use meter::Meter;
pub use optima::Optima;
pub use options::{Algorithm, Duplicates, GoalTest, UnknownName};
pub(crate) use options::{Options, names};
pub use resumable::Resumable;
pub(crate) use tally::Visitor;
pub(crate) use tree::allocated;

pub use crate::lists::heap::Ties;
use crate::lists::{ClosedList, FastHash, OpenList};
use crate::model::{FnProblem, Heuristic, Problem, Zero};
use crate::run::{Limits, Observer, Report, ReportFor};

/// Runs exactly the algorithm named, on any [`Problem`].
///
/// ```
/// use npuzzle_core::{Algorithm, Guarantee, Problem, Search};
///
/// /// Reach a number from 1, by adding one or doubling.
/// struct Reach(u32);
///
/// impl Problem for Reach {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn start(&self) -> u32 { 1 }
///     fn is_goal(&self, number: &u32) -> bool { *number == self.0 }
///     fn successors(&self, number: &u32) -> impl IntoIterator<Item = (&'static str, u32, u32)> {
///         [("add", number + 1, 1), ("double", number * 2, 1)]
///     }
/// }
///
/// let report = Search::new(Algorithm::Ucs).run(&Reach(10))?;
/// let solution = report.solution().expect("ten can be reached");
/// assert_eq!(solution.states().collect::<Vec<_>>(), [1, 2, 4, 5, 10]);
/// assert_eq!(solution.guarantee(), Guarantee::Optimal);
/// # Ok::<(), npuzzle_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search<H = Zero, O = (), B = FastHash> {
    pub(crate) options: Options,
    pub(crate) heuristic: H,
    observer: O,
    hasher: B,
}

impl Search {
    /// A search with no heuristic, no limits and the default options.
    #[inline(always)]
    pub fn new(algorithm: Algorithm) -> Self {
        Self { options: Options::new(algorithm), heuristic: Zero, observer: (), hasher: FastHash }
    }
}

impl<H, O, B> Search<H, O, B> {
    /// The algorithm that will run.
    pub fn algorithm(&self) -> Algorithm {
        self.options.algorithm
    }

    /// Guides an [informed](Algorithm::is_informed) algorithm. A reference serves as well.
    #[inline(always)]
    pub fn heuristic<G>(self, heuristic: G) -> Search<G, O, B> {
        Search { options: self.options, heuristic, observer: self.observer, hasher: self.hasher }
    }

    /// Tells `observer` of each step. Pass `&mut observer` to read it afterwards.
    #[inline(always)]
    pub fn observer<W>(self, observer: W) -> Search<H, W, B> {
        Search { options: self.options, heuristic: self.heuristic, observer, hasher: self.hasher }
    }

    /// Hashes states with `hasher` in place of [`FastHash`].
    #[inline(always)]
    pub fn hasher<S: BuildHasher + Clone>(self, hasher: S) -> Search<H, O, S> {
        Search { options: self.options, heuristic: self.heuristic, observer: self.observer, hasher }
    }

    /// Multiplies h in A* and IDA* by at least 1. With an admissible heuristic the solution costs
    /// at most that many times the least. That is proved only of costs that are primitive numbers.
    #[inline(always)]
    pub fn weight(mut self, weight: f64) -> Self {
        self.options.weight = Some(weight);
        self
    }

    /// How many nodes of each depth a beam keeps. The default is 100.
    #[inline(always)]
    pub fn width(mut self, nodes: usize) -> Self {
        self.options.width = Some(nodes);
        self
    }

    /// When a node is tested for the goal.
    #[inline(always)]
    pub fn goal_test(mut self, goal_test: GoalTest) -> Self {
        self.options.goal_test = goal_test;
        self
    }

    /// Which repeated states are noticed.
    #[inline(always)]
    pub fn duplicates(mut self, duplicates: Duplicates) -> Self {
        self.options.duplicates = Some(duplicates);
        self
    }

    /// Which of two equally promising nodes comes first.
    #[inline(always)]
    pub fn ties(mut self, ties: Ties) -> Self {
        self.options.ties = ties;
        self
    }

    /// When to give up.
    #[inline(always)]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.options.limits = limits;
        self
    }

    /// Checks the options without running anything.
    ///
    /// # Errors
    /// If an option is out of range, or the algorithm cannot honour it.
    pub fn validate(&self) -> Result<(), SearchError> {
        self.options.validate()
    }

    /// Searches for one solution.
    ///
    /// # Errors
    /// If the options are not [valid](Self::validate) or do not suit the problem, if a cost or
    /// an estimate is negative, not a number or too large, or if the problem
    /// [fails](Problem::has_failed).
    #[inline(always)]
    pub fn run<P>(self, problem: &P) -> Result<ReportFor<P>, SearchError>
    where
        P: Problem,
        H: Heuristic<P>,
        O: Observer<P::State, P::Action, P::Cost>,
        B: BuildHasher + Clone,
    {
        direct::runner(self.options.algorithm)(self, None, problem)
    }

    /// [Runs](Self::run) in the memory that an earlier search left in `workspace`. That saves
    /// about a seventh of the time of a best-first search of a few steps.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    #[inline(always)]
    pub fn run_in<P>(
        self,
        workspace: &mut Workspace<P::State, P::Cost>,
        problem: &P,
    ) -> Result<ReportFor<P>, SearchError>
    where
        P: Problem,
        H: Heuristic<P>,
        O: Observer<P::State, P::Action, P::Cost>,
        B: BuildHasher + Clone,
    {
        direct::runner(self.options.algorithm)(self, Some(workspace), problem)
    }

    /// Searches a [fallible](FnProblem::fallible) problem for one solution.
    ///
    /// ```
    /// use npuzzle_core::{Algorithm, FnProblem, Search};
    ///
    /// let links = |&page: &u32| if page < 3 { Ok([page + 1]) } else { Err("the server is down") };
    /// let crawl = FnProblem::fallible(0, links, |&page| page == 9);
    /// assert_eq!(Search::new(Algorithm::Bfs).try_run(&crawl).err(), Some("the server is down"));
    /// ```
    ///
    /// # Errors
    /// The outer error is the closure's own. The inner ones are those of [`run`](Self::run).
    pub fn try_run<S, F, G, E, A, C>(
        self,
        problem: &FnProblem<S, F, G, E>,
    ) -> Result<Result<Report<S, A, C>, SearchError>, E>
    where
        FnProblem<S, F, G, E>: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<FnProblem<S, F, G, E>>,
        O: Observer<S, A, C>,
        B: BuildHasher + Clone,
    {
        let report = self.run(problem);
        problem.take_error().map_or(Ok(report), Err)
    }

    /// Begins a search that the caller [runs in slices](Resumable).
    ///
    /// `problem` is a reference or, for a search that is kept for long, an `Rc` or an `Arc`.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn start<P, Q>(self, problem: Q) -> Result<Resumable<Q, H, O, B>, SearchError>
    where
        P: Problem,
        Q: Deref<Target = P> + Clone,
        H: Heuristic<P>,
        O: Observer<P::State, P::Action, P::Cost>,
        B: BuildHasher + Clone,
    {
        let context = Context::new(problem, self.heuristic, self.observer, self.options)?;
        Resumable::new(context, self.hasher)
    }

    /// Runs the best-first loop on the caller's own lists, which must be empty.
    ///
    /// `open` decides the order. The algorithm decides only whether the heuristic is consulted and
    /// whether a cheaper path reopens a node: A* does both. The guarantee comes from the nodes that
    /// are still open at the end, so it is true whatever the order.
    ///
    /// ```
    /// use npuzzle_core::lists::{HashClosed, Queue};
    /// use npuzzle_core::river::WolfGoatCabbage;
    /// use npuzzle_core::{Algorithm, Search};
    ///
    /// let (open, closed) = (Queue::default(), HashClosed::default());
    /// let report = Search::new(Algorithm::Ucs).run_with(&WolfGoatCabbage, open, closed)?;
    /// assert_eq!(report.solution().map(|solution| solution.cost()), Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run), and if the algorithm is iterative, bidirectional or anytime.
    pub fn run_with<P>(
        self,
        problem: &P,
        open: impl OpenList<P::Cost>,
        closed: impl ClosedList<P::State>,
    ) -> Result<ReportFor<P>, SearchError>
    where
        P: Problem,
        H: Heuristic<P>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let algorithm = self.algorithm();
        if algorithm.is_iterative()
            || algorithm.is_bidirectional()
            || algorithm == Algorithm::Anytime
        {
            return Err(self.options.unsupported("lists of the caller's own"));
        }
        let context = Context::new(problem, self.heuristic, self.observer, self.options)?;
        let mut search = BestFirst::start(context, open, closed, ListOwner::Callers)?;
        let findings = search.run();
        search.context.report(findings)
    }
}

impl<H, B: BuildHasher + Clone + Send> Search<H, (), B> {
    /// [Runs](Self::run) an iterative, beam or anytime search on so many `threads`, the calling one
    /// included, with the same guarantees. The limits hold for all together.
    ///
    /// Beams take the same steps as on one thread, and gain as far as their time goes into the
    /// problem and the heuristic. They set a sixteenth of a memory limit aside for work done ahead.
    ///
    /// An iterative search may find another solution of the same cost. Its threads do not share a
    /// closed list, so it gains most [without one](Duplicates::Parent).
    ///
    /// # Errors
    /// As for [`run`](Self::run), and for the other algorithms.
    pub fn run_on_threads<P>(self, threads: usize, problem: &P) -> Result<ReportFor<P>, SearchError>
    where
        P: Problem<State: Send + Sync, Action: Send> + Sync,
        H: Heuristic<P> + Sync,
    {
        match self.options.algorithm {
            _ if threads <= 1 => self.run(problem),
            Algorithm::Iddfs | Algorithm::IdaStar => {
                iterative::run_on_threads(&self, problem, threads)
            }
            Algorithm::Beam | Algorithm::Anytime => derived::run_beams(&self, problem, threads),
            _ => Err(self.options.unsupported("several threads")),
        }
    }
}
