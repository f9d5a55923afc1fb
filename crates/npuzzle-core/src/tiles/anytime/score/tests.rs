use super::*;
use crate::system::rng::StableRng;
use crate::tiles::anytime::arrangement::Arrangement;
use crate::tiles::anytime::model::{LOCAL_WEIGHTS, Phase};

/// A shuffled board and its score under `model`.
fn sample<'a>(model: &'a Model, size: &str, rng: &mut StableRng) -> (PaddedBoard, Score<'a>) {
    let mut arrangement = Arrangement::solved_by(size.parse().unwrap(), 0, &[]);
    rng.shuffle(&mut arrangement.homes);
    let board = PaddedBoard::new(&arrangement);
    let scoring = Scoring { model, far_tile_bias: 1.0, caching: Caching::Discard };
    let score = Score::new(scoring, &board, arrangement.distance() as u32);
    (board, score)
}

fn from_features(model: &Model, score: &Score<'_>, board: &PaddedBoard) -> f32 {
    let (phase, features) = (&model.phases[score.phase], score.features(board));
    let local: f32 = features.local.iter().map(|&number| f32::from(phase.local[number])).sum();
    dot(&phase.general, features.general) + local * LOCAL_UNIT
}

#[test]
fn updates_agree_with_the_features() {
    let mut rng = StableRng::new(1);
    let mut phase = || {
        // No sum of four overflows a byte.
        let mut weight = || rng.below(57) as i8 - 28;
        let general = std::array::from_fn(|_| f32::from(weight()) * LOCAL_UNIT);
        Phase::new(general, (0..LOCAL_WEIGHTS).map(|_| weight()).collect())
    };
    let model = Model { phases: (0..PHASES).map(|_| phase()).collect() };
    for size in ["2x2", "2x7", "3x3", "6x5", "3x18"] {
        let (mut board, score) = sample(&model, size, &mut rng);
        for _ in 0..300 {
            let node = BeamNode {
                score: from_features(&model, &score, &board),
                first_unsolved: board.first_unsolved(0, u16::MAX),
                ..BeamNode::default()
            };
            let mut children = Vec::new();
            score.children(&board, &node, u8::MAX, &mut children);
            let child = children[rng.below(children.len())];
            board.slide(child.recent as usize);
            assert_eq!(child.first_unsolved, board.first_unsolved(0, u16::MAX));
            assert!(
                (child.score - from_features(&model, &score, &board)).abs() < 0.01,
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
        let lengths: Vec<_> = model.phases.iter().map(|phase| phase.local.len()).collect();
        assert_eq!(lengths, [LOCAL_WEIGHTS; PHASES], "{size}");
        let mut rng = StableRng::new(1);
        let samples = (0..20).map(|_| sample(model, size, &mut rng));
        samples.map(|(board, score)| from_features(model, &score, &board)).sum::<f32>().round()
    });
    assert_eq!(sums, [672.0, 2354.0, 5700.0, 12727.0]);
}
