//! The score by which a beam ranks boards: a weighted sum of features, lower for better boards.
//!
//! `Score::features` defines it, for fitting. [`Score::child`] updates it for a move, in constant time.

use std::ops::RangeInclusive;

use super::arrangement::{OFFSETS, Offset};
use super::grid::{Grid, Trail, Window};
use super::model::{
    CLASSES, Effect, Model, NEAR, Row, STAGES, WALL, around, effect_number, in_home_line,
};
use crate::system::rng::scramble;

// Where each group of general features starts among a stage's weights.
pub(super) const WAY: usize = 0;
const MISPLACED: usize = 5;
const PULL: usize = 7;
pub(super) const ERRAND: usize = 9;
pub(super) const CONFLICT: usize = 12;
pub(super) const RIM: usize = 13;

/// Each stage is for mean distances this many times those of the next.
const STAGE_RATIO: f32 = 1.6;

/// Conflicts count only in lines up to this long, which are quick to scan.
const LONGEST_SCANNED_LINE: usize = 16;

/// A board in a beam, known by the moves that lead to it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub trail: Trail,
    pub score: f32,
    /// The sum over the tiles of a scrambled number times how far the tile's cell has changed.
    pub hash: u32,
    /// The Manhattan distance from the goal.
    pub distance: u32,
    /// See [`Grid::frontier`].
    pub frontier: u16,
}

/// The stage of a board whose tiles lie `distance` from home in all, and the greatest mean
/// distance in that stage. Stages beyond the model's last go on growing, and use its weights.
pub(super) fn stage_of(distance: u32, cells: usize) -> (usize, f32) {
    let tops = std::iter::successors(Some(0.4), |top| Some(top * STAGE_RATIO));
    let mut stages = tops.enumerate().skip_while(|(_, top)| top * (cells as f32) < distance as f32);
    stages.next().expect("the stages grow without end")
}

/// A tile's way home, as far as the score cares.
#[derive(Clone, Copy)]
struct Way {
    value: f32,
    length: f32,
    offset: [i16; 2],
    class: u8,
}

/// One stage of a model, fitted to one grid.
pub(super) struct Score<'a> {
    /// The Manhattan distance at which its stage ends, up to the one for which it was made.
    pub distances: RangeInclusive<u32>,
    #[cfg(test)]
    scale: f32,
    weights: &'a [f32],
    effects: &'a [Effect],
    /// By shift.
    ways: Vec<Way>,
    /// By home: the weights of its tile being misplaced, and of the length of its way.
    urgencies: Vec<[f32; 2]>,
    /// The mean distance of the tiles from their home rows and from their home columns.
    #[cfg(test)]
    spread: [f32; 2],
    /// By cell: the part of the score for the blank being near the rim.
    rims: Vec<f32>,
    /// By cell: a toll for each visit of the blank, which stays in the score for good.
    pub heat: Vec<f32>,
}

impl<'a> Score<'a> {
    /// The score for boards at about this Manhattan distance. A `temper` above 1 makes distant
    /// tiles more urgent than the model says.
    pub fn new(model: &'a Model, grid: &Grid, distance: u32, temper: f32) -> Self {
        let (stage, top) = stage_of(distance, grid.size.cells());
        let next_stage =
            if stage == 0 { 0.0 } else { top / STAGE_RATIO * grid.size.cells() as f32 };
        let next_stage = next_stage as u32;
        let scale = (top + 1.0) / temper;
        let fitted = &model.stages[stage.min(STAGES - 1)];
        let weights = &fitted.weights[..];
        let ways = (0..grid.shift_classes.len()).map(|shift| {
            let offset = grid.offset(shift);
            let features = way_features(offset, scale);
            let value = dot(&weights[WAY..], features);
            let (offset, class) = ([offset.0 as i16, offset.1 as i16], grid.shift_classes[shift]);
            Way { value, length: features[1], offset, class }
        });
        let urgencies = (0..grid.positions.len()).map(|home| {
            [MISPLACED, PULL].map(|group| dot(&weights[group..], remoteness(grid, home)))
        });
        let spread = spread(grid);
        let rims =
            (0..grid.positions.len()).map(|cell| dot(&weights[RIM..], rim(grid, cell, spread)));
        Self {
            #[cfg(test)]
            spread,
            heat: vec![0.0; grid.positions.len()],
            rims: rims.collect(),
            distances: next_stage..=distance,
            #[cfg(test)]
            scale,
            weights,
            effects: fitted.effects(),
            ways: ways.collect(),
            urgencies: urgencies.collect(),
        }
    }

