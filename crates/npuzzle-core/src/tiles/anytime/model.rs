//! The fitted weights of the beam's score, and how they are numbered.
//!
//! Each cell has a *class*: wall, blank, or its tile's displacement from home, cut off at [`CLIP`].
//! Most weights belong to a pair of nearby cells with given classes. They do not depend on where the
//! pair lies, so one model serves many sizes and every goal. Mirror images and rotations share a
//! weight.

use std::sync::{Arc, LazyLock, OnceLock};

use super::arrangement::{OFFSETS, Offset};
use crate::tiles::puzzle::Size;

/// Classes tell displacements apart up to this many rows and columns.
const CLIP: i32 = 2;
const SPAN: i32 = 2 * CLIP + 1;
pub(super) const BLANK: u8 = (SPAN * SPAN) as u8;
pub(super) const WALL: u8 = BLANK + 1;
pub(super) const CLASSES: usize = WALL as usize + 1;

/// The offsets between the cells of a pair, row by row.
#[rustfmt::skip]
pub(super) const NEAR: [Offset; 12] = [
                       (-2, 0),
             (-1, -1), (-1, 0), (-1, 1),
    (0, -2), (0, -1),           (0, 1), (0, 2),
             (1, -1),  (1, 0),  (1, 1),
                       (2, 0),
];

/// The cells that are near the blank or the tile on its right.
#[rustfmt::skip]
const AROUND: [Offset; 16] = [
                       (-2, 0), (-2, 1),
             (-1, -1), (-1, 0), (-1, 1), (-1, 2),
    (0, -2), (0, -1),                    (0, 2), (0, 3),
             (1, -1),  (1, 0),  (1, 1),  (1, 2),
                       (2, 0),  (2, 1),
];

/// A search passes through phases as the tiles near their homes, each with weights of its own.
pub(super) const PHASES: usize = 9;

// Where each group of general features starts among a phase's weights. `score.rs` defines them.
pub(super) const DISPLACEMENT: usize = 0;
pub(super) const MISPLACED: usize = DISPLACEMENT + 5;
pub(super) const REMOTE_DISTANCE: usize = MISPLACED + 2;
pub(super) const BLANK_ROUTE: usize = REMOTE_DISTANCE + 2;
pub(super) const CONFLICT: usize = BLANK_ROUTE + 3;
pub(super) const BORDER: usize = CONFLICT + 1;
/// The weights of pairs follow this many general ones.
pub(super) const GENERAL_WEIGHTS: usize = BORDER + 2;

/// A file holds the weights, phase by phase, as little-endian 16-bit multiples of this.
pub(super) const WEIGHT_UNIT: f32 = 1.0 / 1024.0;
/// Beams round the weights of pairs to multiples of this, so that a change fits in a byte and a
/// phase in the processor's cache.
pub(super) const PAIR_UNIT: f32 = 1.0 / 48.0;

#[inline]
pub(super) fn class_of((down, right): Offset) -> u8 {
    ((down.clamp(-CLIP, CLIP) + CLIP) * SPAN + right.clamp(-CLIP, CLIP) + CLIP) as u8
}

/// The shortest displacement in a tile's class.
fn shortest_displacement(class: u8) -> Offset {
    (i32::from(class) / SPAN - CLIP, i32::from(class) % SPAN - CLIP)
}

/// The classes of tiles in their home row (axis 0) or home column, a bit for each.
#[inline(always)]
pub(super) fn in_home_line(axis: usize) -> u32 {
    const ROW: u32 = (1 << SPAN) - 1;
    const COLUMN: u32 = ((1 << BLANK) - 1) / ROW;
    [ROW << (CLIP * SPAN), COLUMN << CLIP][axis]
}

/// The cells, seen from the blank, that are near one of the two which this move changes.
pub(super) const fn around(direction: usize) -> [Offset; AROUND.len()] {
    let (mut cells, (down, right), mut place) = (AROUND, OFFSETS[direction], 0);
    while place < cells.len() {
        let (across, along) = cells[place];
        cells[place] = (along * down + across * right, along * right + across * down);
        place += 1;
    }
    cells
}

/// The number of the weight for each offset between two cells and each two classes.
pub(super) struct Pairs {
    /// By place in [`NEAR`], then by the two classes.
    pub numbers: Vec<[[u16; CLASSES]; CLASSES]>,
    /// What to add to a number when the pair's homes, and not its cells, lie at that offset.
    pub by_home: usize,
    /// How many weights a phase has in all.
    pub weights: usize,
}

