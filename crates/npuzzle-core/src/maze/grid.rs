//! The terrain of a maze.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Cell, MazeError, moving_ai, text};

/// What a cell holds. A step stays on one kind of terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Open ground.
    Floor,
    /// Nothing goes here.
    Wall,
    /// It can be crossed, but not entered from the floor or left for it.
    Water,
}

/// One end of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// Where it begins.
    Start,
    /// Where it must lead.
    Goal,
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Start => "start",
            Self::Goal => "goal",
        })
    }
}

/// A rectangle of terrain, at one byte a cell. Clones share it.
///
/// It parses from either of two formats, told apart by the first word:
///
/// | Format | Wall | Floor | Other |
/// |---|---|---|---|
/// | Text maze | `#`, `█`, `+`, `-`, <code>\|</code> | space, `.` | start `S` or `A`; goal `E`, `G` or `B` |
/// | Moving AI map, which begins `type octile` | `@`, `O`, `T` | `.`, `G`, `S` | water `W` |
///
/// Short rows of a text maze end in floor, because editors trim trailing spaces.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    terrain: Arc<[Terrain]>,
    /// The first two cells marked as each [`End`].
    marks: [Vec<Cell>; 2],
}

impl Grid {
    /// The most cells that a grid may have: 4,096 by 4,096, or any other shape of that area.
    pub const MAX_CELLS: usize = 1 << 24;

    /// A grid that asks `terrain` for each cell, row by row.
    ///
    /// # Errors
    /// If it would have no cells, or more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn from_fn(
        width: usize,
        height: usize,
        mut terrain: impl FnMut(Cell) -> Terrain,
    ) -> Result<Self, MazeError> {
        let cells = 0..Self::area(width, height)? as u32;
        let cells = cells.map(|cell| Cell::new(cell % width as u32, cell / width as u32));
        Ok(Self::new(width, cells.map(&mut terrain).collect(), Default::default()))
    }

    pub(super) fn new(width: usize, terrain: Vec<Terrain>, marks: [Vec<Cell>; 2]) -> Self {
        Self { width, height: terrain.len() / width, terrain: terrain.into(), marks }
    }

    /// The number of cells, if a grid may have that many.
    pub(super) fn area(width: usize, height: usize) -> Result<usize, MazeError> {
        match width.checked_mul(height) {
            Some(0) => Err(MazeError::Empty),
            Some(cells @ ..=Self::MAX_CELLS) => Ok(cells),
            _ => Err(MazeError::TooLarge { width, height }),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// What `cell` holds, or `None` if it is off the grid.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (x < self.width && y < self.height).then(|| self.terrain[y * self.width + x])
    }

    /// The cell that the text marks as the start, or as the goal.
    ///
    /// # Errors
    /// Unless it marks exactly one. Only text mazes have marks.
    pub fn marked(&self, end: End) -> Result<Cell, MazeError> {
        match self.marks[end as usize][..] {
            [] => Err(MazeError::Unmarked(end)),
            [cell] => Ok(cell),
            [first, second, ..] => Err(MazeError::MarkedTwice { end, first, second }),
        }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[Terrain]> {
        self.terrain.chunks(self.width)
    }
}

impl FromStr for Grid {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        if moving_ai::is_map(text) { moving_ai::read_map(text) } else { text::read(text) }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Grid");
        fields.field("width", &self.width).field("height", &self.height).finish_non_exhaustive()
    }
}
