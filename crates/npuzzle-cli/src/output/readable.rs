//! Results for people to read. Colour appears only on a terminal, and not under `NO_COLOR`.

use std::fmt::Display;

use console::style;
use indicatif::HumanCount;
use npuzzle_core::tiles::{Board, Explanation};
use npuzzle_core::{Cost, Guarantee, Outcome, Report, Statistics, StopReason};

/// The largest board that is worth spelling out.
const MOST_CELLS_SHOWN: usize = 400;

/// One line that says how a search ended. `step` is what its steps are called: "move", "crossing".
pub fn verdict<S: Clone, A, C: Cost>(report: &Report<S, A, C>, step: &str) -> String {
    let bound = format!("lower bound {}", cost(report.lower_bound()));
    let found = report.solution().map(|solution| {
        let mut steps = counted(solution.length() as u64, step);
        if solution.cost().to_f64() != solution.length() as f64 {
            steps += &format!(", cost {}", cost(solution.cost()));
        }
        match solution.guarantee() {
            Guarantee::Optimal => format!("{steps} (optimal)"),
            Guarantee::Bounded(weight) => {
                format!("{steps} (within {weight} times optimal, {bound})")
            }
            _ => format!("{steps} (not proved optimal, {bound})"),
        }
    });
    match (report.outcome(), found) {
        (Outcome::Stopped(reason), found) => {
            let known = found.map_or(bound, |found| format!("the best so far is {found}"));
            format!("{} {}; {known}", style("Stopped").yellow().bold(), cause(reason))
        }
        (_, Some(found)) => format!("{} in {found}", style("Solved").green().bold()),
        (_, None) => style("No solution").red().bold().to_string(),
    }
}

/// Why a search stopped, to follow the word "stopped".
pub fn cause(reason: StopReason) -> String {
    match reason {
        StopReason::Cancelled => "on request".to_owned(),
        StopReason::Nodes => "at the node limit".to_owned(),
        StopReason::Pruned => "with every path pruned".to_owned(),
        limit => format!("at the {limit} limit"),
    }
}

/// A cost to at most three decimals.
fn cost(cost: impl Cost) -> f64 {
    (cost.to_f64() * 1000.0).round() / 1000.0
}

/// One dim line of node counts and time.
pub fn effort(statistics: &Statistics) -> String {
    let (expanded, generated) = (HumanCount(statistics.expanded), HumanCount(statistics.generated));
    let text = format!("{expanded} expanded, {generated} generated, {:.1?}", statistics.elapsed);
    style(text).dim().to_string()
}

/// The answer to `--count` and `--all`. A stopped search may not have found them all.
pub fn optima(count: u128, outcome: Outcome) -> String {
    let so_far = if matches!(outcome, Outcome::Stopped(_)) { " so far" } else { "" };
    format!("{count} optimal solution{}{so_far}", if count == 1 { "" } else { "s" })
}

/// "1 move", "1,024 moves".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// The heading of a board's result: its canonical text, or its size if that would fill the screen.
pub fn title(board: &Board) -> impl Display {
    let is_small = board.size().cells() <= MOST_CELLS_SHOWN;
    style(if is_small { board.to_string() } else { format!("A {} board", board.size()) }).bold()
}

/// Whether the goal can be reached and why, and else which standard goals can.
pub fn solvability(explanation: &Explanation) -> String {
    if explanation.solvable {
        return format!("{}. {explanation}", style("Solvable").green().bold());
    }
    let mut text = format!("{}. {explanation}", style("Unsolvable").red().bold());
    let goals: Vec<_> =
        explanation.reachable_goals.iter().map(|goal| format!("--goal {goal}")).collect();
    if !goals.is_empty() {
        text += &format!("\nIt can be solved with {}.", goals.join(" or "));
    }
    text
}
