//! States joined by arrows: what SVG and DOT both draw.

use std::ops::Range;

use super::drawing::Drawing;
use super::figure::Figure;
use super::history::History;
use super::layout::{self, Place};
use super::look::Look;
use super::sketch::SketchNode;
use super::words;

/// One search tree, or one state space.
#[derive(Debug)]
pub(super) struct Diagram {
    pub heading: String,
    pub cards: Vec<Card>,
    pub arrows: Vec<Arrow>,
}

/// A state in its frame.
#[derive(Debug)]
pub(super) struct Card {
    /// Tells it from the cards of every diagram of the drawing.
    pub name: String,
    pub figure: Figure,
    /// The line under the figure.
    pub note: String,
    /// The step that expanded it, or that it is a start or a goal.
    pub badge: Option<String>,
    pub look: Look,
    pub place: Place,
    pub life: Option<Life>,
}

/// What a page needs in order to show a tree's card as it is at any step.
#[derive(Debug)]
pub(super) struct Life {
    pub steps: Range<usize>,
    /// Each look, with the step from which it holds.
    pub looks: Vec<(usize, Look)>,
    /// The step that takes it from OPEN.
    pub turn: Option<usize>,
}

/// An action between two cards of one diagram.
#[derive(Debug)]
pub(super) struct Arrow {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub look: Look,
    pub is_two_way: bool,
}

impl Drawing {
    /// The trees at the end of the search, and any state space.
    pub(super) fn diagrams(&self) -> Vec<Diagram> {
        let history = History::new(self);
        let mut diagrams = Diagram::trees(self, &history, history.end);
        diagrams.extend(Diagram::state_space(self));
        diagrams
    }
}

impl Diagram {
    /// A tree for each root of the search, as it is at `step`.
    pub fn trees(drawing: &Drawing, history: &History<'_>, step: usize) -> Vec<Self> {
        let parent = |node: &SketchNode| node.arrival.as_ref().map(|arrival| arrival.0);
        let mut trees: Vec<Vec<&SketchNode>> = Vec::new();
        // The tree of each node, and its position there.
        let mut homes: Vec<(usize, usize)> = Vec::new();
        for node in history.nodes(step) {
            let tree = parent(node).map_or(trees.len(), |parent| homes[parent].0);
            trees.resize_with(trees.len().max(tree + 1), Vec::new);
            homes.push((tree, trees[tree].len()));
            trees[tree].push(node);
        }

        let language = drawing.language;
        let card = |(node, place): (&&SketchNode, Place)| Card {
            name: format!("node{}", node.index),
            figure: node.state.clone(),
            note: words::costs(node),
            badge: match node.expanded_at {
                Some(turn) => (turn <= step).then(|| turn.to_string()),
                None => (step == history.end && history.is_goal(node)).then(|| language.goal()),
            },
            look: history.look(node, step),
            place,
            life: Some(Life {
                steps: history.lifetime(node),
                looks: history.looks(node),
                turn: history.turn(node),
            }),
        };
        let diagram = |tree: &Vec<&SketchNode>| {
            let parents = tree.iter().map(|node| parent(node).map(|parent| homes[parent].1));
            let parents: Vec<_> = parents.collect();
            let cards: Vec<_> = tree.iter().zip(layout::tree(&parents)).map(card).collect();
            let arrow = |to: usize| {
                let (from, label) = (parents[to]?, drawing.arrival(tree[to]));
                Some(Arrow { from, to, label, look: cards[to].look, is_two_way: false })
            };
            let arrows = (0..tree.len()).filter_map(arrow).collect();
            let heading = drawing.iteration(tree[0]).unwrap_or_else(|| match tree[0].index {
                0 => language.search_tree(),
                _ => language.backward_tree(),
            });
            Self { heading, cards, arrows }
        };
        trees.iter().map(diagram).collect()
    }

    /// Every state at its distance from the start, if the drawing has a state space.
    pub fn state_space(drawing: &Drawing) -> Option<Self> {
        let (graph, language) = (drawing.state_graph.as_ref()?, drawing.language);
        let path = drawing.answer().path.iter();
        let stops: Vec<_> = path.map_while(|waypoint| graph.find(&waypoint.figure)).collect();
        let look = |is_on_path| if is_on_path { Look::OnPath } else { Look::Closed };
        let card = |(state, place): (usize, Place)| Card {
            name: format!("state{state}"),
            figure: graph.figures[state].clone(),
            note: String::new(),
            badge: match state {
                _ if graph.goals.contains(&state) => Some(language.goal()),
                0 => Some(language.start()),
                _ => None,
            },
            look: look(stops.contains(&state)),
            place,
            life: None,
        };
        let arrow = |(&(from, to), label)| {
            let is_two_way = graph.actions.contains_key(&(to, from));
            let is_on_path = stops.windows(2).any(|pair| pair == [from, to] || pair == [to, from]);
            let (label, look) = (drawing.label(label), look(is_on_path));
            (from < to || !is_two_way).then_some(Arrow { from, to, label, look, is_two_way })
        };
        let states = language.states(graph.figures.len() as u64);
        Some(Self {
            heading: if graph.is_cut {
                language.cut_space(states)
            } else {
                language.whole_space(states)
            },
            cards: layout::layers(&graph.distances).into_iter().enumerate().map(card).collect(),
            arrows: graph.actions.iter().filter_map(arrow).collect(),
        })
    }
}
