//! IDA* with Manhattan distance on packed boards: Korf's search of 1985, the usual yardstick.
//!
//! It visits the same nodes as the generic IDA*, and exists only because it is several times
//! faster. Whether a child survives the bound cannot be predicted, so nothing branches on it: every
//! node writes three children to the stack, and the top moves up only past those that survive.

use super::packed::{Exit, Packed, Word};
use crate::model::Problem;
use crate::run::{Guarantee, Limits, Outcome, StopReason};
use crate::search::Meter;
use crate::tiles::heuristics::{Measure, Slide};
use crate::tiles::{Manhattan, Move, Report};

/// Far beyond any bound that a search of 25 cells can live to reach: it starts below 300, and each
/// pass costs several times the one before.
const DEEPEST: usize = 512;

/// A cell of the blank together with the move that brought it there: `cell * 4 + move`.
type Arrival = u8;

/// The ways on from an [`Arrival`], in order. Those past `count` are padding.
#[derive(Clone, Copy, Default)]
struct Onward {
    count: u8,
    arrivals: [Arrival; 3],
}

#[derive(Clone, Copy, Default)]
struct Node<W> {
    word: W,
    estimate: u32,
    depth: u16,
    arrival: Arrival,
}

struct Korf<'a, W> {
    packed: &'a Packed<'a, W>,
    onward: [Onward; 256],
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

fn onward<W>(packed: &Packed<'_, W>) -> [Onward; 256] {
    let mut table = [Onward::default(); 256];
    for entrance in packed.exits.iter().flatten() {
        let onward = &mut table[usize::from(arrival(entrance))];
        onward.arrivals = [arrival(entrance); 3];
        let exits = packed.exits[usize::from(entrance.cell)].iter();
        for exit in exits.filter(|exit| exit.step != entrance.step.opposite()) {
            onward.arrivals[usize::from(onward.count)] = arrival(exit);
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
        let root = Node { word, estimate, depth: 0, arrival: word.blank() as u8 * 4 };
        for exit in &self.packed.exits[word.blank()] {
            self.meter.statistics.generated += 1;
            let child = self.child(root, arrival(exit));
            if child.estimate < bound && self.descend(child, bound)? {
                return Ok(Some(self.finish(bound as usize)));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn child(&self, parent: Node<W>, arrival: Arrival) -> Node<W> {
        let (from, to) = (usize::from(arrival / 4), usize::from(parent.arrival / 4));
        let tile = parent.word.tile(from);
        let slide = Slide { step: step(arrival), tile, from, to };
        Node {
            word: parent.word.toggle(tile, from).toggle(tile, to),
            estimate: self.packed.manhattan_after(parent.estimate, slide),
            depth: parent.depth + 1,
            arrival,
        }
    }

    /// Searches below `first`, and says whether the path now ends at the goal.
    fn descend(&mut self, first: Node<W>, bound: u32) -> Result<bool, StopReason> {
        let mut stack = [first; 2 * DEEPEST];
        let mut top = 1;
        self.meter.hold(1, size_of_val(&stack))?;
        while top > 0 {
            top -= 1;
            let node = stack[top % stack.len()];
            self.path[usize::from(node.depth) % DEEPEST] = node.arrival;
            self.meter.note_stored(top + usize::from(node.depth) + 1);
            if node.estimate == 0 {
                return Ok(true);
            }
            self.meter.expand()?;
            let Onward { count, arrivals } = self.onward[usize::from(node.arrival)];
            self.meter.statistics.generated += u64::from(count);
            let moves_left = bound - u32::from(node.depth);
            for place in (0..3).rev() {
                let child = self.child(node, arrivals[usize::from(place)]);
                stack[top % stack.len()] = child;
                top += usize::from((place < count) & (child.estimate < moves_left));
            }
        }
        Ok(false)
    }

    /// The moves of the path. Children whose turn never came are taken off the count.
    fn finish(&mut self, length: usize) -> Vec<Move> {
        let path = &self.path[1..=length];
        for pair in path.windows(2) {
            let Onward { count, arrivals } = self.onward[usize::from(pair[0])];
            let earlier = arrivals.iter().take_while(|&&arrival| arrival != pair[1]).count();
            self.meter.statistics.generated -= u64::from(count) - earlier as u64 - 1;
        }
        path.iter().copied().map(step).collect()
    }
}
