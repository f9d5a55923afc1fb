//! The JSON object of one result.

use npuzzle_core::{Cost, Outcome, Report};
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

/// One line of `--json`. Fields print in the order in which they were added.
#[derive(Debug)]
pub struct Record(Vec<(&'static str, Box<RawValue>)>);

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Record {
    pub fn new(status: &str) -> Self {
        Self(Vec::new()).with("status", status)
    }

    /// The fields that every search shares. The caller adds `moves`, in its own notation.
    pub fn of<S: Clone, A, C: Cost + Serialize>(report: &Report<S, A, C>) -> Self {
        let mut record = match report.outcome() {
            Outcome::Solved => Self::new("solved"),
            Outcome::NoSolution => Self::new("unsolvable"),
            Outcome::Stopped(reason) => Self::new("stopped").with("reason", reason.to_string()),
        };
        if let Some(solution) = report.solution() {
            record = record
                .with("length", solution.length())
                .with("cost", solution.cost())
                .with("guarantee", solution.guarantee().to_string());
        }
        if report.outcome() != Outcome::NoSolution {
            record = record.with("lower_bound", report.lower_bound());
        }
        let statistics = report.statistics();
        record
            .with("expanded", statistics.expanded)
            .with("generated", statistics.generated)
            .with("peak_stored", statistics.peak_stored)
            .with("seconds", statistics.elapsed.as_secs_f64())
    }

    /// Adds a field, unless its value is `None`.
    pub fn with(mut self, name: &'static str, value: impl Serialize) -> Self {
        let value = to_raw_value(&value).expect("our values all have a form in JSON");
        if value.get() != "null" {
            self.0.push((name, value));
        }
        self
    }
}
