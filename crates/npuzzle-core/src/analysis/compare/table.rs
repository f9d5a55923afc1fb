//! What a comparison found.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use super::branching::branching_factor;
use super::instance::Contradiction;
use crate::model::Cost;
use crate::run::{Guarantee, Outcome, Report, StopReason};
use crate::search::{Algorithm, Duplicates, GoalTest, Options, Ties};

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
    /// When it tests a node for the goal.
    pub goal_test: GoalTest,
    /// Which repeated states it notices.
    pub duplicates: Duplicates,
    /// Which of two equally promising nodes it takes first.
    pub ties: Ties,
    /// The order in which it generates moves, if one was set.
    pub order: Option<String>,
    /// Those of the last four options that set it apart from other rows, each in words such as
    /// `duplicates parent`.
    pub differences: Vec<String>,
    /// The problems that it solved, and the effort on those alone.
    pub solved: Effort,
    /// How many of its solutions it proved optimal, and no other row refuted.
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
    /// The problems on which another row's solution refuted what it claimed to have proved.
    pub contradicted: u64,
    /// The first such case.
    pub contradiction: Option<Contradiction>,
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

impl Table {
    /// A table of rows that have counted nothing yet.
    pub(super) fn new(rows: &[Row]) -> Self {
        let set_apart = |row: &Row| {
            let differences = [
                row.difference(rows, "goal-test", |row| row.goal_test),
                row.difference(rows, "duplicates", |row| row.duplicates),
                row.difference(rows, "ties", |row| row.ties),
                row.order.as_ref().map(|order| format!("order {order}")),
            ];
            Row { differences: differences.into_iter().flatten().collect(), ..row.clone() }
        };
        Self { rows: rows.iter().map(set_apart).collect(), ..Self::default() }
    }

    /// Adds the counts of the same rows on later problems.
    pub(super) fn absorb(&mut self, later: &Self) {
        self.problems += later.problems;
        self.unsolvable += later.unsolvable;
        self.undecided += later.undecided;
        for (row, later) in self.rows.iter_mut().zip(&later.rows) {
            row.absorb(later);
        }
    }
}

impl Row {
    /// A row that has counted nothing yet.
    pub(crate) fn new(heuristic: &str, options: &Options) -> Self {
        Self {
            algorithm: options.algorithm,
            heuristic: options.algorithm.is_informed().then(|| heuristic.to_owned()),
            weight: options.weight,
            width: options.width,
            goal_test: options.goal_test,
            duplicates: options.duplicates(),
            ties: options.ties,
            order: None,
            differences: Vec::new(),
            solved: Effort::default(),
            optimal: 0,
            unsolvable: 0,
            stopped: 0,
            reasons: Vec::new(),
            skipped: 0,
            failed: 0,
            error: None,
            contradicted: 0,
            contradiction: None,
            by_depth: BTreeMap::new(),
            estimates: BTreeMap::new(),
        }
    }

    /// An option in words, if a row of the same algorithm has it otherwise, or if it is not the
    /// default and a row of the same kind has it otherwise. The iterative searches are a kind of
    /// their own, since to go without a closed list is their purpose.
    fn difference<T>(&self, rows: &[Self], name: &str, option: fn(&Self) -> T) -> Option<String>
    where
        T: PartialEq + Default + Display,
    {
        let value = option(self);
        let is_peer = |other: &Self| {
            let is_same_kind = other.algorithm.is_iterative() == self.algorithm.is_iterative();
            other.algorithm == self.algorithm || is_same_kind && value != T::default()
        };
        let differs = rows.iter().any(|other| is_peer(other) && option(other) != value);
        differs.then(|| format!("{name} {value}"))
    }

    /// Fills a blank row with one search.
    pub(super) fn fill<S: Clone, A, C: Cost>(
        &mut self,
        report: &Report<S, A, C>,
        contradiction: Option<Contradiction>,
    ) {
        match report.outcome() {
            Outcome::Solved => {
                self.solved = Effort::of(report);
                let guarantee = report.solution().map(|solution| solution.guarantee());
                self.optimal =
                    (guarantee == Some(Guarantee::Optimal) && contradiction.is_none()).into();
            }
            Outcome::NoSolution => self.unsolvable = 1,
            Outcome::Stopped(reason) => {
                self.stopped = 1;
                self.reasons.push(reason);
            }
        }
        self.contradicted = contradiction.is_some().into();
        self.contradiction = contradiction;
    }

    fn absorb(&mut self, later: &Self) {
        self.solved.absorb(&later.solved);
        self.optimal += later.optimal;
        self.unsolvable += later.unsolvable;
        self.stopped += later.stopped;
        self.skipped += later.skipped;
        self.failed += later.failed;
        self.contradicted += later.contradicted;
        for reason in &later.reasons {
            if !self.reasons.contains(reason) {
                self.reasons.push(*reason);
            }
        }
        self.error = self.error.take().or_else(|| later.error.clone());
        self.contradiction = self.contradiction.take().or_else(|| later.contradiction.clone());
        for (&depth, effort) in &later.by_depth {
            self.by_depth.entry(depth).or_default().absorb(effort);
        }
        for (&depth, estimates) in &later.estimates {
            self.estimates.entry(depth).or_default().absorb(estimates);
        }
    }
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

    fn of<S: Clone, A, C: Cost>(report: &Report<S, A, C>) -> Self {
        let Some(solution) = report.solution() else { return Self::default() };
        let statistics = report.statistics();
        let branching = branching_factor(statistics.generated, solution.length());
        Self {
            count: 1,
            length: solution.length() as f64,
            cost: solution.cost().to_f64(),
            expanded: statistics.expanded as f64,
            generated: statistics.generated as f64,
            peak_stored: statistics.peak_stored as f64,
            elapsed: statistics.elapsed,
            branching: branching.unwrap_or(0.0),
            branched: branching.is_some().into(),
        }
    }

    fn absorb(&mut self, later: &Self) {
        self.count += later.count;
        self.length += later.length;
        self.cost += later.cost;
        self.expanded += later.expanded;
        self.generated += later.generated;
        self.peak_stored += later.peak_stored;
        self.elapsed += later.elapsed;
        self.branching += later.branching;
        self.branched += later.branched;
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

    pub(super) fn of(estimate: f64, distance: f64) -> Self {
        Self { count: 1, estimate, distance }
    }

    fn absorb(&mut self, later: &Self) {
        self.count += later.count;
        self.estimate += later.estimate;
        self.distance += later.distance;
    }
}

fn mean(total: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| total / count as f64)
}
