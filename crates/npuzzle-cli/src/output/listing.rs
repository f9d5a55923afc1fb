//! `--all`. Solutions are printed as they are found, because there may be billions.

use std::fmt::Display;
use std::io::Write;
use std::mem;
use std::ops::ControlFlow;

use anyhow::Result;
use serde::Serialize;

use super::write;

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

    /// Prints one solution. It breaks if that fails.
    pub fn add(&mut self, solution: &(impl Serialize + Display)) -> ControlFlow<()> {
        let is_started = mem::replace(&mut self.is_started, true);
        self.written = write(|out| {
            if !self.as_json {
                return writeln!(out, "{solution}");
            }
            out.write_all(if is_started { b"," } else { b"{\"solutions\":[" })?;
            Ok(serde_json::to_writer(out, solution)?)
        });
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Ends the list. In JSON that leaves an object open, for the fields of the result.
    pub fn finish(self) -> Result<()> {
        self.written?;
        if !self.as_json {
            return Ok(());
        }
        write(|out| out.write_all(if self.is_started { b"]," } else { b"{\"solutions\":[]," }))
    }
}
