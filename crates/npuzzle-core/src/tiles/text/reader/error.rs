//! Why text is not a board.

use std::{error, fmt, io};

use super::lines::MAX_LINE_BYTES;
use crate::tiles::puzzle::{BoardError, Size};

/// Why text is not a board. It prints the line and the cause.
#[derive(Debug)]
pub struct ParseError {
    line: Option<u64>,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot read the input: {0}")]
    Read(io::Error),
    #[error("the input holds no board")]
    NoBoard,
    #[error("a second board begins, where one was expected")]
    SecondBoard,
    #[error("this start has no goal after it")]
    NoGoal,
    #[error("this goal has no start")]
    NoStart,
    #[error("this goal comes after boards that were read without it; put it above them")]
    LateGoal,
    #[error("the goal on line {0} is no board")]
    BadGoal(u64),
    #[error("either the first number or the last is no tile; put headings above the columns")]
    SpareNumber,
    #[cfg(feature = "formats")]
    #[error("in the goal: {0}")]
    InGoal(String),
    #[cfg(feature = "formats")]
    #[error("this row may be a board or the headings of the columns")]
    NumberedHeadings,
    #[cfg(feature = "formats")]
    #[error("the board may be at {0:?} or at {1:?}")]
    SeveralFields(String, String),
    #[cfg(feature = "formats")]
    #[error("the record has no field {0:?}")]
    NoField(String),
    #[cfg(feature = "formats")]
    #[error("the record holds no board")]
    EmptyRecord,
    #[cfg(feature = "formats")]
    #[error("the JSON is not valid at column {column}")]
    Json { column: usize },
    #[error("the line is longer than the limit of {MAX_LINE_BYTES} bytes")]
    LongLine,
    #[error("a board holds at most {} cells", Size::MAX_CELLS)]
    TooManyCells,
    #[error("{0:?} is not a tile")]
    NotATile(String),
    #[error("{0} stands alone, and a board has at least two cells")]
    Alone(i64),
    #[error("row {row} has {count} {}, and not {expected}", if *count == 1 { "cell" } else { "cells" })]
    Ragged { row: usize, count: usize, expected: usize },
    #[error("row {0} is one cell short, and the board has no blank; write it as 0")]
    UnwrittenBlank(usize),
    #[error("the board has no blank; write it as 0")]
    NoBlank,
    #[error("tile {0} is missing")]
    Missing(usize),
    #[error("{0} cells do not make a square, so the size is needed")]
    NoShape(usize),
    #[error("{0} cells, one a line, may be a square or a column, so the size is needed")]
    SquareOrColumn(usize),
    #[error("the board is {found}, where {expected} was expected")]
    WrongSize { found: Size, expected: Size },
    #[error("{0} is neither the size of the board below it nor the number of boards")]
    Heading(i64),
    #[error(transparent)]
    Board(BoardError),
}

impl Fault {
    pub fn at(self, line: u64) -> ParseError {
        ParseError { line: Some(line), fault: self }
    }
}

impl From<Fault> for ParseError {
    fn from(fault: Fault) -> Self {
        Self { line: None, fault }
    }
}

impl ParseError {
    /// The line of the fault, counted from one. A fault of the whole input has none.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// Whether only the shape is in doubt, which [`Reader::size`](crate::tiles::Reader::size) settles.
    pub fn needs_size(&self) -> bool {
        matches!(self.fault, Fault::NoShape(_) | Fault::SquareOrColumn(_))
    }

    /// Whether a word or a number is no tile, which [`Reader::blank`](crate::tiles::Reader::blank) settles if
    /// it stands for the blank.
    pub fn may_need_blank(&self) -> bool {
        matches!(&self.fault, Fault::NotATile(word) if !word.contains(char::is_numeric))
            || matches!(self.fault, Fault::Board(BoardError::Stray { missing: 0, .. }))
    }

    /// Whether a row may be headings, which [`Reader::header`](crate::tiles::Reader::header) settles.
    #[cfg(feature = "formats")]
    pub fn needs_header(&self) -> bool {
        matches!(self.fault, Fault::NumberedHeadings)
    }

    /// Whether several fields could hold the board, which
    /// [`Reader::field`](crate::tiles::Reader::field) settles.
    #[cfg(feature = "formats")]
    pub fn needs_field(&self) -> bool {
        matches!(self.fault, Fault::SeveralFields(..))
    }

    #[cfg(feature = "formats")]
    pub(super) fn moved_to(self, line: u64) -> Self {
        self.fault.at(line)
    }

    #[cfg(feature = "formats")]
    pub(super) fn cause(&self) -> String {
        self.fault.to_string()
    }

    /// The failure to read that ended the input, if that is the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.fault {
            Fault::Read(error) => Some(error),
            _ => None,
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        self.fault.fmt(formatter)
    }
}

impl error::Error for ParseError {}
