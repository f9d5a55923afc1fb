//! The words and punctuation of one line.

use std::ops::Range;

use crate::tiles::puzzle::Size;
use crate::tiles::text::reader::numbering::MINUS_ONE;

const BLANK_MARKS: &str = "xX_.*-?□";
const BLANK_NAMES: [&str; 8] = ["none", "null", "nil", "nan", "na", "blank", "空", "空格"];
/// What a spreadsheet saves for a broken cell. Taken for a comment, it would hide its board.
const BROKEN_CELLS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
const QUOTES: [char; 9] = ['\'', '"', '`', '‘', '’', '“', '”', '「', '」'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// One cell, several run together, or a mistyped attempt at either.
    Word(&'a str),
    /// Prose, or a name in a program.
    Text(&'a str),
    /// A comma or a tab. Two in a row enclose an empty cell.
    Comma,
    /// A semicolon or a bar, which parts cells in some lines and rows in others.
    Divider,
    Slash,
    Open,
    Close,
    /// The colon or equals sign that ends a label.
    Label,
}

/// The line without its comment, and with full-width characters as their ASCII twins.
pub fn normalise(line: &str) -> String {
    let narrow = |character| match character {
        '！'..='～' => char::from((character as u32 - 0xFEE0) as u8),
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{1A}' => ' ',
        _ => character,
    };
    let mut line: String = line.chars().map(narrow).collect();
    let mut hashes = line.match_indices('#').map(|(place, _)| place);
    line.truncate(
        hashes.find(|&place| broken_cell(&line[place..]).is_none()).unwrap_or(line.len()),
    );
    // Without words in it, `/* 4 6/` is a row that begins with the blank.
    if let Some((code, rest)) = line.split_once("/*")
        && let Some((comment, more)) = rest.split_once("*/")
        && comment.contains(char::is_alphabetic)
    {
        line = format!("{code} {more}");
    }
    for opener in ["//", "%"] {
        if let Some((code, comment)) = line.split_once(opener)
            && comment.contains(char::is_alphabetic)
        {
            line.truncate(code.len());
        }
    }
    line.replace("->", " ").replace("=>", " ")
}

/// The line with the caller's symbol for the blank respelled as one that the grammar knows.
pub(super) fn respell_blank(line: &str, symbol: &str) -> String {
    let is_boundary = |mark: char| !is_in_word(mark) && !symbol.contains(mark);
    let respell = |part: &str| {
        let word = part.trim_end_matches(is_boundary);
        let is_digits =
            word.contains(char::is_numeric) && digits(&word.replace(symbol, "_")).is_some();
        let blank = if word == symbol {
            "-1"
        } else if is_digits {
            "_"
        } else {
            symbol
        };
        part.replace(symbol, blank)
    };
    line.split_inclusive(is_boundary).map(respell).collect()
}

/// Cuts up a line that has been through [`normalise`].
pub(super) fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut rest, mut quoted) = (line, false);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if let Some(token) = punctuation(first) {
            tokens.push(token);
        } else if let Some(cell) = broken_cell(rest) {
            tokens.push(Token::Word(cell));
            length = cell.len();
        } else if QUOTES.contains(&first) {
            quoted = !quoted;
            let inside = &rest[length..];
            if quoted && inside.starts_with(' ') && inside.trim_start().starts_with(QUOTES) {
                tokens.push(Token::Word("_"));
            }
        } else if is_in_word(first) {
            // Chinese puts no space between a label and its digits.
            let ends = |next: char| !is_in_word(next) || next.is_ascii() != first.is_ascii();
            length = rest.find(ends).unwrap_or(rest.len());
            match &rest[..length] {
                list if is_dashed_list(list) => tokens.extend(list.split('-').map(Token::Word)),
                word => tokens.extend(classify(word)),
            }
        }
        rest = &rest[length..];
    }
    tokens
}

/// Where each number stands, if the line holds only numbers and spaces.
pub(super) fn spans(line: &str) -> Vec<Range<usize>> {
    if !line.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit()) {
        return Vec::new();
    }
    let span = |next: &mut usize, word: &str| {
        let span = *next..*next + word.len();
        *next = span.end + 1;
        Some(span)
    };
    line.split(' ').scan(0, span).filter(|span| !span.is_empty()).collect()
}

