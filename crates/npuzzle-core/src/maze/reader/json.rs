//! Mazes in JSON: a list of rows, alone or in a field of an object.

use serde_json::{Map, Value};

use super::Reader;
use super::canvas::Canvas;
use super::caption::{GOAL_WORDS, START_WORDS, mentions};
use super::legend::Legend;
use super::matrix::digit;
use crate::maze::{Cell, End, Grid, MazeError};

/// The fields that hold the maze, where several could.
const NAMES: [&str; 5] = ["maze", "grid", "map", "matrix", "layout"];

/// The grid, or `None` if the text is not JSON. A list in another language is not.
pub(super) fn read(text: &str, reader: &Reader) -> Option<Result<Grid, MazeError>> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if !text.starts_with(['[', '{']) || reader.cells {
        return None;
    }
    // Large mazes are lists of numbers, which take far less memory as bytes than as values.
    if let Ok(rows) = serde_json::from_str::<Vec<Vec<u8>>>(text) {
        let row = |row: &Vec<u8>| row.iter().map(|&cell| digit(cell.into())).collect();
        return Some(paint(rows.iter().map(row), reader));
    }
    match serde_json::from_str(text) {
        Ok(Value::Array(rows)) if is_rows(&rows) => Some(paint(rows.iter().map(row), reader)),
        Ok(Value::Object(fields)) => Some(read_object(&fields, reader)),
        Err(error) if error.is_eof() || text[1..].trim_start().starts_with('"') => {
            Some(Err(MazeError::Json(format!("malformed JSON: {error}"))))
        }
        _ => None,
    }
}

fn is_rows(values: &[Value]) -> bool {
    !values.is_empty() && values.iter().all(|row| row.is_array() || row.is_string())
}

fn read_object(fields: &Map<String, Value>, reader: &Reader) -> Result<Grid, MazeError> {
    let mut candidates: Vec<(&String, &Vec<Value>)> = fields
        .iter()
        .filter_map(|(name, value)| Some((name, value.as_array().filter(|rows| is_rows(rows))?)))
        .collect();
    if candidates.len() > 1 {
        candidates.retain(|(name, _)| mentions(name, &NAMES));
    }
    let [(maze_name, rows)] = candidates[..] else {
        let names = NAMES.join(", ");
        return Err(MazeError::Json(format!(
            "expected one field with a list of rows, or one of several that is named {names}"
        )));
    };
    let mut grid = paint(rows.iter().map(row), reader)?;
    for (name, value) in fields.iter().filter(|(name, _)| *name != maze_name) {
        let end = match (mentions(name, &START_WORDS), mentions(name, &GOAL_WORDS)) {
            (true, _) => End::Start,
            (_, true) => End::Goal,
            _ => continue,
        };
        let marks = &grid.marks[end as usize];
        match places(value, &grid)[..] {
            [cell] if marks.is_empty() => grid.marks[end as usize] = [cell].into(),
            ref cells if cells.iter().any(|&cell| marks[..] == [cell]) => {}
            _ => grid.unclear_ends = Some(format!("the field {name:?}")),
        }
    }
    Ok(grid)
}

/// The open cells that a value may mean. A pair may have its row or its column first.
fn places(value: &Value, grid: &Grid) -> Vec<Cell> {
    let number = |value: &Value| value.as_f64().filter(|&at| at == f64::from(at as u32));
    let cell = |x, y| Some(Cell::new(number(x)? as u32, number(y)? as u32));
    let readings = match value.as_array().map(Vec::as_slice) {
        Some([first, second]) => [cell(first, second), cell(second, first)],
        _ => [cell(&value["x"], &value["y"]), cell(&value["col"], &value["row"])],
    };
    let mut cells: Vec<_> = readings.into_iter().flatten().filter(|&at| grid.is_open(at)).collect();
    cells.dedup();
    cells
}

/// The characters of a row, if it is a string or a list of digits and characters.
fn row(value: &Value) -> Option<String> {
    let symbol = |cell: &Value| match cell {
        Value::String(text) => text.parse().ok(),
        _ => digit(cell.as_f64()?),
    };
    match value {
        Value::String(text) => Some(text.clone()),
        _ => value.as_array()?.iter().map(symbol).collect(),
    }
}

fn paint(rows: impl Iterator<Item = Option<String>>, reader: &Reader) -> Result<Grid, MazeError> {
    let fault = |y: usize, fault: String| MazeError::Json(format!("row {}{fault}", y + 1));
    let checked = |(y, row): (usize, Option<String>)| {
        row.ok_or_else(|| fault(y, ": a cell is one digit or character".into()))
    };
    let rows: Vec<String> = rows.enumerate().map(checked).collect::<Result<_, _>>()?;
    let legend = Legend::of(rows.iter().flat_map(|row| row.chars()), reader);
    let width = rows.first().map_or(0, |row| row.chars().count());
    let mut canvas = Canvas::new(width, rows.len(), &legend)?;
    for (y, row) in rows.iter().enumerate() {
        let found = row.chars().count();
        if found != width {
            return Err(fault(y, format!(" has {found} cells, but the first has {width}")));
        }
        for (x, found) in row.chars().enumerate() {
            canvas.paint(Cell::new(x as u32, y as u32), found, (y + 1, x + 1))?;
        }
    }
    Ok(canvas.finish())
}
