//! Boards of an exact difficulty.

use std::fmt;

use super::walk::Walks;
use crate::run::{Budget, StopReason};
use crate::system::rng::StableRng;
use crate::tiles::puzzle::{Board, Metric, Puzzle, Size, solvability};
use crate::tiles::solver::Solver;
use crate::tiles::textbook::census::{Layer, Sweep, line_distances};

/// No 4x4 board lies further from a goal with the blank in a corner (Brüngger and others 1999).
const GREATEST_4X4: usize = 80;

/// An endless supply of boards whose shortest solution has exactly a given length.
///
/// | Size | Distances | Boards |
/// |---|---|---|
/// | Up to 12 cells, or a single line | All that exist | Each as likely as any other |
/// | 13 to 16 cells | Up to [`MAX_DISTANCE`](Self::MAX_DISTANCE) | Random walks, each proved by the solver |
/// | 17 to 25 cells | Up to 50 | The same |
/// | More | Up to 40 | The same |
///
/// [`ScrambledBoards`](super::ScrambledBoards) go any number of moves from the goal, with no proof.
///
/// A seed gives the same boards on every platform and in every release, however the solver is set
/// up. An item is an error only if the solver's limits stop it.
///
/// ```
/// use npuzzle_core::tiles::{BoardsAtDistance, Goal, Puzzle, Solver};
///
/// let (goal, solver) = (Goal::Last.board("4x4".parse()?), Solver::new());
/// for board in BoardsAtDistance::new(&goal, 20, 7, &solver)?.take(3) {
///     let report = solver.solve(&Puzzle::new(board?, Goal::Last));
///     assert_eq!(report.solution().unwrap().length(), 20);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct BoardsAtDistance {
    source: Source,
    rng: StableRng,
}

enum Source {
    Line { goal: Board, blanks: Vec<usize> },
    Layer(Layer),
    Walks(Box<Walks>),
}

/// Why there is no board at a distance.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DistanceError {
    /// No board lies that far from the goal.
    #[error("no board is {distance} moves from this goal: the greatest distance is {greatest}")]
    Impossible {
        /// The distance asked for.
        distance: usize,
        /// The distance of the farthest boards.
        greatest: usize,
    },
    /// Such boards take too long to find, if there are any.
    #[error(
        "{0} boards more than {most} moves from the goal take too long to find and prove",
        most = BoardsAtDistance::MAX_DISTANCE
    )]
    Impractical(Size),
    /// On a board of this size, which has more than 16 cells, the distance takes too long to prove.
    #[error(
        "exact distances of more than {most} moves take too long to prove on {0}: scramble instead",
        most = greatest_offered(*.0)
    )]
    TooLarge(Size),
    /// Under other rules of play than the usual, greater distances than this take too long to prove.
    #[error(
        "under these rules, distances of more than {0} moves take too long to prove at this size"
    )]
    BeyondReach(usize),
    /// A long search met no board at this distance. There may be none.
    #[error("found no board {0} moves from this goal; there may be none")]
    NotFound(usize),
    /// The solver's limits ended the work.
    #[error("stopped before a board was found ({0})")]
    Stopped(StopReason),
}

impl BoardsAtDistance {
    /// The greatest distance offered on 13 to 16 cells.
    pub const MAX_DISTANCE: usize = 70;

    /// The boards that `seed` gives at `distance` moves from `goal`. It shares the tables of
    /// `solver` and keeps to its limits.
    ///
    /// # Errors
    /// If the distance is outside the table above, or the limits stop the work.
    pub fn new(
        goal: &Board,
        distance: usize,
        seed: u64,
        solver: &Solver,
    ) -> Result<Self, DistanceError> {
        Self::for_puzzle(&Puzzle::unchecked(goal.clone(), goal.clone()), distance, seed, solver)
    }

