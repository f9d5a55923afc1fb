//! Heuristics for any problem.

use std::fmt;

use super::{Cost, Heuristic, Problem};

/// The heuristic that knows nothing. With it A* is uniform-cost search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Zero;

impl<P: Problem> Heuristic<P> for Zero {
    #[inline]
    fn estimate(&self, _: &P, _: &P::State) -> P::Cost {
        P::Cost::ZERO
    }

    fn is_admissible(&self, _: &P) -> bool {
        true
    }
}

/// The greater of two estimates. It is admissible if both are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Maximum<A, B>(pub A, pub B);

impl<P: Problem, A: Heuristic<P>, B: Heuristic<P>> Heuristic<P> for Maximum<A, B> {
    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        let (first, second) = (self.0.estimate(problem, state), self.1.estimate(problem, state));
        // An estimate that is not a number is passed on, for the search to report.
        if first > second || first.to_f64().is_nan() { first } else { second }
    }

    fn is_admissible(&self, problem: &P) -> bool {
        self.0.is_admissible(problem) && self.1.is_admissible(problem)
    }
}

/// Makes a heuristic of a function from states to estimates.
///
/// ```
/// use npuzzle_core::maze::{Cell, Maze};
/// use npuzzle_core::{Algorithm, Search, from_fn};
///
/// let maze: Maze = "S.#G\n#...".parse()?;
/// let columns = from_fn(|cell: &Cell| f64::from(cell.x.abs_diff(maze.goal().x))).admissible();
/// let report = Search::new(Algorithm::AStar).heuristic(columns).run(&maze)?;
/// assert_eq!(report.lower_bound(), 5.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn from_fn<S, C, F: Fn(&S) -> C>(estimate: F) -> FromFn<F> {
    FromFn { estimate, is_admissible: false }
}

/// The heuristic that [`from_fn`] makes.
#[derive(Clone, Copy)]
#[must_use]
pub struct FromFn<F> {
    estimate: F,
    is_admissible: bool,
}

impl<F> FromFn<F> {
    /// Declares that the function never overestimates, so that solutions can be called optimal.
    pub fn admissible(self) -> Self {
        Self { is_admissible: true, ..self }
    }
}

impl<P: Problem, F: Fn(&P::State) -> P::Cost> Heuristic<P> for FromFn<F> {
    #[inline]
    fn estimate(&self, _: &P, state: &P::State) -> P::Cost {
        (self.estimate)(state)
    }

    fn is_admissible(&self, _: &P) -> bool {
        self.is_admissible
    }
}

impl<F> fmt::Debug for FromFn<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("FromFn");
        fields.field("is_admissible", &self.is_admissible).finish_non_exhaustive()
    }
}
