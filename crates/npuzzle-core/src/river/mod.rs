//! River crossings: missionaries and cannibals, and the wolf, the goat and the cabbage.
//!
//! Everyone starts on the left bank with the boat, which cannot cross empty. A state prints as the
//! left bank, the river with the boat `B` at one side, and the right bank.

mod missionaries;
mod wolf;

use std::fmt;

pub use missionaries::{Banks, Crossing, Missionaries, RiverError};
pub use wolf::{Cargo, Farm, Ferry, WolfGoatCabbage};

/// A side of the river.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bank {
    /// Where everyone starts.
    Left,
    /// Where everyone must get to.
    Right,
}

impl Bank {
    /// The other side.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The river with the boat at this bank.
    fn river(self) -> &'static str {
        match self {
            Self::Left => "|B~~|",
            Self::Right => "|~~B|",
        }
    }

    /// The word for a crossing to this bank.
    fn heading(self) -> &'static str {
        match self {
            Self::Left => "back",
            Self::Right => "over",
        }
    }
}

impl fmt::Display for Bank {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}

/// The crossings that would remain if nobody were ever in danger: a consistent heuristic for both
/// puzzles. It prints as `crossings`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FewestCrossings;

impl fmt::Display for FewestCrossings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad("crossings")
    }
}

/// The crossings that take `waiting` passengers off the left bank when one must always row back.
fn fewest_crossings(waiting: u32, seats: u32, boat: Bank) -> u32 {
    match boat {
        _ if waiting == 0 => 0,
        Bank::Left => {
            let gain_per_round_trip = (seats - 1).max(1);
            1 + 2 * waiting.saturating_sub(seats).div_ceil(gain_per_round_trip)
        }
        Bank::Right => 1 + fewest_crossings(waiting + 1, seats, Bank::Left),
    }
}
