//! What one call on a solver may spend, and who hears of its progress.

mod event;

use std::sync::Mutex;
use std::thread;

pub use event::Event;

use crate::run::Budget;
use crate::system::threads::lock;

/// The budget, the threads and the listener of one call.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub budget: &'a Budget,
    pub threads: usize,
    pub listener: &'a (dyn Fn(&Event<'_>) + Sync),
}

impl<'a> Task<'a> {
    /// A task on the calling thread that nobody listens to.
    pub fn alone(budget: &'a Budget) -> Self {
        Self { budget, threads: 1, listener: &|_| {} }
    }

    pub fn tell(&self, event: &Event<'_>) {
        (self.listener)(event);
    }

    /// Runs `work` on each of the task's threads, the calling one included.
    ///
    /// A thread that the system refuses is done without.
    pub fn on_each_thread<E: Send>(
        &self,
        work: impl Fn() -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        thread::scope(|scope| {
            let helpers: Vec<_> = (1..self.threads)
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, &work).ok())
                .collect();
            helpers.into_iter().fold(work(), |result, helper| {
                result.and(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }

    /// Hands `pieces` to the task's threads as they become free.
    pub fn share<T, E: Send>(
        &self,
        pieces: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let threads = self.threads.min(pieces.len());
        let pieces = Mutex::new(pieces);
        Self { threads, ..*self }
            .on_each_thread(|| std::iter::from_fn(|| lock(&pieces).next()).try_for_each(&work))
    }
}
