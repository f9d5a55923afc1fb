//! What every parser of boards gives.

use super::error::ParseError;
use super::label::Role;
use crate::tiles::puzzle::Board;

/// A board, or why some text is none.
#[derive(Debug)]
pub(super) struct Found {
    /// The line on which it begins.
    pub line: u64,
    pub role: Role,
    pub board: Result<Board, ParseError>,
}

impl From<ParseError> for Found {
    fn from(error: ParseError) -> Self {
        Self { line: error.line().unwrap_or(0), role: Role::Unlabelled, board: Err(error) }
    }
}
