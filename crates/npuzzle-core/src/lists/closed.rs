//! Finding a state's node again.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;

use super::{FastHash, NodeId};

/// An index from the states that a search has met, expanded or not, to their nodes.
///
/// A problem whose states are easily numbered can use a plain array.
pub trait ClosedList<S> {
    /// Returns a node that was recorded for `state`, or else records `fresh` for it.
    ///
    /// `is_match` says whether a node is the one sought, so the list need not keep any state.
    fn find_or_insert(
        &mut self,
        state: &S,
        fresh: NodeId,
        is_match: impl FnMut(NodeId) -> bool,
    ) -> Option<NodeId>;

    /// The memory that the list takes.
    fn bytes(&self) -> usize;
}

/// The default closed list: a hash table that holds node numbers and no states.
#[derive(Clone, Debug)]
pub struct HashClosed<B = FastHash> {
    hasher: B,
    /// One table at first, and many once it is large. Each grows alone, so no growth takes long or
    /// needs much spare memory.
    shards: Vec<HashTable<Slot>>,
    bytes: usize,
}

/// A node and part of its state's hash, with which a table grows without reading any state.
#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: u32,
    id: NodeId,
}

const SHARDS: usize = 256;
const MOST_UNSHARDED: usize = 28_000;

impl<B> HashClosed<B> {
    /// An empty list that hashes states with `hasher`.
    pub fn with_hasher(hasher: B) -> Self {
        Self { hasher, shards: vec![HashTable::new()], bytes: 0 }
    }

    #[inline]
    fn shard(&self, hash: u32) -> usize {
        (hash >> 24) as usize & (self.shards.len() - 1)
    }

    #[inline]
    fn find_hashed(&self, hash: u32, mut is_match: impl FnMut(NodeId) -> bool) -> Option<NodeId> {
        let shard = &self.shards[self.shard(hash)];
        shard.find(widened(hash), |slot| slot.hash == hash && is_match(slot.id)).map(|slot| slot.id)
    }

    #[inline]
    fn insert(&mut self, slot: Slot) {
        let index = self.shard(slot.hash);
        if self.shards[index].len() == self.shards[index].capacity() {
            return self.grow_and_insert(slot);
        }
        self.shards[index].insert_unique(widened(slot.hash), slot, |slot| widened(slot.hash));
    }

    #[cold]
    fn grow_and_insert(&mut self, slot: Slot) {
        if self.shards.len() == 1 && self.shards[0].len() > MOST_UNSHARDED {
            let whole = std::mem::replace(&mut self.shards, vec![HashTable::new(); SHARDS]);
            self.bytes = 0;
            whole.into_iter().flatten().for_each(|slot| self.insert(slot));
        } else {
            let index = self.shard(slot.hash);
            let shard = &mut self.shards[index];
            self.bytes -= shard.allocation_size();
            shard.reserve(1, |slot| widened(slot.hash));
            self.bytes += shard.allocation_size();
        }
        self.insert(slot);
    }
}

impl<B: BuildHasher> HashClosed<B> {
    #[inline]
    fn hash(&self, state: &impl Hash) -> u32 {
        let hash = self.hasher.hash_one(state);
        (hash >> 32 ^ hash) as u32
    }

    /// Looks for a node without recording anything.
    pub(crate) fn find(
        &self,
        state: &impl Hash,
        is_match: impl FnMut(NodeId) -> bool,
    ) -> Option<NodeId> {
        self.find_hashed(self.hash(state), is_match)
    }
}

/// The table takes a slot's place from the low bits of a 64-bit hash, and a tag from the top seven.
#[inline]
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 40 | u64::from(hash)
}

impl Default for HashClosed {
    fn default() -> Self {
        Self::with_hasher(FastHash)
    }
}

impl<S: Hash, B: BuildHasher> ClosedList<S> for HashClosed<B> {
    #[inline]
    fn find_or_insert(
        &mut self,
        state: &S,
        fresh: NodeId,
        is_match: impl FnMut(NodeId) -> bool,
    ) -> Option<NodeId> {
        let hash = self.hash(state);
        let known = self.find_hashed(hash, is_match);
        if known.is_none() {
            self.insert(Slot { hash, id: fresh });
        }
        known
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.bytes
    }
}
