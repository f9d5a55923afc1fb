//! Workloads that the benchmarks share.

pub mod instances;
pub mod problems;

/// The manual's examples are tested here, because a published crate cannot reach `docs/`.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryManual;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/lab.md")]
struct LabManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rules.md")]
struct RulesManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/games.md")]
struct GamesManual;
