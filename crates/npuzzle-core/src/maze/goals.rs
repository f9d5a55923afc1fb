//! The goals of a maze, and the distance to the nearest.

use std::sync::Arc;

use super::{Cell, Distance, End, MazeError};

/// So many goals are measured one by one. More share boxes, so that an estimate stays quick.
const MOST_BOXES: usize = 64;

/// One cell or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Goals {
    /// Row by row.
    cells: Arc<[Cell]>,
    /// The top left and bottom right corners of rectangles that cover the cells between them.
    boxes: Vec<(Cell, Cell)>,
}

impl Goals {
    pub fn new(mut cells: Vec<Cell>) -> Result<Self, MazeError> {
        if cells.is_empty() {
            return Err(MazeError::Unmarked(End::Goal));
        }
        cells.sort_unstable_by_key(row_by_row);
        cells.dedup();
        let boxes = cells.chunks(cells.len().div_ceil(MOST_BOXES)).map(corners).collect();
        Ok(Self { cells: cells.into(), boxes })
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search_by_key(&row_by_row(&cell), row_by_row).is_ok()
    }

    /// The distance to the nearest box, which no goal is nearer than.
    #[inline]
    pub fn distance(&self, distance: Distance, from: Cell) -> f64 {
        let nearest = |&(first, last): &(Cell, Cell)| {
            Cell::new(from.x.max(first.x).min(last.x), from.y.max(first.y).min(last.y))
        };
        let distances = self.boxes.iter().map(|corners| distance.between(from, nearest(corners)));
        distances.fold(f64::INFINITY, f64::min)
    }
}

#[inline]
fn row_by_row(cell: &Cell) -> (u32, u32) {
    (cell.y, cell.x)
}

fn corners(cells: &[Cell]) -> (Cell, Cell) {
    cells.iter().fold((cells[0], cells[0]), |(first, last), cell| {
        (
            Cell::new(first.x.min(cell.x), first.y.min(cell.y)),
            Cell::new(last.x.max(cell.x), last.y.max(cell.y)),
        )
    })
}
