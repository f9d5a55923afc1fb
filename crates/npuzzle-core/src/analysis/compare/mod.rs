//! Several searches on the same problems.

mod branching;
mod table;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt;
use std::time::Duration;

pub use branching::branching_factor;
pub use table::{Effort, Estimates, Row, Table};

use crate::model::{Cost, Heuristic, Problem};
use crate::run::{Budget, Limits, Outcome, ReportFor, StopReason};
use crate::search::{Options, Search};

/// Runs several searches, one after another, on each of some problems. Their heuristics may borrow
/// for `'a`.
///
/// ```
/// use npuzzle_core::analysis::Comparison;
/// use npuzzle_core::river::{FewestCrossings, Missionaries};
/// use npuzzle_core::{Algorithm, Search};
///
/// let table = Comparison::new()
///     .row("none", Search::new(Algorithm::Bfs))
///     .row("crossings", Search::new(Algorithm::AStar).heuristic(FewestCrossings))
///     .run([Missionaries::new(3, 2)?, Missionaries::new(5, 3)?]);
///
/// assert!(table.rows.iter().all(|row| row.solved.mean_length() == Some(11.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Comparison<'a, P: Problem> {
    entrants: Vec<(Row, Box<dyn Entrant<P> + 'a>)>,
    pub(crate) limits: Limits,
    patience: Duration,
}

/// What fills a row.
pub(crate) trait Entrant<P: Problem>: Send + Sync {
    fn solve(&self, problem: &P, limits: &Limits) -> Result<ReportFor<P>, Box<dyn Error>>;

    /// The heuristic's estimate for each of `states`.
    fn estimates(&self, problem: &P, states: &[P::State]) -> Vec<P::Cost>;
}

impl<P: Problem, H: Heuristic<P> + Send + Sync> Entrant<P> for Search<H> {
    fn solve(&self, problem: &P, limits: &Limits) -> Result<ReportFor<P>, Box<dyn Error>> {
        let mut search = Search::new(self.algorithm()).heuristic(&self.heuristic);
        search.options = self.options.clone();
        Ok(search.limits(limits.clone()).run(problem)?)
    }

    fn estimates(&self, problem: &P, states: &[P::State]) -> Vec<P::Cost> {
        states.iter().map(|state| self.heuristic.estimate(problem, state)).collect()
    }
}

/// A row in the making.
struct Tally {
    row: Row,
    /// The time spent on stopped searches since the last one that was solved.
    wasted: Duration,
    /// The depths at which some problem went unsolved.
    gaps: BTreeSet<usize>,
}

impl<'a, P: Problem> Comparison<'a, P> {
    /// No rows, no limits and endless patience.
    pub fn new() -> Self {
        Self { entrants: Vec::new(), limits: Limits::new(), patience: Duration::MAX }
    }

    /// Adds a row for `search`, whose heuristic is to be called `heuristic`. The name is not used
    /// if the algorithm consults none. The comparison's limits replace those of `search`.
    pub fn row<H>(self, heuristic: &str, search: Search<H>) -> Self
    where
        H: Heuristic<P> + Send + Sync + 'a,
    {
        let options = search.options.clone();
        self.entrant(heuristic, &options, Box::new(search))
    }

    /// The limits on each search. Cancelling also ends the comparison, with the problems so far.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Skips a row from the point where it has spent `patience` on stopped searches, with no
    /// solution in between. It keeps hopeless rows from holding up a long batch.
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Runs every row on every problem. It holds one problem at a time.
    pub fn run(&self, problems: impl IntoIterator<Item = P>) -> Table {
        let tally = |row: &Row| Tally { row: row.clone(), wasted: Duration::ZERO, gaps: [].into() };
        let mut tallies: Vec<_> = self.entrants.iter().map(|(row, _)| tally(row)).collect();
        let mut table = Table::default();
        for problem in problems {
            let reports = self.entrants.iter().zip(&mut tallies);
            let reports: Vec<_> = reports
                .map(|((_, entrant), tally)| self.attempt(&**entrant, &problem, tally))
                .collect();
            let any = |outcome| reports.iter().flatten().any(|report| report.outcome() == outcome);
            table.problems += 1;
            table.unsolvable += u64::from(any(Outcome::NoSolution));
            table.undecided += u64::from(!any(Outcome::NoSolution) && !any(Outcome::Solved));
            self.sort_by_depth(&problem, &reports, &mut tallies);
            if Budget::start(&self.limits).check_clock() == Err(StopReason::Cancelled) {
                break;
            }
        }
        for Tally { mut row, gaps, .. } in tallies {
            row.by_depth.retain(|depth, _| !gaps.contains(depth));
            table.rows.push(row);
        }
        table
    }

