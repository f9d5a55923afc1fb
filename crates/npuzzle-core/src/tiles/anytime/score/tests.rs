use super::*;
use crate::system::rng::StableRng;
use crate::tiles::anytime::arrangement::Arrangement;
use crate::tiles::anytime::model::PAIRS;

/// A shuffled board and its score under `model`.
fn sample<'a>(model: &'a Model, size: &str, rng: &mut StableRng) -> (PaddedBoard, Score<'a>) {
    let mut arrangement = Arrangement::solved_by(size.parse().unwrap(), 0, &[]);
    rng.shuffle(&mut arrangement.homes);
    let board = PaddedBoard::new(&arrangement);
    let scoring = Scoring { model, far_tile_bias: 1.0, caching: Caching::Discard };
    let score = Score::new(scoring, &board, arrangement.distance() as u32);
    (board, score)
}

fn from_features(score: &Score<'_>, board: &PaddedBoard) -> f32 {
    let mut sum = 0.0;
    score.features(board, |number, amount| sum += score.weights[number] * amount);
    sum
}

#[test]
fn updates_agree_with_the_features() {
    let mut rng = StableRng::new(1);
    // No weight is rounded, and no sum of four overflows a byte.
    let weights = (0..PHASES * PAIRS.weights).map(|_| (rng.below(57) as f32 - 28.0) * PAIR_UNIT);
    let model = Model::new(&weights.collect::<Vec<_>>());
    for size in ["2x2", "2x7", "3x3", "6x5", "3x18"] {
        let (mut board, score) = sample(&model, size, &mut rng);
        for _ in 0..300 {
            let node = BeamNode {
                score: from_features(&score, &board),
                first_unsolved: board.first_unsolved(0, u16::MAX),
                ..BeamNode::default()
            };
            let mut children = Vec::new();
            score.children(&board, &node, u8::MAX, &mut children);
            let child = children[rng.below(children.len())];
            board.slide(child.recent as usize);
            assert_eq!(child.first_unsolved, board.first_unsolved(0, u16::MAX));
            assert!(
                (child.score - from_features(&score, &board)).abs() < 0.01,
                "{size}: {child:?}"
            );
        }
    }
}

/// A change to the features, in number or in meaning, changes these sums. Fit the weights again, as
/// `docs/large-boards.md` says, and only then put the new sums here.
#[test]
fn the_weights_were_fitted_to_these_features() {
    let sums = ["2x9", "3x9", "6x6", "9x9"].map(|size| {
        let model = Model::for_size(size.parse().unwrap());
        let lengths: Vec<_> = model.phases.iter().map(|phase| phase.weights.len()).collect();
        assert_eq!(lengths, [PAIRS.weights; PHASES], "{size}");
        let mut rng = StableRng::new(1);
        let samples = (0..20).map(|_| sample(model, size, &mut rng));
        samples.map(|(board, score)| from_features(&score, &board)).sum::<f32>().round()
    });
    assert_eq!(sums, [540.0, 2511.0, 4826.0, 13523.0]);
}
