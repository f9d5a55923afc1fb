//! A tile heuristic of your own: audit it, then compare it with the built-in ones.
//!
//! `cargo run --release -p npuzzle-core --example own_heuristic`

use std::error::Error;

use npuzzle_core::analysis::{Comparison, audit};
use npuzzle_core::tiles::{Board, Goal, Manhattan, Misplaced, Puzzle, RandomBoards};
use npuzzle_core::{Algorithm, Heuristic, Limits, Search};

/// The tiles outside their goal row, plus those outside their goal column.
struct RowsAndColumns {
    /// Counting the blank is a classic mistake, which the audit catches.
    first_tile: u16,
}

impl Heuristic<Puzzle> for RowsAndColumns {
    fn estimate(&self, puzzle: &Puzzle, board: &Board) -> u32 {
        let columns = board.size().columns();
        let tiles = board.tiles().iter().enumerate().filter(|(_, tile)| **tile >= self.first_tile);
        tiles
            .map(|(cell, &tile)| {
                let home = puzzle.home(tile);
                u32::from(cell / columns != home / columns)
                    + u32::from(cell % columns != home % columns)
            })
            .sum()
    }

    fn is_admissible(&self, _: &Puzzle) -> bool {
        self.first_tile > 0
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let goal = Goal::Last.board("3x3".parse()?);
    let puzzle = Puzzle::new(goal.clone(), Goal::Last);
    let (careless, careful) = (RowsAndColumns { first_tile: 0 }, RowsAndColumns { first_tile: 1 });
    println!("With the blank:\n{}\n", audit(&puzzle, &careless, &Limits::new())?);
    println!("Without it:\n{}\n", audit(&puzzle, &careful, &Limits::new())?);

    let astar = || Search::new(Algorithm::AStar);
    let table = Comparison::new()
        .row("misplaced", astar().heuristic(Misplaced))
        .row("rows-and-columns", astar().heuristic(&careful))
        .row("manhattan", astar().heuristic(Manhattan))
        .run(RandomBoards::new(&goal, 1).take(50).map(|board| Puzzle::new(board, Goal::Last)));
    for row in &table.rows {
        let name = row.heuristic.as_deref().unwrap_or_default();
        println!("{name:16} {:6.0} expanded on average", row.solved.mean_expanded().unwrap_or(0.0));
    }
    Ok(())
}
