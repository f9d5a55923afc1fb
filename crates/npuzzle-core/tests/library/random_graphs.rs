//! Every algorithm under every option, against a listing of all the paths of a small graph.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use npuzzle_core::lists::{HashClosed, Heap, Stack};
use npuzzle_core::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::graph::Graph;

const VERTICES: usize = 8;
const OPTIMAL: [Algorithm; 4] =
    [Algorithm::Ucs, Algorithm::AStar, Algorithm::IdaStar, Algorithm::Bidirectional];

/// A graph, and a heuristic for it that is admissible but seldom consistent.
#[derive(Clone, Debug)]
struct Case {
    graph: Graph<u32>,
    estimates: Vec<u32>,
}

impl Case {
    fn search(&self, algorithm: Algorithm) -> Search<impl Heuristic<Graph<u32>>> {
        Search::new(algorithm)
            .heuristic(from_fn(|&vertex: &usize| self.estimates[vertex]).admissible())
    }

    fn optimum(&self) -> Option<u32> {
        paths(&self.graph, 0).into_iter().map(|(cost, _)| cost).min()
    }

    /// Whatever the options, a report must claim nothing false.
    fn assert_honest(&self, report: &ReportFor<Graph<u32>>) {
        let Some(optimum) = self.optimum() else { return assert!(report.solution().is_none()) };
        assert_ne!(report.outcome(), Outcome::NoSolution);
        assert!(report.lower_bound() <= optimum, "{report:?}");
        let Some(solution) = report.solution() else { return };
        let states: Vec<usize> = solution.states().collect();
        let edges = || solution.actions().iter().map(|&edge| self.graph.edges[edge]);
        assert!(edges().map(|(from, to, _)| [from, to]).eq(states.array_windows().copied()));
        assert!(states[0] == 0 && self.graph.is_goal(&states[solution.length()]));
        assert_eq!(edges().map(|edge| edge.2).sum::<u32>(), solution.cost());
        match solution.guarantee() {
            Guarantee::Optimal => assert_eq!(solution.cost(), optimum),
            Guarantee::Bounded(weight) => {
                assert!(solution.cost().to_f64() <= weight * optimum.to_f64())
            }
            _ => {}
        }
    }
}

/// The cost and the edges of each path from `start` that repeats no vertex and ends at a first goal.
fn paths(graph: &Graph<u32>, start: usize) -> Vec<(u32, Vec<usize>)> {
    let (mut found, mut unfinished) = (Vec::new(), vec![(start, 1 << start, 0, Vec::new())]);
    while let Some((vertex, visited, cost, path)) = unfinished.pop() {
        if graph.goals.contains(&vertex) {
            found.push((cost, path));
            continue;
        }
        for (edge, &(from, to, step)) in graph.edges.iter().enumerate() {
            if from == vertex && visited & 1 << to == 0 {
                unfinished.push((
                    to,
                    visited | 1 << to,
                    cost + step,
                    [&path[..], &[edge]].concat(),
                ));
            }
        }
    }
    found
}

prop_compose! {
    fn cases()(
        costs in select(vec![1..2_u32, 0..2, 0..10, 0..300]),
    )(
        edges in prop::collection::vec((0..VERTICES, 0..VERTICES, costs), 0..32),
        goals in prop::collection::vec(0..VERTICES, 1..3),
        tenths in prop::collection::vec(select(vec![0, 3, 7, 10, 10]), VERTICES),
    ) -> Case {
        let graph = Graph { edges, goals };
        let distance = |vertex| paths(&graph, vertex).iter().map(|path| path.0).min().unwrap_or(20);
        let estimates = (0..VERTICES).map(|vertex| distance(vertex) * tenths[vertex] / 10).collect();
        Case { graph, estimates }
    }
}

/// Rebuilds the open list from the events, and objects to any that does not fit.
#[derive(Default)]
struct Auditor {
    states: BTreeMap<u64, usize>,
    open: BTreeSet<u64>,
    expanded: u64,
    generated: u64,
}

