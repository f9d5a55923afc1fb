//! The result of each board, for people or as JSON.

use std::fmt::{self, Display};
use std::mem;
use std::ops::ControlFlow;

use anyhow::Result;
use npuzzle_core::Outcome;
use npuzzle_core::tiles::{Board, Explanation, Move, Notation, Puzzle, Report};
use serde::{Serialize, Serializer};

use super::Args;
use crate::output::{self, Listing, Record, Status, readable};

/// Prints the results of a batch, and remembers the worst.
pub struct Printer<'a> {
    args: &'a Args,
    status: Status,
    is_first: bool,
    /// The solutions of this board, under `--all`.
    listing: Option<Listing>,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args) -> Self {
        Self { args, status: Status::Solved, is_first: true, listing: None }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// Heads the result of a puzzle, which `solve` then prints. Bad input is printed in its place.
    pub fn each(
        &mut self,
        puzzle: Result<Puzzle>,
        solve: impl FnOnce(&Puzzle, &mut Self) -> Result<()>,
    ) -> Result<()> {
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            Err(error) => return self.invalid(error),
        };
        if !self.args.json {
            let gap = if mem::take(&mut self.is_first) { "" } else { "\n" };
            output::line(format_args!("{gap}{}", readable::title(puzzle.board())))?;
        }
        self.listing = self.args.search.all.then(|| Listing::new(self.args.json));
        solve(&puzzle, self)
    }

    pub fn invalid(&mut self, cause: impl Display) -> Result<()> {
        self.status = self.status.max(output::invalid(cause, self.args.json)?);
        Ok(())
    }

    /// Takes one of the optimal solutions, and prints it under `--all`.
    pub fn list(&mut self, puzzle: &Puzzle, moves: &[Move]) -> ControlFlow<()> {
        let written = Written { notation: self.args.moves, start: puzzle.board(), moves };
        match &mut self.listing {
            Some(listing) => listing.add(|| &written, || written.to_string()),
            None => ControlFlow::Continue(()),
        }
    }

    /// Prints how a search ended, with the `count` of optimal solutions if that was asked for.
    pub fn report(&mut self, puzzle: &Puzzle, report: &Report, count: Option<u128>) -> Result<()> {
        self.status = self.status.max(report.outcome().into());
        let (notation, start) = (self.args.moves, puzzle.board());
        let moves =
            report.solution().map(|found| Written { notation, start, moves: found.actions() });
        let is_unsolvable = report.outcome() == Outcome::NoSolution;
        let explanation = is_unsolvable.then(|| Explanation::of(puzzle));
        let record = Record::of(report)
            .with("board", start)
            .with("moves", moves.as_ref().filter(|_| self.args.json))
            .with("count", count)
            .with("explanation", &explanation);
        match self.listing.take() {
            Some(listing) => listing.finish(&record)?,
            None if self.args.json => output::json(&record)?,
            None => {}
        }
        match explanation {
            _ if self.args.json => Ok(()),
            Some(explanation) => output::line(readable::solvability(&explanation)),
            None => output::line(self.summary(report, moves, count)),
        }
    }

    fn summary(&self, report: &Report, moves: Option<Written>, count: Option<u128>) -> String {
        let label = if self.args.moves == Notation::Blank { "Blank moves" } else { "Tiles move" };
        let moves = moves.filter(|written| !self.args.search.all && !written.moves.is_empty());
        let lines = [
            Some(readable::verdict(report, "move")),
            moves.map(|written| format!("{label}: {written}")),
            count.map(|count| readable::optima(count, report.outcome())),
            Some(readable::effort(report.statistics())),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

/// A solution in the notation asked for. In JSON, numbers are an array and letters a string.
struct Written<'a> {
    notation: Notation,
    start: &'a Board,
    moves: &'a [Move],
}

const LEGAL: &str = "a solution stays on the board";

impl Display for Written<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.notation.write(self.start, self.moves).expect(LEGAL))
    }
}

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.notation {
            Notation::Numbers => {
                serializer.collect_seq(self.start.clone().slide_all(self.moves).expect(LEGAL))
            }
            _ => serializer.collect_str(self),
        }
    }
}
