//! Counting the states at each distance.

use npuzzle_core::analysis::census;
use npuzzle_core::tiles::{self, Board, CensusError, Goal, Puzzle, RandomBoards};
use npuzzle_core::{Cancel, Limits, StopReason};

fn goal(goal: Goal, size: &str) -> Board {
    goal.board(size.parse().unwrap())
}

/// The tile census, once it has been seen to equal the general one.
fn both(goal: &Board, limits: &Limits) -> npuzzle_core::analysis::Census {
    let general = census(&Puzzle::between(goal.clone(), goal.clone()).unwrap(), limits);
    assert_eq!(tiles::census(goal, limits).unwrap(), general, "{goal}");
    general
}

#[test]
fn the_eight_puzzle_has_its_known_depths() {
    let corner = both(&goal(Goal::Last, "3x3"), &Limits::new());
    assert_eq!((corner.total(), &corner.counts()[29..]), (181_440, &[760, 221, 2][..]));
    let centre = both(&goal(Goal::Spiral, "3x3"), &Limits::new());
    assert_eq!((centre.total(), centre.counts().len() - 1, centre.stopped()), (181_440, 30, None));
}

#[test]
fn the_two_censuses_agree_on_any_shape_and_goal() {
    for size in ["1x2", "1x7", "6x1", "2x2", "2x3", "3x2", "2x4", "4x2"] {
        for mut board in RandomBoards::new(&goal(Goal::First, size), 1).take(4) {
            board.slide(tiles::Move::Up);
            assert_eq!(both(&board, &Limits::new()).stopped(), None);
        }
    }
    for size in ["2x5", "3x4", "4x3", "2x6"] {
        assert_eq!(both(&goal(Goal::Spiral, size), &Limits::new().depth(7)).counts().len(), 8);
    }
}

#[test]
fn a_census_that_is_cut_short_keeps_only_whole_distances() {
    let goal = goal(Goal::Last, "2x3");
    let shallow = both(&goal, &Limits::new().depth(3));
    assert_eq!((shallow.counts(), shallow.stopped()), (&[1, 2, 3, 5][..], Some(StopReason::Depth)));
    assert_eq!(both(&goal, &Limits::new().depth(21)).stopped(), None);
    for (nodes, counts) in [(5, &[1, 2, 3][..]), (6, &[1, 2, 3, 5])] {
        let brief = both(&goal, &Limits::new().nodes(nodes));
        assert_eq!((brief.counts(), brief.stopped()), (counts, Some(StopReason::Nodes)));
    }
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(both(&goal, &Limits::new().cancel(&cancel)).stopped(), Some(StopReason::Cancelled));
}

#[test]
fn a_space_too_large_for_memory_is_not_attempted() {
    let (large, limits) = (goal(Goal::Last, "4x4"), Limits::new().memory(1_000_000));
    assert_eq!(tiles::census(&large, &Limits::new()), Err(CensusError::TooLarge(large.size())));
    let refused = tiles::census(&goal(Goal::Last, "3x4"), &limits).unwrap();
    assert_eq!((refused.total(), refused.stopped()), (1, Some(StopReason::Memory)));
    let general = census(&Puzzle::new(large, Goal::Last), &limits);
    assert_eq!(general.stopped(), Some(StopReason::Memory));
    assert!(general.total() * size_of::<Board>() as u64 <= 1_000_000);
}

#[test]
fn the_longest_line_is_counted() {
    let census = tiles::census(&goal(Goal::Last, "1x65536"), &Limits::new()).unwrap();
    assert_eq!(census.counts(), [1; 65_536]);
}
