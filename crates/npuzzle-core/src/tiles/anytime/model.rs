//! The fitted weights of the beam's score, and how they are numbered.
//!
//! Each cell has a *class*: wall, blank, or its tile's way home cut off at [`CLIP`]. Most weights
//! belong to a pair of nearby cells with given classes. They do not depend on where the pair lies,
//! so one model serves many sizes and every goal. Mirror images and rotations share a weight.

use std::sync::{LazyLock, OnceLock};

use super::arrangement::{OFFSETS, Offset};
use crate::tiles::puzzle::Size;

/// Classes tell ways home apart up to this many rows and columns.
const CLIP: i32 = 2;
const SPAN: i32 = 2 * CLIP + 1;
pub(super) const BLANK: u8 = (SPAN * SPAN) as u8;
pub(super) const WALL: u8 = BLANK + 1;
/// Room for every class. A power of two lets a mask stand in for a bounds check.
pub(super) const CLASSES: usize = (WALL as usize + 1).next_power_of_two();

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

/// A search passes through stages as the tiles near their homes, each with weights of its own.
pub(super) const STAGES: usize = 9;
/// A stage's weights start with this many that do not belong to pairs.
pub(super) const GENERAL_WEIGHTS: usize = 15;

/// A file holds the weights, stage by stage, as little-endian 16-bit multiples of this.
pub(super) const WEIGHT_UNIT: f32 = 1.0 / 1024.0;

#[inline]
pub(super) fn class_of((down, right): Offset) -> u8 {
    ((down.clamp(-CLIP, CLIP) + CLIP) * SPAN + right.clamp(-CLIP, CLIP) + CLIP) as u8
}

/// The shortest way home in a tile's class.
fn way_home(class: u8) -> Offset {
    (i32::from(class) / SPAN - CLIP, i32::from(class) % SPAN - CLIP)
}

/// The classes of tiles in their home row (axis 0) or home column, a bit for each.
#[inline(always)]
pub(super) fn in_home_line(axis: usize) -> u32 {
    let offset = |along| if axis == 0 { (0, along) } else { (along, 0) };
    (-CLIP..CLIP + 1).map(|along| 1 << class_of(offset(along))).sum()
}

/// The cells, seen from the blank, that are near one of the two which this move changes.
#[inline(always)]
pub(super) fn around(direction: usize) -> [Offset; AROUND.len()] {
    const ALL: [[Offset; AROUND.len()]; 4] = [turned(0), turned(1), turned(2), turned(3)];
    ALL[direction]
}

const fn turned(direction: usize) -> [Offset; AROUND.len()] {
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
    /// How many weights a stage has in all.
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
                .map(|class| if class < BLANK { class_of(image(way_home(class))) } else { class })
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

/// What one kind of move does to the weights of pairs.
pub(super) struct Effect {
    /// The change in the pair of the tile and the blank.
    pub own: f32,
    /// The change for each of the cells [`around`] the move, by its class.
    pub around: [Row; AROUND.len()],
    /// The change for each home near the tile's, by the class of its owner.
    pub near_home: [Row; NEAR.len()],
}

/// The weights of one stage.
pub(super) struct Stage {
    pub weights: Vec<f32>,
    effects: OnceLock<Vec<Effect>>,
}

impl Stage {
    /// The effect of every kind of move, in the order of [`effect_number`].
    pub fn effects(&self) -> &[Effect] {
        self.effects.get_or_init(|| {
            let tables = [0, PAIRS.by_home].map(|start| Table::new(&self.weights[start..]));
            let mut effects = Vec::with_capacity(8 * usize::from(BLANK));
            for (direction, step) in OFFSETS.into_iter().enumerate() {
                for before in 0..BLANK {
                    let (down, right) = way_home(before);
                    let afters = [before, class_of((down + step.0, right + step.1))];
                    effects
                        .extend(afters.map(|after| Effect::new(&tables, direction, before, after)));
                }
            }
            effects
        })
    }
}

/// The weights of pairs, laid out as [`Pairs::numbers`] is.
struct Table(Vec<[Row; CLASSES]>);

/// A weight for each class of the other cell.
pub(super) type Row = [f32; CLASSES];

impl Table {
    fn new(weights: &[f32]) -> Self {
        let row = |numbers: [u16; CLASSES]| numbers.map(|number| weights[usize::from(number)]);
        Self(PAIRS.numbers.iter().map(|numbers| numbers.map(row)).collect())
    }

    /// What a cell's change of class does to its pair with the cell at `offset`.
    fn change(&self, offset: Offset, before: u8, after: u8) -> Row {
        place(offset).map_or([0.0; CLASSES], |place| {
            let [before, after] = [before, after].map(|class| &self.0[place][usize::from(class)]);
            std::array::from_fn(|other| after[other] - before[other])
        })
    }
}

impl Effect {
    fn new([by_cell, by_home]: &[Table; 2], direction: usize, before: u8, after: u8) -> Self {
        let tile = OFFSETS[direction];
        let around = around(direction).map(|cell| {
            let filled = by_cell.change(cell, BLANK, after);
            let emptied = by_cell.change((cell.0 - tile.0, cell.1 - tile.1), before, BLANK);
            std::array::from_fn(|other| filled[other] + emptied[other])
        });
        let own = by_cell.change(tile, BLANK, after)[usize::from(before)]
            + by_cell.change((-tile.0, -tile.1), before, BLANK)[usize::from(after)];
        Self { own, around, near_home: NEAR.map(|home| by_home.change(home, before, after)) }
    }
}

/// Names the kind of move that changes a tile's class from `before` to `after`.
#[inline]
pub(super) fn effect_number(direction: usize, before: u8, after: u8) -> usize {
    (direction * usize::from(BLANK) + usize::from(before)) * 2 + usize::from(before != after)
}

/// The weights of every stage.
pub(super) struct Model {
    pub stages: Vec<Stage>,
}

impl Model {
    /// The fitted model for boards of this size.
    pub fn for_size(size: Size) -> &'static Self {
        static MODELS: [OnceLock<Model>; 4] = [const { OnceLock::new() }; 4];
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
        let stage = |weights: &[f32]| Stage { weights: weights.to_vec(), effects: OnceLock::new() };
        Self { stages: weights.chunks(PAIRS.weights).map(stage).collect() }
    }
}
