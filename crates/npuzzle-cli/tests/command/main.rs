//! The `npuzzle` command, tested as a whole process.

mod browser;
mod check;
mod checkpoint;
mod chromium;
#[cfg(feature = "mpi")]
mod cluster;
mod faults;
mod files;
mod input;
mod lab;
mod memory;
mod problems;
mod rules;
mod signals;
mod solve;
mod support;
mod tables;
