//! A grid, a start and a goal, as a search problem.

use std::str::FromStr;

use super::{Cell, Direction, Distance, End, Grid, MazeError, Movement, Terrain};
use crate::{Heuristic, Problem};

/// The problem of getting from one cell of a [`Grid`] to another.
///
/// It parses from a text maze that marks its start and its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    grid: Grid,
    start: Cell,
    goal: Cell,
    movement: Movement,
    order: [Direction; 8],
}

impl Maze {
    /// A maze with four-way movement.
    ///
    /// # Errors
    /// If `start` or `goal` is in a wall or off the grid.
    pub fn new(grid: &Grid, start: Cell, goal: Cell) -> Result<Self, MazeError> {
        let last = Cell::new(grid.width() as u32 - 1, grid.height() as u32 - 1);
        for (end, cell) in [(End::Start, start), (End::Goal, goal)] {
            if grid.terrain(cell).ok_or(MazeError::Outside { end, cell, last })? == Terrain::Wall {
                return Err(MazeError::InWall(end, cell));
            }
        }
        Ok(Self {
            grid: grid.clone(),
            start,
            goal,
            movement: Movement::FourWay,
            order: Direction::ALL,
        })
    }

    /// The same maze with other steps allowed.
    #[must_use]
    pub fn with_movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    /// The same maze with the directions in `first` tried first, in that order. Straight steps
    /// always come before diagonal ones.
    #[must_use]
    pub fn with_order(mut self, first: &[Direction]) -> Self {
        let place = |direction| first.iter().position(|&named| named == direction);
        self.order.sort_by_key(|&step| (step.is_diagonal(), place(step).unwrap_or(usize::MAX)));
        self
    }

    /// The terrain.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cell to reach.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// The steps that are allowed.
    pub fn movement(&self) -> Movement {
        self.movement
    }

    /// The maze as lines of text: `#` for walls, `~` for water, `S` and `G` for the ends, and `*`
    /// for each cell of `path` that is on the grid.
    pub fn draw(&self, path: impl IntoIterator<Item = Cell>) -> String {
        let symbol = |terrain: &Terrain| match terrain {
            Terrain::Floor => b' ',
            Terrain::Wall => b'#',
            Terrain::Water => b'~',
        };
        let rows = self.grid.rows();
        let mut picture: Vec<u8> =
            rows.flat_map(|row| row.iter().map(symbol).chain(*b"\n")).collect();
        let path = path.into_iter().filter(|&cell| self.grid.terrain(cell).is_some());
        for (cell, mark) in
            path.map(|cell| (cell, b'*')).chain([(self.goal, b'G'), (self.start, b'S')])
        {
            picture[cell.y as usize * (self.grid.width() + 1) + cell.x as usize] = mark;
        }
        picture.into_iter().map(char::from).collect()
    }
}

impl FromStr for Maze {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let grid: Grid = text.parse()?;
        Self::new(&grid, grid.marked(End::Start)?, grid.marked(End::Goal)?)
    }
}

impl Problem for Maze {
    type State = Cell;
    type Action = Direction;
    type Cost = f64;

    fn start(&self) -> Cell {
        self.start
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.goal
    }

    #[inline]
    fn successors(&self, &from: &Cell) -> impl IntoIterator<Item = (Direction, Cell, f64)> {
        let here = self.grid.terrain(from).filter(|&terrain| terrain != Terrain::Wall);
        let is_open = move |x, y| here.is_some() && self.grid.terrain(Cell { x, y }) == here;
        self.order[..self.movement.ways()].iter().filter_map(move |&direction| {
            let to = from.towards(direction);
            let is_allowed = is_open(to.x, to.y)
                && (!direction.is_diagonal() || is_open(to.x, from.y) && is_open(from.x, to.y));
            is_allowed.then(|| (direction, to, direction.cost()))
        })
    }

    #[inline]
    fn undoes(&self, direction: &Direction, previous: &Direction) -> bool {
        direction.opposite() == *previous
    }

    fn has_unit_costs(&self) -> bool {
        self.movement == Movement::FourWay
    }

    fn goals(&self) -> Option<Vec<Cell>> {
        Some(vec![self.goal])
    }

    fn predecessors(
        &self,
        cell: &Cell,
    ) -> Option<impl IntoIterator<Item = (Direction, Cell, f64)>> {
        let steps = self.successors(cell).into_iter();
        Some(steps.map(|(direction, before, cost)| (direction.opposite(), before, cost)))
    }
}

impl Heuristic<Maze> for Distance {
    #[inline]
    fn estimate(&self, maze: &Maze, cell: &Cell) -> f64 {
        self.between(*cell, maze.goal)
    }

    fn is_admissible(&self, maze: &Maze) -> bool {
        *self == Self::Octile || maze.movement == Movement::FourWay
    }
}
