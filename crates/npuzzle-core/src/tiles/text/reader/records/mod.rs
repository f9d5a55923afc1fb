//! Boards in records: the rows of a [`table`] and the objects of [`json`].
//!
//! Both become named [`fields`], and the text of a field is read as free text. So is every line
//! that turns out to be no record.

mod columns;
mod fields;
mod json;
mod table;

use super::free_text::FreeText;
use json::Documents;
use table::Tables;

/// Sends each line to the parser of its format. All boards leave through the [`FreeText`], in order.
#[derive(Debug, Default)]
pub(super) struct Records {
    documents: Documents,
    tables: Tables,
}

impl Records {
    pub fn read(&mut self, line: u64, text: &str, out: &mut FreeText) {
        let text = text.trim_start_matches('\u{FEFF}');
        if self.tables.is_in_record() || !self.documents.takes(text) {
            self.documents.finish(out);
            self.tables.read(line, text, out);
        } else {
            self.tables.finish(out);
            self.documents.read(line, text, out);
        }
    }

    /// Gives up a row that could be headings, because the writer may be waiting for its answer.
    pub fn pause(&mut self, out: &mut FreeText) {
        self.tables.pause(out);
    }

    pub fn finish(&mut self, out: &mut FreeText) {
        self.documents.finish(out);
        self.tables.finish(out);
    }
}
