//! The one place where a list of numbers becomes a board, whichever way it numbers the blank.

use super::settings::Settings;
use crate::tiles::puzzle::{Board, BoardError, Size};

/// A blank written as -1, or as the caller's symbol. The tiles beside it may count from 0.
pub(super) const MINUS_ONE: u32 = u32::MAX - 1;

/// A number as it was written.
pub(super) fn written(number: u32) -> i64 {
    if number == MINUS_ONE { -1 } else { number.into() }
}

/// Why numbers are no board.
pub(super) enum Misfit {
    /// The number in this cell is too large for any board.
    TooLarge(usize),
    Board(BoardError),
}

/// The board that `numbers` spell, row by row.
pub(super) fn board(size: Size, numbers: &[u32], settings: &Settings) -> Result<Board, Misfit> {
    let chosen = settings.blank.as_deref().and_then(|symbol| symbol.parse().ok());
    // A line has no highest blank, or any run of numbers from 1 would be a board.
    let may_be_highest = !size.is_line() && !settings.alike && !numbers.contains(&0);
    let highest = may_be_highest.then_some(size.cells() as u32);
    let mut blanks = [chosen, Some(MINUS_ONE), highest].into_iter().flatten();
    let blank = blanks.find(|blank| numbers.contains(blank)).unwrap_or(0);
    let counts_from_zero = blank != 0 && numbers.contains(&0);
    let tile = |(cell, &number): (usize, &u32)| {
        let tile = if number == blank { 0 } else { number.saturating_add(counts_from_zero.into()) };
        u16::try_from(tile).map_err(|_| Misfit::TooLarge(cell))
    };
    let tiles: Vec<u16> = numbers.iter().enumerate().map(tile).collect::<Result<_, _>>()?;
    let new = if settings.alike { Board::with_alike_tiles } else { Board::new };
    new(size, &tiles).map_err(Misfit::Board)
}
