//! Depth-first search in batches.
//!
//! The children of a batch of nodes go through one filter after another: each view, and then the
//! transposition table. A filter asks for the memory of all its nodes before it reads any, so that
//! the waits overlap. The nodes of each depth are still met in the order of their paths.

use std::ops::{ControlFlow, Range};

use super::pass::Pass;
use super::tier::Lookup;
use super::transpositions::Transpositions;
use crate::run::StopReason;
use crate::system::prefetch::prefetch;
use crate::tiles::tables::abstraction::{Graph, Vertex};

/// The most nodes that are expanded together.
pub(super) const BATCH: usize = 384;

#[derive(Clone, Copy, Default)]
pub(super) struct Node<W> {
    pub vertex: W,
    /// Its parent's place in the layer above.
    pub parent: u32,
    /// The slot that it came from, to which it does not go back.
    pub previous: u32,
}

/// An edge of the graph, for vertices in words. In a sequence a move shifts some tiles by one
/// position, and makes some others jump a row, so three masks and rotations do it.
pub(super) struct Exit<W> {
    pub target: usize,
    pub blank: usize,
    shifts: [(W, u32); 3],
    slot_bits: W,
}

impl<W: Vertex> Exit<W> {
    /// The exits of each slot.
    pub fn all(graph: Graph) -> Vec<Vec<Self>> {
        let exits = |slot| {
            let exits = graph.edges(slot).into_iter().map(|edge| {
                let mut shifts = [(W::default(), 0); 3];
                for (position, &source) in edge.sources[..graph.size.cells() - 1].iter().enumerate()
                {
                    let (from, to) = (usize::from(source) * W::CELL_BITS, position * W::CELL_BITS);
                    let bits = ((to + W::BITS - from) % W::BITS) as u32;
                    let shift = shifts.iter_mut().find(|it| it.1 == bits || it.0 == W::default());
                    let shift = shift.expect("there are three distances at most");
                    *shift = (shift.0.toggle((1 << W::CELL_BITS) - 1, source.into()), bits);
                }
                let slot_bits = W::new(edge.target, &Default::default());
                Self { target: edge.target, blank: edge.blank, shifts, slot_bits }
            });
            exits.collect()
        };
        (0..graph.slots()).map(exits).collect()
    }

    #[inline(always)]
    fn apply(&self, vertex: W) -> W {
        let shifted = self.shifts.map(|(mask, bits)| (vertex & mask).rotated_left(bits));
        shifted[0] | shifted[1] | shifted[2] | self.slot_bits
    }
}

/// One thread's part in a pass.
pub(super) struct Descent<'a, W> {
    pass: &'a Pass<'a, W>,
    /// The nodes in hand at each depth, from the root.
    pub layers: Vec<Vec<Node<W>>>,
    transpositions: Transpositions<W>,
    /// For each node in a filter, where its entry is, and its estimate so far.
    offsets: Vec<usize>,
    estimates: Vec<u16>,
}

impl<'a, W: Vertex> Descent<'a, W> {
    /// A descent below `layers`, with a transposition table of this many `entries`.
    pub fn new(
        pass: &'a Pass<'a, W>,
        layers: Vec<Vec<Node<W>>>,
        entries: usize,
    ) -> Result<Self, StopReason> {
        let transpositions = Transpositions::new(entries)?;
        Ok(Self { pass, layers, transpositions, offsets: Vec::new(), estimates: Vec::new() })
    }

