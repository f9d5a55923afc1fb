//! The commands, a file each.

mod census;
mod check;
mod compare;
mod completions;
mod maze;
mod random;
mod river;
mod searching;
mod solve;
mod tables;

use anyhow::Result;

use crate::output::Status;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Random(random::Args),
    Compare(compare::Args),
    Census(census::Args),
    River(river::Args),
    Maze(maze::Args),
    Tables(tables::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Solve(args) => solve::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Random(args) => random::run(&args),
            Self::Compare(args) => compare::run(&args),
            Self::Census(args) => census::run(&args),
            Self::River(args) => river::run(&args),
            Self::Maze(args) => maze::run(&args),
            Self::Tables(args) => tables::run(&args),
            Self::Completions(args) => completions::run(&args),
        }
    }
}
