//! The rows that may yet become a board, and whether the next row is one of them.

use std::collections::BTreeSet;

use super::row::WrittenRow;
use super::shape::is_square;
use crate::tiles::puzzle::Size;
use crate::tiles::text::reader::numbering::MINUS_ONE;

/// A single row wider than this is more likely a flat list than the top of a grid.
const WIDEST_USUAL_GRID: usize = 5;

#[derive(Debug, Default)]
pub(super) struct Block {
    rows: Vec<WrittenRow>,
    numbers: BTreeSet<u32>,
    cells: usize,
    width: usize,
    /// Whether a gap lies between two rows, so that gaps do not end this board.
    has_gaps: bool,
    ends_in_gap: bool,
}

impl Block {
    pub fn rows(&self) -> &[WrittenRow] {
        &self.rows
    }

    /// The cells that are written.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The width of the widest row.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn is_run_together(&self) -> bool {
        self.rows.last().is_some_and(|row| row.is_run_together)
    }

    /// The block's text, if that is one word read as one cell.
    pub fn lone_word(&self) -> Option<&str> {
        self.rows.first().filter(|_| self.cells == 1)?.lone_word.as_deref()
    }

    /// Reads the [`lone_word`](Self::lone_word) again, as cells run together.
    pub fn unpack_lone_word(&mut self) {
        if let Some(word) = self.lone_word() {
            let (line, slashed) = (self.rows[0].line, self.rows[0].slashed);
            let mut row = WrittenRow::of_digits(line, word);
            row.slashed = slashed;
            *self = Self::default();
            self.push(row);
        }
    }

    /// Lets `row` and the last row find a gap in each other's columns.
    pub fn align(&mut self, row: &mut WrittenRow) {
        if let Some(last) = self.rows.last_mut() {
            last.align_with(row);
            row.align_with(last);
        }
    }

    pub fn push(&mut self, row: WrittenRow) {
        self.has_gaps |= self.ends_in_gap;
        self.ends_in_gap = false;
        self.cells += row.width();
        self.width = self.width.max(row.width());
        self.numbers.extend(&row.tiles);
        self.rows.push(row);
    }

    /// Notes a gap, and tells whether it ends the board.
    pub fn push_gap(&mut self) -> bool {
        self.ends_in_gap = !self.rows.is_empty();
        self.rows.len() > 1 && !self.has_gaps && self.is_complete()
    }

    /// Whether it is a rectangle that holds each number once. The blank may be unwritten.
    pub fn is_complete(&self) -> bool {
        let area = self.rows.len() * self.width;
        let has_blank = self.has_blank();
        let highest = self.numbers.range(..MINUS_ONE).next_back().map_or(0, |&tile| tile as usize);
        let is_full = if !has_blank && self.rows.len() == self.width && self.cells == area {
            highest == area
        } else {
            let counts_from_zero = self.numbers.contains(&0) && self.numbers.contains(&MINUS_ONE);
            self.cells + usize::from(!has_blank) == area
                && highest + 1 + usize::from(counts_from_zero) == area
        };
        area > 1 && is_full && self.numbers.len() == self.cells && !self.numbers.contains(&u32::MAX)
    }

    /// Whether a blank is among its cells.
    pub fn has_blank(&self) -> bool {
        self.numbers.contains(&0) || self.numbers.contains(&MINUS_ONE)
    }

    /// What [`takes`](Self::takes) says where numbers may repeat. Only the blank is then sure not to.
    pub fn takes_alike(&self, row: &WrittenRow, is_whole: bool, size: Option<Size>) -> bool {
        let Some(last) = self.rows.last() else { return true };
        let is_list = self.rows.len() == 1 && self.has_blank() && is_square(self.cells);
        let has_ended = size.is_some_and(|size| self.cells >= size.cells())
            || self.has_blank() && (self.ends_in_gap || is_whole)
            || last.line != row.line && (self.is_on_one_line() || row.slashed && !last.slashed)
            || row.width() != self.width && (is_list || is_whole);
        !has_ended || last.line == row.line && !is_whole
    }

    fn is_on_one_line(&self) -> bool {
        matches!(&self.rows[..], [first, .., last] if first.line == last.line)
    }

    /// Whether `row` belongs to this board, whose size may be known.
    ///
    /// It does if most of its numbers are new, or if the board cannot have ended yet. So a slip in
    /// a row stays with its board, and is one error. `is_whole` says that it could stand alone.
    pub fn takes(&self, row: &WrittenRow, is_whole: bool, size: Option<Size>) -> bool {
        let Some(last) = self.rows.last() else { return !is_whole };
        let (width, height) = (self.width, self.rows.len());
        let new = row.tiles.iter().filter(|tile| !self.numbers.contains(tile)).count();
        let is_as_wide = row.width().abs_diff(width) <= 1;
        let is_same_line = last.line == row.line;
        if is_whole && (height == 1 || !is_same_line) {
            return is_as_wide && new == row.width();
        }
        if is_same_line || width == 1 && !self.is_complete() {
            return true;
        }
        let may_have_ended = self.is_complete()
            || self.ends_in_gap
            || height >= size.map_or(width, Size::rows)
            || height == 1 && width > WIDEST_USUAL_GRID;
        let is_heading = row.width() == 1 && width > 1 && !row.has_empty_cells();
        let is_larger = row.width() > width && is_square(self.cells) && self.is_complete();
        let is_other_shape = is_heading || is_larger || self.ends_in_gap && !is_as_wide;
        !may_have_ended || 2 * new >= row.width() && !is_other_shape
    }
}
