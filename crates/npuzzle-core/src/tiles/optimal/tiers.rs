//! Moving up through a family's tiers as its boards turn out to be worth it.
//!
//! A tier is taken up once the family's searches, the coming pass included, have cost as much as
//! the tier will, times its plan's patience. So an easy board never waits, and a hard one or a long
//! batch loses only a bounded share of its time to having started low.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::escort::{Escort, Rung};
use super::plan::{Plan, Price, plans};
use super::tier::Tier;
use crate::run::StopReason;
use crate::system::threads::lock;
use crate::tiles::tables::{Family, Source, TableCache};
use crate::tiles::task::Task;

/// No tier is cheaper than this many nodes, so until then none is priced.
const FIRST_REVIEW: u64 = 30_000;

/// A cautious figure for the nodes that one thread expands in a second.
const NODES_PER_SECOND: f64 = 15e6;

pub(crate) struct Tiers {
    family: Family,
    cache: Arc<TableCache>,
    plans: Vec<Plan>,
    current: Mutex<Option<Arc<Tier>>>,
    /// Held while a tier is made ready. Other searches go on with the current one meanwhile.
    climbing: Mutex<()>,
    spent: AtomicU64,
    next_review: AtomicU64,
}

impl Tiers {
    pub fn new(family: Family, cache: Arc<TableCache>) -> Self {
        Self {
            family,
            cache,
            plans: plans(family),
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
        task: Task<'_>,
        escort: &dyn Escort,
    ) -> Result<Arc<Tier>, StopReason> {
        let current = self.at_least(0, task)?;
        let effort = self.spent.load(Relaxed).saturating_add(forecast);
        if effort < self.next_review.load(Relaxed) {
            return Ok(current);
        }
        let Ok(_climbing) = self.climbing.try_lock() else { return Ok(current) };
        let mut higher =
            (current.rung + 1..self.plans.len()).map(|rung| (rung, self.price(rung, task)));
        let due =
            |(rung, price): (usize, Price)| price.nodes * u64::from(self.plans[rung].patience);
        let cheapest = higher.clone().map(due).min().unwrap_or(u64::MAX);
        self.next_review.store(cheapest.min(effort.saturating_mul(2)), Relaxed);
        let is_worth_it = |&(rung, price): &(usize, Price)| {
            due((rung, price)) <= effort && self.can_afford(price, task)
        };
        let Some((rung, _)) = higher.rfind(is_worth_it) else { return Ok(current) };
        escort.climbing(Rung { family: self.family, height: rung });
        match self.climb(rung, task) {
            Err(StopReason::Memory) => Ok(current),
            climbed => climbed,
        }
    }

    /// The tier on `rung` or a higher one, or else the highest that fits in the memory limit.
    pub fn at_least(&self, rung: usize, task: Task<'_>) -> Result<Arc<Tier>, StopReason> {
        let from = |lowest| lock(&self.current).clone().filter(|tier| tier.rung >= lowest);
        if let Some(tier) = from(rung) {
            return Ok(tier);
        }
        let _climbing = lock(&self.climbing);
        let fits = |&rung: &usize| {
            task.budget.check_memory(self.cache.bytes() + self.price(rung, task).bytes).is_ok()
        };
        let rung = (1..self.plans.len()).take(rung).rfind(fits).unwrap_or(0);
        from(rung).map_or_else(|| self.climb(rung, task), Ok)
    }

    /// Climbs as high as memory allows, through every tier on the way if they are stored.
    pub fn prepare(&self, task: Task<'_>) -> Result<(), StopReason> {
        let first = if self.cache.has_store() { 0 } else { self.plans.len() - 1 };
        (first..self.plans.len()).try_for_each(|rung| self.at_least(rung, task).map(drop))
    }

    fn climb(&self, rung: usize, task: Task<'_>) -> Result<Arc<Tier>, StopReason> {
        // The lowest tier takes less time than starting a thread does.
        let task = Task {
            threads: if rung == 0 && self.plans.len() > 1 { 1 } else { task.threads },
            ..task
        };
        let tier = Arc::new(Tier::new(self.family, rung, &self.plans[rung], &self.cache, task)?);
        *lock(&self.current) = Some(tier.clone());
        Ok(tier)
    }

    fn price(&self, rung: usize, task: Task<'_>) -> Price {
        // Under a limit on nodes the answer must not depend on what an earlier run has stored.
        let is_repeatable = task.budget.limits.nodes.is_some();
        self.plans[rung].price(self.family, |pattern| match self.cache.source(pattern) {
            Source::Disk if is_repeatable => Source::Building,
            source => source,
        })
    }

    /// Whether the limits leave room for a tier, and time to use it.
    fn can_afford(&self, price: Price, task: Task<'_>) -> bool {
        let budget = task.budget;
        let time =
            Duration::from_secs_f64(price.nodes as f64 / NODES_PER_SECOND / task.threads as f64);
        budget.check_memory(self.cache.bytes() + price.bytes).is_ok()
            && budget.limits.time.is_none_or(|limit| budget.elapsed() + time < limit)
            && budget.limits.nodes.is_none_or(|limit| price.nodes < limit)
    }
}
