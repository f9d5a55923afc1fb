//! Missionaries and cannibals.

use std::fmt;
use std::ops::Range;

use super::{Bank, FewestCrossings, fewest_crossings};
use crate::{Heuristic, Problem};

/// Ferry as many missionaries as cannibals across, so that missionaries are never outnumbered on a
/// bank or in the boat. The default is the classic: three of each and a boat for two.
///
/// ```
/// use npuzzle_core::river::{FewestCrossings, Missionaries};
/// use npuzzle_core::{Algorithm, Search};
///
/// let river = Missionaries::new(3, 2)?;
/// let report = Search::new(Algorithm::AStar).heuristic(FewestCrossings).run(&river)?;
/// assert_eq!(report.solution().unwrap().length(), 11);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Missionaries {
    pub(crate) people: u32,
    pub(crate) seats: u32,
}

/// Why a river was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RiverError {
    /// There are no people, or too many.
    #[error("a river takes 1 to {most} people of each kind, not {0}", most = Missionaries::MAX_PEOPLE)]
    People(u32),
    /// The boat holds nobody.
    #[error("the boat needs at least one seat")]
    NoSeats,
}

/// Who is on which bank. It prints as `3M 1C |~~B| 0M 2C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Banks {
    people: u16,
    missionaries_left: u16,
    cannibals_left: u16,
    boat: Bank,
}

/// One trip of the boat. It prints as `1M 1C over` or `1C back`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Crossing {
    /// The missionaries aboard.
    pub missionaries: u32,
    /// The cannibals aboard.
    pub cannibals: u32,
    /// Where they land.
    pub to: Bank,
}

impl Missionaries {
    /// The most people of each kind.
    pub const MAX_PEOPLE: u32 = 10_000;

    /// A river with `people` of each kind and a boat with `seats`.
    ///
    /// # Errors
    /// If either number is zero, or `people` is more than [`MAX_PEOPLE`](Self::MAX_PEOPLE).
    pub fn new(people: u32, seats: u32) -> Result<Self, RiverError> {
        match (people, seats) {
            (1..=Self::MAX_PEOPLE, 0) => Err(RiverError::NoSeats),
            (1..=Self::MAX_PEOPLE, _) => Ok(Self { people, seats }),
            _ => Err(RiverError::People(people)),
        }
    }

    /// Everyone on `bank`, with the boat.
    fn all_on(&self, bank: Bank) -> Banks {
        let people = self.people as u16;
        let left = if bank == Bank::Left { people } else { 0 };
        Banks { people, missionaries_left: left, cannibals_left: left, boat: bank }
    }

    /// The numbers of cannibals who may cross with `missionaries`.
    ///
    /// While missionaries stand on both banks, each bank must hold equal numbers of the two kinds.
    /// That leaves one choice, so a large boat costs linear time and not quadratic.
    fn companions(&self, banks: Banks, missionaries: u32) -> Range<u32> {
        let (staying, cannibals) =
            (banks.missionaries(banks.boat) - missionaries, banks.cannibals(banks.boat));
        let room = cannibals.min(self.seats - missionaries);
        let (fewest, most) =
            if missionaries == 0 { (1, room) } else { (0, room.min(missionaries)) };
        if staying == 0 || staying == self.people {
            return fewest..most + 1;
        }
        cannibals.checked_sub(staying).map_or(0..0, |only| only.max(fewest)..only.min(most) + 1)
    }
}

impl Default for Missionaries {
    fn default() -> Self {
        Self { people: 3, seats: 2 }
    }
}

impl Banks {
    /// The missionaries on `bank`.
    pub fn missionaries(self, bank: Bank) -> u32 {
        self.count(self.missionaries_left, bank)
    }

    /// The cannibals on `bank`.
    pub fn cannibals(self, bank: Bank) -> u32 {
        self.count(self.cannibals_left, bank)
    }

    /// Where the boat is.
    pub fn boat(self) -> Bank {
        self.boat
    }

    fn count(self, left: u16, bank: Bank) -> u32 {
        u32::from(if bank == Bank::Left { left } else { self.people - left })
    }

    fn after(self, crossing: Crossing) -> Self {
        let moved = |left: u16, aboard: u32| match crossing.to {
            Bank::Left => left + aboard as u16,
            Bank::Right => left - aboard as u16,
        };
        Self {
            missionaries_left: moved(self.missionaries_left, crossing.missionaries),
            cannibals_left: moved(self.cannibals_left, crossing.cannibals),
            boat: crossing.to,
            ..self
        }
    }
}

impl Crossing {
    fn reversed(self) -> Self {
        Self { to: self.to.opposite(), ..self }
    }
}

impl Problem for Missionaries {
    type State = Banks;
    type Action = Crossing;
    type Cost = u32;

    fn start(&self) -> Banks {
        self.all_on(Bank::Left)
    }

    fn is_goal(&self, banks: &Banks) -> bool {
        *banks == self.all_on(Bank::Right)
    }

    fn successors(&self, &banks: &Banks) -> impl IntoIterator<Item = (Crossing, Banks, u32)> {
        (0..=banks.missionaries(banks.boat).min(self.seats)).flat_map(move |missionaries| {
            self.companions(banks, missionaries).map(move |cannibals| {
                let crossing = Crossing { missionaries, cannibals, to: banks.boat.opposite() };
                (crossing, banks.after(crossing), 1)
            })
        })
    }

    fn undoes(&self, crossing: &Crossing, previous: &Crossing) -> bool {
        crossing.reversed() == *previous
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn goals(&self) -> Option<Vec<Banks>> {
        Some(vec![self.all_on(Bank::Right)])
    }

    fn predecessors(
        &self,
        banks: &Banks,
    ) -> Option<impl IntoIterator<Item = (Crossing, Banks, u32)>> {
        let steps = self.successors(banks).into_iter();
        Some(steps.map(|(crossing, before, cost)| (crossing.reversed(), before, cost)))
    }
}

impl Heuristic<Missionaries> for FewestCrossings {
    fn estimate(&self, river: &Missionaries, banks: &Banks) -> u32 {
        let waiting = banks.missionaries(Bank::Left) + banks.cannibals(Bank::Left);
        fewest_crossings(waiting, river.seats, banks.boat)
    }

    /// Crossings can be reversed, so this is the way back with the banks exchanged.
    fn estimate_from_start(&self, river: &Missionaries, banks: &Banks) -> u32 {
        let across = banks.missionaries(Bank::Right) + banks.cannibals(Bank::Right);
        fewest_crossings(across, river.seats, banks.boat.opposite())
    }

    fn is_consistent(&self, _: &Missionaries) -> bool {
        true
    }
}

impl fmt::Display for Banks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.people.to_string().len();
        let [left, right] = [Bank::Left, Bank::Right].map(|bank| {
            format!("{:width$}M {:width$}C", self.missionaries(bank), self.cannibals(bank))
        });
        formatter.pad(&format!("{left} {} {right}", self.boat.river()))
    }
}

impl fmt::Display for Crossing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = self.to.heading();
        formatter.pad(&match (self.missionaries, self.cannibals) {
            (0, cannibals) => format!("{cannibals}C {heading}"),
            (missionaries, 0) => format!("{missionaries}M {heading}"),
            (missionaries, cannibals) => format!("{missionaries}M {cannibals}C {heading}"),
        })
    }
}
