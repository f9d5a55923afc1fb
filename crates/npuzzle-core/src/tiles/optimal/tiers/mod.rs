//! Moving up through a family's tiers as its boards turn out to be worth it.
//!
//! A tier is taken up once the family's searches, the coming pass included, have cost as much as
//! the tier will, times its plan's patience. So an easy board never waits, and a hard one or a long
//! batch loses only a bounded share of its time to having started low.

mod plan;
mod tier;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use plan::{Plan, Price, plans};
pub(super) use tier::Tier;
pub(crate) use tier::TierIndex;

use super::automaton::Automaton;
use super::pass::Toward;
use crate::run::{Budget, StopReason};
use crate::system::threads::lock;
use crate::tiles::puzzle::Size;
use crate::tiles::tables::{Family, Source, TableCache};
use crate::tiles::task::{Registry, Task};

/// No tier is cheaper than this many nodes, so until then none is priced.
const FIRST_REVIEW: u64 = 30_000;

/// A cautious figure for the nodes that one thread expands in a second.
pub(super) const NODES_PER_SECOND: f64 = 15e6;

/// Tables toward a start serve few boards, so no more than this is built for one. On 5x5 that allows
/// one table of seven tiles beside those that the goal has.
const MOST_BUILT_FOR_START: u64 = 700_000_000;

/// The listener is told before a tier writes more than this to disk. A batch may take up several.
#[cfg(feature = "storage")]
const MOST_STORED_UNANNOUNCED: u64 = 400_000_000;

/// The pass that a tier is wanted for.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    /// The nodes that it is expected to expand.
    pub nodes: u64,
    pub toward: Toward,
    /// Whether the limits only cut the work into runs.
    pub is_resumable: bool,
}

pub(crate) struct Tiers {
    pub cache: TableCache,
    automata: Registry<(Size, usize), Automaton>,
    families: Mutex<HashMap<Family, Arc<Account>>>,
    /// The memory that is promised to the tiers being made.
    reserved: AtomicU64,
}

/// The tier that a family has, and what its searches have cost.
struct Account {
    family: Family,
    plans: Vec<Plan>,
    current: Mutex<Option<Arc<Tier>>>,
    /// Held while a tier is made ready. Other searches go on with the current one meanwhile.
    upgrading: Mutex<()>,
    spent: AtomicU64,
    next_review: AtomicU64,
}

impl Tiers {
    pub fn new(cache: TableCache) -> Self {
        Self {
            cache,
            automata: Registry::default(),
            families: Mutex::default(),
            reserved: AtomicU64::new(0),
        }
    }

    /// Takes up each tier that fits in the memory limit, the weakest first. On 5x5, whose families
    /// share most of their tables, it adds those toward every start.
    pub fn prepare(&self, family: Family, task: Task<'_>) -> Result<(), StopReason> {
        let account = self.account(family);
        let _upgrading = account.upgrading.try_lock();
        let mut held = self.at_least(TierIndex { family, level: 0 }, task)?;
        for level in 1..account.plans.len() {
            held = self.at_least(TierIndex { family, level }, task)?;
        }
        if (family.size.rows(), family.size.columns()) == (5, 5) {
            let starts =
                (0..family.size.cells()).filter(|&blank| family.with_blank(blank).blank == blank);
            for start in starts.map(|blank| self.account(family.with_blank(blank))) {
                let price = |level| self.price(&start, level, true);
                let is_cheap = |&level: &usize| {
                    price(level).built <= MOST_BUILT_FOR_START
                        && self.fits(price(level), task.budget)
                };
                if let Some(level) = (0..=held.index.level).rfind(is_cheap) {
                    self.at_least(TierIndex { family: start.family, level }, task)?;
                }
            }
        }
        Ok(())
    }

    /// The bytes of the tables that are held or being made.
    pub(super) fn bytes(&self) -> u64 {
        self.cache.bytes() + self.reserved.load(Relaxed)
    }

    pub(super) fn spend(&self, family: Family, nodes: u64) {
        self.account(family).spent.fetch_add(nodes, Relaxed);
    }

    /// The best tier that is ready or worth making. `announce` hears of one before it is made.
    pub(super) fn best(
        &self,
        family: Family,
        demand: Demand,
        task: Task<'_>,
        announce: &dyn Fn(TierIndex),
    ) -> Result<Arc<Tier>, StopReason> {
        let account = self.account(family);
        let current = lock(&account.current).clone();
        let current = current.map_or_else(|| self.make(&account, 0, task), Ok)?;
        let effort = account.spent.load(Relaxed).saturating_add(demand.nodes);
        if effort < account.next_review.load(Relaxed) {
            return Ok(current);
        }
        let Ok(_upgrading) = account.upgrading.try_lock() else { return Ok(current) };

        // Under a limit on nodes the answer must not depend on what an earlier run has stored.
        let nodes = task.budget.nodes_left(0).filter(|_| !demand.is_resumable);
        let offers = (current.index.level + 1..account.plans.len()).map(|level| {
            let price = self.price(&account, level, nodes.is_none());
            (level, price, price.nodes * u64::from(account.plans[level].patience))
        });
        let (due, later): (Vec<_>, Vec<_>) = offers.partition(|&(.., due)| due <= effort);
        let next = later.iter().fold(effort.saturating_mul(2), |next, &(.., due)| next.min(due));
        account.next_review.store(next, Relaxed);
        let is_affordable = |price: Price| {
            let time = Duration::from_secs_f64(
                price.nodes as f64 / NODES_PER_SECOND / task.threads as f64,
            );
            (demand.toward == Toward::Goal || price.built <= MOST_BUILT_FOR_START)
                && nodes.is_none_or(|limit| price.nodes < limit)
                && task.budget.check_time_for(time).is_ok()
                && self.make_room(price, task.budget)
        };
        let Some(&(level, ..)) = due.iter().rfind(|&&(_, price, _)| is_affordable(price)) else {
            return Ok(current);
        };
        announce(TierIndex { family, level });
        match self.make(&account, level, task) {
            Err(StopReason::Memory) => Ok(current),
            made => made,
        }
    }

