//! Several starts, alternatives, best states, profits, dominance and threads, against every path.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use npuzzle_core::analysis::{AbstractionError, CostTable, Counterexample, audit};
use npuzzle_core::tiles::{Goal, Manhattan, Puzzle};

use super::*;

/// The states of each solution from `start`, with the least cost through them.
fn routes(graph: &Graph<u32>, start: usize) -> BTreeMap<Vec<usize>, u32> {
    let mut routes = BTreeMap::new();
    for (cost, edges) in paths(graph, start) {
        let states = [start].into_iter().chain(edges.iter().map(|&edge| graph.edges[edge].1));
        let least = routes.entry(states.collect()).or_insert(cost);
        *least = cost.min(*least);
    }
    routes
}

/// Items to take or leave. A state is the next item and the room left, and more room dominates.
struct Knapsack {
    items: Vec<(u32, u32)>,
    room: u32,
    is_rule_true: bool,
}

impl Problem for Knapsack {
    type State = (usize, u32);
    type Action = bool;
    type Cost = u32;

    fn start(&self) -> Self::State {
        (0, self.room)
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state.0 == self.items.len()
    }

    /// Taking an item gains its value.
    fn successors(
        &self,
        &(next, room): &Self::State,
    ) -> impl IntoIterator<Item = (bool, Self::State, u32)> {
        let item = self.items.get(next);
        let taken = item.and_then(|&(weight, value)| {
            Some((true, (next + 1, room.checked_sub(weight)?), value))
        });
        taken.into_iter().chain(item.map(|_| (false, (next + 1, room), 0)))
    }

    fn dominance_key(&self, state: &Self::State) -> Option<impl std::hash::Hash + Eq> {
        Some(state.0)
    }

    fn dominates(&self, state: &Self::State, other: &Self::State) -> bool {
        (state.1 >= other.1) == self.is_rule_true
    }
}

/// The same choices, where leaving an item costs its value.
struct Regret(Knapsack);

impl Problem for Regret {
    type State = (usize, u32);
    type Action = bool;
    type Cost = u32;

    fn start(&self) -> Self::State {
        self.0.start()
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.0.is_goal(state)
    }

