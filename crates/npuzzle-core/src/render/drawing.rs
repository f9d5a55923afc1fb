//! A finished search, ready to be written in any format.

use std::fmt::Display;

use super::figure::{Figure, label, printable};
use super::map::Map;
use super::sketch::{Sketch, Waypoint};
use super::state_graph::StateGraph;
use super::{numbers, words};
use crate::search::Algorithm;
use crate::tiles::Puzzle;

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
    pub(super) path: Vec<Waypoint>,
    pub(super) sketch: Sketch,
    pub(super) space: Option<StateGraph>,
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

    pub(super) fn title(&self) -> String {
        let part = |joint, name: &Option<_>| name.as_ref().map(|name| format!("{joint}{name}"));
        let parts = [part(": ", &self.subject), part(", with ", &self.heuristic)];
        words::algorithm(self.algorithm).to_owned()
            + &String::from_iter(parts.into_iter().flatten())
    }

    pub(super) fn path_cut(&self) -> Option<String> {
        let shown = self.path.len().saturating_sub(1);
        let length = self.length.filter(|&length| length > shown)?;
        let [shown, length] = [shown, length].map(|moves| numbers::grouped(moves as f64));
        Some(format!(
            "The solution is cut: only the first {shown} of its {length} moves are shown."
        ))
    }

    pub(super) fn tree_captions(&self) -> Vec<String> {
        let order = "Numbers give the order of expansion.".to_owned();
        let order = (self.sketch.steps().len() > 0).then_some(order);
        self.captions.iter().cloned().chain(words::cut(&self.sketch)).chain(order).collect()
    }
}
