//! The `npuzzle` command.

fn main() {}
