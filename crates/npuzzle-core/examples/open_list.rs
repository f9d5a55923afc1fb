//! An open list of your own: a stack for each g + h, on the 8-puzzle.
//!
//! `cargo run -p npuzzle-core --example open_list`

use std::collections::BTreeMap;
use std::error::Error;

use npuzzle_core::lists::{Entry, HashClosed, OpenList};
use npuzzle_core::tiles::{Goal, Manhattan, Puzzle};
use npuzzle_core::{Algorithm, Search};

#[derive(Default)]
struct Stacks(BTreeMap<u32, Vec<Entry<u32>>>);

impl OpenList<u32> for Stacks {
    fn push(&mut self, entry: Entry<u32>) {
        self.0.entry(entry.cost() + entry.estimate()).or_default().push(entry);
    }

    fn pop(&mut self) -> Option<Entry<u32>> {
        self.0.values_mut().find_map(Vec::pop)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle = Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, Goal::Last);
    let search = Search::new(Algorithm::AStar).heuristic(Manhattan);
    let report = search.run_with(&puzzle, Stacks::default(), HashClosed::default())?;
    if let Some(solution) = report.solution() {
        let expanded = report.statistics().expanded;
        println!(
            "{} moves, {}, {expanded} nodes expanded",
            solution.length(),
            solution.guarantee()
        );
    }
    Ok(())
}
