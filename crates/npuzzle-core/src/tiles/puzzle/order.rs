//! The order in which a search tries the moves.

use std::fmt;
use std::str::FromStr;

use super::Move;

/// The four moves of the blank in some order. It prints and parses as, by default, `UDLR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveOrder([Move; 4]);

/// An order that does not hold each move once.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an order names each of U, D, L and R once, as in LURD")]
#[non_exhaustive]
pub struct MoveOrderError;

impl MoveOrder {
    /// The order of these moves.
    ///
    /// # Errors
    /// If a move is there twice.
    pub fn new(moves: [Move; 4]) -> Result<Self, MoveOrderError> {
        let is_whole = Move::ALL.iter().all(|step| moves.contains(step));
        is_whole.then_some(Self(moves)).ok_or(MoveOrderError)
    }

    /// The moves, first to last.
    #[inline]
    pub fn moves(self) -> [Move; 4] {
        self.0
    }
}

impl Default for MoveOrder {
    fn default() -> Self {
        Self(Move::ALL)
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| step.fmt(formatter))
    }
}

impl FromStr for MoveOrder {
    type Err = MoveOrderError;

    fn from_str(text: &str) -> Result<Self, MoveOrderError> {
        let named = |letter: char| Move::ALL.into_iter().find(|step| step.letter() == letter);
        let moves: Option<Vec<Move>> = text.to_ascii_uppercase().chars().map(named).collect();
        Self::new(moves.and_then(|moves| moves.try_into().ok()).ok_or(MoveOrderError)?)
    }
}
