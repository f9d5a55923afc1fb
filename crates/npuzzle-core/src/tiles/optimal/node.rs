//! A node of the tuned search.

use super::packed_moves::PackedMoves;
use crate::tiles::tables::{Layout, MAX_CELLS};

/// The most views that a search uses. A second prunes far more than it costs, and more do not.
pub(crate) const MAX_VIEWS: usize = 2;

/// A board, the way to it, and what each view makes of it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Node {
    /// The bits of the [`PackedMoves`] from the root of the present search.
    pub trail: u64,
    pub automaton_state: u32,
    /// The moves since that root.
    pub depth: u16,
    pub blank: u8,
    pub layout: Layout,
    pub views: [View; MAX_VIEWS],
}

/// The board under one symmetry, with its tiles divided by one partition.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct View {
    /// The cell of each tile, pattern after pattern, the smallest pattern first. So eight bytes
    /// can be read from the start of any of them.
    pub cells: [u8; VIEW_CELLS],
    pub summary: Summary,
}

/// 24 tiles, and room to read eight bytes from a last pattern of four.
pub(crate) const VIEW_CELLS: usize = MAX_CELLS + 3;

/// The part of a view that every move changes.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Summary {
    /// The sum of the patterns' distances.
    pub estimate: u16,
    /// The mark of each pattern in its table, a bit each.
    pub marks: u8,
    pub blank: u8,
}

impl Node {
    pub fn trail(&self) -> PackedMoves {
        PackedMoves::new(self.depth.into(), self.trail)
    }

    /// The greatest of the views' estimates.
    pub fn estimate(&self) -> u16 {
        self.views.iter().fold(0, |most, view| most.max(view.summary.estimate))
    }

    #[inline]
    pub fn is_goal(&self) -> bool {
        self.views[0].summary.estimate == 0
    }

    /// The same node as the root of a search of its own.
    pub fn as_root(&self) -> Self {
        Self { trail: 0, depth: 0, ..*self }
    }
}
