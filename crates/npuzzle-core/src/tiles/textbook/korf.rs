//! IDA* with Manhattan distance on packed boards: Korf's search of 1985, the usual yardstick.
//!
//! It visits the same nodes as the generic IDA*, and exists only because it is several times
//! faster. Whether a child survives the bound cannot be predicted, so nothing branches on it: every
//! node writes three children to the stack, and the top moves up only past those that survive.

use super::packed::{Exit, Packed};
use crate::model::Problem;
use crate::run::{Guarantee, Limits, Outcome, StopReason};
use crate::search::Meter;
use crate::tiles::heuristics::{Manhattan, Measure, Slide};
use crate::tiles::puzzle::{Move, Report, Word};

/// Far beyond any bound that a search of 25 cells can live to reach: it starts below 300, and each
/// pass costs several times the one before.
const DEEPEST: usize = 512;

/// A cell of the blank together with the move that brought it there: `cell * 4 + move`.
type Arrival = u8;

/// Nodes expanded between two readings of the clock.
const STRIDE: u64 = 8192;

/// A node's estimate, depth and [`Arrival`], from the top bits down. One addition updates them all.
type Marks = u32;
const ESTIMATE: u32 = 20;
const DEPTH: u32 = 8;

/// One move of the blank from one cell, worked out for every tile that it may meet.
#[derive(Clone, Copy)]
struct Way<W> {
    /// A one in each of the two cells.
    cells: W,
    arrival: Arrival,
    cell: u8,
    /// What each tile adds to the marks, once the old arrival is cleared.
    changes: [Marks; 25],
}

/// The ways on from an [`Arrival`], in order. Those past `count` lead beyond every bound.
#[derive(Clone, Copy)]
struct Onward<W> {
    count: u8,
    ways: [Way<W>; 3],
}

#[derive(Clone, Copy)]
struct Node<W> {
    word: W,
    marks: Marks,
}

struct Korf<'a, W> {
    packed: &'a Packed<'a, W>,
    onward: Vec<Onward<W>>,
    meter: Meter,
    /// How the blank arrived at each depth of the present path.
    path: [Arrival; DEEPEST],
}

/// Solves a puzzle that is solvable.
pub(super) fn solve<W: Word>(packed: &Packed<'_, W>, limits: &Limits) -> Report {
    let (puzzle, meter) = (packed.puzzle, Meter::start(limits));
    let mut search = Korf { packed, onward: onward(packed), meter, path: [0; DEEPEST] };
    let estimate = Manhattan.measure(puzzle, puzzle.board());
    let mut bound = estimate;
    let (outcome, solution) = loop {
        match search.pass(estimate, bound) {
            Ok(Some(moves)) => {
                break (Outcome::Solved, Some(puzzle.solution(moves, Guarantee::Optimal)));
            }
            // A move changes g + h by nothing or by two.
            Ok(None) => bound += 2,
            Err(reason) => break (Outcome::Stopped(reason), None),
        }
    };
    Report { outcome, solution, lower_bound: bound, statistics: search.meter.finish() }
}

fn arrival(exit: &Exit) -> Arrival {
    exit.cell * 4 + exit.step as u8
}

fn step(arrival: Arrival) -> Move {
    Move::ALL[usize::from(arrival % 4)]
}

impl<W: Word> Way<W> {
    fn new(packed: &Packed<'_, W>, blank: u8, exit: &Exit) -> Self {
        let (from, to) = (usize::from(exit.cell), usize::from(blank));
        let changes = std::array::from_fn(|tile| {
            let slide = Slide { step: exit.step, tile: tile as u16, from, to };
            let change = packed.manhattan_after(1, slide).wrapping_sub(1);
            change << ESTIMATE | 1 << DEPTH | Marks::from(arrival(exit))
        });
        let cells = W::default().toggle(1, from).toggle(1, to);
        Self { cells, arrival: arrival(exit), cell: exit.cell, changes }
    }

