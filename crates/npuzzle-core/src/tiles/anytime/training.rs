//! Fits the files in `weights/` by self-play. `docs/large-boards.md` gives the command.
//!
//! A beam solves a random board. In each layer one node was the ancestor of the solution, so it
//! should have scored lower than the others: that is a logistic loss on pairs of nodes. The last
//! stage learns from reaching the goal, and each earlier one from the stage after it.

use std::path::Path;

use super::arrangement::Arrangement;
use super::beam::{Beam, Course, Ending, Pilot};
use super::grid::{Grid, Trail};
use super::model::{GENERAL_WEIGHTS, Model, PAIRS, STAGES, WEIGHT_UNIT};
use super::score::{CONFLICT, ERRAND, Node, RIM, Score, WAY, stage_of};
use crate::system::rng::StableRng;
use crate::tiles::puzzle::{Goal, Move, Puzzle, Size};
use crate::tiles::shuffle::RandomBoards;

/// The nodes of a layer that the ancestor is compared with.
const RIVALS: usize = 3;
/// On a board with this many cells every layer is studied, and on a larger one fewer.
const STUDIED_CELLS: usize = 25;
/// How much of its step a stage passes on to each of its neighbours.
const SHARING: f32 = 0.5;
/// How strongly the weights of pairs are drawn to zero.
const DECAY: f32 = 0.02;

/// The step grows over this many rounds. A full first step can leave no board solved to learn from.
const WARM_UP: f32 = 50.0;

/// Rounds of one board of each size. The step starts at `rate` and falls to nearly nothing.
struct Lesson {
    sizes: &'static str,
    width: usize,
    rounds: usize,
    rate: f32,
    /// The earliest stage that these sizes teach well. It is copied to those before it.
    first_stage: usize,
}

const fn lesson(sizes: &'static str, plan: (usize, usize, f32, usize)) -> Lesson {
    Lesson { sizes, width: plan.0, rounds: plan.1, rate: plan.2, first_stage: plan.3 }
}

/// Each file, the one that it starts from, and its lessons.
const CURRICULUM: [(&str, Option<&str>, &[Lesson]); 4] = [
    (
        "compact",
        None,
        &[
            lesson("5x5 6x6 7x7 8x8", (60, 300, 0.009, 6)),
            lesson("4x6 5x5 6x6 7x7 8x8", (60, 500, 0.006, 6)),
            lesson("5x5 6x6 7x7 7x7 8x8", (400, 400, 0.0036, 6)),
        ],
    ),
    (
        "spacious",
        Some("compact"),
        &[
            lesson("9x9 10x10 4x12 12x12", (60, 100, 0.006, 7)),
            lesson("9x9 10x10 4x14 6x16 13x13 18x18", (100, 160, 0.0045, 8)),
        ],
    ),
    (
        "three-wide",
        Some("compact"),
        &[
            lesson("3x7 3x10 3x14", (60, 200, 0.009, 6)),
            lesson("3x8 3x12 3x17 3x26", (100, 160, 0.006, 7)),
        ],
    ),
    (
        "two-wide",
        Some("three-wide"),
        &[
            lesson("2x8 2x11 2x16", (60, 200, 0.009, 6)),
            lesson("2x10 2x15 2x22 2x32", (100, 160, 0.006, 7)),
        ],
    ),
];

/// Keeps a beam at one width, and notes a few nodes of each layer.
struct Recorder<'a> {
    width: usize,
    rng: &'a mut StableRng,
    /// The rivals in each layer, and the distance for which its score was made.
    layers: Vec<([Trail; RIVALS], u32)>,
    /// The least distance so far, and its depth.
    record: (u32, usize),
}

impl Pilot for Recorder<'_> {
    fn steer(&mut self, depth: usize, distance: u32) -> Option<Course> {
        self.record = self.record.min((distance, depth));
        (depth < self.record.1 + 300).then_some(Course { width: self.width, heat: 0.0 })
    }

    fn allow(&mut self, _: usize) -> bool {
        true
    }

    fn watch(&mut self, layer: &[Node], score: &Score<'_>) {
        let rivals = [(); RIVALS].map(|()| layer[self.rng.below(layer.len())].trail);
        self.layers.push((rivals, *score.distances.end()));
    }
}

struct Student {
    weights: Vec<f32>,
    gradient: Vec<f32>,
    rng: StableRng,
}

impl Student {
    fn take(&mut self, lesson: &Lesson) {
        let sizes: Vec<Size> = lesson.sizes.split(' ').map(|size| size.parse().unwrap()).collect();
        let mut mean_squares = vec![0.0; self.weights.len()];
        let (mut solved, mut moves, mut distance) = (0, 0, 0);
        for round in 0..lesson.rounds {
            let model = Model::new(&self.weights);
            for &size in &sizes {
                let task = self.draw(size);
                if let Some(length) = self.play(&model, &task, lesson.width) {
                    (solved, moves) = (solved + 1, moves + length);
                    distance += task.distance();
                }
            }
            let warmth = ((round + 1) as f32 / WARM_UP).min(1.0);
            let rate = lesson.rate * warmth * (1.0 - round as f32 / lesson.rounds as f32).max(0.03);
            self.descend(&mut mean_squares, (1.0 / (round + 1) as f32).max(0.02), rate);
        }
        self.extend(lesson.first_stage);
        let (boards, ratio) = (lesson.rounds * sizes.len(), moves as f64 / distance as f64);
        println!("{}: {solved} of {boards} solved in {ratio:.3} times Manhattan", lesson.sizes);
    }

