//! Every solver, under any options, says nothing that breadth-first search contradicts.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use npuzzle_core::tiles::{Board, HeuristicName, Move, NamedSearch, Puzzle, Report, Size, Solver};
use npuzzle_core::{Algorithm, Duplicates, GoalTest, Guarantee, Limits, Outcome, Search, Ties};

/// Shapes of up to this many cells are shuffled freely. Larger ones are only stirred.
const SMALL: usize = 6;

/// One solver for all inputs, so that its tables are built once.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new().threads(1));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = compare(&mut Unstructured::new(bytes));
});

fn compare(choices: &mut Unstructured) -> Result<()> {
    let Ok(size) = Size::new(choices.int_in_range(1..=6)?, choices.int_in_range(1..=6)?) else {
        return Ok(());
    };
    let goal = shuffled(size, choices)?;
    let start =
        if size.cells() <= SMALL { shuffled(size, choices)? } else { stirred(&goal, choices)? };
    let puzzle = Puzzle::between(start, goal).unwrap();
    let blind = Search::new(Algorithm::Bfs).run(&puzzle).unwrap();
    let shortest = blind.solution().map(|solution| solution.cost());
    assert_eq!(puzzle.is_solvable(), shortest.is_some());

    // Options that do not go together are an error, which is no finding.
    if let Ok(report) = named_search(choices)?.run(&puzzle) {
        judge(&puzzle, &report, shortest);
    }
    let solver = SOLVER.clone().optimal(choices.arbitrary()?).limits(limits(choices)?);
    judge(&puzzle, &solver.solve(&puzzle), shortest);
    Ok(())
}

fn shuffled(size: Size, choices: &mut Unstructured) -> Result<Board> {
    let mut tiles: Vec<u16> = (0..size.cells() as u16).collect();
    for cell in 1..tiles.len() {
        tiles.swap(cell, choices.int_in_range(0..=cell)?);
    }
    Ok(Board::new(size, &tiles).unwrap())
}

fn stirred(goal: &Board, choices: &mut Unstructured) -> Result<Board> {
    let mut board = goal.clone();
    for _ in 0..9 {
        board.slide(*choices.choose(&Move::ALL)?);
    }
    Ok(board)
}

fn limits(choices: &mut Unstructured) -> Result<Limits> {
    let limits = Limits::new().nodes(choices.int_in_range(0..=3000)?);
    Ok(if choices.ratio(1, 3)? { limits.depth(choices.int_in_range(0..=24)?) } else { limits })
}

fn named_search(choices: &mut Unstructured) -> Result<NamedSearch> {
    let search = Search::new(*choices.choose(Algorithm::ALL)?)
        .goal_test(*choices.choose(GoalTest::ALL)?)
        .duplicates(*choices.choose(Duplicates::ALL)?)
        .ties(*choices.choose(Ties::ALL)?)
        .limits(limits(choices)?);
    let search = match search.algorithm() {
        Algorithm::AStar | Algorithm::IdaStar => {
            search.weight(*choices.choose(&[1.0, 1.1, 1.5, 4.0])?)
        }
        Algorithm::Beam => search.width(choices.int_in_range(1..=20)?),
        _ => search,
    };
    // The others build tables for each goal, which would take nearly all of the time.
    let heuristics = [
        HeuristicName::Zero,
        HeuristicName::Misplaced,
        HeuristicName::Manhattan,
        HeuristicName::LinearConflict,
    ];
    Ok(NamedSearch::new(search).heuristic(*choices.choose(&heuristics)?))
}

/// Holds every claim of `report` against the length of a `shortest` solution.
fn judge(puzzle: &Puzzle, report: &Report, shortest: Option<u32>) {
    assert_eq!(report.outcome() == Outcome::NoSolution, shortest.is_none());
    let Some(shortest) = shortest else { return };
    assert!(report.lower_bound() <= shortest);
    let Some(solution) = report.solution() else {
        return assert_ne!(report.outcome(), Outcome::Solved);
    };
    puzzle.verify(solution.actions()).unwrap();
    match solution.guarantee() {
        Guarantee::Optimal => assert_eq!(solution.cost(), shortest),
        Guarantee::Bounded(weight) => {
            assert!(f64::from(solution.cost()) <= weight * f64::from(shortest));
        }
        _ => {}
    }
}
