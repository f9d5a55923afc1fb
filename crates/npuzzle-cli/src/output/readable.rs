//! Results for people to read. Colour appears only on a terminal, and not under `NO_COLOR`.

use std::fmt::Display;

use console::{Color, style};
use indicatif::HumanCount;
use npuzzle_core::render::{Draw, Verdict};
use npuzzle_core::tiles::{Board, Explanation};
use npuzzle_core::{Outcome, ReportFor};

/// The largest board that is worth spelling out.
const MOST_CELLS_SHOWN: usize = 400;

/// One line that says how a search ended.
pub fn verdict<P: Draw>(problem: &P, report: &ReportFor<P>) -> String {
    let colour = match report.outcome() {
        Outcome::Solved => Color::Green,
        Outcome::NoSolution => Color::Red,
        Outcome::Stopped(_) => Color::Yellow,
    };
    Verdict::new(problem, report).emphasised(|word| style(word).fg(colour).bold().to_string())
}

/// One dim line of node counts and time.
pub fn effort<P: Draw>(problem: &P, report: &ReportFor<P>) -> String {
    let nodes = Verdict::new(problem, report).effort();
    style(format!("{nodes}, {:.1?}", report.statistics().elapsed)).dim().to_string()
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
