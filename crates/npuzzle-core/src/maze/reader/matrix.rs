//! Mazes that are written as a matrix, a row on each line: `0 1 0`, `0,1,0`, `010` or `[0, 1, 0],`.

use super::canvas::Canvas;
use super::legend::Legend;
use crate::maze::lines::Lines;
use crate::maze::{Cell, Grid, MazeError};

const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// What stands between the cells of a row.
#[derive(Clone, Copy)]
pub(super) enum Separator {
    /// This character. An empty field is floor, unless the floor shows elsewhere.
    Delimiter(char),
    Spaces,
    Nothing,
}

/// The separator of a matrix, or `None` if the lines are a drawing.
pub(super) fn separator(lines: Lines, legend: &Legend) -> Option<Separator> {
    let rows = lines.trimmed().map(|(_, text)| contents(text)).filter(|row| !row.is_empty());
    let longest = rows.clone().max_by_key(|row| row.len())?;
    let splits = |&delimiter: &char| {
        !legend.is_wall(delimiter)
            && lines
                .all()
                .all(|(_, text)| text.contains(delimiter) || contents(text).trim().is_empty())
            && longest.split(delimiter).all(|field| is_field(field.trim()))
    };
    if let Some(delimiter) = [',', ';', '\t'].into_iter().find(splits) {
        return Some(Separator::Delimiter(delimiter));
    }
    let is_spaced = longest.contains(' ') && longest.split_whitespace().all(is_field);
    // In a drawing with blank floor, some row has fewer characters than the others.
    let width = longest.split_whitespace().count();
    let is_full = || rows.clone().all(|row| row.split_whitespace().count() == width);
    let has_numbers = || longest.contains(|found: char| found.is_ascii_digit());
    if is_spaced && (legend.is_binary() || has_numbers() && is_full()) {
        Some(Separator::Spaces)
    } else {
        (legend.is_binary() && !longest.contains(' ')).then_some(Separator::Nothing)
    }
}

pub(super) fn read(lines: Lines, separator: Separator, legend: &Legend) -> Result<Grid, MazeError> {
    let shows_floor = lines.trimmed().any(|(_, text)| {
        fields(contents(text), separator).filter_map(symbol).any(|found| legend.shows_floor(found))
    });
    let rows = lines.all().filter_map(|(line, text)| {
        let mut row = contents(text);
        if shows_floor {
            row = row.trim_matches([',', ';', '\t', ' ']);
        }
        (!row.is_empty()).then_some((line, row))
    });
    let width = rows.clone().next().map_or(0, |(_, row)| fields(row, separator).count());
    let mut canvas = Canvas::new(width, rows.clone().count(), legend)?;
    for (y, (line, row)) in (0..).zip(rows) {
        let found = fields(row, separator).count();
        if found != width {
            return Err(MazeError::RowWidth { line, found, width });
        }
        for (x, text) in fields(row, separator).enumerate() {
            let found = symbol(text).filter(|&found| found != ' ' || !shows_floor);
            let found = found.ok_or(MazeError::Field { line, field: x + 1 })?;
            canvas.paint(Cell::new(x as u32, y), found, (line, x + 1))?;
        }
    }
    Ok(canvas.finish())
}

/// A line without the brackets of a list, and what stands outside them.
fn contents(line: &str) -> &str {
    let line = line.trim_matches([' ', '\r']);
    if !line.contains(BRACKETS) {
        return line;
    }
    let row = line.split_once("[[").or(line.split_once("{{")).map_or(line, |(_, row)| row);
    row.trim_matches(|found: char| {
        BRACKETS.contains(&found) || found.is_whitespace() || matches!(found, ',' | ';')
    })
}

fn fields(row: &str, separator: Separator) -> Box<dyn Iterator<Item = &str> + '_> {
    match separator {
        Separator::Delimiter(delimiter) => Box::new(row.split(delimiter).map(str::trim)),
        Separator::Spaces => Box::new(row.split_whitespace()),
        Separator::Nothing => Box::new(row.split_inclusive(|_| true)),
    }
}

/// Whether the text is a cell, or a number that was meant for one.
fn is_field(text: &str) -> bool {
    symbol(text).is_some() || text.parse::<f64>().is_ok()
}

/// The character of a field, which may be in quotes, or be a digit with decimals.
fn symbol(field: &str) -> Option<char> {
    let mut characters = field.trim_matches(QUOTES).chars();
    match (characters.next(), characters.next()) {
        (only, None) => Some(only.unwrap_or(' ')),
        _ if field.contains(['.', 'e', 'E']) => digit(field.parse().ok()?),
        _ => None,
    }
}

/// The digit that has this value.
pub(super) fn digit(number: f64) -> Option<char> {
    char::from_digit(number as u32, 10).filter(|_| number == f64::from(number as u32))
}
