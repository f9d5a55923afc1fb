//! The score by which a beam ranks boards: a weighted sum of features, lower for better boards.
//!
//! `Score::features` defines it, for fitting. [`Score::child`] updates it for a move, in constant
//! time.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::arrangement::{OFFSETS, Offset};
use super::model::{
    BLANK_ROUTE, BORDER, CLASSES, CONFLICT, Caching, ClassWeights, DISPLACEMENT, MISPLACED, Model,
    NEAR, PHASES, PairDeltas, REMOTE_DISTANCE, WALL, around, in_home_line, move_kind,
};
use super::padded_board::{PaddedBoard, RecentMoves, Window};
use crate::system::rng::scramble;

/// Each phase is for mean distances this many times those of the next.
const PHASE_RATIO: f32 = 1.6;

/// Conflicts count only in lines up to this long, which are quick to scan.
const LONGEST_SCANNED_LINE: usize = 16;

/// A board in a beam, known by the moves that lead to it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BeamNode {
    pub recent: RecentMoves,
    pub score: f32,
    /// A hash of the board: each tile adds a random number times the change in its cell's number.
    pub hash: u32,
    /// The Manhattan distance from the goal.
    pub distance: u32,
    /// See [`PaddedBoard::first_unsolved`].
    pub first_unsolved: u16,
}

/// The phase of a board whose tiles lie `distance` from home in all, and the greatest mean
/// distance in that phase. Stages beyond the model's last go on growing, and use its weights.
pub(super) fn phase_of(distance: u32, cells: usize) -> (usize, f32) {
    let tops = std::iter::successors(Some(0.4), |top| Some(top * PHASE_RATIO));
    let mut phases = tops.enumerate().skip_while(|(_, top)| top * (cells as f32) < distance as f32);
    phases.next().expect("the phases grow without end")
}

/// The offset from a tile's cell to its home, and what the score makes of it.
#[derive(Clone, Copy)]
struct Displacement {
    /// The weighted sum of its [`displacement_features`].
    score: f32,
    /// The Euclidean length.
    length: f32,
    offset: [i16; 2],
    class: u8,
}

/// What makes one beam's score, whatever the phase.
#[derive(Clone, Copy)]
pub(super) struct Scoring<'a> {
    pub model: &'a Model,
    /// Above 1, it makes distant tiles more urgent than the model says.
    pub far_tile_bias: f32,
    pub caching: Caching,
}

/// One phase of a model, tabulated for the cells of one board.
pub(super) struct Score<'a> {
    /// The Manhattan distance at which its phase ends, up to the one for which it was made.
    pub distances: RangeInclusive<u32>,
    #[cfg(any(test, feature = "training"))]
    scale: f32,
    weights: &'a [f32],
    pair_deltas: Arc<[PairDeltas]>,
    /// By shift.
    displacements: Vec<Displacement>,
    /// By home: the weights of its tile being misplaced, and of that tile's Euclidean distance.
    home_weights: Vec<[f32; 2]>,
    /// The mean distance of the tiles from their home rows and from their home columns.
    #[cfg(any(test, feature = "training"))]
    spread: [f32; 2],
    /// By cell: the part of the score for the blank being near the walls.
    border_scores: Vec<f32>,
    /// By cell: what the blank pays for entering it. Unlike a feature, it is never refunded.
    pub revisit_penalty: Vec<f32>,
}

impl<'a> Score<'a> {
    /// The score for boards at about this Manhattan distance.
    pub fn new(scoring: Scoring<'a>, board: &PaddedBoard, distance: u32) -> Self {
        let (phase, top) = phase_of(distance, board.size.cells());
        let next_phase =
            if phase == 0 { 0.0 } else { top / PHASE_RATIO * board.size.cells() as f32 };
        let next_phase = next_phase as u32;
        let scale = (top + 1.0) / scoring.far_tile_bias;
        let fitted = &scoring.model.phases[phase.min(PHASES - 1)];
        let weights = &fitted.weights[..];
        let displacements = (0..board.shift_classes.len()).map(|shift| {
            let offset = board.offset(shift);
            let features = displacement_features(offset, scale);
            let score = dot(&weights[DISPLACEMENT..], features);
            let (offset, class) = ([offset.0 as i16, offset.1 as i16], board.shift_classes[shift]);
            Displacement { score, length: features[1], offset, class }
        });
        let home_weights = (0..board.positions.len()).map(|home| {
            [MISPLACED, REMOTE_DISTANCE]
                .map(|group| dot(&weights[group..], remoteness(board, home)))
        });
        let spread = spread(board);
        let border_scores = (0..board.positions.len())
            .map(|cell| dot(&weights[BORDER..], border(board, cell, spread)));
        Self {
            #[cfg(any(test, feature = "training"))]
            spread,
            revisit_penalty: vec![0.0; board.positions.len()],
            border_scores: border_scores.collect(),
            distances: next_phase..=distance,
            #[cfg(any(test, feature = "training"))]
            scale,
            weights,
            pair_deltas: fitted.pair_deltas(scoring.caching),
            displacements: displacements.collect(),
            home_weights: home_weights.collect(),
        }
    }

