//! Breadth-first search over every board of a small size, at two bits a board.
//!
//! A board is its blank's cell and the order of its tiles, read row by row. Each cell has a set of
//! orders. A horizontal move keeps the order, so it copies a whole set at once. A vertical move
//! takes one tile past a row's worth of others.

use super::order;
use super::order::Rearrangement;
use crate::run::{Budget, StopReason};
use crate::tiles::puzzle::{Board, Move, Size, solvability};

const BLOCK_BITS: usize = u64::BITS as usize;

/// The boards at one distance from a goal, and the means to reach the next.
pub(crate) struct Sweep {
    goal: Board,
    /// For each cell of the blank, a bit for each order that has been reached.
    seen: Vec<Vec<u64>>,
    /// Likewise for this distance alone. Each move takes the blank to the other colour of a
    /// chessboard, so the next layer is built in the half that this one leaves empty.
    layer: Vec<Vec<u64>>,
    distance: usize,
    count: u64,
    expanded: u64,
    /// For each cell that has one, the effect of moving the blank up, and of moving it down.
    vertical: Vec<[Option<Rearrangement>; 2]>,
}

impl Sweep {
    /// The most cells that a sweep can cover. The next rectangle, 2x7, would take 22 GB.
    pub const MAX_CELLS: usize = 12;

    /// The layer that holds the goal alone. The goal has at most [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn new(goal: &Board, budget: &Budget) -> Result<Self, StopReason> {
        let size = goal.size();
        let (cells, tiles) = (size.cells(), size.cells() - 1);
        let blocks = order::arrangements(tiles, tiles).div_ceil(BLOCK_BITS);
        let tables = 2 * cells * order::arrangements(tiles, size.columns());
        budget.check_memory(
            (2 * cells * blocks * size_of::<u64>() + tables * size_of::<u32>()) as u64,
        )?;
        let [seen, layer] = [(); 2].map(|()| {
            let mut sets: Vec<_> = (0..cells).map(|_| vec![0; blocks]).collect();
            sets[goal.blank()][0] = 1;
            sets
        });
        let vertical = (0..cells).map(|cell| vertical_moves(size, cell)).collect();
        Ok(Self { goal: goal.clone(), seen, layer, distance: 0, count: 1, expanded: 0, vertical })
    }

    /// Moves on to the next distance, and returns the number of boards there.
    pub fn advance(&mut self, budget: &Budget) -> Result<u64, StopReason> {
        self.expanded += self.count;
        budget.check_nodes(self.expanded - 1)?;
        for cell in self.blank_cells() {
            budget.check_clock()?;
            self.expand(cell);
        }
        self.distance += 1;
        self.count = 0;
        for cell in self.blank_cells() {
            for (new, seen) in self.layer[cell].iter_mut().zip(&mut self.seen[cell]) {
                *new &= !*seen;
                *seen |= *new;
                self.count += u64::from(new.count_ones());
            }
        }
        Ok(self.count)
    }

    /// The cells that the blank can be in at this distance.
    fn blank_cells(&self) -> impl Iterator<Item = usize> + use<> {
        let (size, home, distance) = (self.goal.size(), self.goal.blank(), self.distance);
        (0..size.cells()).filter(move |&cell| size.distance(cell, home) % 2 == distance % 2)
    }

    /// Replaces the boards whose blank is in `cell` by their neighbours.
    fn expand(&mut self, cell: usize) {
        for direction in Move::ALL {
            let Some(next) = self.goal.size().neighbour(cell, direction) else { continue };
            let [from, to] = self.layer.get_disjoint_mut([cell, next]).expect("the cells differ");
            match self.vertical[cell].get(direction as usize).and_then(Option::as_ref) {
                Some(rearrangement) => members(from).for_each(|order| {
                    let order = rearrangement.apply(order as u32) as usize;
                    to[order / BLOCK_BITS] |= 1 << (order % BLOCK_BITS);
                }),
                None => to.iter_mut().zip(from).for_each(|(to, from)| *to |= *from),
            }
        }
        self.layer[cell].fill(0);
    }

    /// The boards at this distance, in an order that never changes.
    pub fn into_layer(self, budget: &Budget) -> Result<Layer, StopReason> {
        drop(self.seen);
        let places_per_cell = self.layer[0].len() * BLOCK_BITS;
        let set_bytes = self.layer.len() * places_per_cell / 8;
        budget.check_memory((set_bytes + self.count as usize * size_of::<u32>()) as u64)?;
        let mut places = Vec::with_capacity(self.count as usize);
        for (cell, orders) in self.layer.iter().enumerate() {
            places.extend(members(orders).map(|order| (cell * places_per_cell + order) as u32));
        }
        Ok(Layer { goal: self.goal, places, places_per_cell })
    }
}

fn vertical_moves(size: Size, blank: usize) -> [Option<Rearrangement>; 2] {
    let tiles = size.cells() - 1;
    let up = |above| Rearrangement::new(tiles, above..blank, |run| run.rotate_left(1));
    let down = |below| Rearrangement::new(tiles, blank..below, |run| run.rotate_right(1));
    [size.neighbour(blank, Move::Up).map(up), size.neighbour(blank, Move::Down).map(down)]
}

/// The positions of the set bits, in order.
fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(position, &block)| {
        let rest = |block: u64| (block != 0).then_some(block);
        std::iter::successors(rest(block), move |block| rest(block & (block - 1)))
            .map(move |block| position * BLOCK_BITS + block.trailing_zeros() as usize)
    })
}

/// Every board at one distance from a goal.
pub(crate) struct Layer {
    goal: Board,
    places: Vec<u32>,
    places_per_cell: usize,
}

impl Layer {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn board(&self, position: usize) -> Board {
        let place = self.places[position] as usize;
        let tiles: Vec<u16> = solvability::sequence(&self.goal).collect();
        let order = order::decode(place % self.places_per_cell, tiles.len(), tiles.len());
        let sequence: Vec<u16> = order.iter().map(|&item| tiles[usize::from(item)]).collect();
        Board::from_sequence(self.goal.size(), &sequence, place / self.places_per_cell)
    }
}
