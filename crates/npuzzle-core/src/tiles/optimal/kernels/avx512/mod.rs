//! The kernel for AVX-512. It does what [`Kernel`](super::portable::Kernel) does, on eight nodes at once.
//!
//! A node is six words, and the stack keeps each of the six in a column of its own, so one vector
//! holds the same word of eight nodes. Nothing is kept for each view but its summary, because one
//! permutation of bytes makes a placement from the cells.

mod expand;
mod tables;
mod vector;

use tables::{Group, VectorTables};

use super::portable::BATCH;
use crate::tiles::optimal::node::Node;
use crate::tiles::optimal::tier::Tier;
use crate::tiles::tables::SetPlaces;

const LANES: usize = 8;

/// The most moves of a batch, and room to write one whole vector after them.
const MOVES: usize = 4 * BATCH + LANES;

/// The words of a node. The first three hold the cell of each tile, a byte each.
const CELL_WORDS: usize = 3;
const TRAIL: usize = 3;
/// Sixteen bits for each view: its estimate, and from [`MARKS_SHIFT`] on its patterns' marks.
const SUMMARIES: usize = 4;
/// The automaton's state, then the depth, and the blank's cell in the last byte.
const POSITION: usize = 5;
const WORDS: usize = 6;

const MARKS_SHIFT: u32 = 10;
const DEPTH_SHIFT: u32 = 32;
const BLANK_SHIFT: u32 = 56;

/// The cell of a tile that the board does not have.
const NOWHERE: u8 = 31;

/// One thread's nodes and working space.
pub(crate) struct Columns<'a> {
    tables: VectorTables<'a>,
    /// Each column is longer than `height`, so that whole vectors can be read and written.
    stack: [Vec<u64>; WORDS],
    height: usize,
    /// For each parent, the two halves of its row in the automaton, and its children's ceiling.
    rows: [[u64; BATCH]; 3],
    /// The children that no view has dropped yet, with a seventh word about the move.
    candidates: [[u64; MOVES]; WORDS + 1],
    /// The candidates on their way through one view.
    parts: [u64; MOVES],
    lookups: [u64; MOVES],
    set_places: [&'a SetPlaces; MOVES],
    entries: [&'a u8; MOVES],
    /// Which bit of its entry is the mark, and then the mark itself in the low bit.
    bits: [u8; MOVES],
}

impl<'a> Columns<'a> {
    pub fn new(tier: &'a Tier) -> Box<Self> {
        let tables = VectorTables::new(tier);
        let Group { places, .. } = tables.groups[0];
        Box::new(Self {
            tables,
            stack: Default::default(),
            height: 0,
            rows: [[0; BATCH]; 3],
            candidates: [[0; MOVES]; WORDS + 1],
            parts: [0; MOVES],
            lookups: [0; MOVES],
            set_places: [places.of_set(0); MOVES],
            entries: [&0; MOVES],
            bits: [0; MOVES],
        })
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn push(&mut self, node: &Node) {
        self.make_room();
        for (column, word) in self.stack.iter_mut().zip(words(self.tables.tier, node)) {
            column[self.height] = word;
        }
        self.height += 1;
    }

    fn make_room(&mut self) {
        if self.stack[0].len() < self.height + MOVES {
            self.stack.iter_mut().for_each(|column| column.resize(2 * self.height + MOVES, 0));
        }
    }
}

/// Tiles are numbered as their homes are, leaving out the blank's.
fn slot(tier: &Tier, tile: usize) -> usize {
    tile - usize::from(tile > tier.family.blank)
}

fn words(tier: &Tier, node: &Node) -> [u64; WORDS] {
    let mut cells = [[NOWHERE; 8]; CELL_WORDS];
    for (cell, &tile) in (0..).zip(&node.layout[..tier.family.size.cells()]) {
        if cell != node.blank {
            cells.as_flattened_mut()[slot(tier, tile.into())] = cell;
        }
    }
    let [first, second, third] = cells.map(u64::from_le_bytes);
    let summaries = node.views.iter().rev().fold(0, |word, view| {
        word << 16 | u64::from(view.summary.marks) << MARKS_SHIFT | u64::from(view.summary.estimate)
    });
    let position = u64::from(node.automaton_state)
        | u64::from(node.depth) << DEPTH_SHIFT
        | u64::from(node.blank) << BLANK_SHIFT;
    [first, second, third, node.trail, summaries, position]
}
