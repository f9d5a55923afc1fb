//! From the rows of one board to the board.

use super::error::{Fault, ParseError};
use super::row::{Row, fill_in_blank};
use crate::tiles::puzzle::{Board, BoardError, Size};

pub(super) fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// What some rows spell.
pub(super) enum Reading {
    Board(Board),
    /// A board with a number before it, as in a listing.
    Numbered(Board),
    /// Two boards side by side.
    Pair(Board, Board),
}

/// Reads rows, of which there is at least one. `is_listing` says that a number is to be expected
/// before the board.
pub(super) fn read(
    rows: &[Row],
    size: Option<Size>,
    is_listing: bool,
) -> Result<Reading, ParseError> {
    let error = match board(rows.to_vec(), size) {
        Ok(board) => return Ok(Reading::Board(board)),
        Err(error) => error,
    };
    let width = rows[0].width();
    // `9 1 2 3 4 5 6 7 8 0` may be a 2x5 board, but seventeen cells make no such rectangle.
    let may_be_rectangle = || width < 9 || (2..width).any(|rows| width.is_multiple_of(rows));
    let is_doubtful = error.needs_size() && !is_listing && may_be_rectangle();
    if width > 2 && rows[0].line == rows[rows.len() - 1].line && !is_doubtful {
        let mut rest = rows.to_vec();
        rest[0].drop_first();
        if let Ok(board) = board(rest, size) {
            return Ok(Reading::Numbered(board));
        }
    }
    if rows.iter().all(|row| row.width() >= 4) {
        let (left, right) = rows.iter().map(Row::halves).unzip();
        if let (Ok(left), Ok(right)) = (board(left, size), board(right, size)) {
            return Ok(Reading::Pair(left, right));
        }
    }
    Err(error)
}

fn board(mut rows: Vec<Row>, size: Option<Size>) -> Result<Board, ParseError> {
    if let Some((line, word)) = rows.iter().find_map(|row| Some((row.line, row.stray.clone()?))) {
        return Err(Fault::NotATile(word).at(line));
    }
    fill_in_blank(&mut rows);
    check_widths(&rows, size)?;
    if let ([row], [alone]) = (&rows[..], &rows[0].tiles[..]) {
        return Err(Fault::Alone(*alone).at(row.line));
    }
    let line_of = |cell: usize| rows[cell / rows[0].width()].line;
    let numbers = rows.iter().flat_map(|row| &row.tiles);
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

/// Blames the first row that differs from the size, or else from the middle width.
fn check_widths(rows: &[Row], size: Option<Size>) -> Result<(), ParseError> {
    let mut widths: Vec<usize> = rows.iter().map(Row::width).collect();
    widths.sort_unstable();
    let usual = if widths.contains(&rows.len()) { rows.len() } else { widths[rows.len() / 2] };
    let expected = size.map(Size::columns).filter(|width| widths.contains(width)).unwrap_or(usual);
    let lacks_blank = || !rows.iter().any(|row| row.tiles.contains(&0));
    match rows.iter().zip(1..).find(|(row, _)| row.width() != expected) {
        Some((short, row)) if short.width() + 1 == expected && lacks_blank() => {
            Err(Fault::UnwrittenBlank(row).at(short.line))
        }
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