    /// Searches below some `nodes` at `depth`, for as long as `is_wanted`. Gives `visit` the cells
    /// in which the moves of each solution leave the blank.
    pub fn search(
        &mut self,
        depth: usize,
        nodes: Range<usize>,
        is_wanted: impl Fn() -> bool,
        visit: &mut dyn FnMut(Vec<usize>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, StopReason> {
        let mut waiting = vec![nodes];
        while is_wanted()
            && let Some(nodes) = waiting.pop()
        {
            let depth = depth + waiting.len();
            if depth == self.pass.threshold {
                if self.visit_goals(nodes, visit).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            } else if !nodes.is_empty() {
                let middle = nodes.end.min(nodes.start + BATCH);
                let children = self.expand(depth, nodes.start..middle)?;
                waiting.extend([middle..nodes.end, 0..children]);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Fills the layer below `depth` with the children of `nodes` that may lead to a goal in time,
    /// and counts them.
    pub fn expand(&mut self, depth: usize, nodes: Range<usize>) -> Result<usize, StopReason> {
        self.pass.effort.expand(nodes.len(), self.pass.task)?;
        if self.layers.len() == depth + 1 {
            self.layers.push(Vec::new());
        }
        let mut children = std::mem::take(&mut self.layers[depth + 1]);
        children.resize(nodes.len() * self.pass.most_exits, Node::default());
        let mut count = 0;
        for (parent, node) in (nodes.start as u32..).zip(&self.layers[depth][nodes]) {
            let slot = node.vertex.slot();
            for exit in &self.pass.exits[slot] {
                // Every child is written and only the count depends on the test, to spare a branch.
                let vertex = exit.apply(node.vertex);
                children[count] = Node { vertex, parent, previous: slot as u32 };
                count += usize::from(exit.target as u32 != node.previous);
            }
        }
        children.truncate(count);
        self.pass.effort.generate(count);

        let left = (self.pass.threshold - depth - 1) as u16;
        for view in &self.pass.ending.views {
            self.drop_too_far(&mut children, view, left);
        }
        self.drop_transpositions(&mut children, left);
        self.layers[depth + 1] = children;
        Ok(self.layers[depth + 1].len())
    }

    fn drop_too_far(&mut self, nodes: &mut Vec<Node<W>>, view: &[Lookup<W>], left: u16) {
        self.estimates.clear();
        self.estimates.resize(nodes.len(), 0);
        for Lookup { table, rows } in view {
            let (distances, rank_of) = (&*table.distances, table.ranking.ranker());
            self.offsets.clear();
            self.offsets.extend(nodes.iter().map(|node| {
                let (row, projection) = &rows[node.vertex.slot()];
                let offset = row + rank_of(projection.key(node.vertex));
                prefetch(&distances[offset]);
                offset
            }));
            for (estimate, &offset) in self.estimates.iter_mut().zip(&self.offsets) {
                *estimate += u16::from(distances[offset]);
            }
        }
        keep(nodes, &self.estimates, |_, estimate| estimate <= left);
    }

    /// A vertex on a shortest path is never met with more edges left, so where one solution is
    /// enough, the first path to each vertex is too.
    fn drop_transpositions(&mut self, nodes: &mut Vec<Node<W>>, left: u16) {
        let table = &mut self.transpositions;
        self.offsets.clear();
        self.offsets.extend(nodes.iter().map(|node| {
            let offset = table.offset(node.vertex);
            prefetch(&table.bytes[offset]);
            offset
        }));
        let enough = left + u16::from(self.pass.keeps_twins);
        keep(nodes, &self.offsets, |node, offset| table.insert(offset, node.vertex, left, enough));
    }

    fn visit_goals(
        &self,
        nodes: Range<usize>,
        visit: &mut dyn FnMut(Vec<usize>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for node in &self.layers[self.pass.threshold][nodes] {
            for (_, blank) in self.pass.ending.goals.iter().filter(|goal| goal.0 == node.vertex) {
                visit(self.path(*node, *blank))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The cells of the blank on the way to a `node` of the last layer, and then `end`.
    fn path(&self, mut node: Node<W>, end: usize) -> Vec<usize> {
        let mut cells = vec![end];
        for layer in self.layers[..self.pass.threshold].iter().rev() {
            let exits = &self.pass.exits[node.previous as usize];
            let taken = exits.iter().find(|exit| exit.target == node.vertex.slot());
            cells.extend(taken.map(|exit| exit.blank));
            node = layer[node.parent as usize];
        }
        cells.reverse();
        cells
    }
}

/// Keeps the nodes that pass a test with their values, without a branch that could be mispredicted.
#[inline(always)]
fn keep<N: Copy, V: Copy>(nodes: &mut Vec<N>, values: &[V], mut test: impl FnMut(N, V) -> bool) {
    let (mut kept, slice) = (0, &mut nodes[..values.len()]);
    for (place, &value) in values.iter().enumerate() {
        let node = slice[place];
        slice[kept] = node;
        kept += usize::from(test(node, value));
    }
    nodes.truncate(kept);
}
