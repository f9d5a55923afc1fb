//! Estimates of the cost that remains.

use std::sync::Arc;

use super::{Cost, Problem};

/// An estimate, written h, of the cheapest way from a state to a goal.
///
/// [`from_fn`](crate::from_fn) makes one of a closure. A reference, a `Box` or an `Arc` of one is one
/// too, so `Box<dyn Heuristic<P>>` serves for a choice made at run time.
///
/// ```
/// use npuzzle_core::tiles::{Board, Goal, Puzzle};
/// use npuzzle_core::{Algorithm, Guarantee, Heuristic, Search};
///
/// /// The moves that bring the blank home.
/// struct Blank;
///
/// impl Heuristic<Puzzle> for Blank {
///     fn estimate(&self, puzzle: &Puzzle, board: &Board) -> u32 {
///         let (here, home, columns) = (board.blank(), puzzle.home(0), board.size().columns());
///         let rows_apart = (here / columns).abs_diff(home / columns);
///         (rows_apart + (here % columns).abs_diff(home % columns)) as u32
///     }
///
///     fn is_admissible(&self, _: &Puzzle) -> bool {
///         true
///     }
/// }
///
/// let puzzle = Puzzle::new("2 8 3/1 6 4/7 0 5".parse()?, Goal::Spiral);
/// let report = Search::new(Algorithm::AStar).heuristic(Blank).run(&puzzle)?;
/// assert_eq!(report.solution().unwrap().guarantee(), Guarantee::Optimal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Heuristic<P: Problem> {
    /// The estimate for `state`.
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost;

    /// The estimate for `child`, which `action` reached from a state whose estimate was `before`.
    ///
    /// Override it where that is cheaper than starting again. It must agree with
    /// [`estimate`](Self::estimate).
    #[inline]
    fn update(
        &self,
        problem: &P,
        before: P::Cost,
        action: &P::Action,
        child: &P::State,
    ) -> P::Cost {
        let _ = (before, action);
        self.estimate(problem, child)
    }

    /// An estimate of the cheapest way from the problem's start to `state`. It guides the backward
    /// half of [`Bae`](crate::Algorithm::Bae), and is zero by default.
    #[inline]
    fn estimate_from_start(&self, problem: &P, state: &P::State) -> P::Cost {
        let _ = (problem, state);
        P::Cost::ZERO
    }

    /// Whether neither estimate ever exceeds the true cost on `problem`.
    ///
    /// A search that relies on an estimate calls its solution optimal only if this says so.
    fn is_admissible(&self, problem: &P) -> bool {
        self.is_consistent(problem)
    }

    /// Whether both estimates are admissible and, beyond that, no step lowers
    /// [`estimate`](Self::estimate) or raises [`estimate_from_start`](Self::estimate_from_start)
    /// by more than it costs. [`Bae`](crate::Algorithm::Bae) then ends much sooner.
    fn is_consistent(&self, problem: &P) -> bool {
        let _ = problem;
        false
    }
}

macro_rules! forward_through {
    ($($pointer:ty),*) => {$(
        impl<P: Problem, H: Heuristic<P> + ?Sized> Heuristic<P> for $pointer {
            #[inline]
            fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
                (**self).estimate(problem, state)
            }

            #[inline]
            fn update(
                &self,
                problem: &P,
                before: P::Cost,
                action: &P::Action,
                child: &P::State,
            ) -> P::Cost {
                (**self).update(problem, before, action, child)
            }

            #[inline]
            fn estimate_from_start(&self, problem: &P, state: &P::State) -> P::Cost {
                (**self).estimate_from_start(problem, state)
            }

            fn is_admissible(&self, problem: &P) -> bool {
                (**self).is_admissible(problem)
            }

            fn is_consistent(&self, problem: &P) -> bool {
                (**self).is_consistent(problem)
            }
        }
    )*};
}

forward_through!(&H, Box<H>, Arc<H>);
