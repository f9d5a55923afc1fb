//! Counting the boards at each distance from a goal.

mod order;
mod sweep;

pub(crate) use sweep::{Layer, Sweep};

use crate::analysis::Census;
use crate::run::{Budget, Limits};
use crate::tiles::puzzle::{Board, Metric, Puzzle, Size};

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
    Puzzle::unchecked(goal.clone(), goal.clone()).census(limits)
}

impl Puzzle {
    /// The [`census`] of this puzzle's goal, under its rules. Its start plays no part.
    ///
    /// Boards that differ only in their [free](Self::only) tiles count as one. In a single row or
    /// column, those are counted that have their tiles in the goal's order.
    ///
    /// ```
    /// use npuzzle_core::Limits;
    /// use npuzzle_core::tiles::{Goal, Metric, Puzzle};
    ///
    /// let puzzle = Puzzle::new("1 2/3 4/5 0".parse()?, Goal::Last).with_metric(Metric::Multi);
    /// assert_eq!(puzzle.census(&Limits::new())?.counts()[..4], [1, 3, 4, 6]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`census`].
    pub fn census(&self, limits: &Limits) -> Result<Census, CensusError> {
        let (size, budget) = (self.size(), Budget::start(limits));
        if size.is_line() {
            let mut counts = vec![0; size.cells()];
            line_distances(self).into_iter().for_each(|distance| counts[distance] += 1);
            let mut later = counts[1..].iter().copied();
            return Ok(Census::take(counts[0], limits, || Ok(later.next().unwrap_or(0))));
        }
        if size.cells() > Sweep::MAX_CELLS {
            return Err(CensusError::TooLarge(size));
        }
        let mut sweep = Sweep::new(self, &budget);
        let advance = || sweep.as_mut().map_err(|reason| *reason)?.advance(&budget);
        Ok(Census::take(self.final_blanks().len() as u64, limits, advance))
    }
}

/// In a single line with its tiles in the goal's order, the distance for each cell of the blank.
/// The tiles cannot pass each other, so that decides the board.
pub(crate) fn line_distances(puzzle: &Puzzle) -> Vec<usize> {
    let solved = puzzle.with_board(puzzle.goal().clone()).expect("a goal has its own tiles");
    let ends: Vec<usize> = solved.ends_in_line().collect();
    let distance = |cell: usize| {
        let after = ends.partition_point(|&end| end < cell);
        let around = ends[after.saturating_sub(1)..].iter().take(2);
        let steps = around.map(|end| end.abs_diff(cell)).min().unwrap_or(0);
        if puzzle.metric() == Metric::Multi { steps.min(1) } else { steps }
    };
    (0..puzzle.size().cells()).map(distance).collect()
}
