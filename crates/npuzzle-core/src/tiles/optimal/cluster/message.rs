//! What leader and followers say to each other.

use std::io;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Link;
use crate::run::Statistics;
use crate::tiles::optimal::{Assignment, PackedMoves, Rung, Verdict};

/// The sleep between looks for a message. A blocking receive would spin, and take a core.
pub(super) const PAUSE: Duration = Duration::from_micros(500);

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    /// Answered by an [`Order`], as soon as there is one. It comes with the result of the last.
    Ready { threads: usize, searched: Option<(Verdict, Statistics)> },
    /// Answered at once by a `bool`: whether the order in hand is still worth finishing.
    IsWanted,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    Prepare(Rung),
    Search(Assignment, Vec<PackedMoves>),
    Leave,
}

pub(super) fn send(link: &mut dyn Link, rank: usize, message: &impl Serialize) -> io::Result<()> {
    link.send(rank, &postcard::to_stdvec(message).map_err(io::Error::other)?)
}

pub(super) fn try_receive<T: DeserializeOwned>(
    link: &mut dyn Link,
) -> io::Result<Option<(usize, T)>> {
    let Some((rank, bytes)) = link.try_receive()? else { return Ok(None) };
    Ok(Some((rank, postcard::from_bytes(&bytes).map_err(io::Error::other)?)))
}
