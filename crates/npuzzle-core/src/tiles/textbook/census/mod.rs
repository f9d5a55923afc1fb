//! Counting the boards at each distance from a goal.

mod order;
mod sweep;

pub(crate) use sweep::{Layer, Sweep};

use crate::analysis::Census;
use crate::run::{Budget, Limits};
use crate::tiles::puzzle::{Board, Size};

/// Why the boards of a size cannot be counted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// There are too many to mark off in memory.
    #[error(
        "the {0} boards are too many for memory: a census takes up to {most} cells, or a single line",
        most = Sweep::MAX_CELLS
    )]
    TooLarge(Size),
}

/// Counts the boards at each distance from `goal`.
///
/// It gives the counts of [`analysis::census`](crate::analysis::census()) much faster, and in 130 MB
/// for the 239,500,800 boards of 3x4. A memory limit below what it needs stops it at once.
///
/// ```
/// use npuzzle_core::{Limits, tiles};
///
/// let goal = tiles::Goal::Last.board("3x3".parse()?);
/// let census = tiles::census(&goal, &Limits::new())?;
/// assert_eq!((census.total(), census.counts()[31]), (181_440, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `goal` has more than twelve cells, unless it is a single row or column.
pub fn census(goal: &Board, limits: &Limits) -> Result<Census, CensusError> {
    let (size, budget) = (goal.size(), Budget::start(limits));
    if size.is_line() {
        let mut counts = (1..).map(|distance| line_blanks(goal, distance).len() as u64);
        return Ok(Census::take(limits, || Ok(counts.next().unwrap_or(0))));
    }
    if size.cells() > Sweep::MAX_CELLS {
        return Err(CensusError::TooLarge(size));
    }
    let mut sweep = Sweep::new(goal, &budget);
    Ok(Census::take(limits, || sweep.as_mut().map_err(|reason| *reason)?.advance(&budget)))
}

/// Where the blank can be in a single line that is `distance` moves from `goal`. The tiles cannot
/// pass each other, so that decides the board.
pub(crate) fn line_blanks(goal: &Board, distance: usize) -> Vec<usize> {
    let ends = [goal.blank().checked_sub(distance), goal.blank().checked_add(distance)];
    let mut blanks: Vec<_> =
        ends.into_iter().flatten().filter(|&cell| cell < goal.size().cells()).collect();
    blanks.dedup();
    blanks
}
