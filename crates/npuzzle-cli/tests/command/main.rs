//! The `npuzzle` command, tested as a whole process.

mod check;
mod faults;
mod input;
mod solve;
mod support;
