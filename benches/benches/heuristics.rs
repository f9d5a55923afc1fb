//! Every heuristic under A* and IDA*, on seeded 8- and 15-puzzles of known depth.
//!
//! After criterion's timings it prints one table, with the node counts beside the times.

use std::hint::black_box;
use std::slice;
use std::time::{Duration, Instant};

use criterion::{Bencher, Criterion, SamplingMode, Throughput};
use npuzzle_core::tiles::{
    Board, BoardsAtDistance, Goal, LinearConflict, Manhattan, Misplaced, Move, PatternDatabase,
    Puzzle, RandomBoards, Report, Solver, WalkingDistance,
};
use npuzzle_core::{Algorithm, Duplicates, Heuristic, Limits, Search, Zero};

/// The heuristics that are compared. Add a line for your own.
fn entrants(goal: &Board) -> Vec<Entrant> {
    vec![
        entrant("zero", Zero),
        entrant("misplaced", Misplaced),
        entrant("manhattan", Manhattan),
        entrant("linear-conflict", LinearConflict),
        entrant("walking-distance", WalkingDistance::new(goal).expect("a size that it serves")),
        entrant("pdb", PatternDatabase::new(goal).expect("a size that it serves")),
    ]
}

/// Each size, with the optimal lengths of its sets of boards.
const SETS: [(&str, [usize; 3]); 2] = [("3x3", [8, 16, 24]), ("4x4", [20, 28, 36])];
const BOARDS_IN_A_SET: usize = 10;
const BOARDS_EVALUATED: usize = 1000;
const SEED: u64 = 1;
/// A heuristic that expands more than this on any board of a set is not timed on that set.
const MOST_NODES: u64 = 250_000;

/// The estimate of a board, a move, and the board after it.
type Slide = (u32, Move, Board);

/// What is measured of a heuristic. The calls inside are static, so none is paid for a node.
trait Measured {
    fn solve(&self, algorithm: Algorithm, puzzle: &Puzzle) -> Report;
    /// The sum of the estimates from scratch.
    fn estimate_all(&self, puzzle: &Puzzle, boards: &[Board]) -> u32;
    /// The sum of the estimates after each slide, as a search asks for them.
    fn update_all(&self, puzzle: &Puzzle, slides: &[Slide]) -> u32;
}

impl<H: Heuristic<Puzzle>> Measured for H {
    fn solve(&self, algorithm: Algorithm, puzzle: &Puzzle) -> Report {
        let is_iterative = algorithm == Algorithm::IdaStar;
        let search = Search::new(algorithm)
            .heuristic(self)
            .duplicates(if is_iterative { Duplicates::Parent } else { Duplicates::All })
            .limits(Limits::new().nodes(MOST_NODES));
        search.run(puzzle).expect("valid options")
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
struct Clock(Duration, u64);

impl Clock {
    fn measure<T>(&mut self, bencher: &mut Bencher, run: impl Fn() -> T) {
        bencher.iter_custom(|runs| {
            let start = Instant::now();
            (0..runs).for_each(|_| _ = black_box(run()));
            let elapsed = start.elapsed();
            *self = Self(self.0 + elapsed, self.1 + runs);
            elapsed
        });
    }

    /// The mean time for one of a run's `items`, unless a filter left the benchmark out.
    fn mean(&self, items: usize) -> Option<Duration> {
        (self.1 > 0).then(|| self.0.div_f64(self.1 as f64 * items as f64))
    }
}

/// Times every entrant on one set, and returns the lines of its table.
fn time_searches(
    criterion: &mut Criterion,
    title: &str,
    entrants: &[Entrant],
    algorithm: Algorithm,
    puzzles: &[Puzzle],
) -> Vec<String> {
    let mut group = criterion.benchmark_group(title);
    group.sampling_mode(SamplingMode::Flat);
    let mut lines = Vec::new();
    for (name, heuristic) in entrants {
        let solve = |puzzle| Some(heuristic.solve(algorithm, puzzle));
        let solved =
            puzzles.iter().map(|puzzle| solve(puzzle).filter(|it| it.solution().is_some()));
        let Some(reports) = solved.collect::<Option<Vec<_>>>() else {
            lines.push(format!("  {name:28} stopped at {MOST_NODES} nodes"));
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
    let puzzle = Puzzle::new(goal.clone(), Goal::Last);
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

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    let mut tables = Vec::new();
    for (size, depths) in SETS {
        let goal = Goal::Last.board(size.parse().expect("a size"));
        let (entrants, solver) = (entrants(&goal), Solver::new());
        for depth in depths {
            let boards = BoardsAtDistance::new(&goal, depth, SEED, &solver).expect("a usual depth");
            let puzzles = boards.map(|board| Puzzle::new(board.expect("no limits"), Goal::Last));
            let puzzles: Vec<_> = puzzles.take(BOARDS_IN_A_SET).collect();
            for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
                let title = format!("{size}/{algorithm}/depth-{depth}");
                let lines = time_searches(&mut criterion, &title, &entrants, algorithm, &puzzles);
                tables.push((title, lines));
            }
        }
        let title = format!("{size}/evaluation");
        let lines = time_estimates(&mut criterion, &title, &entrants, &goal);
        tables.push((title, lines));
    }
    criterion.final_summary();

    println!("{:30} {:>10} {:>10} {:>10}", "Means for one board", "Expanded", "Generated", "Time");
    for (title, lines) in tables.iter().filter(|(_, lines)| !lines.is_empty()) {
        println!("{title}\n{}", lines.join("\n"));
    }
}
