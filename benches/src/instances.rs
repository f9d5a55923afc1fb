//! Published instances and their optimal lengths. Each data file names its source.

use npuzzle_core::tiles::{Goal, Puzzle};

/// A published puzzle.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Its number in its source.
    pub number: usize,
    /// The board and its goal.
    pub puzzle: Puzzle,
    /// The length of its shortest solution.
    pub optimal: usize,
    /// The nodes that the source's solver generated, where it says.
    pub generated: Option<u64>,
}

/// Korf's 100 random 15-puzzles.
pub fn korf_100() -> Vec<Instance> {
    parse(include_str!("../data/korf-100.tsv"))
}

/// The 17 15-puzzles that need 80 moves, then one of 70 that is harder for pattern databases.
pub fn hard_fifteen() -> Vec<Instance> {
    parse(include_str!("../data/fifteen-hard.tsv"))
}

/// Korf and Felner's 50 random 24-puzzles.
pub fn korf_felner_50() -> Vec<Instance> {
    parse(include_str!("../data/korf-felner-50.tsv"))
}

fn parse(table: &str) -> Vec<Instance> {
    let instance = |line: &str| {
        let mut fields = line.split('\t');
        Some(Instance {
            number: fields.next()?.parse().ok()?,
            puzzle: Puzzle::new(fields.next()?.parse().ok()?, Goal::First),
            optimal: fields.next()?.parse().ok()?,
            generated: fields.next().and_then(|nodes| nodes.parse().ok()),
        })
    };
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| instance(line).expect("a number, a board and a length")).collect()
}
