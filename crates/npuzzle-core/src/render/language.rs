//! The languages, and the macros that turn the table of phrases into methods of theirs.

use crate::search::names;

/// The language of pages, pictures and traces. It prints and parses as its tag, such as `zh`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese, in the terms of its textbooks on artificial intelligence.
    Chinese,
}

names!(Language { English: "en", Chinese: "zh" });

impl Language {
    /// Which form of a counted noun goes with `count`, from 0.
    pub(super) fn plural_form(self, count: u64) -> usize {
        match self {
            Self::English => usize::from(count != 1),
            Self::Chinese => 0,
        }
    }
}

/// Makes a method of each row: a name, any arguments, and a format string for each language.
macro_rules! phrases {
    ($($name:ident $(($($argument:ident),+))?: $en:literal, $zh:literal;)*) => {
        // A language need not use every argument.
        #[allow(unused_variables, clippy::useless_format)]
        impl Language {
            $(pub(super) fn $name(self $($(, $argument: impl std::fmt::Display)+)?) -> String {
                match self {
                    Self::English => format!($en),
                    Self::Chinese => format!($zh),
                }
            })*
        }
    };
}

/// Makes a method of each row: a name, and each language's forms of a noun after its number.
macro_rules! counts {
    ($($name:ident: $en:expr, $zh:expr;)*) => {
        impl Language {
            $(pub(super) fn $name(self, count: u64) -> String {
                let forms: &[&str] = match self {
                    Self::English => &$en,
                    Self::Chinese => &$zh,
                };
                format!("{} {}", super::numbers::grouped(count as f64), forms[self.plural_form(count)])
            })*
        }
    };
}

pub(super) use {counts, phrases};
