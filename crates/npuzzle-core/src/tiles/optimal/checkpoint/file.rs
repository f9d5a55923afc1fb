//! The file of a checkpoint. `docs/files.md` describes the format.
//!
//! The types here *are* that format, so they use none that is free to change.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Standing;
use crate::run::Statistics;
use crate::system::storage::{self, Format, StorageFault};
use crate::tiles::optimal::pass::Toward;
use crate::tiles::optimal::stage::Stage;
use crate::tiles::optimal::support::{Begun, Progress};
use crate::tiles::puzzle::{Move, Puzzle};

const FORMAT: Format = Format { magic: *b"npuzzle run\n", version: 2 };
/// It lacks only [`State::Proving`].
const FORMAT_1: Format = Format { version: 1, ..FORMAT };

/// No board that the engine serves is this far from its goal.
const GREATEST_THRESHOLD: u16 = 1000;

#[derive(Serialize, Deserialize)]
struct Entry {
    board: String,
    goal: String,
    state: State,
}

#[derive(Serialize, Deserialize)]
enum State {
    Waiting,
    /// What version 1 has for `Proving`.
    Started {
        bound: u16,
        released: u16,
        units: Vec<(u8, u64)>,
        effort: Counts,
    },
    Solved {
        moves: String,
        effort: Counts,
    },
    Proving {
        lower_bound: u16,
        solution: Option<String>,
        threshold: u16,
        released: u16,
        left: Left,
        effort: Counts,
    },
}

/// What is left of a pass.
#[derive(Serialize, Deserialize)]
enum Left {
    All,
    FromStart(Vec<String>),
    FromGoal(Vec<String>),
}

#[derive(Serialize, Deserialize)]
struct Counts {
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
    let promised = match FORMAT_1.read_header(&mut file) {
        Err(StorageFault::Newer(_)) => {
            file.rewind()?;
            FORMAT.read_header(&mut file)?
        }
        promised => promised?,
    };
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
            Standing::Started(progress) => Self::Proving {
                lower_bound: progress.lower_bound,
                solution: progress.solution.as_deref().map(letters),
                threshold: progress.stage.threshold,
                released: progress.stage.released,
                left: progress.begun.as_ref().map_or(Left::All, |Begun { toward, units }| {
                    let units = units.iter().map(|unit| letters(unit)).collect();
                    if *toward == Toward::Goal {
                        Left::FromStart(units)
                    } else {
                        Left::FromGoal(units)
                    }
                }),
                effort: Counts::of(&progress.statistics),
            },
            Standing::Solved(moves, statistics) => {
                Self::Solved { moves: letters(moves), effort: Counts::of(statistics) }
            }
        }
    }

    /// What this says of `puzzle`, or `None` if it cannot be true.
    fn of_puzzle(self, puzzle: &Puzzle) -> Option<Standing> {
        let solution_in = |text: String| moves(&text).filter(|moves| puzzle.verify(moves).is_ok());
        match self {
            Self::Waiting => Some(Standing::Waiting),
            Self::Started { bound, released, units, effort } => {
                let units = units.into_iter().map(|(length, bits)| {
                    let step = |index| Move::ALL[(bits >> (62 - 2 * index) & 3) as usize];
                    (0..length.min(32)).map(|index| step(index).letter()).collect()
                });
                let units: Vec<String> = units.collect();
                let left = if units == [""] { Left::All } else { Left::FromStart(units) };
                Self::Proving {
                    lower_bound: bound,
                    solution: None,
                    threshold: bound,
                    released,
                    left,
                    effort,
                }
                .of_puzzle(puzzle)
            }
            Self::Solved { moves, effort } => {
                Some(Standing::Solved(solution_in(moves)?, effort.statistics()))
            }
            Self::Proving { lower_bound, solution, threshold, released, left, effort } => {
                let way_home =
                    puzzle.size().distance(puzzle.board().blank(), puzzle.home(0)) as u16;
                let is_possible = (released.max(lower_bound)..GREATEST_THRESHOLD)
                    .contains(&threshold)
                    && [lower_bound % 2, threshold % 2] == [way_home % 2; 2]
                    && (released == 0 || threshold == lower_bound);
                let begun = |toward, units: Vec<String>| {
                    Some(Begun {
                        toward,
                        units: units.iter().map(|unit| moves(unit)).collect::<Option<_>>()?,
                    })
                };
                let (begun, threshold) = match left {
                    Left::All => (None, lower_bound),
                    Left::FromStart(units) => (Some(begun(Toward::Goal, units)?), threshold),
                    Left::FromGoal(units) => (Some(begun(Toward::Start, units)?), threshold),
                };
                let solution = match solution {
                    Some(text) => Some(solution_in(text)?),
                    None => None,
                };
                let (stage, statistics) = (Stage { threshold, released }, effort.statistics());
                is_possible.then(|| {
                    Standing::Started(
                        Progress { lower_bound, solution, stage, begun, statistics }.into(),
                    )
                })
            }
        }
    }
}

fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

fn moves(letters: &str) -> Option<Vec<Move>> {
    letters
        .chars()
        .map(|letter| Move::ALL.into_iter().find(|step| step.letter() == letter))
        .collect()
}

impl Counts {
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
