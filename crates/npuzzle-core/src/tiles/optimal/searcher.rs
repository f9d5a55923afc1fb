//! One thread's depth-first search, a batch at a time.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::kernels::portable::Kernel;
use super::kernels::stack::{Batch, Stack};
use super::node::Node;
use super::packed_moves::PackedMoves;
use super::queue::Queue;
use crate::run::{Statistics, StopReason};
use crate::tiles::puzzle::Move;
use crate::tiles::task::{Event, Task};

/// A thread looks at the clock, and adds its counts to the others', after this many nodes.
const NODES_BETWEEN_CHECKS: u64 = 2048;
const NODES_BETWEEN_EVENTS: u64 = 1 << 22;

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// No more solutions are wanted.
    Satisfied,
    Stopped(StopReason),
}

impl Halt {
    /// Being satisfied is no failure.
    pub fn or_default<T: Default>(self) -> Result<T, StopReason> {
        match self {
            Self::Satisfied => Ok(T::default()),
            Self::Stopped(reason) => Err(reason),
        }
    }
}

pub(super) struct Searcher<'a> {
    kernel: Box<Kernel<'a>>,
    stack: Box<dyn Stack + 'a>,
    /// The search ends when this has a verdict.
    queue: &'a Queue,
    lower_bound: u16,
    task: Task<'a>,
    /// The counts that are not in the queue's effort yet.
    counts: Statistics,
}

impl<'a> Searcher<'a> {
    pub fn new(
        kernel: Box<Kernel<'a>>,
        stack: Box<dyn Stack + 'a>,
        queue: &'a Queue,
        lower_bound: u16,
        task: Task<'a>,
    ) -> Self {
        Self { kernel, stack, queue, lower_bound, task, counts: Statistics::default() }
    }

    /// Gives `visit` each solution that starts with `trail` and stays under the `ceilings`, after
    /// the moves that are in `path` already.
    ///
    /// Nodes remember only one trail's worth of moves. The rest of a solution is found by searching
    /// again from the end of that trail, which is a tiny part of the tree.
    pub fn solutions(
        &mut self,
        root: &Node,
        ceilings: &[i16],
        trail: PackedMoves,
        path: &[Move],
        visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        let Some(root) = self.follow(root, ceilings, trail) else { return Ok(()) };
        let path: Vec<Move> = path.iter().copied().chain(trail.moves()).collect();
        if root.is_goal() {
            return visit(&path).continue_value().ok_or(Halt::Satisfied);
        }
        let ceilings = &ceilings[trail.length()..];
        // The nodes below the floor belong to the search that this one is part of.
        let floor = self.stack.height();
        self.stack.push(&root);
        let (mut goals, mut followed) = (Vec::new(), HashSet::new());
        while self.stack.height() > floor {
            let most = self.allowance()?.min(self.stack.height() - floor);
            let batch = self.stack.expand(most, ceilings, &mut goals);
            self.count(batch, self.stack.height());
            for goal in goals.drain(..).filter(|&goal| followed.insert(goal)) {
                self.solutions(&root, ceilings, goal, &path, visit)?;
            }
        }
        Ok(())
    }

    /// The node at the end of `trail`, as a new root, unless the search would not come there.
    fn follow(&mut self, root: &Node, ceilings: &[i16], trail: PackedMoves) -> Option<Node> {
        let mut children = Vec::new();
        let end = trail.moves().try_fold(*root, |node, step| {
            children.clear();
            self.kernel.expand(&[node], ceilings, &mut children);
            children.iter().find(|child| child.trail() == node.trail().then(step)).copied()
        });
        end.as_ref().map(Node::as_root)
    }

    pub fn expand(&mut self, parents: &[Node], ceilings: &[i16], children: &mut Vec<Node>) {
        let generated = self.kernel.expand(parents, ceilings, children);
        self.count(Batch { expanded: parents.len(), generated }, children.len());
    }

    fn count(&mut self, batch: Batch, stored: usize) {
        self.counts.generated += batch.generated as u64;
        self.counts.expanded += batch.expanded as u64;
        self.counts.peak_stored = self.counts.peak_stored.max(stored as u64);
    }

    /// How many nodes the next batch may have.
    pub fn allowance(&mut self) -> Result<usize, Halt> {
        let Self { task, queue, .. } = *self;
        if self.counts.expanded >= NODES_BETWEEN_CHECKS {
            self.report_counts();
            task.budget.check_clock().map_err(Halt::Stopped)?;
        }
        if queue.verdict().is_some() {
            return Err(Halt::Satisfied);
        }
        let Some(most) = task.budget.limits.nodes else { return Ok(usize::MAX) };
        match most.saturating_sub(queue.effort.expanded() + self.counts.expanded) {
            0 => Err(Halt::Stopped(StopReason::Nodes)),
            left => Ok(left.try_into().unwrap_or(usize::MAX)),
        }
    }

    /// Looks at the clock in a loop that expands nothing.
    pub fn check_clock_every(&self, step: usize) -> Result<(), Halt> {
        self.task.budget.check_clock_every(step, 4096).map_err(Halt::Stopped)
    }

    fn report_counts(&mut self) {
        let Self { task, queue, lower_bound, .. } = *self;
        let counts = std::mem::take(&mut self.counts);
        let before = queue.effort.add(&counts);
        let expanded = before + counts.expanded;
        if before / NODES_BETWEEN_EVENTS != expanded / NODES_BETWEEN_EVENTS {
            let (lower_bound, elapsed) = (lower_bound.into(), task.budget.elapsed());
            task.tell(&Event::Searching { lower_bound, expanded, elapsed });
        }
    }
}

impl Drop for Searcher<'_> {
    fn drop(&mut self) {
        self.queue.effort.add(&self.counts);
    }
}
