//! A comparison, for programs and spreadsheets to read.

#[cfg(feature = "serde")]
mod instance;

use serde::Serialize;

use super::figure::printable;
use super::overview::Overview;
use crate::analysis::{Row, Table};

/// A row as named values. Later releases only add fields, at the end.
#[derive(Debug, Serialize)]
struct RowRecord {
    algorithm: &'static str,
    heuristic: Option<String>,
    weight: Option<f64>,
    width: Option<usize>,
    boards: u64,
    solved: u64,
    optimal: u64,
    unsolvable: u64,
    stopped: u64,
    skipped: u64,
    failed: u64,
    mean_length: Option<f64>,
    mean_expanded: Option<f64>,
    mean_generated: Option<f64>,
    mean_peak_stored: Option<f64>,
    branching_factor: Option<f64>,
    mean_seconds: Option<f64>,
    reason: Option<String>,
    error: Option<String>,
    goal_test: &'static str,
    duplicates: &'static str,
    ties: &'static str,
    order: Option<String>,
    contradicted: u64,
    contradiction: Option<String>,
}

impl RowRecord {
    /// The record of `row`, with any text of a user's passed through `escape`.
    fn new(row: &Row, table: &Table, escape: fn(&str) -> String) -> Self {
        let effort = &row.solved;
        Self {
            algorithm: row.algorithm.name(),
            heuristic: row.heuristic.as_deref().map(escape),
            weight: row.weight,
            width: row.width,
            boards: table.problems,
            solved: effort.count(),
            optimal: row.optimal,
            unsolvable: row.unsolvable,
            stopped: row.stopped,
            skipped: row.skipped,
            failed: row.failed,
            mean_length: effort.mean_length(),
            mean_expanded: effort.mean_expanded(),
            mean_generated: effort.mean_generated(),
            mean_peak_stored: effort.mean_peak_stored(),
            branching_factor: effort.branching_factor(),
            mean_seconds: effort.mean_elapsed().map(|time| time.as_secs_f64()),
            reason: row.reasons.first().map(ToString::to_string),
            error: row.error.as_deref().map(escape),
            goal_test: row.goal_test.name(),
            duplicates: row.duplicates.name(),
            ties: row.ties.name(),
            order: row.order.clone(),
            contradicted: row.contradicted,
            contradiction: row.contradiction.as_ref().map(|found| escape(&found.to_string())),
        }
    }
}

impl Overview<'_> {
    /// The table as CSV: a header, and a line for each row with its figures unrounded.
    ///
    /// A name that a spreadsheet would run as a formula gets an apostrophe before it.
    pub fn csv(&self) -> String {
        to_csv(self.table.rows.iter().map(|row| RowRecord::new(row, self.table, inert)), true)
    }

    /// Each row with the fields of the [`csv`](Self::csv), for JSON or any other format. It needs
    /// the `serde` feature.
    #[cfg(feature = "serde")]
    pub fn records(&self) -> impl Iterator<Item = impl Serialize> {
        self.table.rows.iter().map(|row| RowRecord::new(row, self.table, str::to_owned))
    }
}

fn to_csv(records: impl Iterator<Item = impl Serialize>, has_header: bool) -> String {
    let mut bytes = Vec::new();
    let mut writer = csv::WriterBuilder::new().has_headers(has_header).from_writer(&mut bytes);
    for record in records {
        writer.serialize(record).expect("a flat record can be written to memory");
    }
    drop(writer);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The text in a form that no spreadsheet takes for a formula.
fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
