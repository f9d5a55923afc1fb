//! `npuzzle completions`.

use anyhow::Result;
use clap::CommandFactory;

use crate::Cli;
use crate::output::{self, Status};

/// Print a script that completes commands and options in a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  source <(npuzzle completions bash)")]
pub struct Args {
    /// The shell that will run the script
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "npuzzle", &mut script);
    output::line(String::from_utf8(script)?.trim_end())?;
    Ok(Status::Solved)
}
