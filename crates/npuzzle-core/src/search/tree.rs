//! The nodes of a search that remembers where it has been.

use std::iter;
use std::ops::Index;

use crate::lists::{Chunks, NodeId};
use crate::model::Problem;
use crate::run::StopReason;

/// A state, and the best way to it that is known. A root is its own parent.
pub(super) struct Stored<P: Problem> {
    pub state: P::State,
    pub parent: NodeId,
    pub cost: P::Cost,
}

/// The one place where a search keeps states.
pub(super) struct Tree<'a, P: Problem> {
    pub problem: &'a P,
    nodes: Chunks<Stored<P>>,
    heap_bytes: usize,
}

impl<'a, P: Problem> Tree<'a, P> {
    pub fn new(problem: &'a P) -> Self {
        Self { problem, nodes: Chunks::new(), heap_bytes: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.heap_bytes
    }

    /// The number that the next node will get.
    #[inline]
    pub fn fresh(&self) -> Result<NodeId, StopReason> {
        NodeId::try_from(self.len()).map_err(|_| StopReason::Memory)
    }

    #[inline(always)]
    pub fn push(&mut self, state: P::State, parent: NodeId, cost: P::Cost) {
        self.heap_bytes += allocated(self.problem, &state);
        self.nodes.push(Stored { state, parent, cost });
    }

    pub fn pop(&mut self) {
        if let Some(node) = self.nodes.pop() {
            self.heap_bytes -= allocated(self.problem, &node.state);
        }
    }

    /// Records a better way to a node.
    #[inline]
    pub fn redirect(&mut self, id: NodeId, parent: NodeId, cost: P::Cost) {
        let node = &mut self.nodes[id];
        (node.parent, node.cost) = (parent, cost);
    }

    /// The states from a node back to its root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = &P::State> {
        let parent = |&id: &NodeId| Some(self[id].parent).filter(|&parent| parent != id);
        iter::successors(Some(id), parent).map(|id| &self[id].state)
    }

    /// The states from the root to a node.
    pub fn path(&self, id: NodeId) -> impl Iterator<Item = &P::State> {
        self.ancestry(id).collect::<Vec<_>>().into_iter().rev()
    }
}

impl<P: Problem> Index<NodeId> for Tree<'_, P> {
    type Output = Stored<P>;

    #[inline]
    fn index(&self, id: NodeId) -> &Stored<P> {
        &self.nodes[id]
    }
}

/// What a state's heap part takes, with a typical allocator's header and rounding.
#[inline]
pub(super) fn allocated<P: Problem>(problem: &P, state: &P::State) -> usize {
    match problem.heap_bytes(state) {
        0 => 0,
        bytes => (bytes + 8).next_multiple_of(16).max(32),
    }
}
