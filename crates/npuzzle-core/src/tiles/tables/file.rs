//! The file of one table. `docs/files.md` describes the format.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crc32fast::Hasher;

use super::grid::{Grid, MAX_CELLS};
use super::placement::MAX_TILES;
use super::table::{Pattern, Table};
use crate::run::{Budget, StopReason};
use crate::system::pages::Pages;
use crate::system::storage;
use crate::system::storage::{Format, StorageFault, read_array};
use crate::tiles::puzzle::Size;
use crate::tiles::task::Task;

const FORMAT: Format = Format { magic: *b"npuzzle pdb\n", version: 1 };
const KEY_BYTES: usize = 16;
const MARKS_OFFSET: usize = Format::HEADER_BYTES + KEY_BYTES;

/// Files are read and written in pieces of this size, between which limits are checked.
const PIECE_BYTES: usize = 1 << 21;

/// Why a file was not read or written to its end.
#[derive(Debug)]
pub(super) enum Failure {
    Fault(StorageFault),
    Stopped(StopReason),
}

impl<T: Into<StorageFault>> From<T> for Failure {
    fn from(fault: T) -> Self {
        Self::Fault(fault.into())
    }
}

pub(super) fn name(pattern: Pattern) -> String {
    format!("{}-{}-{:07x}.npuzzle-table", pattern.size, pattern.blank, pattern.homes)
}

/// The pattern whose [`name`] `text` begins with, and the rest of `text`.
pub(super) fn parse_name(text: &str) -> Option<(Pattern, &str)> {
    let mut parts = text.split(['-', '.']);
    let size: Size = parts.next()?.parse().ok()?;
    let blank = parts.next()?.parse().ok()?;
    let pattern = Pattern { size, blank, homes: u32::from_str_radix(parts.next()?, 16).ok()? };
    Some((pattern, text.strip_prefix(&name(pattern)).filter(|_| is_valid(pattern))?))
}

fn is_valid(pattern: Pattern) -> bool {
    let Pattern { size, blank, homes } = pattern;
    size.cells() <= MAX_CELLS
        && blank < size.cells()
        && homes & !(Grid::new(size).all ^ 1 << blank) == 0
        && (1..=MAX_TILES).contains(&pattern.tiles())
}

fn key(pattern: Pattern) -> Vec<u8> {
    let Pattern { size, blank, homes } = pattern;
    [size.rows() as u32, size.columns() as u32, blank as u32, homes].map(u32::to_le_bytes).concat()
}

fn parse_key(key: [u8; KEY_BYTES]) -> Option<Pattern> {
    let [rows, columns, blank, homes] =
        bytemuck::cast::<_, [[u8; 4]; 4]>(key).map(u32::from_le_bytes);
    let size = Size::new(rows as usize, columns as usize).ok()?;
    Some(Pattern { size, blank: blank as usize, homes }).filter(|&pattern| is_valid(pattern))
}

/// What the file of `table` holds.
pub(super) fn to_bytes(table: &Table) -> Vec<u8> {
    let key = key(table.pattern);
    let mut checksum = Hasher::new();
    checksum.update(&key);
    checksum.update(&table.marks);
    [&FORMAT.header(checksum.finalize())[..], &key, &table.marks].concat()
}

/// The pattern and the marks in the bytes of a file. Only the length of the marks is unchecked.
pub(super) fn from_bytes(mut bytes: &[u8]) -> Result<(Pattern, &[u8]), StorageFault> {
    if FORMAT.read_header(&mut bytes)? != crc32fast::hash(bytes) {
        return Err(StorageFault::Damaged);
    }
    Ok((parse_key(read_array(&mut bytes)?).ok_or(StorageFault::Foreign)?, bytes))
}

pub(super) fn write(path: &Path, table: &Table, budget: &Budget) -> Result<(), Failure> {
    storage::replace(path, |file| {
        let mut checksum = Hasher::new();
        file.write_all(&FORMAT.header(0))?;
        for piece in [&key(table.pattern)[..]].into_iter().chain(table.marks.chunks(PIECE_BYTES)) {
            budget.check_clock().map_err(Failure::Stopped)?;
            checksum.update(piece);
            file.write_all(piece)?;
        }
        // Not flushed to the device: a table that a power cut tears fails its checksum.
        file.rewind()?;
        Ok(file.write_all(&FORMAT.header(checksum.finalize()))?)
    })
}

/// Reads the marks of `pattern`, which take `bytes`, on all the task's threads.
pub(super) fn read(
    path: &Path,
    pattern: Pattern,
    bytes: usize,
    task: Task<'_>,
) -> Result<Pages, Failure> {
    let (promised, mut checksum, _) = open(path, pattern, bytes)?;
    let mut marks = Pages::zeroed(bytes).map_err(Failure::Stopped)?;
    let mut checksums = vec![Hasher::new(); bytes.div_ceil(PIECE_BYTES)];
    let pieces = marks.chunks_mut(PIECE_BYTES).zip(&mut checksums).enumerate();
    task.share(pieces, |(index, (piece, checksum))| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start((MARKS_OFFSET + index * PIECE_BYTES) as u64))?;
        file.read_exact(piece)?;
        checksum.update(piece);
        task.budget.check_clock().map_err(Failure::Stopped)
    })?;
    checksums.iter().for_each(|piece| checksum.combine(piece));
    compare(checksum, promised)?;
    Ok(marks)
}

/// Makes every check that [`read`] makes, without keeping the marks.
pub(super) fn verify(path: &Path, pattern: Pattern, bytes: usize) -> Result<(), StorageFault> {
    let (promised, mut checksum, file) = open(path, pattern, bytes)?;
    let mut file = io::BufReader::with_capacity(PIECE_BYTES, file);
    while let piece @ [_, ..] = io::BufRead::fill_buf(&mut file)? {
        checksum.update(piece);
        let length = piece.len();
        io::BufRead::consume(&mut file, length);
    }
    compare(checksum, promised)
}

/// Checks all that comes before the marks. Returns the checksum promised, and the one so far.
fn open(path: &Path, pattern: Pattern, bytes: usize) -> Result<(u32, Hasher, File), StorageFault> {
    let mut file = File::open(path)?;
    let promised = FORMAT.read_header(&mut file)?;
    if read_array::<KEY_BYTES>(&mut file)? != *key(pattern) {
        return Err(StorageFault::Foreign);
    }
    if file.metadata()?.len() != MARKS_OFFSET as u64 + bytes as u64 {
        return Err(StorageFault::Damaged);
    }
    let mut checksum = Hasher::new();
    checksum.update(&key(pattern));
    Ok((promised, checksum, file))
}

fn compare(checksum: Hasher, promised: u32) -> Result<(), StorageFault> {
    if checksum.finalize() == promised { Ok(()) } else { Err(StorageFault::Damaged) }
}
