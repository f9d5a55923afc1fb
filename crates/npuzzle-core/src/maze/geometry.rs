//! Cells, the steps between them, and what those cost.

use std::fmt;
use std::str::FromStr;

use super::MazeError;

/// The square root of two, rounded to 29 binary places, which is within 2e-11 of it.
///
/// Sums below 2^24 of this and of ones are exact in an `f64`. So the same steps cost the same in any
/// order, and rounding neither reopens a node nor hides an equally short path.
const DIAGONAL: f64 = 759_250_125.0 / (1 << 29) as f64;

/// A place on a grid, written `X,Y`. The top left cell is `0,0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The next cell. Past the top or the left edge it wraps round to one that is off every grid.
    #[inline]
    pub(super) fn towards(self, direction: Direction) -> Self {
        const OFFSETS: [(i32, i32); 8] =
            [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (1, -1), (-1, 1)];
        let (right, down) = OFFSETS[direction as usize];
        Self { x: self.x.wrapping_add_signed(right), y: self.y.wrapping_add_signed(down) }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{},{}", self.x, self.y))
    }
}

impl FromStr for Cell {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let pair = text.trim_matches(['(', ')', ' ']);
        let (x, y) = pair.split_once(',').ok_or(MazeError::MalformedCell)?;
        let number = |part: &str| part.trim().parse().map_err(|_| MazeError::MalformedCell);
        Ok(Self { x: number(x)?, y: number(y)? })
    }
}

/// A step to a neighbouring cell. It prints as its initials: `U`, `DR` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
    /// Diagonally up and left.
    UpLeft,
    /// Diagonally down and right.
    DownRight,
    /// Diagonally up and right.
    UpRight,
    /// Diagonally down and left.
    DownLeft,
}

impl Direction {
    /// Every direction, in the order in which searches try them by default.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::DownRight,
        Self::UpRight,
        Self::DownLeft,
    ];

    pub(super) const STRAIGHT: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The step that undoes this one.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    #[inline]
    pub(super) fn is_diagonal(self) -> bool {
        self as usize > Self::Right as usize
    }

    /// The vertical and the horizontal part of a diagonal step.
    #[inline]
    pub(super) fn parts(self) -> Option<(Self, Self)> {
        match self {
            Self::UpLeft => Some((Self::Up, Self::Left)),
            Self::DownRight => Some((Self::Down, Self::Right)),
            Self::UpRight => Some((Self::Up, Self::Right)),
            Self::DownLeft => Some((Self::Down, Self::Left)),
            _ => None,
        }
    }

    /// This side of a cell, in a set of sides.
    #[inline]
    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }

    #[inline]
    pub(super) fn length(self) -> f64 {
        if self.is_diagonal() { DIAGONAL } else { 1.0 }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["U", "D", "L", "R", "UL", "DR", "UR", "DL"][*self as usize])
    }
}

/// The steps that are allowed. Each is multiplied by the [cost](super::Grid::cost) of the cell entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Movement {
    /// Up, down, left and right, each at a cost of 1.
    #[default]
    FourWay,
    /// Diagonally too, where both cells beside the step are open. That costs √2, rounded by less
    /// than 2e-11 to a number whose sums are exact, so equally short paths tie.
    EightWay,
}

impl Movement {
    /// The strongest admissible heuristic for these steps.
    pub fn distance(self) -> Distance {
        match self {
            Self::FourWay => Distance::Manhattan,
            Self::EightWay => Distance::Octile,
        }
    }

    #[inline]
    pub(super) fn ways(self) -> usize {
        match self {
            Self::FourWay => 4,
            Self::EightWay => 8,
        }
    }
}

/// The heuristics for mazes: distances to the nearest goal that ignore walls and costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// By four-way steps. It overestimates where diagonal steps are allowed.
    Manhattan,
    /// By eight-way steps.
    Octile,
}

impl Distance {
    /// The cost of going from one cell to another on an open grid.
    #[inline]
    pub fn between(self, from: Cell, to: Cell) -> f64 {
        let (columns, rows) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        match self {
            Self::Manhattan => f64::from(columns) + f64::from(rows),
            Self::Octile => {
                f64::from(columns.abs_diff(rows)) + DIAGONAL * f64::from(columns.min(rows))
            }
        }
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Manhattan => "manhattan",
            Self::Octile => "octile",
        })
    }
}
