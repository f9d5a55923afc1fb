//! The states that a beam is about to expand, in shares that any thread may work out.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;
use std::sync::{Arc, Mutex, TryLockError, Weak};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use crate::model::{Heuristic, Problem, Upcoming};
use crate::search::context::usual_heap_bytes;
use crate::system::threads::{Job, lock};

/// A share grows until it takes this long, so that it repays its locks and delays no stop.
const SHARE_TIME: Duration = Duration::from_micros(50);
const LARGEST_SHARE: usize = 32;
/// Under a memory limit, a share takes one parent for so many states that it has room for.
const STATES_PER_PARENT: usize = 8;
/// The pipeline is topped up to this many shares for each thread once it is half empty.
const SHARES_PER_THREAD: usize = 32;
/// Less work than this does not repay waking the helpers.
const LEAST_SHARED_TIME: Duration = Duration::from_micros(10);
/// A helper looks for work this long before it sleeps. One that is woken at every depth may be put
/// on the search's own core.
const LINGERING: Duration = Duration::from_micros(500);

/// An action, and its child's estimate if that was worked out ahead.
pub(super) type Estimated<P> = (<P as Problem>::Action, Option<<P as Problem>::Cost>);
pub(super) type EstimatedStep<P> = (Estimated<P>, <P as Problem>::State, <P as Problem>::Cost);

struct Share<P: Problem> {
    parents: Vec<Upcoming<P::State, P::Cost>>,
    /// A thread holds the lock while it works them out.
    progress: Mutex<Progress<P>>,
}

enum Progress<P: Problem> {
    Waiting,
    Done(Children<P>),
    Collected,
}

struct Children<P: Problem> {
    steps: Vec<Option<EstimatedStep<P>>>,
    /// Where each parent's steps end. The parents whose steps did not fit in the share have none.
    ends: Vec<usize>,
    /// What a parent took.
    node_time: Duration,
}

/// What all the threads see.
pub(super) struct Workshop<'a, P: Problem, H> {
    pub problem: &'a P,
    pub heuristic: &'a H,
    threads: usize,
    /// The most states that a share may hold. A parent takes two, and a child one.
    share_room: usize,
    /// A share that the search has passed over is gone, and costs nothing.
    waiting: Mutex<VecDeque<Weak<Share<P>>>>,
}

impl<'a, P: Problem, H: Heuristic<P>> Workshop<'a, P, H> {
    /// All its shares together take about `most_bytes` at most.
    pub fn new(problem: &'a P, heuristic: &'a H, threads: usize, most_bytes: Option<u64>) -> Self {
        let state_bytes = size_of::<Option<EstimatedStep<P>>>() + usual_heap_bytes(problem);
        let most_bytes = most_bytes.and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX);
        let share_room = most_bytes / (SHARES_PER_THREAD * threads) / state_bytes;
        Self { problem, heuristic, threads, share_room, waiting: Mutex::default() }
    }

    /// Works until no share has come for a while.
    pub fn help(&self) {
        let mut last = Instant::now();
        while last.elapsed() < LINGERING {
            match self.work() {
                true => last = Instant::now(),
                false => thread::yield_now(),
            }
        }
    }

    /// Works out the first share that waits, and says whether there was one.
    fn work(&self) -> bool {
        let Some(share) = lock(&self.waiting).pop_front() else { return false };
        if let Some(share) = share.upgrade() {
            let mut progress = lock(&share.progress);
            if let Progress::Waiting = *progress {
                *progress = Progress::Done(self.expand(&share.parents));
            }
        }
        true
    }

    /// The children of a share. While a helper has it, this thread works on later ones.
    fn collect(&self, share: &Share<P>) -> Children<P> {
        while matches!(share.progress.try_lock(), Err(TryLockError::WouldBlock)) {
            if !self.work() {
                thread::yield_now();
            }
        }
        let progress = mem::replace(&mut *lock(&share.progress), Progress::Collected);
        match progress {
            Progress::Done(children) => children,
            Progress::Waiting | Progress::Collected => self.expand(&share.parents),
        }
    }

    /// A step straight back gets no estimate, since the search will drop it.
    fn expand(&self, parents: &[Upcoming<P::State, P::Cost>]) -> Children<P> {
        let (mut steps, mut ends, started) = (Vec::new(), Vec::new(), Instant::now());
        let room = self.share_room - 2 * parents.len();
        'parents: for Upcoming { state, previous, estimate } in parents {
            for (action, child, cost) in self.problem.successors(state) {
                if steps.len() == room {
                    break 'parents;
                }
                let update = || self.heuristic.update(self.problem, *estimate, &action, &child);
                let estimate = (child != *previous).then(update);
                steps.push(Some(((action, estimate), child, cost)));
            }
            ends.push(steps.len());
        }
        let node_time = started.elapsed() / ends.len().max(1) as u32;
        Children { steps, ends, node_time }
    }
}

