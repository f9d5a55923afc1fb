//! The frame of an SVG file.

use askama::Template;

use super::figure::widest;
use super::glyph::text_width;

/// The space around a picture, and between its diagrams.
pub(super) const MARGIN: i64 = 24;

/// Something that prints as SVG elements, from the origin down and to the right.
pub(super) trait Body: std::fmt::Display {
    fn size(&self) -> (i64, i64);
    /// The colours that it uses, and their meanings.
    fn key(&self) -> Vec<(&'static str, &'static str)>;
}

/// A whole SVG file: a title, some lines about the search, a key, and the body.
#[derive(Template)]
#[template(path = "picture.svg")]
pub(super) struct Picture<'a> {
    pub title: &'a str,
    pub captions: Vec<String>,
    pub body: &'a dyn Body,
}

impl Picture<'_> {
    /// Each entry of the key: where it starts, its colour and its meaning.
    fn key(&self) -> Vec<(i64, &'static str, &'static str)> {
        let entry = |x: &mut i64, (colour, meaning): (_, &'static str)| {
            Some((std::mem::replace(x, *x + Self::entry_width(meaning)), colour, meaning))
        };
        self.body.key().into_iter().scan(MARGIN, entry).collect()
    }

    fn entry_width(meaning: &str) -> i64 {
        text_width(meaning.len(), 12) + 30
    }

    fn key_top(&self) -> i64 {
        MARGIN + 34 + 20 * self.captions.len() as i64
    }

    fn body_top(&self) -> i64 {
        self.key_top() + 36
    }

    fn width(&self) -> i64 {
        let key = self.body.key().iter().map(|entry| Self::entry_width(entry.1)).sum();
        let title = text_width(widest([self.title]), 20);
        let captions = text_width(widest(&self.captions), 13);
        self.body.size().0.max(key).max(title).max(captions) + 2 * MARGIN
    }

    fn height(&self) -> i64 {
        self.body_top() + self.body.size().1 + MARGIN
    }
}
