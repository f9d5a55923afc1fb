//! Whether one board can reach another.

use super::Board;

/// Whether moves lead from `start` to `goal`, which have one size. It takes linear time.
///
/// A move swaps two cells and takes the blank one step, so the parity of the permutation between
/// the boards must match the parity of the blank's distance. With two rows and two columns that is
/// also enough. In a single line tiles cannot pass each other at all.
pub(crate) fn is_solvable(start: &Board, goal: &Board) -> bool {
    if start.size().is_line() {
        return sequence(start).eq(sequence(goal));
    }
    let homes = goal.cells();
    let mut targets: Vec<u16> = start.tiles().iter().map(|&tile| homes[tile as usize]).collect();
    let mut swaps = 0;
    for cell in 0..targets.len() {
        while usize::from(targets[cell]) != cell {
            let target = targets[cell].into();
            targets.swap(cell, target);
            swaps += 1;
        }
    }
    (swaps + start.size().distance(start.blank(), goal.blank())).is_multiple_of(2)
}

/// The tiles row by row, without the blank.
pub(crate) fn sequence(board: &Board) -> impl Iterator<Item = u16> {
    board.tiles().iter().copied().filter(|&tile| tile != 0)
}
