//! Estimates of the cost that remains.

use super::Problem;

/// An estimate, written h, of the cheapest way from a state to a goal.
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

    /// Whether the estimate never exceeds the true cost on `problem`.
    ///
    /// A search that relies on the estimate calls its solution optimal only if this says so.
    fn is_admissible(&self, problem: &P) -> bool {
        let _ = problem;
        false
    }
}

impl<P: Problem, H: Heuristic<P> + ?Sized> Heuristic<P> for &H {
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

    fn is_admissible(&self, problem: &P) -> bool {
        (**self).is_admissible(problem)
    }
}
