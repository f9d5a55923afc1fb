//! Boards as people write them.
//!
//! [`lines`] cuts text into lines of bounded length, [`tokens`] cuts a line into words and
//! punctuation, and [`pieces`] drops the decoration. The [`assembler`] reads what is left as
//! [`row`]s, and gathers them in a [`block`], perhaps under a [`heading`]; [`grid`] makes a board of
//! that. One fact settles nearly every doubt on the way: a board holds each number once.

mod assembler;
mod block;
mod error;
mod grid;
mod heading;
mod lines;
mod pieces;
mod row;
mod tokens;

use std::io::{self, BufRead};
use std::iter;
use std::str::FromStr;

use assembler::{Assembler, Found};
use error::Fault;
pub use error::ParseError;
use lines::{Line, Lines};
pub(super) use tokens::normalise;

use crate::tiles::puzzle::{Board, Puzzle, Size};

/// The boards in a text, read one at a time in constant memory.
///
/// It takes lines, grids, drawn boxes, tables and source code, with titles and comments between
/// them. A bad board is an error, and reading goes on after it. A text with no board is an error.
///
/// A board is yielded as soon as it is certain. Bare rows are certain only with a
/// [`size`](Self::size) or once the next line is known, since `1 2 3 0` may begin a 4x4. A read that
/// fails with [`TimedOut`](io::ErrorKind::TimedOut) stands for a writer who is waiting for an
/// answer: it releases a finished square of nine cells or more, and is then tried again.
///
/// ```
/// use npuzzle_core::tiles::Reader;
///
/// let text = "Puzzle 1:\n1 2 3\n4 _ 6\n7 5 8\n\nstart = [[1, 2], [0, 3]]\n113456780\n";
/// let mut boards = Reader::new(text.as_bytes());
/// assert_eq!(boards.next().unwrap()?.to_string(), "1 2 3/4 0 6/7 5 8");
/// assert_eq!(boards.next().unwrap()?.to_string(), "1 2/0 3");
/// let error = boards.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 7: tile 1 appears twice, and 2 is missing");
/// # Ok::<(), npuzzle_core::tiles::ParseError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Reader<R> {
    /// Gone once the input has ended.
    lines: Option<Lines<R>>,
    assembler: Assembler,
}

impl<R: BufRead> Reader<R> {
    /// Reads boards from `input`, which is UTF-8.
    pub fn new(input: R) -> Self {
        Self { lines: Some(Lines::new(input)), assembler: Assembler::default() }
    }

    /// Gives flat lists this size, and refuses boards of any other.
    pub fn size(mut self, size: Size) -> Self {
        self.assembler.size = Some(size);
        self
    }

    /// Reads the boards in pairs: a start, then its goal. A pair with a bad board is one error.
    pub fn with_goals(mut self) -> impl Iterator<Item = Result<Puzzle, ParseError>> {
        iter::from_fn(move || {
            let start = self.next_found()?;
            let goal = self.next_found();
            Some(start.and_then(|(line, start)| {
                let (line, goal) = goal.unwrap_or(Err(Fault::NoGoal.at(line)))?;
                Puzzle::between(start, goal).map_err(|error| Fault::Board(error).at(line))
            }))
        })
    }

    /// Reads a text that holds exactly one board.
    ///
    /// # Errors
    /// If the text holds a bad board, none, or several.
    pub fn single(mut self) -> Result<Board, ParseError> {
        let (_, board) = self.next_found().unwrap_or(Err(Fault::NoBoard.into()))?;
        match self.next_found().transpose()? {
            None => Ok(board),
            Some((line, _)) => Err(Fault::SecondBoard.at(line)),
        }
    }

    fn next_found(&mut self) -> Option<Found> {
        loop {
            if let Some(found) = self.assembler.take() {
                return Some(found);
            }
            match self.lines.as_mut()?.next() {
                Ok(Some(Line { number, text: Some(text) })) => self.assembler.read(number, &text),
                Ok(Some(Line { number, text: None })) => {
                    self.assembler.refuse(Fault::LongLine.at(number));
                }
                Ok(None) => {
                    self.assembler.finish();
                    self.lines = None;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if error.kind() == io::ErrorKind::TimedOut => self.assembler.pause(),
                Err(error) => {
                    self.assembler.refuse(Fault::Read(error).into());
                    self.lines = None;
                }
            }
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Board, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_found()?.map(|(_, board)| board))
    }
}

impl FromStr for Board {
    type Err = ParseError;

    /// Reads one board, in any form that a [`Reader`] takes.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::new(text.as_bytes()).single()
    }
}
