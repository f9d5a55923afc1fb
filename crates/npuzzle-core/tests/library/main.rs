//! The library, through its public interface.

mod audit;
mod census;
mod checking;
mod graph;
mod large_boards;
#[cfg(feature = "long-proofs")]
mod long_proofs;
mod maze;
mod named_searches;
mod random;
mod random_graphs;
mod reading;
mod rendering;
mod river;
mod rules;
mod searches;
mod serialising;
mod solver;
#[cfg(feature = "storage")]
mod tables;
