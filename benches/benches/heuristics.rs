//! Every heuristic under A* and IDA*, on seeded 8- and 15-puzzles of known depth.
//!
//! With `BOARDS=FILE` it takes the boards in that file in their place. `GOAL` then names their goal,
//! and `MAX_NODES` raises the limit on each search.
//!
//! After criterion's timings it prints one table, with the node counts beside the times.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::io::BufReader;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, slice};

use criterion::{Bencher, Criterion, SamplingMode, Throughput};
use npuzzle_benches::instances::korf_100;
use npuzzle_core::tiles::{
    Board, BoardsAtDistance, Goal, LinearConflict, Manhattan, Misplaced, Move, NamedSearch,
    PatternDatabase, Puzzle, RandomBoards, Reader, Report, Solver, WalkingDistance,
};
use npuzzle_core::{Algorithm, Duplicates, Heuristic, Limits, Search, Zero};

/// The heuristics that are compared. Add a line for your own.
fn entrants(goal: &Board) -> Vec<Entrant> {
    let mut entrants = vec![
        entrant("zero", Zero),
        entrant("misplaced", Misplaced),
        entrant("manhattan", Manhattan),
        entrant("linear-conflict", LinearConflict),
    ];
    // These two serve only the smaller sizes.
    entrants.extend(WalkingDistance::new(goal).map(|tables| entrant("walking-distance", tables)));
    entrants.extend(PatternDatabase::new(goal).map(|tables| entrant("pdb", tables)));
    entrants
}

/// Each size, with the optimal lengths of its sets of boards.
const SETS: [(&str, [usize; 3]); 2] = [("3x3", [8, 16, 24]), ("4x4", [20, 28, 36])];
const ALGORITHMS: [Algorithm; 2] = [Algorithm::AStar, Algorithm::IdaStar];
const BOARDS_IN_A_SET: usize = 10;
const BOARDS_EVALUATED: usize = 1000;
const SEED: u64 = 1;
/// A heuristic that expands more than this on any board of a set is not timed on that set.
const USUAL_MAX_NODES: u64 = 250_000;

/// Puzzles with one goal, in named sets.
struct Workload {
    goal: Board,
    sets: Vec<(String, Vec<Puzzle>)>,
}

/// A title, and the lines under it.
type Section = (String, Vec<String>);

/// The estimate of a board, a move, and the board after it.
type Slide = (u32, Move, Board);

/// What is measured of a heuristic. The calls inside are static, so none is paid for a node.
trait Measured {
    fn solve(&self, search: &NamedSearch, puzzle: &Puzzle) -> Report;
    /// The sum of the estimates from scratch.
    fn estimate_all(&self, puzzle: &Puzzle, boards: &[Board]) -> u32;
    /// The sum of the estimates after each slide, as a search asks for them.
    fn update_all(&self, puzzle: &Puzzle, slides: &[Slide]) -> u32;
}

impl<H: Heuristic<Puzzle>> Measured for H {
    fn solve(&self, search: &NamedSearch, puzzle: &Puzzle) -> Report {
        search.run_with_heuristic(puzzle, self).expect("valid options")
    }

    fn estimate_all(&self, puzzle: &Puzzle, boards: &[Board]) -> u32 {
        boards.iter().map(|board| self.estimate(puzzle, black_box(board))).sum()
    }

    fn update_all(&self, puzzle: &Puzzle, slides: &[Slide]) -> u32 {
        let update = |(before, step, child): &Slide| self.update(puzzle, *before, step, child);
        slides.iter().map(black_box).map(update).sum()
    }
}

