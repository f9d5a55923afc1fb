//! A tile heuristic of your own: audit it, then compare it with the built-in ones.
//!
//! `cargo run --release -p npuzzle-core --example own_heuristic`

use std::error::Error;

use npuzzle_core::analysis::{Comparison, Table, audit};
use npuzzle_core::tiles::{Board, Goal, HeuristicName, NamedSearch, Puzzle, RandomBoards};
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

const CARELESS: RowsAndColumns = RowsAndColumns { first_tile: 0 };
const CAREFUL: RowsAndColumns = RowsAndColumns { first_tile: 1 };

fn compare(goal: &Board) -> Table {
    let astar = || NamedSearch::new(Search::new(Algorithm::AStar));
    Comparison::new()
        .named_row(astar().heuristic(HeuristicName::Misplaced))
        .named_row(astar().heuristic(HeuristicName::Manhattan))
        .own_row("rows-and-columns", astar(), CAREFUL)
        .run(RandomBoards::new(goal, 1).take(50).map(|board| Puzzle::new(board, Goal::Last)))
}

fn main() -> Result<(), Box<dyn Error>> {
    let goal = Goal::Last.board("3x3".parse()?);
    let puzzle = Puzzle::new(goal.clone(), Goal::Last);
    println!("With the blank:\n{}\n", audit(&puzzle, &CARELESS, &Limits::new())?);
    println!("Without it:\n{}\n", audit(&puzzle, &CAREFUL, &Limits::new())?);

    for row in compare(&goal).rows {
        let name = row.heuristic.as_deref().unwrap_or_default();
        println!("{name:16} {:6.0} expanded on average", row.solved.mean_expanded().unwrap_or(0.0));
        if let Some(contradiction) = &row.contradiction {
            println!("{:16} but {contradiction}", "");
        }
    }
    Ok(())
}
