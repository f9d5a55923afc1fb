//! A comparison, for people to read.

use std::fmt::Display;

use super::drawing::Drawing;
use super::figure::{label, printable};
use super::numbers;
use super::words::count;
use crate::analysis::{Row, Table};

const HEADINGS: [&str; 10] = [
    "Algorithm",
    "Heuristic",
    "Solved",
    "Length",
    "Optimal",
    "Expanded",
    "Generated",
    "Peak stored",
    "Branching",
    "Time",
];

/// A comparison's [`Table`] as cells of text, as CSV, or as a page with charts.
///
/// ```
/// use npuzzle_core::analysis::Comparison;
/// use npuzzle_core::render::Overview;
/// use npuzzle_core::river::WolfGoatCabbage;
/// use npuzzle_core::{Algorithm, Search};
///
/// let table = Comparison::new().row("none", Search::new(Algorithm::Bfs)).run([WolfGoatCabbage]);
/// let overview = Overview::new(&table);
/// assert_eq!(overview.cells()[1][..5], ["bfs", "", "1 of 1", "7", "yes"]);
/// assert!(overview.csv().starts_with("algorithm,heuristic,"));
/// assert!(overview.html().contains("<table"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Overview<'a> {
    pub(super) table: &'a Table,
    pub(super) charted: &'a Table,
    pub(super) example: Option<&'a Drawing>,
    pub(super) captions: Vec<String>,
}

impl<'a> Overview<'a> {
    /// The overview of `table`.
    pub fn new(table: &'a Table) -> Self {
        Self { table, charted: table, example: None, captions: Vec::new() }
    }

    /// Draws the charts from another table, which covers more depths.
    pub(super) fn charts(self, charted: &'a Table) -> Self {
        Self { charted, ..self }
    }

    /// Ends the page with one search, played back and stepped through.
    pub fn example(self, drawing: &'a Drawing) -> Self {
        Self { example: Some(drawing), ..self }
    }

    /// Adds a line under the page's title.
    pub fn note(mut self, note: impl Display) -> Self {
        self.captions.push(printable(&note.to_string()));
        self
    }

    /// The headings, and then a line for each row. The first two columns are names, and the rest
    /// are figures.
    pub fn cells(&self) -> Vec<Vec<String>> {
        let rows = self.table.rows.iter().map(|row| self.row_cells(row));
        [HEADINGS.map(str::to_owned).to_vec()].into_iter().chain(rows).collect()
    }

    /// The sentences that belong under the table: what the figures mean, and what went wrong.
    pub fn footnotes(&self) -> Vec<String> {
        let Table { problems, unsolvable, rows, .. } = self.table;
        let mut notes = Vec::new();
        if *problems > 1 {
            notes.push("Figures are means over the problems that the row solved.".to_owned());
        }
        if *unsolvable > 0 {
            notes.push(format!("No solution exists for {unsolvable} of {problems}."));
        }
        for row in rows {
            let faults = [
                (row.stopped > 0 && *problems > 1)
                    .then(|| format!("{} on {}", stopped(row), row.stopped)),
                (row.skipped > 0).then(|| format!("was then skipped for {}", row.skipped)),
                row.error.as_ref().map(|error| format!("failed on {}: {error}", row.failed)),
            ];
            let faults: Vec<_> = faults.into_iter().flatten().collect();
            if !faults.is_empty() {
                notes.push(printable(&format!("{} {}.", name(row), faults.join(", and "))));
            }
        }
        notes
    }

    pub(super) fn title(&self) -> String {
        let searches = self.table.rows.len();
        let plural = if searches == 1 { "" } else { "es" };
        format!("{searches} search{plural} compared on {}", count(self.table.problems, "problem"))
    }

    fn row_cells(&self, row: &Row) -> Vec<String> {
        let effort = &row.solved;
        let nodes = |mean: Option<f64>| mean.map(numbers::grouped);
        let figures = [
            Some(match effort.count() {
                0 if row.stopped > 0 => stopped(row),
                0 if row.failed > 0 => "failed".to_owned(),
                solved => format!("{solved} of {}", self.table.problems),
            }),
            effort.mean_length().map(|length| match self.table.problems {
                1 => numbers::grouped(length),
                _ => format!("{length:.1}"),
            }),
            (effort.count() > 0).then(|| match row.optimal {
                0 => "unproven".to_owned(),
                optimal if optimal == effort.count() => "yes".to_owned(),
                optimal => format!("{optimal} proved"),
            }),
            nodes(effort.mean_expanded()),
            nodes(effort.mean_generated()),
            nodes(effort.mean_peak_stored()),
            effort.branching_factor().map(|factor| format!("{factor:.2}")),
            effort.mean_elapsed().map(|time| format!("{:.2} ms", time.as_secs_f64() * 1e3)),
        ];
        let names = [algorithm(row), label(row.heuristic.as_deref().unwrap_or_default())];
        names.into_iter().chain(figures.map(|cell| cell.unwrap_or("-".to_owned()))).collect()
    }
}

fn stopped(row: &Row) -> String {
    let reasons: Vec<_> = row.reasons.iter().map(ToString::to_string).collect();
    format!("stopped ({})", reasons.join(", "))
}

/// The algorithm with its settings.
fn algorithm(row: &Row) -> String {
    let weight = row.weight.map(|weight| format!(" weight {weight}")).unwrap_or_default();
    let width = row.width.map(|width| format!(" width {width}")).unwrap_or_default();
    format!("{}{weight}{width}", row.algorithm)
}

/// The algorithm and any heuristic.
pub(super) fn name(row: &Row) -> String {
    let heuristic = row.heuristic.as_ref().map(|name| format!(" with {}", label(name)));
    algorithm(row) + &heuristic.unwrap_or_default()
}
