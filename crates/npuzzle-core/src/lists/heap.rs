//! The open list that gives the most promising node first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::{Entry, OpenList, Ranking};
use crate::model::Cost;

/// Which of two nodes with the same f is expanded first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ties {
    /// The one with the smaller h, and then the newer. This usually reaches the goal soonest.
    #[default]
    Deepest,
    /// The one that was generated first.
    Oldest,
}

/// A binary heap that gives the least g + h first: A* and uniform-cost search.
#[derive(Clone, Debug)]
pub struct Heap<C> {
    ranking: Ranking,
    ties: Ties,
    heap: BinaryHeap<Ranked<C>>,
    /// Entries that each were the best when pushed, so they are in order without any sifting.
    front: Vec<Ranked<C>>,
}

impl<C: Cost> Heap<C> {
    /// An empty heap that breaks ties in this way.
    pub fn new(ties: Ties) -> Self {
        Self::ranked(Ranking::Sum, ties)
    }

    pub(crate) fn ranked(ranking: Ranking, ties: Ties) -> Self {
        Self { ranking, ties, heap: BinaryHeap::new(), front: Vec::new() }
    }
}

impl<C: Cost> Default for Heap<C> {
    fn default() -> Self {
        Self::new(Ties::default())
    }
}

impl<C: Cost> OpenList<C> for Heap<C> {
    #[inline]
    fn push(&mut self, entry: Entry<C>) {
        let ranked = Ranked::new(entry, self.ranking, self.ties);
        if self.front.last().or(self.heap.peek()).is_none_or(|best| ranked > *best) {
            self.front.push(ranked);
        } else {
            self.heap.push(ranked);
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry<C>> {
        let is_in_front = self.front.last() > self.heap.peek();
        let best = if is_in_front { self.front.pop() } else { self.heap.pop() };
        best.map(|ranked| ranked.entry)
    }

    fn bytes(&self, entries: usize) -> usize {
        entries * size_of::<Ranked<C>>()
    }
}

/// An entry with its place in the order. The greater is expanded first.
#[derive(Clone, Debug)]
pub(super) struct Ranked<C> {
    key: u64,
    tie: u32,
    pub entry: Entry<C>,
}

impl<C: Cost> Ranked<C> {
    #[inline]
    pub fn new(entry: Entry<C>, ranking: Ranking, ties: Ties) -> Self {
        let tie = match ties {
            Ties::Deepest if C::IS_INTEGER => u32::try_from(entry.estimate.key()).unwrap_or(!0),
            Ties::Deepest => (entry.estimate.key() >> 31) as u32,
            Ties::Oldest => entry.id,
        };
        Self { key: ranking.key(entry.cost, entry.estimate), tie, entry }
    }
}

impl<C> Ranked<C> {
    /// The whole order as one number, which compares without a branch. The least comes first.
    #[inline]
    fn place(&self) -> u128 {
        u128::from(self.key) << 64 | u128::from(self.tie) << 32 | u128::from(!self.entry.id)
    }
}

impl<C> Ord for Ranked<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.place().cmp(&self.place())
    }
}

impl<C> PartialOrd for Ranked<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C> PartialEq for Ranked<C> {
    fn eq(&self, other: &Self) -> bool {
        self.place() == other.place()
    }
}

impl<C> Eq for Ranked<C> {}
