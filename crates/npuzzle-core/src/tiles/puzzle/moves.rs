//! The four moves.

use std::fmt::{self, Write};

/// A move, named for the direction in which **the blank** goes. It prints as `U`, `D`, `L` or `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// The blank goes up, so the tile above it slides down.
    Up,
    /// The blank goes down.
    Down,
    /// The blank goes left.
    Left,
    /// The blank goes right.
    Right,
}

impl Move {
    /// Every move, in the order in which searches try them by default.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one. It is also the direction in which the tile slides.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The move's initial.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_char(self.letter())
    }
}
