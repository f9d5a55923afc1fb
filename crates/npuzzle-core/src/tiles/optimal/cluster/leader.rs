//! The process that owns the proofs, and hands their units to whoever is free.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::message::{Order, PAUSE, Request};
use super::{Link, message};
use crate::run::StopReason;
use crate::system::threads::lock;
use crate::tiles::optimal::{Assignment, Queue, Rung};

/// An order should take about this long: messages then cost little, and a pass ends evenly.
const ORDER_TIME: Duration = Duration::from_millis(60);

/// What the leader's proofs have for others to do.
#[derive(Default)]
pub(crate) struct Offers {
    /// The followers' threads, all told.
    threads: AtomicUsize,
    /// The tier that was taken up last. Followers make it ready while the leader does.
    rung: Mutex<Option<Rung>>,
    passes: Mutex<Vec<(Assignment, Arc<Queue>)>>,
}

impl Offers {
    pub fn threads(&self) -> usize {
        self.threads.load(Relaxed)
    }

    pub fn announce(&self, rung: Rung) {
        *lock(&self.rung) = Some(rung);
    }

    pub fn post(&self, assignment: Assignment, queue: &Arc<Queue>) {
        let mut passes = lock(&self.passes);
        passes.retain(|(_, queue)| queue.verdict().is_none());
        passes.push((assignment, queue.clone()));
    }
}

/// Serves the followers while `work` runs on another thread, and then sends them home.
pub(crate) fn lead<T: Send>(
    link: &mut dyn Link,
    offers: &Offers,
    work: impl FnOnce() -> T + Send,
) -> io::Result<T> {
    thread::scope(|scope| {
        let work = scope.spawn(work);
        let served = serve(link, offers, || work.is_finished());
        let result = work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        served.map(|()| result)
    })
}

fn serve(link: &mut dyn Link, offers: &Offers, is_over: impl Fn() -> bool) -> io::Result<()> {
    let mut followers: Vec<_> = (0..link.ranks()).map(|_| Follower::default()).collect();
    let (mut free, mut present) = (VecDeque::new(), link.ranks().saturating_sub(1));
    while present > 0 {
        while let Some((rank, request)) = message::try_receive(link)? {
            let follower = followers.get_mut(rank).ok_or(io::ErrorKind::InvalidData)?;
            match request {
                Request::IsWanted => {
                    message::send(link, rank, &(!is_over() && follower.is_wanted()))?
                }
                Request::Ready { threads, searched } => {
                    offers.threads.fetch_add(threads - follower.threads, Relaxed);
                    follower.threads = threads;
                    if let (Some(loan), Some((verdict, statistics))) = (&follower.loan, searched) {
                        loan.queue.effort.add(&statistics);
                        loan.queue.finish(loan.units.clone(), verdict);
                    }
                    free.push_back(rank);
                }
            }
        }
        for rank in std::mem::take(&mut free) {
            match if is_over() { Some(Order::Leave) } else { followers[rank].next_order(offers) } {
                Some(order) => {
                    present -= usize::from(matches!(order, Order::Leave));
                    message::send(link, rank, &order)?;
                }
                None => free.push_back(rank),
            }
        }
        thread::sleep(PAUSE);
    }
    Ok(())
}

#[derive(Default)]
struct Follower {
    threads: usize,
    prepared: Option<Rung>,
    loan: Option<Loan>,
}

/// Units that a follower is searching.
struct Loan {
    queue: Arc<Queue>,
    units: Range<usize>,
    since: Instant,
}

impl Follower {
    fn is_wanted(&self) -> bool {
        self.loan.as_ref().is_none_or(|loan| loan.queue.verdict().is_none())
    }

    fn next_order(&mut self, offers: &Offers) -> Option<Order> {
        let last = self.loan.take();
        let announced = *lock(&offers.rung);
        if announced != self.prepared {
            self.prepared = announced;
            return announced.map(Order::Prepare);
        }
        lock(&offers.passes).iter().find_map(|(assignment, queue)| {
            // The largest units come first, so each pass starts again with one a thread.
            let last = last.as_ref().filter(|last| Arc::ptr_eq(&last.queue, queue));
            let units = queue.take(last.map_or(0, Loan::next_count).max(self.threads))?;
            let order = Order::Search(*assignment, queue.units[units.clone()].to_vec());
            self.loan = Some(Loan { queue: queue.clone(), units, since: Instant::now() });
            Some(order)
        })
    }
}

impl Drop for Follower {
    /// Units that will never come back must not be waited for.
    fn drop(&mut self) {
        if let Some(loan) = &self.loan {
            loan.queue.end(Err(StopReason::Cancelled));
        }
    }
}

impl Loan {
    /// The number of units that would have taken [`ORDER_TIME`], but at most twice as many.
    fn next_count(&self) -> usize {
        let growth = ORDER_TIME.div_duration_f64(self.since.elapsed()).min(2.0);
        (self.units.len() as f64 * growth) as usize
    }
}
