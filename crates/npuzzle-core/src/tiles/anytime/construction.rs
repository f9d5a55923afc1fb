//! A solution without any search, in time linear in its length.
//!
//! It fills one edge of the unsolved rectangle after another, always a short edge that the blank
//! does not belong in, until only the 2x2 square around the blank's home is left.

use std::cmp::Ordering;
use std::ops::Range;

use super::arrangement::{Arrangement, OFFSETS, Offset};
use crate::run::StopReason;
use crate::tiles::puzzle::Move::{self, Down, Left, Right, Up};

/// The limits are checked after about this many moves.
const CHECK_PERIOD: usize = 1 << 16;

/// The eight cells around a tile, clockwise from the one above it.
const RING: [Offset; 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
/// The move from each cell of the [`RING`] to the next.
const CLOCKWISE: [Move; 8] = [Right, Down, Down, Left, Left, Up, Up, Right];

/// Brings the last tile of an edge up from below its home, starting with the blank on its left.
/// The tile before it leaves its own home, and comes back.
const LAST_TILE: [Move; 13] =
    [Down, Right, Up, Up, Left, Down, Right, Down, Left, Up, Up, Right, Down];

/// Adds moves that solve `arrangement`, which has at least two rows and two columns, to `moves`.
/// `check` sees their number now and then, and may stop it.
pub(super) fn construct(
    arrangement: &Arrangement,
    moves: Vec<Move>,
    check: &dyn Fn(usize) -> Result<(), StopReason>,
) -> Result<Vec<Move>, StopReason> {
    let size = arrangement.size;
    let blank_home = size.position(arrangement.blank_home());
    let mut construction = Construction::new(arrangement, moves);
    let (mut rows, mut columns) = (0..size.rows(), 0..size.columns());
    while rows.len().max(columns.len()) > 2 {
        let rectangle = if rows.len() >= columns.len() {
            let (row, inwards) = peel(&mut rows, blank_home.0, Down);
            Rectangle::new(
                arrangement,
                (row, columns.start),
                [inwards, Right],
                (rows.len() + 1, columns.len()),
            )
        } else {
            let (column, inwards) = peel(&mut columns, blank_home.1, Right);
            Rectangle::new(
                arrangement,
                (rows.start, column),
                [inwards, Down],
                (columns.len() + 1, rows.len()),
            )
        };
        construction.fill(rectangle, check)?;
    }
    construction.turn_to(Rectangle::new(
        arrangement,
        (rows.start, columns.start),
        [Down, Right],
        (2, 2),
    ));
    construction.rotate_square();
    Ok(construction.moves)
}

/// Takes from `lines` the end that is farther from `kept`. Gives it, and the way to the rest.
fn peel(lines: &mut Range<usize>, kept: usize, onwards: Move) -> (usize, Move) {
    if kept - lines.start >= lines.end - 1 - kept {
        lines.start += 1;
        (lines.start - 1, onwards)
    } else {
        lines.end -= 1;
        (lines.end, onwards.opposite())
    }
}

/// The unsolved rectangle, seen so that the edge to fill is its top row.
#[derive(Clone, Copy)]
struct Rectangle {
    board_columns: i32,
    /// The board's row and column of the top left cell.
    corner: Offset,
    /// The board's move for each of [`Move::ALL`] in this view.
    moves: [Move; 4],
    /// The rows and columns in this view.
    extent: Offset,
    /// How many cells of the top row are filled, and must stay so.
    filled: i32,
}

impl Rectangle {
    fn new(
        arrangement: &Arrangement,
        corner: (usize, usize),
        axes: [Move; 2],
        extent: (usize, usize),
    ) -> Self {
        Self {
            board_columns: arrangement.size.columns() as i32,
            corner: (corner.0 as i32, corner.1 as i32),
            moves: [axes[0].opposite(), axes[0], axes[1].opposite(), axes[1]],
            extent: (extent.0 as i32, extent.1 as i32),
            filled: 0,
        }
    }

    fn axes(&self) -> [Offset; 2] {
        [Down, Right].map(|direction| OFFSETS[self.moves[direction as usize] as usize])
    }

    fn cell(&self, (row, column): Offset) -> usize {
        let [down, right] = self.axes();
        let board_row = self.corner.0 + row * down.0 + column * right.0;
        (board_row * self.board_columns + self.corner.1 + row * down.1 + column * right.1) as usize
    }

    fn position(&self, cell: usize) -> Offset {
        let row = cell as i32 / self.board_columns - self.corner.0;
        let column = cell as i32 % self.board_columns - self.corner.1;
        self.axes().map(|axis| row * axis.0 + column * axis.1).into()
    }

    fn is_free(&self, (row, column): Offset) -> bool {
        let first = if row == 0 { self.filled } else { 0 };
        (0..self.extent.0).contains(&row) && (first..self.extent.1).contains(&column)
    }
}

/// A way for the blank along the [`RING`].
#[derive(Clone, Copy)]
struct RingPath {
    length: usize,
    is_clockwise: bool,
}

struct Construction {
    arrangement: Arrangement,
    /// By home: the cell of its tile.
    cells: Vec<u16>,
    moves: Vec<Move>,
    next_check: usize,
    rectangle: Rectangle,
    /// The blank's position in the view of `rectangle`.
    blank: Offset,
}

impl Construction {
    fn new(arrangement: &Arrangement, moves: Vec<Move>) -> Self {
        let rectangle = Rectangle::new(arrangement, (0, 0), [Down, Right], (0, 0));
        let cells = arrangement.reversed().homes;
        let next_check = moves.len() + CHECK_PERIOD;
        Self {
            arrangement: arrangement.clone(),
            cells,
            moves,
            next_check,
            rectangle,
            blank: (0, 0),
        }
    }

    fn turn_to(&mut self, rectangle: Rectangle) {
        self.rectangle = rectangle;
        self.blank = rectangle.position(self.arrangement.blank);
    }

    /// Fills the top row of a rectangle that has at least three rows and two columns.
    fn fill(
        &mut self,
        rectangle: Rectangle,
        check: &dyn Fn(usize) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        self.turn_to(rectangle);
        let last = rectangle.extent.1 - 1;
        for column in 0..last {
            self.carry(self.tile_for((0, column)), (0, column));
            self.rectangle.filled += 1;
            if self.moves.len() >= self.next_check {
                check(self.moves.len())?;
                self.make_room()?;
                self.next_check = self.moves.len() + CHECK_PERIOD;
            }
        }
        if self.blank.0 == 0 {
            self.slide(Down);
        }
        self.rectangle.filled += 1;
        if self.tile_for((0, last)) != (0, last) {
            self.carry(self.tile_for((0, last)), (1, last));
            self.approach((1, last));
            let path = self.ring_path((1, last), Left).expect("the third row is free");
            self.follow((1, last), path);
            LAST_TILE.into_iter().for_each(|direction| self.slide(direction));
        }
        Ok(())
    }

    /// Grows the list of moves ahead of need, by an eighth. Left to itself it would double, and
    /// claim up to twice the memory that was counted.
    fn make_room(&mut self) -> Result<(), StopReason> {
        const MARGIN: usize = 4 * CHECK_PERIOD;
        if self.moves.capacity() - self.moves.len() >= MARGIN {
            return Ok(());
        }
        self.moves.try_reserve_exact(MARGIN + self.moves.len() / 8).map_err(|_| StopReason::Memory)
    }

    /// Where the tile is that belongs at `home`.
    fn tile_for(&self, home: Offset) -> Offset {
        self.rectangle.position(self.cells[self.rectangle.cell(home)].into())
    }

    /// Brings a tile to `target`. Taking the nearer way at each step makes it zigzag, which costs
    /// three moves a step where a straight line costs five.
    fn carry(&mut self, mut tile: Offset, target: Offset) {
        while tile != target {
            self.approach(tile);
            let ways = [towards(tile.0, target.0, Down), towards(tile.1, target.1, Right)];
            let paths = ways
                .into_iter()
                .flatten()
                .filter_map(|way| Some((way, self.ring_path(tile, way)?)));
            let (way, path) = paths.min_by_key(|(_, path)| path.length).expect("one way is free");
            self.follow(tile, path);
            tile = self.blank;
            self.slide(way.opposite());
        }
    }

    /// Brings the blank into the ring around `tile`. It goes down first and up last, so that it
    /// keeps clear of the filled cells.
    fn approach(&mut self, tile: Offset) {
        while self.blank.0 < tile.0 - 1
            || (self.blank.0 == 0 && self.blank.1 > tile.1 + 1 && tile.0 > 0)
        {
            self.slide(Down);
        }
        let near = |own: i32, other: i32| own.clamp(other - 1, other + 1);
        self.walk_to((near(self.blank.0, tile.0), near(self.blank.1, tile.1)));
    }

    /// Takes the blank along its row, and then along its column.
    fn walk_to(&mut self, (row, column): Offset) {
        while let Some(way) =
            towards(self.blank.1, column, Right).or(towards(self.blank.0, row, Down))
        {
            self.slide(way);
        }
    }

    /// The shortest free way around `tile` to the cell on its given side.
    fn ring_path(&self, tile: Offset, side: Move) -> Option<RingPath> {
        let (from, to) = (self.place_in_ring(tile), [0, 4, 6, 2][side as usize]);
        let is_free = |place: usize| {
            let (down, right) = RING[place % 8];
            self.rectangle.is_free((tile.0 + down, tile.1 + right))
        };
        let clockwise = RingPath { length: (to + 8 - from) % 8, is_clockwise: true };
        let other = RingPath { length: 8 - clockwise.length, is_clockwise: false };
        let paths = if clockwise.length <= 4 { [clockwise, other] } else { [other, clockwise] };
        paths.into_iter().find(|path| {
            let first = if path.is_clockwise { from } else { to };
            (first..=first + path.length).all(is_free)
        })
    }

    fn follow(&mut self, tile: Offset, path: RingPath) {
        let from = self.place_in_ring(tile);
        for done in 0..path.length {
            self.slide(match path.is_clockwise {
                true => CLOCKWISE[(from + done) % 8],
                false => CLOCKWISE[(from + 7 - done) % 8].opposite(),
            });
        }
    }

    fn place_in_ring(&self, tile: Offset) -> usize {
        let offset = (self.blank.0 - tile.0, self.blank.1 - tile.1);
        RING.iter().position(|&cell| cell == offset).expect("the blank has approached")
    }

    /// Solves the last square, whose twelve arrangements form one cycle.
    fn rotate_square(&mut self) {
        let square = [(0, 0), (0, 1), (1, 0), (1, 1)];
        let clockwise =
            |(row, column): Offset| [[Right, Down], [Up, Left]][row as usize][column as usize];
        while square.iter().any(|&home| self.tile_for(home) != home) {
            self.slide(clockwise(self.blank));
        }
    }

    /// Makes a move of the current view. One that undoes the last cancels it.
    #[inline]
    fn slide(&mut self, way: Move) {
        let direction = self.rectangle.moves[way as usize];
        let (down, right) = OFFSETS[way as usize];
        self.blank = (self.blank.0 + down, self.blank.1 + right);
        let filled = self.arrangement.blank;
        self.arrangement.play(&[direction]);
        for cell in [filled, self.arrangement.blank] {
            self.cells[usize::from(self.arrangement.homes[cell])] = cell as u16;
        }
        if self.moves.pop_if(|last| *last == direction.opposite()).is_none() {
            self.moves.push(direction);
        }
    }
}

/// The move that brings `from` nearer to `to`, on an axis where `onwards` counts up.
fn towards(from: i32, to: i32, onwards: Move) -> Option<Move> {
    match from.cmp(&to) {
        Ordering::Less => Some(onwards),
        Ordering::Equal => None,
        Ordering::Greater => Some(onwards.opposite()),
    }
}
