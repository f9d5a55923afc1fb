//! Iterative deepening: pass after pass, until a solution is found that is proved to be shortest.

use std::collections::HashMap;
use std::sync::Arc;

use super::Engine;
use super::effort::Effort;
use super::kernel::Lenses;
use super::ladder::Ladder;
use super::pass::{Pass, Queue};
use super::split::BYTES_PER_UNIT;
use super::stage::{Stage, tune};
use crate::run::{Statistics, StopReason};
use crate::tiles::pdb::{Frame, Layout};
use crate::tiles::{Move, Puzzle, Task};

/// About how many times larger a pass is than the same one at the bound before.
const GROWTH: u64 = 6;

/// A full pass smaller than this is cheaper than the probes that might save it.
const SMALLEST_PROBED: u64 = 1000;

/// A pass smaller than this is over before other threads could help.
const SMALLEST_SPLIT: u64 = 50_000;

/// How a search for a shortest solution ended.
#[derive(Debug)]
pub(crate) struct Proof {
    /// A shortest solution, or why none was found.
    pub result: Result<Vec<Move>, StopReason>,
    pub lower_bound: u32,
    pub statistics: Statistics,
}

/// A proof under way.
struct Prover<'a> {
    engine: &'a Engine,
    ladder: Arc<Ladder>,
    layout: Layout,
    task: Task<'a>,
    stage: Stage,
    effort: Effort,
    /// The size of the last pass with each reserve.
    sizes: HashMap<u8, u64>,
}

impl Engine {
    /// Finds a shortest solution of a solvable puzzle, whose goal has this `frame`.
    ///
    /// It stops for [`StopReason::Depth`] once it has proved that none is within the depth limit.
    pub fn prove(&self, puzzle: &Puzzle, frame: &Frame, task: Task<'_>) -> Proof {
        let mut prover = Prover {
            engine: self,
            ladder: self.ladder(frame.family),
            layout: frame.layout(puzzle.board()),
            task,
            stage: Stage::full(manhattan(puzzle)),
            effort: Effort::default(),
            sizes: HashMap::new(),
        };
        let result = prover.deepen().map(|moves| frame.restore(&moves));
        Proof {
            result,
            lower_bound: prover.stage.bound.into(),
            statistics: prover.effort.statistics(),
        }
    }
}

fn manhattan(puzzle: &Puzzle) -> u16 {
    let tiles = puzzle.board().tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
    tiles.map(|(cell, &tile)| puzzle.size().distance(cell, puzzle.home(tile)) as u16).sum()
}

impl Prover<'_> {
    fn deepen(&mut self) -> Result<Vec<Move>, StopReason> {
        let (engine, task) = (self.engine, self.task);
        let mut tier = self.ladder.tier(0, &engine.shelf, task)?;
        loop {
            let lenses = Lenses::new(&tier);
            let root = tier.root(&self.layout, &tier.automaton);
            if root.estimate() > self.stage.bound {
                self.stage = Stage::full(root.estimate());
            }
            tier = loop {
                task.budget.check_clock()?;
                if task
                    .budget
                    .limits
                    .depth
                    .is_some_and(|depth| usize::from(self.stage.bound) > depth)
                {
                    return Err(StopReason::Depth);
                }
                let best = self.ladder.tier(self.forecast(self.stage), &engine.shelf, task)?;
                if best.rung != tier.rung {
                    break best;
                }
                let (stage, effort, instructions) = (self.stage, &self.effort, engine.instructions);
                let before = effort.expanded();
                let found = self.run(&Pass {
                    tier: &tier,
                    lenses: &lenses,
                    root: &root,
                    stage,
                    effort,
                    instructions,
                });
                let size = effort.expanded() - before;
                if size > 3_000_000 && tune("LOG", "0")[0] > 0 {
                    eprintln!("{stage:?} {size} {:?}", task.budget.elapsed());
                }
                self.ladder.spend(size);
                if let Some(moves) = found? {
                    return Ok(moves);
                }
                self.advance(size);
            };
        }
    }

    fn run(&self, pass: &Pass<'_>) -> Result<Option<Vec<Move>>, StopReason> {
        let queue = Queue::new(pass.units(self.units_wanted(), self.task)?);
        let searched = pass.search(&queue, self.task, &|| {});
        queue.solution().map_or(searched.map(|()| None), |moves| Ok(Some(moves.to_vec())))
    }

    /// Goes on to the next stage after a fruitless pass of `size` nodes.
    fn advance(&mut self, size: u64) {
        self.sizes.insert(self.stage.reserve, size);
        self.stage = self.stage.next();
        if self.forecast(Stage::full(self.stage.bound)) < SMALLEST_PROBED {
            self.stage = Stage::full(self.stage.bound);
        }
    }

    fn forecast(&self, stage: Stage) -> u64 {
        GROWTH * self.sizes.get(&stage.reserve).unwrap_or(&0)
    }

    fn units_wanted(&self) -> usize {
        let forecast = self.forecast(self.stage);
        if forecast < SMALLEST_SPLIT {
            return 1;
        }
        let room = self
            .task
            .budget
            .limits
            .memory
            .map_or(u64::MAX, |most| most.saturating_sub(self.engine.shelf.bytes()));
        let per = tune("PER", "2000")[0] as u64;
        (forecast / per).clamp(64, 1 << 20).min(room / BYTES_PER_UNIT / 2) as usize
    }
}