    /// Tells `count` the number of each weight that applies to the board, and its multiplier.
    #[cfg(test)]
    pub fn features(&self, grid: &Grid, mut count: impl FnMut(usize, f32)) {
        let mut count_group = |start: usize, amounts: &[f32]| {
            amounts.iter().enumerate().for_each(|(place, &amount)| count(start + place, amount));
        };
        count_group(ERRAND, &errand(grid, grid.blank, grid.frontier(0, u16::MAX)));
        count_group(RIM, &rim(grid, grid.blank, self.spread));
        for cell in grid.sweep.iter().map(|&cell| cell as usize) {
            if cell != grid.blank && grid.home(cell) != cell {
                let way = self.ways[grid.shifts[cell] as usize];
                let remoteness = remoteness(grid, grid.home(cell));
                let offset = (way.offset[0].into(), way.offset[1].into());
                count_group(WAY, &way_features(offset, self.scale));
                count_group(MISPLACED, &remoteness);
                count_group(PULL, &remoteness.map(|amount| amount * way.length));
            }
        }
        let pairs = &*super::model::PAIRS;
        for cell in grid.sweep.iter().map(|&cell| cell as usize) {
            // A pair is met from both ends, unless one is a wall.
            for (&offset, numbers) in NEAR.iter().zip(&pairs.numbers) {
                for (classes, start) in [(&grid.classes, 0), (&grid.owners, pairs.by_home)] {
                    let other = classes[cell.wrapping_add_signed(step(grid, offset))];
                    if offset > (0, 0) || other == WALL {
                        let number = numbers[usize::from(classes[cell])][usize::from(other)];
                        count(start + usize::from(number), 1.0);
                    }
                }
            }
            if cell != grid.blank {
                let in_line = |&axis: &usize| in_home_line(axis) >> grid.classes[cell] & 1 == 1;
                for axis in [0, 1].into_iter().filter(in_line) {
                    count(CONFLICT, conflicts(grid, cell, grid.home(cell), axis) as f32 / 2.0);
                }
            }
        }
    }

    /// Gives `keep` the children of `node`, which the grid shows, for the legal moves among
    /// `directions`, which has a bit for each.
    #[inline(always)]
    pub fn children(&self, grid: &Grid, node: &Node, directions: u8, keep: &mut Vec<Node>) {
        let score = node.score - self.errand(grid, grid.blank, node.frontier);
        let (parent, window) = (Node { score, ..*node }, grid.window(&grid.classes, grid.blank));
        // A copy of the code for each direction has every offset as a constant.
        self.child::<0>(grid, &parent, &window, directions, keep);
        self.child::<1>(grid, &parent, &window, directions, keep);
        self.child::<2>(grid, &parent, &window, directions, keep);
        self.child::<3>(grid, &parent, &window, directions, keep);
    }

