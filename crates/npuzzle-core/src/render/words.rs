//! The sentences that every format shares.

use super::numbers::{grouped, number};
use super::sketch::{Sketch, SketchNode};
use super::state_graph::StateGraph;
use crate::run::Fate;
use crate::search::Algorithm;
use crate::tiles::Board;

/// The most cells of a board that a title spells out.
const LARGEST_NAMED_BOARD: usize = 25;

pub(super) fn algorithm(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Bfs => "Breadth-first search",
        Algorithm::Dfs => "Depth-first search",
        Algorithm::Iddfs => "Iterative deepening",
        Algorithm::Ucs => "Uniform-cost search",
        Algorithm::Greedy => "Greedy best-first search",
        Algorithm::AStar => "A* search",
        Algorithm::IdaStar => "IDA* search",
        Algorithm::Bidirectional => "Bidirectional search",
        Algorithm::Beam => "Beam search",
        #[allow(unreachable_patterns)]
        _ => algorithm.name(),
    }
}

pub(super) fn board(board: &Board) -> String {
    match board.size() {
        size if size.cells() > LARGEST_NAMED_BOARD => format!("a {size} board"),
        _ => board.to_string(),
    }
}

pub(super) fn cut(sketch: &Sketch) -> Option<String> {
    let (nodes, steps) = (sketch.nodes().len() as u64, sketch.steps().len() as u64);
    let shown = format!("{} and {}", count(nodes, "node"), count(steps, "step"));
    sketch.is_cut().then(|| format!("The search is cut: only its first {shown} are shown."))
}

/// The heading of the tree under `root`.
pub(super) fn tree(sketch: &Sketch, root: &SketchNode) -> String {
    let plain = if root.index == 0 { "Search tree" } else { "Backwards from the goal" };
    iteration(sketch, root.iteration).unwrap_or_else(|| plain.to_owned())
}

pub(super) fn iteration(sketch: &Sketch, iteration: usize) -> Option<String> {
    Some(format!("Iteration {}, bound {}", iteration + 1, number(sketch.bound(iteration)?)))
}

pub(super) fn space(space: &StateGraph) -> String {
    let states = count(space.figures.len() as u64, "state");
    if space.is_cut {
        format!("State space, cut at the nearest {states}")
    } else {
        format!("The whole state space: {states}")
    }
}

pub(super) fn costs(node: &SketchNode) -> String {
    let [cost, estimate, priority] = [node.cost, node.estimate, node.priority].map(number);
    format!("g={cost} h={estimate} f={priority}")
}

pub(super) fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Opened => "new",
        Fate::Improved => "a better way",
        Fate::Duplicate => "duplicate",
        Fate::CutOff => "cut off",
    }
}

/// Such as `1 move` and `2 moves`.
pub(super) fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number as f64), if number == 1 { "" } else { "s" })
}
