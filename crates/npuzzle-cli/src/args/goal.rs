//! `--goal`.

use std::ffi::OsString;

use anyhow::{Context, Result};
use npuzzle_core::tiles::{Board, Goal, Size};

use super::boards::{advise, reader};

#[derive(Debug, clap::Args)]
pub struct GoalArgs {
    /// The goal: last (1 2 ... 0), first (0 1 2 ...), spiral, or any board or file
    #[arg(id = "goal", short, long, value_name = "GOAL", default_value = "last")]
    text: OsString,
}

/// A goal for boards of any size, or one board.
pub(super) enum Target {
    Standard(Goal),
    Board(Board),
}

impl GoalArgs {
    /// The goal for boards of `size`.
    pub fn board(&self, size: Size) -> Result<Board> {
        Ok(match self.read(Some(size))? {
            Target::Standard(goal) => goal.board(size),
            Target::Board(board) => board,
        })
    }

    pub(super) fn read(&self, size: Option<Size>) -> Result<Target> {
        let is_named = |goal: &&Goal| self.text.eq_ignore_ascii_case(goal.to_string());
        if let Some(&goal) = Goal::ALL.iter().find(is_named) {
            return Ok(Target::Standard(goal));
        }
        let reader = reader(std::slice::from_ref(&self.text), size)
            .context("--goal is last, first, spiral, a board or a file")?;
        Ok(Target::Board(reader.single().map_err(advise).context("in --goal")?))
    }
}
