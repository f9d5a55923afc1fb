//! What the searches work out from costs.

use super::cost::{Cost, Kind};

/// Sums and comparisons of costs that are not negative.
pub(crate) trait Arithmetic: Cost {
    const IS_INTEGER: bool = matches!(Self::KIND, Kind::Integer);
    /// Whether [keys](Cost::key) are exact. Other costs can only be added and compared.
    const IS_PRIMITIVE: bool = !matches!(Self::KIND, Kind::Other);
    /// How far apart two keys may be through rounding alone.
    const SLACK: u64 = if let Kind::Float { slack } = Self::KIND { slack } else { 0 };

    /// Whether this cost is less than `other` by more than rounding explains.
    #[inline]
    fn beats(self, other: Self) -> bool {
        if Self::IS_PRIMITIVE { self.key() + Self::SLACK < other.key() } else { self < other }
    }

    #[inline]
    fn greater(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    /// The lesser of this cost and `other`, if there is another.
    #[inline]
    fn at_most(self, other: Option<Self>) -> Self {
        other.filter(|&other| other < self).unwrap_or(self)
    }

    /// The key of a primitive sum, even one that the type cannot hold. All other sums share one.
    #[inline]
    fn key_of_sum(self, other: Self) -> u64 {
        match Self::KIND {
            Kind::Integer => self.key().saturating_add(other.key()),
            Kind::Float { .. } => self.checked_sum(other).map_or(f64::INFINITY.key(), Self::key),
            Kind::Other => 0,
        }
    }

    /// The sum or, if the type cannot hold it, a lower bound on it.
    #[inline]
    fn saturating_sum(self, other: Self) -> Self {
        let greatest = || Self::from_key(self.key_of_sum(other));
        let below = || if Self::IS_PRIMITIVE { greatest() } else { self.greater(other) };
        self.checked_sum(other).unwrap_or_else(below)
    }

    /// By how much this primitive cost exceeds `other`, if at all.
    #[inline]
    fn excess_over(self, other: Self) -> Self {
        if Self::IS_INTEGER {
            Self::from_key(self.key().saturating_sub(other.key()))
        } else {
            Self::from_bound((self.to_f64() - other.to_f64()).max(0.0))
        }
    }

    /// The mean of two primitive costs, as a lower bound: integers are rounded up.
    #[inline]
    fn mean(self, other: Self) -> Self {
        if Self::IS_INTEGER {
            let (low, gap) = (self.key().min(other.key()), self.key().abs_diff(other.key()));
            Self::from_key(low + gap.div_ceil(2))
        } else {
            Self::from_bound(self.to_f64().midpoint(other.to_f64()))
        }
    }

    /// A lower bound in this type, from one that was computed in `f64`. It is zero unless the type
    /// is primitive.
    #[inline]
    fn from_bound(bound: f64) -> Self {
        if Self::IS_INTEGER {
            Self::from_key((bound * (1.0 - 4.0 * f64::EPSILON)).ceil() as u64)
        } else {
            Self::from_key(bound.to_bits())
        }
    }
}

impl<C: Cost> Arithmetic for C {}