fn broken_cell(text: &str) -> Option<&'static str> {
    BROKEN_CELLS.into_iter().find(|cell| text.starts_with(cell))
}

/// Whether the word is like `1-2-3-0`, with more parts than a date has.
fn is_dashed_list(word: &str) -> bool {
    word.matches('-').count() > 2
        && word.split('-').all(|part| part.len() <= 2 && number(part).is_some())
}

fn punctuation(character: char) -> Option<Token<'static>> {
    Some(match character {
        ',' | '\t' | '、' => Token::Comma,
        ';' | '|' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎' => Token::Divider,
        '/' | '\\' => Token::Slash,
        '(' | '[' | '{' | '<' | '【' => Token::Open,
        ')' | ']' | '}' | '>' | '】' => Token::Close,
        ':' | '=' => Token::Label,
        _ => return None,
    })
}

fn is_in_word(character: char) -> bool {
    let is_decoration = matches!(character, '─'..='╿' | '+' | '&' | '。' | '→' | '⇒');
    !(character.is_whitespace() || is_decoration || QUOTES.contains(&character))
        && punctuation(character).is_none()
}

/// Sorts a run of characters. A piece of a drawn rule is nothing.
fn classify(word: &str) -> Option<Token<'_>> {
    let length = word.chars().count();
    let decimals = word.bytes().filter(u8::is_ascii_digit).count();
    let is_square_size = word.parse().is_ok_and(|size: Size| size.rows() == size.columns());
    let is_date = decimals > 0 && word.matches('-').count() == 2;
    let is_hex_row = length == 4 && distinct_digits(word) == 4;
    let is_name = word.starts_with(|first: char| first.is_alphabetic() && digit(first) != Some(0));
    if is_square_size || is_date {
        Some(Token::Text(word))
    } else if number(word).is_some() || is_hex_row || 2 * decimals >= length + usize::from(is_name)
    {
        Some(Token::Word(word))
    } else {
        word.contains(char::is_alphanumeric).then_some(Token::Text(word))
    }
}

/// The word as one cell: a number, a hex digit or a blank.
pub fn number(word: &str) -> Option<u32> {
    let whole = match word.split_once('.') {
        Some((whole, zeros)) if zeros.bytes().all(|byte| byte == b'0') => whole,
        _ => word,
    };
    let mut characters = word.chars();
    match (characters.next(), characters.next()) {
        (Some(only), None) => digit(only),
        _ if word.bytes().all(|byte| byte == b'_') => Some(0),
        _ if BLANK_NAMES.iter().any(|name| name.eq_ignore_ascii_case(word)) => Some(0),
        _ if matches!(whole, "-1" | "−1") => Some(MINUS_ONE),
        _ => whole.parse().ok().filter(|&number| number < MINUS_ONE),
    }
}

/// The word as cells run together, one a character.
pub(super) fn digits(word: &str) -> Option<Vec<u32>> {
    word.chars().map(digit).collect::<Option<Vec<_>>>().filter(|digits| digits.len() > 1)
}

/// How many different cells the word holds, if they are run together.
fn distinct_digits(word: &str) -> usize {
    let present = word.chars().try_fold(0u16, |present, mark| Some(present | 1 << digit(mark)?));
    present.unwrap_or(0).count_ones() as usize
}

/// Whether the word, as cells run together, holds each number of a board once.
pub(super) fn is_each_digit_once(word: &str) -> bool {
    let fits = |cell: u32| (cell as usize) < word.len();
    distinct_digits(word) == word.len() && word.chars().filter_map(digit).all(fits)
}

/// Whether the word is too long and varied, or too like a square, to be one number.
pub(super) fn is_run_together(word: &str) -> bool {
    let least = if matches!(word.len(), 9 | 16) && !word.starts_with('_') { 1 } else { 4 };
    word.len() >= 6 && distinct_digits(word) >= least
}

fn digit(character: char) -> Option<u32> {
    character.to_digit(16).or(BLANK_MARKS.contains(character).then_some(0))
}
