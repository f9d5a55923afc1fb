//! Expanding a batch of nodes: the loop in which nearly all the time goes.
//!
//! A table read that the next step waits for costs twenty times as much as one of many that were
//! prefetched. So the work is done in stages, each over the whole batch and without branches that
//! depend on the data: list the moves, then for one view after another find every move's table
//! entry and drop the moves that go too far, and last make the children that are left.

use super::processor::{Instructions, LANES};
use crate::system::prefetch::prefetch;
use crate::tiles::optimal::automaton::{REJECTED, Row};
use crate::tiles::optimal::node::{MAX_VIEWS, Node, Summary, VIEW_CELLS};
use crate::tiles::optimal::packed_moves::PackedMoves;
use crate::tiles::optimal::tier::{Tier, Viewpoint};
use crate::tiles::tables::{MAX_TILES, Placement, Places, SetPlaces, members, rises};

/// The most nodes that are expanded at once.
pub(crate) const BATCH: usize = 64;

/// The most moves that a batch has. A `u8` indexes them with no bounds check.
const MOVES: usize = 4 * BATCH;

/// Arrays by tile or by cell have this power of two as their length, for the same reason.
const SLOTS: usize = 32;

/// All that one view needs to know about one tile.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct TileLookup<'a> {
    places: &'a Places,
    marks: &'a [u8],
    row_bytes: usize,
    padding: u64,
    view: u8,
    /// Where the tile's pattern begins in the view's cells, and where the tile is.
    pattern_slot: u8,
    slot: u8,
    /// The tile's position in a [`Placement`], in bits.
    shift: u8,
    /// The pattern's bit in the view's marks.
    pattern_bit: u8,
}

/// A move that may become a child.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct Candidate {
    parent: u8,
    /// The view to ask first.
    first_view: u8,
    /// The greatest estimate that the child may have.
    ceiling: i16,
    step: u8,
    tile: u8,
}

/// A candidate on its way through one view.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    tile: &'a TileLookup<'a>,
    set_places: &'a SetPlaces,
    byte: &'a u8,
    before: Summary,
    from: u8,
    bit: u8,
}

/// The tile_lookups of a tier, by view and tile.
pub(crate) struct TileLookups<'a>([[TileLookup<'a>; SLOTS]; MAX_VIEWS]);

impl<'a> TileLookups<'a> {
    pub fn new(tier: &'a Tier) -> Self {
        Self(std::array::from_fn(|view| {
            let view = view % tier.viewpoints.len();
            Self::of_view(tier, view as u8, &tier.viewpoints[view])
        }))
    }

    fn of_view(tier: &Tier, view: u8, viewpoint: &'a Viewpoint) -> [TileLookup<'a>; SLOTS] {
        let mut by_home = [None; SLOTS];
        let mut pattern_slot = 0;
        for (index, table) in viewpoint.tables.iter().enumerate() {
            for (position, home) in (0..).zip(members(table.pattern.homes)) {
                by_home[home] = Some(TileLookup {
                    places: &table.places,
                    marks: &table.marks,
                    row_bytes: table.places.row_bytes(),
                    padding: Placement::padding(table.pattern.tiles()),
                    view,
                    pattern_slot,
                    slot: pattern_slot + position,
                    shift: 8 * position,
                    pattern_bit: 1 << index,
                });
            }
            pattern_slot += table.pattern.tiles() as u8;
        }
        let unused = by_home.into_iter().flatten().next().expect("a board has a tile");
        std::array::from_fn(|tile| {
            let is_tile = tile < tier.family.size.cells();
            is_tile.then(|| by_home[viewpoint.symmetry.cell(tile)]).flatten().unwrap_or(unused)
        })
    }
}

