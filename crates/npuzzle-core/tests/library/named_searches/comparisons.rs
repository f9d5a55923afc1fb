//! Comparisons: rows that contradict each other, each instance's results, and options that differ.

use std::ops::ControlFlow;

use npuzzle_core::analysis::{Comparison, Table};
use npuzzle_core::tiles::{Board, Goal, Manhattan, NamedSearch, Puzzle};
use npuzzle_core::{
    Algorithm, Duplicates, FnProblem, Heuristic, Limits, Search, StopReason, Ties, from_fn,
};

use super::{named, puzzle};

const HARD: &str = "8 6 7/2 5 4/3 0 1";

fn easy_and_hard() -> [Puzzle; 2] {
    ["123/456/708", HARD].map(|board| puzzle(board, Goal::Last))
}

#[test]
fn a_false_claim_of_optimality_is_flagged_with_its_board() {
    let [any, _] = easy_and_hard();
    let inflated = from_fn(|board: &Board| 5 * Manhattan.estimate(&any, board));
    let astar = || Search::new(Algorithm::AStar);
    let table = Comparison::new()
        .row("liar", astar().heuristic(inflated.admissible()))
        .row("honest", astar().heuristic(inflated))
        .row("manhattan", astar().heuristic(Manhattan))
        .row("weighted", astar().weight(5.0).heuristic(Manhattan))
        .run([puzzle("123/456/780", Goal::Last), puzzle(HARD, Goal::Last)]);
    let counts: Vec<_> = table.rows.iter().map(|row| (row.contradicted, row.optimal)).collect();
    assert_eq!(counts, [(1, 1), (0, 1), (0, 2), (0, 1)]);
    let found = table.rows[0].contradiction.as_ref().unwrap();
    assert_eq!(found.problem, 2);
    assert!((found.refuted_by, found.cost) == (2, 31.0) && found.lower_bound > Some(31.0));
    assert!(
        table.rows.iter().all(|row| row.by_depth.keys().eq(&[0, 31])),
        "depths are the true ones"
    );
}

#[test]
fn a_false_bound_of_a_stopped_search_is_flagged() {
    let vast = from_fn(|&number: &u32| if number == 0 { 100 } else { number % 2 * 1000 });
    let problem = FnProblem::new(
        0,
        |&number: &u32| [(number + 1, 1), (number + 2, 1)],
        |&number| number == 1,
    );
    let table = Comparison::new()
        .row("vast", Search::new(Algorithm::AStar).heuristic(vast.admissible()))
        .row("none", Search::new(Algorithm::Bfs))
        .limits(Limits::new().nodes(10))
        .run([problem]);
    assert_eq!(table.rows[0].reasons, [StopReason::Nodes]);
    assert_eq!(
        table.rows[0].contradiction.as_ref().unwrap().to_string(),
        "on problem 1 it claims that no solution costs less than 100, but row 2 found one that costs 1"
    );
}

#[test]
fn each_instance_has_its_own_reports_and_a_break_ends_the_run() {
    let comparison = Comparison::new()
        .named_row(named(Algorithm::AStar))
        .own_row("own", named(Algorithm::AStar), Manhattan)
        .named_row(NamedSearch::new(Search::new(Algorithm::Bfs).weight(2.0)));
    let mut seen = Vec::new();
    let table = comparison.run_each(easy_and_hard().iter().cycle().cloned(), |instance| {
        let [Some(built_in), Some(own), None] = instance.reports() else { panic!("{instance:?}") };
        assert_eq!(built_in.statistics().generated, own.statistics().generated);
        assert_eq!((instance.table().problems, instance.table().rows[2].failed), (1, 1));
        seen.push(own.lower_bound());
        if seen.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(seen, [1, 31, 1]);
    assert_eq!((table.problems, table.rows[2].failed), (3, 3));
    assert_eq!(table.rows[1].solved.mean_length(), Some(11.0));
}

#[test]
fn a_depth_at_which_a_row_missed_a_problem_is_left_out() {
    let comparison =
        Comparison::new().named_row(named(Algorithm::Bfs)).named_row(named(Algorithm::AStar));
    let table = comparison.limits(Limits::new().nodes(50_000)).run(easy_and_hard());
    assert!(table.rows[0].by_depth.keys().eq(&[1]) && table.rows[1].by_depth.keys().eq(&[1, 31]));
}

#[test]
fn options_are_shown_where_they_set_a_row_apart() {
    let differences =
        |table: Table| table.rows.iter().map(|row| row.differences.join(", ")).collect::<Vec<_>>();
    assert_eq!(differences(Comparison::standard().run([])), [""; 17]);
    let table = Comparison::new()
        .named_row(named(Algorithm::IdaStar))
        .row("own", Search::new(Algorithm::IdaStar).heuristic(Manhattan))
        .named_row(named(Algorithm::Ucs))
        .row("own", Search::new(Algorithm::AStar).ties(Ties::Oldest).duplicates(Duplicates::Path))
        .named_row(named(Algorithm::Bfs).order("LURD".parse().unwrap()))
        .run([]);
    let expected =
        ["duplicates parent", "duplicates all", "", "duplicates path, ties oldest", "order LURD"];
    assert_eq!(differences(table), expected);
}
