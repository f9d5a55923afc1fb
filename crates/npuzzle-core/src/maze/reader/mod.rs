//! Reading grids from text.
//!
//! `caption` sets titles and size lines apart from the rows, and `legend` decides what the rows'
//! characters mean. The module of a format then finds each character's cell, on a `canvas`.

mod canvas;
mod caption;
mod drawn;
#[cfg(feature = "formats")]
mod json;
mod legend;
mod matrix;
mod moving_ai;
mod posts;

use std::str::FromStr;

use caption::Captions;
use legend::Legend;

use super::lines::Lines;
use super::{Grid, Maze, MazeError};

/// Reads a [`Grid`] in any of these formats, which it tells apart. `str::parse` uses the defaults.
///
/// | Format | Wall | Floor | Other |
/// |---|---|---|---|
/// | Text maze | `#` `%` `█` `+` `-` <code>\|</code> | space, `.` | start `S` or `A`; goals `E`, `G` or `B`, or else `F` or `T` |
/// | Matrix, also in JSON with the feature `formats` | `1` | `0` | the same marks |
/// | Pacman layout | `%` | space, ghosts, capsules | start `P`; goals `.` |
/// | Micromouse maze | `o---o`, <code>\|</code> | space | the same marks, or else a corner and the centre |
/// | Moving AI map, which begins `type octile` | `@` `O` `T` | `.` `G` `S` | water `W` |
///
/// A title or the size may stand above the rows. A text that could mean two mazes is refused.
///
/// ```
/// use npuzzle_core::maze::{Distance, Maze, Reader};
/// use npuzzle_core::{Algorithm, Search};
///
/// let grid = Reader::new().walls("X").terrain(true).read("S9GX\n111X")?;
/// let maze = Maze::marked(&grid, None, &[])?;
/// let report = Search::new(Algorithm::AStar).heuristic(Distance::Manhattan).run(&maze)?;
/// assert_eq!(report.solution().unwrap().cost(), 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    walls: Option<String>,
    cells: bool,
    terrain: bool,
}

impl Reader {
    /// A reader with the usual walls, that counts characters and knows no costs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes these characters for the walls, and every other but the marks for floor.
    pub fn walls(self, characters: &str) -> Self {
        Self { walls: Some(characters.to_owned()), ..self }
    }

    /// Counts a maze of posts and walls (`+---+`) in cells, not in characters. Micromouse mazes
    /// always are.
    pub fn cells(self, cells: bool) -> Self {
        Self { cells, ..self }
    }

    /// Takes a digit from 1 to 9 for the cost of entering its cell.
    pub fn terrain(self, terrain: bool) -> Self {
        Self { terrain, ..self }
    }

    /// The grid in `text`.
    ///
    /// # Errors
    /// If the text is in no known format, could mean more than one grid, or is too large.
    pub fn read(&self, text: &str) -> Result<Grid, MazeError> {
        let lines = Lines::of(text);
        if moving_ai::is_map(lines) && !self.cells {
            return moving_ai::read(lines, &Legend::moving_ai(self));
        }
        #[cfg(feature = "formats")]
        if let Some(grid) = json::read(text, self) {
            return grid;
        }
        let (rows, captions) = Captions::split(lines, self);
        let legend = Legend::of(rows.characters(), self);
        let grid = if posts::is_micromouse(rows) {
            posts::read_micromouse(rows, &legend)?
        } else if self.cells {
            posts::read(rows, &legend)?
        } else if let Some(separator) = matrix::separator(rows, &legend) {
            matrix::read(rows, separator, &legend)?
        } else {
            drawn::read(rows, &legend)?
        };
        captions.check(grid, &legend)
    }
}

impl FromStr for Grid {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        Reader::new().read(text)
    }
}

impl FromStr for Maze {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        Self::marked(&text.parse()?, None, &[])
    }
}
