//! The numbers that a path's cost may be counted in.

use std::fmt::{Debug, Display};

/// The cost of a step or a path: any primitive integer up to 64 bits, `f32` or `f64`.
///
/// A cost that is negative, not a number, or too large for its type ends a search with an error.
/// Float costs count as equal if they differ by rounding alone: about one part in 10¹² for `f64`,
/// and one in 10⁶ for `f32`. The trait is sealed.
pub trait Cost: Copy + PartialOrd + Debug + Display + Send + Sync + Arithmetic + 'static {
    /// The cost of the empty path.
    const ZERO: Self;
    /// The cost of one step of a problem that counts steps.
    const ONE: Self;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

/// What the searches need of a cost. Other crates cannot name it, which seals [`Cost`], and its
/// items are no part of the public interface.
#[doc(hidden)]
pub trait Arithmetic: Sized {
    /// Whether the type counts whole numbers, so that a cost is its own [`key`](Self::key).
    const IS_INTEGER: bool;
    /// How far apart two keys may be through rounding alone.
    const SLACK: u64;

    /// The sum, or `None` if the type cannot hold it.
    fn checked_sum(self, other: Self) -> Option<Self>;

    /// An integer that sorts as the cost does. The cost must not be negative.
    fn key(self) -> u64;

    /// The key of a sum, even one that the type cannot hold.
    fn key_of_sum(self, other: Self) -> u64;

    /// The cost that has this key, or the greatest cost.
    fn from_key(key: u64) -> Self;

    /// A lower bound in this type, from one that was computed in `f64`.
    fn from_bound(bound: f64) -> Self;

    /// Whether this cost is less than `other` by more than rounding explains.
    #[inline]
    fn beats(self, other: Self) -> bool {
        self.key() + Self::SLACK < other.key()
    }
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }

        impl Arithmetic for $integer {
            const IS_INTEGER: bool = true;
            const SLACK: u64 = 0;

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn key(self) -> u64 {
                self as u64
            }

            #[inline]
            fn key_of_sum(self, other: Self) -> u64 {
                self.key().saturating_add(other.key())
            }

            #[inline]
            fn from_key(key: u64) -> Self {
                key.try_into().unwrap_or(Self::MAX)
            }

            fn from_bound(bound: f64) -> Self {
                (bound * (1.0 - 4.0 * f64::EPSILON)).ceil() as Self
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty: $slack:expr),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }
        }

        impl Arithmetic for $float {
            const IS_INTEGER: bool = false;
            const SLACK: u64 = $slack;

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }

            #[inline]
            fn key(self) -> u64 {
                self.to_f64().abs().to_bits()
            }

            #[inline]
            fn key_of_sum(self, other: Self) -> u64 {
                (self + other).key()
            }

            #[inline]
            fn from_key(key: u64) -> Self {
                (f64::from_bits(key) as Self).min(Self::MAX)
            }

            fn from_bound(bound: f64) -> Self {
                (bound as Self).min(Self::MAX)
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
float_costs!(f32: 1 << 32, f64: 1 << 12);
