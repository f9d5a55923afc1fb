//! Random boards.

use std::collections::HashMap;

use npuzzle_core::tiles::{Board, Goal, Puzzle, RandomBoards};

fn goal(goal: Goal, size: &str) -> Board {
    goal.board(size.parse().unwrap())
}

/// Checks that `boards` draws `kinds` different boards evenly, by Pearson's chi-squared test.
fn assert_even(boards: impl Iterator<Item = Board>, kinds: usize) {
    let mut counts = HashMap::new();
    boards.take(100 * kinds).for_each(|board| *counts.entry(board).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), kinds);
    let chi_squared: f64 = counts.values().map(|count: &f64| (count - 100.0).powi(2) / 100.0).sum();
    assert!(chi_squared < kinds as f64 + 4.0 * (2.0 * kinds as f64).sqrt(), "{chi_squared}");
}

#[test]
fn every_solvable_board_is_as_likely_as_any_other() {
    for (size, kinds) in [("2x3", 360), ("3x2", 360), ("2x2", 12), ("1x5", 5), ("2x1", 2)] {
        assert_even(RandomBoards::new(&goal(Goal::Spiral, size), 1), kinds);
    }
}

#[test]
fn random_boards_reach_their_goal() {
    for size in ["1x9", "4x1", "2x2", "4x4", "3x8", "256x256"] {
        let goal = goal(Goal::Spiral, size);
        for board in RandomBoards::new(&goal, 2).take(8) {
            assert!(Puzzle::between(board, goal.clone()).unwrap().is_solvable());
        }
    }
}

/// Users rely on these never changing. If this fails, mend the code and not the test.
#[test]
fn a_seed_always_gives_the_same_boards() {
    for (size, seed, expected) in [
        ("3x3", 0, ["2 1 4/7 6 5/3 8 0", "3 4 0/8 6 5/1 2 7"]),
        (
            "4x4",
            u64::MAX,
            ["11 3 0 1/2 4 7 9/12 15 13 14/6 5 10 8", "8 5 4 14/15 0 1 3/2 6 12 9/10 13 11 7"],
        ),
        ("5x1", 7, ["1/0/2/3/4", "1/0/2/3/4"]),
    ] {
        let boards = RandomBoards::new(&goal(Goal::Last, size), seed);
        assert_eq!(boards.take(2).map(|board| board.to_string()).collect::<Vec<_>>(), expected);
    }
}
