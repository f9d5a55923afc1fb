//! The tuned optimal solver for other rules than the usual: IDA* on tables of abstractions, with a
//! transposition table. `docs/rules.md` explains it.

mod descent;
mod pass;
mod plan;
mod proof;
mod tier;
mod tiers;
mod transpositions;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use proof::Proof;
use tiers::Tiers;

use crate::run::StopReason;
use crate::search::Optima;
use crate::system::threads::lock;
use crate::tiles::puzzle::{Board, Move, Puzzle, Solution, Word};
use crate::tiles::tables::abstraction::{Abstraction, Vertex};
use crate::tiles::tables::{Layout, Symmetry, TableCache};
use crate::tiles::task::Task;

/// Receives shortest solutions, until it breaks.
type Visitor<'a> = &'a mut dyn FnMut(Solution) -> ControlFlow<()>;

/// Goals with tiles that are alike are countless, so the tables of only this many are kept.
const MOST_GOALS: usize = 16;

type TiersByGoal<W> = Mutex<HashMap<Abstraction, Arc<Tiers<W>>>>;

/// The tables of the goals that have been asked for, kept from one solve to the next.
#[derive(Default)]
pub(crate) struct VariantEngine {
    narrow: TiersByGoal<u64>,
    wide: TiersByGoal<u128>,
}

/// A puzzle, laid down so that goals that are flips or renamings of each other share tables.
pub(crate) struct Variant<'a> {
    puzzle: &'a Puzzle,
    symmetry: Symmetry,
    goal: Abstraction,
    /// The kind in each cell of the start.
    start: Layout,
    blank: usize,
}

impl<'a> Variant<'a> {
    /// Lays `puzzle` down, or returns `None` if tables do not serve its shape.
    pub fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let (size, reduced) = (puzzle.size(), puzzle.reduced());
        let upright = Abstraction::of(&reduced)?;
        let (symmetry, goal) = Symmetry::all(size)
            .map(|symmetry| (symmetry, upright.laid_down(symmetry)))
            .min_by_key(|&(_, goal)| (goal.size.columns(), goal))?;
        let mut start = Layout::default();
        for (cell, &tile) in reduced.board().tiles().iter().enumerate() {
            start[symmetry.cell(cell)] = goal.kinds[symmetry.cell(reduced.home(tile))];
        }
        Some(Self { puzzle, symmetry, goal, start, blank: symmetry.cell(puzzle.board().blank()) })
    }

    fn is_narrow(&self) -> bool {
        self.goal.size.cells() <= u64::MOST_CELLS
    }
}

impl VariantEngine {
    /// A shortest solution of a solvable puzzle, or the bound that was reached. A `visitor` gets
    /// every shortest solution.
    pub fn prove(
        &self,
        variant: &Variant<'_>,
        cache: &TableCache,
        task: Task<'_>,
        visitor: Option<Visitor<'_>>,
    ) -> Optima<Board, Move, u32> {
        if variant.is_narrow() {
            Proof::new(variant, &tiers(&self.narrow, variant), cache, task).run(visitor)
        } else {
            Proof::new(variant, &tiers(&self.wide, variant), cache, task).run(visitor)
        }
    }

    /// Climbs through every tier that fits in the memory limit.
    pub fn prepare(
        &self,
        variant: &Variant<'_>,
        cache: &TableCache,
        task: Task<'_>,
    ) -> Result<(), StopReason> {
        if variant.is_narrow() {
            tiers(&self.narrow, variant).prepare(cache, task)
        } else {
            tiers(&self.wide, variant).prepare(cache, task)
        }
    }
}

fn tiers<W: Vertex>(known: &TiersByGoal<W>, variant: &Variant<'_>) -> Arc<Tiers<W>> {
    let mut known = lock(known);
    if known.len() >= MOST_GOALS && !known.contains_key(&variant.goal) {
        known.clear();
    }
    known.entry(variant.goal).or_insert_with(|| Arc::new(Tiers::new(variant.goal))).clone()
}