type Entrant = (&'static str, Box<dyn Measured>);

fn entrant(name: &'static str, heuristic: impl Heuristic<Puzzle> + 'static) -> Entrant {
    (name, Box::new(heuristic))
}

/// The time and the runs of everything that criterion has asked of one benchmark.
#[derive(Default)]
struct Clock {
    elapsed: Duration,
    runs: u64,
}

impl Clock {
    fn measure<T>(&mut self, bencher: &mut Bencher, run: impl Fn() -> T) {
        bencher.iter_custom(|runs| {
            let start = Instant::now();
            (0..runs).for_each(|_| _ = black_box(run()));
            let elapsed = start.elapsed();
            self.elapsed += elapsed;
            self.runs += runs;
            elapsed
        });
    }

    /// The mean time for one of a run's `items`, unless a filter left the benchmark out.
    fn mean(&self, items: usize) -> Option<Duration> {
        (self.runs > 0).then(|| self.elapsed.div_f64(self.runs as f64 * items as f64))
    }
}

/// Times every entrant on one set, and returns the lines of its table.
fn time_searches(
    criterion: &mut Criterion,
    title: &str,
    entrants: &[Entrant],
    search: &NamedSearch,
    puzzles: &[Puzzle],
) -> Vec<String> {
    let mut group = criterion.benchmark_group(title);
    group.sampling_mode(SamplingMode::Flat);
    let mut lines = Vec::new();
    for (name, heuristic) in entrants {
        let solve = |puzzle| Some(heuristic.solve(search, puzzle));
        let solved =
            puzzles.iter().map(|puzzle| solve(puzzle).filter(|it| it.solution().is_some()));
        let Some(reports) = solved.collect::<Option<Vec<_>>>() else {
            lines.push(format!("  {name:28} stopped at the limit on nodes"));
            continue;
        };
        let total = |count: fn(&Report) -> u64| reports.iter().map(count).sum::<u64>();
        let expanded = total(|report| report.statistics().expanded);
        let generated = total(|report| report.statistics().generated);

        let mut clock = Clock::default();
        group.throughput(Throughput::Elements(generated)).bench_function(*name, |bencher| {
            clock.measure(bencher, || {
                puzzles.iter().for_each(|puzzle| _ = black_box(solve(puzzle)))
            });
        });
        let [expanded, generated] = [expanded, generated].map(|sum| sum / puzzles.len() as u64);
        let line = |time| format!("  {name:28} {expanded:10} {generated:10} {time:>10.1?}");
        lines.extend(clock.mean(puzzles.len()).map(line));
    }
    lines
}

/// Times every entrant's estimate of a random board, from scratch and after one move.
fn time_estimates(
    criterion: &mut Criterion,
    title: &str,
    entrants: &[Entrant],
    goal: &Board,
) -> Vec<String> {
    let puzzle = Puzzle::between(goal.clone(), goal.clone()).expect("one size");
    let boards: Vec<_> = RandomBoards::new(goal, SEED).take(BOARDS_EVALUATED).collect();
    let mut group = criterion.benchmark_group(title);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(boards.len() as u64));
    let mut lines = Vec::new();
    for (name, heuristic) in entrants {
        let slide = |board: &Board| {
            let before = heuristic.estimate_all(&puzzle, slice::from_ref(board));
            Move::ALL.into_iter().find_map(|step| Some((before, step, board.moved(step)?)))
        };
        let slides: Vec<_> = boards.iter().filter_map(slide).collect();
        let mut time = |way: &str, run: &dyn Fn() -> u32| {
            let (mut clock, name) = (Clock::default(), format!("{name}/{way}"));
            group.bench_function(&name, |bencher| clock.measure(bencher, run));
            lines.extend(clock.mean(boards.len()).map(|time| format!("  {name:50} {time:>10.1?}")));
        };
        time("estimate", &|| heuristic.estimate_all(&puzzle, &boards));
        time("update", &|| heuristic.update_all(&puzzle, &slides));
    }
    lines
}

/// Times the same nodes three ways: with the built-in Manhattan distance, with Manhattan distance as
/// a caller's heuristic, and through the generic search. The second should take at most three times
/// as long as the first.
fn time_overhead(criterion: &mut Criterion, algorithm: Algorithm) -> Section {
    let puzzle = &korf_100()[11].puzzle;
    let is_iterative = algorithm == Algorithm::IdaStar;
    let duplicates = if is_iterative { Duplicates::Parent } else { Duplicates::All };
    let search = Search::new(algorithm).duplicates(duplicates);
    let named = NamedSearch::new(search.clone());
    let title = format!("overhead/{algorithm}");
    let mut group = criterion.benchmark_group(&title);
    group.sampling_mode(SamplingMode::Flat);
    let mut lines = Vec::new();
    let mut time = |name: &str, run: &dyn Fn() -> Option<Report>| {
        let mut clock = Clock::default();
        group.bench_function(name, |bencher| {
            clock.measure(bencher, || run().expect("valid options"))
        });
        lines.extend(clock.mean(1).map(|time| format!("  {name:50} {time:>10.1?}")));
    };
    time("built-in", &|| named.run(puzzle).ok());
    time("own", &|| named.run_with_heuristic(puzzle, Manhattan).ok());
    time("generic", &|| search.clone().heuristic(Manhattan).run(puzzle).ok());
    (title, lines)
}

