//! The numbers that a path's cost may be counted in.

use std::fmt::{Debug, Display};

/// The cost of a step or a path: any primitive integer up to 64 bits, `f32` or `f64`.
///
/// A cost that is negative, not a number, or too large for its type ends a search with an error.
/// The trait is sealed.
pub trait Cost: Copy + PartialOrd + Debug + Display + Send + Sync + Arithmetic + 'static {
    /// The cost of the empty path.
    const ZERO: Self;
    /// The cost of one step of a problem that counts steps.
    const ONE: Self;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

/// What the searches need of a cost. Other crates cannot name it, which seals [`Cost`].
pub trait Arithmetic: Sized {
    /// The sum, or `None` if the type cannot hold it.
    fn checked_sum(self, other: Self) -> Option<Self>;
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
            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }
        }

        impl Arithmetic for $float {
            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
float_costs!(f32, f64);
