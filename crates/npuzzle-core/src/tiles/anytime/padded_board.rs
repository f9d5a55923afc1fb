//! The one board on which a beam makes and takes back its moves.

use std::cmp::Reverse;

use super::arrangement::{Arrangement, Offset, steps};
use super::model::{BLANK, WALL, class_of};
use crate::tiles::puzzle::Size;

/// The thickness of the walls above and below.
const MARGIN: usize = 3;

/// The latest moves of a path at two bits each, the last in the lowest bits.
pub(super) type RecentMoves = u128;

/// A square of classes, row by row.
pub(super) type Window<'a, const SIDE: usize> = [&'a [u8; SIDE]; SIDE];

/// How many moves ago two paths parted.
#[inline]
pub(super) fn moves_since_fork(first: RecentMoves, second: RecentMoves) -> usize {
    (RecentMoves::BITS - (first ^ second).leading_zeros()).div_ceil(2) as usize
}

/// A board inside a margin of walls.
///
/// Rows lie twice the board's width apart, so the difference of two cells' numbers tells how many
/// rows and columns lie between them. A tile's *shift* is that difference from its cell to its home,
/// plus `zero_shift` to keep it positive.
#[derive(Clone)]
pub(super) struct PaddedBoard {
    pub size: Size,
    pub stride: usize,
    pub steps: [isize; 4],
    /// The shift of a tile that is at home.
    pub zero_shift: usize,
    pub blank: usize,
    /// By cell: the shift of its tile. The entry under the blank means nothing.
    pub shifts: Vec<u32>,
    /// By cell: the class of its content.
    pub classes: Vec<u8>,
    /// By home: the class of the tile that belongs there.
    pub classes_by_home: Vec<u8>,
    /// By shift: the class of such a tile.
    pub shift_classes: Vec<u8>,
    /// By cell: its row and column.
    pub positions: Vec<Offset>,
    /// By cell: its distance from the blank's home.
    pub to_blank_home: Vec<f32>,
    /// The cells, from the farthest from the blank's home to that home itself.
    pub solving_order: Vec<u32>,
    /// By cell: its place in `solving_order`.
    pub ranks: Vec<u16>,
}

impl PaddedBoard {
    pub fn new(arrangement: &Arrangement) -> Self {
        let size = arrangement.size;
        let stride = 2 * size.columns();
        let padded = |cell| {
            let (row, column) = size.position(cell);
            (row + MARGIN) * stride + column + MARGIN
        };
        let length = Self::padded_cells(size);
        let zero_shift = size.rows() * stride;
        let mut board = Self {
            size,
            stride,
            steps: steps(stride),
            zero_shift,
            blank: padded(arrangement.blank),
            shifts: vec![0; length],
            classes: vec![WALL; length],
            classes_by_home: vec![WALL; length],
            shift_classes: Vec::new(),
            positions: vec![(0, 0); length],
            to_blank_home: vec![0.0; length],
            solving_order: (0..size.cells()).map(|cell| padded(cell) as u32).collect(),
            ranks: vec![0; length],
        };
        board.shift_classes =
            (0..2 * zero_shift).map(|shift| class_of(board.offset(shift))).collect();
        for (cell, &home) in arrangement.homes.iter().enumerate() {
            let (row, column) = size.position(cell);
            let (cell, home) = (padded(cell), padded(home.into()));
            board.positions[cell] = (row as i32, column as i32);
            board.put(cell, zero_shift + home - cell);
        }
        board.classes[board.blank] = BLANK;
        board.classes_by_home[padded(arrangement.blank_home())] = BLANK;
        board.sort_solving_order(padded(arrangement.blank_home()));
        board
    }

    /// The number of cells, walls included.
    pub fn padded_cells(size: Size) -> usize {
        // The rows beyond the margins let a window start anywhere in the last row.
        (size.rows() + 2 * MARGIN + 3) * 2 * size.columns()
    }

    fn sort_solving_order(&mut self, blank_home: usize) {
        let mut solving_order = std::mem::take(&mut self.solving_order);
        solving_order.sort_by_cached_key(|&cell| Reverse(self.distance(cell as usize, blank_home)));
        for (rank, &cell) in solving_order.iter().enumerate() {
            self.ranks[cell as usize] = rank as u16;
            self.to_blank_home[cell as usize] = self.distance(cell as usize, blank_home) as f32;
        }
        self.solving_order = solving_order;
    }

    /// The displacement of a tile with this shift: the offset from its cell to its home.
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

    /// The rows of the square around `centre`, in `classes` or `classes_by_home`.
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
        cell + self.shifts[cell] as usize - self.zero_shift
    }

    /// The first rank from `start` whose cell lacks its own tile, or `end` if that comes sooner.
    pub fn first_unsolved(&self, start: u16, end: u16) -> u16 {
        let class = |rank: u16| self.classes[self.solving_order[usize::from(rank)] as usize];
        (start..end).find(|&rank| class(rank) != class_of((0, 0))).unwrap_or(end)
    }

    #[inline]
    fn put(&mut self, cell: usize, shift: usize) {
        self.shifts[cell] = shift as u32;
        self.classes[cell] = self.shift_classes[shift];
        self.classes_by_home[cell + shift - self.zero_shift] = self.shift_classes[shift];
    }

    /// Takes the blank one step in the direction that the lowest two bits name.
    #[inline]
    pub fn slide(&mut self, direction: usize) {
        self.walk(std::iter::once(direction));
    }

    /// Goes from the end of one path to the end of another of the same length, with the same
    /// moves before the recent ones.
    #[inline]
    pub fn seek(&mut self, from: RecentMoves, to: RecentMoves) {
        let fork = moves_since_fork(from, to);
        self.take_back(from, fork);
        self.walk((0..fork).rev().map(|age| (to >> (2 * age)) as usize));
    }

    /// Undoes the last `moves` of the path that led here.
    #[inline]
    pub fn take_back(&mut self, recent: RecentMoves, moves: usize) {
        self.walk((0..moves).map(|age| (recent >> (2 * age)) as usize ^ 1));
    }

    #[inline]
    fn walk(&mut self, directions: impl Iterator<Item = usize>) {
        let shifts = &mut self.shifts[..];
        let (classes, shift_classes) = (&mut self.classes[..shifts.len()], &self.shift_classes[..]);
        let (classes_by_home, mut blank) = (&mut self.classes_by_home[..], self.blank);
        for direction in directions {
            let step = self.steps[direction & 3];
            let next = blank.wrapping_add_signed(step);
            let shift = shifts[next].wrapping_add_signed(step as i32);
            shifts[blank] = shift;
            let class = shift_classes[shift as usize];
            classes[blank] = class;
            classes_by_home[blank + shift as usize - self.zero_shift] = class;
            blank = next;
        }
        classes[blank] = BLANK;
        self.blank = blank;
    }
}
