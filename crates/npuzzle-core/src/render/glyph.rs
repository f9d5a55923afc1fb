//! A figure in SVG.

use askama::Template;

use super::figure::{Figure, Shape, widest};
use crate::river::Bank;

/// The height of a line of text, in pixels.
const LINE: i64 = 18;

/// A figure, measured in pixels. It prints as SVG, centred on x = 0 with its top at y = 0.
#[derive(Debug, Template)]
#[template(path = "figure.svg")]
pub(super) enum Glyph {
    Text { lines: Vec<String> },
    Board { tiles: Vec<Tile>, width: i64, height: i64 },
    River { left: String, right: String, boat: Bank, bank: i64 },
}

#[derive(Debug)]
pub(super) struct Tile {
    number: u16,
    cell: usize,
    x: i64,
    y: i64,
    side: i64,
}

impl Glyph {
    pub fn new(figure: &Figure) -> Self {
        match &figure.0 {
            Shape::Text(_) | Shape::Cell(_) => Self::Text { lines: figure.lines() },
            Shape::River(text, boat) => {
                let [left, right] = [text.split('|').next(), text.rsplit('|').next()]
                    .map(|bank| bank.unwrap_or_default().replace('-', ""));
                Self::River { left, right, boat: *boat, bank: 4 * text.len() as i64 - 16 }
            }
            Shape::Board(board) => {
                let size = board.size();
                let side = (8 * (size.cells() - 1).to_string().len() as i64 + 8).max(22);
                let tile = |(cell, &number)| {
                    let (row, column) = size.position(cell);
                    Tile { number, cell, x: column as i64 * side, y: row as i64 * side, side }
                };
                let tiles = board.tiles().iter().enumerate().map(tile);
                Self::Board {
                    tiles: tiles.filter(|tile| tile.number != 0).collect(),
                    width: size.columns() as i64 * side,
                    height: size.rows() as i64 * side,
                }
            }
        }
    }

    pub fn width(&self) -> i64 {
        match self {
            Self::Text { lines } => text_width(widest(lines), 14),
            Self::Board { width, .. } => *width,
            Self::River { bank, .. } => 2 * bank + 40,
        }
    }

    pub fn height(&self) -> i64 {
        match self {
            Self::Text { lines } => lines.len() as i64 * LINE,
            Self::Board { height, .. } => *height,
            Self::River { .. } => 24,
        }
    }
}

/// The pixels that so many characters take. It is exact for the usual fixed-width fonts, and
/// generous for others.
pub(super) fn text_width(characters: usize, font_size: i64) -> i64 {
    (characters as i64 * font_size * 3 + 4) / 5
}
