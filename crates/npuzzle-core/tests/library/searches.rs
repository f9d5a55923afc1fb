//! Faults that other solvers have shipped, and bad options.

mod control;
mod limits;
mod own_lists;

use std::cell::Cell;
use std::hash::{Hash, Hasher, RandomState};
use std::ops::ControlFlow;
use std::time::Duration;

use npuzzle_core::lists::HashClosed;
use npuzzle_core::tiles::{Board, Goal, Manhattan, Misplaced, NamedSearch, Puzzle};
use npuzzle_core::*;

use crate::graph::Graph;

fn cost<S: Clone, A, C: Cost>(report: Result<Report<S, A, C>, SearchError>) -> Option<C> {
    report.unwrap().solution().map(Solution::cost)
}

fn every_search() -> impl Iterator<Item = Search> {
    Algorithm::ALL.iter().copied().map(Search::new)
}

fn hardest() -> Puzzle {
    Puzzle::new("8 6 7/2 5 4/3 0 1".parse().unwrap(), Goal::Last)
}

#[test]
fn a_star_reopens_closed_nodes() {
    let graph = Graph::new(&[(0, 1, 3), (1, 2, 3), (2, 3, 3), (0, 2, 8), (0, 3, 10)], 3);
    let heuristic = from_fn(|&vertex: &usize| [9, 6, 0, 0][vertex]).admissible();
    assert_eq!(cost(Search::new(Algorithm::AStar).heuristic(heuristic).run(&graph)), Some(9));
}

#[test]
fn ida_star_takes_no_goal_beyond_its_bound() {
    let graph = Graph::new(&[(0, 2, 10), (0, 1, 1), (1, 2, 1)], 2);
    for &goal_test in GoalTest::ALL {
        assert_eq!(cost(Search::new(Algorithm::IdaStar).goal_test(goal_test).run(&graph)), Some(2));
    }
}

#[test]
fn iterative_searches_end_when_the_goal_is_walled_off() {
    let mut grid = Graph::grid(6);
    grid.edges.retain(|edge| edge.1 != 35);
    for algorithm in [Algorithm::Iddfs, Algorithm::IdaStar] {
        let report = Search::new(algorithm).limits(Limits::new().nodes(1000)).run(&grid).unwrap();
        assert_eq!(report.outcome(), Outcome::NoSolution);
    }
}

#[test]
fn a_cycle_of_zero_cost_adds_no_solution() {
    let graph = Graph::new(&[(0, 1, 1), (1, 1, 0), (1, 2, 1)], 2);
    let optima = Search::new(Algorithm::AStar).count(&graph).unwrap();
    assert_eq!((optima.count(), optima.report().lower_bound()), (1, 2));
}

#[test]
fn solutions_are_counted_without_listing_until_the_count_overflows() {
    let doublings = |times: usize| {
        let free_loop = |at| [(at, at + 1000, 0), (at + 1000, at, 0)];
        let edges = (0..times).flat_map(|at| [[(at, at + 1, 1); 2], free_loop(at)]).flatten();
        let graph = Graph::new(&edges.collect::<Vec<_>>(), times);
        let optima = Search::new(Algorithm::Ucs).count(&graph).unwrap();
        (optima.count(), optima.is_saturated(), cost(Ok(optima.into_report())))
    };
    assert_eq!(doublings(127), (1 << 127, false, Some(127)));
    assert_eq!(doublings(128), (u128::MAX, true, Some(128)));
    // The ways to order 19 steps right and 19 down.
    let optima = Search::new(Algorithm::Bfs).count(&Graph::grid(20)).unwrap();
    assert_eq!(optima.count(), 35_345_263_800);
}

#[test]
fn a_listing_ends_when_the_caller_or_a_limit_says() {
    let (grid, cancel) = (Graph::grid(20), Cancel::new());
    let optima = Search::new(Algorithm::Bfs).run_all(&grid, |_| ControlFlow::Break(())).unwrap();
    assert_eq!((optima.count(), optima.report().outcome()), (1, Outcome::Solved));
    let search = Search::new(Algorithm::Bfs).limits(Limits::new().cancel(&cancel));
    let optima = search.run_all(&grid, |_| {
        cancel.cancel();
        ControlFlow::Continue(())
    });
    assert_eq!(optima.unwrap().report().outcome(), Outcome::Stopped(StopReason::Cancelled));
}

