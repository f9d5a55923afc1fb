//! Diagrams in Graphviz's DOT.
//!
//! Every label is an HTML-like one, so users' text is escaped as XML. Graphviz also reads `\N` and
//! its kind in such a label, which is why backslashes are doubled.

use askama::Template;

use super::diagram::Diagram;
use super::drawing::Drawing;
use super::figure::Shape;
use super::look::Look;

impl Drawing {
    /// A Graphviz file of the search tree, beside the state space if the problem asks for that.
    pub fn dot(&self) -> String {
        Dot { title: &self.title(), captions: self.tree_captions(), diagrams: self.diagrams() }
            .to_string()
    }
}

#[derive(Debug, Template)]
#[template(path = "diagrams.dot", escape = "html")]
struct Dot<'a> {
    title: &'a str,
    captions: Vec<String>,
    diagrams: Vec<Diagram>,
}

/// Graphviz refuses an empty label or font element, so a space is always added.
fn literal(text: &str) -> String {
    text.replace('\\', r"\\") + " "
}
