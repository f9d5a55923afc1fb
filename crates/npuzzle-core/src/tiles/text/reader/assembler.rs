//! From lines to boards.

use std::collections::VecDeque;
use std::{mem, slice};

use super::block::Block;
use super::error::{Fault, ParseError};
use super::grid;
use super::grid::Reading;
use super::heading::{Claim, Heading};
use super::lines::MAX_LINE_BYTES;
use super::pieces::{Piece, Splitter};
use super::row::Row;
use super::tokens::{
    Token, digits, is_each_digit_once, is_run_together, normalise, number, spans, tokens,
};
use crate::tiles::puzzle::{Board, Size};

/// A board with its first line, or why some rows make none.
pub(super) type Found = Result<(u64, Board), ParseError>;

/// Takes lines, and gives boards as they become certain.
#[derive(Debug, Default)]
pub(super) struct Assembler {
    /// The size that the caller asked for.
    pub size: Option<Size>,
    /// The size that a heading gave the boards below it.
    declared: Option<Size>,
    claim: Option<Claim>,
    splitter: Splitter,
    /// The first line and the text so far of a row that is written a cell a line.
    list: Option<(u64, String)>,
    block: Block,
    /// Whether the last board had a number before it.
    is_listing: bool,
    /// Whether the rest of a board that is too large is being skipped.
    skipping: bool,
    found: VecDeque<Found>,
    total: u64,
}

impl Assembler {
    pub fn take(&mut self) -> Option<Found> {
        self.found.pop_front()
    }

    pub fn read(&mut self, line: u64, text: &str) {
        let code = normalise(text);
        if code.trim().is_empty() && !text.trim().is_empty() {
            return; // A comment is not even a gap.
        }
        let tokens = tokens(&code);
        let is_list_item = self.splitter.is_list_item(&tokens);
        if !is_list_item && self.list.is_none() {
            return self.read_tokens(line, &code, &tokens);
        }
        let (_, list) = self.list.get_or_insert((line, String::new()));
        list.push_str(code.trim());
        if !is_list_item || list.len() > MAX_LINE_BYTES {
            self.end_list();
        }
    }

    fn end_list(&mut self) {
        if let Some((line, list)) = self.list.take() {
            self.read_tokens(line, &list, &tokens(&list));
        }
    }

    fn read_tokens(&mut self, line: u64, code: &str, tokens: &[Token]) {
        let pieces = self.splitter.split(tokens);
        // In `12/30` the rows are digits, but in `12/30/5/...` they are a column's numbers.
        let is_column = pieces.iter().any(|piece| {
            matches!(piece, Piece::Row { words, .. } if words.len() == 1 && words[0].len() == 1)
        });
        let mut starts_board = false;
        for piece in pieces {
            match piece {
                Piece::Row { words, slashed } => {
                    for mut row in self.interpret(line, &words, is_column) {
                        row.slashed = slashed;
                        if !row.is_run_together && row.width() == tokens.len() {
                            row.spans = spans(code);
                            self.block.align(&mut row);
                        }
                        self.add(row, mem::take(&mut starts_board));
                    }
                }
                Piece::Gap => self.gap(),
                Piece::Start => starts_board = true,
                Piece::End => self.end_block(),
            }
        }
        if self.is_certain() {
            self.end_block();
        }
    }

    /// Reports a fault that is not one of the rows read so far.
    pub fn refuse(&mut self, error: ParseError) {
        self.end_list();
        self.end_block();
        self.report(Err(error));
    }

    /// Releases a finished square, because the writer may be waiting for its answer.
    pub fn pause(&mut self) {
        if self.block.cells() >= 8
            && let Ok(Reading::Board(board) | Reading::Numbered(board) | Reading::Pair(board, _)) =
                self.reading(self.block.rows())
            && board.size().rows() == board.size().columns()
        {
            self.end_block();
        }
    }

    pub fn finish(&mut self) {
        self.end_list();
        self.end_block();
        // A wrong size line and the only board below it are one error, and no answer.
        if self.claim.as_ref().is_some_and(|claim| claim.boards_below == 1) {
            match self.found.back() {
                Some(Err(_)) => self.claim = None,
                _ => self.found.clear(),
            }
        }
        self.end_claim();
        if self.total == 0 {
            self.report(Err(Fault::NoBoard.into()));
        }
    }

    fn known_size(&self) -> Option<Size> {
        self.size.or(self.declared)
    }

    fn reading(&self, rows: &[Row]) -> Result<Reading, ParseError> {
        grid::read(rows, self.known_size(), self.is_listing)
    }

