//! Dividing the tiles into patterns whose distances can be added.

use super::frame::Family;
use super::grid::Cells;
use super::table::Pattern;

/// Patterns that hold each tile once.
pub(crate) type Partition = Vec<Pattern>;

/// The best partition that we know into patterns of at most `most` tiles.
pub(crate) fn best_known(family: Family, most: usize) -> Partition {
    match (family.size.rows(), family.size.columns(), family.blank, most) {
        (4, 4, 0, 6) => drawn(family, ".abb/aabb/aabb/accc"),
        (5, 5, 0, 6) => drawn(family, ".aabb/aaabb/ccabb/ccddd/ccddd"),
        _ => compact(family, most),
    }
}

/// A partition from a picture of the goal, in which the cells of one pattern share a letter.
pub(crate) fn drawn(family: Family, picture: &str) -> Partition {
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
fn compact(family: Family, most: usize) -> Partition {
    let mut cells: Vec<usize> =
        (0..family.size.cells()).filter(|&cell| cell != family.blank).collect();
    let count = cells.len().div_ceil(most);
    let mut sizes = vec![most; count];
    sizes[0] -= count * most - cells.len();
    // Large patterns are worth the most, but one or two tiles on their own are worth too little.
    if sizes[0] < 3 {
        sizes = (0..count).map(|index| (cells.len() + index) / count).collect();
    }
    bisect(family, &mut cells, &sizes)
}

/// Cuts `cells` across their longer side, again and again, into groups of the given sizes.
fn bisect(family: Family, cells: &mut [usize], sizes: &[usize]) -> Partition {
    if sizes.len() == 1 {
        return vec![pattern(family, cells.iter().map(|cell| 1 << cell).sum())];
    }
    let positions = || cells.iter().map(|&cell| family.size.position(cell));
    let rows: Cells = positions().fold(0, |rows, (row, _)| rows | 1 << row);
    let columns: Cells = positions().fold(0, |columns, (_, column)| columns | 1 << column);
    let is_wide = columns.count_ones() > rows.count_ones();
    cells.sort_by_key(|&cell| (is_wide.then(|| family.size.position(cell).1), cell));
    let (first_sizes, last_sizes) = sizes.split_at(sizes.len().div_ceil(2));
    let (first, last) = cells.split_at_mut(first_sizes.iter().sum());
    [bisect(family, first, first_sizes), bisect(family, last, last_sizes)].concat()
}

fn pattern(family: Family, homes: Cells) -> Pattern {
    Pattern { size: family.size, blank: family.blank, homes }
}
