//! Deciding which rows belong to one board.

use std::collections::{BTreeSet, VecDeque};
use std::{mem, slice};

use super::block::{Row, board, is_square};
use super::error::{Fault, ParseError};
use super::rows::{Piece, Splitter};
use super::tokens::{digits, distinct_digits, is_run_together, normalise, number, tokens};
use crate::tiles::{Board, Size};

/// A board with its first line, or why some rows make none.
pub(super) type Found = Result<(u64, Board), ParseError>;

/// Takes lines, and gives boards as they become certain.
#[derive(Debug, Default)]
pub(super) struct Assembler {
    /// The size that the caller asked for.
    pub size: Option<Size>,
    splitter: Splitter,
    block: Block,
    /// The size that a line such as `2 3` gave the boards below it.
    declared: Option<Size>,
    heading: Option<Heading>,
    /// Whether a gap follows the last row.
    after_gap: bool,
    /// Whether the last board had a number before it.
    numbered: bool,
    /// Whether the rest of a board that is too large is being skipped.
    skipping: bool,
    found: VecDeque<Found>,
    total: u64,
}

/// The rows that may yet become a board.
#[derive(Debug, Default)]
struct Block {
    rows: Vec<Row>,
    numbers: BTreeSet<u32>,
    cells: usize,
    has_gaps: bool,
    is_run_together: bool,
    /// The first row's text, if that is one word: a heading, a row of digits or a column's top.
    lone_word: Option<String>,
}

/// A number alone on a line above a board: its size, its place in the input, or a count of boards.
#[derive(Debug)]
struct Heading {
    line: u64,
    number: u32,
    boards_below: u32,
}

impl Block {
    fn push(&mut self, row: Row) {
        self.cells += row.width();
        self.numbers.extend(&row.tiles);
        self.rows.push(row);
    }

    fn width(&self) -> usize {
        self.rows.first().map_or(0, Row::width)
    }

    /// Whether it holds each number once, counting an unwritten blank.
    fn is_complete(&self) -> bool {
        let cells = self.cells + usize::from(!self.numbers.contains(&0));
        let is_even = self.rows.len() == 1 || cells.is_multiple_of(self.rows.len().max(1));
        cells > 1
            && is_even
            && self.numbers.len() == self.cells
            && self.numbers.last().is_some_and(|&last| last as usize == cells - 1)
    }
}

impl Assembler {
    pub fn take(&mut self) -> Option<Found> {
        self.found.pop_front()
    }

    pub fn read(&mut self, line: u64, text: &str) {
        let code = normalise(text);
        if code.trim().is_empty() && !text.trim().is_empty() {
            return;
        }
        let pieces = self.splitter.split(&tokens(&code));
        // In `12/30` the rows are digits, but in `12/30/5/...` they are a column's numbers.
        let is_column = pieces.iter().any(|piece| match piece {
            Piece::Row { words, .. } => matches!(words[..], [word] if word.len() == 1),
            Piece::Gap | Piece::End => false,
        });
        for piece in pieces {
            match piece {
                Piece::Row { words, slashed } => {
                    for mut row in self.interpret(line, &words, is_column) {
                        row.slashed = slashed;
                        self.add(row, &words);
                    }
                }
                Piece::Gap => self.gap(),
                Piece::End => self.end_block(),
            }
        }
        if self.is_certain() {
            self.end_block();
        }
    }

    /// Reports a fault that is not one of the rows read so far.
    pub fn refuse(&mut self, error: ParseError) {
        self.end_block();
        self.report(Err(error));
    }

    /// Releases a finished square, because the writer may be waiting for its answer.
    pub fn pause(&mut self) {
        let is_square = |board: &Board| board.size().rows() == board.size().columns();
        if self.block.cells >= 8
            && self.boards(&self.block.rows).is_ok_and(|(boards, _)| is_square(&boards[0]))
        {
            self.end_block();
        }
    }

    pub fn finish(&mut self) {
        let waiting = self.found.len();
        self.end_block();
        // A wrong size line makes its board an error, and not an answer followed by one.
        if self.heading.as_ref().is_some_and(|heading| heading.boards_below == 1)
            && self.found.len() > waiting
        {
            match self.found.back() {
                Some(Ok(_)) => self.found.truncate(waiting),
                _ => self.heading = None,
            }
        }
        self.end_heading();
        if self.total == 0 {
            self.report(Err(Fault::NoBoard.into()));
        }
    }

    fn known_size(&self) -> Option<Size> {
        self.size.or(self.declared)
    }

