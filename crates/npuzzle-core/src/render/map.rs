//! A maze in SVG. Its size is linear in the number of cells.

use std::fmt::Write;

use askama::Template;

use super::exploration::Exploration;
use super::glyph::text_width;
use super::language::Language;
use super::look::Look;
use super::picture::Body;
use crate::maze::{Cell, Direction, Grid, Maze, Terrain};
use crate::model::Problem;

/// The colours of expanded cells, from the first to the last.
const SHADES: [&str; 6] = ["#cfe3fb", "#b7d5f8", "#9fc5f5", "#86b5f1", "#6da4ed", "#5492e8"];
const OPEN: &str = "#6aa8fa";
const CLOSED: &str = "#c3ccd9";
const WALL: &str = "#334155";
const WATER: &str = "#a7e3d5";
const COSTLY: &str = "#92540e";
const START: &str = "#15803d";
const GOAL: &str = "#7e22ce";
/// The opacity of [`COSTLY`], from ground that costs a little more than 1 to the dearest.
const TINTS: [f64; 4] = [0.15, 0.28, 0.41, 0.54];

/// The longer side of the maze, in pixels, where cells are neither huge nor tiny.
const SIDE: usize = 900;
/// The least side of a cell that has its cost written in it.
const LEGIBLE_CELL: usize = 18;
/// The room for coordinates, above and to the left.
const RULER: i64 = 36;

#[derive(Debug, Template)]
#[template(path = "map.svg")]
pub(super) struct Map<'a> {
    exploration: &'a Exploration,
    route: &'a [Cell],
    /// Whether it has empty layers for a page's script to fill, in place of the expanded cells.
    is_live: bool,
}

impl<'a> Map<'a> {
    /// The map with every cell that was expanded.
    pub fn shaded(exploration: &'a Exploration, route: &'a [Cell]) -> Self {
        Self { exploration, route, is_live: false }
    }

    /// The map on which a page replays the search.
    pub fn live(exploration: &'a Exploration, route: &'a [Cell]) -> Self {
        Self { exploration, route, is_live: true }
    }

    fn maze(&self) -> &Maze {
        &self.exploration.maze
    }

