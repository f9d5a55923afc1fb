//! `npuzzle solve`.

mod printer;

use std::num::NonZero;

use anyhow::{Result, ensure};
use npuzzle_core::Algorithm;
use npuzzle_core::tiles::{HeuristicName, MoveOrder, NamedSearch, Notation, Puzzle};

use crate::args::{BoardArgs, SearchArgs, ensure_informed, one_of};
use crate::output::{self, Status, progress};
use printer::Printer;

/// Solve sliding puzzles
///
/// Boards of up to 12 cells, and 4x4, get a shortest solution. Others get the best that is found
/// within --time-limit, which is then one second by default. Any search option runs a textbook
/// algorithm instead: the one named, or else astar.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArgs,

    /// Insist on a proved shortest solution at any size, with no default time limit
    #[arg(long, conflicts_with_all = ["weight", "width"])]
    optimal: bool,

    /// Work on this many threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<NonZero<usize>>,

    /// Write moves as the blank's direction, the tile's direction or the tile's number
    #[arg(long, value_name = "NOTATION", default_value_t, value_parser = one_of(Notation::ALL))]
    moves: Notation,

    /// Print one JSON object for each board
    #[arg(long)]
    json: bool,

    /// The estimate that guides greedy, astar, idastar and beam [default: manhattan]
    #[arg(long, help_heading = "Search", ignore_case = true, value_parser = one_of(HeuristicName::ALL))]
    heuristic: Option<HeuristicName>,

    /// The order in which the blank's moves are generated [default: UDLR]
    #[arg(long, help_heading = "Search")]
    order: Option<MoveOrder>,

    #[command(flatten)]
    search: SearchArgs,
}

const EXAMPLES: &str = "\
Examples:
  npuzzle solve \"8 6 7/2 5 4/3 0 1\"
  npuzzle solve 283164705 --goal spiral --algorithm astar --heuristic misplaced
  npuzzle solve boards.txt --json
  npuzzle random --size 10x10 | npuzzle solve --time-limit 5s";

pub fn run(args: &Args) -> Result<Status> {
    let mut printer = Printer::new(args);
    let search = args.named_search()?;
    for puzzle in args.boards.puzzles()? {
        printer.each(puzzle, |puzzle, printer| run_named(&search, puzzle, args, printer))?;
    }
    Ok(printer.status())
}

fn run_named(
    search: &NamedSearch,
    puzzle: &Puzzle,
    args: &Args,
    printer: &mut Printer,
) -> Result<()> {
    progress::show("Searching", None);
    let found = if args.search.all {
        search.run_all(puzzle, |solution| printer.list(puzzle, solution.actions())).map(counted)
    } else if args.search.count {
        search.count(puzzle).map(counted)
    } else {
        search.run(puzzle).map(|report| (report, None))
    };
    match found {
        Ok((report, count)) => printer.report(puzzle, &report, count),
        Err(error) => printer.invalid(error),
    }
}

fn counted<S, A, C>(
    optima: npuzzle_core::Optima<S, A, C>,
) -> (npuzzle_core::Report<S, A, C>, Option<u128>) {
    let count = optima.count();
    (optima.into_report(), Some(count))
}

impl Args {
    fn named_search(&self) -> Result<NamedSearch> {
        let search = self.search.search(Algorithm::AStar)?;
        let algorithm = search.algorithm();
        if self.heuristic.is_some() {
            ensure_informed(algorithm)?;
        }
        ensure!(
            !self.optimal
                || !matches!(algorithm, Algorithm::Dfs | Algorithm::Greedy | Algorithm::Beam),
            "{algorithm} cannot prove a solution shortest; leave out --optimal or --algorithm"
        );
        if self.threads.is_some_and(|threads| threads.get() > 1) {
            output::notice(
                "a named algorithm runs on one thread, so that its counts are reproducible",
            );
        }
        let search = NamedSearch::new(search).heuristic(self.heuristic.unwrap_or_default());
        Ok(self.order.into_iter().fold(search, NamedSearch::order))
    }
}
