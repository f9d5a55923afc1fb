//! A puzzle whose boards each fit one machine word.

use smallvec::SmallVec;

use crate::model::{Heuristic, Problem};
use crate::tiles::heuristics::Slide;
use crate::tiles::puzzle::{Board, Move, Puzzle, Tiles, Word};

/// A move of the blank, and the cell to which it leads.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub step: Move,
    pub cell: u8,
}

impl Exit {
    /// One number for the cell and the move.
    #[inline]
    pub fn arrival(self) -> u8 {
        self.cell * 4 + self.step as u8
    }
}

/// The exits from each cell of a small board, in a puzzle's order.
pub(super) struct Exits(Vec<SmallVec<[Exit; 4]>>);

impl Exits {
    pub fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let exits = |cell| {
            let exit = |step| Some(Exit { step, cell: size.neighbour(cell, step)? as u8 });
            puzzle.order().moves().into_iter().filter_map(exit).collect()
        };
        Self((0..size.cells()).map(exits).collect())
    }

    #[inline]
    pub fn from(&self, cell: usize) -> &[Exit] {
        &self.0[cell]
    }

    /// For each [arrival](Exit::arrival), the exits that do not lead straight back.
    pub fn by_arrival(&self) -> Vec<SmallVec<[Exit; 4]>> {
        let onward = |exits: &[Exit], last: Move| {
            exits.iter().copied().filter(|exit| exit.step != last.opposite()).collect()
        };
        self.0.iter().flat_map(|exits| Move::ALL.map(|last| onward(exits, last))).collect()
    }
}

/// A move, with what heuristics need to know of it.
#[derive(Clone, Copy)]
pub(super) struct PackedMove {
    pub step: Move,
    tile: u8,
    from: u8,
    to: u8,
}

impl PackedMove {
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
    pub exits: Exits,
    /// The Manhattan distance of each tile from each cell.
    distances: [[u8; 32]; 32],
}

impl<'a, W: Word> Packed<'a, W> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let size = puzzle.size();
        let mut distances = [[0; 32]; 32];
        for (tile, row) in (0..).zip(&mut distances).take(size.cells()) {
            *row = std::array::from_fn(|cell| size.distance(cell, puzzle.home(tile)) as u8);
        }
        Self { puzzle, goal: W::pack(puzzle.goal()), exits: Exits::new(puzzle), distances }
    }

    /// The Manhattan distance after `slide`, by table.
    #[inline]
    pub fn manhattan_after(&self, before: u32, slide: Slide) -> u32 {
        let distances = &self.distances[usize::from(slide.tile) % 32];
        before + u32::from(distances[slide.to % 32]) - u32::from(distances[slide.from % 32])
    }
}

/// The board that `tiles` hold.
#[inline]
pub(super) fn unpack(puzzle: &Puzzle, tiles: &impl Tiles) -> Board {
    let size = puzzle.size();
    Board::from_permutation(size, (0..size.cells()).map(|cell| tiles.tile(cell)))
}

/// A heuristic for plain boards and for packed ones of either width.
pub(super) trait PackedHeuristic:
    Heuristic<Puzzle> + for<'a> Heuristic<Packed<'a, u64>> + for<'a> Heuristic<Packed<'a, u128>>
{
    fn is_manhattan(&self) -> bool;

    /// Its form for other rules than the usual, under which no board is packed.
    fn for_any_rules(&self) -> &dyn Heuristic<Puzzle>;
}

impl<W: Word> Problem for Packed<'_, W> {
    type State = W;
    type Action = PackedMove;
    type Cost = u32;

    fn start(&self) -> W {
        W::pack(self.puzzle.board())
    }

    #[inline]
    fn is_goal(&self, word: &W) -> bool {
        *word == self.goal
    }

    #[inline]
    fn successors(&self, &word: &W) -> impl IntoIterator<Item = (PackedMove, W, u32)> {
        let blank = word.blank();
        self.exits.from(blank).iter().map(move |&Exit { step, cell }| {
            let tile = word.tile(cell.into());
            let action = PackedMove { step, tile: tile as u8, from: cell, to: blank as u8 };
            (action, word.toggle(tile, cell.into()).toggle(tile, blank), 1)
        })
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn goals(&self) -> Option<Vec<W>> {
        Some(vec![self.goal])
    }

    fn predecessors(&self, word: &W) -> Option<impl IntoIterator<Item = (PackedMove, W, u32)>> {
        Some(self.successors(word).into_iter().map(|(back, before, cost)| {
            let action =
                PackedMove { step: back.step.opposite(), from: back.to, to: back.from, ..back };
            (action, before, cost)
        }))
    }
}
