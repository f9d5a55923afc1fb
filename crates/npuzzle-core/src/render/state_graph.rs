//! The whole of a small state space.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::draw::Draw;
use super::figure::{Figure, label};

/// The most arrows drawn, as a multiple of the most states.
const ACTIONS_PER_STATE: usize = 8;

/// The states nearest to the start, in breadth-first order, and the actions between them.
#[derive(Clone, Debug, Default)]
pub(super) struct StateGraph {
    pub figures: Vec<Figure>,
    pub distances: Vec<usize>,
    pub goals: BTreeSet<usize>,
    pub actions: BTreeMap<(usize, usize), String>,
    /// Whether there are more states or actions than these.
    pub is_cut: bool,
}

impl StateGraph {
    pub fn explore<P: Draw>(problem: &P, most_states: usize) -> Self {
        let mut states = vec![problem.start()];
        let mut numbers = HashMap::from([(problem.start(), 0)]);
        let mut space = Self { distances: vec![0], ..Self::default() };
        while let Some(state) = states.get(space.figures.len()).cloned() {
            let from = space.figures.len();
            space.figures.push(problem.figure(&state).small());
            space.goals.extend(problem.is_goal(&state).then_some(from));
            for (action, child, _) in problem.successors(&state) {
                if states.len() < most_states && !numbers.contains_key(&child) {
                    numbers.insert(child.clone(), states.len());
                    states.push(child.clone());
                    space.distances.push(space.distances[from] + 1);
                }
                let has_room = space.actions.len() < most_states.saturating_mul(ACTIONS_PER_STATE);
                let Some(&to) = numbers.get(&child).filter(|_| has_room) else {
                    space.is_cut = true;
                    continue;
                };
                space.actions.insert((from, to), label(&problem.label(&action)));
            }
        }
        space
    }

    pub fn find(&self, figure: &Figure) -> Option<usize> {
        let figure = figure.small();
        self.figures.iter().position(|known| *known == figure)
    }
}
