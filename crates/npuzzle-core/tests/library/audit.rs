//! Auditing heuristics.

use npuzzle_core::analysis::{Counterexample, audit};
use npuzzle_core::tiles::{Board, Goal, Manhattan, Move, Puzzle, RandomBoards};
use npuzzle_core::{Cost, Heuristic, Limits, Problem, SearchError, StopReason, Zero, from_fn};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Steps between numbered states, from state 0 to a goal that is not listed.
struct Steps<C>(Vec<(usize, usize, C)>, usize);

impl<C: Cost> Problem for Steps<C> {
    type State = usize;
    type Action = ();
    type Cost = C;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, state: &usize) -> bool {
        *state == self.1
    }

    fn successors(&self, state: &usize) -> impl IntoIterator<Item = ((), usize, C)> {
        self.0.iter().filter(move |step| step.0 == *state).map(|&(_, to, cost)| ((), to, cost))
    }
}

fn verdict<C: Cost>(problem: &Steps<C>, estimates: &[C]) -> String {
    audit(problem, &from_fn(|&state: &usize| estimates[state]), &Limits::new()).unwrap().to_string()
}

fn line<C: Cost>(length: usize, cost: C) -> Steps<C> {
    Steps((0..length).map(|state| (state, state + 1, cost)).collect(), length)
}

fn fifteen_puzzle() -> Puzzle {
    let goal = Goal::Last.board("4x4".parse().unwrap());
    Puzzle::new(RandomBoards::new(&goal, 1).next().unwrap(), Goal::Last)
}

#[test]
fn each_fault_is_named() {
    let all = "\nall 3 states were checked";
    assert_eq!(verdict(&line(2, 1), &[2, 1, 0]), "admissible and consistent on all 3 states");
    let drop = "not consistent: h drops from 2 at 0 to 0 at 1, but the step costs 1";
    assert_eq!(verdict(&line(2, 1), &[2, 0, 0]), format!("{drop}{all}"));
    let over = "not admissible: h is 1 at 2, but a goal is reached for 0";
    assert_eq!(verdict(&line(2, 1), &[3, 2, 1]), format!("{over}{all}"));
    assert_eq!(
        verdict(&line(2, 1), &[1, -1, 0]),
        format!("not a valid estimate: h is -1 at 1{all}")
    );
    assert!(verdict(&line(1, 1.0), &[f64::NAN, 0.0]).starts_with("not a valid estimate"));
    assert!(verdict(&line(1, 1.0), &[f64::INFINITY, 0.0]).starts_with("not admissible"));
    assert!(verdict(&line(1, 1.0), &[1.000_001, 0.0]).starts_with("not admissible"));
    assert!(verdict(&line(1, u64::MAX - 1), &[u64::MAX, 0]).starts_with("not admissible"));
    assert_eq!(audit(&line(1, -1), &Zero, &Limits::new()), Err(SearchError::InvalidCost(-1.0)));
}

#[test]
fn rounding_overflow_and_dead_ends_are_not_faults() {
    let tenths: Vec<f32> = (0..=3000).rev().map(|steps| steps as f32 / 10.0).collect();
    let dead_end = Steps(vec![(0, 1, 1.0), (0, 2, 1.0), (2, 2, 1.0)], 1);
    for verdict in [
        verdict(&line(3000, 0.1), &tenths),
        verdict(&line(2, 0.3), &[0.2 + 0.4, 0.1 + 0.2, 1e-17]),
        verdict(&line(3, 200_u8), &[255, 255, 200, 0]),
        verdict(&dead_end, &[1.0, 0.0, f64::INFINITY]),
    ] {
        assert!(verdict.starts_with("admissible and consistent"), "{verdict}");
    }
}

#[test]
fn a_vast_space_is_checked_around_its_goal_too() {
    let (puzzle, limits) = (fifteen_puzzle(), Limits::new().nodes(1000));
    let sound = audit(&puzzle, &Manhattan, &limits).unwrap();
    assert_eq!((sound.expanded(), sound.stopped()), (1000, Some(StopReason::Nodes)));
    assert!(sound.compared() > 100 && sound.to_string().starts_with("no fault found, but stopped"));
    let doubled = from_fn(|board: &Board| 2 * Manhattan.estimate(&puzzle, board));
    let unsound = audit(&puzzle, &doubled, &limits).unwrap();
    let Counterexample::Overestimate { path, estimate: 2, cost: 1, .. } =
        &unsound.counterexamples()[0]
    else {
        panic!("{unsound}");
    };
    assert_eq!(*path, [puzzle.goal().clone()]);
}

#[test]
fn every_limit_stops_an_audit() {
    for (limits, reason) in [
        (Limits::new().depth(3), StopReason::Depth),
        (Limits::new().memory(100_000), StopReason::Memory),
        (Limits::new().time(std::time::Duration::ZERO), StopReason::Time),
    ] {
        assert_eq!(audit(&fifteen_puzzle(), &Manhattan, &limits).unwrap().stopped(), Some(reason));
    }
}

#[test]
fn a_wrong_update_is_caught() {
    struct Stale;
    impl Heuristic<Puzzle> for Stale {
        fn estimate(&self, puzzle: &Puzzle, board: &Board) -> u32 {
            Manhattan.estimate(puzzle, board)
        }

        fn update(&self, _: &Puzzle, before: u32, _: &Move, _: &Board) -> u32 {
            before
        }
    }
    let audit = audit(&fifteen_puzzle(), &Stale, &Limits::new().nodes(5)).unwrap();
    assert!(matches!(audit.counterexamples(), [Counterexample::WrongUpdate { .. }]), "{audit}");
}

/// The least cost from each of eight states to `target`, by Bellman and Ford's method.
fn distances(steps: &[(usize, usize, u32)], target: usize) -> [Option<u32>; 8] {
    let mut distances = [None; 8];
    distances[target] = Some(0);
    for &(from, to, cost) in steps.iter().cycle().take(8 * steps.len()) {
        distances[from] =
            distances[to].map(|rest| rest + cost).into_iter().chain(distances[from]).min();
    }
    distances
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_overestimate_is_reported_only_if_true_and_always_if_unlimited(
        steps in prop::collection::vec((0..8_usize, 0..8_usize, 0..6_u32), 0..24),
        estimates in prop::array::uniform7(0..6_u32),
        nodes in 1..12_u64,
    ) {
        let estimate = |&state: &usize| estimates.get(state).copied().unwrap_or(0);
        let truth = distances(&steps, 7);
        let is_guilty = (0..8).any(|state| {
            distances(&steps, state)[0].is_some() && truth[state].is_some_and(|cost| estimate(&state) > cost)
        });
        let audit = audit(&Steps(steps, 7), &from_fn(estimate), &Limits::new().nodes(nodes)).unwrap();
        let is_accused = matches!(audit.counterexamples(), [Counterexample::Overestimate { .. }, ..]);
        prop_assert!(is_accused == is_guilty || is_guilty && audit.stopped().is_some());
    }
}
