//! A weighted graph as a problem, for the tests of the searches.

use npuzzle_core::{Cost, Problem};

/// The start is vertex 0, and an action is the place of an edge in the list.
#[derive(Clone, Debug)]
pub struct Graph<C> {
    pub edges: Vec<(usize, usize, C)>,
    pub goals: Vec<usize>,
}

impl<C: Cost> Graph<C> {
    pub fn new(edges: &[(usize, usize, C)], goal: usize) -> Self {
        Self { edges: edges.to_vec(), goals: vec![goal] }
    }

    /// The same graph, with each cost made from the edge's place and its cost.
    pub fn with_costs<D>(&self, cost: impl Fn(usize, C) -> D) -> Graph<D> {
        let edges = self.edges.iter().enumerate();
        let edges = edges.map(|(edge, &(from, to, before))| (from, to, cost(edge, before)));
        Graph { edges: edges.collect(), goals: self.goals.clone() }
    }
}

impl Graph<u32> {
    /// An open square grid, with its goal in the corner opposite the start.
    pub fn grid(side: usize) -> Self {
        let onward = |cell| {
            let right = (cell % side + 1 < side).then_some(cell + 1);
            let below = (cell / side + 1 < side).then_some(cell + side);
            right.into_iter().chain(below).flat_map(move |to| [(cell, to, 1), (to, cell, 1)])
        };
        Self { edges: (0..side * side).flat_map(onward).collect(), goals: vec![side * side - 1] }
    }
}

impl<C: Cost> Problem for Graph<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, vertex: &usize) -> bool {
        self.goals.contains(vertex)
    }

    fn successors(&self, vertex: &usize) -> impl IntoIterator<Item = (usize, usize, C)> {
        let edges = self.edges.iter().enumerate();
        edges.filter_map(|(edge, &(from, to, cost))| (from == *vertex).then_some((edge, to, cost)))
    }

    fn has_unit_costs(&self) -> bool {
        self.edges.iter().all(|edge| edge.2 == C::ONE)
    }

    fn goals(&self) -> Option<Vec<usize>> {
        Some(self.goals.clone())
    }

    fn predecessors(&self, vertex: &usize) -> Option<impl IntoIterator<Item = (usize, usize, C)>> {
        let edges = self.edges.iter().enumerate();
        Some(
            edges.filter_map(|(edge, &(from, to, cost))| {
                (to == *vertex).then_some((edge, from, cost))
            }),
        )
    }
}
