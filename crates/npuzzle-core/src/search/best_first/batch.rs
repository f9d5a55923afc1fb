//! Generating the children of several nodes at once.
//!
//! A large search spends most of its time waiting for memory: for the node, for its parent, and for
//! each child's place in the closed list. Asked for together, these arrive together.

use std::hint::black_box;
use std::mem;

use super::recent::Recent;
use crate::lists::{ClosedList, Entry, OpenList};
use crate::model::{Cost, Problem, Upcoming};
use crate::run::StopReason;
use crate::search::tree::Tree;

const LARGEST: usize = 24;
/// A search with fewer nodes fits in the processor's caches, and takes them one by one.
pub(super) const FEWEST_BATCHED: usize = 1 << 16;

/// Entries taken early from the open list, with their children. Each list has its next item last.
pub(super) struct Batch<P: Problem> {
    entries: Vec<Brood<P::Cost>>,
    children: Vec<Child<P::Action, P::State, P::Cost>>,
    /// How many of the children belong to entries after the present one.
    later: usize,
    /// How many children the present entry has, with those that were left out as duplicates.
    pub generated: u32,
    pub recent: Recent<P::State>,
}

struct Brood<C> {
    parent: Entry<C>,
    kept: usize,
    generated: u32,
}

/// A step, and how many children its parent had generated with it.
type Child<A, S, C> = ((A, S, C), u32);

impl<P: Problem> Batch<P> {
    pub fn new() -> Self {
        let recent = Recent::new();
        Self { entries: Vec::new(), children: Vec::new(), later: 0, generated: 0, recent }
    }

    /// Moves on to the next entry, if the batch has one.
    #[inline(always)]
    pub fn next_entry(&mut self) -> Option<Entry<P::Cost>> {
        self.children.truncate(self.later);
        let family = self.entries.pop()?;
        self.later -= family.kept;
        self.generated = family.generated;
        Some(family.parent)
    }

    /// The present entry's next child. The step back to its parent is left out.
    #[inline(always)]
    pub fn next_child(&mut self) -> Option<Child<P::Action, P::State, P::Cost>> {
        if self.children.len() > self.later { self.children.pop() } else { None }
    }

    /// Begins a new batch at `present`, once the last one is used up. If `skips_recent`, it leaves
    /// out the children that [`recent`](Self::recent) knows. It fails if there are more than `most`.
    pub fn refill(
        &mut self,
        problem: &P,
        present: Entry<P::Cost>,
        tree: &Tree<P::State, P::Cost>,
        open: &mut impl OpenList<P::Cost>,
        closed: &impl ClosedList<P::State>,
        (skips_recent, most): (bool, usize),
    ) -> Result<(), StopReason> {
        problem.expect(|place| {
            let entry = if place == 0 { present } else { open.peer(place - 1)? };
            let node = &tree[entry.id];
            let (state, previous) = (&node.state, &tree[node.parent].state);
            Some(Upcoming { state, previous, estimate: entry.estimate })
        });
        let peers = if tree.len() < FEWEST_BATCHED { 0 } else { LARGEST - 1 };
        let family = |parent| Brood { parent, kept: 0, generated: 0 };
        self.entries.push(family(present));
        self.entries.extend((0..peers).map_while(|_| open.pop_peer().map(family)));
        for family in &self.entries {
            black_box(tree[tree[family.parent.id].parent].parent);
        }
        for family in &mut self.entries {
            let (node, before) = (&tree[family.parent.id], self.children.len());
            let steps = problem.successors(&node.state).into_iter();
            let parent = &tree[node.parent].state;
            family.generated = if Recent::<P::State>::SUITS_STATE && skips_recent {
                let is_recent = self.recent.filter();
                push_unfamiliar(&mut self.children, steps, parent.clone(), node.cost, is_recent)
            } else {
                push_onward(&mut self.children, steps, parent, most)
            };
            family.kept = self.children.len() - before;
        }
        if peers > 0 {
            self.children.iter().for_each(|((_, child, _), _)| closed.prefetch(child));
        }
        self.entries.reverse();
        self.children.reverse();
        self.later = self.children.len();
        let fits = self.later <= most;
        self.next_entry();
        if fits { Ok(()) } else { Err(StopReason::Memory) }
    }
}

/// Whether a step does not lead back to `parent`. One with a bad cost always stays, for the search
/// to report.
#[inline(always)]
pub(super) fn is_onward<A, S: Eq, C: Cost>(step: &(A, S, C), parent: &S) -> bool {
    (step.1 != *parent) | !is_valid(step.2)
}

/// Pushes and counts the onward steps. It pushes none once there are more than `most`.
#[inline(always)]
fn push_onward<A, S: Eq, C: Cost>(
    children: &mut Vec<Child<A, S, C>>,
    steps: impl Iterator<Item = (A, S, C)>,
    parent: &S,
    most: usize,
) -> u32 {
    let before = children.len();
    steps.for_each(|step| {
        if mem::needs_drop::<S>() && children.len() > most {
            return;
        }
        let is_onward = is_onward(&step, parent);
        // Pushing and taking back is quicker than a branch that cannot be predicted.
        let length = children.len() + usize::from(is_onward);
        children.push((step, (length - before) as u32));
        children.truncate(length);
    });
    (children.len() - before) as u32
}

/// Counts the same steps from a node that costs `cost`, but pushes only the few whose states are
/// not recent.
#[inline(always)]
fn push_unfamiliar<A, S: Eq, C: Cost>(
    children: &mut Vec<Child<A, S, C>>,
    steps: impl Iterator<Item = (A, S, C)>,
    parent: S,
    cost: C,
    mut is_recent: impl FnMut(&S) -> bool,
) -> u32 {
    let mut generated = 0;
    for step in steps {
        let is_onward = is_onward(&step, &parent);
        generated += u32::from(is_onward);
        let is_sound = is_valid(step.2) && cost.checked_sum(step.2).is_some();
        if !(is_recent(&step.1) && is_sound) && is_onward {
            children.push((step, generated));
        }
    }
    generated
}

#[inline(always)]
fn is_valid<C: Cost>(step: C) -> bool {
    step >= C::ZERO
}
