//! The `npuzzle` command, tested as a whole process.

mod check;
mod checkpoint;
#[cfg(feature = "mpi")]
mod cluster;
mod faults;
mod input;
mod solve;
mod support;
mod tables;
