//! A puzzle whose boards each fit one machine word.

use smallvec::SmallVec;

use crate::model::Problem;
use crate::tiles::heuristics::Slide;
use crate::tiles::puzzle::{Move, Puzzle, Word};

/// A move of the blank, and the cell to which it leads.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub step: Move,
    pub cell: u8,
}

/// A move, with what heuristics need to know of it.
#[derive(Clone, Copy)]
pub(super) struct Action {
    pub step: Move,
    tile: u8,
    from: u8,
    to: u8,
}

impl Action {
    #[inline]
    pub fn slide(self) -> Slide {
        Slide {
            step: self.step,
            tile: self.tile.into(),
            from: self.from.into(),
            to: self.to.into(),
        }
    }
}

/// The same problem as a [`Puzzle`], step for step, on boards of type `W`.
pub(super) struct Packed<'a, W> {
    pub puzzle: &'a Puzzle,
    goal: W,
    /// The ways out of each cell, in the puzzle's order.
    pub exits: Vec<SmallVec<[Exit; 4]>>,
    /// The Manhattan distance of each tile from each cell.
    distances: [[u8; 32]; 32],
}

impl<'a, W: Word> Packed<'a, W> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let size = puzzle.size();
        let exits = |cell| {
            let exit = |step| Some(Exit { step, cell: size.neighbour(cell, step)? as u8 });
            puzzle.order().moves().into_iter().filter_map(exit).collect()
        };
        let mut distances = [[0; 32]; 32];
        for (tile, row) in (0..).zip(&mut distances).take(size.cells()) {
            *row = std::array::from_fn(|cell| size.distance(cell, puzzle.home(tile)) as u8);
        }
        let exits = (0..size.cells()).map(exits).collect();
        Self { puzzle, goal: W::pack(puzzle.goal()), exits, distances }
    }

    /// The Manhattan distance after `slide`, by table.
    #[inline]
    pub fn manhattan_after(&self, before: u32, slide: Slide) -> u32 {
        let distances = &self.distances[usize::from(slide.tile) % 32];
        before + u32::from(distances[slide.to % 32]) - u32::from(distances[slide.from % 32])
    }
}

impl<W: Word> Problem for Packed<'_, W> {
    type State = W;
    type Action = Action;
    type Cost = u32;

    fn start(&self) -> W {
        W::pack(self.puzzle.board())
    }

    #[inline]
    fn is_goal(&self, word: &W) -> bool {
        *word == self.goal
    }

    #[inline]
    fn successors(&self, &word: &W) -> impl IntoIterator<Item = (Action, W, u32)> {
        let blank = word.blank();
        self.exits[blank].iter().map(move |&Exit { step, cell }| {
            let tile = word.tile(cell.into());
            let action = Action { step, tile: tile as u8, from: cell, to: blank as u8 };
            (action, word.toggle(tile, cell.into()).toggle(tile, blank), 1)
        })
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn goals(&self) -> Option<Vec<W>> {
        Some(vec![self.goal])
    }

    fn predecessors(&self, word: &W) -> Option<impl IntoIterator<Item = (Action, W, u32)>> {
        Some(self.successors(word).into_iter().map(|(back, before, cost)| {
            let action =
                Action { step: back.step.opposite(), from: back.to, to: back.from, ..back };
            (action, before, cost)
        }))
    }
}
