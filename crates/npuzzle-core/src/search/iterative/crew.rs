//! One pass of an iterative search on several threads.
//!
//! Each thread runs the usual loop in short slices. Between two, it hands its shallowest waiting
//! node to a thread that has none, with the path that leads there.

use std::hash::BuildHasher;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use super::{Iterative, PathNode};
use crate::model::{Arithmetic, Heuristic, Problem};
use crate::run::{Budget, ReportFor, Statistics, StopReason};
use crate::search::context::{Context, Findings};
use crate::search::error::{Interruption, SearchError};
use crate::search::{Options, Search};
use crate::system::threads::{Pool, lock, wait};

/// The nodes of a slice. A pass that ends within its first stays on one thread.
const SLICE: u64 = 512;
const LONGEST_WAIT: Duration = Duration::from_millis(5);

type Hand<'a, P, H, B> = Iterative<P, &'a P, &'a H, (), B>;

pub(in crate::search) fn run_on_threads<P, H>(
    search: &Search<H, (), impl BuildHasher + Clone + Send>,
    problem: &P,
    threads: usize,
) -> Result<ReportFor<P>, SearchError>
where
    P: Problem<State: Send, Action: Send> + Sync,
    H: Heuristic<P> + Sync,
{
    let mut options = search.options.clone();
    let nodes = options.limits.nodes.take().unwrap_or(u64::MAX);
    options.limits.memory = Budget::start(&options.limits).memory_part(threads as u64);
    let member = |options: Options| {
        Iterative::start(
            Context::new(problem, &search.heuristic, (), options)?,
            search.hasher.clone(),
        )
    };
    let helpers = (1..threads).map(|_| member(options.clone())).collect::<Result<_, _>>()?;
    let mut crew = Crew { helpers, pool: Pool::new(threads - 1), nodes };
    let mut leader = member(options)?;
    let ending = leader.deepen(|leader| crew.finish_pass(leader));
    for helper in &crew.helpers {
        let (total, part) = (&mut leader.context.meter.statistics, helper.context.meter.statistics);
        let peak_stored = total.peak_stored + part.peak_stored;
        total.absorb(&part);
        *total = Statistics { peak_stored, ..*total };
    }
    leader.context.report(Findings::new(ending, leader.lower_bound))
}

struct Crew<'a, P: Problem, H, B> {
    helpers: Vec<Hand<'a, P, H, B>>,
    pool: Pool,
    /// The nodes that all may still expand.
    nodes: u64,
}

/// What the threads of a pass share.
struct Exchange<P: Problem> {
    desk: Mutex<Desk<P>>,
    changed: Condvar,
}

struct Desk<P: Problem> {
    /// Paths whose last node is still to be searched.
    offers: Vec<Vec<PathNode<P>>>,
    busy: usize,
    idle: usize,
    nodes: u64,
    /// The path to a goal, or why the pass was cut short.
    ending: Option<Result<Vec<PathNode<P>>, Interruption>>,
}

impl<P, H, B> Crew<'_, P, H, B>
where
    P: Problem<State: Send, Action: Send> + Sync,
    H: Heuristic<P> + Sync,
    B: BuildHasher + Send,
{
    /// Does the work of [`Iterative::next_goal`] for the leader, whose pass has begun.
    fn finish_pass(&mut self, leader: &mut Hand<'_, P, H, B>) -> Result<bool, Interruption> {
        for helper in &mut self.helpers {
            helper.join(leader)?;
        }
        let desk = Desk { offers: Vec::new(), busy: 1, idle: 0, nodes: self.nodes, ending: None };
        let exchange = Exchange { desk: Mutex::new(desk), changed: Condvar::new() };
        let helpers = self.helpers.len();
        let unemployed = Mutex::new(self.helpers.iter_mut());
        let take = || lock(&unemployed).next();
        let help = || take().into_iter().for_each(|helper| exchange.serve(helper));
        self.pool.host(&help, |job| {
            if exchange.run_slice(leader) {
                job.invite(helpers);
                while exchange.run_slice(leader) {}
            }
            exchange.serve(leader);
        });

        for helper in &mut self.helpers {
            leader.hear(helper);
        }
        let mut desk = lock(&exchange.desk);
        self.nodes = desk.nodes;
        let Some(path) = desk.ending.take().transpose()? else { return Ok(false) };
        leader.path = path;
        Ok(true)
    }
}

