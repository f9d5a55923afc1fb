//! Beam search that stores no boards.
//!
//! A node holds only its latest moves. The nodes of a layer stay in the order of their paths, so
//! one [`Grid`] visits them all by taking back and making a few moves for each. Older moves are
//! decided for the whole beam. Time and memory for a node do not depend on the board's size.

use super::arrangement::Arrangement;
use super::grid::{Grid, Trail, fork_age};
use super::model::Model;
use super::score::{Node, Score};
use crate::run::Statistics;
use crate::tiles::puzzle::Move;

/// The number of moves in a [`Trail`].
const TRAIL_MOVES: usize = Trail::BITS as usize / 2;
/// The pilot is asked after at most this many nodes.
const BATCH: usize = 1024;
/// What it costs to score a node anew, in expansions.
const RESCORING_COST: usize = 3;
/// The cut between kept and dropped children is judged from about this many of them.
const SAMPLE: usize = 256;

/// Steers a beam and pays for its work.
pub(super) trait Pilot {
    /// How to go on from `depth` moves, where the best node is `distance` from the goal, if at all.
    fn steer(&mut self, depth: usize, distance: u32) -> Option<Course>;

    /// Whether there is room for work that is worth this many nodes, which is then accounted for.
    fn allow(&mut self, nodes: usize) -> bool;

    /// Sees each layer, and the score that chose it.
    fn watch(&mut self, _layer: &[Node], _score: &Score<'_>) {}
}

/// How to make the next layer.
pub(super) struct Course {
    /// About how many nodes to keep, which is at least one.
    pub width: usize,
    /// What to add to the toll of the best node's cell.
    pub heat: f32,
}

/// How a beam ended.
pub(super) enum Ending {
    /// These moves reach the goal.
    Solved(Vec<Move>),
    /// It was stopped or met the ceiling. All its nodes started with these moves.
    Unfinished(Vec<Move>),
}

pub(super) struct Beam<'a> {
    model: &'a Model,
    grid: Grid,
    /// The trail of the node that the grid shows.
    cursor: Trail,
    score: Score<'a>,
    temper: f32,
    layer: Vec<Node>,
    children: Vec<Node>,
    sample: Vec<f32>,
    /// Hashes of recent nodes. A newer one overwrites an older.
    seen: Vec<u32>,
    /// The moves that all nodes share.
    decided: Vec<Move>,
    depth: usize,
    pub statistics: Statistics,
}

impl<'a> Beam<'a> {
    /// About how many bytes a beam holds for each node of its width.
    pub const BYTES_PER_NODE: usize = 6 * size_of::<Node>();

    /// A beam of about this width, on an unsolved board with at least two rows and two columns.
    pub fn new(model: &'a Model, task: &Arrangement, width: usize, temper: f32) -> Self {
        let (grid, distance) = (Grid::new(task), task.distance() as u32);
        let root =
            Node { distance, frontier: grid.frontier(0, u16::MAX), hash: 1, ..Node::default() };
        Self {
            model,
            score: Score::new(model, &grid, distance, temper),
            temper,
            grid,
            cursor: 0,
            layer: vec![root],
            children: Vec::new(),
            sample: Vec::new(),
            seen: vec![0; (4 * width).next_power_of_two().max(1 << 12)],
            decided: Vec::new(),
            depth: 0,
            statistics: Statistics::default(),
        }
    }

    /// Looks for a solution of fewer moves than `ceiling`.
    pub fn run(&mut self, ceiling: usize, pilot: &mut impl Pilot) -> Ending {
        while self.expand(pilot) {
            let Some(best) = self.best_child(ceiling.saturating_sub(self.depth)) else { break };
            if best.distance == 0 {
                return Ending::Solved(self.path(best.trail));
            }
            let Some(course) = pilot.steer(self.depth, best.distance) else { break };
            self.select(best, course.width);
            self.score.heat[self.grid.blank] += course.heat;
            if !self.follow_stage(best.distance, pilot) {
                break;
            }
            pilot.watch(&self.layer, &self.score);
        }
        Ending::Unfinished(std::mem::take(&mut self.decided))
    }

    /// Makes the children of the layer, unless the pilot stops it.
    fn expand(&mut self, pilot: &mut impl Pilot) -> bool {
        self.children.clear();
        self.depth += 1;
        for parents in self.layer.chunks(BATCH) {
            if !pilot.allow(parents.len()) {
                return false;
            }
            let known = self.children.len();
            for parent in parents {
                self.grid.seek(self.cursor, parent.trail);
                self.cursor = parent.trail;
                let back = u8::from(self.depth > 1) << (parent.trail as u8 & 3 ^ 1);
                self.score.children(&self.grid, parent, !back, &mut self.children);
            }
            self.statistics.expanded += parents.len() as u64;
            self.statistics.generated += (self.children.len() - known) as u64;
        }
        let stored = (self.layer.len() + self.children.len()) as u64;
        self.statistics.peak_stored = self.statistics.peak_stored.max(stored);
        true
    }