    fn successors(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (bool, Self::State, u32)> {
        let steps = self.0.successors(state).into_iter();
        steps.map(|(is_taken, next, gain)| (is_taken, next, self.0.items[state.0].1 - gain))
    }

    fn dominance_key(&self, state: &Self::State) -> Option<impl std::hash::Hash + Eq> {
        self.0.dominance_key(state)
    }

    fn dominates(&self, state: &Self::State, other: &Self::State) -> bool {
        self.0.dominates(state, other)
    }
}

proptest! {
    #![proptest_config(crate::reading::seeded())]

    #[test]
    fn several_starts_give_the_best_of_all(case in cases(), starts in prop::collection::vec(0..VERTICES, 0..4)) {
        let all = starts.iter().flat_map(|&start| routes(&case.graph, start));
        let all = BTreeMap::from_iter(all);
        let least = all.values().copied().min();
        for &algorithm in Algorithm::ALL {
            let Ok(report) = case.search(algorithm).run_from(starts.clone(), &case.graph) else {
                assert!(matches!(algorithm, Algorithm::Bidirectional | Algorithm::Bae));
                continue;
            };
            assert_eq!(report.solution().is_some(), least.is_some(), "{algorithm}");
            let Some(solution) = report.solution() else { continue };
            assert!(starts.contains(&solution.states().next().unwrap()) && Some(report.lower_bound()) <= least);
            assert_eq!(solution.actions().iter().map(|&edge| case.graph.edges[edge].2).sum::<u32>(), solution.cost());
            let is_proved = OPTIMAL.contains(&algorithm) || algorithm.can_prove_optimal() && case.graph.has_unit_costs();
            assert!(!is_proved || solution.guarantee() == Guarantee::Optimal, "{algorithm}");
            assert!(solution.guarantee() != Guarantee::Optimal || Some(solution.cost()) == least);
        }
    }

    #[test]
    fn alternatives_are_all_the_loopless_paths_in_order(case in cases()) {
        let found = case.search(Algorithm::AStar).alternatives(&case.graph).unwrap().map(Result::unwrap);
        let found = Vec::from_iter(found.map(|way| (Vec::from_iter(way.states()), way.cost())));
        let expected = routes(&case.graph, 0);
        assert!(found.is_sorted_by_key(|(_, cost)| cost) && found.len() == expected.len());
        assert_eq!(BTreeMap::from_iter(found), expected);
    }

    #[test]
    fn best_states_are_those_of_the_cheapest_paths(case in cases()) {
        let graph = case.graph.with_costs(|_, cost| cost + 1);
        let all = routes(&graph, 0);
        let cheapest = all.iter().filter(|(_, cost)| Some(*cost) == all.values().min());
        let expected = BTreeSet::from_iter(cheapest.flat_map(|(states, _)| states.clone()));
        let best = case.search(Algorithm::AStar).best_states(&graph).unwrap();
        assert_eq!(BTreeSet::from_iter(best.states().unwrap_or_default().to_vec()), expected);
    }

    #[test]
    fn dominance_and_profits_keep_the_optimum(
        items in prop::collection::vec((1..12_u32, 0..20_u32), 0..10),
        room in 0..40_u32,
        slack in prop::collection::vec(0..9_u32, 7),
    ) {
        let subset = |taken: u32| items.iter().enumerate().filter(move |(item, _)| taken >> item & 1 == 1);
        let fitting = (0..1 << items.len()).filter(|&taken| subset(taken).map(|(_, item)| item.0).sum::<u32>() <= room);
        let most: u32 = fitting.map(|taken| subset(taken).map(|(_, item)| item.1).sum()).max().unwrap();
        let rest = |next: usize| items[next..].iter().map(|item| item.1).sum::<u32>();
        // It is admissible, but not consistent.
        let bound = from_fn(|&(next, room): &(usize, u32)| rest(next) + slack[room as usize % 7]).admissible();
        let regret = Regret(Knapsack { items: items.clone(), room, is_rule_true: true });
        assert_eq!(audit(&regret, &Zero, &Limits::new()).unwrap().counterexamples(), []);
        for algorithm in [Algorithm::Ucs, Algorithm::AStar, Algorithm::IdaStar, Algorithm::Anytime] {
            let least = Search::new(algorithm).run(&regret).unwrap();
            assert_eq!(least.solution().unwrap().cost(), rest(0) - most, "{algorithm}");
            let best = Search::new(algorithm).heuristic(bound).maximise(&regret.0).unwrap();
            assert!(best.solution().unwrap().cost() == most && best.upper_bound() >= most, "{algorithm}");
            let stopped = Search::new(algorithm).heuristic(bound).limits(Limits::new().nodes(5));
            assert!(stopped.maximise(&regret.0).unwrap().upper_bound() >= most);
        }
    }

    #[test]
    fn a_workspace_and_threads_change_no_beam(case in cases(), other in cases()) {
        let mut workspace = Workspace::new();
        for algorithm in [Algorithm::AStar, Algorithm::Bfs, Algorithm::Ucs, Algorithm::Beam, Algorithm::Anytime] {
            let plain = summary(&case.search(algorithm).run(&case.graph).unwrap());
            let _ = other.search(Algorithm::AStar).run_in(&mut workspace, &other.graph);
            assert_eq!(summary(&case.search(algorithm).run_in(&mut workspace, &case.graph).unwrap()), plain);
            let estimates = from_fn(|&vertex: &usize| case.estimates[vertex]).admissible();
            match Search::new(algorithm).heuristic(estimates).run_on_threads(3, &case.graph) {
                Ok(report) => assert_eq!(summary(&report), plain),
                Err(_) => assert!(!matches!(algorithm, Algorithm::Beam | Algorithm::Anytime)),
            }
        }
    }

    #[test]
    fn a_cost_table_has_the_least_costs(case in cases()) {
        let reversed = Vec::from_iter(case.graph.edges.iter().map(|&(from, to, cost)| (to, from, cost / 2)));
        let least = least_costs(&reversed, &case.graph.goals);
        let table = CostTable::build_with_share(&case.graph, VERTICES, |&at| at, |_, cost| cost / 2, &Limits::new());
        let table = table.unwrap();
        for (vertex, least) in least.into_iter().enumerate() {
            assert!(least.is_none_or(|least| u32::from(table.cost(vertex)) == least.min(254)));
        }
    }
}

#[test]
fn false_rules_bounds_and_numberings_are_caught() {
    let knapsack = Knapsack { items: vec![(2, 3), (2, 5)], room: 2, is_rule_true: true };
    let too_low = Search::new(Algorithm::AStar).heuristic(from_fn(|_: &_| 4).admissible());
    assert!(matches!(too_low.maximise(&knapsack), Err(SearchError::BoundExceeded { .. })));
    let verdict =
        audit(&Regret(Knapsack { is_rule_true: false, ..knapsack }), &Zero, &Limits::new())
            .unwrap();
    assert!(matches!(verdict.counterexamples(), [Counterexample::FalseDominance { .. }]));

    let build =
        |number: fn(&usize) -> usize| CostTable::build(&Graph::grid(5), 25, number, &Limits::new());
    assert_eq!(build(|at| at + 1).unwrap_err(), AbstractionError::NumberOutOfRange(25));
    assert!(matches!(build(|at| at / 2), Err(AbstractionError::SharedNumber(_))));
}

#[test]
#[cfg(feature = "storage")]
fn a_cost_table_of_the_first_format_opens_whole_and_under_its_own_name() {
    let table = CostTable::build(&Graph::grid(2), 4, |&at| at, &Limits::new()).unwrap();
    let stored = table.to_bytes("g");
    assert_eq!(
        (&stored[..16], &stored[20..]),
        (&b"npuzzle own\n\x01\0\0\0"[..], &b"\x01\0\0\0\0\0\0\0g\x02\x01\x01\0"[..])
    );
    assert_eq!(CostTable::from_bytes(&stored, "g").unwrap().cost(0), 2);
    assert!(matches!(CostTable::from_bytes(&stored, "h"), Err(StorageFault::Foreign)));
    assert!((0..stored.len()).all(|length| CostTable::from_bytes(&stored[..length], "g").is_err()));
}

#[test]
fn iterative_searches_on_threads_prove_and_keep_their_limits() {
    let puzzle = |board: &str| Puzzle::new(board.parse().unwrap(), Goal::Last);
    let search =
        |duplicates| Search::new(Algorithm::IdaStar).heuristic(Manhattan).duplicates(duplicates);
    for &duplicates in Duplicates::ALL {
        let report = search(duplicates).run_on_threads(3, &puzzle("867254301")).unwrap();
        let solution = report.solution().unwrap();
        puzzle("867254301").verify(solution.actions()).unwrap();
        assert_eq!((solution.cost(), solution.guarantee()), (31, Guarantee::Optimal));
    }
    let hard = puzzle("fe169b4c0a73d852");
    let within = |limits| search(Duplicates::Parent).limits(limits);
    let [one, three] = [1, 3]
        .map(|threads| within(Limits::new().depth(44)).run_on_threads(threads, &hard).unwrap());
    assert_eq!((three.outcome(), three.lower_bound()), (one.outcome(), one.lower_bound()));
    assert!(
        one.statistics().expanded == three.statistics().expanded
            && one.statistics().expanded > 5000
    );
    let stopped = within(Limits::new().nodes(20_000)).run_on_threads(3, &hard).unwrap();
    assert!(
        stopped.outcome() == Outcome::Stopped(StopReason::Nodes)
            && stopped.statistics().expanded <= 20_000
    );
    let sealed = Graph { goals: Vec::new(), ..Graph::grid(25) };
    assert_eq!(
        Search::new(Algorithm::IdaStar).run_on_threads(3, &sealed).unwrap().outcome(),
        Outcome::NoSolution
    );
}

#[test]
fn a_wide_beam_takes_the_same_steps_on_threads() {
    let puzzle = Puzzle::new("fe169b4c0a73d852".parse().unwrap(), Goal::Last);
    let beam = |threads| {
        Search::new(Algorithm::Beam)
            .width(2000)
            .heuristic(Manhattan)
            .run_on_threads(threads, &puzzle)
    };
    let [one, three] = [1, 3].map(|threads| beam(threads).unwrap());
    assert_eq!(one.solution().unwrap().actions(), three.solution().unwrap().actions());
    assert_eq!(one.statistics().generated, three.statistics().generated);
}

#[test]
fn threads_spend_no_estimates_on_steps_straight_back() {
    let puzzle = Puzzle::new("fe169b4c0a73d852".parse().unwrap(), Goal::Last);
    let calls = AtomicU64::new(0);
    let counted = from_fn(|board| {
        calls.fetch_add(1, Ordering::Relaxed);
        Manhattan.estimate(&puzzle, board)
    });
    let beam = Search::new(Algorithm::Beam).width(500).heuristic(counted);
    let generated = beam.run_on_threads(2, &puzzle).unwrap().statistics().generated;
    // The helpers may be ahead by the rest of the last depth.
    assert!(calls.into_inner() <= generated + 3 * 500);
}

/// An endless tree. Each state says that it owns a megabyte, and holds a share of `census`.
struct Bush {
    branches: u64,
    census: Arc<()>,
    most_alive: AtomicU64,
}

impl Problem for Bush {
    type State = (u64, Arc<()>);
    type Action = u64;
    type Cost = u32;

