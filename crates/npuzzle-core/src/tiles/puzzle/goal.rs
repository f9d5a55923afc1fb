//! The standard goals.

use super::{Board, Move, Size};
use crate::search::names;

/// A standard arrangement to solve for. Any [`Board`] can be a goal too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// In order with the blank last: `1 2 3/4 5 6/7 8 0`.
    #[default]
    Last,
    /// In order with the blank first: `0 1 2/3 4 5/6 7 8`.
    First,
    /// Clockwise from the top left, ending on the blank: `1 2 3/8 0 4/7 6 5`.
    Spiral,
}

names!(Goal { Last: "last", First: "first", Spiral: "spiral" });

impl Goal {
    /// This goal as a board of the given size.
    pub fn board(self, size: Size) -> Board {
        let numbers = (0..size.cells()).map(|number| number as u16);
        match self {
            Self::Last => Board::from_permutation(size, numbers.skip(1).chain([0])),
            Self::First => Board::from_permutation(size, numbers),
            Self::Spiral => Board::from_permutation(size, spiral(size)),
        }
    }
}

fn spiral(size: Size) -> Vec<u16> {
    let mut tiles = vec![0; size.cells()];
    let mut directions = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut cell = 0;
    for tile in 1..size.cells() {
        tiles[cell] = tile as u16;
        cell = loop {
            match size.neighbour(cell, directions[0]) {
                Some(next) if tiles[next] == 0 => break next,
                _ => directions.rotate_left(1),
            }
        };
    }
    tiles
}
