//! What makes a problem drawable, and how the built-in problems look.

use super::figure::{Figure, Shape};
use crate::maze::{Cell, Direction, Maze};
use crate::model::Problem;
use crate::river::{Banks, Crossing, Farm, Ferry, Missionaries, WolfGoatCabbage};
use crate::tiles::{Board, Move, Puzzle};

/// A problem whose searches can be drawn. What it returns is escaped in every format.
///
/// ```
/// use npuzzle_core::render::{Draw, Figure, Recording};
/// use npuzzle_core::{Algorithm, Problem, Search};
///
/// struct ReachTen;
///
/// impl Problem for ReachTen {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn start(&self) -> u32 { 1 }
///     fn is_goal(&self, number: &u32) -> bool { *number == 10 }
///     fn successors(&self, number: &u32) -> impl IntoIterator<Item = (&'static str, u32, u32)> {
///         [("+1", number + 1, 1), ("*3", number * 3, 1)]
///     }
/// }
///
/// impl Draw for ReachTen {
///     fn figure(&self, number: &u32) -> Figure { Figure::text(number) }
///     fn label(&self, action: &&str) -> String { action.to_string() }
/// }
///
/// let search = Search::new(Algorithm::Bfs);
/// let mut recording = Recording::new(&ReachTen, &search, 200);
/// let report = search.observer(&mut recording).run(&ReachTen)?;
/// assert_eq!(recording.finish(&report).path(80).trim(), "1   *3 ->  3   *3 ->  9   +1 ->  10");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Draw: Problem {
    /// How `state` looks. Different states should look different.
    fn figure(&self, state: &Self::State) -> Figure;

    /// The word or two beside an arrow. It may be empty.
    fn label(&self, action: &Self::Action) -> String;

    /// What is shown besides the search tree. By default, nothing.
    fn setting(&self) -> Setting {
        Setting::default()
    }
}

/// What a drawing shows besides the search tree.
#[derive(Clone, Debug, Default)]
pub struct Setting(pub(super) Backdrop);

#[derive(Clone, Debug, Default)]
pub(super) enum Backdrop {
    #[default]
    None,
    StateSpace,
    Missionaries(Missionaries),
    Farm,
    Maze(Maze),
    Puzzle(Puzzle),
}

impl Backdrop {
    pub fn is_river(&self) -> bool {
        matches!(self, Self::Missionaries(_) | Self::Farm)
    }
}

impl Setting {
    /// Every state that can be reached from the start, up to the size at which the tree is cut.
    pub fn state_space() -> Self {
        Self(Backdrop::StateSpace)
    }
}

impl Draw for Puzzle {
    fn figure(&self, board: &Board) -> Figure {
        Figure::board(board)
    }

    fn label(&self, step: &Move) -> String {
        step.to_string()
    }

    fn setting(&self) -> Setting {
        Setting(Backdrop::Puzzle(self.clone()))
    }
}

impl Draw for Missionaries {
    fn figure(&self, banks: &Banks) -> Figure {
        Figure(Shape::River(banks.to_string(), banks.boat()))
    }

    fn label(&self, crossing: &Crossing) -> String {
        crossing.to_string()
    }

    fn setting(&self) -> Setting {
        Setting(Backdrop::Missionaries(*self))
    }
}

impl Draw for WolfGoatCabbage {
    fn figure(&self, farm: &Farm) -> Figure {
        Figure(Shape::River(farm.to_string(), farm.farmer()))
    }

    fn label(&self, ferry: &Ferry) -> String {
        ferry.to_string()
    }

    fn setting(&self) -> Setting {
        Setting(Backdrop::Farm)
    }
}

impl Draw for Maze {
    fn figure(&self, cell: &Cell) -> Figure {
        Figure(Shape::Cell(*cell))
    }

    fn label(&self, direction: &Direction) -> String {
        direction.to_string()
    }

    fn setting(&self) -> Setting {
        Setting(Backdrop::Maze(self.clone()))
    }
}
