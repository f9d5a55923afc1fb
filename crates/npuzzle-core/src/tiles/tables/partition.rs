//! Dividing the tiles into patterns whose distances can be added.

use super::frame::Family;
use super::grid::Cells;
use super::table::Pattern;

/// Patterns that hold each tile once.
pub(crate) type Partition = Vec<Pattern>;

/// Partitions into patterns of at most `most` tiles. The first is the best on the whole.
pub(crate) fn choices(family: Family, most: usize) -> Vec<Partition> {
    /// Korf and Felner's, and one that does well where that does badly.
    const SIXES: [&str; 2] = [".aabb/aaabb/ccabb/ccddd/ccddd", ".aaaa/aabbb/ccbbb/ccddd/ccddd"];
    const SEVENS: [&str; 2] = [".aabb/aaabb/aabbb/cdddd/ccddd", ".aaaa/aaabb/ccbbb/cccbb/ccddd"];
    let pictures = match (family.size.rows(), family.size.columns(), family.blank, most) {
        (4, 4, 0, 6) => vec![".abb/aabb/aabb/accc"],
        (5, 5, 0, 6) => SIXES.to_vec(),
        (5, 5, 0, 7) => [SEVENS, SIXES].concat(),
        _ => return compact_choices(family, most),
    };
    pictures.into_iter().map(|picture| drawn(family, picture)).collect()
}

fn compact_choices(family: Family, most: usize) -> Vec<Partition> {
    let mut choices = vec![compact(family, most, Cut::LongerSide)];
    // A goal with no symmetry gets its second view from a second partition.
    if family.symmetries().count() == 1 && most > 4 {
        choices.push(compact(family, most.min(7), Cut::ShorterSide));
    }
    choices.dedup();
    choices
}

/// The side of a group of cells that is cut in two.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    LongerSide,
    ShorterSide,
}

/// A partition from a picture of the goal, in which the cells of one pattern share a letter.
fn drawn(family: Family, picture: &str) -> Partition {
    let letters = || picture.chars().filter(|&letter| letter != '/').enumerate();
    let homes =
        |name| letters().filter(|&(_, letter)| letter == name).map(|(cell, _)| 1 << cell).sum();
    ('a'..='z')
        .map(homes)
        .take_while(|&homes| homes != 0)
        .map(|homes| pattern(family, homes))
        .collect()
}

/// A partition into as few compact blocks of at most `most` tiles as there can be.
fn compact(family: Family, most: usize, first_cut: Cut) -> Partition {
    let mut cells: Vec<usize> =
        (0..family.size.cells()).filter(|&cell| cell != family.blank).collect();
    let count = cells.len().div_ceil(most);
    let mut sizes = vec![most; count];
    sizes[0] -= count * most - cells.len();
    // Large patterns are worth the most, but one or two tiles on their own are worth too little.
    if sizes[0] < 3 {
        sizes = (0..count).map(|index| (cells.len() + index) / count).collect();
    }
    bisect(family, &mut cells, &sizes, first_cut)
}

/// Cuts `cells`, and then each part across its longer side, into groups of the given sizes.
fn bisect(family: Family, cells: &mut [usize], sizes: &[usize], cut: Cut) -> Partition {
    if sizes.len() == 1 {
        return vec![pattern(family, cells.iter().map(|cell| 1 << cell).sum())];
    }
    let positions = || cells.iter().map(|&cell| family.size.position(cell));
    let rows: Cells = positions().fold(0, |rows, (row, _)| rows | 1 << row);
    let columns: Cells = positions().fold(0, |columns, (_, column)| columns | 1 << column);
    let by_columns = (columns.count_ones() > rows.count_ones()) == (cut == Cut::LongerSide);
    cells.sort_by_key(|&cell| (by_columns.then(|| family.size.position(cell).1), cell));
    let (first_sizes, last_sizes) = sizes.split_at(sizes.len().div_ceil(2));
    let (first, last) = cells.split_at_mut(first_sizes.iter().sum());
    [
        bisect(family, first, first_sizes, Cut::LongerSide),
        bisect(family, last, last_sizes, Cut::LongerSide),
    ]
    .concat()
}

fn pattern(family: Family, homes: Cells) -> Pattern {
    Pattern { size: family.size, blank: family.blank, homes }
}
