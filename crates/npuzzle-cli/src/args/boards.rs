//! Where puzzles come from: INPUT, and the options that say how to read it.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use npuzzle_core::tiles::{Board, Goal, Puzzle, Size};

use super::goal::{GoalArgs, Target};
use crate::input::{self, advise};
use crate::{machine, output};

#[derive(Debug, clap::Args)]
pub struct BoardArgs {
    /// A board, a file of boards, or - for standard input [default: -]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Vec<OsString>,

    /// The size of the boards, where a flat list does not tell it
    #[arg(short, long, value_name = "ROWSxCOLUMNS")]
    size: Option<Size>,

    #[command(flatten)]
    pub goal: GoalArgs,

    /// Read the boards in pairs: a start, then its goal
    #[arg(long, conflicts_with = "goal")]
    with_goals: bool,

    /// The symbol that stands for the blank
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    blank: Option<String>,

    /// The first row is column headings, though it could pass for a board
    #[arg(long)]
    header: bool,

    /// The first row is a board, though it could pass for column headings
    #[arg(long, conflicts_with = "header")]
    no_header: bool,

    /// The CSV column or JSON key that holds the board, where several could
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
}

impl BoardArgs {
    /// The puzzles, each read when it is asked for, until the input ends or the work is cancelled.
    /// An item that is an error belongs in [`output::invalid`], and the batch goes on.
    pub fn puzzles(&self) -> Result<impl Iterator<Item = Result<Puzzle>> + Send + use<>> {
        let target = self.goal.read(self.size, self.blank.as_deref())?;
        let size = match &target {
            Some(Target::Board(goal)) => Some(goal.size()),
            _ => self.size,
        };
        let rules = self.goal.rules.clone();
        let mut boards =
            input::boards(&self.input, size, self.blank.as_deref())?.alike(rules.alike);
        if self.header || self.no_header {
            boards = boards.header(self.header);
        }
        if let Some(name) = &self.field {
            boards = boards.field(name);
        }
        if self.input.is_empty() && io::stdin().is_terminal() {
            output::notice("reading boards from the keyboard; end with Ctrl-D");
        }
        let puzzles: Box<dyn Iterator<Item = Result<Puzzle>> + Send> = if self.with_goals {
            Box::new(boards.with_goals().map(|puzzle| puzzle.map_err(advise)))
        } else {
            Box::new(boards.starts().map(move |start| {
                let (start, labelled) = start.map_err(advise)?;
                puzzle(start, labelled, target.as_ref())
            }))
        };
        let puzzles = puzzles.map(move |puzzle| rules.apply(puzzle?));
        Ok(puzzles.take_while(|_| !machine::cancel().is_cancelled()))
    }
}

/// The puzzle from `start` to the goal that the input labels or `--goal` gives. They must agree.
fn puzzle(start: Board, labelled: Option<Board>, target: Option<&Target>) -> Result<Puzzle> {
    let given = target.map(|target| target.board(&start));
    if let (Some(labelled), Some(given)) = (&labelled, &given) {
        ensure!(labelled == given, "the input's goal is {labelled}, but --goal is {given}");
    }
    Ok(match labelled.or(given) {
        Some(goal) => Puzzle::between(start, goal)?,
        None => Puzzle::new(start, Goal::Last),
    })
}
