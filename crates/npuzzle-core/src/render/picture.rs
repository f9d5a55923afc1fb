//! The frame of an SVG file.

use askama::Template;

use super::figure::widest;
use super::glyph::text_width;
use super::language::Language;

/// The space around a picture, and between its diagrams.
pub(super) const MARGIN: i64 = 24;

/// Something that prints as SVG elements, from the origin down and to the right.
pub(super) trait Body: std::fmt::Display {
    fn size(&self) -> (i64, i64);
    /// The colours that it uses, and their meanings.
    fn key(&self, language: Language) -> Vec<(&'static str, String)>;
}

/// A whole SVG file: a title, some lines about the search, a key, and the body.
#[derive(Template)]
#[template(path = "picture.svg")]
pub(super) struct Picture<'a> {
    pub language: Language,
    pub title: &'a str,
    pub captions: Vec<String>,
    pub body: &'a dyn Body,
}

impl Picture<'_> {
    /// Each entry of the key: where it starts, its colour and its meaning.
    fn key(&self) -> Vec<(i64, &'static str, String)> {
        let entry = |x: &mut i64, (colour, meaning): (_, String)| {
            Some((std::mem::replace(x, *x + Self::entry_width(&meaning)), colour, meaning))
        };
        self.body.key(self.language).into_iter().scan(MARGIN, entry).collect()
    }

    fn entry_width(meaning: &str) -> i64 {
        text_width(widest([meaning]), 13) + 30
    }

    fn key_top(&self) -> i64 {
        MARGIN + 34 + 20 * self.captions.len() as i64
    }

    fn body_top(&self) -> i64 {
        self.key_top() + 36
    }

    fn width(&self) -> i64 {
        let key = self.key().iter().map(|entry| Self::entry_width(&entry.2)).sum();
        let title = text_width(widest([self.title]), 20);
        let captions = text_width(widest(&self.captions), 13);
        self.body.size().0.max(key).max(title).max(captions) + 2 * MARGIN
    }

    fn height(&self) -> i64 {
        self.body_top() + self.body.size().1 + MARGIN
    }
}