    /// Reads a row's words as numbers, or as rows or boards of digits run together.
    fn interpret(&mut self, line: u64, words: &[&str], is_column: bool) -> Vec<Row> {
        let written: Vec<&str> = words.iter().copied().filter(|word| !word.is_empty()).collect();
        let each_as_digits = |words: &[&str]| {
            words.iter().map(|word| Row::of_digits(line, word)).collect::<Vec<_>>()
        };
        let is_digits = match written[..] {
            [word] => is_run_together(word) || !is_column && self.is_row_of_digits(word),
            [label, ref rest @ ..]
                if label.len() < 6 && rest.iter().all(|word| is_run_together(word)) =>
            {
                return each_as_digits(rest);
            }
            _ => {
                written.iter().all(|word| is_run_together(word)) || self.is_spaced_digits(&written)
            }
        };
        if is_digits { each_as_digits(&written) } else { vec![Row::of_numbers(line, words)] }
    }

    /// Whether a short word, alone in its row, is several cells. The word before may be so too.
    fn is_row_of_digits(&mut self, word: &str) -> bool {
        let Some(cells) = digits(word) else { return false };
        let is_whole = distinct_digits(word) == cells.len()
            && cells.iter().all(|&cell| (cell as usize) < cells.len());
        match self.known_size() {
            Some(size) if is_whole && size.cells() == cells.len() => return true,
            Some(size) if size.columns() == 1 => return false,
            _ => {}
        }
        if let ([first], Some(text)) = (&self.block.rows[..], &self.block.lone_word)
            && self.block.width() == 1
            && digits(text).is_some()
        {
            let first = Row::of_digits(first.line, text);
            self.block = Block { is_run_together: true, ..Block::default() };
            self.block.push(first);
        }
        self.block.is_run_together && !self.block.is_complete()
            || self.block.is_run_together && cells.len() == self.block.width()
            || is_whole && cells.len() >= 4
            || number(word).is_none() && word.parse::<Size>().is_err()
    }

    /// Whether the words are the rows of a whole board, as in `283 104 765`.
    fn is_spaced_digits(&self, words: &[&str]) -> bool {
        let joined = words.concat();
        let is_inside_grid = self.block.width() > 1 && !self.block.is_run_together;
        let is_numbers = self.known_size().is_some_and(|size| size.cells() > joined.len());
        words.len() <= 5
            && words.iter().all(|word| word.len() == words[0].len() && word.len() > 2)
            && digits(&joined).is_some_and(|mut cells| {
                cells.sort_unstable();
                cells.into_iter().eq(0..joined.len() as u32)
            })
            && !is_numbers
            && (!is_inside_grid || self.block.is_complete())
    }

    fn add(&mut self, row: Row, words: &[&str]) {
        if self.take_heading(&row) || !self.continues(&row) {
            self.end_block();
        }
        if self.skipping {
            return;
        }
        let mut written = words.iter().filter(|word| !word.is_empty());
        if self.block.rows.is_empty() {
            let first = written.next().copied().unwrap_or_default();
            self.block.is_run_together = written.count() + 1 < row.width() && first.len() > 1;
            self.block.lone_word = (row.width() == 1).then(|| first.to_owned());
        } else {
            self.block.has_gaps |= self.after_gap;
        }
        self.after_gap = false;
        self.block.push(row);
        if self.block.cells > Size::MAX_CELLS + 1 {
            let line = mem::take(&mut self.block).rows[0].line;
            self.report(Err(Fault::TooManyCells.at(line)));
            self.skipping = true;
        }
    }

    /// Takes the rows so far as a size line or a count line, if `next` shows that they are.
    fn take_heading(&mut self, next: &Row) -> bool {
        let rows = &self.block.rows;
        if next.width() == 1 && !next.slashed || rows.len() > 2 || self.block.is_run_together {
            return false;
        }
        if rows.last().is_none_or(|last| last.line == next.line || last.slashed) {
            return false;
        }
        let line = rows[0].line;
        let numbers: Vec<u32> = rows.iter().flat_map(|row| &row.tiles).take(3).copied().collect();
        let named = self.block.lone_word.as_ref().and_then(|word| word.parse().ok());
        let fits = |size: &Size| [size.columns(), size.cells()].contains(&next.width());
        let size = match numbers[..] {
            [_] => named,
            [rows, columns] if next.width() > 2 || rows == columns && rows == 2 => {
                Size::new(rows as usize, columns as usize).ok().filter(fits)
            }
            _ => None,
        };
        let heading = match (size, &numbers[..]) {
            (Some(_), _) if rows.len() == 1 => None,
            (_, [.., number]) if rows.iter().all(|row| row.width() == 1) && *number != u32::MAX => {
                Some(Heading { line, number: *number, boards_below: 0 })
            }
            _ => return false,
        };
        self.end_heading();
        self.declared = size.filter(|_| heading.is_none());
        (self.heading, self.block) = (heading, Block::default());
        true
    }

