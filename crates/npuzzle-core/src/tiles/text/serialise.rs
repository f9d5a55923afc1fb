//! Tiles under `serde`. Small types are their canonical text, and all are checked when read back.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::run::{Guarantee, Outcome, Statistics};
use crate::tiles::puzzle::{Board, Goal, Move, Puzzle, Report, Size, Solution};

/// Serialises each type as it prints, and deserialises it with the function given.
macro_rules! as_text {
    ($($type:ty: $parse:expr;)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )*};
}

as_text! {
    Size: str::parse;
    Board: str::parse;
    Move: |text| named(text, &Move::ALL);
    Goal: |text| named(text, Goal::ALL);
}

fn named<T: Copy + ToString>(text: &str, values: &[T]) -> Result<T, String> {
    let names: Vec<String> = values.iter().map(T::to_string).collect();
    let place = names.iter().position(|name| name == text);
    place.map(|place| values[place]).ok_or_else(|| format!("{text:?} is not one of {names:?}"))
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle")]
struct Ends<B> {
    start: B,
    goal: B,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Ends { start: self.board(), goal: self.goal() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Ends { start, goal } = Ends::deserialize(deserializer)?;
        Self::between(start, goal).map_err(D::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Solution")]
struct UncheckedSolution {
    start: Board,
    actions: Vec<Move>,
    states: Option<Vec<Board>>,
    cost: u32,
    guarantee: Guarantee,
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let UncheckedSolution { start, actions, states, cost, guarantee } =
            UncheckedSolution::deserialize(deserializer)?;
        let mut end = start.clone();
        end.slide_all(&actions).map_err(D::Error::custom)?;
        let puzzle = Puzzle::between(start, end).map_err(D::Error::custom)?;
        let solution = puzzle.solution(actions, guarantee);
        if solution.cost() != cost {
            Err(D::Error::custom("the cost is not the number of moves"))
        } else if states.is_some_and(|states| !solution.states().skip(1).eq(states)) {
            Err(D::Error::custom("the states are not those that the moves reach"))
        } else if matches!(guarantee, Guarantee::Bounded(weight) if !(1.0..).contains(&weight)) {
            Err(D::Error::custom("the weight is less than one"))
        } else {
            Ok(solution)
        }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Report")]
struct UncheckedReport {
    outcome: Outcome,
    solution: Option<Solution>,
    lower_bound: u32,
    statistics: Statistics,
}

impl<'de> Deserialize<'de> for Report {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let UncheckedReport { outcome, solution, lower_bound, statistics } =
            UncheckedReport::deserialize(deserializer)?;
        match (outcome, &solution) {
            (Outcome::Solved, None) | (Outcome::NoSolution, Some(_)) => {
                Err(D::Error::custom("the outcome contradicts the solution"))
            }
            (_, Some(solution)) if solution.cost() < lower_bound => {
                Err(D::Error::custom("the solution is shorter than the lower bound"))
            }
            _ => Ok(Self { outcome, solution, lower_bound, statistics }),
        }
    }
}