    fn start(&self) -> Self::State {
        (1, self.census.clone())
    }

    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }

    fn successors(&self, state: &Self::State) -> impl IntoIterator<Item = (u64, Self::State, u32)> {
        (0..self.branches).map(|branch| {
            self.most_alive.fetch_max(Arc::strong_count(&self.census) as u64, Ordering::Relaxed);
            let number = state.0.wrapping_mul(1_000_003).wrapping_add(branch);
            (branch, (number, self.census.clone()), 1)
        })
    }

    fn heap_bytes(&self, _: &Self::State) -> usize {
        1_000_000
    }
}

#[test]
fn work_ahead_of_a_beam_counts_against_the_memory_limit() {
    for (branches, megabytes) in [(5000, 1000), (100, 10_000), (3, 10_000)] {
        let bush = Bush { branches, census: Arc::new(()), most_alive: AtomicU64::new(0) };
        let limits = Limits::new().memory(megabytes * 1_000_000);
        let beam = Search::new(Algorithm::Beam).width(200).limits(limits);
        let outcome = beam.run_on_threads(2, &bush).unwrap().outcome();
        assert_eq!(outcome, Outcome::Stopped(StopReason::Memory));
        let most_alive = bush.most_alive.into_inner();
        assert!(
            (megabytes / 2..megabytes * 11 / 10).contains(&most_alive),
            "{branches}: {most_alive}"
        );
    }
}