    #[inline(always)]
    fn child<const DIRECTION: usize>(
        &self,
        grid: &Grid,
        parent: &Node,
        window: &Window<'_, 7>,
        directions: u8,
        keep: &mut Vec<Node>,
    ) {
        let class = class_at(window, OFFSETS[DIRECTION]);
        if (directions >> DIRECTION & 1 == 0) | (class == WALL) {
            return;
        }
        let (blank, step, axis) = (grid.blank, grid.steps[DIRECTION], DIRECTION / 2);
        let cell = blank.wrapping_add_signed(step);
        let (home, shift) = (grid.home(cell), grid.shifts[cell] as usize);
        let (before, after) = (&self.ways[shift], &self.ways[shift.wrapping_add_signed(step)]);

        let effect = &self.effects[effect_number(DIRECTION, class, after.class)];
        let pairs = effect.own
            + pair_sum(&effect.around, &around(DIRECTION), window)
            + pair_sum(&effect.near_home, &NEAR, &grid.window::<5>(&grid.owners, home));

        let [misplaced, pull] = self.urgencies[home];
        let mut general = after.value - before.value + pull * (after.length - before.length);
        let mut frontier = parent.frontier;
        if before.offset[axis] == 0 || after.offset[axis] == 0 {
            let (sign, line) = if after.offset[axis] == 0 { (1.0, blank) } else { (-1.0, cell) };
            general += sign * self.weights[CONFLICT] * conflicts(grid, line, home, axis) as f32;
            general -= sign * misplaced * f32::from(home == line);
            if (home == blank) & (grid.ranks[blank] == frontier) {
                frontier = grid.frontier(frontier + 1, grid.ranks[cell]);
            }
        }
        frontier = frontier.min(grid.ranks[cell]);

        let farther = after.offset[axis].abs() - before.offset[axis].abs();
        keep.push(Node {
            trail: parent.trail << 2 | DIRECTION as Trail,
            score: parent.score
                + general
                + self.errand(grid, cell, frontier)
                + pairs
                + self.heat[cell],
            hash: parent
                .hash
                .wrapping_add((scramble(home as u64) as u32).wrapping_mul(step as u32)),
            distance: parent.distance.wrapping_add_signed(farther.into()),
            frontier,
        });
    }

    #[inline(always)]
    fn errand(&self, grid: &Grid, blank: usize, frontier: u16) -> f32 {
        dot(&self.weights[ERRAND..], errand(grid, blank, frontier)) + self.rims[blank]
    }
}

#[inline(always)]
fn class_at<const SIDE: usize>(window: &Window<'_, SIDE>, (down, right): Offset) -> u8 {
    let centre = SIDE as i32 / 2;
    window[(centre + down) as usize][(centre + right) as usize]
}

/// The sum of the weights that the classes at `offsets` pick from their rows. It is written out
/// because the compiler would keep a loop, which takes four times the instructions.
#[inline(always)]
fn pair_sum<const SIDE: usize>(rows: &[Row], offsets: &[Offset], window: &Window<'_, SIDE>) -> f32 {
    macro_rules! sum {
        ($($place:literal)*) => {
            -0.0 $(+ match offsets.get($place) {
                Some(&offset) => rows[$place][usize::from(class_at(window, offset)) % CLASSES],
                None => -0.0,
            })*
        };
    }
    sum!(0 2 4 6 8 10 12 14) + sum!(1 3 5 7 9 11 13 15)
}

/// How many tiles must be passed on the way from `cell` to `home`, which share a row (axis 0) or a
/// column, by tiles that are in their home line too.
#[inline(always)]
fn conflicts(grid: &Grid, cell: usize, home: usize, axis: usize) -> u32 {
    let (row, column) = grid.positions[cell];
    let (own_place, length, stride) = match axis {
        0 => (column, grid.size.columns(), 1),
        _ => (row, grid.size.rows(), grid.stride),
    };
    if length > LONGEST_SCANNED_LINE {
        return 0;
    }
    let (first, mut conflicts) = (cell - own_place as usize * stride, 0);
    let shifts = &grid.shifts[..grid.classes.len()];
    for other in (0..length).map(|place| first + place * stride) {
        let homes_precede = (other + shifts[other] as usize) < home + grid.settled;
        let is_inverted = (other < cell) != homes_precede;
        conflicts += in_home_line(axis) >> grid.classes[other] & u32::from(is_inverted);
    }
    conflicts
}

/// A tile's distance from home by several measures. The powers make stragglers urgent.
fn way_features((down, right): Offset, scale: f32) -> [f32; 5] {
    let (down, right) = (down.abs() as f32, right.abs() as f32);
    let (steps, length) = (down + right, (down * down + right * right).sqrt());
    let relative = length / scale;
    [steps, length, length * relative, length * relative * relative.min(4.0) / 4.0, down.max(right)]
}

