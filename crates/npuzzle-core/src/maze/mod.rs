//! Shortest paths on grids: text mazes, and the maps and scenarios of the Moving AI benchmarks.
//!
//! A [`Grid`] is the terrain. A [`Maze`] adds a start, a goal and a way of moving, and is the
//! problem to search.
//!
//! ```
//! use npuzzle_core::maze::{Distance, Maze};
//! use npuzzle_core::{Algorithm, Search};
//!
//! let maze: Maze = "S.#G\n#...".parse()?;
//! let report = Search::new(Algorithm::AStar).heuristic(Distance::Manhattan).run(&maze)?;
//! let solution = report.solution().unwrap();
//! assert_eq!(solution.length(), 5);
//! assert_eq!(maze.draw(solution.states()), "S*#G\n#***\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod geometry;
mod grid;
mod moving_ai;
mod problem;
mod text;

pub use error::MazeError;
pub use geometry::{Cell, Direction, Distance, Movement};
pub use grid::{End, Grid, Terrain};
pub use moving_ai::Scenario;
pub use problem::Maze;

/// The lines of a file, numbered from one, whichever system saved it.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.trim_start_matches('\u{feff}').split(ending))
}
