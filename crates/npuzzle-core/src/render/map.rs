//! A maze with the cells that a search explored. Its size is linear in the number of cells.

use std::fmt::Write;

use askama::Template;

use super::look::Look;
use super::picture::Body;
use crate::maze::{Cell, Maze, Terrain};
use crate::model::Problem;

/// The colours of explored cells, from the first expanded to the last.
const SHADES: [&str; 6] = ["#cfe3fb", "#b7d5f8", "#9fc5f5", "#86b5f1", "#6da4ed", "#5492e8"];
const WALL: &str = "#334155";
const WATER: &str = "#a7e3d5";
const START: &str = "#15803d";
const GOAL: &str = "#7e22ce";
/// The longer side of the picture, in pixels, where cells are neither huge nor tiny.
const SIDE: usize = 900;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ground {
    Wall,
    Floor,
    Water,
    /// Expanded after so many other cells.
    Explored(u32),
}

#[derive(Clone, Debug, Template)]
#[template(path = "map.svg")]
pub(super) struct Map {
    width: usize,
    cells: Vec<Ground>,
    explored: u32,
    start: Cell,
    goal: Cell,
    pub path: Vec<Cell>,
}

impl Map {
    pub fn new(maze: &Maze) -> Self {
        let (width, height) = (maze.grid().width(), maze.grid().height());
        let row = |y| (0..width as u32).map(move |x| Cell::new(x, y));
        let ground = |cell| match maze.grid().terrain(cell) {
            Some(Terrain::Wall) => Ground::Wall,
            Some(Terrain::Water) => Ground::Water,
            _ => Ground::Floor,
        };
        let cells = (0..height as u32).flat_map(row).map(ground).collect();
        Self { width, cells, explored: 0, start: maze.start(), goal: maze.goal(), path: Vec::new() }
    }

    pub fn explore(&mut self, cell: Cell) {
        let cell = self.cells.get_mut(cell.y as usize * self.width + cell.x as usize);
        if let Some(cell @ (Ground::Floor | Ground::Water)) = cell {
            *cell = Ground::Explored(self.explored);
            self.explored += 1;
        }
    }

    fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The side of a cell, in pixels.
    fn scale(&self) -> usize {
        (SIDE / self.width.max(self.height())).clamp(1, 36)
    }

    /// So many cells, or more if that would be fewer than so many pixels.
    fn visible(&self, cells: f64, pixels: f64) -> f64 {
        cells.max(pixels / self.scale() as f64)
    }

    /// Each colour, with the path data of a stroke along every run of cells in that colour.
    fn strokes(&self) -> Vec<(&'static str, String)> {
        let layer = |ground: &Ground| match *ground {
            Ground::Floor => None,
            Ground::Wall => Some(SHADES.len()),
            Ground::Water => Some(SHADES.len() + 1),
            Ground::Explored(order) => Some(order as usize * SHADES.len() / self.explored as usize),
        };
        let colours = SHADES.into_iter().chain([WALL, WATER]);
        let mut strokes: Vec<_> = colours.map(|colour| (colour, String::from("M0 .5"))).collect();
        let mut pens = vec![(0, 0); strokes.len()];
        for (y, row) in self.cells.chunks(self.width).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|left, right| layer(left) == layer(right)) {
                if let Some(layer) = layer(&run[0]) {
                    let pen = std::mem::replace(&mut pens[layer], (x + run.len(), y));
                    let (across, down) = (x as i64 - pen.0 as i64, y - pen.1);
                    _ = write!(strokes[layer].1, "m{across} {down}h{}", run.len());
                }
                x += run.len();
            }
        }
        strokes
    }
}

impl Body for Map {
    fn size(&self) -> (i64, i64) {
        ((self.width * self.scale()) as i64, (self.height() * self.scale()) as i64)
    }

    fn key(&self) -> Vec<(&'static str, &'static str)> {
        vec![
            (START, "start"),
            (GOAL, "goal"),
            (Look::OnPath.colour(), "solution"),
            (SHADES[0], "expanded first"),
            (SHADES[SHADES.len() - 1], "expanded last"),
        ]
    }
}
