//! The units of one pass, and what has come of them.

use std::ops::Range;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};

use super::effort::Effort;
use super::packed_moves::PackedMoves;
use crate::run::StopReason;
use crate::tiles::puzzle::Move;

/// How a pass ended: with a solution, with none in any of its units, or cut short.
pub(crate) type Verdict = Result<Option<Vec<Move>>, StopReason>;

/// Units for threads and other processes to draw on alike.
#[derive(Debug)]
pub(crate) struct Queue {
    pub units: Vec<PackedMoves>,
    pub effort: Arc<Effort>,
    taken: AtomicUsize,
    is_searched: Vec<AtomicBool>,
    left: AtomicUsize,
    verdict: OnceLock<Verdict>,
}

impl Queue {
    pub fn new(units: Vec<PackedMoves>, effort: Arc<Effort>) -> Self {
        Self {
            effort,
            taken: AtomicUsize::new(0),
            is_searched: units.iter().map(|_| AtomicBool::new(false)).collect(),
            left: AtomicUsize::new(units.len()),
            verdict: if units.is_empty() { Ok(None).into() } else { OnceLock::new() },
            units,
        }
    }

    /// Up to `most` units that nobody has yet.
    pub fn take(&self, most: usize) -> Option<Range<usize>> {
        let first = self.taken.fetch_add(most, SeqCst);
        let units = first..self.units.len().min(first + most);
        (!units.is_empty() && self.verdict().is_none()).then_some(units)
    }

    /// Records what came of searching `units`. The first solution or stop ends the pass.
    pub fn finish(&self, units: Range<usize>, verdict: Verdict) {
        if verdict == Ok(None) {
            self.is_searched[units.clone()].iter().for_each(|unit| unit.store(true, SeqCst));
            if self.left.fetch_sub(units.len(), SeqCst) > units.len() {
                return;
            }
        }
        self.end(verdict);
    }

    pub fn end(&self, verdict: Verdict) {
        self.verdict.get_or_init(|| verdict);
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.get()
    }

    /// The units that may still hold a solution.
    pub fn unsearched(&self) -> Vec<PackedMoves> {
        let units = self.units.iter().zip(&self.is_searched);
        units.filter(|(_, is_searched)| !is_searched.load(SeqCst)).map(|(&unit, _)| unit).collect()
    }
}
