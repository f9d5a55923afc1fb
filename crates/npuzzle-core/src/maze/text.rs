//! Reading mazes drawn in plain text.
//!
//! A space is a cell of floor, but editors add and remove spaces unseen. So the rows' lengths are
//! never trusted one by one: a survey of the whole text decides where the maze ends.

use super::{Cell, End, Grid, MazeError, Terrain, numbered_lines};

const WALLS: [char; 5] = ['#', '█', '+', '-', '|'];
const SPACES: [char; 2] = [' ', '\u{a0}'];
const LEGEND: &str = "a text maze has # for walls, spaces or dots for floor, S or A for the start, and E, G or B for the goal";

pub(super) fn read(text: &str) -> Result<Grid, MazeError> {
    let layout = Layout::survey(text);
    let rows = numbered_lines(text).filter(|(_, line)| layout.is_row(line));
    let mut terrain = vec![Terrain::Floor; Grid::area(layout.width, rows.clone().count())?];
    let mut marks = [Vec::new(), Vec::new()];
    let mut next_line = None;
    for (y, (line, row)) in rows.enumerate() {
        let skipped = next_line.replace(line + 1).filter(|&expected| expected != line);
        if let Some(line) = skipped.filter(|_| layout.blank_lines == BlankLines::Ambiguous) {
            return Err(MazeError::BlankLine { line });
        }
        let cells = (1..).zip(row.trim_end().chars()).skip(layout.indent).step_by(layout.stride);
        for (x, (column, found)) in cells.enumerate() {
            match meaning(found) {
                Some(Symbol::Terrain(kind)) => terrain[y * layout.width + x] = kind,
                Some(Symbol::Mark(end)) => {
                    let marked = &mut marks[end as usize];
                    marked.push(Cell::new(x as u32, y as u32));
                    marked.truncate(2);
                }
                None => return Err(MazeError::Character { line, column, found, legend: LEGEND }),
            }
        }
    }
    Ok(Grid::new(layout.width, terrain, marks))
}

enum Symbol {
    Terrain(Terrain),
    Mark(End),
}

fn meaning(character: char) -> Option<Symbol> {
    match character.to_ascii_uppercase() {
        wall if WALLS.contains(&wall) => Some(Symbol::Terrain(Terrain::Wall)),
        floor if floor == '.' || SPACES.contains(&floor) => Some(Symbol::Terrain(Terrain::Floor)),
        'S' | 'A' => Some(Symbol::Mark(End::Start)),
        'E' | 'G' | 'B' => Some(Symbol::Mark(End::Goal)),
        _ => None,
    }
}

/// How the characters of a text map to cells.
struct Layout {
    /// The characters before the first cell of each row.
    indent: usize,
    /// The characters from one cell to the next.
    stride: usize,
    /// The cells in a row.
    width: usize,
    blank_lines: BlankLines,
}

/// What a line that shows nothing stands for.
#[derive(PartialEq)]
enum BlankLines {
    /// Nothing.
    Ignored,
    /// A row of floor if it has a space for each cell, and otherwise nothing.
    FloorIfFull,
    /// Likewise, but a shorter one between rows may be floor whose spaces were trimmed.
    Ambiguous,
}

impl Layout {
    fn survey(text: &str) -> Self {
        let lines = numbered_lines(text).map(|(_, line)| line).filter(|line| !is_blank(line));
        let visible = lines.clone().map(|line| line.trim_end().chars().count()).max().unwrap_or(0);
        if text.contains('.') { Self::dotted(lines, visible) } else { Self::spaced(lines, visible) }
    }

    /// Where floor is dots, spaces may indent the maze or stand between its cells, as in `S . # G`.
    fn dotted<'a>(mut lines: impl Iterator<Item = &'a str> + Clone, visible: usize) -> Self {
        let indent_of = |line: &str| line.chars().take_while(|first| first.is_whitespace()).count();
        let indent = lines.clone().map(indent_of).min().unwrap_or(0);
        let has_gaps =
            lines.all(|line| line.chars().skip(indent + 1).step_by(2).all(char::is_whitespace));
        let stride = if has_gaps { 2 } else { 1 };
        let width = (visible - indent).div_ceil(stride);
        Self { indent, stride, width, blank_lines: BlankLines::Ignored }
    }

    /// Where floor is spaces, the maze ends at the last column that shows or that all rows reach.
    fn spaced<'a>(mut lines: impl Iterator<Item = &'a str> + Clone, visible: usize) -> Self {
        let width = lines.clone().map(length_with_spaces).min().unwrap_or(0).max(visible);
        let is_wall = |line: &str, column| {
            line.chars().nth(column).is_some_and(|found| WALLS.contains(&found))
        };
        let has_side_wall = lines.clone().all(|line| is_wall(line, 0))
            || lines.all(|line| is_wall(line, visible - 1));
        let blank_lines =
            if has_side_wall { BlankLines::FloorIfFull } else { BlankLines::Ambiguous };
        Self { indent: 0, stride: 1, width, blank_lines }
    }

    fn is_row(&self, line: &str) -> bool {
        !is_blank(line)
            || self.blank_lines != BlankLines::Ignored && length_with_spaces(line) == self.width
    }
}

fn is_blank(line: &str) -> bool {
    line.trim_end().is_empty()
}

/// The number of characters, with trailing spaces but without trailing tabs and line ends.
fn length_with_spaces(line: &str) -> usize {
    line.trim_end_matches(['\t', '\r']).chars().count()
}
