//! The JSON object of one result.

use std::io::Write;

use anyhow::Result;
use npuzzle_core::{Cost, Report};
use serde::{Serialize, Serializer, ser};
use serde_json::json;
use serde_json::value::RawValue;

use super::{Listing, write};

/// One line of `--json`. Fields print in the order in which they were added.
#[derive(Debug)]
pub struct Record {
    /// What stands between the braces.
    fields: String,
}

impl Record {
    pub fn new(status: &str) -> Self {
        Self::from_object(json!({ "status": status }))
    }

    /// The fields that every search shares.
    pub fn of<S: Clone, A, C: Cost + Serialize>(report: &Report<S, A, C>) -> Self {
        Self::from_object(report.record())
    }

    /// Adds a field, unless its value is `None`.
    pub fn with(mut self, name: &'static str, value: impl Serialize) -> Self {
        let value = text(value);
        if value != "null" {
            self.fields += &format!(",\"{name}\":{value}");
        }
        self
    }

    /// Prints the record with `moves` last, which are never held as text. It completes the object
    /// that a `listing` began.
    pub fn print(&self, listing: Option<Listing>, moves: Option<impl Serialize>) -> Result<()> {
        let opening = if listing.is_some() { "" } else { "{" };
        listing.map_or(Ok(()), Listing::finish)?;
        write(|out| {
            write!(out, "{opening}{}", self.fields)?;
            if let Some(moves) = moves {
                write!(out, ",\"moves\":")?;
                serde_json::to_writer(&mut *out, &moves)?;
            }
            writeln!(out, "}}")
        })
    }

    fn from_object(object: impl Serialize) -> Self {
        let object = text(object);
        Self { fields: object[1..object.len() - 1].to_owned() }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = RawValue::from_string(format!("{{{}}}", self.fields));
        object.map_err(ser::Error::custom)?.serialize(serializer)
    }
}

fn text(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("our values all have a form in JSON")
}
