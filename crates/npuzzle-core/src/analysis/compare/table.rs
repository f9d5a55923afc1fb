//! What a comparison found.

use std::collections::BTreeMap;
use std::time::Duration;

use super::branching_factor;
use crate::model::Cost;
use crate::run::{Guarantee, Outcome, Report, StopReason};
use crate::search::Algorithm;

/// The results of a [`Comparison`](super::Comparison).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Table {
    /// The number of problems.
    pub problems: u64,
    /// How many of them some row proved to have no solution.
    pub unsolvable: u64,
    /// How many of them no row solved or proved to have no solution.
    pub undecided: u64,
    /// The rows, in the order in which they were added.
    pub rows: Vec<Row>,
}

/// How one search did. Each problem is counted once: as solved, unsolvable, stopped, skipped or
/// failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The heuristic's name, if the algorithm consults one.
    pub heuristic: Option<String>,
    /// The weight on h, if one was set.
    pub weight: Option<f64>,
    /// The width of the beam, if one was set.
    pub width: Option<usize>,
    /// The problems that it solved, and the effort on those alone.
    pub solved: Effort,
    /// How many of its solutions it proved optimal.
    pub optimal: u64,
    /// The problems that it proved to have no solution.
    pub unsolvable: u64,
    /// The problems on which it was cut short.
    pub stopped: u64,
    /// Why it was cut short, each reason once.
    pub reasons: Vec<StopReason>,
    /// The problems that it was not given, because the comparison's patience had run out.
    pub skipped: u64,
    /// The problems on which it ended with an error.
    pub failed: u64,
    /// The first such error.
    pub error: Option<String>,
    /// Its effort by the length of the optimal solution, for each length at which it solved every
    /// problem. Problems that no row solved optimally are left out.
    pub by_depth: BTreeMap<usize, Effort>,
    /// Its heuristic on the states along optimal solutions, by their steps from the goal.
    pub estimates: BTreeMap<usize, Estimates>,
}

/// Totals over some solved problems. Each mean is `None` if there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effort {
    count: u64,
    length: f64,
    cost: f64,
    expanded: f64,
    generated: f64,
    peak_stored: f64,
    elapsed: Duration,
    branching: f64,
    /// The solutions of at least one step, since only they have a branching factor.
    branched: u64,
}

/// A heuristic's estimates for some states, beside their true costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimates {
    count: u64,
    estimate: f64,
    distance: f64,
}

impl Row {
    /// Counts one search.
    pub(super) fn add<S: Clone, A, C: Cost>(&mut self, report: &Report<S, A, C>) {
        match report.outcome() {
            Outcome::Solved => {
                self.solved.add(report);
                self.optimal += u64::from(is_optimal(report));
            }
            Outcome::NoSolution => self.unsolvable += 1,
            Outcome::Stopped(reason) => {
                self.stopped += 1;
                self.reasons.extend((!self.reasons.contains(&reason)).then_some(reason));
            }
        }
    }
}

pub(super) fn is_optimal<S: Clone, A, C: Cost>(report: &Report<S, A, C>) -> bool {
    report.solution().is_some_and(|solution| solution.guarantee() == Guarantee::Optimal)
}

impl Effort {
    /// The number of problems.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean number of steps of a solution.
    pub fn mean_length(&self) -> Option<f64> {
        mean(self.length, self.count)
    }

    /// The mean cost of a solution.
    pub fn mean_cost(&self) -> Option<f64> {
        mean(self.cost, self.count)
    }

    /// The mean number of nodes expanded.
    pub fn mean_expanded(&self) -> Option<f64> {
        mean(self.expanded, self.count)
    }

    /// The mean number of nodes generated.
    pub fn mean_generated(&self) -> Option<f64> {
        mean(self.generated, self.count)
    }

    /// The mean of the most nodes held at one time.
    pub fn mean_peak_stored(&self) -> Option<f64> {
        mean(self.peak_stored, self.count)
    }

    /// The mean time on the clock.
    pub fn mean_elapsed(&self) -> Option<Duration> {
        mean(self.elapsed.as_secs_f64(), self.count).map(Duration::from_secs_f64)
    }

    /// The mean [`branching_factor`] of the solutions that have one.
    pub fn branching_factor(&self) -> Option<f64> {
        mean(self.branching, self.branched)
    }

    pub(super) fn add<S: Clone, A, C: Cost>(&mut self, report: &Report<S, A, C>) {
        let Some(solution) = report.solution() else { return };
        let statistics = report.statistics();
        self.count += 1;
        self.length += solution.length() as f64;
        self.cost += solution.cost().to_f64();
        self.expanded += statistics.expanded as f64;
        self.generated += statistics.generated as f64;
        self.peak_stored += statistics.peak_stored as f64;
        self.elapsed += statistics.elapsed;
        if let Some(factor) = branching_factor(statistics.generated, solution.length()) {
            self.branching += factor;
            self.branched += 1;
        }
    }
}

impl Estimates {
    /// The mean estimate.
    pub fn mean_estimate(&self) -> f64 {
        mean(self.estimate, self.count).unwrap_or(0.0)
    }

    /// The mean of the true costs that remain.
    pub fn mean_distance(&self) -> f64 {
        mean(self.distance, self.count).unwrap_or(0.0)
    }

    pub(super) fn add(&mut self, estimate: f64, distance: f64) {
        self.count += 1;
        self.estimate += estimate;
        self.distance += distance;
    }
}

fn mean(total: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| total / count as f64)
}
