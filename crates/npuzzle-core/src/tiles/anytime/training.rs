//! Fits the files in `weights/` by self-play, for the program `examples/fit_weights.rs`.
//!
//! A beam solves a random board. In each layer one node was the ancestor of the solution, so it
//! should have scored lower than the others: that is a logistic loss on pairs of nodes. The last
//! phase learns from reaching the goal, and each earlier one from the phase after it.

use super::arrangement::Arrangement;
use super::beam::{BeamOutcome, NextLayer, TileBeam, WidthControl};
use super::model::{
    BLANK_ROUTE, BORDER, CONFLICT, Caching, DISPLACEMENT, GENERAL_WEIGHTS, LOCAL_UNIT,
    LOCAL_WEIGHTS, Model, PHASES, Phase,
};
use super::padded_board::{PaddedBoard, RecentMoves};
use super::score::features::Features;
use super::score::{BeamNode, Score, Scoring};
use crate::system::rng::StableRng;
use crate::tiles::puzzle::{Board, Goal, Move, Puzzle, Size};

/// The weights of a phase: the general ones, and then the local ones.
const WEIGHTS: usize = GENERAL_WEIGHTS + LOCAL_WEIGHTS;

/// The nodes of a layer that the ancestor is compared with.
const RIVALS: usize = 12;
/// On a board with this many cells every layer gives examples, and on a larger one fewer do.
const FULLY_SAMPLED_CELLS: usize = 25;
/// A beam is given up after this many layers that bring it no nearer to the goal.
const PATIENCE: usize = 300;
/// How much of its gradient a phase passes on to each of its neighbours.
const SHARING: f32 = 0.5;
/// The decay of local weights.
const DECAY: f32 = 0.02;
/// The learning rate grows over this many rounds. A full first step can leave no board solved to
/// learn from.
const WARM_UP: f32 = 50.0;
/// The least weight of the wide band along the walls, in phases that are not fitted.
const LEAST_BORDER_WEIGHT: f32 = 2.5;

/// Rounds of training, each on one board of every size.
#[derive(Debug)]
pub struct Lesson {
    /// The sizes of the boards.
    pub sizes: Vec<Size>,
    /// The width of the beams.
    pub width: usize,
    /// The number of rounds.
    pub rounds: usize,
    /// The greatest learning rate. It falls to nearly nothing by the last round.
    pub rate: f32,
    /// The phase in which boards of these sizes start. Its weights are copied to the phases of
    /// boards that lie farther from their goal.
    pub first_phase: usize,
}

/// Weights that are being fitted.
#[derive(Debug)]
pub struct Trainer {
    weights: Vec<f32>,
    gradient: Vec<f32>,
    rng: StableRng,
}

impl Trainer {
    /// Starts from the weights of an `earlier` trainer, or else from a guess.
    pub fn new(earlier: Option<&Self>) -> Self {
        let weights = earlier.map_or_else(first_guess, |earlier| earlier.weights.clone());
        Self { gradient: vec![0.0; weights.len()], weights, rng: StableRng::new(1) }
    }

