//! Searches that are cut short, and the memory that they hold.

use std::cell::Cell;
use std::time::Duration;

use npuzzle_core::tiles::{Board, Goal, Manhattan, NamedSearch, Puzzle, Size};
use npuzzle_core::*;

use super::{every_search, hardest};
use crate::graph::Graph;

#[test]
fn each_limit_stops_each_algorithm_and_is_named() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, reason) in [
        (Limits::new().nodes(10), StopReason::Nodes),
        (Limits::new().depth(4), StopReason::Depth),
        (Limits::new().time(Duration::ZERO), StopReason::Time),
        (Limits::new().memory(10), StopReason::Memory),
        (Limits::new().cancel(&cancel), StopReason::Cancelled),
    ] {
        for search in every_search() {
            let least = if search.algorithm().is_informed() { 21 } else { 0 };
            let report = NamedSearch::new(search.limits(limits.clone())).run(&hardest()).unwrap();
            assert_eq!(report.outcome(), Outcome::Stopped(reason));
            assert!((least..=31).contains(&report.lower_bound()));
        }
    }
}

#[test]
fn cancelling_stops_a_running_search_within_a_few_nodes() {
    let (cancel, calls) = (Cancel::new(), Cell::new(0));
    let heuristic = from_fn(|_: &Board| {
        if calls.replace(calls.get() + 1) == 5000 {
            cancel.cancel();
        }
        0
    });
    let search = Search::new(Algorithm::AStar).heuristic(heuristic);
    let report = search.limits(Limits::new().cancel(&cancel)).run(&hardest()).unwrap();
    assert_eq!(report.outcome(), Outcome::Stopped(StopReason::Cancelled));
    assert!(report.statistics().expanded < 6100);
}

#[test]
fn the_memory_limit_counts_what_large_boards_own() {
    let size = Size::new(100, 100).unwrap();
    let puzzle = Puzzle::new(Goal::First.board(size), Goal::Spiral);
    let search = Search::new(Algorithm::Bfs).limits(Limits::new().memory(2_000_000));
    let report = search.run(&puzzle).unwrap();
    assert_eq!(report.outcome(), Outcome::Stopped(StopReason::Memory));
    assert!((90..110).contains(&report.statistics().peak_stored), "a board takes 20,000 bytes");
}

#[test]
fn depth_first_search_without_a_closed_list_holds_only_its_path() {
    let search = Search::new(Algorithm::Dfs).duplicates(Duplicates::Parent);
    let report = search.limits(Limits::new().depth(15)).run(&hardest()).unwrap();
    assert!(report.statistics().expanded > 5000 && report.statistics().peak_stored < 45);
}

#[test]
fn ida_star_begins_no_pass_beyond_the_depth_limit() {
    let search = Search::new(Algorithm::IdaStar).heuristic(Manhattan);
    let report = search.limits(Limits::new().depth(20)).run(&hardest()).unwrap();
    assert_eq!(report.outcome(), Outcome::Stopped(StopReason::Depth));
    assert_eq!((report.lower_bound(), report.statistics().expanded), (21, 0));
}

#[test]
fn a_narrow_beam_that_runs_dry_was_pruned() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 5), (2, 3, 1)], 3);
    let with = |width| Search::new(Algorithm::Beam).width(width).run(&graph).unwrap().outcome();
    assert_eq!((with(1), with(2)), (Outcome::Stopped(StopReason::Pruned), Outcome::Solved));
}

#[test]
fn a_limit_leaves_anytime_search_its_best_solution() {
    let search = Search::new(Algorithm::Anytime).heuristic(Manhattan);
    let report = search.limits(Limits::new().nodes(3000)).run(&hardest()).unwrap();
    assert_eq!((report.outcome(), report.statistics().expanded), (Outcome::Solved, 3000));
    assert_eq!(report.solution().unwrap().guarantee(), Guarantee::Unproven);
    assert!((21..=31).contains(&report.lower_bound()));
}