impl<P: Problem> Exchange<P> {
    /// Searches the offers of other threads until the pass ends.
    fn serve(&self, member: &mut Hand<'_, P, impl Heuristic<P>, impl BuildHasher>) {
        while let Some(path) = self.next_offer() {
            member.adopt(path);
            while self.run_slice(member) {}
        }
    }

    fn next_offer(&self) -> Option<Vec<PathNode<P>>> {
        let mut desk = lock(&self.desk);
        desk.idle += 1;
        while desk.offers.is_empty() && desk.busy > 0 && desk.ending.is_none() {
            desk = wait(&self.changed, desk, LONGEST_WAIT);
        }
        desk.idle -= 1;
        let offer = desk.offers.pop().filter(|_| desk.ending.is_none())?;
        desk.busy += 1;
        Some(offer)
    }

    /// Runs a busy member for a slice, and says whether it is still busy.
    fn run_slice(&self, member: &mut Hand<'_, P, impl Heuristic<P>, impl BuildHasher>) -> bool {
        let _ends_pass = EndOnPanic(self);
        let granted = {
            let mut desk = lock(&self.desk);
            let granted = desk.nodes.min(SLICE);
            desk.nodes -= granted;
            granted
        };
        let before = member.context.meter.statistics.expanded;
        member.context.meter.end_slice_after(granted);
        let found = if member.pending.is_empty() { Ok(false) } else { member.next_goal() };

        let mut desk = lock(&self.desk);
        desk.nodes += granted - (member.context.meter.statistics.expanded - before);
        match found {
            Err(Interruption::Paused(_)) if granted > 0 && desk.ending.is_none() => {
                self.share(&mut desk, member);
                return true;
            }
            Ok(false) => {}
            Ok(true) => desk.ending = Some(Ok(member.path.clone())),
            Err(Interruption::Paused(_)) => {
                _ = desk.ending.get_or_insert(Err(StopReason::Nodes.into()))
            }
            Err(interruption) => _ = desk.ending.get_or_insert(Err(interruption)),
        }
        desk.busy -= 1;
        self.changed.notify_all();
        false
    }

    fn share<H, B>(&self, desk: &mut MutexGuard<'_, Desk<P>>, member: &mut Hand<'_, P, H, B>) {
        while desk.offers.len() < desk.idle && member.pending.len() > 1 {
            let frame = member.pending.remove(0);
            desk.offers.push(member.path[..frame.depth].iter().cloned().chain([frame]).collect());
            self.changed.notify_one();
        }
    }
}

/// Keeps the others from waiting for a thread whose problem has panicked.
struct EndOnPanic<'a, P: Problem>(&'a Exchange<P>);

impl<P: Problem> Drop for EndOnPanic<'_, P> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.desk).ending = Some(Err(StopReason::Cancelled.into()));
        }
    }
}

impl<P: Problem, H: Heuristic<P>, B: BuildHasher> Hand<'_, P, H, B> {
    /// Enters the leader's pass, with nothing to do yet.
    fn join(&mut self, leader: &Hand<'_, P, H, B>) -> Result<(), StopReason> {
        (self.bound, self.next_bound) = (leader.bound, None);
        let root = self.context.problem.start();
        self.table.as_mut().map_or(Ok(()), |table| table.begin_pass(self.context.problem, &root))
    }

    fn adopt(&mut self, mut path: Vec<PathNode<P>>) {
        self.shorten_path(0);
        self.closest.clear();
        self.pending = Vec::from_iter(path.pop());
        path.into_iter().for_each(|frame| self.lengthen_path(frame));
    }

    /// Takes in what a helper has cut off.
    fn hear(&mut self, helper: &mut Hand<'_, P, H, B>) {
        let bounds = self.next_bound.into_iter().chain(helper.next_bound.take());
        self.next_bound = bounds.min_by_key(|bound| bound.priority);
        self.least_cut =
            helper.least_cut.take().map(|cut| cut.at_most(self.least_cut)).or(self.least_cut);
    }
}