#[test]
fn float_costs_work() {
    let graph = Graph::new(&[(0, 1, 0.6), (1, 2, 0.6), (0, 2, 1.3)], 2);
    assert_eq!(cost(Search::new(Algorithm::AStar).run(&graph)), Some(1.2));
}

#[test]
fn bad_costs_are_errors() {
    fn error<C: Cost>(search: &Search, step: C) -> SearchError {
        search.clone().run(&Graph::new(&[(0, 1, step), (1, 2, step)], 2)).unwrap_err()
    }
    for search in every_search() {
        assert_eq!(error(&search, 200_u8), SearchError::CostOverflow);
        assert_eq!(error(&search, u64::MAX), SearchError::CostOverflow);
        assert_eq!(error(&search, f32::MAX), SearchError::CostOverflow);
        assert_eq!(error(&search, -1), SearchError::InvalidCost(-1.0));
        assert_eq!(error(&search, f64::INFINITY), SearchError::InvalidCost(f64::INFINITY));
        assert!(matches!(error(&search, f64::NAN), SearchError::InvalidCost(_)));
    }
}

#[test]
fn bad_estimates_are_errors_but_huge_ones_mark_dead_ends() {
    let graph = Graph::new(&[(0, 1, 1.0), (0, 2, 5.0)], 2);
    for search in every_search().filter(|search| search.algorithm().is_informed()) {
        let with = |estimate: f64| {
            let heuristic = from_fn(|&vertex: &usize| if vertex == 1 { estimate } else { 0.0 });
            search.clone().heuristic(Maximum(heuristic, heuristic)).run(&graph)
        };
        assert_eq!(with(-1.0).unwrap_err(), SearchError::InvalidEstimate(-1.0));
        assert!(matches!(with(f64::NAN), Err(SearchError::InvalidEstimate(_))));
        assert_eq!(cost(with(f64::INFINITY)), Some(5.0));
    }
}

#[test]
fn bad_options_are_errors() {
    let error = |search: Search| search.run(&hardest()).unwrap_err().to_string();
    for weight in [0.5, -1.0, f64::NAN, f64::INFINITY] {
        assert!(error(Search::new(Algorithm::AStar).weight(weight)).contains("at least 1"));
    }
    assert_eq!(error(Search::new(Algorithm::Bfs).weight(2.0)), "bfs does not support a weight");
    assert_eq!(error(Search::new(Algorithm::AStar).width(2)), "astar does not support a width");
    assert!(error(Search::new(Algorithm::Beam).width(0)).contains("at least 1"));
    for search in [Search::new(Algorithm::Dfs), Search::new(Algorithm::AStar).weight(2.0)] {
        assert_eq!(search.count(&hardest()).unwrap_err(), SearchError::NotOptimal);
    }
}

#[test]
fn a_maximum_is_admissible_only_if_both_parts_are() {
    let (puzzle, guess) = (hardest(), from_fn(|_: &Board| 99));
    assert_eq!(Maximum(Misplaced, Manhattan).estimate(&puzzle, puzzle.board()), 21);
    assert!(Maximum(Misplaced, Manhattan).is_admissible(&puzzle));
    assert!(!Maximum(Manhattan, guess).is_admissible(&puzzle));
}

#[test]
fn a_start_that_is_a_goal_takes_no_steps() {
    let graph = Graph::new(&[(0, 1, 1)], 0);
    for search in every_search() {
        for &goal_test in GoalTest::ALL {
            let found = search.clone().goal_test(goal_test).run(&graph).unwrap().into_solution();
            let found = found.map(|solution| (solution.length(), solution.guarantee()));
            assert_eq!(found, Some((0, Guarantee::Optimal)));
        }
    }
}

