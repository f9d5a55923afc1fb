//! Where puzzles come from: INPUT, `--size`, `--goal` and `--with-goals`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::{Result, anyhow};
use npuzzle_core::tiles::{ParseError, Puzzle, Reader, Size};

use super::goal::{GoalArgs, Target};
use crate::input::{self, Text};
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
    goal: GoalArgs,

    /// Read the boards in pairs: a start, then its goal
    #[arg(long, conflicts_with = "goal")]
    with_goals: bool,
}

impl BoardArgs {
    /// The puzzles, each read when it is asked for, until the input ends or the work is cancelled.
    /// An item that is an error belongs in [`output::invalid`], and the batch goes on.
    pub fn puzzles(&self) -> Result<impl Iterator<Item = Result<Puzzle>> + Send + use<>> {
        let target = self.goal.read(self.size)?;
        let size = match &target {
            Target::Standard(_) => self.size,
            Target::Board(goal) => Some(goal.size()),
        };
        let boards = reader(&self.input, size)?;
        if self.input.is_empty() && io::stdin().is_terminal() {
            output::notice("reading boards from the keyboard; end with Ctrl-D");
        }
        let puzzles: Box<dyn Iterator<Item = Result<Puzzle>> + Send> = if self.with_goals {
            Box::new(boards.with_goals().map(|puzzle| puzzle.map_err(advise)))
        } else {
            Box::new(boards.map(move |board| match (board.map_err(advise)?, &target) {
                (board, Target::Standard(goal)) => Ok(Puzzle::new(board, *goal)),
                (board, Target::Board(goal)) => Ok(Puzzle::between(board, goal.clone())?),
            }))
        };
        Ok(puzzles.take_while(|_| !machine::cancel().is_cancelled()))
    }
}

pub(super) fn reader(words: &[OsString], size: Option<Size>) -> Result<Reader<Text>> {
    let reader = Reader::new(input::open_boards(words)?);
    Ok(match size {
        Some(size) => reader.size(size),
        None => reader,
    })
}

/// Adds the option that would mend the fault, if there is one.
pub(super) fn advise(error: ParseError) -> anyhow::Error {
    if error.needs_size() { anyhow!("{error}: pass --size ROWSxCOLUMNS") } else { error.into() }
}
