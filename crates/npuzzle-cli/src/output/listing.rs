//! `--all`. Solutions are printed as they are found, because there may be billions.

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::{Context, Result};
use serde::Serialize;

use super::{Record, line};

/// The optimal solutions of one problem, on their way to standard output.
pub struct Listing {
    as_json: bool,
    is_started: bool,
    written: Result<()>,
}

impl Listing {
    pub fn new(as_json: bool) -> Self {
        Self { as_json, is_started: false, written: Ok(()) }
    }

    /// Prints one solution, as `json` or as `text`. It breaks if that fails.
    pub fn add<J: Serialize>(
        &mut self,
        json: impl FnOnce() -> J,
        text: impl FnOnce() -> String,
    ) -> ControlFlow<()> {
        self.written = if self.as_json { self.add_json(&json()) } else { line(text()) };
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn add_json(&mut self, solution: &impl Serialize) -> Result<()> {
        let before = if self.is_started { "," } else { "{\"solutions\":[" };
        self.is_started = true;
        let solution = serde_json::to_string(solution)?;
        write!(io::stdout(), "{before}{solution}").context("cannot write the result")
    }

    /// Ends the list. In JSON, the fields of `result` complete the object that the list began.
    pub fn finish(self, result: &Record) -> Result<()> {
        self.written?;
        if !self.as_json {
            return Ok(());
        }
        let opening = if self.is_started { "" } else { "{\"solutions\":[" };
        line(format_args!("{opening}],{}", &serde_json::to_string(result)?[1..]))
    }
}