    fn grid(&self) -> &Grid {
        self.maze().grid()
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let (width, height) = (self.grid().width() as u32, self.grid().height() as u32);
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// The side of a cell, in pixels.
    fn scale(&self) -> usize {
        (SIDE / self.grid().width().max(self.grid().height())).clamp(1, 36)
    }

    /// So many cells, or more if that would be fewer than so many pixels.
    fn visible(&self, cells: f64, pixels: f64) -> f64 {
        cells.max(pixels / self.scale() as f64)
    }

    /// The size of the coordinates' font, which grows with a map that a page must shrink.
    fn ruler_font(&self) -> i64 {
        (self.grid().width().max(self.grid().height()) * self.scale() / 60).clamp(11, 15) as i64
    }

    /// The coordinates that are written along a side of so many cells, each with its middle in
    /// pixels. They are round numbers, far enough apart to be read.
    fn ticks(&self, cells: usize) -> impl Iterator<Item = (usize, usize)> {
        let longest = self.grid().width().max(self.grid().height());
        let room = text_width(longest.to_string().len() + 1, self.ruler_font()) as usize;
        let scale = self.scale();
        let strides = [1, 2, 5, 10, 20, 50];
        let stride = strides.into_iter().find(|stride| stride * scale >= room).unwrap_or(100);
        (0..cells).step_by(stride).map(move |tick| (tick, tick * scale + scale / 2))
    }

    /// The colours of water, expanded cells and walls, each with the path data of its cells.
    fn ground(&self) -> Vec<(&'static str, String)> {
        let Exploration { ranks, expanded_cells, .. } = self.exploration;
        let layer = |(cell, &rank): (Cell, &u32)| match self.grid().terrain(cell) {
            _ if rank > 0 && !self.is_live => {
                Some(2 + (rank - 1) as usize * SHADES.len() / *expanded_cells as usize)
            }
            Some(Terrain::Wall) => Some(0),
            Some(Terrain::Water) => Some(1),
            _ => None,
        };
        self.strokes([WALL, WATER].into_iter().chain(SHADES), self.cells().zip(ranks).map(layer))
    }

    /// The tints of costly ground, each with the path data of its cells.
    fn tints(&self) -> Vec<(f64, String)> {
        let extra = |cell| usize::from(self.grid().cost(cell)) - 1;
        let dearest = self.cells().map(extra).max().unwrap_or(0);
        let layer = |cell| (extra(cell) > 0).then(|| (extra(cell) * TINTS.len() - 1) / dearest);
        self.strokes(TINTS, self.cells().map(layer))
    }

    /// The cells that cost more than 1, with their costs, if there is room to write those.
    fn costs(&self) -> impl Iterator<Item = (Cell, u8)> {
        let costs = self.cells().map(|cell| (cell, self.grid().cost(cell)));
        costs.take_while(|_| self.scale() >= LEGIBLE_CELL).filter(|&(_, cost)| cost > 1)
    }

    /// The path data of the walls that stand between cells.
    fn thin_walls(&self) -> String {
        let mut path = String::new();
        for cell @ Cell { x, y } in self.cells() {
            let has_wall = |direction| self.grid().has_wall(cell, direction);
            for (is_there, x, y, line) in [
                (y == 0 && has_wall(Direction::Up), x, y, 'h'),
                (x == 0 && has_wall(Direction::Left), x, y, 'v'),
                (has_wall(Direction::Down), x, y + 1, 'h'),
                (has_wall(Direction::Right), x + 1, y, 'v'),
            ] {
                if is_there {
                    _ = write!(path, "M{x} {y}{line}1");
                }
            }
        }
        path
    }

    /// Each paint that is used, with the path data of a stroke along every run of its cells.
    /// `layers` gives the position of each cell's paint.
    fn strokes<T>(
        &self,
        paints: impl IntoIterator<Item = T>,
        mut layers: impl Iterator<Item = Option<usize>>,
    ) -> Vec<(T, String)> {
        let mut strokes: Vec<_> = paints.into_iter().map(|paint| (paint, String::new())).collect();
        let mut pens = vec![(0, 0); strokes.len()];
        for y in 0..self.grid().height() {
            let row: Vec<_> = layers.by_ref().take(self.grid().width()).collect();
            let mut x = 0;
            for run in row.chunk_by(PartialEq::eq) {
                if let Some(layer) = run[0] {
                    let pen = std::mem::replace(&mut pens[layer], (x + run.len(), y));
                    let (across, down) = (x as i64 - pen.0 as i64, y - pen.1);
                    _ = write!(strokes[layer].1, "m{across} {down}h{}", run.len());
                }
                x += run.len();
            }
        }
        strokes.retain(|(_, path)| !path.is_empty());
        strokes
    }
}

impl Body for Map<'_> {
    fn size(&self) -> (i64, i64) {
        let side = |cells| (cells * self.scale()) as i64 + RULER + RULER / 2;
        (side(self.grid().width()), side(self.grid().height()))
    }

    fn key(&self, language: Language) -> Vec<(&'static str, String)> {
        let mut key = vec![(START, language.start()), (GOAL, language.goal())];
        if !self.route.is_empty() {
            key.push((Look::OnPath.colour(), language.on_path()));
        }
        if self.is_live {
            key.extend([(CLOSED, language.in_closed()), (OPEN, language.in_open())]);
        } else if self.exploration.expanded_cells > 0 {
            let last = SHADES[SHADES.len() - 1];
            key.extend([(SHADES[0], language.expanded_first()), (last, language.expanded_last())]);
        }
        if self.cells().any(|cell| self.grid().terrain(cell) == Some(Terrain::Water)) {
            key.push((WATER, language.water()));
        }
        if self.grid().has_costs() {
            key.push((COSTLY, language.costly_ground()));
        }
        key
    }
}
