//! The `npuzzle` command: terminal plumbing round `npuzzle-core`.

mod args;
#[cfg(feature = "mpi")]
mod cluster;
mod commands;
mod drawing;
mod files;
mod input;
mod machine;
mod output;
mod signals;

use std::process::ExitCode;

use clap::Parser;

use output::Status;

/// Solve sliding puzzles, river crossings and mazes, and study the searches that do it.
#[derive(Debug, Parser)]
#[command(name = "npuzzle", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  npuzzle solve \"8 6 7/2 5 4/3 0 1\"
  npuzzle check 134802765
  npuzzle random --size 3x3 | npuzzle compare --report lab.html
  npuzzle river missionaries

Exit codes: 0 solved, 1 unsolvable, 2 invalid input or usage, 3 stopped.";

fn main() -> ExitCode {
    let command = Cli::parse().command;
    signals::listen();
    if machine::is_rank() {
        // A launcher gives each rank a terminal, also when its own output goes to a file.
        console::set_colors_enabled(false);
        console::set_colors_enabled_stderr(false);
    }
    let result = command.run();
    output::progress::clear();
    let status = match result {
        Ok(status) if signals::was_interrupted() => status.max(Status::Stopped),
        Ok(status) => status,
        Err(error) if output::is_closed_pipe(&error) => Status::Solved,
        Err(error) => {
            output::error(format_args!("{error:#}"));
            Status::Invalid
        }
    };
    status.code().into()
}