/// One thread's working space for expanding nodes.
pub(crate) struct Kernel<'a> {
    instructions: Instructions,
    tile_lookups: &'a TileLookups<'a>,
    views: usize,
    rows: &'a [Row],
    /// What each move adds to the blank's cell.
    offsets: [u8; 4],
    candidates: [Candidate; MOVES],
    lookups: [Lookup<'a>; MOVES],
    /// [`Placement`]s and their parts, as the plain words that vectors take and give.
    placements: [u64; MOVES],
    parts: [[u32; 2]; MOVES],
    /// What each view makes of each move of each parent.
    summaries: [[Summary; MAX_VIEWS]; MOVES],
}

impl<'a> Kernel<'a> {
    pub fn new(
        tier: &'a Tier,
        tile_lookups: &'a TileLookups<'a>,
        instructions: Instructions,
    ) -> Box<Self> {
        let columns = tier.family.size.columns() as u8;
        let tile = &tile_lookups.0[0][0];
        let set_places = tile.places.of_set(0);
        let lookup =
            Lookup { tile, set_places, byte: &0, before: Summary::default(), from: 0, bit: 0 };
        Box::new(Self {
            instructions,
            tile_lookups,
            views: tier.viewpoints.len(),
            rows: &tier.automaton.rows,
            offsets: [columns.wrapping_neg(), columns, u8::MAX, 1],
            candidates: [Candidate::default(); MOVES],
            lookups: [lookup; MOVES],
            placements: [0; MOVES],
            parts: [[0; 2]; MOVES],
            summaries: [[Summary::default(); MAX_VIEWS]; MOVES],
        })
    }

    /// Pushes the children of up to [`BATCH`] `parents` whose estimates are at most the ceiling of
    /// their depth. Returns the number of children generated, kept or not.
    pub fn expand(
        &mut self,
        parents: &[Node],
        ceilings: &[i16],
        children: &mut Vec<Node>,
    ) -> usize {
        self.instructions.expand(self, parents, ceilings, children)
    }

    /// [`expand`](Self::expand), inlined into each set of instructions.
    #[inline(always)]
    pub fn expand_with(
        &mut self,
        parents: &[Node],
        ceilings: &[i16],
        children: &mut Vec<Node>,
        split: impl Fn([u64; LANES]) -> [[u32; 2]; LANES],
    ) -> usize {
        assert!(parents.len() <= BATCH);
        let generated = self.list_moves(parents, ceilings);
        let mut count = generated;
        for turn in 0..self.views {
            self.place_tiles(count, parents, turn);
            let lanes = self.placements.as_chunks().0.iter().zip(self.parts.as_chunks_mut().0);
            lanes
                .take(count.div_ceil(LANES))
                .for_each(|(placements, parts)| *parts = split(*placements));
            self.find_entries(count);
            count = self.keep_within_ceilings(count);
        }
        self.make_children(count, parents, children);
        generated
    }

    #[inline(always)]
    fn list_moves(&mut self, parents: &[Node], ceilings: &[i16]) -> usize {
        let mut count = 0;
        for (index, parent) in parents.iter().enumerate() {
            // The view with the greater estimate is the likelier to drop a move.
            let [first, second] = parent.views.each_ref().map(|view| view.summary.estimate);
            let first_view = u8::from(second > first);
            let ceiling = ceilings[usize::from(parent.depth) + 1];
            let row = self.rows[parent.automaton_state as usize];
            for (step, next) in row.into_iter().enumerate() {
                let cell = parent.blank.wrapping_add(self.offsets[step]);
                let tile = parent.layout[usize::from(cell).min(parent.layout.len() - 1)];
                self.candidates[count % MOVES] =
                    Candidate { parent: index as u8, first_view, ceiling, step: step as u8, tile };
                count += usize::from(next != REJECTED);
            }
        }
        count
    }

