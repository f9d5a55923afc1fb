//! One thread's depth-first search, a batch at a time.

#[cfg(all(test, feature = "long-proofs"))]
mod simulation;

use std::collections::HashSet;
use std::convert::Infallible;
use std::ops::ControlFlow;

use super::kernels::{Batch, Instructions, Stack};
use super::node::TileNode;
use super::pass::{Pass, Role};
use super::queue::{Loan, Queue, UNITS_PER_THREAD, Unit};
use crate::lists::FastHash;
use crate::run::{Budget, Statistics, StopReason};
use crate::tiles::puzzle::Move;
use crate::tiles::task::Task;

/// After this many nodes a thread adds its counts to the others', looks at the clock, and divides
/// its work if another is idle.
const NODES_BETWEEN_CHECKS: u64 = 2048;
/// At every this many checks it tells the queue what is left of its work.
const CHECKS_BETWEEN_UPDATES: u32 = 512;

/// Takes a solution, and says whether to go on.
pub(super) type Visit<'v> = &'v mut dyn FnMut(&[Move]) -> ControlFlow<()>;

impl Pass<'_> {
    /// Searches the queue's units on the task's threads, until the first solution or the end.
    /// `on_update` is called a few times a second by each.
    pub fn search(
        &self,
        instructions: Instructions,
        queue: &Queue,
        task: Task<'_>,
        on_update: &(dyn Fn() + Sync),
    ) {
        let Ok(()) = task.on_each_thread(|| {
            Searcher::new(self, instructions, queue, task.budget, on_update).run(&mut |moves| {
                queue.end(Ok(Some(moves.to_vec())));
                ControlFlow::Break(())
            });
            Ok::<_, Infallible>(())
        });
    }
}

pub(super) struct Searcher<'a> {
    pass: &'a Pass<'a>,
    stack: Box<dyn Stack + 'a>,
    /// The units that the nodes on the stack descend from.
    units: Vec<Unit>,
    queue: &'a Queue,
    budget: &'a Budget,
    on_update: &'a dyn Fn(),
    /// The counts that are not in the queue's effort yet.
    counts: Statistics,
    checks: u32,
}

impl<'a> Searcher<'a> {
    pub fn new(
        pass: &'a Pass<'a>,
        instructions: Instructions,
        queue: &'a Queue,
        budget: &'a Budget,
        on_update: &'a dyn Fn(),
    ) -> Self {
        let (stack, counts) = (instructions.stack(pass), Statistics::default());
        Self { pass, stack, units: Vec::new(), queue, budget, on_update, counts, checks: 0 }
    }

    /// Gives `visit` the solutions in unit after unit, until it breaks or the pass is over.
    pub fn run(mut self, visit: Visit<'_>) {
        while let Some((loan, units)) = self.queue.borrow(self.budget) {
            self.take(units);
            let flow = self.search_above(0, Some(loan), visit);
            self.queue.effort.add(&std::mem::take(&mut self.counts));
            if flow.is_break() {
                if let Some(Err(_)) = self.queue.ending() {
                    self.queue.update(loan, self.unsearched());
                }
                return;
            }
            self.queue.finish(loan);
        }
    }

    /// Fills the empty stack, so that the first unit is searched first.
    fn take(&mut self, units: Vec<Unit>) {
        self.units.clear();
        units.into_iter().rev().for_each(|unit| self.push(unit));
    }

    fn push(&mut self, unit: Unit) {
        if let Some(node) = self.pass.follow(&unit) {
            self.stack.push(&TileNode { unit: self.units.len() as u8, ..node });
        }
        self.units.push(unit);
    }