/// A search that nobody watches drops most duplicates by a short cut.
#[test]
fn a_space_full_of_duplicates_gives_the_same_counts_watched_or_not() {
    struct Listener;
    impl<S, A, C> Observer<S, A, C> for Listener {}

    let flips = |&bits: &u16| (0..14).map(move |bit| bits ^ 1 << bit);
    let switches = FnProblem::new(0, flips, |&bits| bits == 0x3eef);
    let summary = |report: Report<u16, (), u32>| {
        let Statistics { expanded, generated, peak_stored, .. } = *report.statistics();
        (expanded, generated, peak_stored, report.solution().unwrap().states().collect::<Vec<_>>())
    };
    for algorithm in [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Greedy] {
        for &goal_test in GoalTest::ALL {
            let search = Search::new(algorithm).goal_test(goal_test);
            let watched = search.clone().observer(Listener).run(&switches).unwrap();
            assert_eq!(summary(search.run(&switches).unwrap()), summary(watched), "{algorithm}");
        }
    }
}

/// A corridor that can be walked only forwards.
struct Corridor(u32);

impl Problem for Corridor {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, place: &u32) -> bool {
        *place == self.0
    }

    fn successors(&self, place: &u32) -> impl IntoIterator<Item = ((), u32, u32)> {
        [((), place + 1, 1)]
    }
}

#[test]
fn a_very_long_path_needs_no_deep_stack() {
    let heuristic = from_fn(|place: &u32| 200_000 - place).admissible();
    for algorithm in [Algorithm::Dfs, Algorithm::AStar, Algorithm::IdaStar] {
        let search = Search::new(algorithm).heuristic(heuristic).hasher(RandomState::new());
        assert_eq!(cost(search.run(&Corridor(200_000))), Some(200_000));
    }
    assert_eq!(Search::new(Algorithm::Ucs).count(&Corridor(200_000)).unwrap().count(), 1);
}

#[test]
fn duplicates_on_a_long_path_are_noticed_in_linear_time() {
    thread_local!(static COMPARISONS: Cell<u64> = const { Cell::new(0) });

    #[derive(Clone, Eq)]
    struct Place(u32);

    impl PartialEq for Place {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }

    impl Hash for Place {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.0.hash(hasher);
        }
    }

    const STEPS: u32 = 200_000;
    // Every step but the one onward leads back onto the path, near or far.
    let next = |&Place(at): &Place| [at / 2, at.saturating_sub(3), at + 1].map(Place);
    let line = FnProblem::new(Place(0), next, |place| place.0 == STEPS);
    let heuristic = from_fn(|place: &Place| STEPS - place.0).admissible();
    for algorithm in [Algorithm::Bfs, Algorithm::Dfs, Algorithm::AStar, Algorithm::IdaStar] {
        COMPARISONS.set(0);
        let search = Search::new(algorithm).heuristic(heuristic).duplicates(Duplicates::Path);
        let report = search.limits(Limits::new().nodes(STEPS.into())).run(&line);
        assert_eq!(cost(report), Some(STEPS), "{algorithm}");
        assert!(COMPARISONS.get() < 100 * u64::from(STEPS), "{algorithm}");
    }
}

#[test]
fn a_deep_path_is_forgotten_when_the_search_backs_out_of_it() {
    // After a corridor, a ring of 100 states can be walked in either direction.
    let corridor = (0..100).map(|at| (at, at + 1, 1));
    let ring = (0..100).map(|at| (100 + at, 100 + (at + 1) % 100));
    let ring = ring.flat_map(|(one, other)| [(one, other, 1), (other, one, 1)]);
    let graph = Graph::new(&corridor.chain(ring).collect::<Vec<_>>(), 999);
    for algorithm in [Algorithm::Bfs, Algorithm::Dfs, Algorithm::IdaStar] {
        let search = Search::new(algorithm).duplicates(Duplicates::Path);
        let search = search.heuristic(from_fn(|&vertex: &usize| if vertex == 0 { 500 } else { 0 }));
        let report = search.limits(Limits::new().depth(500)).run(&graph).unwrap();
        let expected = (Outcome::NoSolution, 101 + 2 * 99);
        assert_eq!((report.outcome(), report.statistics().expanded), expected, "{algorithm}");
    }
}

