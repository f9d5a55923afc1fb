//! The library, through its public interface.

mod audit;
mod census;
mod checking;
mod graph;
mod maze;
mod named_searches;
mod random;
mod random_graphs;
mod reading;
mod river;
mod searches;
mod serialising;