pub(super) static PAIRS: LazyLock<Pairs> = LazyLock::new(Pairs::new);

impl Pairs {
    fn new() -> Self {
        let numbers = vec![[[0; CLASSES]; CLASSES]; NEAR.len()];
        let mut pairs = Self { numbers, by_home: 0, weights: GENERAL_WEIGHTS };
        for (place, offset) in NEAR.into_iter().enumerate() {
            for first in 0..=WALL {
                for second in 0..=WALL {
                    if pairs.numbers[place][usize::from(first)][usize::from(second)] == 0 {
                        pairs.number_images(offset, [first, second]);
                    }
                }
            }
        }
        pairs.by_home = pairs.weights - GENERAL_WEIGHTS;
        pairs.weights += pairs.by_home;
        pairs
    }

    /// Gives the next number to a pair and to all its images.
    fn number_images(&mut self, offset: Offset, classes: [u8; 2]) {
        for symmetry in 0..8 {
            let image = |(down, right): Offset| {
                let (down, right) = if symmetry & 1 == 0 { (down, right) } else { (right, down) };
                (down * (1 - (symmetry & 2)), right * (1 - (symmetry >> 1 & 2)))
            };
            let [first, second] = classes
                .map(|class| {
                    if class < BLANK {
                        class_of(image(shortest_displacement(class)))
                    } else {
                        class
                    }
                })
                .map(usize::from);
            let place = place(image(offset)).expect("an image is as near");
            let opposite = NEAR.len() - 1 - place;
            self.numbers[place][first][second] = self.weights as u16;
            self.numbers[opposite][second][first] = self.weights as u16;
        }
        self.weights += 1;
    }
}

fn place(offset: Offset) -> Option<usize> {
    NEAR.binary_search(&offset).ok()
}

/// What one kind of move does to the weights of pairs, in [`PAIR_UNIT`]s.
pub(super) struct PairDeltas {
    /// The change in the pair of the tile and the blank.
    pub own: i32,
    /// A row by class for each cell [`around`] the move, and then for each home [`NEAR`] the tile's.
    /// The room after the last row spares a bounds check.
    rows: [i8; ROWS * CLASSES + u8::MAX as usize],
}

const ROWS: usize = AROUND.len() + NEAR.len();

/// The four directions, times the tile's class before the move, times whether the class changes.
const MOVE_KINDS: usize = 4 * BLANK as usize * 2;

/// The weights of one phase.
pub(super) struct Phase {
    pub weights: Vec<f32>,
    pair_deltas: OnceLock<Arc<[PairDeltas]>>,
}

/// What becomes of a phase's [`PairDeltas`] once a beam has left that phase.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caching {
    /// They stay for every later beam.
    Keep,
    /// They are freed, and each beam computes its own.
    Discard,
}

impl Phase {
    /// The memory that a phase's deltas take, with the weights that they are computed from.
    pub const BYTES: usize =
        MOVE_KINDS * size_of::<PairDeltas>() + 2 * NEAR.len() * CLASSES * size_of::<ClassWeights>();

    /// The deltas of every kind of move, in the order of [`move_kind`].
    pub fn pair_deltas(&self, caching: Caching) -> Arc<[PairDeltas]> {
        if caching == Caching::Discard && self.pair_deltas.get().is_none() {
            return self.compute_deltas();
        }
        self.pair_deltas.get_or_init(|| self.compute_deltas()).clone()
    }

    fn compute_deltas(&self) -> Arc<[PairDeltas]> {
        let weights = [0, PAIRS.by_home].map(|start| PairWeights::new(&self.weights[start..]));
        let deltas = |kind: usize| {
            let direction = kind / 2 / usize::from(BLANK);
            let before = (kind / 2 % usize::from(BLANK)) as u8;
            let ((down, right), step) = (shortest_displacement(before), OFFSETS[direction]);
            let afters = [before, class_of((down + step.0, right + step.1))];
            PairDeltas::new(&weights, direction, before, afters[kind % 2])
        };
        (0..MOVE_KINDS).map(deltas).collect()
    }
}

/// The weights of pairs, laid out as [`Pairs::numbers`] is.
struct PairWeights(Vec<[ClassWeights; CLASSES]>);

