//! Watching a search in order to draw it.

use super::draw::{Backdrop, Draw};
use super::drawing::Drawing;
use super::figure::{Figure, label};
use super::map::Map;
use super::sketch::{Sketch, Waypoint};
use super::state_graph::StateGraph;
use super::verdict::Verdict;
use super::words;
use crate::model::Cost;
use crate::run::{Fate, Node, Observer, ReportFor};
use crate::search::{Algorithm, Search};

/// The most moves of a solution that are shown one by one.
const LONGEST_PATH: usize = 10_000;
/// The most cells or characters of the figures along it.
const BULKIEST_PATH: usize = 4_000_000;

/// An [`Observer`] that keeps what a [`Drawing`] needs: the first nodes of the search and, for a
/// maze, every cell that is expanded.
#[derive(Debug)]
pub struct Recording<'a, P> {
    problem: &'a P,
    algorithm: Algorithm,
    most_nodes: usize,
    sketch: Sketch,
    backdrop: Backdrop,
    map: Option<Map>,
}

impl<'a, P: Draw> Recording<'a, P> {
    /// Prepares to watch `search` on `problem`, and to draw its first `most_nodes` nodes.
    pub fn new<H, O, B>(problem: &'a P, search: &Search<H, O, B>, most_nodes: usize) -> Self {
        let backdrop = problem.setting().0;
        let map = if let Backdrop::Maze(maze) = &backdrop { Some(Map::new(maze)) } else { None };
        let sketch = Sketch::new(search, most_nodes);
        Self { problem, algorithm: search.algorithm(), most_nodes, sketch, backdrop, map }
    }

    /// The drawing of what was watched, and of the solution in `report`.
    ///
    /// If nothing was watched, it shows the solution alone.
    pub fn finish(mut self, report: &ReportFor<P>) -> Drawing {
        let problem = self.problem;
        let mut path = Vec::new();
        if let Some(solution) = report.solution() {
            let labels = solution.actions().iter().map(|action| label(&problem.label(action)));
            let figures = || solution.states().map(|state| problem.figure(&state));
            path = frames([String::new()].into_iter().chain(labels).zip(figures()));
            if let Some(map) = &mut self.map {
                map.path = figures().filter_map(|figure| figure.cell()).collect();
            }
        }
        let verdict = Verdict::new(problem, report);
        let has_space = matches!(self.backdrop, Backdrop::StateSpace | Backdrop::River);
        let puzzle = if let Backdrop::Puzzle(puzzle) = self.backdrop { Some(puzzle) } else { None };
        Drawing {
            algorithm: self.algorithm,
            subject: puzzle.as_ref().map(|puzzle| words::board(puzzle.board())),
            heuristic: None,
            captions: vec![format!("{verdict}. {}.", verdict.effort())],
            start: problem.figure(&problem.start()),
            length: report.solution().map(|solution| solution.length()),
            path,
            sketch: self.sketch,
            space: has_space.then(|| StateGraph::explore(problem, self.most_nodes)),
            map: self.map,
            puzzle,
        }
    }

    /// Passes an event on with figures for states, unless the sketch is full.
    fn relay(
        &mut self,
        node: Node<'_, P::State, P::Cost>,
        event: impl FnOnce(&mut Sketch, Node<'_, Figure, f64>),
    ) {
        if self.sketch.is_listening() {
            let state = &self.problem.figure(node.state).small();
            let (cost, estimate) = (node.cost.to_f64(), node.estimate.to_f64());
            event(&mut self.sketch, Node { id: node.id, state, cost, estimate });
        }
    }
}

fn frames(steps: impl Iterator<Item = (String, Figure)>) -> Vec<Waypoint> {
    let mut bulk = 0;
    let fitting = steps.take(LONGEST_PATH + 1).take_while(|(_, figure)| {
        bulk += figure.bulk();
        bulk <= BULKIEST_PATH
    });
    fitting.map(|(label, figure)| Waypoint { label, figure }).collect()
}

impl<P: Draw> Observer<P::State, P::Action, P::Cost> for Recording<'_, P> {
    fn is_listening(&self) -> bool {
        self.map.is_some() || self.sketch.is_listening()
    }

    fn started(&mut self, root: Node<'_, P::State, P::Cost>, bound: Option<f64>) {
        self.relay(root, |sketch, root| sketch.started(root, bound));
    }

    fn started_backwards(&mut self, goal: Node<'_, P::State, P::Cost>) {
        self.relay(goal, Sketch::started_backwards);
    }

    fn expanding(&mut self, node: Node<'_, P::State, P::Cost>) {
        if let Some(map) = &mut self.map
            && let Some(cell) = self.problem.figure(node.state).cell()
        {
            map.explore(cell);
        }
        self.relay(node, Sketch::expanding);
    }

    fn generated(&mut self, action: &P::Action, child: Node<'_, P::State, P::Cost>, fate: Fate) {
        let problem = self.problem;
        let name = || label(&problem.label(action));
        self.relay(child, |sketch, child| sketch.generated(&name(), child, fate));
    }

    fn dropped(&mut self, node: Node<'_, P::State, P::Cost>) {
        self.relay(node, Sketch::dropped);
    }
}
