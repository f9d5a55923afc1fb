//! One pass: every path of a given length from one root, shared out between threads.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::time::Duration;

use super::descent::{BATCH, Descent, Exit, Node};
use super::tier::Ending;
use super::transpositions::Transpositions;
use crate::run::{Statistics, StopReason};
use crate::system::threads::lock;
use crate::tiles::tables::abstraction::Vertex;
use crate::tiles::task::{Event, Task};

/// The trunk is the top of the tree, down to the first layer of this many nodes.
const TRUNK_WIDTH: usize = 2 * BATCH;
/// The nodes of that layer in one unit of work.
const UNIT: usize = 8;
/// A pass of fewer nodes than this is over before another thread could join it.
const SMALLEST_SHARED: u64 = 20_000;

/// The fewest entries of a transposition table, and the most bytes of those of all threads.
const FEWEST_ENTRIES: u64 = 1 << 12;
const MOST_BYTES: u64 = 96 << 20;

const NEWS_PERIOD: Duration = Duration::from_millis(250);

/// What a proof has spent and shown, on all its threads.
#[derive(Default)]
pub(super) struct Effort {
    pub lower_bound: AtomicU32,
    expanded: AtomicU64,
    generated: AtomicU64,
    /// The most nodes that transposition tables have had room for.
    peak_stored: AtomicU64,
    last_news: Mutex<Duration>,
}

impl Effort {
    /// Accounts for expanding `nodes`, unless a limit forbids it.
    pub fn expand(&self, nodes: usize, task: Task<'_>) -> Result<(), StopReason> {
        task.budget.check_clock()?;
        let most = task.budget.nodes_left(0).unwrap_or(u64::MAX);
        let add = |expanded: u64| Some(expanded + nodes as u64).filter(|&total| total <= most);
        let expanded =
            self.expanded.fetch_update(Relaxed, Relaxed, add).map_err(|_| StopReason::Nodes)?;
        let elapsed = task.budget.elapsed();
        if let Ok(mut last_news) = self.last_news.try_lock()
            && elapsed >= *last_news + NEWS_PERIOD
        {
            *last_news = elapsed;
            let lower_bound = self.lower_bound.load(Relaxed);
            task.tell(&Event::Searching { lower_bound, expanded, elapsed });
        }
        Ok(())
    }

    pub fn generate(&self, nodes: usize) {
        self.generated.fetch_add(nodes as u64, Relaxed);
    }

    pub fn statistics(&self) -> Statistics {
        let [expanded, generated, peak_stored] =
            [&self.expanded, &self.generated, &self.peak_stored].map(|count| count.load(Relaxed));
        Statistics { expanded, generated, peak_stored, ..Statistics::default() }
    }
}

/// A search for paths of exactly `threshold` edges, where none is shorter.
pub(super) struct Pass<'a, W> {
    pub root: Node<W>,
    pub threshold: usize,
    pub exits: &'a [Vec<Exit<W>>],
    pub most_exits: usize,
    pub ending: &'a Ending<W>,
    /// Whether equally short paths to one vertex are all followed.
    pub keeps_twins: bool,
    /// About how many nodes it will expand.
    pub forecast: u64,
    /// The bytes that the memory limit leaves.
    pub room: Option<u64>,
    pub effort: &'a Effort,
    pub task: Task<'a>,
}

impl<W: Vertex> Pass<'_, W> {
    /// The first solution in the order of the exits, whatever the tables and the threads.
    pub fn first_solution(&self) -> Result<Option<Vec<usize>>, StopReason> {
        let mut trunk = Descent::new(self, vec![vec![self.root]], FEWEST_ENTRIES as usize)?;
        let (mut depth, mut width) = (0, 1);
        while depth < self.threshold && (1..TRUNK_WIDTH).contains(&width) {
            width = trunk.expand(depth, 0..width)?;
            depth += 1;
        }
        if width == 0 {
            return Ok(None);
        }
        let threads = if self.forecast < SMALLEST_SHARED { 1 } else { self.task.threads };
        let unit = if threads == 1 { width } else { UNIT };
        let entries = self.entries(threads);
        // The first node of the next unit, and of the earliest unit that has a solution.
        let (next, earliest) = (AtomicUsize::new(0), AtomicUsize::new(width));
        let found = Mutex::new(None);
        let searched = Task { threads, ..self.task }.on_each_thread(|| {
            let mut descent = Descent::new(self, trunk.layers.clone(), entries)?;
            loop {
                let first = next.fetch_add(unit, Relaxed);
                let is_wanted = || first < earliest.load(Relaxed);
                if !is_wanted() {
                    return Ok(());
                }
                let nodes = first..width.min(first + unit);
                let _ = descent.search(depth, nodes, is_wanted, &mut |path| {
                    let mut found = lock(&found);
                    if first < earliest.fetch_min(first, Relaxed) {
                        *found = Some(path);
                    }
                    ControlFlow::Break(())
                })?;
            }
        });
        let found = lock(&found).take();
        if found.is_some() { Ok(found) } else { searched.map(|()| None) }
    }

    /// Gives `visit` each solution, on the calling thread.
    pub fn each_solution(
        &self,
        visit: &mut dyn FnMut(Vec<usize>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, StopReason> {
        Descent::new(self, vec![vec![self.root]], self.entries(1))?.search(0, 0..1, || true, visit)
    }

    /// The size of each thread's transposition table.
    fn entries(&self, threads: usize) -> usize {
        let bytes = self.room.map_or(MOST_BYTES, |room| MOST_BYTES.min(room / 2));
        let total = (2 * self.forecast).min(bytes / Transpositions::<W>::ENTRY_BYTES as u64);
        self.effort.peak_stored.fetch_max(total.min(self.forecast), Relaxed);
        (total / threads as u64).max(FEWEST_ENTRIES) as usize
    }
}
