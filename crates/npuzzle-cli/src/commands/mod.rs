//! The commands, a file each.

mod check;
mod completions;
mod solve;

use anyhow::Result;

use crate::output::Status;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Solve(args) => solve::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Completions(args) => completions::run(&args),
        }
    }
}