    /// The boards at `distance` from the goal of `puzzle`, under its rules. Its start plays no part.
    ///
    /// On more than 12 cells, other rules than the usual allow smaller distances, and an item is an
    /// error too if a long search finds no board.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn for_puzzle(
        puzzle: &Puzzle,
        distance: usize,
        seed: u64,
        solver: &Solver,
    ) -> Result<Self, DistanceError> {
        let size = puzzle.size();
        let source = if size.is_line() {
            Source::Line { goal: puzzle.goal().clone(), blanks: line_blanks(puzzle, distance)? }
        } else if size.cells() <= Sweep::MAX_CELLS {
            Source::Layer(layer(puzzle, distance, &Budget::start(&solver.limits))?)
        } else if puzzle.has_usual_rules() && distance > greatest_offered(size) {
            return Err(too_far(puzzle.goal(), distance));
        } else if !puzzle.has_usual_rules() && distance > greatest_under_rules(puzzle) {
            return Err(DistanceError::BeyondReach(greatest_under_rules(puzzle)));
        } else {
            Source::Walks(Box::new(Walks::new(puzzle, distance, solver)))
        };
        Ok(Self { source, rng: StableRng::new(seed) })
    }
}

/// The greatest distance at which a proof is quick, on a board with too many states to list.
fn greatest_offered(size: Size) -> usize {
    match size.cells() {
        ..=16 => BoardsAtDistance::MAX_DISTANCE,
        17..=25 => 50,
        _ => 40,
    }
}

/// The same under other rules. Without tables, the search tree must stay small.
fn greatest_under_rules(puzzle: &Puzzle) -> usize {
    const MOST_NODES: usize = 2_000_000;
    let size = puzzle.size();
    match (puzzle.metric(), size.cells()) {
        (Metric::Single, ..=16) => 60,
        (Metric::Single, 17..=25) => 40,
        (Metric::Single, _) => 20,
        (Metric::Multi, ..=16) => 36,
        (Metric::Multi, 17..=25) => 20,
        (Metric::Multi, _) => MOST_NODES.ilog(size.rows().max(size.columns())) as usize,
    }
}

/// The cells in which the blank of a single line is at `distance`.
fn line_blanks(puzzle: &Puzzle, distance: usize) -> Result<Vec<usize>, DistanceError> {
    let distances = line_distances(puzzle);
    let greatest = distances.iter().copied().max().unwrap_or(0);
    if distance > greatest {
        return Err(DistanceError::Impossible { distance, greatest });
    }
    let blanks = (0..distances.len()).filter(|&blank| distances[blank] == distance);
    Ok(blanks.collect())
}

fn layer(puzzle: &Puzzle, distance: usize, budget: &Budget) -> Result<Layer, DistanceError> {
    let mut sweep = Sweep::new(puzzle, budget).map_err(DistanceError::Stopped)?;
    for reached in 0..distance {
        if sweep.advance(budget).map_err(DistanceError::Stopped)? == 0 {
            return Err(DistanceError::Impossible { distance, greatest: reached });
        }
    }
    sweep.into_layer(budget).map_err(DistanceError::Stopped)
}

fn too_far(goal: &Board, distance: usize) -> DistanceError {
    let size = goal.size();
    let is_classic =
        (size.rows(), size.columns()) == (4, 4) && [0, 3, 12, 15].contains(&goal.blank());
    if is_classic && distance > GREATEST_4X4 {
        DistanceError::Impossible { distance, greatest: GREATEST_4X4 }
    } else if size.cells() <= 16 {
        DistanceError::Impractical(size)
    } else {
        DistanceError::TooLarge(size)
    }
}

impl Iterator for BoardsAtDistance {
    type Item = Result<Board, DistanceError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match &mut self.source {
            Source::Line { goal, blanks } => {
                let sequence: Vec<u16> = solvability::sequence(goal).collect();
                Ok(Board::from_sequence(
                    goal.size(),
                    &sequence,
                    blanks[self.rng.below(blanks.len())],
                ))
            }
            Source::Layer(layer) => Ok(layer.board(self.rng.below(layer.len()))),
            Source::Walks(walks) => walks.draw(&mut self.rng),
        })
    }
}

impl fmt::Debug for BoardsAtDistance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("BoardsAtDistance").finish_non_exhaustive()
    }
}
