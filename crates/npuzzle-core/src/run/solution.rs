//! A path from the start to a goal.

use std::fmt;

/// A path from the start to a goal, and what is known of its quality.
///
/// [`Resumable::closest`](crate::Resumable::closest) and [`Distances::path`](crate::Distances::path)
/// give paths to other states in the same form.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Solution<S, A, C> {
    start: S,
    actions: Vec<A>,
    #[cfg_attr(feature = "serde", serde(rename = "states"))]
    rest: Rest<S, A>,
    pub(crate) cost: C,
    pub(crate) guarantee: Guarantee,
}

/// The states after the start.
#[derive(Clone, Debug)]
enum Rest<S, A> {
    Stored(Vec<S>),
    /// Made on demand, because millions of large boards would not fit in memory.
    Replayed(fn(&S, &A) -> S),
}

/// States that are made on demand are left out.
#[cfg(feature = "serde")]
impl<S: serde::Serialize, A> serde::Serialize for Rest<S, A> {
    fn serialize<T: serde::Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        match self {
            Self::Stored(states) => serializer.serialize_some(states),
            Self::Replayed(_) => serializer.serialize_none(),
        }
    }
}

impl<S: Clone, A, C: Copy> Solution<S, A, C> {
    /// A solution from each action and the state that it reaches.
    pub(crate) fn from_steps(
        start: S,
        steps: impl IntoIterator<Item = (A, S)>,
        cost: C,
        guarantee: Guarantee,
    ) -> Self {
        let (actions, states) = steps.into_iter().unzip();
        Self { start, actions, rest: Rest::Stored(states), cost, guarantee }
    }

    /// A solution whose states come from `apply`.
    pub(crate) fn from_actions(
        start: S,
        actions: Vec<A>,
        apply: fn(&S, &A) -> S,
        cost: C,
        guarantee: Guarantee,
    ) -> Self {
        Self { start, actions, rest: Rest::Replayed(apply), cost, guarantee }
    }

    /// The number of steps.
    pub fn length(&self) -> usize {
        self.actions.len()
    }

    /// The total cost of the steps.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// What is proved about the cost.
    pub fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    /// The steps, in order.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// Takes the [`actions`](Self::actions).
    pub fn into_actions(self) -> Vec<A> {
        self.actions
    }

    /// The states along the path, from the start to the goal: one more than there are steps.
    pub fn states(&self) -> impl Iterator<Item = S> {
        let mut steps = self.actions.iter().enumerate();
        std::iter::successors(Some(self.start.clone()), move |state| {
            let (step, action) = steps.next()?;
            Some(match &self.rest {
                Rest::Stored(states) => states[step].clone(),
                Rest::Replayed(apply) => apply(state, action),
            })
        })
    }
}

/// What is proved about a solution's cost.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Guarantee {
    /// No solution costs less.
    Optimal,
    /// It costs at most this many times the least.
    Bounded(f64),
    /// Nothing, beyond the report's lower bound.
    Unproven,
}

impl fmt::Display for Guarantee {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Optimal => "optimal",
            Self::Bounded(_) => "bounded",
            Self::Unproven => "unproven",
        })
    }
}
