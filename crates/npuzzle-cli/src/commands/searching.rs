//! What `river` and `maze` share: running a named search on a problem, and printing its result.

use std::fmt::Display;

use anyhow::Result;
use npuzzle_core::{Algorithm, Cost, Heuristic, Outcome, Problem, ReportFor, Search, Solution};
use serde::Serialize;

use crate::args::{SearchArgs, ensure_informed};
use crate::output::{self, Listing, Record, Status, readable};

#[derive(Debug, clap::Args)]
pub struct Searching {
    /// Print one JSON object for each result
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub search: SearchArgs,
}

/// A problem, and the words in which a command tells people of its solutions.
pub trait Told: Problem<Action: Display, Cost: Serialize> + Sized {
    /// What a step is called.
    const STEP: &str;
    /// What stands between the steps of a solution on one line.
    const SEPARATOR: &str;
}

/// A search that has ended.
pub struct Searched<P: Problem> {
    pub report: ReportFor<P>,
    count: Option<u128>,
    listing: Option<Listing>,
    as_json: bool,
}

impl Searching {
    /// The search that the options ask for: A*, unless they name another.
    pub fn prepare(&self, names_heuristic: bool) -> Result<Searcher<'_>> {
        let search = self.search.search(Algorithm::AStar)?;
        if names_heuristic {
            ensure_informed(search.algorithm())?;
        }
        Ok(Searcher { options: self, search })
    }
}

/// A search whose options have been checked, for any number of problems.
pub struct Searcher<'a> {
    options: &'a Searching,
    search: Search,
}

impl Searcher<'_> {
    /// Searches `problem`. No heuristic means zero.
    pub fn run<P: Told>(
        &self,
        problem: &P,
        heuristic: Option<impl Heuristic<P>>,
    ) -> Result<Searched<P>> {
        let (options, as_json) = (&self.options.search, self.options.json);
        let search = self.search.clone().heuristic(OrZero(heuristic));
        let mut listing = options.all.then(|| Listing::new(as_json));
        let optima = match &mut listing {
            Some(listing) => search.run_all(problem, |solution| {
                listing.add(|| steps(&solution), || steps(&solution).join(P::SEPARATOR))
            })?,
            None if options.count => search.count(problem)?,
            None => {
                let report = search.run(problem)?;
                return Ok(Searched { report, count: None, listing, as_json });
            }
        };
        let count = Some(optima.count());
        Ok(Searched { report: optima.into_report(), count, listing, as_json })
    }
}

impl<P: Told> Searched<P> {
    /// How the search ended and what it took, for people.
    pub fn summary(&self) -> String {
        let mut text = readable::verdict(&self.report, P::STEP);
        if self.report.outcome() == Outcome::NoSolution {
            text += ": every reachable state was tried";
        } else if let Some(count) = self.count {
            text += &format!("\n{}", readable::optima(count, self.report.outcome()));
        }
        format!("{text}\n{}", readable::effort(self.report.statistics()))
    }

    /// Prints the record with what `extend` adds or, for people, what `tell` says.
    pub fn print(
        self,
        extend: impl FnOnce(Record) -> Record,
        tell: impl FnOnce(&Self) -> String,
    ) -> Result<Status> {
        let text = (!self.as_json).then(|| tell(&self));
        let moves = self.report.solution().filter(|_| self.as_json).map(steps);
        let record =
            extend(Record::of(&self.report)).with("moves", moves).with("count", self.count);
        match self.listing {
            Some(listing) => listing.finish(&record)?,
            None if self.as_json => output::json(&record)?,
            None => {}
        }
        text.into_iter().try_for_each(output::line)?;
        Ok(self.report.outcome().into())
    }
}

fn steps<S: Clone, A: Display, C: Copy>(solution: &Solution<S, A, C>) -> Vec<String> {
    solution.actions().iter().map(A::to_string).collect()
}

/// A heuristic or none, as one type, so that the searches are compiled once for both.
struct OrZero<H>(Option<H>);

impl<P: Problem, H: Heuristic<P>> Heuristic<P> for OrZero<H> {
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        self.0.as_ref().map_or(P::Cost::ZERO, |heuristic| heuristic.estimate(problem, state))
    }

    fn is_admissible(&self, problem: &P) -> bool {
        self.0.as_ref().is_none_or(|heuristic| heuristic.is_admissible(problem))
    }
}