    /// The contents of a file of weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.model().phases.iter().flat_map(Phase::to_bytes).collect()
    }

    /// The weights, rounded as beams use them.
    fn model(&self) -> Model {
        let phase = |weights: &[f32]| {
            let (general, local) = weights.split_first_chunk().expect("a whole phase");
            let local = local.iter().map(|weight| (weight / LOCAL_UNIT).round() as i8);
            Phase::new(*general, local.collect())
        };
        Model { phases: self.weights.chunks(WEIGHTS).map(phase).collect() }
    }

    /// Learns from the boards that `random_boards` gives for a goal and a seed. It returns the
    /// length of the solution and the Manhattan distance of each board that was solved.
    pub fn train<B: Iterator<Item = Board>>(
        &mut self,
        lesson: &Lesson,
        random_boards: impl Fn(&Board, u64) -> B,
    ) -> Vec<(usize, usize)> {
        let mut mean_squares = vec![0.0; self.weights.len()];
        let mut solved = Vec::new();
        for round in 0..lesson.rounds {
            let model = self.model();
            let scoring = Scoring { model: &model, far_tile_bias: 1.0, caching: Caching::Keep };
            for &size in &lesson.sizes {
                let corner = Goal::Last.board(size);
                let mut boards = random_boards(&corner, self.rng.below(1 << 30) as u64);
                let mut draw = || boards.next().expect("random boards never end");
                // Half of the goals have the blank in a corner.
                let goal = if self.rng.below(2) == 0 { corner } else { draw() };
                let puzzle = Puzzle::between(draw(), goal).expect("the sizes agree");
                let arrangement = Arrangement::of(&puzzle);
                if let Some(length) = self.play(scoring, &arrangement, lesson.width) {
                    solved.push((length, arrangement.distance()));
                }
            }
            let warm_up = ((round + 1) as f32 / WARM_UP).min(1.0);
            let annealing = (1.0 - round as f32 / lesson.rounds as f32).max(0.03);
            let smoothing = (1.0 / (round + 1) as f32).max(0.02);
            self.descend(&mut mean_squares, smoothing, lesson.rate * warm_up * annealing);
        }
        self.extrapolate(lesson.first_phase);
        solved
    }

    /// Learns from one search and gives its length. A failure would only teach its own mistakes.
    fn play(&mut self, scoring: Scoring<'_>, start: &Arrangement, width: usize) -> Option<usize> {
        let mut sampler =
            LayerSampler { width, rng: &mut self.rng, layers: Vec::new(), nearest: (u32::MAX, 0) };
        let outcome = TileBeam::new(scoring, start, width).run(usize::MAX, &mut sampler);
        let BeamOutcome::Solved(moves) = outcome else { return None };
        let layers = sampler.layers;
        self.learn(scoring, start, &moves, &layers);
        Some(moves.len())
    }

    /// Compares the solution's node in each layer with the rivals that were sampled there.
    fn learn(
        &mut self,
        scoring: Scoring<'_>,
        start: &Arrangement,
        moves: &[Move],
        layers: &[LayerSample],
    ) {
        let mut board = PaddedBoard::new(start);
        let mut recent = 0;
        let mut score = Score::new(scoring, &board, start.distance() as u32);
        for (&direction, &LayerSample { rivals, distance }) in moves.iter().zip(layers) {
            board.slide(direction as usize);
            recent = (recent << 2 | direction as RecentMoves) & RecentMoves::MAX >> 2;
            if distance != *score.distances.end() {
                score = Score::new(scoring, &board, distance);
            }
            if self.rng.below(start.size.cells()) < FULLY_SAMPLED_CELLS {
                let ancestor = score.features(&board);
                let rivals = rivals.map(|rival| {
                    board.seek(recent, rival);
                    let features = score.features(&board);
                    board.seek(rival, recent);
                    features
                });
                self.compare(score.phase, &ancestor, &rivals);
            }
        }
    }

    /// Adds the gradient of the loss for `ancestor` not scoring far below each of its `rivals`.
    fn compare(&mut self, phase: usize, ancestor: &Features, rivals: &[Features]) {
        let weights = &self.weights[phase * WEIGHTS..];
        let gradient = &mut self.gradient[phase * WEIGHTS..];
        let score = |features| -> f32 {
            terms(features).map(|(number, amount)| weights[number] * amount).sum()
        };
        let ancestor_score = score(ancestor);
        let mut errors = 0.0;
        for rival in rivals {
            let error = 1.0 / (1.0 + (score(rival) - ancestor_score).exp());
            terms(rival).for_each(|(number, amount)| gradient[number] -= error * amount);
            errors += error;
        }
        terms(ancestor).for_each(|(number, amount)| gradient[number] += errors * amount);
    }

    /// One step of RMSProp.
    fn descend(&mut self, mean_squares: &mut [f32], smoothing: f32, rate: f32) {
        for (slope, mean_square) in self.gradient.iter_mut().zip(mean_squares) {
            *mean_square += (*slope * *slope - *mean_square) * smoothing;
            *slope /= mean_square.sqrt() + 2.0;
        }
        let slope = |number: usize| self.gradient.get(number).copied().unwrap_or(0.0);
        for (number, weight) in self.weights.iter_mut().enumerate() {
            let shared = slope(number.wrapping_sub(WEIGHTS)) + slope(number + WEIGHTS);
            let decay = if number % WEIGHTS < GENERAL_WEIGHTS { 0.0 } else { DECAY };
            *weight -= rate * (slope(number) + SHARING * shared + decay * *weight);
        }
        self.gradient.fill(0.0);
    }

    /// Copies the weights of `phase` to the phases of boards that lie farther from their goal than
    /// any that was trained on. On those nearly every cell is unsolved, so the blank's route to the
    /// first of them counts for nothing, and it matters more to keep the blank away from the walls.
    fn extrapolate(&mut self, phase: usize) {
        let (fitted, farther) = self.weights.split_at_mut((phase + 1) * WEIGHTS);
        for weights in farther.chunks_mut(WEIGHTS) {
            weights.copy_from_slice(&fitted[phase * WEIGHTS..]);
            weights[BLANK_ROUTE..CONFLICT].fill(0.0);
            weights[BORDER + 1] = weights[BORDER + 1].max(LEAST_BORDER_WEIGHT);
        }
    }
}

/// A few nodes of a layer, and the Manhattan distance for which its score was made.
struct LayerSample {
    rivals: [RecentMoves; RIVALS],
    distance: u32,
}

/// Keeps a beam at one width, and samples each layer.
struct LayerSampler<'a> {
    width: usize,
    rng: &'a mut StableRng,
    layers: Vec<LayerSample>,
    /// The least distance so far, and its depth.
    nearest: (u32, usize),
}

impl WidthControl for LayerSampler<'_> {
    fn next_layer(&mut self, depth: usize, distance: u32) -> Option<NextLayer> {
        self.nearest = self.nearest.min((distance, depth));
        let layer = NextLayer { width: self.width, revisit_penalty: 0.0, is_endgame: false };
        (depth < self.nearest.1 + PATIENCE).then_some(layer)
    }

    fn allow(&mut self, _: usize) -> bool {
        true
    }

    fn watch(&mut self, layer: &[BeamNode], score: &Score<'_>) {
        let rivals = [(); RIVALS].map(|()| layer[self.rng.below(layer.len())].recent);
        self.layers.push(LayerSample { rivals, distance: *score.distances.end() });
    }
}

/// The place of each weight that applies, among those of a phase, and its multiplier.
fn terms(features: &Features) -> impl Iterator<Item = (usize, f32)> {
    let local = features.local.iter().map(|number| (GENERAL_WEIGHTS + number, 1.0));
    features.general.into_iter().enumerate().chain(local)
}

/// Manhattan distance, squared distance, linear conflicts, and a little for the blank's route.
fn first_guess() -> Vec<f32> {
    let mut weights = vec![0.0; WEIGHTS];
    weights[DISPLACEMENT] = 0.3;
    weights[DISPLACEMENT + 2] = 0.3;
    weights[CONFLICT] = 0.6;
    weights[BLANK_ROUTE..BLANK_ROUTE + 2].fill(0.05);
    weights.repeat(PHASES)
}