impl Auditor {
    fn admit(&mut self, node: Node<'_, usize, u32>) {
        assert!(self.states.insert(node.id, *node.state).is_none() && self.open.insert(node.id));
    }
}

impl Observer<usize, usize, u32> for Auditor {
    fn started(&mut self, root: Node<'_, usize, u32>, _: Option<f64>) {
        assert!(self.open.is_empty());
        self.states.clear();
        self.admit(root);
    }

    fn started_backwards(&mut self, goal: Node<'_, usize, u32>) {
        self.admit(goal);
    }

    fn expanding(&mut self, node: Node<'_, usize, u32>) {
        self.expanded += 1;
        self.dropped(node);
    }

    fn generated(&mut self, _: &usize, child: Node<'_, usize, u32>, fate: Fate) {
        self.generated += 1;
        if fate == Fate::Opened {
            self.admit(child);
        } else if fate == Fate::Improved {
            assert_eq!(self.states[&child.id], *child.state);
            self.open.insert(child.id);
        }
    }

    fn dropped(&mut self, node: Node<'_, usize, u32>) {
        assert!(self.open.remove(&node.id) && self.states[&node.id] == *node.state);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn optimal_searches_find_and_prove_the_optimum(case in cases(), ties in select(Ties::ALL)) {
        let by_steps = [Algorithm::Bfs, Algorithm::Iddfs];
        let by_steps = by_steps.into_iter().filter(|_| case.graph.has_unit_costs());
        for algorithm in OPTIMAL.into_iter().chain(by_steps) {
            let report = case.search(algorithm).ties(ties).run(&case.graph).unwrap();
            case.assert_honest(&report);
            let found = report.solution().map(|solution| (solution.cost(), solution.guarantee()));
            assert_eq!(found, case.optimum().map(|cost| (cost, Guarantee::Optimal)), "{algorithm}");
            assert!(found.is_some() || report.outcome() == Outcome::NoSolution, "{algorithm}");
        }
    }

    #[test]
    fn float_costs_give_the_same_optima(case in cases()) {
        let edges = case.graph.edges.iter().map(|&(from, to, cost)| (from, to, cost.to_f64() * 0.1));
        let tenths = Graph { edges: edges.collect(), goals: case.graph.goals.clone() };
        let heuristic = from_fn(|&vertex: &usize| case.estimates[vertex].to_f64() / 10.0).admissible();
        let count = case.search(Algorithm::AStar).count(&case.graph).unwrap().count();
        for algorithm in OPTIMAL {
            let search = Search::new(algorithm).heuristic(heuristic);
            let found = search.clone().run(&tenths).unwrap().into_solution();
            let found = found.map(|found| ((found.cost() * 10.0).round() as u32, found.guarantee()));
            assert_eq!(found, case.optimum().map(|cost| (cost, Guarantee::Optimal)), "{algorithm}");
            assert_eq!(search.count(&tenths).unwrap().count(), count, "{algorithm}");
        }
    }

    #[test]
    fn weighted_searches_keep_their_bound(case in cases(), weight in select(vec![1.1, 1.5, 2.0, 7.3])) {
        for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
            let report = case.search(algorithm).weight(weight).run(&case.graph).unwrap();
            case.assert_honest(&report);
            let is_proved = report.solution().map(|found| found.guarantee() != Guarantee::Unproven);
            assert_eq!(is_proved, case.optimum().map(|_| true), "{algorithm}");
        }
    }

