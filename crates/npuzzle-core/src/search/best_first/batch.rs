//! Generating the children of several nodes at once.
//!
//! A large search spends most of its time waiting for memory: for the node, for its parent, and for
//! each child's place in the closed list. Asked for together, these arrive together.

use std::hint::black_box;

use crate::lists::{ClosedList, Entry, OpenList};
use crate::model::{Cost, Problem};
use crate::search::tree::Tree;

const LARGEST: usize = 24;
/// A batch gains one node for each so many in the tree, so a small search takes them one by one.
const NODES_FOR_EACH_PEER: usize = 4096;

/// Entries taken early from the open list, with their children. Each list has its next item last.
pub(super) struct Batch<P: Problem> {
    /// Each entry, and how many children it has.
    entries: Vec<(Entry<P::Cost>, usize)>,
    children: Vec<(P::Action, P::State, P::Cost)>,
    /// How many of the children belong to entries after the present one.
    later: usize,
}

impl<P: Problem> Batch<P> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), children: Vec::new(), later: 0 }
    }

    /// Moves on to the next entry, if the batch has one.
    #[inline(always)]
    pub fn next_entry(&mut self) -> Option<Entry<P::Cost>> {
        self.children.truncate(self.later);
        let (entry, children) = self.entries.pop()?;
        self.later -= children;
        Some(entry)
    }

    /// The present entry's next child. The step back to its parent is left out.
    #[inline(always)]
    pub fn next_child(&mut self) -> Option<(P::Action, P::State, P::Cost)> {
        if self.children.len() > self.later { self.children.pop() } else { None }
    }

    /// Begins a new batch at `present`, once the last one is used up.
    pub fn refill(
        &mut self,
        problem: &P,
        present: Entry<P::Cost>,
        tree: &Tree<P::State, P::Cost>,
        open: &mut impl OpenList<P::Cost>,
        closed: &impl ClosedList<P::State>,
    ) {
        let peers = (tree.len() / NODES_FOR_EACH_PEER).min(LARGEST - 1);
        self.entries.push((present, 0));
        self.entries.extend((0..peers).map_while(|_| Some((open.pop_peer()?, 0))));
        for (entry, _) in &self.entries {
            black_box(tree[tree[entry.id].parent].parent);
        }
        self.generate(problem, tree);
        if peers > 0 {
            self.children.iter().for_each(|(_, child, _)| closed.prefetch(child));
        }
        self.entries.reverse();
        self.children.reverse();
        self.later = self.children.len();
        self.next_entry();
    }

    #[inline]
    fn generate(&mut self, problem: &P, tree: &Tree<P::State, P::Cost>) {
        for (entry, count) in &mut self.entries {
            let (node, before) = (&tree[entry.id], self.children.len());
            let parent = &tree[node.parent].state;
            problem.successors(&node.state).into_iter().for_each(|child| {
                // A step back with a bad cost stays, for the search to report.
                let is_needed = (child.1 != *parent) | !is_valid(child.2);
                // Pushing and taking back is quicker than a branch that cannot be predicted.
                let length = self.children.len() + usize::from(is_needed);
                self.children.push(child);
                self.children.truncate(length);
            });
            *count = self.children.len() - before;
        }
    }
}

#[inline(always)]
fn is_valid<C: Cost>(step: C) -> bool {
    step >= C::ZERO
}
