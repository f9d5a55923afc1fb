//! A process that lends its threads.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::message::{self, Advice, AssignedViews, Assignment, Done, News, Order, Piece, Request};
use super::{Link, PAUSE, report_period};
use crate::run::{Budget, Cancel, Limits, StopReason};
use crate::tiles::optimal::Engine;
use crate::tiles::optimal::filter::Filter;
use crate::tiles::optimal::pass::{Pass, PassContext, Side};
use crate::tiles::optimal::queue::{Queue, Unit};
use crate::tiles::optimal::setup::{Setup, ViewChoice};
use crate::tiles::optimal::stage::Stage;
use crate::tiles::task::Task;

/// How often the leader is told all that is left, for its checkpoint.
const UPDATE_PERIOD: Duration = Duration::from_secs(1);

/// The pass that a follower has joined.
struct Joined {
    context: PassContext,
    stage: Stage,
    side: Option<Side>,
}

/// Carries out the leader's orders until it says to leave.
pub(crate) fn follow(link: &mut dyn Link, engine: &Engine, task: Task<'_>) -> io::Result<()> {
    let mut joined: Option<Joined> = None;
    let mut done = Done::Nothing;
    loop {
        let order = ask(link, &Request::Ready { threads: task.threads, done })?;
        let filter = joined.as_ref().and_then(|joined| Some(joined.side.as_ref()?.filter.clone()));
        done = match (order, &joined, filter) {
            (Order::Prepare(tier), ..) => {
                // If this fails, so will joining a pass that needs the tier, and that is reported.
                let _ = while_wanted(link, task, None, |task| {
                    engine.tiers.at_least(tier, task).map(drop)
                })?;
                Done::Nothing
            }
            (Order::Join(assignment), _, filter) => {
                drop(joined.take());
                joined =
                    while_wanted(link, task, None, |task| join(engine, &assignment, filter, task))?
                        .ok();
                if joined.is_some() { Done::Nothing } else { Done::Declined }
            }
            (Order::Search(units), Some(joined), _) => search(link, engine, joined, units, task)?,
            (Order::Upload(range), _, Some(filter)) => Done::Uploaded(Piece::of(&filter, range)),
            (Order::Merge(piece), _, Some(filter)) => {
                piece.add_to(&filter);
                Done::Nothing
            }
            (Order::Leave, ..) => return Ok(()),
            _ => return Err(io::ErrorKind::InvalidData.into()),
        };
    }
}

fn join(
    engine: &Engine,
    assignment: &Assignment,
    last_filter: Option<Arc<Filter>>,
    task: Task<'_>,
) -> Result<Joined, StopReason> {
    let Assignment { start, toward, goal_views, start_views, stage, side } = *assignment;
    let last_filter = last_filter.filter(|_| side.is_some_and(|side| side.filter_words.is_none()));
    // The two sides must have the same views, but one end alone can make do with any.
    let views = |AssignedViews { tier, numbers }| match engine.tiers.exactly(tier, task) {
        Err(StopReason::Memory) if side.is_none() => {
            engine.tiers.at_least(tier, task).map(ViewChoice::first)
        }
        exact => exact.map(|tier| ViewChoice { tier, numbers }),
    };
    let setup = Setup {
        start,
        toward,
        goal_views: views(goal_views)?,
        start_views: start_views.map(views).transpose()?,
    };
    let new_filter = |words: usize| {
        task.budget.check_memory(engine.tiers.bytes() + (words * size_of::<u64>()) as u64)?;
        Filter::new(words).map(Arc::new)
    };
    let side = side.map(|side| {
        let filter = side.filter_words.map_or(last_filter.ok_or(StopReason::Memory), new_filter)?;
        Ok(Side { role: side.role, limit: side.limit, filter })
    });
    Ok(Joined { context: setup.context(side.is_some()), stage, side: side.transpose()? })
}

fn search(
    link: &mut dyn Link,
    engine: &Engine,
    joined: &Joined,
    units: Vec<Unit>,
    task: Task<'_>,
) -> io::Result<Done> {
    let pass = Pass::new(&joined.context, joined.stage, joined.side.as_ref());
    let queue = Queue::new(units, Arc::default());
    while_wanted(link, task, Some(&queue), |task| {
        pass.search(engine.instructions, &queue, task, &|| {})
    })?;
    let ending = queue.ending().expect("threads search until the pass is over");
    Ok(Done::Searched(ending.clone(), queue.effort.take()))
}

/// Does `work` on another thread, and cancels it if the leader loses interest. Meanwhile it has the
/// units of `queue` divided for those who are idle.
fn while_wanted<T: Send>(
    link: &mut dyn Link,
    task: Task<'_>,
    queue: Option<&Queue>,
    work: impl FnOnce(Task<'_>) -> T + Send,
) -> io::Result<T> {
    let cancel = Cancel::new();
    let limits = Limits { memory: task.budget.memory_left(0), ..Limits::new() }.cancel(&cancel);
    let started = Instant::now();
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        let work = move || sender.send(work(Task { budget: &Budget::start(&limits), ..task }));
        thread::Builder::new().spawn_scoped(scope, work)?;
        let mut idle_threads = 0;
        let mut updated = started;
        loop {
            let period = report_period(link.ranks(), started.elapsed());
            match receiver.recv_timeout(if idle_threads > 0 { PAUSE } else { period }) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(io::Error::other("a search panicked"));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            let news =
                queue.map(|queue| news(queue, idle_threads, &mut updated)).unwrap_or_default();
            let advice: Advice =
                ask(link, &Request::Busy(news)).inspect_err(|_| cancel.cancel())?;
            if !advice.is_wanted {
                cancel.cancel();
            }
            idle_threads = advice.idle_threads;
            queue.inspect(|queue| queue.set_idle_elsewhere(idle_threads));
        }
    })
}

fn news(queue: &Queue, idle_threads: usize, updated: &mut Instant) -> News {
    let spare = queue.try_borrow(idle_threads).map(|(loan, units)| {
        queue.finish(loan);
        units
    });
    let left = (updated.elapsed() >= UPDATE_PERIOD).then(|| {
        *updated = Instant::now();
        queue.unsearched()
    });
    News { statistics: queue.effort.take(), spare: spare.unwrap_or_default(), left }
}

fn ask<T: DeserializeOwned>(link: &mut dyn Link, request: &Request) -> io::Result<T> {
    message::send(link, 0, request)?;
    loop {
        match message::try_receive(link)? {
            Some((_, reply)) => return Ok(reply),
            None => thread::sleep(PAUSE / 4),
        }
    }
}
