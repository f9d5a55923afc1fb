//! The file of a checkpoint. `docs/files.md` describes the format.
//!
//! The types here *are* that format, so they use none that is free to change.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Standing;
use crate::run::Statistics;
use crate::system::storage;
use crate::system::storage::{Format, StorageFault};
use crate::tiles::optimal::{PackedMoves, Progress, Stage};
use crate::tiles::puzzle::{Move, Puzzle};

const FORMAT: Format = Format { magic: *b"npuzzle run\n", version: 1 };

/// No board that the engine serves is this far from its goal.
const GREATEST_BOUND: u16 = 1000;

#[derive(Serialize, Deserialize)]
struct Entry {
    board: String,
    goal: String,
    state: State,
}

#[derive(Serialize, Deserialize)]
enum State {
    Waiting,
    Started { bound: u16, released: u16, units: Vec<(u8, u64)>, effort: Effort },
    Solved { moves: String, effort: Effort },
}

#[derive(Serialize, Deserialize)]
struct Effort {
    expanded: u64,
    generated: u64,
    peak_stored: u64,
    nanoseconds: u64,
}

pub(super) fn write(
    path: &Path,
    puzzles: &[Puzzle],
    standings: &[Standing],
) -> Result<(), StorageFault> {
    let entry = |(puzzle, standing): (&Puzzle, &Standing)| Entry {
        board: puzzle.board().to_string(),
        goal: puzzle.goal().to_string(),
        state: State::of(standing),
    };
    let entries: Vec<Entry> = puzzles.iter().zip(standings).map(entry).collect();
    let body = postcard::to_stdvec(&entries).map_err(io::Error::other)?;
    storage::replace(path, |file| {
        file.write_all(&FORMAT.header(crc32fast::hash(&body)))?;
        file.write_all(&body)?;
        // Unlike a table, it cannot be made again if a power cut tears it.
        Ok(file.sync_all()?)
    })
}

pub(super) fn read(path: &Path, puzzles: &[Puzzle]) -> Result<Vec<Standing>, StorageFault> {
    let (mut file, mut body) = (File::open(path)?, Vec::new());
    let promised = FORMAT.read_header(&mut file)?;
    file.read_to_end(&mut body)?;
    let entries = (crc32fast::hash(&body) == promised).then(|| postcard::from_bytes(&body).ok());
    let entries: Vec<Entry> = entries.flatten().ok_or(StorageFault::Damaged)?;
    let is_same = |(entry, puzzle): (&Entry, &Puzzle)| {
        entry.board == puzzle.board().to_string() && entry.goal == puzzle.goal().to_string()
    };
    if entries.len() != puzzles.len() || !entries.iter().zip(puzzles).all(is_same) {
        return Err(StorageFault::OtherPuzzles);
    }
    let standings =
        entries.into_iter().zip(puzzles).map(|(entry, puzzle)| entry.state.of_puzzle(puzzle));
    standings.collect::<Option<_>>().ok_or(StorageFault::Damaged)
}

impl State {
    fn of(standing: &Standing) -> Self {
        match standing {
            Standing::Waiting => Self::Waiting,
            Standing::Started(progress) => Self::Started {
                bound: progress.stage.bound,
                released: progress.stage.released,
                units: progress
                    .units
                    .iter()
                    .map(|unit| (unit.length() as u8, unit.bits()))
                    .collect(),
                effort: Effort::of(&progress.statistics),
            },
            Standing::Solved(moves, statistics) => Self::Solved {
                moves: moves.iter().map(|step| step.letter()).collect(),
                effort: Effort::of(statistics),
            },
        }
    }

    /// What this says of `puzzle`, or `None` if it cannot be true.
    fn of_puzzle(self, puzzle: &Puzzle) -> Option<Standing> {
        match self {
            Self::Waiting => Some(Standing::Waiting),
            Self::Started { bound, released, units, effort } => {
                let way_home = puzzle.size().distance(puzzle.board().blank(), puzzle.home(0));
                let is_possible = (released..GREATEST_BOUND).contains(&bound)
                    && usize::from(bound) % 2 == way_home % 2;
                let units =
                    units.into_iter().map(|(length, bits)| PackedMoves::new(length.into(), bits));
                let (stage, statistics) = (Stage { bound, released }, effort.statistics());
                let progress = Progress { stage, units: units.collect(), statistics };
                is_possible.then(|| Standing::Started(progress.into()))
            }
            Self::Solved { moves, effort } => {
                let step = |letter| Move::ALL.into_iter().find(|step| step.letter() == letter);
                let moves: Vec<Move> = moves.chars().map(step).collect::<Option<_>>()?;
                let mut board = puzzle.board().clone();
                moves.iter().try_for_each(|&step| board.slide(step).map(drop))?;
                (board == *puzzle.goal()).then_some(Standing::Solved(moves, effort.statistics()))
            }
        }
    }
}

impl Effort {
    fn of(statistics: &Statistics) -> Self {
        let Statistics { expanded, generated, peak_stored, elapsed } = *statistics;
        Self { expanded, generated, peak_stored, nanoseconds: elapsed.as_nanos() as u64 }
    }

    fn statistics(self) -> Statistics {
        let Self { expanded, generated, peak_stored, nanoseconds } = self;
        let elapsed = Duration::from_nanos(nanoseconds);
        Statistics { expanded, generated, peak_stored, elapsed }
    }
}