    /// A random board. Half of the goals have the blank in a corner.
    fn draw(&mut self, size: Size) -> Arrangement {
        let corner = Goal::Last.board(size);
        let mut boards = RandomBoards::new(&corner, self.rng.below(1 << 30) as u64);
        let goal = if self.rng.below(2) == 0 { corner } else { boards.next().unwrap() };
        Arrangement::of(&Puzzle::between(boards.next().unwrap(), goal).unwrap())
    }

    /// Learns from one search and gives its length. A failure would only teach its own mistakes.
    fn play(&mut self, model: &Model, task: &Arrangement, width: usize) -> Option<usize> {
        let (rng, record) = (&mut self.rng, (u32::MAX, 0));
        let mut recorder = Recorder { width, rng, layers: Vec::new(), record };
        let ending = Beam::new(model, task, width, 1.0).run(usize::MAX, &mut recorder);
        let (Ending::Solved(moves), layers) = (ending, recorder.layers) else { return None };
        self.study(model, task, &moves, &layers);
        Some(moves.len())
    }

    fn study(
        &mut self,
        model: &Model,
        task: &Arrangement,
        moves: &[Move],
        layers: &[([Trail; RIVALS], u32)],
    ) {
        let (mut grid, mut trail) = (Grid::new(task), 0);
        let mut score = Score::new(model, &grid, task.distance() as u32, 1.0);
        for (&direction, &(rivals, distance)) in moves.iter().zip(layers) {
            grid.slide(direction as usize);
            trail = (trail << 2 | direction as Trail) & Trail::MAX >> 2;
            if distance != *score.distances.end() {
                score = Score::new(model, &grid, distance, 1.0);
            }
            if self.rng.below(task.size.cells()) < STUDIED_CELLS {
                let stage = stage_of(distance, task.size.cells()).0.min(STAGES - 1);
                let ancestor = features(&score, &grid);
                for rival in rivals {
                    grid.seek(trail, rival);
                    self.compare(stage, &ancestor, &features(&score, &grid));
                    grid.seek(rival, trail);
                }
            }
        }
    }

    /// Adds the gradient of the loss for `better` not scoring far below `worse`.
    fn compare(&mut self, stage: usize, better: &[f32], worse: &[f32]) {
        let differences = || better.iter().zip(worse).map(|(better, worse)| better - worse);
        let weights = &self.weights[stage * PAIRS.weights..];
        let lead: f32 = differences().zip(weights).map(|(amount, weight)| amount * weight).sum();
        let surprise = 1.0 / (1.0 + (-lead).exp());
        for (slope, amount) in self.gradient[stage * PAIRS.weights..].iter_mut().zip(differences())
        {
            *slope += surprise * amount;
        }
    }

    /// One step of RMSProp.
    fn descend(&mut self, mean_squares: &mut [f32], novelty: f32, rate: f32) {
        for (slope, mean_square) in self.gradient.iter_mut().zip(mean_squares) {
            *mean_square += (*slope * *slope - *mean_square) * novelty;
            *slope /= mean_square.sqrt() + 2.0;
        }
        let slope = |number: usize| self.gradient.get(number).copied().unwrap_or(0.0);
        for (number, weight) in self.weights.iter_mut().enumerate() {
            let shared = slope(number.wrapping_sub(PAIRS.weights)) + slope(number + PAIRS.weights);
            let decay = if number % PAIRS.weights < GENERAL_WEIGHTS { 0.0 } else { DECAY };
            *weight -= rate * (slope(number) + SHARING * shared + decay * *weight);
        }
        self.gradient.fill(0.0);
    }

    /// Copies a stage to the earlier ones, where the blank has no errand yet and the rim is deep.
    fn extend(&mut self, stage: usize) {
        let (taught, earlier) = self.weights.split_at_mut((stage + 1) * PAIRS.weights);
        for weights in earlier.chunks_mut(PAIRS.weights) {
            weights.copy_from_slice(&taught[stage * PAIRS.weights..]);
            weights[ERRAND..ERRAND + 3].fill(0.0);
            weights[RIM + 1] = weights[RIM + 1].max(2.5);
        }
    }
}

/// The multiplier of each weight.
fn features(score: &Score<'_>, grid: &Grid) -> Vec<f32> {
    let mut amounts = vec![0.0; PAIRS.weights];
    score.features(grid, |number, amount| amounts[number] += amount);
    amounts
}

/// Manhattan distance, squared distance, linear conflicts and a slight errand.
fn first_guess() -> Vec<f32> {
    let mut weights = vec![0.0; PAIRS.weights];
    let guesses = [(WAY, 0.3), (WAY + 2, 0.3), (CONFLICT, 0.6), (ERRAND, 0.05), (ERRAND + 1, 0.05)];
    guesses.into_iter().for_each(|(number, weight)| weights[number] = weight);
    weights.repeat(STAGES)
}

#[test]
#[ignore = "takes minutes, and writes into the source tree"]
fn fit_the_weights() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tiles/anytime/weights");
    let mut fitted = std::collections::HashMap::from([(None, first_guess())]);
    for (name, start, lessons) in CURRICULUM {
        let weights = fitted[&start].clone();
        let mut student =
            Student { gradient: vec![0.0; weights.len()], weights, rng: StableRng::new(1) };
        lessons.iter().for_each(|lesson| student.take(lesson));
        let stored = |weight: &f32| ((weight / WEIGHT_UNIT).round() as i16).to_le_bytes();
        let bytes: Vec<u8> = student.weights.iter().flat_map(stored).collect();
        std::fs::write(folder.join(name).with_extension("bin"), bytes).unwrap();
        fitted.insert(Some(name), student.weights);
    }
}
