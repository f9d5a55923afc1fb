//! How a command ended.

use npuzzle_core::Outcome;

/// How a job ended, from best to worst. A batch ends with the `max` of its jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Solved,
    Unsolvable,
    Stopped,
    Invalid,
}

impl Status {
    /// The process's exit code.
    pub fn code(self) -> u8 {
        match self {
            Self::Solved => 0,
            Self::Unsolvable => 1,
            Self::Invalid => 2,
            Self::Stopped => 3,
        }
    }
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved => Self::Solved,
            Outcome::NoSolution => Self::Unsolvable,
            Outcome::Stopped(_) => Self::Stopped,
        }
    }
}
