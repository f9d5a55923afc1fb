//! The moves of either metric as one kind of graph.
//!
//! A vertex is a *slot*, which says where the blank is, and the *sequence* of the tiles row by row.
//! With single moves the slot is the blank's cell, and the vertex is a board. With multi-tile moves
//! the slot is the row or column along which the blank moves next, and the vertex stands for all
//! the boards of that move. Each board then joins a row's vertex to a column's, and a solution of n
//! moves is a path of n vertices. So there are half as many vertices as boards on 4x4, and each
//! knows which way the next move goes.

use crate::tiles::puzzle::{Metric, Move, Size};
use crate::tiles::tables::frame::{Layout, Symmetry};

/// The slots of one size and metric, and the edges between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Graph {
    pub size: Size,
    pub metric: Metric,
}

/// A way from every vertex of one slot to a vertex of another.
pub(crate) struct Edge {
    pub target: usize,
    /// Where the move leaves the blank.
    pub blank: usize,
    /// For each position of the new sequence, the position in the old one that fills it.
    pub sources: Layout,
    /// The old position of the tile in whose cell the blank ends.
    pub moved: usize,
}

/// The sequence in which each tile is named after its position.
fn positions() -> Layout {
    std::array::from_fn(|position| position as u8)
}

impl Graph {
    pub fn new(size: Size, metric: Metric) -> Self {
        Self { size, metric }
    }

    /// The number of vertices that hold each board. Along a path they take turns.
    pub fn axes(self) -> usize {
        match self.metric {
            Metric::Single => 1,
            Metric::Multi => 2,
        }
    }

    pub fn slots(self) -> usize {
        match self.metric {
            Metric::Single => self.size.cells(),
            Metric::Multi => self.size.rows() + self.size.columns(),
        }
    }

    /// The slot on `axis` of a blank in `cell`. Rows come before columns.
    pub fn slot(self, cell: usize, axis: usize) -> usize {
        let (row, column) = self.size.position(cell);
        match self.metric {
            Metric::Single => cell,
            Metric::Multi => [row, self.size.rows() + column][axis],
        }
    }

    pub fn axis(self, slot: usize) -> usize {
        (self.metric == Metric::Multi && slot >= self.size.rows()).into()
    }

    /// The first cell of a slot. A sequence is read with the blank there.
    fn anchor(self, slot: usize) -> usize {
        match self.metric {
            Metric::Single => slot,
            Metric::Multi => {
                slot.checked_sub(self.size.rows()).unwrap_or(slot * self.size.columns())
            }
        }
    }

    pub fn edges(self, slot: usize) -> Vec<Edge> {
        let (anchor, axis) = (self.anchor(slot), self.axis(slot));
        let blanks: Vec<usize> = match self.metric {
            Metric::Single => {
                Move::ALL.iter().filter_map(|&step| self.size.neighbour(slot, step)).collect()
            }
            Metric::Multi => {
                (0..self.size.cells()).filter(|&cell| self.slot(cell, axis) == slot).collect()
            }
        };
        let before = self.board(&positions(), slot);
        let edge = |blank| {
            let target = self.slot(blank, (axis + 1) % self.axes());
            let sources = self.sequence(&self.slid(&before, anchor, blank), blank, target);
            Edge { target, blank, sources, moved: before[blank].into() }
        };
        blanks.into_iter().map(edge).collect()
    }

    /// The sequence in `slot` of a board whose blank is in the cell `blank`.
    pub fn sequence(self, board: &Layout, blank: usize, slot: usize) -> Layout {
        let (anchor, cells) = (self.anchor(slot), self.size.cells());
        let mut sequence = self.slid(board, blank, anchor);
        sequence[anchor..cells].rotate_left(1);
        sequence[cells - 1..].fill(0);
        sequence
    }

    /// The board of a vertex that has the blank in the slot's first cell.
    fn board(self, sequence: &Layout, slot: usize) -> Layout {
        let mut board = *sequence;
        board[self.anchor(slot)..self.size.cells()].rotate_right(1);
        board
    }

    /// The board after its blank has gone straight from one cell to another.
    fn slid(self, board: &Layout, from: usize, to: usize) -> Layout {
        let (mut board, mut blank) = (*board, from);
        while let Some((direction, _)) = self.size.run(blank, to) {
            let next = self.size.neighbour(blank, direction).expect("it lies toward a cell");
            board.swap(blank, next);
            blank = next;
        }
        board
    }

    pub fn lay_down(self, board: &Layout, symmetry: Symmetry) -> Layout {
        let mut image = Layout::default();
        (0..self.size.cells()).for_each(|cell| image[symmetry.cell(cell)] = board[cell]);
        image
    }

    /// What a symmetry that keeps the size makes of a slot, and the [sources](Edge::sources) of
    /// the sequence there.
    pub fn image(self, slot: usize, symmetry: Symmetry) -> (usize, Layout) {
        let is_transposed = matches!(symmetry.undo(Move::Up), Move::Left | Move::Right);
        let axis = (self.axis(slot) + usize::from(is_transposed)) % self.axes();
        let blank = symmetry.cell(self.anchor(slot));
        let image = self.slot(blank, axis);
        let board = self.lay_down(&self.board(&positions(), slot), symmetry);
        (image, self.sequence(&board, blank, image))
    }
}
