//! A figure in SVG.

use askama::Template;

use super::figure::{Figure, Shape, digits, widest};
use crate::river::Bank;
use crate::tiles::Board;

/// The height of a line of text, in pixels.
const LINE: i64 = 18;
/// The most cells of a board that is drawn tile by tile. A larger one takes an element a row.
const LARGEST_TILED: usize = 25;

/// A figure, measured in pixels. It prints as SVG, centred on x = 0 with its top at y = 0.
#[derive(Debug, Template)]
#[template(path = "figure.svg")]
pub(super) enum Glyph {
    /// The blank of a board in text is marked. It is given as its middle.
    Text {
        lines: Vec<String>,
        blank: Option<(i64, i64)>,
    },
    Board {
        tiling: Tiling,
    },
    River {
        left: String,
        right: String,
        boat: Bank,
        bank: i64,
    },
}

/// A board's tiles, as squares.
#[derive(Debug)]
pub(super) struct Tiling {
    pub squares: Vec<Square>,
    pub side: i64,
    pub width: i64,
    pub height: i64,
}

#[derive(Debug)]
pub(super) struct Square {
    pub number: u16,
    pub cell: usize,
    pub x: i64,
    pub y: i64,
}

impl Tiling {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let side = (8 * digits(board) as i64 + 8).max(22);
        let square = |(cell, &number)| {
            let (row, column) = size.position(cell);
            Square { number, cell, x: column as i64 * side, y: row as i64 * side }
        };
        let squares = board.tiles().iter().enumerate().map(square);
        Self {
            squares: squares.filter(|square| square.number != 0).collect(),
            side,
            width: size.columns() as i64 * side,
            height: size.rows() as i64 * side,
        }
    }
}

impl Glyph {
    pub fn new(figure: &Figure) -> Self {
        match &figure.0 {
            Shape::Text(_) | Shape::Cell(_) => Self::Text { lines: figure.lines(), blank: None },
            Shape::River(text, boat) => {
                let [left, right] = [text.split('|').next(), text.rsplit('|').next()]
                    .map(|bank| bank.unwrap_or_default().replace('-', ""));
                Self::River { left, right, boat: *boat, bank: 4 * text.len() as i64 - 16 }
            }
            Shape::Board(board) if board.size().cells() <= LARGEST_TILED => {
                Self::Board { tiling: Tiling::new(board) }
            }
            Shape::Board(board) => {
                let (row, column) = board.size().position(board.blank());
                let x = text_width((column + 1) * (digits(board) + 1) - 1, 14) - 5;
                Self::Text { lines: figure.lines(), blank: Some((x, row as i64 * LINE + LINE / 2)) }
            }
        }
    }

    pub fn width(&self) -> i64 {
        match self {
            Self::Text { lines, .. } => text_width(widest(lines), 14),
            Self::Board { tiling } => tiling.width,
            Self::River { bank, .. } => 2 * bank + 40,
        }
    }

    pub fn height(&self) -> i64 {
        match self {
            Self::Text { lines, .. } => lines.len() as i64 * LINE,
            Self::Board { tiling } => tiling.height,
            Self::River { .. } => 24,
        }
    }
}

/// The pixels that so many characters take. It is exact for the usual fixed-width fonts, and
/// generous for others.
pub(super) fn text_width(characters: usize, font_size: i64) -> i64 {
    (characters as i64 * font_size * 3 + 4) / 5
}