#[test]
fn costs_that_are_not_numbers_serve_every_algorithm() {
    let graph = Graph::grid(3).with_costs(|_, _| AsCost(Duration::from_secs(1)));
    for search in every_search().filter(|search| search.algorithm().can_prove_optimal()) {
        let found = search.run(&graph).unwrap().into_solution().unwrap();
        assert_eq!((found.cost().0.as_secs(), found.guarantee()), (4, Guarantee::Optimal));
    }
    let forever = graph.with_costs(|_, _| AsCost(Duration::MAX));
    assert_eq!(Search::new(Algorithm::Ucs).run(&forever).unwrap_err(), SearchError::CostOverflow);
}

#[test]
fn anytime_search_leaves_a_path_that_never_ends() {
    let away = from_fn(|&place: &i64| u32::from(place < 0));
    let line = FnProblem::new(0, |&place: &i64| [place + 1, place - 1], |&place| place == -3);
    assert_eq!(cost(Search::new(Algorithm::Anytime).heuristic(away).run(&line)), Some(3));
}

#[test]
fn bidirectional_search_needs_a_way_back() {
    let error = Search::new(Algorithm::Bidirectional).run(&Corridor(3)).unwrap_err();
    assert_eq!(error, SearchError::NotReversible);
}

#[test]
fn a_heuristic_may_be_chosen_at_run_time() {
    let choices: [Box<dyn Heuristic<Puzzle>>; 2] = [Box::new(Manhattan), Box::new(Misplaced)];
    let puzzle = Puzzle::new("2 8 3/1 6 4/7 0 5".parse().unwrap(), Goal::Spiral);
    for heuristic in choices {
        let report = Search::new(Algorithm::AStar).heuristic(heuristic).run(&puzzle).unwrap();
        assert_eq!(report.solution().map(Solution::guarantee), Some(Guarantee::Optimal));
    }
}

/// Searches, their results and their errors can cross threads.
const _: () = {
    const fn is_shared<T: Send + Sync>() {}
    is_shared::<(Search, NamedSearch, Limits, HashClosed, SearchError)>();
    is_shared::<(tiles::Report, tiles::Solver, tiles::NamedSearchError, maze::Maze)>();
    is_shared::<(Resumable<std::sync::Arc<Puzzle>, Manhattan>, Distances<Board, u32>)>();
    is_shared::<(analysis::Comparison<'_, Puzzle>, analysis::Table, analysis::Census)>();
};

/// A grid of uneven costs, large enough for nodes to be expanded in batches.
#[test]
fn a_large_search_stays_optimal_under_an_inconsistent_heuristic() {
    const SIDE: usize = 200;
    struct Hills;

    fn height((row, column): (usize, usize)) -> u32 {
        1 + (row * 7919 + column * column * 31 + row * column) as u32 % 3
    }

    impl Problem for Hills {
        type State = (usize, usize);
        type Action = ();
        type Cost = u32;

        fn start(&self) -> Self::State {
            (0, 0)
        }

        fn is_goal(&self, cell: &Self::State) -> bool {
            *cell == (SIDE - 1, SIDE - 1)
        }

        fn successors(
            &self,
            &(row, column): &Self::State,
        ) -> impl IntoIterator<Item = ((), Self::State, u32)> {
            let onward = [(row + 1, column), (row, column + 1)].into_iter();
            onward.filter(|cell| cell.0.max(cell.1) < SIDE).map(|cell| ((), cell, height(cell)))
        }
    }

    let mut least = vec![u32::MAX; SIDE];
    for (row, column) in (0..SIDE * SIDE).map(|cell| (cell / SIDE, cell % SIDE)) {
        let before = least[column].min(least[column.saturating_sub(1)]);
        least[column] = if row + column == 0 { 0 } else { before + height((row, column)) };
    }
    let patchy = from_fn(|&(row, column): &(usize, usize)| {
        (2 * SIDE - 2 - row - column) as u32 * u32::from((row + 2 * column) % 5 == 0)
    });
    for &ties in Ties::ALL {
        let search = Search::new(Algorithm::AStar).heuristic(patchy.admissible()).ties(ties);
        let report = search.run(&Hills).unwrap();
        assert!(report.statistics().peak_stored > 20_000);
        assert_eq!(
            (report.lower_bound(), cost(Ok(report))),
            (least[SIDE - 1], Some(least[SIDE - 1]))
        );
    }
}
