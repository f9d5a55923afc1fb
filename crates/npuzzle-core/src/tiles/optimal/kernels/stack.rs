//! The nodes that a depth-first search has yet to expand.

use super::portable::{BATCH, Kernel};
use crate::tiles::optimal::node::Node;
use crate::tiles::optimal::packed_moves::PackedMoves;

/// The counts of one batch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch {
    pub expanded: usize,
    pub generated: usize,
}

/// A stack that expands its own nodes, and so may hold them in whatever form is fastest.
pub(crate) trait Stack {
    fn height(&self) -> usize;

    fn push(&mut self, node: &Node);

    /// Replaces from one to `most` of the top nodes by those of their children whose estimates are
    /// at most the ceiling of their depth. Adds the trail of each goal among them to `goals`.
    fn expand(&mut self, most: usize, ceilings: &[i16], goals: &mut Vec<PackedMoves>) -> Batch;
}

/// Whole nodes, one after another.
pub(crate) struct NodeStack<'a> {
    kernel: Box<Kernel<'a>>,
    nodes: Vec<Node>,
    parents: Vec<Node>,
}

impl<'a> NodeStack<'a> {
    pub fn new(kernel: Box<Kernel<'a>>) -> Self {
        Self { kernel, nodes: Vec::new(), parents: Vec::new() }
    }
}

impl Stack for NodeStack<'_> {
    fn height(&self) -> usize {
        self.nodes.len()
    }

    fn push(&mut self, node: &Node) {
        self.nodes.push(*node);
    }

    fn expand(&mut self, most: usize, ceilings: &[i16], goals: &mut Vec<PackedMoves>) -> Batch {
        let Self { kernel, nodes, parents } = self;
        let first = nodes.len() - most.min(BATCH);
        parents.clear();
        parents.extend_from_slice(&nodes[first..]);
        nodes.truncate(first);
        goals.extend(parents.iter().filter(|node| node.is_goal()).map(Node::trail));
        Batch { expanded: parents.len(), generated: kernel.expand(parents, ceilings, nodes) }
    }
}
