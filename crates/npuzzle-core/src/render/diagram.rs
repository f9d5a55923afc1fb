//! States joined by arrows: what SVG and DOT both draw.

use std::collections::HashSet;

use super::drawing::Drawing;
use super::figure::Figure;
use super::layout::{self, Place};
use super::look::Look;
use super::sketch::{SketchNode, Waypoint};
use super::words;

/// One search tree, or one state space.
#[derive(Debug)]
pub(super) struct Diagram {
    pub heading: String,
    pub cards: Vec<Card>,
    pub links: Vec<Arrow>,
}

/// A state in its frame.
#[derive(Debug)]
pub(super) struct Card {
    /// Tells it from the cards of every diagram of the drawing.
    pub name: String,
    pub figure: Figure,
    /// The line under the figure.
    pub note: String,
    /// The step that expanded it, or `goal`.
    pub badge: Option<String>,
    pub look: Look,
    pub place: Place,
    /// In a tree: the step that generated it, and any step that expanded it.
    pub life: Option<(usize, Option<usize>)>,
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
    pub(super) fn diagrams(&self) -> Vec<Diagram> {
        let mut diagrams = Diagram::trees(self);
        diagrams.extend(Diagram::space(self));
        diagrams
    }
}

impl Diagram {
    /// A tree for each root of the search.
    pub fn trees(drawing: &Drawing) -> Vec<Self> {
        let nodes = drawing.sketch.nodes();
        let on_path = nodes_on_path(nodes, &drawing.path);
        let goal = drawing.length.and_then(|length| drawing.path.get(length));
        let goal = goal.map(|frame| frame.figure.small());
        let parent = |node: &SketchNode| node.arrival.as_ref().map(|arrival| arrival.0);
        let mut trees: Vec<Vec<&SketchNode>> = Vec::new();
        // The tree of each node, and its position there.
        let mut homes: Vec<(usize, usize)> = Vec::with_capacity(nodes.len());
        for node in nodes {
            let tree = parent(node).map_or(trees.len(), |parent| homes[parent].0);
            trees.resize_with(trees.len().max(tree + 1), Vec::new);
            homes.push((tree, trees[tree].len()));
            trees[tree].push(node);
        }

        let diagram = |tree: &Vec<&SketchNode>| {
            let parents = tree.iter().map(|node| parent(node).map(|parent| homes[parent].1));
            let parents: Vec<_> = parents.collect();
            let card = |(node, place): (&&SketchNode, Place)| {
                Card::of_node(node, place, on_path.contains(&node.index), goal.as_ref())
            };
            let cards: Vec<_> = tree.iter().zip(layout::tree(&parents)).map(card).collect();
            let link = |to: usize| {
                let (from, label) = (parents[to]?, tree[to].arrival.as_ref()?.1.clone());
                Some(Arrow { from, to, label, look: cards[to].look, is_two_way: false })
            };
            let links = (0..tree.len()).filter_map(link).collect();
            Self { heading: words::tree(&drawing.sketch, tree[0]), cards, links }
        };
        trees.iter().map(diagram).collect()
    }

    /// Every state at its distance from the start, if the drawing has a state space.
    pub fn space(drawing: &Drawing) -> Option<Self> {
        let (space, path) = (drawing.space.as_ref()?, &drawing.path);
        let stops: Vec<_> = path.iter().map_while(|frame| space.find(&frame.figure)).collect();
        let look = |is_on_path| if is_on_path { Look::OnPath } else { Look::Plain };
        let places = layout::layers(&space.distances);
        let card = |(state, place): (usize, Place)| Card {
            name: format!("state{state}"),
            figure: space.figures[state].clone(),
            note: String::new(),
            badge: match state {
                _ if space.goals.contains(&state) => Some("goal".to_owned()),
                0 => Some("start".to_owned()),
                _ => None,
            },
            look: look(stops.contains(&state)),
            place,
            life: None,
        };
        let link = |(&(from, to), label): (&(usize, usize), &String)| {
            let is_two_way = space.actions.contains_key(&(to, from));
            let is_on_path = stops.windows(2).any(|pair| pair == [from, to] || pair == [to, from]);
            let link = Arrow { from, to, label: label.clone(), look: look(is_on_path), is_two_way };
            (from < to || !is_two_way).then_some(link)
        };
        Some(Self {
            heading: words::space(space),
            cards: places.into_iter().enumerate().map(card).collect(),
            links: space.actions.iter().filter_map(link).collect(),
        })
    }
}

impl Card {
    fn of_node(node: &SketchNode, place: Place, is_on_path: bool, goal: Option<&Figure>) -> Self {
        let is_goal = is_on_path && goal == Some(&node.state);
        let order = node.expanded_at.map(|step| step.to_string());
        Self {
            name: format!("node{}", node.index),
            figure: node.state.clone(),
            note: words::costs(node),
            badge: order.or(is_goal.then(|| "goal".to_owned())),
            look: match node.expanded_at {
                _ if is_on_path => Look::OnPath,
                Some(_) => Look::Plain,
                None if node.is_kept() && node.dropped_at.is_none() => Look::Waiting,
                None => Look::Dropped,
            },
            place,
            life: Some((node.generated_at, node.expanded_at)),
        }
    }
}

/// The nodes of the last iteration that follow the solution from either end, as far as recorded.
fn nodes_on_path(nodes: &[SketchNode], path: &[Waypoint]) -> HashSet<usize> {
    let last = nodes.last().map(|node| node.iteration);
    let mut on_path = HashSet::new();
    for root in nodes.iter().filter(|node| node.depth == 0 && Some(node.iteration) == last) {
        let mut follow = |frames: &mut dyn Iterator<Item = &Waypoint>| {
            let mut choices = std::slice::from_ref(root);
            for figure in frames.map(|frame| frame.figure.small()) {
                // Of two children with one state, the later was kept only if it is cheaper.
                let found = choices.iter().rfind(|node| node.is_kept() && node.state == figure);
                let Some(node) = found else { break };
                on_path.insert(node.index);
                choices = &nodes[node.children.clone()];
            }
        };
        follow(&mut path.iter());
        follow(&mut path.iter().rev());
    }
    on_path
}
