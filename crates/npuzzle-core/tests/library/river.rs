//! The river crossings.

use std::collections::HashSet;

use npuzzle_core::analysis::{audit, census};
use npuzzle_core::river::{
    Bank, Banks, FewestCrossings, Missionaries, RiverError, WolfGoatCabbage,
};
use npuzzle_core::{Algorithm, Heuristic, Limits, Outcome, Problem, Search};

/// People of each kind, seats, crossings, shortest solutions and reachable states.
const MISSIONARIES: [(u32, u32, Option<usize>, u128, u64); 18] = [
    (1, 2, Some(1), 1, 6),
    (1, 3, Some(1), 1, 6),
    (1, 4, Some(1), 1, 6),
    (2, 2, Some(5), 4, 12),
    (2, 3, Some(3), 5, 12),
    (2, 4, Some(1), 1, 12),
    (3, 2, Some(11), 4, 16),
    (3, 3, Some(5), 6, 18),
    (3, 4, Some(3), 5, 18),
    (4, 2, None, 0, 11),
    (4, 3, Some(9), 32, 22),
    (4, 4, Some(5), 28, 24),
    (5, 2, None, 0, 13),
    (5, 3, Some(11), 25, 28),
    (5, 4, Some(7), 43, 28),
    (6, 2, None, 0, 15),
    (6, 3, None, 0, 17),
    (6, 4, Some(9), 155, 34),
];

fn check<P: Problem>(river: &P, crossings: Option<usize>, solutions: u128, states: u64)
where
    FewestCrossings: Heuristic<P>,
{
    for algorithm in [Algorithm::Bfs, Algorithm::AStar, Algorithm::Bidirectional] {
        let report = Search::new(algorithm).heuristic(FewestCrossings).run(river).unwrap();
        assert_eq!(report.solution().map(|solution| solution.length()), crossings);
        assert_eq!(report.outcome() == Outcome::NoSolution, crossings.is_none());
    }
    let optima = Search::new(Algorithm::AStar).heuristic(FewestCrossings).count(river).unwrap();
    assert_eq!(optima.count(), solutions);
    assert_eq!(census(river, &Limits::new()).total(), states);
    let audit = audit(river, &FewestCrossings, &Limits::new()).unwrap();
    assert!(audit.counterexamples().is_empty() && audit.stopped().is_none());
}

#[test]
fn missionaries_match_the_table() {
    for (people, seats, crossings, solutions, states) in MISSIONARIES {
        check(&Missionaries::new(people, seats).unwrap(), crossings, solutions, states);
    }
}

#[test]
fn a_boat_for_one_gets_nowhere() {
    check(&Missionaries::new(3, 1).unwrap(), None, 0, 2);
}

#[test]
fn the_farmer_needs_seven_crossings() {
    check(&WolfGoatCabbage, Some(7), 2, 10);
}

/// Every load that the rules allow, found by trying them all.
fn legal_loads(banks: Banks, people: u32, seats: u32) -> HashSet<(u32, u32)> {
    let is_safe = |missionaries, cannibals| missionaries == 0 || missionaries >= cannibals;
    let here = (banks.missionaries(banks.boat()), banks.cannibals(banks.boat()));
    let loads = (0..=here.0).flat_map(|first| (0..=here.1).map(move |second| (first, second)));
    loads
        .filter(|&(missionaries, cannibals)| {
            let staying = (here.0 - missionaries, here.1 - cannibals);
            (1..=seats).contains(&(missionaries + cannibals))
                && is_safe(missionaries, cannibals)
                && is_safe(staying.0, staying.1)
                && is_safe(people - staying.0, people - staying.1)
        })
        .collect()
}

#[test]
fn the_crossings_are_exactly_the_legal_ones() {
    for (people, seats) in (1..8).flat_map(|people| (1..17).map(move |seats| (people, seats))) {
        let river = Missionaries::new(people, seats).unwrap();
        let (mut seen, mut waiting) = (HashSet::new(), vec![river.start()]);
        while let Some(banks) = waiting.pop() {
            let mut loads = HashSet::new();
            for (crossing, next, _) in river.successors(&banks) {
                assert!(loads.insert((crossing.missionaries, crossing.cannibals)));
                let mut before = river.predecessors(&next).unwrap().into_iter();
                assert!(before.any(|step| step == (crossing, banks, 1)));
                waiting.extend(seen.insert(next).then_some(next));
            }
            assert_eq!(loads, legal_loads(banks, people, seats), "{banks}");
        }
    }
}

#[test]
fn the_largest_rivers_are_solved() {
    let most = Missionaries::MAX_PEOPLE;
    for (seats, crossings) in [(4, 2 * most as usize - 3), (u32::MAX, 1)] {
        let river = Missionaries::new(most, seats).unwrap();
        let report = Search::new(Algorithm::AStar).heuristic(FewestCrossings).run(&river).unwrap();
        assert_eq!(report.solution().unwrap().length(), crossings);
    }
    assert_eq!(Missionaries::new(most + 1, 4), Err(RiverError::People(most + 1)));
    assert_eq!(Missionaries::new(0, 4), Err(RiverError::People(0)));
    assert_eq!(Missionaries::new(3, 0), Err(RiverError::NoSeats));
}

#[test]
fn states_show_both_banks() {
    let river = Missionaries::default();
    let (crossing, banks, _) = river.successors(&river.start()).into_iter().last().unwrap();
    assert_eq!(format!("{crossing}: {banks}"), "1M 1C over: 2M 2C |~~B| 1M 1C");
    let start = WolfGoatCabbage.start();
    let (ferry, farm, _) = WolfGoatCabbage.successors(&start).into_iter().next().unwrap();
    assert_eq!(format!("{ferry}: {farm}"), "goat over: -W-C |~~B| F-G-");
    assert_eq!(farm.farmer(), Bank::Right);
}