    #[inline(always)]
    fn child(&self, parent: Node<W>) -> Node<W> {
        let tile = parent.word.tile(self.cell.into());
        Node {
            word: parent.word.toggle_each(tile, self.cells),
            marks: (parent.marks >> DEPTH << DEPTH).wrapping_add(self.changes[usize::from(tile)]),
        }
    }
}

fn onward<W: Word>(packed: &Packed<'_, W>) -> Vec<Onward<W>> {
    let changes = [(2 * DEEPEST as Marks) << ESTIMATE; 25];
    let nowhere = Way { cells: W::default(), arrival: 0, cell: 0, changes };
    let mut table = vec![Onward { count: 0, ways: [nowhere; 3] }; 4 * packed.exits.len()];
    for entrance in packed.exits.iter().flatten() {
        let onward = &mut table[usize::from(arrival(entrance))];
        let exits = packed.exits[usize::from(entrance.cell)].iter();
        for exit in exits.filter(|exit| exit.step != entrance.step.opposite()) {
            onward.ways[usize::from(onward.count)] = Way::new(packed, entrance.cell, exit);
            onward.count += 1;
        }
    }
    table
}

impl<W: Word> Korf<'_, W> {
    /// One depth-first pass. The root is done apart, because it alone may have four children.
    fn pass(&mut self, estimate: u32, bound: u32) -> Result<Option<Vec<Move>>, StopReason> {
        if estimate == 0 {
            self.meter.note_stored(1);
            return Ok(Some(Vec::new()));
        }
        self.meter.expand()?;
        let word = self.packed.start();
        let root = Node { word, marks: estimate << ESTIMATE };
        for exit in &self.packed.exits[word.blank()] {
            self.meter.statistics.generated += 1;
            let child = Way::new(self.packed, word.blank() as u8, exit).child(root);
            if child.marks >> ESTIMATE < bound && self.descend(child, bound)? {
                return Ok(Some(self.finish(bound as usize)));
            }
        }
        Ok(None)
    }

    /// Searches below `first`, and says whether the path now ends at the goal.
    fn descend(&mut self, first: Node<W>, bound: u32) -> Result<bool, StopReason> {
        let mut stack = [first; 2 * DEEPEST];
        let (mut top, mut is_solved) = (1, false);
        self.meter.hold(1, size_of_val(&stack))?;
        while top > 0 && !is_solved {
            // A goal whose turn has come needs no expansion, so no limit may stop it.
            let is_goal_next = stack[top - 1].marks >> ESTIMATE == 0;
            let allowance = if is_goal_next { 1 } else { self.meter.allowance(STRIDE)? };
            let (mut left, mut generated, mut peak) = (allowance, 0, 0);
            while top > 0 && left > 0 {
                top -= 1;
                let node = stack[top % stack.len()];
                let depth = (node.marks >> DEPTH) as usize % DEEPEST;
                self.path[depth] = node.marks as Arrival;
                peak = peak.max(top + depth);
                if node.marks >> ESTIMATE == 0 {
                    is_solved = true;
                    break;
                }
                let onward = &self.onward[usize::from(node.marks as Arrival)];
                (left, generated) = (left - 1, generated + u64::from(onward.count));
                let too_far = (bound - depth as u32) << ESTIMATE;
                for way in onward.ways.iter().rev() {
                    let child = way.child(node);
                    stack[top % stack.len()] = child;
                    top += usize::from(child.marks < too_far);
                }
            }
            self.meter.statistics.expanded += allowance - left;
            self.meter.statistics.generated += generated;
            self.meter.note_stored(peak + 1);
        }
        Ok(is_solved)
    }

    /// The moves of the path. Children whose turn never came are taken off the count.
    fn finish(&mut self, length: usize) -> Vec<Move> {
        let path = &self.path[1..=length];
        for pair in path.windows(2) {
            let Onward { count, ways } = &self.onward[usize::from(pair[0])];
            let earlier = ways.iter().take_while(|way| way.arrival != pair[1]).count();
            self.meter.statistics.generated -= u64::from(*count) - earlier as u64 - 1;
        }
        path.iter().copied().map(step).collect()
    }
}
