//! A maze and a path, drawn in text.

use super::{Cell, Direction, Grid, Maze, Terrain};
use crate::Problem;

impl Maze {
    /// The maze as lines of text: `#` for walls, `~` for water, `S` and `G` for the ends, and `*`
    /// for each cell of `path` that is on the grid. Any other cell shows its cost if that is above
    /// 1, and `9` stands for more too. Thin walls are drawn as `+---+`.
    pub fn draw(&self, path: impl IntoIterator<Item = Cell>) -> String {
        let grid = self.grid();
        let mut symbols: Vec<u8> = grid.cells().map(|cell| symbol(grid, cell)).collect();
        let path = path.into_iter().map(|cell| (cell, b'*'));
        let goals = self.goal_cells().iter().map(|&goal| (goal, b'G'));
        for (cell, mark) in path.chain(goals).chain([(self.start(), b'S')]) {
            if let Some(index) = grid.index(cell) {
                symbols[index] = mark;
            }
        }
        let mut picture = String::new();
        for (y, row) in (0..).zip(symbols.chunks(grid.width())) {
            if grid.has_thin_walls() {
                picture += &posts(grid, y, Direction::Up);
                picture += &between_posts(grid, y, row);
            } else {
                picture.extend(row.iter().copied().map(char::from));
            }
            picture.push('\n');
        }
        if grid.has_thin_walls() {
            picture += &posts(grid, grid.last().y, Direction::Down);
        }
        picture
    }
}

fn symbol(grid: &Grid, cell: Cell) -> u8 {
    match (grid.terrain(cell), grid.cost(cell)) {
        (Some(Terrain::Wall), _) => b'#',
        (Some(Terrain::Water), _) => b'~',
        (_, 1) => b' ',
        (_, cost) => b'0' + cost.min(9),
    }
}

/// The line of posts on that side of a row.
fn posts(grid: &Grid, y: u32, side: Direction) -> String {
    let piece = |x| if grid.has_wall(Cell::new(x, y), side) { "+---" } else { "+   " };
    (0..=grid.last().x).map(piece).chain(["+\n"]).collect()
}

/// A row of cells, with the walls beside them.
fn between_posts(grid: &Grid, y: u32, symbols: &[u8]) -> String {
    let wall = |x, side| if grid.has_wall(Cell::new(x, y), side) { '|' } else { ' ' };
    let piece = |(x, &symbol)| [wall(x, Direction::Left), ' ', char::from(symbol), ' '];
    (0..).zip(symbols).flat_map(piece).chain([wall(grid.last().x, Direction::Right)]).collect()
}