fn seeded_workloads() -> Result<Vec<Workload>, Box<dyn Error>> {
    let solver = Solver::new();
    let mut workloads = Vec::new();
    for (size, depths) in SETS {
        let goal = Goal::Last.board(size.parse()?);
        let mut sets = Vec::new();
        for depth in depths {
            let boards = BoardsAtDistance::new(&goal, depth, SEED, &solver)?.take(BOARDS_IN_A_SET);
            let puzzles = boards.map(|board| board.map(|board| Puzzle::new(board, Goal::Last)));
            sets.push((format!("depth-{depth}"), puzzles.collect::<Result<_, _>>()?));
        }
        workloads.push(Workload { goal, sets });
    }
    Ok(workloads)
}

/// A workload for each size in the file. Cargo runs a benchmark in its own folder, so a relative
/// path is taken from the root of the workspace.
fn read_workloads(path: &Path, goal: &str) -> Result<Vec<Workload>, Box<dyn Error>> {
    let file = File::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path))?;
    let mut by_size = BTreeMap::<_, Vec<_>>::new();
    for board in Reader::new(BufReader::new(file)) {
        let puzzle = match goal.parse::<Goal>() {
            Ok(standard) => Puzzle::new(board?, standard),
            Err(_) => {
                let goal = goal.parse().or(Err("GOAL must be last, first, spiral or a board"))?;
                Puzzle::between(board?, goal)?
            }
        };
        if !puzzle.is_solvable() {
            return Err(format!("{} cannot reach the goal {goal}; set GOAL", puzzle.board()).into());
        }
        by_size.entry(puzzle.size()).or_default().push(puzzle);
    }
    let workload = |puzzles: Vec<Puzzle>| Workload {
        goal: puzzles[0].goal().clone(),
        sets: vec![("file".to_owned(), puzzles)],
    };
    Ok(by_size.into_values().map(workload).collect())
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    let max_nodes = env::var("MAX_NODES").map_or(Ok(USUAL_MAX_NODES), |nodes| nodes.parse());
    let limits = Limits::new().nodes(max_nodes.or(Err("MAX_NODES must be a whole number"))?);
    let file = env::var_os("BOARDS");
    let workloads = match &file {
        Some(path) => read_workloads(path.as_ref(), env::var("GOAL").as_deref().unwrap_or("last"))
            .map_err(|error| format!("{}: {error}", path.display()))?,
        None => seeded_workloads()?,
    };

    let mut sections: Vec<Section> = Vec::new();
    for Workload { goal, sets } in workloads {
        let entrants = entrants(&goal);
        for (name, puzzles) in sets {
            for algorithm in ALGORITHMS {
                let title = format!("{}/{algorithm}/{name}", goal.size());
                let search = NamedSearch::new(Search::new(algorithm).limits(limits.clone()));
                let lines = time_searches(&mut criterion, &title, &entrants, &search, &puzzles);
                sections.push((title, lines));
            }
        }
        let title = format!("{}/evaluation", goal.size());
        let lines = time_estimates(&mut criterion, &title, &entrants, &goal);
        sections.push((title, lines));
    }
    if file.is_none() {
        sections.extend(ALGORITHMS.map(|algorithm| time_overhead(&mut criterion, algorithm)));
    }
    criterion.final_summary();

    println!("{:30} {:>10} {:>10} {:>10}", "Means for one board", "Expanded", "Generated", "Time");
    for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        println!("{title}\n{}", lines.join("\n"));
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