    /// Frees most of the memory of a score that is about to be replaced.
    pub fn release(&mut self) {
        self.pair_deltas = Arc::default();
    }

    /// Tells `count` the number of each weight that applies to the board, and its multiplier.
    #[cfg(any(test, feature = "training"))]
    pub fn features(&self, board: &PaddedBoard, mut count: impl FnMut(usize, f32)) {
        let mut count_group = |start: usize, amounts: &[f32]| {
            amounts.iter().enumerate().for_each(|(place, &amount)| count(start + place, amount));
        };
        count_group(
            BLANK_ROUTE,
            &blank_route(board, board.blank, board.first_unsolved(0, u16::MAX)),
        );
        count_group(BORDER, &border(board, board.blank, self.spread));
        for cell in board.solving_order.iter().map(|&cell| cell as usize) {
            if cell != board.blank && board.home(cell) != cell {
                let displacement = self.displacements[board.shifts[cell] as usize];
                let remoteness = remoteness(board, board.home(cell));
                let offset = displacement.offset.map(i32::from).into();
                count_group(DISPLACEMENT, &displacement_features(offset, self.scale));
                count_group(MISPLACED, &remoteness);
                count_group(
                    REMOTE_DISTANCE,
                    &remoteness.map(|amount| amount * displacement.length),
                );
            }
        }
        let pairs = &*super::model::PAIRS;
        for cell in board.solving_order.iter().map(|&cell| cell as usize) {
            // A pair is met from both ends, unless one is a wall.
            for (&offset, numbers) in NEAR.iter().zip(&pairs.numbers) {
                let step = offset.0 as isize * board.stride as isize + offset.1 as isize;
                for (classes, start) in
                    [(&board.classes, 0), (&board.classes_by_home, pairs.by_home)]
                {
                    let other = classes[cell.wrapping_add_signed(step)];
                    if offset > (0, 0) || other == WALL {
                        let number = numbers[usize::from(classes[cell])][usize::from(other)];
                        count(start + usize::from(number), 1.0);
                    }
                }
            }
            if cell != board.blank {
                let in_line = |&axis: &usize| in_home_line(axis) >> board.classes[cell] & 1 == 1;
                for axis in [0, 1].into_iter().filter(in_line) {
                    count(CONFLICT, conflicts(board, cell, board.home(cell), axis) as f32 / 2.0);
                }
            }
        }
    }

    /// Gives `keep` the children of `node`, which the board shows, for the legal moves among
    /// `directions`, which has a bit for each.
    #[inline(always)]
    pub fn children(
        &self,
        board: &PaddedBoard,
        node: &BeamNode,
        directions: u8,
        keep: &mut Vec<BeamNode>,
    ) {
        let score = node.score - self.blank_route(board, board.blank, node.first_unsolved);
        let parent = BeamNode { score, ..*node };
        let window = board.window(&board.classes, board.blank);
        // A copy of the code for each direction has every offset as a constant.
        self.child::<0>(board, &parent, &window, directions, keep);
        self.child::<1>(board, &parent, &window, directions, keep);
        self.child::<2>(board, &parent, &window, directions, keep);
        self.child::<3>(board, &parent, &window, directions, keep);
    }

    #[inline(always)]
    fn child<const DIRECTION: usize>(
        &self,
        board: &PaddedBoard,
        parent: &BeamNode,
        window: &Window<'_, 7>,
        directions: u8,
        keep: &mut Vec<BeamNode>,
    ) {
        let class = class_at(window, OFFSETS[DIRECTION]);
        if (directions >> DIRECTION & 1 == 0) | (class == WALL) {
            return;
        }
        let blank = board.blank;
        let (step, axis) = (board.steps[DIRECTION], DIRECTION / 2);
        let cell = blank.wrapping_add_signed(step);
        let (home, shift) = (board.home(cell), board.shifts[cell] as usize);
        let (before, after) =
            (&self.displacements[shift], &self.displacements[shift.wrapping_add_signed(step)]);

        let deltas = &self.pair_deltas[move_kind(DIRECTION, class, after.class)];
        let pairs = deltas.own
            + pair_sum(&deltas.around, &around(DIRECTION), window)
            + pair_sum(&deltas.near_home, &NEAR, &board.window::<5>(&board.classes_by_home, home));

        let [misplaced, per_step] = self.home_weights[home];
        let mut general = after.score - before.score + per_step * (after.length - before.length);
        let mut first_unsolved = parent.first_unsolved;
        if before.offset[axis] == 0 || after.offset[axis] == 0 {
            let (sign, line) = if after.offset[axis] == 0 { (1.0, blank) } else { (-1.0, cell) };
            general += sign * self.weights[CONFLICT] * conflicts(board, line, home, axis) as f32;
            general -= sign * misplaced * f32::from(home == line);
            if (home == blank) & (board.ranks[blank] == first_unsolved) {
                first_unsolved = board.first_unsolved(first_unsolved + 1, board.ranks[cell]);
            }
        }
        first_unsolved = first_unsolved.min(board.ranks[cell]);

        let farther = after.offset[axis].abs() - before.offset[axis].abs();
        keep.push(BeamNode {
            recent: parent.recent << 2 | DIRECTION as RecentMoves,
            score: parent.score
                + general
                + self.blank_route(board, cell, first_unsolved)
                + pairs
                + self.revisit_penalty[cell],
            hash: parent
                .hash
                .wrapping_add((scramble(home as u64) as u32).wrapping_mul(step as u32)),
            distance: parent.distance.wrapping_add_signed(farther.into()),
            first_unsolved,
        });
    }

