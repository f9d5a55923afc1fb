//! A set of tables and an automaton, ready to search with.

use std::sync::Arc;

use super::automaton::Automaton;
use super::node::{MAX_VIEWS, Node, View};
use super::plan::Plan;
use crate::run::StopReason;
use crate::tiles::tables::{Family, Layout, Placement, Symmetry, Table, TableCache, members};
use crate::tiles::task::Task;

/// Which of a tier's viewpoints a search uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "long-proofs", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Choice(pub [usize; MAX_VIEWS]);

impl Choice {
    /// Those that do best on the whole.
    pub const FIRST: Self = Self([0, 1]);
}

pub(crate) struct Tier {
    pub family: Family,
    /// Its position among the family's plans.
    pub rung: usize,
    pub viewpoints: Vec<Viewpoint>,
    pub automaton: Arc<Automaton>,
}

/// One way to estimate a board: lay it down by a symmetry of the goal, and add up these tables.
#[derive(Clone)]
pub(crate) struct Viewpoint {
    pub symmetry: Symmetry,
    /// The smallest pattern first.
    pub tables: Vec<Arc<Table>>,
}

impl Tier {
    pub fn new(
        family: Family,
        rung: usize,
        plan: &Plan,
        cache: &TableCache,
        task: Task<'_>,
    ) -> Result<Self, StopReason> {
        let automaton = Automaton::new(family.size, plan.automaton_depth, task)?;
        let mut partitions = Vec::new();
        for partition in &plan.partitions {
            // The largest is built first, while the least else is held.
            let mut patterns = partition.clone();
            patterns.sort_by_key(|pattern| pattern.tiles());
            let tables = patterns.iter().rev().map(|&pattern| cache.table(pattern, task));
            let mut tables = tables.collect::<Result<Vec<_>, _>>()?;
            tables.reverse();
            partitions.push(tables);
        }
        let viewpoints = partitions.iter().flat_map(|tables| {
            family.symmetries().map(|symmetry| Viewpoint { symmetry, tables: tables.clone() })
        });
        Ok(Self { family, rung, viewpoints: viewpoints.collect(), automaton: automaton.into() })
    }

    /// The tier with only the chosen viewpoints, of those that it has, as a search needs it.
    pub fn narrowed(&self, choice: Choice) -> Self {
        let viewpoints = choice.0.iter().filter_map(|&view| self.viewpoints.get(view)).cloned();
        Self { viewpoints: viewpoints.collect(), automaton: self.automaton.clone(), ..*self }
    }

    /// The node of a board.
    pub fn root(&self, layout: &Layout) -> Node {
        let blank =
            layout.iter().take_while(|&&tile| usize::from(tile) != self.family.blank).count();
        let automaton_state = self.automaton.start(blank);
        let mut root =
            Node { automaton_state, blank: blank as u8, layout: *layout, ..Node::default() };
        for (view, viewpoint) in root.views.iter_mut().zip(&self.viewpoints) {
            *view = viewpoint.view(self.family, layout);
        }
        root
    }
}

impl Viewpoint {
    fn view(&self, family: Family, layout: &Layout) -> View {
        let mut cells = Layout::default().map(usize::from);
        for (cell, &tile) in layout.iter().enumerate().take(family.size.cells()) {
            cells[self.symmetry.cell(tile.into())] = self.symmetry.cell(cell);
        }
        let blank = cells[family.blank];
        let mut view = View::default();
        view.summary.blank = blank as u8;
        let tiles = self.tables.iter().flat_map(|table| members(table.pattern.homes));
        view.cells.iter_mut().zip(tiles).for_each(|(cell, tile)| *cell = cells[tile] as u8);
        for (index, table) in self.tables.iter().enumerate() {
            let placement = Placement::new(members(table.pattern.homes).map(|tile| cells[tile]));
            view.summary.estimate += table.distance(placement, blank);
            view.summary.marks |= u8::from(table.mark(placement, blank)) << index;
        }
        view
    }
}
