//! The wolf, the goat and the cabbage.

use std::fmt;

use super::{Bank, FewestCrossings, fewest_crossings};
use crate::{Heuristic, Problem};

/// A farmer ferries a wolf, a goat and a cabbage across, one at a time. He may never leave the goat
/// alone with either of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WolfGoatCabbage;

/// What the farmer may take with him.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cargo {
    /// It eats the goat.
    Wolf,
    /// It eats the cabbage.
    Goat,
    /// It eats nothing.
    Cabbage,
}

/// Where the farmer and his goods are. It prints their initials, as in `-W-C |~~B| F-G-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Farm {
    farmer: Bank,
    cargo: [Bank; 3],
}

/// One trip of the farmer. It prints as `goat over` or `back alone`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ferry {
    /// What he takes.
    pub cargo: Option<Cargo>,
    /// Where he lands.
    pub to: Bank,
}

impl Farm {
    /// Where the farmer is, with the boat.
    pub fn farmer(self) -> Bank {
        self.farmer
    }

    /// Where `cargo` is.
    pub fn bank_of(self, cargo: Cargo) -> Bank {
        self.cargo[cargo as usize]
    }

    fn all_on(bank: Bank) -> Self {
        Self { farmer: bank, cargo: [bank; 3] }
    }

    fn everyone(self) -> impl Iterator<Item = Bank> {
        [self.farmer].into_iter().chain(self.cargo)
    }

    /// The farm after `ferry`, unless its cargo is out of reach or something would be eaten.
    fn after(mut self, ferry: Ferry) -> Option<Self> {
        self.farmer = ferry.to;
        match ferry.cargo {
            Some(cargo) if self.bank_of(cargo) == ferry.to => return None,
            Some(cargo) => self.cargo[cargo as usize] = ferry.to,
            None => {}
        }
        let [wolf, goat, cabbage] = self.cargo;
        (goat == self.farmer || (goat != wolf && goat != cabbage)).then_some(self)
    }
}

impl Ferry {
    fn reversed(self) -> Self {
        Self { to: self.to.opposite(), ..self }
    }
}

impl Problem for WolfGoatCabbage {
    type State = Farm;
    type Action = Ferry;
    type Cost = u32;

    fn start(&self) -> Farm {
        Farm::all_on(Bank::Left)
    }

    fn is_goal(&self, farm: &Farm) -> bool {
        *farm == Farm::all_on(Bank::Right)
    }

    fn successors(&self, farm: &Farm) -> impl IntoIterator<Item = (Ferry, Farm, u32)> {
        [None, Some(Cargo::Wolf), Some(Cargo::Goat), Some(Cargo::Cabbage)]
            .map(|cargo| Ferry { cargo, to: farm.farmer.opposite() })
            .into_iter()
            .filter_map(|ferry| Some((ferry, farm.after(ferry)?, 1)))
    }

    fn undoes(&self, ferry: &Ferry, previous: &Ferry) -> bool {
        ferry.reversed() == *previous
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn goals(&self) -> Option<Vec<Farm>> {
        Some(vec![Farm::all_on(Bank::Right)])
    }

    fn predecessors(&self, farm: &Farm) -> Option<impl IntoIterator<Item = (Ferry, Farm, u32)>> {
        let steps = self.successors(farm).into_iter();
        Some(steps.map(|(ferry, before, cost)| (ferry.reversed(), before, cost)))
    }
}

impl Heuristic<WolfGoatCabbage> for FewestCrossings {
    fn estimate(&self, _: &WolfGoatCabbage, farm: &Farm) -> u32 {
        let waiting = farm.everyone().filter(|&bank| bank == Bank::Left).count();
        fewest_crossings(waiting as u32, 2, farm.farmer)
    }

    fn estimate_from_start(&self, _: &WolfGoatCabbage, farm: &Farm) -> u32 {
        let across = farm.everyone().filter(|&bank| bank == Bank::Right).count();
        fewest_crossings(across as u32, 2, farm.farmer.opposite())
    }

    fn is_consistent(&self, _: &WolfGoatCabbage) -> bool {
        true
    }
}

impl fmt::Display for Cargo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Wolf => "wolf",
            Self::Goat => "goat",
            Self::Cabbage => "cabbage",
        })
    }
}

impl fmt::Display for Farm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, right]: [String; 2] = [Bank::Left, Bank::Right].map(|side| {
            let places = self.everyone().zip("FWGC".chars());
            places.map(|(bank, initial)| if bank == side { initial } else { '-' }).collect()
        });
        formatter.pad(&format!("{left} {} {right}", self.farmer.river()))
    }
}

impl fmt::Display for Ferry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = self.to.heading();
        formatter.pad(&match self.cargo {
            Some(cargo) => format!("{cargo} {heading}"),
            None => format!("{heading} alone"),
        })
    }
}
