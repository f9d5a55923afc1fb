//! Running a named algorithm with a named heuristic, on the quickest form of the board.

pub(super) mod census;
mod chosen;
mod compare;
mod korf;
mod packed;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use chosen::Chosen;
pub use chosen::HeuristicName;
use packed::{Action, Packed};

use crate::model::Heuristic;
use crate::run;
use crate::run::{Budget, Observer, Outcome, Statistics};
use crate::search::{Algorithm, Duplicates, GoalTest, Optima, Search, SearchError, Visitor};
use crate::tiles::heuristics::{Manhattan, WalkingDistanceError};
use crate::tiles::puzzle::{Board, Move, MoveOrder, Puzzle, Report, Solution, Word};
use crate::tiles::tables::TableError;

/// A [`Search`] for sliding tiles, with its heuristic chosen by name.
///
/// It takes the same steps as the search would on the [`Puzzle`] itself, but:
/// - an unsolvable board is recognised first;
/// - a board of up to 25 cells is packed into one word, which is much faster and smaller;
/// - the iterative searches notice only the [parent](Duplicates::Parent) unless told otherwise;
/// - a heuristic's tables are kept from one puzzle to the next of the same goal. Clones share them.
///
/// ```
/// use npuzzle_core::tiles::{Board, Goal, HeuristicName, NamedSearch, Puzzle, Size};
/// use npuzzle_core::{Algorithm, Search};
///
/// let search = NamedSearch::new(Search::new(Algorithm::IdaStar))
///     .heuristic(HeuristicName::LinearConflict)
///     .order("ULRD".parse()?);
/// let board = Board::new(Size::new(3, 3)?, &[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// let report = search.run(&Puzzle::new(board, Goal::Last))?;
/// assert_eq!(report.lower_bound(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct NamedSearch {
    search: Search,
    heuristic: HeuristicName,
    order: Option<MoveOrder>,
    /// The last goal, and the heuristic that was made for it.
    prepared: Arc<Mutex<Option<(Board, Chosen)>>>,
}