    #[test]
    fn a_depth_limit_loses_no_solution_within_it(case in cases(), depth in 0..5_usize) {
        let within = paths(&case.graph, 0).into_iter().filter(|path| path.1.len() <= depth);
        let least = within.map(|path| path.0).min();
        for &algorithm in Algorithm::ALL {
            for &duplicates in Duplicates::ALL {
                let search = case.search(algorithm).duplicates(duplicates);
                let Ok(report) = search.limits(Limits::new().depth(depth)).run(&case.graph) else {
                    assert!(matches!(algorithm, Algorithm::Bidirectional | Algorithm::Bae));
                    continue;
                };
                case.assert_honest(&report);
                assert!(report.solution().is_none_or(|solution| solution.length() <= depth));
                let cost = report.solution().map(|solution| solution.cost());
                if OPTIMAL.contains(&algorithm) {
                    assert_eq!(cost, least, "{algorithm} {duplicates}");
                } else if algorithm != Algorithm::Beam {
                    assert_eq!(cost.is_some(), least.is_some(), "{algorithm} {duplicates}");
                }
            }
        }
    }

    #[test]
    fn every_report_is_honest_and_every_event_fits(
        case in cases(),
        goal_test in select(GoalTest::ALL),
        duplicates in select(Duplicates::ALL),
        nodes in select(vec![0, 1, 2, 4, 200]),
        depth in prop::option::of(0..6_usize),
    ) {
        for &algorithm in Algorithm::ALL {
            let limits = depth.map_or(Limits::new(), |depth| Limits::new().depth(depth)).nodes(nodes);
            let search = case.search(algorithm).goal_test(goal_test).duplicates(duplicates);
            let search = if algorithm == Algorithm::Beam { search.width(2) } else { search };
            let mut auditor = Auditor::default();
            let Ok(report) = search.limits(limits).observer(&mut auditor).run(&case.graph) else {
                assert!(matches!(algorithm, Algorithm::Bidirectional | Algorithm::Bae));
                continue;
            };
            case.assert_honest(&report);
            let Statistics { expanded, generated, .. } = *report.statistics();
            assert!(expanded == auditor.expanded && expanded <= nodes, "{algorithm}");
            let is_iterative = matches!(algorithm, Algorithm::Iddfs | Algorithm::IdaStar);
            assert!(generated == auditor.generated || is_iterative && generated < auditor.generated);
        }
    }

    #[test]
    fn an_undeclared_heuristic_proves_nothing_false(
        case in cases(),
        estimates in prop::collection::vec(0..40_u32, VERTICES),
    ) {
        for &algorithm in Algorithm::ALL {
            let search = Search::new(algorithm).heuristic(from_fn(|&vertex: &usize| estimates[vertex]));
            case.assert_honest(&search.run(&case.graph).unwrap());
        }
    }

    #[test]
    fn a_callers_lists_get_the_guarantee_that_they_earn(case in cases()) {
        let search = || case.search(Algorithm::AStar);
        let stacked = search().run_with(&case.graph, Stack::default(), HashClosed::default());
        case.assert_honest(&stacked.unwrap());
        let sorted = search().run_with(&case.graph, Heap::default(), HashClosed::default()).unwrap();
        case.assert_honest(&sorted);
        assert!(sorted.solution().is_none_or(|found| found.guarantee() == Guarantee::Optimal));
    }

    #[test]
    fn all_optima_are_listed_once_and_counted(case in cases(), duplicates in select(Duplicates::ALL)) {
        let optimum = case.optimum();
        let optimal = paths(&case.graph, 0).into_iter().filter(|path| Some(path.0) == optimum);
        let mut expected: Vec<_> = optimal.map(|path| path.1).collect();
        expected.sort();
        prop_assume!(optimum.is_some() || duplicates != Duplicates::Parent);
        for algorithm in [Algorithm::Ucs, Algorithm::AStar, Algorithm::IdaStar] {
            let search = || case.search(algorithm).duplicates(duplicates);
            let mut listed = Vec::new();
            let optima = search().run_all(&case.graph, |solution| {
                listed.push(solution.actions().to_vec());
                ControlFlow::Continue(())
            });
            listed.sort();
            assert_eq!(listed, expected, "{algorithm}");
            assert_eq!(optima.unwrap().count(), expected.len() as u128);
            assert_eq!(search().count(&case.graph).unwrap().count(), expected.len() as u128);
        }
    }
}
