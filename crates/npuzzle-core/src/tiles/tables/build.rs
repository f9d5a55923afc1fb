//! Building a table by breadth-first search over sets of orders.
//!
//! Each [lot](super::lots) holds the set of orders reached so far. One round adds, to every lot in one
//! half, the orders of its neighbours, which all lie in the other half. So a round finds exactly the
//! entries at the next distance, and threads can take lots without any locks.

use std::sync::Arc;

use super::lots::LotGraph;
use super::placement::{FACTORIALS, Placement};
use super::places::Places;
use super::shift::{MAX_WORDS, WORD_BITS};
use super::table::{MarkTable, Pattern};
use super::transpose::transpose;
use crate::run::StopReason;
use crate::system::pages::Pages;
use crate::tiles::task::{Event, Task};

/// How many times its final size a table takes while it is built.
pub(crate) const BUILDING_OVERHEAD: u64 = 3;

/// The words in one thread's piece of work, which takes well under a millisecond.
const PIECE_WORDS: usize = 1 << 15;
const PIECE_LOTS: usize = 1 << 12;

pub(crate) fn build(
    pattern: Pattern,
    places: Arc<Places>,
    task: Task<'_>,
) -> Result<MarkTable, StopReason> {
    let graph = LotGraph::new(pattern, &places, task.budget)?;
    let words = Builder { pattern, places: &places, graph }.search(task)?;
    let width = pattern.rows() / WORD_BITS;
    let marks = transpose(bytemuck::cast_slice(&words), width, places.row_bytes(), task)?;
    Ok(MarkTable { pattern, places, marks })
}

/// How many of a lot's orders have been reached.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Reached {
    #[default]
    Nothing = 0,
    Part = 1,
    All = 2,
}

#[derive(Clone, Copy, Default)]
struct BuildProgress {
    reached: Reached,
    /// Whether the lot's last round added any.
    grew: bool,
}

/// One half of the lots, as the other half reads it.
struct Sources<'a> {
    first: usize,
    orders: &'a [u32],
    progress: &'a [BuildProgress],
}

/// The lots that one thread updates.
struct Targets<'a> {
    first: usize,
    orders: &'a mut [u32],
    marks: &'a mut [u32],
    progress: &'a mut [BuildProgress],
}

struct Builder<'a> {
    pattern: Pattern,
    places: &'a Places,
    graph: LotGraph,
}

impl Builder<'_> {
    /// The marks of every place, in words.
    fn search(self, task: Task<'_>) -> Result<Pages, StopReason> {
        let Self { pattern, places, ref graph } = self;
        let bytes = graph.len() * graph.words * size_of::<u32>();
        let (mut order_pages, mut mark_pages) = (Pages::zeroed(bytes)?, Pages::zeroed(bytes)?);
        let orders: &mut [u32] = bytemuck::cast_slice_mut(&mut order_pages);
        let marks: &mut [u32] = bytemuck::cast_slice_mut(&mut mark_pages);
        let mut progress = vec![BuildProgress::default(); graph.len()];

        debug_assert_eq!(Placement::of_set(pattern.homes).parts().order, 0);
        let goal = places.of_set(pattern.homes).with_blank(pattern.blank) * graph.lots_per_place;
        orders[goal * graph.words] = 1;
        progress[goal] = BuildProgress { reached: Reached::Part, grew: true };

        // The goal's mark is clear: distances are counted from its height.
        let mut level = u32::from(graph.heights[goal]) + 1;
        while self.round(level, orders, marks, &mut progress, task)? {
            let halves: usize = progress.iter().map(|lot| lot.reached as usize).sum();
            let done = halves as f64 / 2.0 / graph.len() as f64;
            task.tell(&Event::Building { size: pattern.size, tiles: places.tiles, done });
            level += 1;
        }
        Ok(mark_pages)
    }

    /// Updates the half whose height has the parity of `level`, and says whether any of it grew.
    fn round(
        &self,
        level: u32,
        orders: &mut [u32],
        marks: &mut [u32],
        progress: &mut [BuildProgress],
        task: Task<'_>,
    ) -> Result<bool, StopReason> {
        let (words, middle) =
            (self.graph.words, self.places.even_count * self.graph.lots_per_place);
        let is_odd = level % 2 == 1;
        let (orders, source_orders) = halves(orders, middle * words, is_odd);
        let (marks, _) = halves(marks, middle * words, is_odd);
        let (progress, source_progress) = halves(progress, middle, is_odd);
        let (first, source_first) = if is_odd { (middle, 0) } else { (0, middle) };
        let sources =
            Sources { first: source_first, orders: source_orders, progress: source_progress };

        let lots = (PIECE_WORDS / words).min(PIECE_LOTS);
        let pieces = orders.chunks_mut(lots * words).zip(marks.chunks_mut(lots * words));
        let pieces = pieces.zip(progress.chunks_mut(lots)).enumerate();
        task.share(pieces, |(index, ((orders, marks), progress))| {
            let targets = Targets { first: first + index * lots, orders, marks, progress };
            self.update(level, &sources, targets);
            task.budget.check_clock()
        })?;
        Ok(progress.iter().any(|lot| lot.grew))
    }

    fn update(&self, level: u32, sources: &Sources<'_>, targets: Targets<'_>) {
        let words = self.graph.words;
        let full_word = (1 << FACTORIALS[self.places.tiles].min(WORD_BITS)) - 1;
        let mut gathered = [0; MAX_WORDS];
        let sets =
            targets.orders.chunks_exact_mut(words).zip(targets.marks.chunks_exact_mut(words));
        for (lot, ((orders, marks), progress)) in (targets.first..).zip(sets.zip(targets.progress))
        {
            progress.grew = false;
            if progress.reached == Reached::All || !self.gather(lot, sources, &mut gathered) {
                continue;
            }
            let marked =
                if level.wrapping_sub(self.graph.heights[lot].into()) & 2 == 0 { 0 } else { !0 };
            let (mut in_any, mut in_all) = (0, full_word);
            for ((orders, marks), gathered) in orders.iter_mut().zip(marks).zip(&mut gathered) {
                let new = std::mem::take(gathered) & !*orders;
                *orders |= new;
                *marks |= new & marked;
                in_any |= new;
                in_all &= *orders;
            }
            let reached = if in_all == full_word { Reached::All } else { Reached::Part };
            *progress = BuildProgress { reached, grew: in_any != 0 };
        }
    }

    /// Collects the orders that neighbours bring to `lot`. Returns whether any of them had news.
    #[inline]
    fn gather(&self, lot: usize, sources: &Sources<'_>, gathered: &mut [u32; MAX_WORDS]) -> bool {
        let (words, mut any) = (self.graph.words, false);
        for (source, shift) in self.graph.slides_into(lot) {
            let source = source - sources.first;
            if sources.progress[source].grew {
                let orders = &sources.orders[source * words..][..words];
                match shift {
                    Some(shift) => shift.apply(orders, gathered),
                    None => gathered.iter_mut().zip(orders).for_each(|(all, word)| *all |= word),
                }
                any = true;
            }
        }
        any
    }
}

