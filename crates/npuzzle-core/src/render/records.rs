//! A comparison, for programs and spreadsheets to read.

use serde::Serialize;

use super::figure::printable;
use super::overview::Overview;
use crate::analysis::{Row, Table};

/// A row as named values. Later releases only add fields, at the end.
#[derive(Debug, Serialize)]
struct Record {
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
}

impl Record {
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
        }
    }
}

impl Overview<'_> {
    /// The table as CSV: a header, and a line for each row with its figures unrounded.
    ///
    /// A name that a spreadsheet would run as a formula gets an apostrophe before it.
    pub fn csv(&self) -> String {
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        for row in &self.table.rows {
            let record = Record::new(row, self.table, inert);
            writer.serialize(record).expect("a flat record can be written to memory");
        }
        drop(writer);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Each row with the fields of the [`csv`](Self::csv), for JSON or any other format. It needs
    /// the `serde` feature.
    #[cfg(feature = "serde")]
    pub fn records(&self) -> impl Iterator<Item = impl Serialize> {
        self.table.rows.iter().map(|row| Record::new(row, self.table, str::to_owned))
    }
}

/// The text in a form that no spreadsheet takes for a formula.
fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
