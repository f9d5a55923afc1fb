//! What the characters of a maze stand for.

use std::num::NonZeroU8;

use super::Reader;
use crate::maze::{End, Terrain};

/// The letters for goals, of which the first set that occurs counts. `F` and `T` come last, because
/// beside another goal they are more often forest and trees.
const GOALS: [&str; 3] = ["EGB", "F", "T"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Terrain(Terrain),
    Cost(NonZeroU8),
    Mark(End),
}

pub(super) const FLOOR: Symbol = Symbol::Terrain(Terrain::Floor);
const WALL: Symbol = Symbol::Terrain(Terrain::Wall);

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Text,
    /// Zeros and ones.
    Binary,
    Pacman,
    MovingAi,
}

pub(super) struct Legend<'a> {
    reader: &'a Reader,
    dialect: Dialect,
    goals: &'static str,
}

impl<'a> Legend<'a> {
    /// The legend of the maze that has these characters.
    pub fn of(characters: impl Iterator<Item = char>, reader: &'a Reader) -> Self {
        // Every character past ASCII is counted as the last one in it.
        let mut occurs = [false; 128];
        characters.for_each(|found| occurs[(found as usize).min(127)] = true);
        let has = |byte: u8| occurs[usize::from(byte)];
        let has_any =
            |set: &str| set.bytes().any(|byte| has(byte) || has(byte.to_ascii_lowercase()));
        let dialect = if has(b'%') && has(b'P') && !has_any("S") {
            Dialect::Pacman
        } else if has_any("01") && !has_any("#%|") && !reader.terrain {
            Dialect::Binary
        } else {
            Dialect::Text
        };
        let walls = reader.walls.as_deref().unwrap_or("");
        let is_mark = |letter: u8| has(letter) && !walls.contains(char::from(letter));
        let is_used = |set: &&str| {
            set.bytes().any(|byte| is_mark(byte) || is_mark(byte.to_ascii_lowercase()))
        };
        Self { reader, dialect, goals: GOALS.into_iter().find(is_used).unwrap_or("") }
    }

    pub fn moving_ai(reader: &'a Reader) -> Self {
        Self { reader, dialect: Dialect::MovingAi, goals: "" }
    }

    pub fn meaning(&self, found: char) -> Option<Symbol> {
        let walls = self.reader.walls.as_deref();
        if walls.is_some_and(|walls| walls.contains(found)) {
            return Some(WALL);
        }
        let digit = found.to_digit(10).filter(|_| self.reader.terrain);
        if let Some(cost) = digit.and_then(|digit| NonZeroU8::new(digit as u8)) {
            return Some(Symbol::Cost(cost));
        }
        match self.usual_meaning(found) {
            // Nobody can tell how many cells a tab is, and the other is a byte that was not text.
            None if found.is_control() || found == char::REPLACEMENT_CHARACTER => None,
            None | Some(Symbol::Terrain(_)) if walls.is_some() => Some(FLOOR),
            usual => usual,
        }
    }

    fn usual_meaning(&self, found: char) -> Option<Symbol> {
        use Dialect::{Binary, MovingAi, Pacman, Text};
        Some(match (self.dialect, found.to_ascii_uppercase()) {
            (MovingAi, '.' | 'G' | 'S') => FLOOR,
            (MovingAi, '@' | 'O' | 'T') => WALL,
            (MovingAi, 'W') => Symbol::Terrain(Terrain::Water),
            (MovingAi, _) => return None,
            (Pacman, '%') => WALL,
            (Pacman, ' ' | '\u{a0}' | '-' | 'O' | 'G' | '1'..='4') => FLOOR,
            (Pacman, 'P') => Symbol::Mark(End::Start),
            (Pacman, '.') => Symbol::Mark(End::Goal),
            (Pacman, _) => return None,
            (Binary, '1') => WALL,
            (Binary, '0') => FLOOR,
            (Text, '#' | '%' | '+' | '-' | '|' | '█' | '■' | '─'..='╿') => WALL,
            (Text, ' ' | '\u{a0}' | '.') => FLOOR,
            (_, 'S' | 'A') => Symbol::Mark(End::Start),
            (_, letter) if self.goals.contains(letter) => Symbol::Mark(End::Goal),
            _ => return None,
        })
    }

    pub fn is_wall(&self, found: char) -> bool {
        self.meaning(found) == Some(WALL)
    }

    /// Whether the character is floor that shows, as a dot does.
    pub fn shows_floor(&self, found: char) -> bool {
        !found.is_whitespace() && matches!(self.meaning(found), Some(FLOOR | Symbol::Cost(_)))
    }

    pub fn is_binary(&self) -> bool {
        self.dialect == Dialect::Binary
    }

    /// Whether ones are taken for walls without the caller having said so.
    pub fn assumes_ones(&self) -> bool {
        self.is_binary() && self.reader.walls.is_none()
    }

    pub fn description(&self) -> &'static str {
        match self.dialect {
            Dialect::Text => {
                "a text maze has # for walls, spaces or dots for floor, S or A for the start, and E, G or B, or else F or T, for the goal"
            }
            Dialect::Binary => {
                "a matrix has 1 for walls, 0 for floor, S for the start and G for the goal"
            }
            Dialect::Pacman => {
                "a Pacman layout has % for walls, P for the start, dots for food, o for capsules and G for ghosts"
            }
            Dialect::MovingAi => {
                "a Moving AI map has . G or S for ground, @ O or T for obstacles, and W for water"
            }
        }
    }
}