    /// Searches until the stack is down to `floor`. With a `loan` it may give work away.
    fn search_above(
        &mut self,
        floor: usize,
        loan: Option<Loan>,
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        let is_storing = self.pass.filter(Role::Store).is_some();
        let (mut targets, mut retraced) = (Vec::new(), HashSet::with_hasher(FastHash));
        while self.stack.height() > floor {
            let most = self.allowance()?.min(self.stack.height() - floor);
            let batch = self.stack.expand(most, &mut targets);
            self.count(batch);
            while let Some(target) = targets.pop() {
                let is_new = !is_storing && retraced.insert((target.unit, target.moves));
                if is_new && self.retrace(&target, visit).is_break() {
                    // They hold solutions that nobody has heard of yet.
                    targets.iter().chain([&target]).for_each(|node| self.stack.push(node));
                    return ControlFlow::Break(());
                }
            }
            if self.counts.expanded >= NODES_BETWEEN_CHECKS {
                self.check(loan);
            }
        }
        ControlFlow::Continue(())
    }

    /// Visits the way to `target`. A node remembers only the first moves after its unit, so the rest
    /// are found by searching again from there, which is a tiny part of the tree.
    fn retrace(&mut self, target: &TileNode, visit: Visit<'_>) -> ControlFlow<()> {
        let walk = self.walk_to(target);
        if walk.len() == usize::from(target.depth) {
            return visit(&walk);
        }
        let floor = self.stack.height();
        self.push(walk);
        let flow = self.search_above(floor, None, visit);
        self.stack.truncate(floor);
        self.units.pop();
        flow
    }

    /// The walk to a node, or to its last ancestor that it remembers.
    fn walk_to(&self, node: &TileNode) -> Unit {
        self.units[usize::from(node.unit)].iter().copied().chain(node.moves.moves()).collect()
    }

    /// Units that hold all these nodes.
    fn units_of(&self, nodes: impl Iterator<Item = TileNode>) -> Vec<Unit> {
        let mut seen = HashSet::with_hasher(FastHash);
        let distinct = nodes.filter(|node| seen.insert((node.unit, node.moves)));
        distinct.map(|node| self.walk_to(&node)).collect()
    }

    fn unsearched(&self) -> Vec<Unit> {
        self.units_of((0..self.stack.height()).rev().map(|index| self.stack.node(index)))
    }

    /// Gives away every other node from the bottom of the stack, where the largest trees are.
    fn divide(&mut self, idle_threads: usize) {
        let nodes: Vec<_> = (0..self.stack.height()).map(|index| self.stack.node(index)).collect();
        let given = || nodes.iter().skip(1).step_by(2).take(idle_threads * UNITS_PER_THREAD / 2);
        self.queue.give(self.units_of(given().copied()));
        let given: HashSet<_, FastHash> = given().map(|node| (node.unit, node.moves)).collect();
        self.stack.truncate(0);
        for node in nodes.iter().filter(|node| !given.contains(&(node.unit, node.moves))) {
            self.stack.push(node);
        }
    }

    fn count(&mut self, batch: Batch) {
        self.counts.generated += batch.generated as u64;
        self.counts.expanded += batch.expanded as u64;
        self.counts.peak_stored = self.counts.peak_stored.max(self.stack.height() as u64);
    }

    /// How many nodes the next batch may have. It breaks once the pass is over.
    fn allowance(&self) -> ControlFlow<(), usize> {
        let left = self.budget.nodes_left(self.queue.effort.expanded() + self.counts.expanded);
        if left == Some(0) {
            self.queue.end(Err(StopReason::Nodes));
        }
        match self.queue.ending() {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(
                left.and_then(|left| left.try_into().ok()).unwrap_or(usize::MAX),
            ),
        }
    }

    fn check(&mut self, loan: Option<Loan>) {
        self.queue.effort.add(&std::mem::take(&mut self.counts));
        if let Err(reason) = self.budget.check_clock() {
            self.queue.end(Err(reason));
        }
        let Some(loan) = loan else { return };
        if let idle_threads @ 1.. = self.queue.demand() {
            self.divide(idle_threads);
        }
        self.checks = (self.checks + 1) % CHECKS_BETWEEN_UPDATES;
        if self.checks == 0 {
            self.queue.update(loan, self.unsearched());
            (self.on_update)();
        }
    }
}

impl Drop for Searcher<'_> {
    /// If a listener panics, the other threads must not wait for this one's units.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.queue.end(Err(StopReason::Cancelled));
        }
    }
}
