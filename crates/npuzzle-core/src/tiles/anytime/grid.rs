//! The one board on which a beam makes and takes back its moves.

use std::cmp::Reverse;

use super::arrangement::{Arrangement, Offset, steps};
use super::model::{BLANK, WALL, class_of};
use crate::tiles::puzzle::Size;

/// The thickness of the walls above and below.
const MARGIN: usize = 3;

/// The latest moves of a path at two bits each, the last in the lowest bits.
pub(super) type Trail = u128;

/// A square of classes, row by row.
pub(super) type Window<'a, const SIDE: usize> = [&'a [u8; SIDE]; SIDE];

/// How many moves ago two trails parted.
#[inline]
pub(super) fn fork_age(first: Trail, second: Trail) -> usize {
    (Trail::BITS - (first ^ second).leading_zeros()).div_ceil(2) as usize
}

/// A board inside a margin of walls.
///
/// Rows lie at least twice the board's width apart, so the difference of two cells tells their
/// offset. A *shift* is that difference from a tile's cell to its home, plus `settled`.
#[derive(Clone)]
pub(super) struct Grid {
    pub size: Size,
    pub stride: usize,
    pub steps: [isize; 4],
    /// The shift of a tile that is at home.
    pub settled: usize,
    pub blank: usize,
    /// By cell: the shift of its tile. The entry under the blank means nothing.
    pub shifts: Vec<u32>,
    /// By cell: the class of its content.
    pub classes: Vec<u8>,
    /// By home: the class of the tile that belongs there.
    pub owners: Vec<u8>,
    /// By shift: the class of such a tile.
    pub shift_classes: Vec<u8>,
    /// By cell: its row and column.
    pub positions: Vec<Offset>,
    /// By cell: its distance from the blank's home.
    pub outwards: Vec<f32>,
    /// The cells, from the farthest from the blank's home to that home itself.
    pub sweep: Vec<u32>,
    /// By cell: its place in `sweep`.
    pub ranks: Vec<u16>,
}

impl Grid {
    pub fn new(arrangement: &Arrangement) -> Self {
        let size = arrangement.size;
        let (stride, margin) = (2 * size.columns(), MARGIN);
        let padded = |cell| {
            let (row, column) = size.position(cell);
            (row + margin) * stride + column + margin
        };
        let (length, settled) = ((size.rows() + 2 * margin + 3) * stride, size.rows() * stride);
        let mut grid = Self {
            size,
            stride,
            steps: steps(stride),
            settled,
            blank: padded(arrangement.blank),
            shifts: vec![0; length],
            classes: vec![WALL; length],
            owners: vec![WALL; length],
            shift_classes: Vec::new(),
            positions: vec![(0, 0); length],
            outwards: vec![0.0; length],
            sweep: (0..size.cells()).map(|cell| padded(cell) as u32).collect(),
            ranks: vec![0; length],
        };
        grid.shift_classes = (0..2 * settled).map(|shift| class_of(grid.offset(shift))).collect();
        for (cell, &home) in arrangement.homes.iter().enumerate() {
            let (row, column) = size.position(cell);
            let (cell, home) = (padded(cell), padded(home.into()));
            grid.positions[cell] = (row as i32, column as i32);
            grid.put(cell, settled + home - cell);
        }
        grid.classes[grid.blank] = BLANK;
        grid.owners[padded(arrangement.blank_home())] = BLANK;
        grid.order_sweep(padded(arrangement.blank_home()));
        grid
    }

    fn order_sweep(&mut self, blank_home: usize) {
        let mut sweep = std::mem::take(&mut self.sweep);
        sweep.sort_by_cached_key(|&cell| Reverse(self.distance(cell as usize, blank_home)));
        for (rank, &cell) in sweep.iter().enumerate() {
            self.ranks[cell as usize] = rank as u16;
            self.outwards[cell as usize] = self.distance(cell as usize, blank_home) as f32;
        }
        self.sweep = sweep;
    }

    /// The way home of a tile with this shift.
    pub fn offset(&self, shift: usize) -> Offset {
        let (rows, columns) = (self.size.rows() as i32, self.size.columns() as i32);
        let from_corner = shift as i32 + columns;
        (from_corner / (2 * columns) - rows, from_corner % (2 * columns) - columns)
    }

    #[inline]
    pub fn distance(&self, from: usize, to: usize) -> i32 {
        let (from, to) = (self.positions[from], self.positions[to]);
        (from.0 - to.0).abs() + (from.1 - to.1).abs()
    }

    /// The rows of the square around `centre`, in `classes` or `owners`.
    #[inline(always)]
    pub fn window<'a, const SIDE: usize>(
        &self,
        plane: &'a [u8],
        centre: usize,
    ) -> Window<'a, SIDE> {
        let mut rest = &plane[centre - SIDE / 2 * (self.stride + 1)..];
        let mut rows = [&[0; SIDE]; SIDE];
        for row in &mut rows {
            *row = rest.first_chunk().expect("the margin is wide enough");
            rest = &rest[self.stride..];
        }
        rows
    }

    /// The home of the tile in `cell`.
    #[inline]
    pub fn home(&self, cell: usize) -> usize {
        cell + self.shifts[cell] as usize - self.settled
    }

    /// The first rank from `start` whose cell lacks its own tile, or `end` if that comes sooner.
    pub fn frontier(&self, start: u16, end: u16) -> u16 {
        let class = |rank: u16| self.classes[self.sweep[usize::from(rank)] as usize];
        (start..end).find(|&rank| class(rank) != class_of((0, 0))).unwrap_or(end)
    }

    #[inline]
    fn put(&mut self, cell: usize, shift: usize) {
        self.shifts[cell] = shift as u32;
        self.classes[cell] = self.shift_classes[shift];
        self.owners[cell + shift - self.settled] = self.shift_classes[shift];
    }

    /// Takes the blank one step in the direction that the lowest two bits name.
    #[inline]
    pub fn slide(&mut self, direction: usize) {
        self.walk(std::iter::once(direction));
    }

    /// Goes from the end of one trail to the end of another that is as long and starts alike.
    #[inline]
    pub fn seek(&mut self, from: Trail, to: Trail) {
        let fork = fork_age(from, to);
        self.take_back(from, fork);
        self.walk((0..fork).rev().map(|age| (to >> (2 * age)) as usize));
    }

    /// Undoes the last `moves` of the trail that led here.
    #[inline]
    pub fn take_back(&mut self, trail: Trail, moves: usize) {
        self.walk((0..moves).map(|age| (trail >> (2 * age)) as usize ^ 1));
    }

    #[inline]
    fn walk(&mut self, directions: impl Iterator<Item = usize>) {
        let shifts = &mut self.shifts[..];
        let (classes, shift_classes) = (&mut self.classes[..shifts.len()], &self.shift_classes[..]);
        let (owners, mut blank) = (&mut self.owners[..], self.blank);
        for direction in directions {
            let step = self.steps[direction & 3];
            let next = blank.wrapping_add_signed(step);
            let shift = shifts[next].wrapping_add_signed(step as i32);
            shifts[blank] = shift;
            let class = shift_classes[shift as usize];
            classes[blank] = class;
            owners[blank + shift as usize - self.settled] = class;
            blank = next;
        }
        classes[blank] = BLANK;
        self.blank = blank;
    }
}
