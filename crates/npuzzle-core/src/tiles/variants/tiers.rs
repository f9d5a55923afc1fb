//! Moving up through a goal's tiers as its boards turn out to be worth it.
//!
//! A tier is taken up once the goal's searches, the coming pass included, have cost half as much as
//! the tier will. So an easy board never waits, and a hard one or a long batch loses only a bounded
//! share of its time to having started low.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::descent::Exit;
use super::plan::{Plan, plans};
use super::tier::Tier;
use crate::run::StopReason;
use crate::system::threads::lock;
use crate::tiles::tables::abstraction::{Abstraction, DistanceTable, Vertex};
use crate::tiles::tables::{Source, TableCache};
use crate::tiles::task::Task;

/// No tier is cheaper than this many nodes, so until then none is priced.
const FIRST_REVIEW: u64 = 2_000;

/// The entries that are built, and that are read from a file, in the time of one node.
const BUILT_PER_NODE: u64 = 5;
const READ_PER_NODE: u64 = 150;
/// A cautious figure for the nodes that one thread expands in a second.
const NODES_PER_SECOND: f64 = 5e6;

pub(super) struct Tiers<W> {
    goal: Abstraction,
    pub exits: Vec<Vec<Exit<W>>>,
    plans: Vec<Plan>,
    current: Mutex<Option<Arc<Tier<W>>>>,
    /// Held while a tier is made ready. Other searches go on with the current one meanwhile.
    climbing: Mutex<()>,
    spent: AtomicU64,
    next_review: AtomicU64,
}

/// What it takes to make a tier ready: time in nodes, and memory beyond what is held.
#[derive(Clone, Copy, Default)]
struct Price {
    nodes: u64,
    bytes: u64,
}

impl<W: Vertex> Tiers<W> {
    pub fn new(goal: Abstraction) -> Self {
        Self {
            goal,
            exits: Exit::all(goal.graph()),
            plans: plans(goal),
            current: Mutex::default(),
            climbing: Mutex::default(),
            spent: AtomicU64::new(0),
            next_review: AtomicU64::new(FIRST_REVIEW),
        }
    }

    pub fn spend(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Relaxed);
    }

    /// The tier for a pass that is expected to expand `forecast` nodes.
    pub fn tier(
        &self,
        forecast: u64,
        cache: &TableCache,
        task: Task<'_>,
    ) -> Result<Arc<Tier<W>>, StopReason> {
        // The lowest tier is so small that a search makes its own rather than wait for another's.
        let current = lock(&self.current).clone();
        let current = current.map_or_else(|| self.climb(0, cache, task), Ok)?;
        let effort = self.spent.load(Relaxed).saturating_add(forecast);
        if effort < self.next_review.load(Relaxed) {
            return Ok(current);
        }
        let Ok(_climbing) = self.climbing.try_lock() else { return Ok(current) };
        let higher = current.index + 1..self.plans.len();
        let prices: Vec<_> = higher.map(|index| (index, self.price(index, cache, task))).collect();
        let cheapest = prices.iter().map(|(_, price)| price.nodes / 2).min().unwrap_or(u64::MAX);
        self.next_review.store(cheapest.min(effort.saturating_mul(2)), Relaxed);
        let is_worth_it = |&&(_, price): &&(usize, Price)| {
            price.nodes / 2 <= effort && self.can_afford(price, cache, task)
        };
        match prices.iter().rfind(is_worth_it).map(|&(index, _)| self.climb(index, cache, task)) {
            None | Some(Err(StopReason::Memory)) => Ok(current),
            Some(climbed) => climbed,
        }
    }

    /// Climbs as high as memory allows, through every tier on the way.
    pub fn prepare(&self, cache: &TableCache, task: Task<'_>) -> Result<(), StopReason> {
        let fits = |&index: &usize| self.fits(self.price(index, cache, task), cache, task);
        let mut tiers = (0..self.plans.len()).filter(fits);
        tiers.try_for_each(|index| self.climb(index, cache, task).map(drop))
    }

    /// Makes a tier ready, and returns it or a higher one that is ready already.
    fn climb(
        &self,
        index: usize,
        cache: &TableCache,
        task: Task<'_>,
    ) -> Result<Arc<Tier<W>>, StopReason> {
        let tier = Arc::new(Tier::new(self.goal, index, &self.plans[index], cache, task)?);
        let mut current = lock(&self.current);
        let higher = current.take().filter(|current| current.index > index);
        Ok(current.insert(higher.unwrap_or(tier)).clone())
    }

    fn price(&self, index: usize, cache: &TableCache, task: Task<'_>) -> Price {
        // Under a limit on nodes the answer must not depend on what an earlier run has stored.
        let is_repeatable = task.budget.nodes_left(0).is_some();
        let (mut price, mut scaffolding) = (Price::default(), 0);
        for &abstraction in self.plans[index].iter().flatten() {
            let bytes = abstraction.bytes().unwrap_or_default();
            price.nodes += match cache.distances_source(abstraction) {
                Source::Memory => continue,
                Source::Disk if !is_repeatable => bytes as u64 / READ_PER_NODE,
                Source::Disk | Source::Building => {
                    scaffolding = scaffolding.max(DistanceTable::scaffolding(bytes));
                    bytes as u64 / BUILT_PER_NODE
                }
            };
            price.bytes += bytes as u64;
        }
        Price { bytes: price.bytes + scaffolding, ..price }
    }

    fn fits(&self, price: Price, cache: &TableCache, task: Task<'_>) -> bool {
        task.budget.check_memory(cache.bytes() + price.bytes).is_ok()
    }

    /// Whether the limits leave room for a tier, and time to use it.
    fn can_afford(&self, price: Price, cache: &TableCache, task: Task<'_>) -> bool {
        let seconds = price.nodes as f64 / NODES_PER_SECOND / task.threads as f64;
        self.fits(price, cache, task)
            && task.budget.check_time_for(Duration::from_secs_f64(seconds)).is_ok()
            && task.budget.nodes_left(0).is_none_or(|limit| price.nodes < limit)
    }
}
