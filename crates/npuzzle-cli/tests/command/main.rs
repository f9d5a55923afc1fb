//! The `npuzzle` command, tested as a whole process.

mod browser;
mod check;
mod checkpoint;
mod chromium;
#[cfg(feature = "mpi")]
mod cluster;
mod faults;
mod input;
mod lab;
mod problems;
mod solve;
mod support;
mod tables;
