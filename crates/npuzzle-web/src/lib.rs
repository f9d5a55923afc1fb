//! What the page's worker asks of the library. Boards come in as text, and answers go out as JSON.
#![cfg(target_family = "wasm")]
#![allow(clippy::missing_errors_doc, reason = "an error is the library's message, for the player")]

use std::time::Duration;

use npuzzle_core::tiles::{
    Board, BoardsAtDistance, Explanation, Goal, Guide, Hint, Move, Puzzle, RandomBoards, Reader,
    Solver,
};
use npuzzle_core::{Guarantee, Limits};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// Little enough for a phone. It decides which tables the solver builds.
const MEMORY: u64 = 64_000_000;
const HINT_TIME: Duration = Duration::from_millis(200);

/// One solver for every board, so that its tables are built once.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Game {
    solver: Solver,
    guide: Guide,
}

#[wasm_bindgen]
impl Game {
    /// A game with no tables yet.
    pub fn start() -> Self {
        let solver = Solver::new().limits(Limits::new().memory(MEMORY));
        Self { guide: Guide::new(solver.clone()), solver }
    }

    /// The puzzle in a text. Its goal is the one that the text labels, or else the `goal` named.
    pub fn read(&self, text: &str, goal: &str) -> Result<String, JsError> {
        let starts = Reader::new(text.as_bytes()).starts().collect::<Result<Vec<_>, _>>()?;
        let puzzle = match &starts[..] {
            [(board, Some(goal))] => Puzzle::between(board.clone(), goal.clone())?,
            // Parsing says what is wrong with a text of several boards.
            _ => Puzzle::new(text.parse()?, goal.parse()?),
        };
        if !puzzle.is_solvable() {
            return Ok(json!({ "unsolvable": Explanation::of(&puzzle).to_string() }).to_string());
        }
        Ok(describe(puzzle.board(), puzzle.goal()))
    }

    /// A puzzle that takes exactly `distance` moves, or with none, any that can be solved.
    pub fn shuffle(
        &self,
        size: &str,
        goal: &str,
        distance: Option<usize>,
        seed: u32,
    ) -> Result<String, JsError> {
        let (goal, seed) = (goal.parse::<Goal>()?.board(size.parse()?), seed.into());
        let board = match distance {
            Some(moves) => BoardsAtDistance::new(&goal, moves, seed, &self.solver)?.next(),
            None => RandomBoards::new(&goal, seed).next().map(Ok),
        };
        Ok(describe(&board.expect("the supply is endless")?, &goal))
    }

    /// The next tile to slide, and the length of the way that it begins.
    pub fn hint(&mut self, board: &str, goal: &str) -> Result<String, JsError> {
        let puzzle = Puzzle::between(board.parse()?, goal.parse()?)?;
        match self.guide.hint(&puzzle, HINT_TIME) {
            Hint::Slide { direction, moves_left, guarantee, .. } => {
                way(&puzzle, &[direction], moves_left, guarantee)
            }
            other => Err(JsError::new(&format!("no hint: {other:?}"))),
        }
    }

    /// Every tile to slide: proved to be the fewest on small boards, and else the best of a second.
    pub fn solve(&self, board: &str, goal: &str) -> Result<String, JsError> {
        let puzzle = Puzzle::between(board.parse()?, goal.parse()?)?;
        let report = self.solver.solve(&puzzle);
        let missing = || JsError::new(&format!("no solution was found: {:?}", report.outcome()));
        let solution = report.solution().ok_or_else(missing)?;
        way(&puzzle, solution.actions(), solution.length(), solution.guarantee())
    }

    /// The names of the tables that are worth keeping.
    pub fn tables(&self) -> Vec<String> {
        self.solver.export_tables().map(|table| table.name()).collect()
    }

    /// The bytes of one of the [`tables`](Self::tables).
    pub fn export_table(&self, name: &str) -> Option<Vec<u8>> {
        Some(self.solver.export_tables().find(|table| table.name() == name)?.to_bytes())
    }

    /// Takes in a table from an earlier visit.
    pub fn import_table(&self, bytes: &[u8]) -> Result<(), JsError> {
        Ok(self.solver.import_table(bytes)?)
    }
}

fn describe(board: &Board, goal: &Board) -> String {
    let (rows, columns) = (board.size().rows(), board.size().columns());
    json!({ "rows": rows, "columns": columns, "tiles": board.tiles(), "goal": goal.tiles() })
        .to_string()
}

fn way(
    puzzle: &Puzzle,
    moves: &[Move],
    length: usize,
    claim: Guarantee,
) -> Result<String, JsError> {
    let slides = puzzle.board().clone().slide_all(moves)?;
    let is_optimal = claim == Guarantee::Optimal;
    Ok(json!({ "slides": slides, "length": length, "isOptimal": is_optimal }).to_string())
}
