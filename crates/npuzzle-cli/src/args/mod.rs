//! The groups of options that commands share.

mod boards;
mod goal;
mod limits;
mod rules;
mod search;
mod solver;

use std::fmt::Display;

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub use boards::BoardArgs;
pub use goal::GoalArgs;
pub use limits::LimitArgs;
pub use search::{SearchArgs, ensure_informed};
pub use solver::SolverArgs;

/// Parses one of `values` by the name that it prints as. Help and completions list the names.
pub fn one_of<T>(values: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Display + Send + Sync,
{
    PossibleValuesParser::new(values.iter().map(T::to_string)).try_map(|name| {
        let is_named = |value: &&T| value.to_string().eq_ignore_ascii_case(&name);
        values.iter().find(is_named).copied().ok_or("no such name")
    })
}
