//! From the rows of one board to the board.

use super::error::{Fault, ParseError};
use super::tokens::{digits, number};
use crate::tiles::{Board, BoardError, Size};

/// The cells of one row, or of a whole board written as a flat list.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    pub tiles: Vec<u32>,
    /// Whether a slash ends it.
    pub slashed: bool,
    /// The start of the first word that is no tile.
    stray: Option<String>,
    empty: EmptyCells,
}

/// Where a row has empty cells. They are margins and padding, unless the blank is nowhere else.
#[derive(Clone, Copy, Debug, Default)]
struct EmptyCells {
    leading: usize,
    trailing: usize,
    between: usize,
    /// The number of tiles before the last of those between tiles.
    place: usize,
}

impl Row {
    /// A row with one cell a word.
    pub fn of_numbers(line: u64, words: &[&str]) -> Self {
        let mut row = Self { line, ..Self::default() };
        for word in words {
            if word.is_empty() {
                row.empty.trailing += 1;
                continue;
            }
            match (std::mem::take(&mut row.empty.trailing), row.tiles.len()) {
                (0, _) => {}
                (leading, 0) => row.empty.leading = leading,
                (count, place) => {
                    row.empty.between += count;
                    row.empty.place = place;
                }
            }
            row.tiles.push(number(word).unwrap_or_else(|| {
                row.stray.get_or_insert_with(|| word.chars().take(24).collect());
                u32::MAX
            }));
        }
        row
    }

    /// A row with one cell a character, if the word can be that.
    pub fn of_digits(line: u64, word: &str) -> Self {
        match digits(word) {
            Some(tiles) => Self { line, tiles, ..Self::default() },
            None => Self::of_numbers(line, &[word]),
        }
    }

    pub fn width(&self) -> usize {
        self.tiles.len()
    }

    /// The row without its first cell, which numbers the board.
    pub fn unnumbered(&self) -> Self {
        let mut row = self.clone();
        row.tiles.remove(0);
        row.empty.place = row.empty.place.saturating_sub(1);
        row.empty.between *= usize::from(row.empty.place > 0);
        row
    }

    /// The left and right halves of the row.
    pub fn halves(&self) -> (Self, Self) {
        let (left, right) = self.tiles.split_at(self.width() / 2);
        let half = |tiles: &[u32]| Self { line: self.line, tiles: tiles.into(), ..Self::default() };
        (half(left), half(right))
    }
}

pub(super) fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// The board that `rows` spell. There is at least one row.
pub(super) fn board(rows: &[Row], size: Option<Size>) -> Result<Board, ParseError> {
    if let Some((line, word)) = rows.iter().find_map(|row| Some((row.line, row.stray.clone()?))) {
        return Err(Fault::NotATile(word).at(line));
    }
    let mut rows = rows.to_vec();
    fill_in_blank(&mut rows);
    let line_of = |cell: usize| rows[cell / rows[0].width()].line;
    check_widths(&rows, size)?;
    let numbers = rows.iter().flat_map(|row| &row.tiles);
    if let [alone] = rows[0].tiles[..]
        && rows.len() == 1
    {
        return Err(Fault::Alone(alone).at(rows[0].line));
    }
    let tiles = numbers.enumerate().map(|(cell, &number)| {
        u16::try_from(number).map_err(|_| Fault::NotATile(number.to_string()).at(line_of(cell)))
    });
    let tiles: Vec<u16> = tiles.collect::<Result<_, _>>()?;
    let size = shape(&rows, &tiles, size).map_err(|fault| fault.at(rows[0].line))?;
    Board::new(size, &tiles).map_err(|error| match error {
        BoardError::Duplicate { cell, .. } | BoardError::Stray { cell, .. } => {
            Fault::Board(error).at(line_of(cell))
        }
        _ => Fault::Board(error).at(rows[0].line),
    })
}

/// If no blank is written, puts it in the one empty cell that is not a margin.
fn fill_in_blank(rows: &mut [Row]) {
    if rows.iter().any(|row| row.tiles.contains(&0)) {
        return;
    }
    let Some(short) = (0..rows.len()).min_by_key(|&row| rows[row].width()) else { return };
    let empty = rows[short].empty;
    let (leading, trailing) = match rows.get(usize::from(short == 0)) {
        Some(full) if full.width() == rows[short].width() => return,
        Some(full) => (full.empty.leading, full.empty.trailing),
        None => (empty.trailing, empty.leading),
    };
    let place = match (empty.between, empty.leading > leading, empty.trailing > trailing) {
        (1, ..) => empty.place,
        (0, true, false) => 0,
        (0, false, true) => rows[short].width(),
        _ => return,
    };
    rows[short].tiles.insert(place, 0);
}

/// Blames the first row that differs from the size, or else from the middle width.
fn check_widths(rows: &[Row], size: Option<Size>) -> Result<(), ParseError> {
    let mut widths: Vec<usize> = rows.iter().map(Row::width).collect();
    widths.sort_unstable();
    let usual = if widths.contains(&rows.len()) { rows.len() } else { widths[rows.len() / 2] };
    let expected = size.map(Size::columns).filter(|width| widths.contains(width)).unwrap_or(usual);
    match rows.iter().zip(1..).find(|(row, _)| row.width() != expected) {
        Some((ragged, row)) => {
            Err(Fault::Ragged { row, count: ragged.width(), expected }.at(ragged.line))
        }
        None => Ok(()),
    }
}

fn shape(rows: &[Row], tiles: &[u16], expected: Option<Size>) -> Result<Size, Fault> {
    let written = Size::new(rows.len(), rows[0].width()).map_err(|_| Fault::TooManyCells)?;
    let is_column = written.columns() == 1 && rows[0].line != rows[1].line;
    let is_list = !rows[0].slashed && (rows.len() == 1 || is_column);
    let (count, side) = (tiles.len(), tiles.len().isqrt());
    match expected {
        Some(expected) if is_list || expected == written => Ok(expected),
        Some(expected) => Err(Fault::WrongSize { found: written, expected }),
        None if !is_list => Ok(written),
        None if is_column && is_square(count) => Err(Fault::SquareOrColumn(count)),
        None if is_column => Ok(written),
        None if is_square(count) => Size::new(side, side).map_err(|_| Fault::TooManyCells),
        None => Err(shapeless(written, tiles)),
    }
}

/// Why a flat list is no square: it may have lost a tile, or hold a bad one, or be a rectangle.
fn shapeless(row: Size, tiles: &[u16]) -> Fault {
    match Board::new(row, tiles) {
        Ok(_) => Fault::NoShape(tiles.len()),
        Err(error @ BoardError::Duplicate { .. }) => Fault::Board(error),
        Err(BoardError::Stray { missing: 0, .. }) => Fault::NoBlank,
        Err(BoardError::Stray { missing, .. }) => Fault::Missing(missing.into()),
        Err(error) => Fault::Board(error),
    }
}
