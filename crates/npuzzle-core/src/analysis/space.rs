//! The states that an exploration has met.

use std::ops::Index;

use crate::lists::{Chunks, ClosedList, HashClosed, NodeId};
use crate::model::Problem;
use crate::run::StopReason;

/// Each state once, numbered in the order of discovery. That order is a breadth-first queue too.
pub(super) struct Space<P: Problem> {
    states: Chunks<P::State>,
    closed: HashClosed,
    heap_bytes: usize,
}

impl<P: Problem> Space<P> {
    pub fn new() -> Self {
        Self { states: Chunks::new(), closed: HashClosed::default(), heap_bytes: 0 }
    }

    pub fn len(&self) -> NodeId {
        self.states.len() as NodeId
    }

    pub fn bytes(&self) -> usize {
        self.states.bytes() + self.heap_bytes + ClosedList::<P::State>::bytes(&self.closed)
    }

    /// The number of `state`, which is the next free one if the state is new.
    pub fn number(&mut self, problem: &P, state: P::State) -> Result<NodeId, StopReason> {
        let fresh = self.len();
        if fresh == NodeId::MAX {
            return Err(StopReason::Memory);
        }
        let known = self.closed.find_or_insert(&state, fresh, |id| self.states[id] == state);
        if known.is_none() {
            self.heap_bytes += problem.heap_bytes(&state);
            self.states.push(state);
        }
        Ok(known.unwrap_or(fresh))
    }
}

impl<P: Problem> Index<NodeId> for Space<P> {
    type Output = P::State;

    fn index(&self, id: NodeId) -> &P::State {
        &self.states[id]
    }
}
