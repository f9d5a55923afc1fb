//! Reading the `.map` and `.scen` files of the Moving AI benchmarks (Sturtevant 2012), as specified
//! at <https://movingai.com/benchmarks/formats.html>.

use super::{Cell, Grid, Maze, MazeError, Movement, Terrain, numbered_lines};

const LEGEND: &str =
    "a Moving AI map has . G or S for ground, @ O or T for obstacles, and W for water";
const HEADER: &str =
    "the header of a map: `type octile`, `height` and `width` with their numbers, then `map`";
const FIELDS: &str =
    "a scenario: bucket, map, map width, map height, start x, start y, goal x, goal y and cost";

/// The lines that hold anything, trimmed. Neither format gives white space at a line's ends a meaning.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    numbered_lines(text)
        .map(|(line, text)| (line, text.trim()))
        .filter(|(_, text)| !text.is_empty())
}

/// What follows `keyword`, in any case, at the start of `line`.
fn after<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (word, rest) = line.split_at_checked(keyword.len())?;
    word.eq_ignore_ascii_case(keyword).then(|| rest.trim_start())
}

pub(super) fn is_map(text: &str) -> bool {
    filled_lines(text).next().is_some_and(|(_, first)| after("type", first).is_some())
}

pub(super) fn read_map(text: &str) -> Result<Grid, MazeError> {
    let mut lines = filled_lines(text);
    let (width, height) = read_header(&mut lines)?;
    Grid::area(width, height)?;
    let found = lines.clone().count();
    if found != height {
        return Err(MazeError::RowCount { found, height });
    }
    let mut cells = Vec::new();
    for (line, row) in lines {
        let found = row.chars().count();
        if found != width {
            return Err(MazeError::RowWidth { line, found, width });
        }
        for (column, found) in (1..).zip(row.chars()) {
            cells.push(match found.to_ascii_uppercase() {
                '.' | 'G' | 'S' => Terrain::Floor,
                '@' | 'O' | 'T' => Terrain::Wall,
                'W' => Terrain::Water,
                _ => return Err(MazeError::Character { line, column, found, legend: LEGEND }),
            });
        }
    }
    Ok(Grid::new(width, cells, Default::default()))
}

/// Reads up to the line `map`, and returns the width and the height.
fn read_header<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, usize), MazeError> {
    let (mut width, mut height, mut last_line) = (None, None, 0);
    for (line, text) in lines {
        let malformed = MazeError::Malformed { line, expected: HEADER };
        if let Some(number) = after("width", text) {
            width = Some(number.parse().or(Err(malformed))?);
        } else if let Some(number) = after("height", text) {
            height = Some(number.parse().or(Err(malformed))?);
        } else if text.eq_ignore_ascii_case("map") {
            return width.zip(height).ok_or(malformed);
        } else if !after("type", text).is_some_and(|kind| kind.eq_ignore_ascii_case("octile")) {
            return Err(malformed);
        }
        last_line = line;
    }
    Err(MazeError::Malformed { line: last_line + 1, expected: HEADER })
}

/// One line of a Moving AI `.scen` file: a start and a goal on a map, and the least cost between.
///
/// ```
/// use npuzzle_core::maze::{Distance, Grid, Scenario};
/// use npuzzle_core::{Algorithm, Search};
///
/// let grid: Grid = "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n".parse()?;
/// for scenario in Scenario::parse_all("version 1\n0 tiny.map 3 2 0 0 2 1 2.41421\n")? {
///     let scenario = scenario?;
///     let maze = scenario.maze(&grid)?;
///     let report = Search::new(Algorithm::AStar).heuristic(Distance::Octile).run(&maze)?;
///     assert!((report.solution().unwrap().cost() - scenario.cost()).abs() < 1e-5);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    line: usize,
    map_size: (usize, usize),
    start: Cell,
    goal: Cell,
    cost: f64,
}

impl Scenario {
    /// The scenarios of a file, in order. A malformed line is an error that the rest outlive.
    ///
    /// # Errors
    /// Unless the text begins `version 1` or `version 1.0`, and has another line after that.
    pub fn parse_all(
        text: &str,
    ) -> Result<impl Iterator<Item = Result<Self, MazeError>>, MazeError> {
        let mut lines = filled_lines(text).peekable();
        let (line, first) = lines.next().unwrap_or((1, ""));
        if !matches!(after("version", first), Some("1" | "1.0")) {
            return Err(MazeError::Malformed { line, expected: "`version 1`" });
        }
        lines.peek().ok_or(MazeError::Malformed { line: line + 1, expected: FIELDS })?;
        Ok(lines.map(|(line, text)| {
            Self::parse(line, text).ok_or(MazeError::Malformed { line, expected: FIELDS })
        }))
    }

    /// Reads the numbers from the right, because the map's name may hold spaces.
    fn parse(line: usize, text: &str) -> Option<Self> {
        let mut fields = text.split_whitespace();
        fields.next()?.parse::<u32>().ok()?;
        let cost = fields.next_back()?.parse().ok().filter(|cost: &f64| cost.is_finite())?;
        let mut pair = || {
            let second: u32 = fields.next_back()?.parse().ok()?;
            Some(Cell::new(fields.next_back()?.parse().ok()?, second))
        };
        let (goal, start, size) = (pair()?, pair()?, pair()?);
        fields.next()?;
        Some(Self { line, map_size: (size.x as usize, size.y as usize), start, goal, cost })
    }

    /// The line of the file that holds it, counted from one.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The least cost with eight-way movement, as the file gives it.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The scenario as a maze on `grid`, with eight-way movement.
    ///
    /// # Errors
    /// If it is for a map of another size, or its start or goal is in a wall or off the grid.
    pub fn maze(&self, grid: &Grid) -> Result<Maze, MazeError> {
        let size = (grid.width(), grid.height());
        if size != self.map_size {
            return Err(MazeError::OtherMap { scenario: self.map_size, grid: size });
        }
        Ok(Maze::new(grid, self.start, self.goal)?.with_movement(Movement::EightWay))
    }
}
