//! The result of each board, for people or as JSON.

use std::fmt::Display;
use std::mem;
use std::ops::ControlFlow;

use anyhow::Result;
use npuzzle_core::Outcome;
use npuzzle_core::tiles::{Explanation, Move, Notation, Puzzle, Report};
use serde_json::Value;

use super::Args;
use crate::output::{self, Record, Status, readable};

/// Prints the results of a batch, and remembers the worst.
pub struct Printer<'a> {
    args: &'a Args,
    status: Status,
    is_first: bool,
    /// The solutions of this board that `--all --json` will print.
    solutions: Vec<Value>,
    /// Why listing this board's solutions broke off.
    failure: Option<anyhow::Error>,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args) -> Self {
        Self { args, status: Status::Solved, is_first: true, solutions: Vec::new(), failure: None }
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
        match puzzle {
            Ok(puzzle) => self.head(&puzzle).and_then(|()| solve(&puzzle, self)),
            Err(error) => self.invalid(error),
        }
    }

    pub fn head(&mut self, puzzle: &Puzzle) -> Result<()> {
        if self.args.json {
            return Ok(());
        }
        let gap = if mem::take(&mut self.is_first) { "" } else { "\n" };
        output::line(format_args!("{gap}{}", readable::title(puzzle.board())))
    }

    pub fn invalid(&mut self, cause: impl Display) -> Result<()> {
        self.solutions.clear();
        self.status = self.status.max(output::invalid(cause, self.args.json)?);
        Ok(())
    }

    /// Takes one of the solutions of `--all`.
    pub fn list(&mut self, puzzle: &Puzzle, moves: &[Move]) -> ControlFlow<()> {
        let listed = if self.args.json {
            self.json_moves(puzzle, moves).map(|moves| self.solutions.push(moves))
        } else {
            self.print_moves(puzzle, moves)
        };
        self.failure = listed.err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Prints how a search ended, with the `count` of optimal solutions if that was asked for.
    pub fn report(&mut self, puzzle: &Puzzle, report: &Report, count: Option<u128>) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.status = self.status.max(report.outcome().into());
        if self.args.json {
            return self.print_json(puzzle, report, count);
        }
        if !puzzle.is_solvable() {
            return output::line(readable::solvability(&Explanation::of(puzzle)));
        }
        output::line(readable::verdict(report, "move"))?;
        if let Some(solution) = report.solution().filter(|_| !self.args.search.all) {
            self.print_moves(puzzle, solution.actions())?;
        }
        if let Some(count) = count {
            output::line(readable::optima(count, report.outcome()))?;
        }
        output::line(readable::effort(report.statistics()))
    }

    fn print_moves(&self, puzzle: &Puzzle, moves: &[Move]) -> Result<()> {
        if moves.is_empty() {
            return Ok(());
        }
        let label = match self.args.moves {
            Notation::Blank => "Blank moves",
            _ => "Tiles move",
        };
        output::line(format_args!("{label}: {}", self.args.moves.write(puzzle.board(), moves)?))
    }

    fn print_json(&mut self, puzzle: &Puzzle, report: &Report, count: Option<u128>) -> Result<()> {
        let moves = report.solution().map(|solution| self.json_moves(puzzle, solution.actions()));
        let explanation =
            (report.outcome() == Outcome::NoSolution).then(|| Explanation::of(puzzle));
        let record = Record::of(report)
            .with("board", puzzle.board())
            .with("moves", moves.transpose()?)
            .with("count", count)
            .with("solutions", self.args.search.all.then(|| mem::take(&mut self.solutions)))
            .with("explanation", explanation);
        output::json(&record)
    }

    fn json_moves(&self, puzzle: &Puzzle, moves: &[Move]) -> Result<Value> {
        Ok(match self.args.moves {
            Notation::Numbers => puzzle.board().clone().slide_all(moves)?.into(),
            letters => letters.write(puzzle.board(), moves)?.into(),
        })
    }
}
