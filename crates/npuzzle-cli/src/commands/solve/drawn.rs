//! Solving one board at a time, while showing how.

use anyhow::Result;
use npuzzle_core::Algorithm;
use npuzzle_core::tiles::Puzzle;

use super::Args;
use super::printer::Printer;
use crate::output::progress;

pub fn run(args: &Args, printer: &mut Printer) -> Result<()> {
    let named = args.names_a_search().then(|| args.named_search()).transpose()?;
    let search = args.search.search(Algorithm::AStar)?;
    let heuristic = args.heuristic.unwrap_or_default();
    let (drawing, solver) = (&args.drawing, args.solver());

    let solve = |puzzle: &Puzzle, printer: &mut Printer| {
        progress::show("Searching", None);
        let drawn = match &named {
            Some(named) => drawing
                .watch(puzzle, &search, |observer| Ok(named.run_observed(puzzle, observer)?))
                .map(|(report, drawn)| (report, drawn.heuristic(heuristic))),
            None if drawing.needs_steps() => Ok(solver.illustrate(puzzle, drawing.max_drawn)),
            None => drawing.watch(puzzle, &search, |_| Ok(solver.solve(puzzle))),
        };
        let (report, drawn) = match drawn {
            Ok(drawn) => drawn,
            Err(error) => return printer.invalid(error),
        };
        drawing.present(&drawn, args.json)?;
        if !args.wants_optima() {
            return printer.report(puzzle, &report, None);
        }
        match super::search(&solver, named.as_ref(), puzzle, args, printer) {
            Ok((report, count)) => printer.report(puzzle, &report, count),
            Err(error) => printer.invalid(error),
        }
    };
    args.boards.puzzles()?.try_for_each(|puzzle| printer.each(puzzle, solve))
}
