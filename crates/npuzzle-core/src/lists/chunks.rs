//! A list that grows without moving.

use std::ops::{Index, IndexMut};

use super::NodeId;

/// One item for each node. Growing never copies, so it needs no pause and no spare memory.
#[derive(Debug)]
pub(crate) struct Chunks<T> {
    chunks: Vec<Vec<T>>,
    length: usize,
}

const CHUNK: usize = 1 << 12;

impl<T> Chunks<T> {
    pub fn new() -> Self {
        Self { chunks: vec![Vec::new()], length: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.length * size_of::<T>()
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        let chunk = self.length / CHUNK;
        if chunk == self.chunks.len() {
            self.chunks.push(Vec::with_capacity(CHUNK));
        }
        self.chunks[chunk].push(item);
        self.length += 1;
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.chunks.iter().flatten()
    }

    pub fn pop(&mut self) -> Option<T> {
        self.length = self.length.checked_sub(1)?;
        self.chunks[self.length / CHUNK].pop()
    }
}

impl<T> Index<NodeId> for Chunks<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: NodeId) -> &T {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }
}

impl<T> IndexMut<NodeId> for Chunks<T> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }
}