    pub(crate) fn entrant(
        mut self,
        heuristic: &str,
        options: &Options,
        entrant: Box<dyn Entrant<P> + 'a>,
    ) -> Self {
        let row = Row {
            algorithm: options.algorithm,
            heuristic: options.algorithm.is_informed().then(|| heuristic.to_owned()),
            weight: options.weight,
            width: options.width,
            solved: Effort::default(),
            optimal: 0,
            unsolvable: 0,
            stopped: 0,
            reasons: Vec::new(),
            skipped: 0,
            failed: 0,
            error: None,
            by_depth: BTreeMap::new(),
            estimates: BTreeMap::new(),
        };
        self.entrants.push((row, entrant));
        self
    }

    /// Runs and counts one search, unless its row is skipped.
    fn attempt(
        &self,
        entrant: &dyn Entrant<P>,
        problem: &P,
        Tally { row, wasted, .. }: &mut Tally,
    ) -> Option<ReportFor<P>> {
        if *wasted > self.patience {
            row.skipped += 1;
            return None;
        }
        let report = entrant.solve(problem, &self.limits).inspect_err(|error| {
            row.failed += 1;
            row.error.get_or_insert_with(|| error.to_string());
        });
        let report = report.ok()?;
        row.add(&report);
        match report.outcome() {
            Outcome::Solved => *wasted = Duration::ZERO,
            Outcome::Stopped(_) => *wasted += report.statistics().elapsed,
            Outcome::NoSolution => {}
        }
        Some(report)
    }

    /// Files efforts and estimates under their true depths, if some row proved what those are.
    fn sort_by_depth(&self, problem: &P, reports: &[Option<ReportFor<P>>], tallies: &mut [Tally]) {
        let optimal = reports.iter().flatten().find(|report| table::is_optimal(report));
        let Some(solution) = optimal.and_then(ReportFor::<P>::solution) else { return };
        let mut states: Vec<_> = solution.states().collect();
        states.reverse();
        let distances = distances(problem, &states);

        for ((tally, report), (_, entrant)) in tallies.iter_mut().zip(reports).zip(&self.entrants) {
            match report.as_ref().filter(|report| report.outcome() == Outcome::Solved) {
                Some(report) => {
                    tally.row.by_depth.entry(solution.length()).or_default().add(report)
                }
                None => _ = tally.gaps.insert(solution.length()),
            }
            if tally.row.heuristic.is_some() {
                for (depth, estimate) in entrant.estimates(problem, &states).iter().enumerate() {
                    let estimates = tally.row.estimates.entry(depth).or_default();
                    estimates.add(estimate.to_f64(), distances[depth]);
                }
            }
        }
    }
}

/// The cost to the goal from each state of an optimal path, which is given from the goal back.
fn distances<P: Problem>(problem: &P, states: &[P::State]) -> Vec<f64> {
    let mut distances = vec![0.0];
    for (depth, pair) in states.windows(2).enumerate() {
        let steps = problem.successors(&pair[1]).into_iter().filter(|step| step.1 == pair[0]);
        let cheapest = steps.map(|step| step.2.to_f64()).fold(f64::INFINITY, f64::min);
        distances.push(distances[depth] + cheapest);
    }
    distances
}

impl<P: Problem> Default for Comparison<'_, P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Problem> fmt::Debug for Comparison<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.entrants.iter().map(|(row, _)| (row.algorithm, &row.heuristic));
        formatter
            .debug_struct("Comparison")
            .field("rows", &rows.collect::<Vec<_>>())
            .field("limits", &self.limits)
            .field("patience", &self.patience)
            .finish()
    }
}
