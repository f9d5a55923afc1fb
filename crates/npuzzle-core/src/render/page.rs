//! The HTML report.

use std::ops::Range;

use askama::Template;

use super::chart::Chart;
use super::diagram::Diagram;
use super::drawing::Drawing;
use super::figure::{Figure, Shape};
use super::glyph::Glyph;
use super::map::Map;
use super::overview::Overview;
use super::picture::Body;
use super::sketch::{Sketch, SketchNode};
use super::svg::Diagrams;
use super::words;
use crate::tiles::Explanation;

const STYLE: &str = include_str!("../../templates/page.css");
const SCRIPT: &str = include_str!("../../templates/page.js");

/// The most tiles of a sequence that the page lists.
const LONGEST_SEQUENCE: usize = 100;

impl Drawing {
    /// A page that needs no other file. It plays the solution back and steps through the search.
    pub fn html(&self) -> String {
        Page::of_search(self).to_string()
    }
}

impl Overview<'_> {
    /// A page that needs no other file: the table, nodes against depth, each heuristic against the
    /// true distance, and any [`example`](Self::example).
    pub fn html(&self) -> String {
        Page::of_comparison(self).to_string()
    }
}

#[derive(Debug, Template)]
#[template(path = "page.html")]
pub(super) struct Page<'a> {
    title: String,
    captions: &'a [String],
    drawing: Option<&'a Drawing>,
    overview: Option<&'a Overview<'a>>,
}

impl<'a> Page<'a> {
    pub fn of_search(drawing: &'a Drawing) -> Self {
        let (title, captions) = (drawing.title(), &drawing.captions);
        Self { title, captions, drawing: Some(drawing), overview: None }
    }

    pub fn of_comparison(overview: &'a Overview<'a>) -> Self {
        let (title, captions) = (overview.title(), &overview.captions);
        Self { title, captions, drawing: overview.example, overview: Some(overview) }
    }
}

/// Where the solution is played back.
#[derive(Debug)]
enum Playback<'a> {
    /// The start, and the blank's cell in each state.
    Board {
        glyph: Glyph,
        columns: usize,
        blanks: Vec<usize>,
    },
    Maze(&'a Map),
    Frames(Vec<Glyph>),
}

impl<'a> Playback<'a> {
    fn new(drawing: &'a Drawing) -> Self {
        let later = drawing.path.iter().skip(1).map(|frame| &frame.figure);
        let figures = [&drawing.start].into_iter().chain(later);
        let blank = |figure: &Figure| match &figure.0 {
            Shape::Board(board) => Some(board.blank()),
            _ => None,
        };
        match (&drawing.map, &drawing.puzzle) {
            (Some(map), _) => Self::Maze(map),
            (_, Some(puzzle)) => Self::Board {
                glyph: Glyph::new(&drawing.start),
                columns: puzzle.size().columns(),
                blanks: figures.filter_map(blank).collect(),
            },
            _ => Self::Frames(figures.map(Glyph::new).collect()),
        }
    }
}

/// A node's stay in OPEN or CLOSED.
#[derive(Debug)]
struct ListItem<'a> {
    node: &'a SketchNode,
    glyph: Glyph,
    steps: Range<usize>,
}

/// OPEN and CLOSED, each with every node that it ever holds, in its own order.
fn lists(sketch: &Sketch) -> [(&'static str, &'static str, Vec<ListItem<'_>>); 2] {
    let entries = |nodes: Vec<_>, during: fn(&Sketch, &SketchNode) -> Range<usize>| {
        let entry =
            |node| ListItem { steps: during(sketch, node), glyph: Glyph::new(&node.state), node };
        nodes.into_iter().map(entry).filter(|entry| !entry.steps.is_empty()).collect()
    };
    let mut open: Vec<_> = sketch.nodes().iter().collect();
    sketch.sort(&mut open);
    let mut closed: Vec<_> = sketch.steps().map(|step| step.chosen()).collect();
    closed.reverse();
    [
        ("OPEN", "next first", entries(open, Sketch::open_during)),
        ("CLOSED", "latest first", entries(closed, Sketch::closed_during)),
    ]
}

/// What to say before the first step, and after each.
fn sentences(sketch: &Sketch) -> Vec<String> {
    let total = sketch.steps().len();
    let steps = sketch.steps().map(|step| {
        let (number, chosen) = (step.number(), step.chosen());
        let kept = step.children().iter().filter(|child| child.is_kept()).count();
        format!(
            "Step {number} of {total}: expand {} ({}). Children kept: {kept} of {}.",
            chosen.state.line(),
            words::costs(chosen),
            step.children().len(),
        )
    });
    ["Before the first step.".to_owned()].into_iter().chain(steps).collect()
}

fn sequence(tiles: &[u16]) -> String {
    let mut words: Vec<_> = tiles.iter().take(LONGEST_SEQUENCE).map(u16::to_string).collect();
    words.extend((tiles.len() > LONGEST_SEQUENCE).then(|| "…".to_owned()));
    words.join(" ")
}
