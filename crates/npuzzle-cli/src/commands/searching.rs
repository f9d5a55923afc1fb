//! What `river` and `maze` share: running a named search on a problem, and printing its result.

use std::fmt::{self, Display};

use anyhow::Result;
use npuzzle_core::render::Draw;
use npuzzle_core::{
    Algorithm, Cost, Heuristic, Observer, Optima, Outcome, Problem, ReportFor, Search,
};
use serde::{Serialize, Serializer};

use crate::args::{SearchArgs, ensure_informed};
use crate::drawing::DrawingArgs;
use crate::output::{self, Count, Listing, Record, Status, readable};

#[derive(Debug, clap::Args)]
pub struct Searching {
    /// Print one JSON object for each result
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub search: SearchArgs,

    #[command(flatten)]
    drawing: DrawingArgs,
}

/// A problem, and the words in which a command tells people of its solutions.
pub trait Told: Draw<Action: Display, Cost: Serialize> + Sized {
    /// What stands between the steps of a solution on one line.
    const SEPARATOR: &str;
}

/// A search that has ended.
pub struct Searched<P: Problem> {
    pub report: ReportFor<P>,
    verdict: String,
    effort: String,
    count: Option<Count>,
    listing: Option<Listing>,
    as_json: bool,
    status: Status,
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
    /// Searches `problem`. No heuristic means zero. A drawing may call the problem `subject`.
    pub fn run<P: Told>(
        &self,
        problem: &P,
        subject: Option<String>,
        heuristic: Option<impl Heuristic<P> + Display>,
    ) -> Result<Searched<P>> {
        let (options, as_json) = (&self.options.search, self.options.json);
        let (drawing, heuristic) = (&self.options.drawing, OrZero(heuristic));
        let search = self.search.clone().heuristic(&heuristic);
        let run = |observer: &mut dyn Observer<_, _, _>| {
            Ok(search.clone().observer(observer).run(problem)?)
        };
        let watched = drawing.is_wanted().then(|| drawing.watch(problem, &self.search, run));
        let (watched, drawn) = watched.transpose()?.unzip();
        let mut listing = options.all.then(|| Listing::new(as_json));
        let optima = match &mut listing {
            Some(listing) => Some(
                search
                    .clone()
                    .run_all(problem, |solution| listing.add(&Steps::<P>(solution.actions())))?,
            ),
            None => options.count.then(|| search.clone().count(problem)).transpose()?,
        };
        if let Some(mut drawn) = drawn {
            if let Some(subject) = subject {
                drawn = drawn.subject(subject);
            }
            if let Some(optima) = &optima {
                drawn = drawn.result(problem, optima.report());
            }
            let name = heuristic.0.as_ref().map_or("zero".to_owned(), ToString::to_string);
            drawing.present(drawn.heuristic(name), as_json)?;
        }
        let count = optima.as_ref().map(Count::of);
        let report = optima.map(Optima::into_report).or(watched);
        let report = report.map_or_else(|| search.run(problem), Ok)?;
        let status = drawing.status().max(report.outcome().into());
        let verdict = readable::verdict(problem, &report);
        let effort = readable::effort(problem, &report);
        Ok(Searched { report, verdict, effort, count, listing, as_json, status })
    }
}

impl<P: Told> Searched<P> {
    /// How the search ended and what it took, for people.
    pub fn summary(&self) -> String {
        let mut text = self.verdict.clone();
        if self.report.outcome() == Outcome::NoSolution {
            text += ": every reachable state was tried";
        } else if let Some(count) = self.count {
            text += &format!("\n{count}");
        }
        format!("{text}\n{}", self.effort)
    }

    /// Prints the record with what `extend` adds or, for people, what `tell` says.
    pub fn print(
        self,
        extend: impl FnOnce(Record) -> Record,
        tell: impl FnOnce(&Self) -> String,
    ) -> Result<Status> {
        if self.as_json {
            let record = extend(Record::of(&self.report)).with_count(self.count);
            let moves = self.report.solution().map(|found| Steps::<P>(found.actions()));
            record.print(self.listing, moves)?;
        } else {
            let text = tell(&self);
            self.listing.map_or(Ok(()), Listing::finish)?;
            output::line(text)?;
        }
        Ok(self.status)
    }
}

/// The steps of a solution: one line for people, and in JSON an array of strings.
struct Steps<'a, P: Problem>(&'a [P::Action]);

impl<P: Told> Display for Steps<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, step)| {
            write!(formatter, "{}{step}", if index == 0 { "" } else { P::SEPARATOR })
        })
    }
}

impl<P: Told> Serialize for Steps<'_, P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(ToString::to_string))
    }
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

    fn estimate_from_start(&self, problem: &P, state: &P::State) -> P::Cost {
        self.0
            .as_ref()
            .map_or(P::Cost::ZERO, |heuristic| heuristic.estimate_from_start(problem, state))
    }

    fn is_consistent(&self, problem: &P) -> bool {
        self.0.as_ref().is_none_or(|heuristic| heuristic.is_consistent(problem))
    }
}