    #[inline(always)]
    fn blank_route(&self, board: &PaddedBoard, blank: usize, first_unsolved: u16) -> f32 {
        dot(&self.weights[BLANK_ROUTE..], blank_route(board, blank, first_unsolved))
            + self.border_scores[blank]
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
fn pair_sum<const SIDE: usize>(
    rows: &[ClassWeights],
    offsets: &[Offset],
    window: &Window<'_, SIDE>,
) -> f32 {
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

/// The linear conflicts of a tile in `cell` that belongs at `home`, in the same row (axis 0) or
/// column: the other tiles that are at home in that line, and in the wrong order with it.
#[inline(always)]
fn conflicts(board: &PaddedBoard, cell: usize, home: usize, axis: usize) -> u32 {
    let (row, column) = board.positions[cell];
    let (own_place, length, stride) = match axis {
        0 => (column, board.size.columns(), 1),
        _ => (row, board.size.rows(), board.stride),
    };
    if length > LONGEST_SCANNED_LINE {
        return 0;
    }
    let first = cell - own_place as usize * stride;
    let mut conflicts = 0;
    let shifts = &board.shifts[..board.classes.len()];
    for other in (0..length).map(|place| first + place * stride) {
        let homes_precede = (other + shifts[other] as usize) < home + board.zero_shift;
        let is_inverted = (other < cell) != homes_precede;
        conflicts += in_home_line(axis) >> board.classes[other] & u32::from(is_inverted);
    }
    conflicts
}

/// A tile's distance from home by several measures. The powers make the farthest tiles urgent.
fn displacement_features((down, right): Offset, scale: f32) -> [f32; 5] {
    let (down, right) = (down.abs() as f32, right.abs() as f32);
    let (steps, length) = (down + right, (down * down + right * right).sqrt());
    let relative = length / scale;
    [steps, length, length * relative, length * relative * relative.min(4.0) / 4.0, down.max(right)]
}

/// How far a cell lies from the blank's home and from the centre, on a scale of about -1 to 1.
fn remoteness(board: &PaddedBoard, cell: usize) -> [f32; 2] {
    let (rows, columns) = (board.size.rows() as i32 - 1, board.size.columns() as i32 - 1);
    let (row, column) = board.positions[cell];
    let from_centre = (2 * row - rows).abs() + (2 * column - columns).abs();
    [board.to_blank_home[cell], from_centre as f32]
        .map(|distance| 2.0 * distance / (rows + columns) as f32 - 1.0)
}

/// The mean distance of the tiles from their home rows and from their home columns.
fn spread(board: &PaddedBoard) -> [f32; 2] {
    let tiles =
        board.solving_order.iter().map(|&cell| cell as usize).filter(|&cell| cell != board.blank);
    let offsets = tiles.map(|cell| board.offset(board.shifts[cell] as usize));
    let sums =
        offsets.fold([0, 0], |sums, (down, right)| [sums[0] + down.abs(), sums[1] + right.abs()]);
    sums.map(|sum| sum as f32 / board.size.cells() as f32)
}

/// How deep a cell lies in a narrow and a wide band along the walls. Most tiles there want to go
/// inwards, which lures the blank to_blank_home for a gain that it must pay back later.
fn border(board: &PaddedBoard, cell: usize, spread: [f32; 2]) -> [f32; 2] {
    let (row, column) = board.positions[cell];
    let (rows, columns) = (board.size.rows() as i32, board.size.columns() as i32);
    let walls = [(0, row), (0, rows - 1 - row), (1, column), (1, columns - 1 - column)];
    [0.75, 1.5].map(|band| {
        let depth = |(axis, gap): (usize, i32)| {
            let depth = (1.0 - gap as f32 / (band * spread[axis] + 0.5)).max(0.0);
            spread[axis] * depth * depth
        };
        walls.map(depth).iter().sum()
    })
}

/// The distances between the blank, the first unsolved cell and the blank's home. The blank must
/// visit that cell before it goes home.
#[inline(always)]
fn blank_route(board: &PaddedBoard, blank: usize, first_unsolved: u16) -> [f32; 3] {
    let first_unsolved = board.solving_order[usize::from(first_unsolved)] as usize;
    [
        board.distance(blank, first_unsolved) as f32,
        board.to_blank_home[first_unsolved],
        board.to_blank_home[blank],
    ]
}

#[inline(always)]
fn dot<const LENGTH: usize>(weights: &[f32], features: [f32; LENGTH]) -> f32 {
    weights[..LENGTH].iter().zip(features).map(|(weight, feature)| weight * feature).sum()
}

#[cfg(test)]
mod tests;
