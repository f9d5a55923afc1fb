//! `npuzzle maze`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use console::{Term, style};
use npuzzle_core::maze::{
    Cell, Direction, Distance, End, Grid, Maze, MazeError, Movement, Scenario,
};
use npuzzle_core::tiles::MoveOrder;
use npuzzle_core::{Guarantee, Problem};

use super::searching::{Searched, Searcher, Searching, Told};
use crate::input::{self, name};
use crate::machine;
use crate::output::{self, Record, Status};

/// Room for the largest maze, drawn in characters of three bytes.
const MAX_BYTES: u64 = 4 * Grid::MAX_CELLS as u64;
/// Scenario files round their costs, some to two decimals.
const COST_TOLERANCE: f64 = 0.01;

/// Find the shortest path through a text maze or a Moving AI map
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The maze, or - for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,

    /// Start at this column and row; the top left is 0,0 [default: the S or A]
    #[arg(long, value_name = "X,Y")]
    from: Option<Cell>,

    /// End at this column and row [default: the E, G or B]
    #[arg(long, value_name = "X,Y")]
    to: Option<Cell>,

    /// Also step diagonally, at a cost of the square root of two, without cutting corners
    #[arg(long)]
    diagonal: bool,

    /// Solve each scenario of a Moving AI .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scenarios: Option<PathBuf>,

    /// The estimate that guides astar, which is the default, and the other informed searches
    /// [default: manhattan, or octile with --diagonal]
    #[arg(long, ignore_case = true)]
    heuristic: Option<Estimate>,

    /// The order in which steps are tried; diagonal ones come last
    #[arg(long, default_value_t)]
    order: MoveOrder,

    #[command(flatten)]
    searching: Searching,
}

const EXAMPLES: &str = "\
A text maze has # for walls, spaces or dots for floor, S or A for the start, and E, G or B for the goal.

Examples:
  npuzzle maze maze.txt
  npuzzle maze arena.map --from 1,11 --to 40,30 --diagonal
  npuzzle maze arena.map --diagonal --scenarios arena.map.scen --json";

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Estimate {
    Zero,
    Manhattan,
    Octile,
}

impl Told for Maze {
    const STEP: &str = "move";
    const SEPARATOR: &str = " ";
}

pub fn run(args: &Args) -> Result<Status> {
    let searcher = args.searching.prepare(args.heuristic.is_some())?;
    let grid: Grid =
        input::read(&args.file, MAX_BYTES)?.parse().with_context(|| name(&args.file))?;
    if let Some(path) = &args.scenarios {
        return run_scenarios(&grid, path, args, &searcher);
    }
    let end = |given: Option<Cell>, end| given.map_or_else(|| grid.marked(end), Ok).map_err(advise);
    let maze = Maze::new(&grid, end(args.from, End::Start)?, end(args.to, End::Goal)?)?;
    let tell = |searched: &Searched<Maze>| drawing(&maze, searched) + &searched.summary();
    args.search(&maze, &searcher)?.print(|record| with_ends(record, &maze), tell)
}

fn run_scenarios(grid: &Grid, path: &Path, args: &Args, searcher: &Searcher) -> Result<Status> {
    let text = input::read(path, MAX_BYTES)?;
    let scenarios = Scenario::parse_all(&text).with_context(|| name(path))?;
    if !args.diagonal {
        output::notice("the costs in a scenario file assume --diagonal, so they are not compared");
    }
    let mut status = Status::Solved;
    for scenario in scenarios.take_while(|_| !machine::cancel().is_cancelled()) {
        let posed = scenario.map_err(|error| error.to_string()).and_then(|scenario| {
            let maze = scenario
                .maze(grid)
                .map_err(|error| format!("line {}: {error}", scenario.line()))?;
            Ok((maze, scenario.cost()))
        });
        status = status.max(match posed {
            Ok((maze, cost)) => run_scenario(&maze, args.diagonal.then_some(cost), args, searcher)?,
            Err(cause) => output::invalid(cause, args.searching.json)?,
        });
    }
    Ok(status)
}

fn run_scenario(
    maze: &Maze,
    expected: Option<f64>,
    args: &Args,
    searcher: &Searcher,
) -> Result<Status> {
    let tell = |searched: &Searched<Maze>| {
        let summary = searched.summary().replace('\n', "; ");
        let optimal =
            searched.report.solution().filter(|found| found.guarantee() == Guarantee::Optimal);
        let dispute = match optimal.zip(expected) {
            Some((found, cost)) if (found.cost() - cost).abs() > COST_TOLERANCE => {
                format!("; {}", style(format!("the file says {cost}")).yellow())
            }
            _ => String::new(),
        };
        format!("{:>7} to {:7}  {summary}{dispute}", maze.start(), maze.goal())
    };
    args.search(maze, searcher)?
        .print(|record| with_ends(record, maze).with("expected_cost", expected), tell)
}

impl Args {
    fn search(&self, maze: &Maze, searcher: &Searcher) -> Result<Searched<Maze>> {
        let movement = if self.diagonal { Movement::EightWay } else { Movement::FourWay };
        let heuristic = match self.heuristic {
            None => Some(movement.distance()),
            Some(Estimate::Zero) => None,
            Some(Estimate::Manhattan) => Some(Distance::Manhattan),
            Some(Estimate::Octile) => Some(Distance::Octile),
        };
        // The four moves of tiles and the first four directions are listed alike.
        let order = self.order.moves().map(|step| Direction::ALL[step as usize]);
        let maze = maze.clone().with_movement(movement).with_order(&order);
        // A picture gets passed on, so it does not tell which folder the maze was in.
        let file = self.file.file_name().map_or(self.file.as_path(), Path::new);
        searcher.run(&maze, name(file), heuristic)
    }
}

/// Adds the way to mend a missing or repeated mark.
fn advise(error: MazeError) -> anyhow::Error {
    match error {
        MazeError::Unmarked(End::Start) => {
            anyhow!("{error}: pass --from X,Y, or in a text maze mark it S or A")
        }
        MazeError::Unmarked(End::Goal) => {
            anyhow!("{error}: pass --to X,Y, or in a text maze mark it E, G or B")
        }
        MazeError::MarkedTwice { end: End::Start, .. } => {
            anyhow!("{error}; choose with --from X,Y")
        }
        MazeError::MarkedTwice { end: End::Goal, .. } => anyhow!("{error}; choose with --to X,Y"),
        _ => error.into(),
    }
}

fn with_ends(record: Record, maze: &Maze) -> Record {
    let pair = |cell: Cell| [cell.x, cell.y];
    record.with("from", pair(maze.start())).with("to", pair(maze.goal()))
}

/// The maze with its path, unless there is no path or a terminal would fold the lines.
fn drawing(maze: &Maze, searched: &Searched<Maze>) -> String {
    let Some(solution) = searched.report.solution() else { return String::new() };
    let columns = Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    if columns.is_some_and(|columns| columns < maze.grid().width()) {
        output::notice("the maze is wider than the terminal; send the output to a file to see it");
        return String::new();
    }
    maze.draw(solution.states()).replace('*', &style('*').green().bold().to_string())
}
