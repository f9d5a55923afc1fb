//! Tiles under `serde`. Each type is its canonical text, and is read back by its parser.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Board, Goal, Move, Puzzle, Size};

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