    /// The goal if it is among the children, or else the one with the lowest score. Children that
    /// cannot finish in under `moves_left` get an infinite score.
    fn best_child(&mut self, moves_left: usize) -> Option<Node> {
        let mut best = Node { score: f32::INFINITY, ..Node::default() };
        for child in &mut self.children {
            if child.distance as usize >= moves_left {
                child.score = f32::INFINITY;
            } else if child.distance == 0 {
                return Some(*child);
            } else if child.score < best.score {
                best = *child;
            }
        }
        best.score.is_finite().then_some(best)
    }

    /// Makes a layer of about `width` children. The best one decides the oldest open move.
    fn select(&mut self, best: Node, width: usize) {
        let cut = self.cut(width).min(f32::MAX);
        let oldest = |node: &Node| (node.trail >> (Trail::BITS - 2)) as usize;
        if self.depth >= TRAIL_MOVES {
            self.decided.push(Move::ALL[oldest(&best)]);
        }
        // Every child is written and only the count depends on the test, which spares a branch.
        let mut kept = 0;
        for place in 0..self.children.len() {
            let child = self.children[place];
            self.children[kept] = child;
            kept += usize::from((child.score <= cut) & (oldest(&child) == oldest(&best)));
        }
        let slot_shift = u32::BITS - self.seen.len().ilog2();
        let mut is_new = |hash: u32| {
            std::mem::replace(&mut self.seen[(hash >> slot_shift) as usize], hash) != hash
        };
        // Scores are kept relative to the best, so that they stay small and precise.
        let opened = |child: &Node| Node {
            trail: child.trail & Trail::MAX >> 2,
            score: child.score - best.score,
            ..*child
        };
        self.layer.clear();
        self.layer
            .extend(self.children[..kept].iter().filter(|node| is_new(node.hash)).map(opened));
        if self.layer.is_empty() {
            self.layer.push(opened(&best));
        }
        self.grid.seek(self.cursor, best.trail >> 2);
        self.grid.slide(best.trail as usize);
        self.cursor = opened(&best).trail;
    }

    /// The score that about `width` children do not exceed.
    fn cut(&mut self, width: usize) -> f32 {
        if self.children.len() <= width {
            return f32::INFINITY;
        }
        let spacing = self.children.len().div_ceil(SAMPLE);
        self.sample.clear();
        self.sample.extend(self.children.iter().step_by(spacing).map(|child| child.score));
        *self.sample.select_nth_unstable_by((width - 1) / spacing, f32::total_cmp).1
    }

    /// Scores the layer anew if the search has entered a later stage, unless the pilot stops it.
    fn follow_stage(&mut self, distance: u32, pilot: &mut impl Pilot) -> bool {
        if distance >= *self.score.distances.start() {
            return true;
        }
        self.score = Score::new(self.model, &self.grid, distance, self.temper);
        let (grid, score) = (&mut self.grid, &self.score);
        // The ancestors of the node in hand, by age, from the one that all share.
        let mut line = [Node::default(); TRAIL_MOVES];
        let open_moves = self.depth - self.decided.len();
        grid.take_back(self.cursor, open_moves);
        line[open_moves].frontier = grid.frontier(0, u16::MAX);
        let mut known = None;
        self.layer.chunks_mut(BATCH).all(|nodes| {
            for node in &mut *nodes {
                let fork = known.map_or(open_moves, |known| fork_age(known, node.trail));
                grid.take_back(self.cursor, if known.is_some() { fork } else { 0 });
                for age in (0..fork).rev() {
                    let direction = (node.trail >> (2 * age)) as usize & 3;
                    self.children.clear();
                    score.children(grid, &line[age + 1], 1 << direction, &mut self.children);
                    line[age] = self.children[0];
                    grid.slide(direction);
                }
                (node.score, self.cursor, known) = (line[0].score, node.trail, Some(node.trail));
            }
            pilot.allow(nodes.len() * RESCORING_COST)
        })
    }

    /// All the moves that lead to a child.
    fn path(&mut self, trail: Trail) -> Vec<Move> {
        let ages = (0..self.depth - self.decided.len()).rev();
        self.decided.extend(ages.map(|age| Move::ALL[(trail >> (2 * age)) as usize & 3]));
        std::mem::take(&mut self.decided)
    }
}