    /// That tier or a higher one, or else the highest that fits in the memory limit.
    pub(super) fn at_least(
        &self,
        index: TierIndex,
        task: Task<'_>,
    ) -> Result<Arc<Tier>, StopReason> {
        let account = self.account(index.family);
        let current = lock(&account.current).clone();
        let above = current.as_ref().map_or(0, |tier| tier.index.level + 1);
        let fits = |&level: &usize| self.make_room(self.price(&account, level, true), task.budget);
        match ((above..account.plans.len().min(index.level + 1)).rfind(fits), current) {
            (None, Some(current)) => Ok(current),
            (level, _) => self.make(&account, level.unwrap_or(0), task),
        }
    }

    /// That very tier, if it fits in the memory limit. Another process's views are numbered by it.
    #[cfg(feature = "long-proofs")]
    pub(super) fn exactly(
        &self,
        index: TierIndex,
        task: Task<'_>,
    ) -> Result<Arc<Tier>, StopReason> {
        let (account, tier) = (self.account(index.family), self.at_least(index, task)?);
        if tier.index == index {
            Ok(tier)
        } else if index.level < tier.index.level
            && self.fits(self.price(&account, index.level, true), task.budget)
        {
            self.make(&account, index.level, task)
        } else {
            Err(StopReason::Memory)
        }
    }

    fn make(
        &self,
        account: &Account,
        level: usize,
        task: Task<'_>,
    ) -> Result<Arc<Tier>, StopReason> {
        let (family, plan) = (account.family, &account.plans[level]);
        // The lowest tier takes less time than waking a thread, or pricing it, does.
        let is_tiny = level == 0 && account.plans.len() > 1;
        let task = Task { threads: if is_tiny { 1 } else { task.threads }, ..task };
        let price = if is_tiny { Price::default() } else { self.price(account, level, true) };
        #[cfg(feature = "storage")]
        if self.cache.store().is_some() && price.built > MOST_STORED_UNANNOUNCED {
            task.tell(&crate::tiles::task::Event::Storing {
                size: family.size,
                bytes: price.built,
            });
        }
        self.reserved.fetch_add(price.bytes, Relaxed);
        let tier = self.automaton(family.size, plan.automaton_depth, task).and_then(|automaton| {
            Tier::new(TierIndex { family, level }, plan, automaton, &self.cache, task)
        });
        self.reserved.fetch_sub(price.bytes, Relaxed);
        let (tier, mut current) = (Arc::new(tier?), lock(&account.current));
        if current.as_ref().is_none_or(|current| current.index.level < level) {
            *current = Some(tier.clone());
        }
        Ok(tier)
    }

    fn automaton(
        &self,
        size: Size,
        depth: usize,
        task: Task<'_>,
    ) -> Result<Arc<Automaton>, StopReason> {
        let make = || {
            self.automata
                .get_or_make((size, depth), task.budget, || Automaton::new(size, depth, task))
        };
        self.held_automaton(size, depth).map_or_else(make, Ok)
    }

    /// One of at least that depth.
    fn held_automaton(&self, size: Size, depth: usize) -> Option<Arc<Automaton>> {
        let held = self.automata.values().into_iter();
        held.filter(|held| held.size == size && held.depth >= depth).max_by_key(|held| held.depth)
    }

    fn account(&self, family: Family) -> Arc<Account> {
        let new = || Account {
            family,
            plans: plans(family),
            current: Mutex::default(),
            upgrading: Mutex::default(),
            spent: AtomicU64::new(0),
            next_review: AtomicU64::new(FIRST_REVIEW),
        };
        lock(&self.families).entry(family).or_insert_with(|| new().into()).clone()
    }

    fn price(&self, account: &Account, level: usize, counts_disk: bool) -> Price {
        let (size, plan) = (account.family.size, &account.plans[level]);
        let has_automaton = self.held_automaton(size, plan.automaton_depth).is_some();
        plan.price(size, has_automaton, |pattern| match self.cache.source(pattern) {
            Source::Disk if !counts_disk => Source::Building,
            source => source,
        })
    }

    fn fits(&self, price: Price, budget: &Budget) -> bool {
        budget.check_memory(self.bytes() + price.bytes).is_ok()
    }

    /// Whether a tier fits, if need be after dropping the families that no call is using. Those
    /// start again from their lowest tier, so that two do not take turns to drop each other.
    fn make_room(&self, price: Price, budget: &Budget) -> bool {
        if !self.fits(price, budget) && budget.check_memory(price.bytes).is_ok() {
            lock(&self.families).retain(|_, account| {
                let is_searching = |tier: &Arc<Tier>| Arc::strong_count(tier) > 1;
                Arc::strong_count(account) > 1
                    || lock(&account.current).as_ref().is_some_and(is_searching)
            });
        }
        self.fits(price, budget)
    }
}