/// How far a cell lies from the blank's home and from the centre, on a scale of about -1 to 1.
fn remoteness(grid: &Grid, cell: usize) -> [f32; 2] {
    let (rows, columns) = (grid.size.rows() as i32 - 1, grid.size.columns() as i32 - 1);
    let (row, column) = grid.positions[cell];
    let from_centre = (2 * row - rows).abs() + (2 * column - columns).abs();
    [grid.outwards[cell], from_centre as f32]
        .map(|distance| 2.0 * distance / (rows + columns) as f32 - 1.0)
}

fn spread(grid: &Grid) -> [f32; 2] {
    let tiles = grid.sweep.iter().map(|&cell| cell as usize).filter(|&cell| cell != grid.blank);
    let ways = tiles.map(|cell| grid.offset(grid.shifts[cell] as usize));
    let sums = ways.fold([0, 0], |sums, way| [sums[0] + way.0.abs(), sums[1] + way.1.abs()]);
    sums.map(|sum| sum as f32 / grid.size.cells() as f32)
}

/// How deep a cell lies in a narrow and a wide band along the walls. Most tiles there want to go
/// inwards, which lures the blank outwards for a gain that it must pay back later.
fn rim(grid: &Grid, cell: usize, spread: [f32; 2]) -> [f32; 2] {
    let (row, column) = grid.positions[cell];
    let (rows, columns) = (grid.size.rows() as i32, grid.size.columns() as i32);
    let walls = [(0, row), (0, rows - 1 - row), (1, column), (1, columns - 1 - column)];
    [0.75, 1.5].map(|band| {
        let depth = |(axis, gap): (usize, i32)| {
            let depth = (1.0 - gap as f32 / (band * spread[axis] + 0.5)).max(0.0);
            spread[axis] * depth * depth
        };
        walls.map(depth).iter().sum()
    })
}

/// The sides of the triangle between the blank, the frontier that it must visit, and its home.
#[inline(always)]
fn errand(grid: &Grid, blank: usize, frontier: u16) -> [f32; 3] {
    let frontier = grid.sweep[usize::from(frontier)] as usize;
    [grid.distance(blank, frontier) as f32, grid.outwards[frontier], grid.outwards[blank]]
}

#[inline(always)]
fn dot<const LENGTH: usize>(weights: &[f32], features: [f32; LENGTH]) -> f32 {
    weights[..LENGTH].iter().zip(features).map(|(weight, feature)| weight * feature).sum()
}

#[cfg(test)]
fn step(grid: &Grid, (down, right): Offset) -> isize {
    down as isize * grid.stride as isize + right as isize
}

#[cfg(test)]
mod tests {
    use super::super::arrangement::Arrangement;
    use super::super::model::PAIRS;
    use super::*;
    use crate::system::rng::StableRng;
    use crate::tiles::puzzle::{Goal, Puzzle};
    use crate::tiles::shuffle::RandomBoards;

    #[test]
    fn updates_agree_with_the_features() {
        let mut rng = StableRng::new(1);
        let weights = (0..STAGES * PAIRS.weights).map(|_| rng.below(200) as f32 / 100.0 - 1.0);
        let model = Model::new(&weights.collect::<Vec<_>>());
        for size in ["2x2", "2x7", "3x3", "6x5", "3x18"] {
            let mut boards = RandomBoards::new(&Goal::Last.board(size.parse().unwrap()), 1);
            let puzzle = Puzzle::between(boards.next().unwrap(), boards.next().unwrap()).unwrap();
            let task = Arrangement::of(&puzzle);
            let mut grid = Grid::new(&task);
            let score = Score::new(&model, &grid, task.distance() as u32, 1.0);
            let afresh = |grid: &Grid| {
                let mut sum = 0.0;
                score.features(grid, |number, amount| sum += score.weights[number] * amount);
                sum
            };
            for _ in 0..300 {
                let frontier = grid.frontier(0, u16::MAX);
                let node = Node { score: afresh(&grid), frontier, ..Node::default() };
                let mut children = Vec::new();
                score.children(&grid, &node, u8::MAX, &mut children);
                let child = children[rng.below(children.len())];
                grid.slide(child.trail as usize);
                assert_eq!(child.frontier, grid.frontier(0, u16::MAX));
                assert!((child.score - afresh(&grid)).abs() < 0.01, "{size}: {child:?}");
            }
        }
    }
}
