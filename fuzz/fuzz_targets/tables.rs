//! A changed table file is always found out, and never changes an answer.
#![no_main]

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use npuzzle_core::Limits;
use npuzzle_core::tiles::{Goal, Puzzle, Solver, TableStore};
use tempfile::TempDir;

/// A folder with one small table, and that table's path and bytes.
static STORE: LazyLock<(TempDir, PathBuf, Vec<u8>)> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    solve(folder.path());
    let path = TableStore::new(folder.path()).list().unwrap()[0].path().to_owned();
    let bytes = fs::read(&path).unwrap();
    (folder, path, bytes)
});

/// Positions, and the bits to flip there.
type Edits<Position> = Vec<(Position, u8)>;

libfuzzer_sys::fuzz_target!(|input: (Option<u16>, Edits<u8>, Edits<u32>, &str)| {
    let ((folder, path, sound), (length, early_edits, edits, name)) = (&*STORE, input);
    let mut bytes = sound.clone();
    for (position, bits) in early_edits.into_iter().map(|(at, bits)| (at.into(), bits)).chain(edits)
    {
        bytes[position as usize % sound.len()] ^= bits;
    }
    bytes.truncate(length.map_or(usize::MAX, usize::from));
    fs::write(path, &bytes).unwrap();

    // Names are parsed too.
    let other = folder.path().join(format!("{}.npuzzle-table", name.replace(['/', '\\'], "-")));
    let has_other = fs::File::create_new(&other).is_ok();
    for table in TableStore::new(folder.path()).list().unwrap() {
        assert_eq!(table.verify().is_ok(), table.path() == path && bytes == *sound);
    }
    if has_other {
        fs::remove_file(other).unwrap();
    }
    solve(folder.path());
});

fn solve(folder: &Path) {
    let puzzle = Puzzle::new("11 10 9 8/7 6 5 4/3 1 2 0".parse().unwrap(), Goal::First);
    let solver = Solver::new().threads(1).storage(folder).limits(Limits::new().memory(4_000_000));
    solver.prepare(puzzle.goal()).unwrap();
    assert_eq!(solver.solve(&puzzle).solution().unwrap().length(), 49);
}
