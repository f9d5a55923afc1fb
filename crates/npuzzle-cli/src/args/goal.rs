//! `--goal`.

use std::ffi::OsString;

use anyhow::{Context, Result};
use npuzzle_core::tiles::{Board, Goal, Size};

use crate::input::{self, advise};

#[derive(Debug, clap::Args)]
pub struct GoalArgs {
    /// The goal: last (1 2 ... 0), first (0 1 2 ...), spiral, or any board or file [default: last]
    #[arg(id = "goal", short, long, value_name = "GOAL")]
    text: Option<OsString>,
}

/// A goal for boards of any size, or one board.
pub(super) enum Target {
    Standard(Goal),
    Board(Board),
}

impl Target {
    pub fn board(&self, size: Size) -> Board {
        match self {
            Self::Standard(goal) => goal.board(size),
            Self::Board(board) => board.clone(),
        }
    }
}

impl GoalArgs {
    /// The goal for boards of `size`.
    pub fn board(&self, size: Size) -> Result<Board> {
        Ok(self.read(Some(size), None)?.unwrap_or(Target::Standard(Goal::Last)).board(size))
    }

    /// The goal, if the option is given.
    pub(super) fn read(&self, size: Option<Size>, blank: Option<&str>) -> Result<Option<Target>> {
        let Some(text) = &self.text else { return Ok(None) };
        let is_named = |goal: &&Goal| text.eq_ignore_ascii_case(goal.to_string());
        if let Some(&goal) = Goal::ALL.iter().find(is_named) {
            return Ok(Some(Target::Standard(goal)));
        }
        let reader = input::boards(std::slice::from_ref(text), size, blank)
            .context("--goal is last, first, spiral, a board or a file")?;
        Ok(Some(Target::Board(reader.single().map_err(advise).context("in --goal")?)))
    }
}
