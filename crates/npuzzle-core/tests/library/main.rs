//! The library, through its public interface.

mod audit;
mod census;
mod checking;
mod maze;
mod random;
mod reading;
mod river;
mod serialising;
