//! The JSON object of one result.

use npuzzle_core::{Cost, Outcome, Report};
use serde::Serialize;
use serde_json::{Map, Value};

/// One line of `--json`. Fields print in the order in which they were added.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Record(Map<String, Value>);

impl Record {
    pub fn new(status: &str) -> Self {
        Self(Map::new()).with("status", status)
    }

    /// The fields that every search shares. The caller adds `moves`, in its own notation.
    pub fn of<S: Clone, A, C: Cost + Into<Value>>(report: &Report<S, A, C>) -> Self {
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
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        if !value.is_null() {
            self.0.insert(name.to_owned(), value);
        }
        self
    }
}
