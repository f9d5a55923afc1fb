//! How one state looks.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use crate::maze::Cell;
use crate::river::Bank;
use crate::tiles::Board;

/// The most characters of a line of a label. The rest becomes an ellipsis.
const LONGEST_LINE: usize = 120;
/// The most lines of a label.
const MOST_LINES: usize = 40;
/// The most cells of a board that is shown in full in a tree or a list.
const LARGEST_SMALL_BOARD: usize = 100;

/// How a state looks, in every format: a few lines of text, or a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure(pub(super) Shape);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Text(Vec<String>),
    Board(Board),
    /// A river as it prints, `left bank|water|right bank`, and the boat's side.
    River(String, Bank),
    Cell(Cell),
}

impl Figure {
    /// Lines of text in a fixed-width font. Any text is safe: it never becomes markup.
    ///
    /// At most 40 lines of 120 characters are shown.
    pub fn text(text: impl Display) -> Self {
        let text = text.to_string();
        let mut lines: Vec<_> = text.lines().take(MOST_LINES + 1).map(label).collect();
        if let Some(last) = lines.get_mut(MOST_LINES) {
            *last = "…".to_owned();
        }
        Self(Shape::Text(lines))
    }

    /// A grid of numbered tiles.
    pub fn board(board: &Board) -> Self {
        Self(Shape::Board(board.clone()))
    }

    /// Whether it is too large to repeat for every node of a search.
    pub(super) fn is_large(&self) -> bool {
        self.as_board().is_some_and(|board| board.size().cells() > LARGEST_SMALL_BOARD)
    }

    /// The figure or, for a [large](Self::is_large) board, its blank's row and column.
    pub(super) fn small(&self) -> Self {
        let Some(board) = self.as_board().filter(|_| self.is_large()) else { return self.clone() };
        let (row, column) = board.size().position(board.blank());
        Self::text(format_args!("_ ({}, {})", row + 1, column + 1))
    }

    pub(super) fn as_board(&self) -> Option<&Board> {
        if let Shape::Board(board) = &self.0 { Some(board) } else { None }
    }

    pub(super) fn as_cell(&self) -> Option<Cell> {
        if let Shape::Cell(cell) = self.0 { Some(cell) } else { None }
    }

    /// Roughly the number of cells or characters that it shows.
    pub(super) fn bulk(&self) -> usize {
        match &self.0 {
            Shape::Text(lines) => lines.iter().map(String::len).sum(),
            Shape::Board(board) => board.size().cells(),
            Shape::River(..) | Shape::Cell(_) => 1,
        }
    }

    /// The figure as a block of text.
    pub(super) fn lines(&self) -> Vec<String> {
        match &self.0 {
            Shape::Text(lines) => lines.clone(),
            Shape::Board(board) => {
                let width = digits(board);
                let cell = |&tile: &u16| match tile {
                    0 => format!("{:>width$}", "_"),
                    _ => format!("{tile:>width$}"),
                };
                board.rows().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")).collect()
            }
            Shape::River(..) | Shape::Cell(_) => vec![self.line()],
        }
    }

    /// The figure on one line.
    pub(super) fn line(&self) -> String {
        match &self.0 {
            Shape::Text(lines) => lines.join("/"),
            Shape::Board(board) => board.to_string(),
            Shape::River(text, _) => text.clone(),
            Shape::Cell(cell) => cell.to_string(),
        }
    }
}

/// The digits of a board's highest number.
pub(super) fn digits(board: &Board) -> usize {
    board.tiles().iter().max().map_or(1, |highest| highest.to_string().len())
}

/// One line of a user's text, [`printable`] and of bounded length.
pub(super) fn label(text: &str) -> String {
    match text.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// The text without the characters that XML forbids or that a terminal obeys.
pub(super) fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        '\t' | '\n' | '\r' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}

/// The terminal columns that the widest of `lines` takes.
pub(super) fn widest(lines: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    lines.into_iter().map(|line| line.as_ref().width()).max().unwrap_or(0)
}
