//! The library, through its public interface.

mod audit;
mod census;
mod maze;
mod random;
mod river;
