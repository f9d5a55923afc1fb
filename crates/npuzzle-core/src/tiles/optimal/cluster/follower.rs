//! A process that lends its threads.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use serde::de::DeserializeOwned;

use super::message::{Order, PAUSE, Request};
use super::{Link, message};
use crate::run::{Budget, Cancel, Limits};
use crate::tiles::optimal::Engine;
use crate::tiles::task::Task;

/// How often a long order is asked about.
const PATIENCE: Duration = Duration::from_millis(200);

/// Carries out the leader's orders until it says to leave.
pub(crate) fn follow(link: &mut dyn Link, engine: &Engine, task: Task<'_>) -> io::Result<()> {
    let mut searched = None;
    loop {
        searched = match ask(link, &Request::Ready { threads: task.threads, searched })? {
            Order::Prepare(rung) => {
                // If this fails, so will the first search that needs the tier, and that is reported.
                let _ = while_wanted(link, task, |task| engine.take_up(rung, task))?;
                None
            }
            Order::Search(assignment, units) => {
                Some(while_wanted(link, task, |task| engine.assist(assignment, units, task))?)
            }
            Order::Leave => return Ok(()),
        };
    }
}

/// Does `work` on another thread, and cancels it if the leader loses interest.
fn while_wanted<T: Send>(
    link: &mut dyn Link,
    task: Task<'_>,
    work: impl FnOnce(Task<'_>) -> T + Send,
) -> io::Result<T> {
    let cancel = Cancel::new();
    let limits = Limits { memory: task.budget.limits.memory, ..Limits::new() }.cancel(&cancel);
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || sender.send(work(Task { budget: &Budget::start(&limits), ..task })));
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(io::Error::other("a search panicked"));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if !ask::<bool>(link, &Request::IsWanted).inspect_err(|_| cancel.cancel())? {
                cancel.cancel();
            }
        }
    })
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