/// A weight for each class of the other cell.
type ClassWeights = [i16; CLASSES];

impl PairWeights {
    fn new(weights: &[f32]) -> Self {
        let rounded =
            Vec::from_iter(weights.iter().map(|weight| (weight / PAIR_UNIT).round() as i16));
        let row = |numbers: [u16; CLASSES]| numbers.map(|number| rounded[usize::from(number)]);
        Self(PAIRS.numbers.iter().map(|numbers| numbers.map(row)).collect())
    }

    /// What a cell's change of class does to its pair with the cell at `offset`.
    fn change(&self, offset: Offset, before: u8, after: u8) -> ClassWeights {
        place(offset).map_or([0; CLASSES], |place| {
            let [before, after] = [before, after].map(|class| &self.0[place][usize::from(class)]);
            std::array::from_fn(|other| after[other] - before[other])
        })
    }
}

impl PairDeltas {
    fn new([by_cell, by_home]: &[PairWeights; 2], direction: usize, before: u8, after: u8) -> Self {
        let tile = OFFSETS[direction];
        let around: [ClassWeights; _] = around(direction).map(|cell| {
            let filled = by_cell.change(cell, BLANK, after);
            let emptied = by_cell.change((cell.0 - tile.0, cell.1 - tile.1), before, BLANK);
            std::array::from_fn(|other| filled[other] + emptied[other])
        });
        let own = by_cell.change(tile, BLANK, after)[usize::from(before)]
            + by_cell.change((-tile.0, -tile.1), before, BLANK)[usize::from(after)];
        let near_home = NEAR.map(|home| by_home.change(home, before, after));
        let mut deltas = Self { own: own.into(), rows: [0; _] };
        for (row, changes) in deltas.rows.chunks_mut(CLASSES).zip(around.iter().chain(&near_home)) {
            row.copy_from_slice(&changes.map(|change| change.clamp(-127, 127) as i8));
        }
        deltas
    }

    /// The change for the cell at this place [`around`] the move, which has this `class`.
    #[inline(always)]
    pub fn around(&self, place: usize, class: u8) -> i32 {
        self.rows[place * CLASSES + usize::from(class)].into()
    }

    /// The change for the home at this place [`NEAR`] the tile's, whose own tile has this `class`.
    #[inline(always)]
    pub fn near_home(&self, place: usize, class: u8) -> i32 {
        self.around(AROUND.len() + place, class)
    }
}

/// Numbers the kind of move that changes a tile's class from `before` to `after`.
#[inline]
pub(super) fn move_kind(direction: usize, before: u8, after: u8) -> usize {
    (direction * usize::from(BLANK) + usize::from(before)) * 2 + usize::from(before != after)
}

/// One each for boards that are two wide, three wide, up to 8x8, and larger.
const FITTED_MODELS: usize = 4;

/// The weights of every phase.
pub(super) struct Model {
    pub phases: Vec<Phase>,
}

impl Model {
    /// The memory that all the fitted models take once they keep the deltas of every phase.
    pub const CACHE_BYTES: usize = FITTED_MODELS * PHASES * Phase::BYTES;

    /// The fitted model for boards of this size.
    pub fn for_size(size: Size) -> &'static Self {
        static MODELS: [OnceLock<Model>; FITTED_MODELS] =
            [const { OnceLock::new() }; FITTED_MODELS];
        let (number, bytes): (_, &[u8]) = match size.rows().min(size.columns()) {
            2 => (0, include_bytes!("weights/two-wide.bin")),
            3 => (1, include_bytes!("weights/three-wide.bin")),
            _ if size.rows().max(size.columns()) <= 8 => (2, include_bytes!("weights/compact.bin")),
            _ => (3, include_bytes!("weights/spacious.bin")),
        };
        MODELS[number].get_or_init(|| {
            let weight = |&pair| f32::from(i16::from_le_bytes(pair)) * WEIGHT_UNIT;
            Self::new(&bytes.as_chunks().0.iter().map(weight).collect::<Vec<_>>())
        })
    }

    pub fn new(weights: &[f32]) -> Self {
        let phase =
            |weights: &[f32]| Phase { weights: weights.to_vec(), pair_deltas: OnceLock::new() };
        Self { phases: weights.chunks(PAIRS.weights).map(phase).collect() }
    }
}