/// The even and the odd half of `items`, or the odd and the even.
fn halves<T>(items: &mut [T], middle: usize, odd_first: bool) -> (&mut [T], &mut [T]) {
    let (even, odd) = items.split_at_mut(middle);
    if odd_first { (odd, even) } else { (even, odd) }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::*;
    use crate::run::{Budget, Limits};
    use crate::tiles::puzzle::Move;
    use crate::tiles::tables::grid::{BitGrid, members};

    /// The distance of each placement and blank, by a search in which other tiles move for free.
    fn naive_distances(pattern: Pattern) -> HashMap<(Vec<usize>, usize), u16> {
        let mut distances = HashMap::new();
        let mut queue =
            VecDeque::from([(members(pattern.homes).collect::<Vec<_>>(), pattern.blank, 0)]);
        while let Some((cells, blank, distance)) = queue.pop_front() {
            if distances.contains_key(&(cells.clone(), blank)) {
                continue;
            }
            for next in Move::ALL.into_iter().filter_map(|step| pattern.size.neighbour(blank, step))
            {
                let after =
                    cells.iter().map(|&cell| if cell == next { blank } else { cell }).collect();
                if after == cells {
                    queue.push_front((after, next, distance));
                } else {
                    queue.push_back((after, next, distance + 1));
                }
            }
            distances.insert((cells, blank), distance);
        }
        distances
    }

    #[test]
    fn tables_match_a_naive_search() {
        let cases = [
            ("2x2", 0, 0b1110),
            ("3x3", 4, 0b1),
            ("3x3", 1, 0b1_0110_0101),
            ("3x3", 5, 0b1_1101_1111),
            ("4x2", 2, 0b1111_1011),
            ("2x4", 0, 0b1101_1110),
            ("4x4", 5, 0b100_0000_0000_0011),
            ("5x5", 0, 1 << 24 | 1 << 1),
        ];
        for (size, blank, homes) in cases {
            let pattern = Pattern { size: size.parse().unwrap(), blank, homes };
            let budget = Budget::start(&Limits::new());
            let places = Places::new(BitGrid::new(pattern.size), pattern.tiles(), &budget).unwrap();
            let table = build(pattern, places.into(), Task::alone(&budget)).unwrap();
            for ((cells, blank), distance) in naive_distances(pattern) {
                assert_eq!(table.distance(Placement::new(cells), blank), distance, "{pattern:?}");
            }
        }
    }
}
