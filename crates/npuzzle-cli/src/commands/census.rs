//! `npuzzle census`.

use anyhow::Result;
use indicatif::HumanCount;
use npuzzle_core::render::Verdict;
use npuzzle_core::tiles::Size;
use serde_json::json;

use crate::args::{GoalArgs, LimitArgs};
use crate::output::{self, Status, progress, readable};

/// The length of the longest bar of the histogram.
const BAR: u64 = 40;

/// Count the boards at each distance from the goal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The size of the boards: up to 12 cells, or a single line
    #[arg(short, long, value_name = "ROWSxCOLUMNS")]
    size: Size,

    #[command(flatten)]
    goal: GoalArgs,

    /// Print one JSON object for each distance
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

const EXAMPLES: &str = "\
Examples:
  npuzzle census --size 3x3
  npuzzle census --size 3x3 --goal spiral --json";

pub fn run(args: &Args) -> Result<Status> {
    let puzzle = args.goal.solved_puzzle(args.size)?;
    progress::show("Counting", None);
    let census = puzzle.census(&args.limits.limits())?;
    let counts = census.counts();
    if args.json {
        for (distance, states) in counts.iter().enumerate() {
            output::json(&json!({ "distance": distance, "states": states }))?;
        }
    } else {
        print_histogram(counts)?;
        let greatest = readable::counted(counts.len() as u64 - 1, "move");
        output::line(format_args!(
            "{} within {greatest} of the goal",
            readable::counted(census.total(), "board")
        ))?;
    }
    let Some(reason) = census.stopped() else { return Ok(Status::Solved) };
    output::notice(format_args!(
        "stopped {}, so further distances are not counted",
        Verdict::cause(reason)
    ));
    Ok(Status::Stopped)
}

fn print_histogram(counts: &[u64]) -> Result<()> {
    let most = counts.iter().copied().max().unwrap_or(1);
    output::line(format_args!("{:>8}  {:>10}", "distance", "boards"))?;
    counts.iter().enumerate().try_for_each(|(distance, &count)| {
        let bar = "█".repeat(((count * BAR + most / 2) / most) as usize);
        output::line(
            format!("{distance:8}  {:>10}  {bar}", HumanCount(count).to_string()).trim_end(),
        )
    })
}
