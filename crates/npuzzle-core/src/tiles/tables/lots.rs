//! The graph that a table's builder searches.
//!
//! Its vertices are *lots*: the orders of one place that have the eighth tile in one position. With
//! fewer tiles a place has one lot. The lots of a place fill at different distances, so a round passes
//! over more of them than it could of whole places.

use smallvec::SmallVec;

use super::grid::Cells;
use super::placement::{FACTORIALS, MAX_TILES};
use super::places::Places;
use super::shift::{LOT_TILES, Shift, WORD_BITS, shifted_position};
use super::table::Pattern;
use crate::run::{Budget, StopReason};

const _: () = assert!(MAX_TILES == LOT_TILES + 1, "one tile tells a place's lots apart");

/// A slide into a place, which moves a tile between two positions in the order.
#[derive(Clone, Copy)]
struct Slide {
    /// The place that it leaves.
    source: usize,
    from: usize,
    to: usize,
}

/// A slide into a lot: the lot that it leaves, and the number of its shift, or 0 for none.
#[derive(Clone, Copy)]
struct Edge(u32);

/// Room for the numbers of the shifts.
const SHIFTS: usize = MAX_TILES.pow(2);

/// The lots in the order of their places, and the slides between them.
pub(super) struct LotGraph {
    pub lots_per_place: usize,
    /// The words of each lot.
    pub words: usize,
    /// The [height](super::grid::BitGrid::height) of each lot's place.
    pub heights: Vec<u8>,
    /// Where each lot's edges begin.
    starts: Vec<u32>,
    edges: Vec<Edge>,
    shifts: [Option<Shift>; SHIFTS],
}

impl LotGraph {
    pub fn new(pattern: Pattern, places: &Places, budget: &Budget) -> Result<Self, StopReason> {
        let tiles = places.tiles.min(LOT_TILES);
        let lots_per_place = FACTORIALS[places.tiles] / FACTORIALS[tiles];
        let mut graph = Self {
            lots_per_place,
            words: pattern.rows() / lots_per_place / WORD_BITS,
            heights: Vec::new(),
            starts: vec![0],
            edges: Vec::new(),
            shifts: [const { None }; SHIFTS],
        };
        let position = |set: Cells, cell: usize| (set & ((1 << cell) - 1)).count_ones() as usize;
        for (place, (set, region)) in places.iter().enumerate() {
            budget.check_clock_every(place, 64)?;
            // Every slide can be undone, so the slides out of a place give those into it.
            let slides = places.grid.slides(set, region).map(|(near, far)| {
                let before = set ^ 1 << near ^ 1 << far;
                let source = places.of_set(before).with_blank(near);
                Slide { source, from: position(before, far), to: position(set, near) }
            });
            let slides = SmallVec::<[_; 4 * MAX_TILES]>::from_iter(slides);
            for lot in 0..lots_per_place {
                slides.iter().for_each(|&slide| graph.add_edge(tiles, lot, slide));
                graph.starts.push(graph.edges.len() as u32);
                graph.heights.push(places.grid.height(set) as u8);
            }
        }
        Ok(graph)
    }

    /// Adds a slide into the `lot` of a place.
    fn add_edge(&mut self, tiles: usize, lot: usize, Slide { source, from, to }: Slide) {
        // The eighth tile's positions. Where there is none, it is as if that stood last.
        let after = LOT_TILES - lot;
        let before = shifted_position(after, to, from);
        // The slide's positions among the other tiles.
        let inner_from = from - usize::from(before < from);
        let inner_to = to - usize::from(after < to);
        let mut shift = 0;
        if after != to && inner_from != inner_to {
            shift = inner_from * MAX_TILES + inner_to;
            self.shifts[shift].get_or_insert_with(|| Shift::new(tiles, inner_from, inner_to));
        }
        let source = source * self.lots_per_place + LOT_TILES - before;
        self.edges.push(Edge((source * SHIFTS + shift) as u32));
    }

    pub fn len(&self) -> usize {
        self.heights.len()
    }

    /// For each slide into `lot`, the lot that it leaves, and its shift if it changes the order.
    #[inline]
    pub fn slides_into(&self, lot: usize) -> impl Iterator<Item = (usize, Option<&Shift>)> {
        let edges = &self.edges[self.starts[lot] as usize..self.starts[lot + 1] as usize];
        let numbers = edges.iter().map(|edge| edge.0 as usize);
        numbers.map(|edge| (edge / SHIFTS, self.shifts[edge % SHIFTS].as_ref()))
    }
}