    /// Reads a row's words as numbers, or as rows or boards of cells run together.
    fn interpret(&mut self, line: u64, words: &[&str], is_column: bool) -> Vec<Row> {
        let written: Vec<&str> = words.iter().copied().filter(|word| !word.is_empty()).collect();
        let are_boards = |words: &[&str]| words.iter().all(|word| is_run_together(word));
        let run_together = match written.as_slice() {
            all if are_boards(all) || self.are_rows_of_digits(all) => all,
            all @ [word] if !is_column && self.is_row_of_digits(word) => all,
            [label, rest @ ..] if !rest.is_empty() && label.len() < 6 && are_boards(rest) => rest,
            _ => return vec![Row::of_numbers(line, words)],
        };
        run_together.iter().map(|word| Row::of_digits(line, word)).collect()
    }

    /// Whether a short word, alone in its row, is several cells. The word before may be so too.
    fn is_row_of_digits(&mut self, word: &str) -> bool {
        let Some(width) = digits(word).map(|cells| cells.len()) else { return false };
        match self.known_size() {
            Some(size) if size.cells() == width && is_each_digit_once(word) => return true,
            Some(size) if size.columns() == 1 => return false,
            _ => {}
        }
        if self.block.lone_word().is_some_and(|before| before.len() == width || before.len() > 2) {
            self.block.unpack_lone_word();
        }
        let block = &self.block;
        block.is_run_together() && (width == block.width() || !block.is_complete())
            || width > 2 && block.lone_word().is_some()
            || width > 3 && is_each_digit_once(word)
            || number(word).is_none() && word.parse::<Size>().is_err()
    }

    /// Whether the words are the rows of a whole board, as in `283 104 765`.
    fn are_rows_of_digits(&self, words: &[&str]) -> bool {
        let is_in_grid = self.block.width() == words.len() && !self.block.is_complete();
        (2..=4).contains(&words.len())
            && words.iter().all(|word| word.len() == words[0].len() && word.len() > 2)
            && is_each_digit_once(&words.concat())
            && self.known_size().is_none_or(|size| size.cells() <= 16)
            && !is_in_grid
    }

    fn add(&mut self, row: Row, starts_board: bool) {
        if let Some(heading) = Heading::of(&self.block, &row) {
            self.block = Block::default();
            self.end_claim();
            (self.declared, self.claim) = match heading {
                Heading::Size(size) => (Some(size), None),
                Heading::Number(claim) => (None, Some(claim)),
            };
        }
        let may_be_whole = row.width() > 2 || row.slashed || self.known_size().is_some();
        let is_whole = may_be_whole && self.reading(slice::from_ref(&row)).is_ok();
        if starts_board || !self.block.takes(&row, is_whole, self.known_size()) {
            self.end_block();
        }
        if !self.skipping {
            self.block.push(row);
        }
        // One more than the limit leaves room for a number before the board.
        if self.block.cells() > Size::MAX_CELLS + 1 {
            let line = mem::take(&mut self.block).rows()[0].line;
            self.report(Err(Fault::TooManyCells.at(line)));
            self.skipping = true;
        }
    }

    fn gap(&mut self) {
        let is_short = self.claim.as_ref().is_some_and(|claim| claim.expects_more(&self.block));
        if self.block.push_gap() && !is_short || self.skipping {
            self.end_block();
        }
    }

    /// Whether no further row could belong to the board.
    fn is_certain(&self) -> bool {
        let block = &self.block;
        // Two rows of more than eight would need more digits than hex has.
        block.is_run_together() && block.width() > 8
            || self.known_size().is_some_and(|size| {
                block.cells().abs_diff(size.cells()) <= 1
                    && block.cells() > 0
                    && self.reading(block.rows()).is_ok()
            })
    }

    fn end_block(&mut self) {
        self.skipping = false;
        let mut block = mem::take(&mut self.block);
        if block.lone_word().is_some_and(|word| word.len() > 2) {
            block.unpack_lone_word();
        }
        let Some(line) = block.rows().first().map(|row| row.line) else { return };
        let reading = match self.reading(block.rows()) {
            Ok(reading) => reading,
            Err(error) => return self.report(Err(error)),
        };
        self.is_listing = matches!(reading, Reading::Numbered(_));
        match reading {
            Reading::Board(board) | Reading::Numbered(board) => self.report(Ok((line, board))),
            Reading::Pair(left, right) => {
                self.report(Ok((line, left)));
                self.report(Ok((line, right)));
            }
        }
    }

    fn report(&mut self, found: Found) {
        self.total += 1;
        let size = found.as_ref().ok().map(|(_, board)| board.size());
        self.claim.take_if(|claim| claim.count(self.total, size));
        self.found.push_back(found);
    }

    /// Reports a heading that the boards below it have not borne out.
    fn end_claim(&mut self) {
        if let Some(claim) = self.claim.take() {
            self.report(Err(claim.error()));
        }
    }
}
