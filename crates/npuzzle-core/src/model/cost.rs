//! What a path's cost may be counted in.

use std::fmt::{self, Debug, Display};
use std::time::Duration;

/// The cost of a step or a path: any primitive integer up to 64 bits, `f32`, `f64`, a `Duration`
/// or a pair in [`AsCost`], or a type of your own.
///
/// A cost that is below zero, not a number, or too large for its type ends a search with an error.
/// `f64` costs count as equal if they differ by rounding alone, about one part in 10¹², and `f32`
/// costs by one in 10⁶. All others are compared exactly, and adding the same cost to two of them
/// must not change their order.
///
/// ```
/// use npuzzle_core::{Algorithm, Cost, FnProblem, Search};
///
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Cents(u64);
///
/// impl Cost for Cents {
///     const ZERO: Self = Self(0);
///     const ONE: Self = Self(1);
///
///     fn checked_sum(self, other: Self) -> Option<Self> { self.0.checked_add(other.0).map(Self) }
///     fn to_f64(self) -> f64 { self.0 as f64 }
/// }
///
/// impl std::fmt::Display for Cents {
///     fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
///         write!(formatter, "{}¢", self.0)
///     }
/// }
///
/// let stamps = FnProblem::new(0, |&n| [(n + 1, Cents(60)), (n + 5, Cents(250))], |&n| n == 7);
/// assert_eq!(Search::new(Algorithm::Ucs).run(&stamps)?.lower_bound(), Cents(370));
/// # Ok::<(), npuzzle_core::SearchError>(())
/// ```
pub trait Cost: Copy + PartialOrd + Debug + Display + Send + Sync + 'static {
    /// The cost of the empty path.
    const ZERO: Self;
    /// The cost of one step of a problem that counts steps.
    const ONE: Self;

    /// The sum, or `None` if the type cannot hold it.
    fn checked_sum(self, other: Self) -> Option<Self>;

    /// The nearest `f64`. It must never fall as the cost rises.
    fn to_f64(self) -> f64;

    // The rest lets primitive numbers be ranked as integers. It is no part of the public interface.

    #[doc(hidden)]
    const KIND: Kind = Kind::Other;

    /// An integer that sorts as a primitive cost does, if that is not negative.
    #[doc(hidden)]
    #[inline]
    fn key(self) -> u64 {
        self.to_f64().abs().to_bits()
    }

    /// The primitive cost that has this key, or the greatest.
    #[doc(hidden)]
    fn from_key(_: u64) -> Self {
        Self::ZERO
    }
}

/// What sort of type a cost is. Other crates cannot name it.
#[derive(Debug)]
pub enum Kind {
    /// Each cost is its own key.
    Integer,
    /// Two keys may be `slack` apart through rounding alone.
    Float {
        slack: u64,
    },
    Other,
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const KIND: Kind = Kind::Integer;

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn key(self) -> u64 {
                self as u64
            }

            #[inline]
            fn from_key(key: u64) -> Self {
                key.try_into().unwrap_or(Self::MAX)
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty: $slack:expr),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const KIND: Kind = Kind::Float { slack: $slack };

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            #[inline]
            fn from_key(key: u64) -> Self {
                (f64::from_bits(key) as Self).min(Self::MAX)
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
float_costs!(f32: 1 << 32, f64: 1 << 12);

/// Makes a [`Cost`] of a `Duration`, or of a pair of costs that is compared by its first part and
/// then by its second. Neither can be one itself, because a cost must be `Display`.
///
/// As an `f64` a duration is its seconds, and a pair its first part.
///
/// ```
/// use npuzzle_core::{Algorithm, AsCost, FnProblem, Search};
/// use std::time::Duration;
///
/// // The fewest changes, and then the least time.
/// let ride = |changes: u32, seconds| AsCost((changes, AsCost(Duration::from_secs(seconds))));
/// let rides = |_: &char| [('B', ride(1, 60)), ('B', ride(0, 900)), ('B', ride(0, 600))];
/// let report = Search::new(Algorithm::Ucs).run(&FnProblem::new('A', rides, |&at| at == 'B'))?;
/// assert_eq!(report.lower_bound().to_string(), "(0, 600s)");
/// # Ok::<(), npuzzle_core::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct AsCost<T>(pub T);

impl Cost for AsCost<Duration> {
    const ZERO: Self = Self(Duration::ZERO);
    const ONE: Self = Self(Duration::from_secs(1));

    #[inline]
    fn checked_sum(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.0.as_secs_f64()
    }
}

impl Display for AsCost<Duration> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, formatter)
    }
}

impl<A: Cost, B: Cost> Cost for AsCost<(A, B)> {
    const ZERO: Self = Self((A::ZERO, B::ZERO));
    const ONE: Self = Self((A::ONE, B::ZERO));

    #[inline]
    fn checked_sum(self, Self((first, second)): Self) -> Option<Self> {
        Some(Self((self.0.0.checked_sum(first)?, self.0.1.checked_sum(second)?)))
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.0.0.to_f64()
    }
}

impl<A: Display, B: Display> Display for AsCost<(A, B)> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.0.0, self.0.1)
    }
}