/// The search's own side: the shares in the order of its expansions.
pub(super) struct Pipeline<'a, P: Problem, H> {
    workshop: &'a Workshop<'a, P, H>,
    job: &'a Job<'a>,
    shares: VecDeque<Arc<Share<P>>>,
    /// How many parents of the first share have had their turn.
    passed: usize,
    /// The children of the first share, once they are collected.
    children: Option<Children<P>>,
    /// What a parent took in the last share that was collected.
    node_time: Duration,
}

impl<'a, P: Problem, H: Heuristic<P>> Pipeline<'a, P, H> {
    pub fn new(workshop: &'a Workshop<'a, P, H>, job: &'a Job<'a>) -> Self {
        let shares = VecDeque::new();
        Self { workshop, job, shares, passed: 0, children: None, node_time: Duration::ZERO }
    }

    /// Hands out more of the states that are `upcoming`, by place, if few are left.
    pub fn fill<'s>(&mut self, upcoming: impl Fn(usize) -> Option<Upcoming<&'s P::State, P::Cost>>)
    where
        P::State: 's,
    {
        let Some(present) = upcoming(0) else { return };
        self.pass_until(present.state);
        let most = SHARES_PER_THREAD * self.workshop.threads;
        if self.shares.len() > most / 2 {
            return;
        }
        let known =
            self.shares.iter().map(|share| share.parents.len()).sum::<usize>() - self.passed;
        let owned = |Upcoming::<&P::State, _> { state, previous, estimate }| Upcoming {
            state: state.clone(),
            previous: previous.clone(),
            estimate,
        };
        let mut states = (known..).map_while(upcoming).map(owned).fuse();
        let size = (SHARE_TIME.div_duration_f64(self.node_time) as usize).clamp(1, LARGEST_SHARE);
        let size = size.min(self.workshop.share_room / STATES_PER_PARENT);
        let mut work = Duration::ZERO;
        while self.shares.len() < most {
            let parents = Vec::from_iter(states.by_ref().take(size));
            if parents.is_empty() {
                break;
            }
            work += self.node_time * parents.len() as u32;
            let share = Arc::new(Share { parents, progress: Mutex::new(Progress::Waiting) });
            lock(&self.workshop.waiting).push_back(Arc::downgrade(&share));
            self.shares.push_back(share);
        }
        if work >= LEAST_SHARED_TIME {
            self.job.invite(self.workshop.threads - 1);
        }
    }

    /// Moves on to `state`, and gives the numbers of its steps if a share has them.
    pub fn advance(&mut self, state: &P::State) -> Option<Range<usize>> {
        self.pass_until(state);
        let share = self.shares.front()?;
        let children = self.children.get_or_insert_with(|| self.workshop.collect(share));
        self.node_time = children.node_time;
        let place = self.passed;
        self.passed += 1;
        let end = *children.ends.get(place)?;
        Some(place.checked_sub(1).map_or(0, |before| children.ends[before])..end)
    }

    pub fn take_step(&mut self, number: usize) -> Option<EstimatedStep<P>> {
        self.children.as_mut()?.steps[number].take()
    }

    /// Passes over the states before this one, which the search has left out.
    fn pass_until(&mut self, state: &P::State) {
        while let Some(share) = self.shares.front() {
            let mut parents = share.parents[self.passed..].iter();
            if let Some(left_out) = parents.position(|parent| parent.state == *state) {
                self.passed += left_out;
                return;
            }
            self.shares.pop_front();
            (self.passed, self.children) = (0, None);
        }
    }
}
