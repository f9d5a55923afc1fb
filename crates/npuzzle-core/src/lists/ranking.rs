//! The value, written f, by which nodes are put in order.

use crate::model::Cost;

/// How f follows from a node's cost g and estimate h.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ranking {
    /// g + h, exact for every type of cost.
    Sum,
    /// g + weight × h.
    Weighted(f64),
    /// h alone.
    Estimate,
}

impl Ranking {
    pub fn with_weight(weight: f64) -> Self {
        if weight == 1.0 { Self::Sum } else { Self::Weighted(weight) }
    }

    /// An integer that sorts as f does.
    #[inline]
    pub fn key<C: Cost>(self, cost: C, estimate: C) -> u64 {
        match self {
            Self::Sum => cost.key_of_sum(estimate),
            Self::Weighted(weight) => (cost.to_f64() + weight * estimate.to_f64()).to_bits(),
            Self::Estimate => estimate.key(),
        }
    }

    /// The f that has this key.
    pub fn value<C: Cost>(self, key: u64) -> f64 {
        match self {
            Self::Sum | Self::Estimate if C::IS_INTEGER => key as f64,
            _ => f64::from_bits(key),
        }
    }

    /// What no solution beats, once no waiting node has a smaller key and h is admissible.
    pub fn lower_bound<C: Cost>(self, key: u64) -> C {
        match self {
            Self::Sum => C::from_key(key),
            Self::Weighted(weight) => C::from_bound(f64::from_bits(key).min(f64::MAX) / weight),
            Self::Estimate => C::ZERO,
        }
    }
}
