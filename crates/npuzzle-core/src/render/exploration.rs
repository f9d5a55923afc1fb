//! What a search did to the cells of a maze. It goes on where a sketch is cut.

use std::fmt::Write;

use crate::maze::{Cell, Maze};

/// The most steps that are logged: enough to exhaust a map of 512 by 512.
const MOST_STEPS: usize = 300_000;

#[derive(Clone, Debug)]
pub(super) struct Exploration {
    pub maze: Maze,
    /// For each cell, row by row: how many cells had been expanded once it was, or 0 if it never was.
    pub ranks: Vec<u32>,
    pub expanded_cells: u32,
    /// The steps, for a page to replay. A semicolon begins each. It holds changes, which are a
    /// letter and a cell's number: `s` starts afresh, `o` opens, `x` expands and `d` drops.
    pub log: String,
    pub logged_steps: usize,
    is_log_full: bool,
    /// Whether a new iteration has begun the step that is to come.
    has_restarted: bool,
}

impl Exploration {
    pub fn new(maze: &Maze) -> Self {
        Self {
            maze: maze.clone(),
            ranks: vec![0; maze.grid().width() * maze.grid().height()],
            expanded_cells: 0,
            log: String::new(),
            logged_steps: 0,
            is_log_full: false,
            has_restarted: false,
        }
    }

    pub fn start(&mut self, cell: Cell) {
        if !self.log.is_empty() {
            self.begin_step();
            self.has_restarted = true;
        }
        self.note('s', cell);
    }

    pub fn open(&mut self, cell: Cell) {
        self.note('o', cell);
    }

    pub fn drop(&mut self, cell: Cell) {
        self.note('d', cell);
    }

    pub fn expand(&mut self, cell: Cell) {
        self.begin_step();
        self.has_restarted = false;
        self.logged_steps += usize::from(!self.is_log_full);
        self.note('x', cell);
        let number = self.number(cell);
        if let Some(rank @ 0) = self.ranks.get_mut(number) {
            self.expanded_cells += 1;
            *rank = self.expanded_cells;
        }
    }

    fn begin_step(&mut self) {
        self.is_log_full = self.logged_steps == MOST_STEPS;
        if !self.is_log_full && !self.has_restarted {
            self.log.push(';');
        }
    }

    fn note(&mut self, change: char, cell: Cell) {
        let number = self.number(cell);
        if !self.is_log_full {
            _ = write!(self.log, "{change}{number}");
        }
    }

    fn number(&self, cell: Cell) -> usize {
        cell.y as usize * self.maze.grid().width() + cell.x as usize
    }
}