    /// Whether `row` belongs with the rows before it. Mostly, it does if its numbers are new.
    fn continues(&self, row: &Row) -> bool {
        let block = &self.block;
        let is_whole = row.width() > 3 && self.boards(slice::from_ref(row)).is_ok();
        let Some(last) = block.rows.last() else { return !is_whole };
        let new = row.tiles.iter().filter(|tile| !block.numbers.contains(tile)).count();
        let (width, height) = (block.width(), block.rows.len());
        let is_as_wide = row.width().abs_diff(width) <= 1;
        if is_whole && !(is_as_wide && new == row.width()) && (height == 1 || last.line != row.line)
        {
            return false;
        }
        if last.line == row.line {
            return true;
        }
        let is_full = height >= self.known_size().map_or(width, Size::rows);
        let is_flat = height == 1 && width > 5;
        let may_end = block.is_complete() || is_full || is_flat || self.after_gap;
        let is_heading = row.width() == 1 && width > 2;
        let is_larger_board = row.width() > width && is_square(block.cells) && block.is_complete();
        let is_other_shape = self.after_gap && !is_as_wide;
        let is_new = 2 * new >= row.width() && !is_heading && !is_larger_board && !is_other_shape;
        is_new || !may_end || width == 1 && !block.is_complete()
    }

    /// A gap ends a finished board, unless gaps are how this one parts its rows.
    fn gap(&mut self) {
        let block = &self.block;
        let is_short = self.heading.as_ref().is_some_and(|heading| {
            heading.number as usize == block.width() && block.rows.len() < block.width()
        });
        if self.skipping
            || block.rows.len() > 1 && !block.has_gaps && !is_short && block.is_complete()
        {
            self.end_block();
        }
        self.after_gap = true;
    }

    /// Whether no further row could belong to the board.
    fn is_certain(&self) -> bool {
        let block = &self.block;
        match self.known_size() {
            Some(size) if block.cells + 1 >= size.cells() && block.cells <= size.cells() + 1 => {
                self.boards(&block.rows).is_ok()
            }
            _ => block.is_run_together && block.width() > 5 && block.width() != 8,
        }
    }

    fn end_block(&mut self) {
        self.skipping = false;
        let mut block = mem::take(&mut self.block);
        if let ([row], Some(word)) = (&mut block.rows[..], &block.lone_word)
            && word.len() > 2
        {
            *row = Row::of_digits(row.line, word);
        }
        let Some(line) = block.rows.first().map(|row| row.line) else { return };
        match self.boards(&block.rows) {
            Ok((boards, numbered)) => {
                self.numbered = numbered;
                boards.into_iter().for_each(|board| self.report(Ok((line, board))));
            }
            Err(error) => self.report(Err(error)),
        }
    }

    /// Reads rows as a board, a board with a number before it, or two boards side by side.
    /// It also tells whether there was such a number.
    fn boards(&self, rows: &[Row]) -> Result<(Vec<Board>, bool), ParseError> {
        let size = self.known_size();
        let error = match board(rows, size) {
            Ok(board) => return Ok((vec![board], false)),
            Err(error) => error,
        };
        let width = rows[0].width();
        // `9 1 2 3 4 5 6 7 8 0` may be a 2x5 board, but seventeen cells make no such rectangle.
        let may_be_rectangle = (2..width).any(|rows| width.is_multiple_of(rows)) || width < 9;
        let is_doubtful = error.needs_size() && may_be_rectangle && !self.numbered;
        if width > 2 && rows[0].line == rows[rows.len() - 1].line && !is_doubtful {
            let mut rest = rows.to_vec();
            rest[0] = rows[0].unnumbered();
            if let Ok(board) = board(&rest, size) {
                return Ok((vec![board], true));
            }
        }
        if rows.iter().all(|row| row.width() >= 4) {
            let (left, right): (Vec<_>, Vec<_>) = rows.iter().map(Row::halves).unzip();
            if let (Ok(left), Ok(right)) = (board(&left, size), board(&right, size)) {
                return Ok((vec![left, right], false));
            }
        }
        Err(error)
    }

    fn report(&mut self, found: Found) {
        self.total += 1;
        if let Some(heading) = &mut self.heading {
            heading.boards_below += 1;
            let number = heading.number as usize;
            let is_size = found.as_ref().is_ok_and(|(_, board)| {
                let (size, cells) = (board.size(), board.size().cells());
                number == size.rows() && number == size.columns()
                    || cells > 8 && number == cells - 1
            });
            let is_place = u64::from(heading.number) == self.total;
            if heading.boards_below == heading.number
                || heading.boards_below == 1 && (is_size || is_place)
            {
                self.heading = None;
            }
        }
        self.found.push_back(found);
    }

    /// Reports a heading that the boards below it have not borne out.
    fn end_heading(&mut self) {
        if let Some(heading) = self.heading.take() {
            self.report(Err(Fault::Heading(heading.number).at(heading.line)));
        }
    }
}
