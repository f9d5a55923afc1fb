//! Any checkpoint, of format 1 or 2, is refused untouched, or resumes to a solution that replays.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use npuzzle_core::Limits;
use npuzzle_core::tiles::{Checkpoint, Goal, Puzzle, Solver};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
static SOLVER: LazyLock<Solver> =
    LazyLock::new(|| Solver::new().threads(1).limits(Limits::new().nodes(2000)));

/// The body of the right checkpoint, up to the puzzle's state.
const ENTRY: &[u8] = b"\x01\x111 2 3/4 0 6/7 5 8\x111 2 3/4 5 6/7 8 0";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A checksum would stop nearly every input, so most get a right one, and the right boards too.
    let with_header = |version: u8, body: &[u8]| {
        let checksum = crc32fast::hash(body).to_le_bytes();
        [&b"npuzzle run\n"[..], &[version, 0, 0, 0], &checksum, body].concat()
    };
    let bytes = match input {
        [first @ 0..=1, body @ ..] => with_header(1 + first, body),
        [first @ 2..=201, state @ ..] => with_header(1 + first % 2, &[ENTRY, state].concat()),
        whole => whole.to_vec(),
    };
    let path = FOLDER.path().join("checkpoint");
    fs::write(&path, &bytes).unwrap();
    let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse().unwrap(), Goal::Last);
    let Ok(checkpoint) = Checkpoint::open(&path, [&puzzle]) else {
        return assert_eq!(fs::read(&path).unwrap(), bytes);
    };
    if let Some(solution) = SOLVER.clone().checkpoint(&checkpoint).solve(&puzzle).solution() {
        puzzle.verify(solution.actions()).unwrap();
    }
    checkpoint.save().unwrap();
    Checkpoint::open(&path, [&puzzle]).unwrap();
});
