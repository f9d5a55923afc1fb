//! A finished search, ready to be written in any format.

use std::fmt::Display;

use super::diagram::Diagram;
use super::dot::Dot;
use super::figure::{Figure, label, printable};
use super::map::Map;
use super::page::Page;
use super::space::Space;
use super::svg::{Body, Diagrams, Picture};
use super::{text, words};
use crate::analysis::{Trace, TraceNode};
use crate::search::Algorithm;
use crate::tiles::Puzzle;

/// A trace that does not depend on the problem's types.
pub(super) type Sketch = Trace<Figure, String, f64>;
pub(super) type SketchNode = TraceNode<Figure, String, f64>;

/// A state on the solution's path, and the action that led to it.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub label: String,
    pub figure: Figure,
}

/// A search and its solution, from [`Recording::finish`](super::Recording::finish).
///
/// Wherever something is too large to show in full, the output says where it was cut.
#[derive(Clone, Debug)]
#[must_use]
pub struct Drawing {
    pub(super) algorithm: Algorithm,
    pub(super) subject: Option<String>,
    pub(super) heuristic: Option<String>,
    pub(super) captions: Vec<String>,
    pub(super) start: Figure,
    /// The moves of the whole solution, of which `path` may hold only the first.
    pub(super) length: Option<usize>,
    pub(super) path: Vec<Frame>,
    pub(super) sketch: Sketch,
    pub(super) space: Option<Space>,
    pub(super) map: Option<Map>,
    pub(super) puzzle: Option<Puzzle>,
}

impl Drawing {
    /// Names the problem in the title: `A* search: subject`. A puzzle is named by its board already.
    pub fn subject(self, subject: impl Display) -> Self {
        Self { subject: Some(label(&subject.to_string())), ..self }
    }

    /// Names the heuristic in the title, if the algorithm consults one.
    pub fn heuristic(self, name: impl Display) -> Self {
        Self { heuristic: self.algorithm.is_informed().then(|| label(&name.to_string())), ..self }
    }

    /// Adds a line under the title.
    pub fn note(mut self, note: impl Display) -> Self {
        self.captions.push(printable(&note.to_string()));
        self
    }

    /// The states along the solution, side by side in lines of at most `columns` characters where
    /// they fit. It shows up to 10,000 moves, and fewer of very large states.
    pub fn path(&self, columns: usize) -> String {
        let cut = self.path_cut().map(|sentence| sentence + "\n");
        text::Path { frames: &self.path, columns }.to_string() + &cut.unwrap_or_default()
    }

    /// Each step's chosen node and children, with OPEN and CLOSED after it.
    pub fn trace(&self) -> String {
        let cut = words::cut(&self.sketch).map(|sentence| sentence + "\n");
        text::Steps(&self.sketch).to_string() + &cut.unwrap_or_default()
    }

    /// An SVG file of the search tree, beside the state space if the problem asks for that. For a
    /// maze it is the map, with every explored cell and the path.
    pub fn svg(&self) -> String {
        let picture = |captions, body: &dyn Body| {
            Picture { title: &self.title(), captions, body }.to_string()
        };
        match &self.map {
            Some(map) => picture(self.captions.clone(), map),
            None => picture(self.tree_captions(), &Diagrams::new(&self.diagrams())),
        }
    }

    /// A Graphviz file of the search tree, beside the state space if the problem asks for that.
    pub fn dot(&self) -> String {
        Dot { title: &self.title(), captions: self.tree_captions(), diagrams: self.diagrams() }
            .to_string()
    }

    /// A page that needs no other file. It plays the solution back and steps through the search.
    pub fn html(&self) -> String {
        Page::of_search(self).to_string()
    }

    pub(super) fn title(&self) -> String {
        let part = |joint, name: &Option<_>| name.as_ref().map(|name| format!("{joint}{name}"));
        let parts = [part(": ", &self.subject), part(", with ", &self.heuristic)];
        words::algorithm(self.algorithm).to_owned()
            + &String::from_iter(parts.into_iter().flatten())
    }

    pub(super) fn path_cut(&self) -> Option<String> {
        let shown = self.path.len().saturating_sub(1);
        let length = self.length.filter(|&length| length > shown)?;
        let [shown, length] = [shown, length].map(|moves| words::grouped(moves as f64));
        Some(format!(
            "The solution is cut: only the first {shown} of its {length} moves are shown."
        ))
    }

    fn tree_captions(&self) -> Vec<String> {
        let order = "Numbers give the order of expansion.".to_owned();
        let order = (self.sketch.steps().len() > 0).then_some(order);
        self.captions.iter().cloned().chain(words::cut(&self.sketch)).chain(order).collect()
    }

    fn diagrams(&self) -> Vec<Diagram> {
        let mut diagrams = Diagram::trees(self);
        diagrams.extend(Diagram::space(self));
        diagrams
    }
}
