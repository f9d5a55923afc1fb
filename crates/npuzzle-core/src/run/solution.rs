//! A path from the start to a goal.

use std::fmt;

#[cfg(feature = "serde")]
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// A path from the start to a goal, and what is known of its quality.
///
/// [`Resumable::closest`](crate::Resumable::closest) and [`Distances::path`](crate::Distances::path)
/// give paths to other states in the same form.
#[derive(Clone, Debug)]
pub struct Solution<S, A, C> {
    start: S,
    actions: Vec<A>,
    rest: Rest<S, A>,
    pub(crate) cost: C,
    pub(crate) guarantee: Guarantee,
}

/// The states after the start.
#[derive(Clone, Debug)]
enum Rest<S, A> {
    Stored(Vec<S>),
    /// Made on demand, because millions of large boards would not fit in memory.
    Replayed {
        apply: fn(&S, &A) -> S,
        /// How many times over each action is applied. It is empty if all are applied once.
        repeats: Vec<u16>,
    },
}

/// States that are made on demand are left out, and an action is written as often as it is applied.
#[cfg(feature = "serde")]
impl<S: Serialize, A: Serialize, C: Serialize> Serialize for Solution<S, A, C> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        let mut fields = serializer.serialize_struct("Solution", 5)?;
        fields.serialize_field("start", &self.start)?;
        fields.serialize_field("actions", &self.applied_actions().collect::<Vec<_>>())?;
        fields.serialize_field("states", &self.stored_states())?;
        fields.serialize_field("cost", &self.cost)?;
        fields.serialize_field("guarantee", &self.guarantee)?;
        fields.end()
    }
}

impl<S, A, C> Solution<S, A, C> {
    /// The states after the start, unless they are made on demand.
    pub(crate) fn stored_states(&self) -> Option<&[S]> {
        if let Rest::Stored(states) = &self.rest { Some(states) } else { None }
    }

    /// The actions, each as often as it is applied.
    pub(crate) fn applied_actions(&self) -> impl Iterator<Item = &A> {
        let actions = self.actions.iter().enumerate();
        actions.flat_map(|(step, action)| std::iter::repeat_n(action, self.repeats(step)))
    }

    fn repeats(&self, step: usize) -> usize {
        match &self.rest {
            Rest::Replayed { repeats, .. } => repeats.get(step).map_or(1, |&times| times.into()),
            Rest::Stored(_) => 1,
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

    /// A solution whose states come from `apply`: once for each action, or as often as `repeats` says.
    pub(crate) fn from_actions(
        start: S,
        actions: Vec<A>,
        repeats: Vec<u16>,
        apply: fn(&S, &A) -> S,
        cost: C,
        guarantee: Guarantee,
    ) -> Self {
        Self { start, actions, rest: Rest::Replayed { apply, repeats }, cost, guarantee }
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
                Rest::Replayed { apply, .. } => (1..self.repeats(step))
                    .fold(apply(state, action), |state, _| apply(&state, action)),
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
