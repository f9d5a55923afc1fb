//! The answer to `--count` and `--all`.

use std::fmt;

use npuzzle_core::{Optima, Outcome};

use super::Record;

/// What is known of the number of optimal solutions. It prints as a line for people.
#[derive(Clone, Copy, Debug)]
pub struct Count {
    found: u128,
    /// There are too many to count.
    is_saturated: bool,
    /// The search may not have found them all.
    is_stopped: bool,
}

impl Count {
    pub fn of<S, A, C: Copy>(optima: &Optima<S, A, C>) -> Self {
        let is_stopped = matches!(optima.report().outcome(), Outcome::Stopped(_));
        Self { found: optima.count(), is_saturated: optima.is_saturated(), is_stopped }
    }
}

impl Record {
    /// Adds `count` or, where that is too large to be known, `count_at_least`.
    pub fn with_count(self, count: Option<Count>) -> Self {
        let Some(count) = count else { return self };
        self.with(if count.is_saturated { "count_at_least" } else { "count" }, count.found)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at_least = if self.is_saturated { "At least " } else { "" };
        let plural = if self.found == 1 { "" } else { "s" };
        let so_far = if self.is_stopped { " so far" } else { "" };
        write!(formatter, "{at_least}{} optimal solution{plural}{so_far}", self.found)
    }
}
