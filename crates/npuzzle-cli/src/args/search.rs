//! The options of a named search.

use anyhow::{Result, ensure};
use npuzzle_core::{Algorithm, Duplicates, GoalTest, Search, Ties};

use super::{LimitArgs, one_of};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// Run exactly this algorithm, on one thread
    #[arg(short, long, ignore_case = true, value_parser = one_of(Algorithm::ALL))]
    pub algorithm: Option<Algorithm>,

    /// Multiply h in astar or idastar; the solution is within this factor of optimal
    #[arg(long, value_name = "W")]
    weight: Option<f64>,

    /// How many nodes of each depth a beam keeps [default: 100]
    #[arg(long, value_name = "N")]
    width: Option<usize>,

    /// When a node is tested for the goal [default: expand]
    #[arg(long, value_name = "WHEN", value_parser = one_of(GoalTest::ALL))]
    goal_test: Option<GoalTest>,

    /// Which repeated states are noticed [default: all, but parent for idastar and iddfs on tiles]
    #[arg(long, value_name = "WHICH", value_parser = one_of(Duplicates::ALL))]
    duplicates: Option<Duplicates>,

    /// Which of two equally promising nodes comes first [default: deepest]
    #[arg(long, value_name = "WHICH", value_parser = one_of(Ties::ALL))]
    ties: Option<Ties>,

    /// List every optimal solution
    #[arg(long, conflicts_with_all = ["weight", "width"])]
    pub all: bool,

    /// Count the optimal solutions
    #[arg(long, conflicts_with_all = ["weight", "width"])]
    pub count: bool,

    #[command(flatten)]
    pub limits: LimitArgs,
}

impl SearchArgs {
    /// Whether any option was given that only a named algorithm heeds.
    pub fn names_a_search(&self) -> bool {
        let choices = [self.goal_test.is_some(), self.duplicates.is_some(), self.ties.is_some()];
        self.algorithm.is_some()
            || self.weight.is_some()
            || self.width.is_some()
            || choices.contains(&true)
    }

    /// The search, with its limits. If no algorithm is named, `--width` means a beam, `--weight`
    /// means A*, and otherwise `usual` runs.
    pub fn search(&self, usual: Algorithm) -> Result<Search> {
        let implied = self.width.map(|_| Algorithm::Beam).or(self.weight.map(|_| Algorithm::AStar));
        let algorithm = self.algorithm.or(implied).unwrap_or(usual);
        let mut search = Search::new(algorithm).limits(self.limits.limits());
        if let Some(weight) = self.weight {
            search = search.weight(weight);
        }
        if let Some(width) = self.width {
            search = search.width(width);
        }
        if let Some(goal_test) = self.goal_test {
            search = search.goal_test(goal_test);
        }
        if let Some(duplicates) = self.duplicates {
            search = search.duplicates(duplicates);
        }
        if let Some(ties) = self.ties {
            search = search.ties(ties);
        }
        search.validate()?;
        Ok(search)
    }
}

/// Refuses `--heuristic` for an algorithm that would ignore it.
pub fn ensure_informed(algorithm: Algorithm) -> Result<()> {
    ensure!(
        algorithm.is_informed(),
        "{algorithm} uses no heuristic; leave out --heuristic, or choose \
         astar, idastar, bae, anytime, greedy or beam"
    );
    Ok(())
}