/// Why a [`NamedSearch`] could not run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NamedSearchError {
    /// The search's options are at fault.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// Walking distance does not serve the board's shape.
    #[error(transparent)]
    WalkingDistance(#[from] WalkingDistanceError),
    /// Pattern databases do not serve the board's shape.
    #[error(transparent)]
    Tables(#[from] TableError),
}

type TileOptima = Optima<Board, Move, u32>;

/// Which solutions are wanted.
enum Wanted<'v> {
    One,
    All(Option<Visitor<'v, Puzzle>>),
}

impl NamedSearch {
    /// Runs `search` with Manhattan distance, if its algorithm takes a heuristic.
    pub fn new(mut search: Search) -> Self {
        if search.algorithm().is_iterative() {
            search.options.duplicates.get_or_insert(Duplicates::Parent);
        }
        Self { search, heuristic: HeuristicName::default(), order: None, prepared: Arc::default() }
    }

    /// The heuristic of an [informed](Algorithm::is_informed) algorithm.
    pub fn heuristic(self, heuristic: HeuristicName) -> Self {
        Self { heuristic, prepared: Arc::default(), ..self }
    }

    /// Generates moves in this order, whatever the puzzle's [own](Puzzle::with_order).
    pub fn order(self, order: MoveOrder) -> Self {
        Self { order: Some(order), ..self }
    }

    /// Searches for one solution.
    ///
    /// # Errors
    /// If the options are not [valid](Search::validate), or the heuristic cannot serve the board.
    pub fn run(&self, puzzle: &Puzzle) -> Result<Report, NamedSearchError> {
        self.run_observed(puzzle, &mut ())
    }

    /// Searches for one solution while `observer` watches. The steps are the same, but slower.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_observed(
        &self,
        puzzle: &Puzzle,
        observer: &mut dyn Observer<Board, Move, u32>,
    ) -> Result<Report, NamedSearchError> {
        self.dispatch(puzzle, Wanted::One, observer).map(Optima::into_report)
    }

    /// Gives `visit` every optimal solution, as [`Search::run_all`] does.
    ///
    /// # Errors
    /// As for [`run`](Self::run), and if the search is not one that proves solutions optimal.
    pub fn run_all(
        &self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<TileOptima, NamedSearchError> {
        self.dispatch(puzzle, Wanted::All(Some(&mut visit)), &mut ())
    }

    /// Counts the optimal solutions, as [`Search::count`] does.
    ///
    /// # Errors
    /// As for [`run_all`](Self::run_all).
    pub fn count(&self, puzzle: &Puzzle) -> Result<TileOptima, NamedSearchError> {
        self.dispatch(puzzle, Wanted::All(None), &mut ())
    }

    fn dispatch(
        &self,
        puzzle: &Puzzle,
        wanted: Wanted<'_>,
        observer: &mut dyn Observer<Board, Move, u32>,
    ) -> Result<TileOptima, NamedSearchError> {
        self.search.validate()?;
        let budget = Budget::start(&self.search.options.limits);
        let unsearched = |outcome, lower_bound| {
            let statistics = Statistics { elapsed: budget.elapsed(), ..Statistics::default() };
            Ok(single(Report { outcome, solution: None, lower_bound, statistics }))
        };
        if !puzzle.is_solvable() {
            return unsearched(Outcome::NoSolution, 0);
        }
        let heuristic = match self.prepare(puzzle.goal(), &budget) {
            Err(NamedSearchError::Tables(TableError::Stopped(reason))) => {
                return unsearched(
                    Outcome::Stopped(reason),
                    Manhattan.estimate(puzzle, puzzle.board()),
                );
            }
            prepared => prepared?,
        };
        let mut search = self.search.clone().heuristic(&heuristic);
        let time = &mut search.options.limits.time;
        *time = time.map(|time| time.saturating_sub(budget.elapsed()));
        let puzzle = &puzzle.clone().with_order(self.order.unwrap_or(puzzle.order()));
        let cells = puzzle.size().cells();
        let found = if observer.is_listening() || cells > u128::MOST_CELLS {
            match wanted {
                Wanted::One => search.observer(observer).run(puzzle).map(single),
                Wanted::All(visitor) => search.observer(observer).optima(puzzle, visitor),
            }
        } else if cells > u64::MOST_CELLS {
            self.run_packed::<u128>(search, puzzle, wanted)
        } else {
            self.run_packed::<u64>(search, puzzle, wanted)
        };
        Ok(found?)
    }

    fn prepare(&self, goal: &Board, budget: &Budget) -> Result<Chosen, NamedSearchError> {
        if !self.search.algorithm().is_informed() {
            return Ok(Chosen::Zero);
        }
        let mut prepared = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, heuristic)) = prepared.as_ref().filter(|(known, _)| known == goal) {
            return Ok(heuristic.clone());
        }
        let heuristic = Chosen::new(self.heuristic, goal, budget)?;
        *prepared = Some((goal.clone(), heuristic.clone()));
        Ok(heuristic)
    }

    fn run_packed<W: Word>(
        &self,
        search: Search<&Chosen>,
        puzzle: &Puzzle,
        wanted: Wanted<'_>,
    ) -> Result<TileOptima, SearchError> {
        let packed = Packed::<W>::new(puzzle);
        let unpack = |solution: run::Solution<W, Action, u32>| {
            let moves = solution.actions().iter().map(|action| action.step).collect();
            puzzle.solution(moves, solution.guarantee)
        };
        let Optima { report, count } = match wanted {
            Wanted::One if self.is_korfs() => {
                return Ok(single(korf::solve(&packed, &search.options.limits)));
            }
            Wanted::One => single(search.run(&packed)?),
            Wanted::All(None) => search.count(&packed)?,
            Wanted::All(Some(visit)) => search.run_all(&packed, |found| visit(unpack(found)))?,
        };
        let run::Report { outcome, solution, lower_bound, statistics } = report;
        let report = Report { outcome, solution: solution.map(unpack), lower_bound, statistics };
        Ok(Optima { report, count })
    }

    /// Whether this is plain IDA* with Manhattan distance, which has a loop of its own.
    fn is_korfs(&self) -> bool {
        let options = &self.search.options;
        (options.algorithm, self.heuristic) == (Algorithm::IdaStar, HeuristicName::Manhattan)
            && (options.duplicates(), options.goal_test) == (Duplicates::Parent, GoalTest::Expand)
            && options.weight() == 1.0
            && options.limits.depth.is_none()
    }
}

fn single<S, A, C>(report: run::Report<S, A, C>) -> Optima<S, A, C> {
    Optima { count: report.solution.is_some().into(), report }
}
