//! Workloads that the benchmarks share.

pub mod instances;
pub mod problems;