    /// Finds the placement that each candidate gives the moved tile's pattern.
    #[inline(always)]
    fn place_tiles(&mut self, count: usize, parents: &[Node], turn: usize) {
        let outputs = self.lookups.iter_mut().zip(&mut self.placements);
        for (candidate, (lookup, placement)) in self.candidates[..count].iter().zip(outputs) {
            let view = (usize::from(candidate.first_view) + turn) % MAX_VIEWS;
            let tile = &self.tile_lookups.0[view][usize::from(candidate.tile) % SLOTS];
            let view = &parents[usize::from(candidate.parent)].views[view];
            let start = usize::from(tile.pattern_slot).min(VIEW_CELLS - MAX_TILES);
            let cells = u64::from_le_bytes(std::array::from_fn(|index| view.cells[start + index]));
            let from = (cells >> (tile.shift % 64)) as u8;
            let change = u64::from(from ^ view.summary.blank) << (tile.shift % 64);
            *placement = cells ^ change | tile.padding;
            (lookup.tile, lookup.before, lookup.from) = (tile, view.summary, from);
        }
    }

    #[inline(always)]
    fn find_entries(&mut self, count: usize) {
        for (lookup, parts) in self.lookups[..count].iter_mut().zip(&self.parts) {
            lookup.set_places = lookup.tile.places.of_set(parts[0]);
            prefetch(lookup.set_places);
        }
        for (lookup, parts) in self.lookups[..count].iter_mut().zip(&self.parts) {
            let place = lookup.set_places.with_blank(lookup.from.into());
            let byte = parts[1] as usize * lookup.tile.row_bytes + place / 8;
            (lookup.byte, lookup.bit) = (&lookup.tile.marks[byte], 1 << (place % 8));
            prefetch(lookup.byte);
        }
    }

    #[inline(always)]
    fn keep_within_ceilings(&mut self, count: usize) -> usize {
        let mut kept = 0;
        for (index, lookup) in self.lookups[..count].iter().enumerate() {
            let Lookup { tile, before, from, .. } = *lookup;
            let candidate = self.candidates[index];
            let has_changed =
                (*lookup.byte & lookup.bit == 0) != (before.marks & tile.pattern_bit == 0);
            let has_risen = rises(has_changed, from.into(), before.blank.into());
            let estimate = (before.estimate + 2 * u16::from(has_risen)).wrapping_sub(1);
            let marks = before.marks ^ (u8::from(has_changed) * tile.pattern_bit);
            self.summaries[candidate.index()][usize::from(tile.view) % MAX_VIEWS] =
                Summary { estimate, marks, blank: from };
            self.candidates[kept % MOVES] = candidate;
            kept += usize::from(estimate as i16 <= candidate.ceiling);
        }
        kept
    }

    #[inline(always)]
    fn make_children(&self, count: usize, parents: &[Node], children: &mut Vec<Node>) {
        let first = children.len();
        let candidates = &self.candidates[..count];
        children.extend(candidates.iter().map(|candidate| parents[usize::from(candidate.parent)]));
        for (child, candidate) in children[first..].iter_mut().zip(candidates) {
            let step = usize::from(candidate.step) % 4;
            child.trail = PackedMoves::append(child.trail, child.depth.into(), candidate.step);
            child.depth += 1;
            child.automaton_state = self.rows[child.automaton_state as usize][step];
            prefetch(&self.rows[child.automaton_state as usize]);
            let blank = child.blank.wrapping_add(self.offsets[step]);
            child.layout.swap(child.blank.into(), blank.into());
            child.blank = blank;
            let changes = self.tile_lookups.0.iter().zip(self.summaries[candidate.index()]);
            for (view, (tile_lookups, summary)) in
                child.views.iter_mut().zip(changes).take(self.views)
            {
                let tile = &tile_lookups[usize::from(candidate.tile) % SLOTS];
                view.cells[usize::from(tile.slot)] = view.summary.blank;
                view.summary = summary;
            }
        }
    }
}

impl Candidate {
    /// A number that no other move of the batch has.
    #[inline(always)]
    fn index(self) -> usize {
        (4 * usize::from(self.parent) + usize::from(self.step)) % MOVES
    }
}
