//! The engine's parts against each other, and against breadth-first search.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::filter::Filter;
use super::kernels::Instructions;
use super::pass::{Pass, PassContext, Role, Side, Toward};
use super::queue::{Queue, Unit};
use super::sample::Sampler;
use super::searcher::Searcher;
use super::setup::{Setup, ViewChoice};
use super::stage::Stage;
use super::support::{Progress, ProgressStore, Support};
use super::tiers::TierIndex;
use super::{Engine, Tuning};
use crate::run::{Budget, Limits, Statistics, StopReason};
use crate::system::rng::StableRng;
use crate::system::threads::{Pool, lock};
use crate::tiles::puzzle::{Board, Move, Puzzle, Size};
use crate::tiles::tables::{Frame, TableCache};
use crate::tiles::task::Task;

fn unlimited() -> Budget {
    Budget::start(&Limits::new())
}

fn goal(size: &str, blank: usize) -> Board {
    let size: Size = size.parse().unwrap();
    let tiles = (0..size.cells()).map(|cell| ((cell + size.cells() - blank) % size.cells()) as u16);
    Board::from_permutation(size, tiles)
}

fn stirred(goal: &Board, tries: usize, rng: &mut StableRng) -> Puzzle {
    let mut board = goal.clone();
    (0..tries).for_each(|_| _ = board.slide(Move::ALL[rng.below(4)]));
    Puzzle::between(board, goal.clone()).unwrap()
}

/// The boards at each distance from `goal`, up to the first layer of over `most` boards.
fn layers(goal: &Board, most: usize) -> Vec<Vec<Board>> {
    let mut layers = vec![vec![goal.clone()]];
    let mut seen = HashSet::from([goal.clone()]);
    while let Some(last) = layers.last().filter(|last| (1..most).contains(&last.len())) {
        let moved = last.iter().flat_map(|board| Move::ALL.map(|step| board.moved(step))).flatten();
        layers.push(moved.filter(|board| seen.insert(board.clone())).collect());
    }
    layers.retain(|layer| !layer.is_empty());
    layers
}

/// The first and the last view toward each end, on the tiers of one level.
fn setup(engine: &Engine, puzzle: &Puzzle, level: usize, toward: Toward) -> Setup {
    let frame = Frame::new(puzzle.goal()).unwrap();
    let views = |family| {
        let tier =
            engine.tiers.at_least(TierIndex { family, level }, Task::alone(&unlimited())).unwrap();
        ViewChoice { numbers: [0, tier.goal_views.len().max(2) - 1], tier }
    };
    let start_family = frame.family.with_blank(frame.cells[puzzle.board().blank()].into());
    let (goal_views, start_views) = (views(frame.family), Some(views(start_family)));
    Setup { start: frame.layout(puzzle.board()), toward, goal_views, start_views }
}

/// The counts and the solutions of a whole pass.
fn run(pass: &Pass<'_>, instructions: Instructions) -> (u64, u64, Vec<Vec<Move>>) {
    let (queue, mut solutions) = (Queue::new(vec![Unit::new()], Arc::default()), Vec::new());
    Searcher::new(pass, instructions, &queue, &unlimited(), &|| {}).run(&mut |moves| {
        solutions.push(moves.to_vec());
        ControlFlow::Continue(())
    });
    solutions.sort();
    let Statistics { expanded, generated, .. } = queue.effort.statistics();
    (expanded, generated, solutions)
}

/// What [`run`] gives for the stored side, and then for the one that meets it.
fn run_both_sides(
    [stored, meeting]: &[PassContext; 2],
    threshold: u16,
    limit: i16,
    filter_words: usize,
    instructions: Instructions,
) -> [(u64, u64, Vec<Vec<Move>>); 2] {
    let filter = Arc::new(Filter::new(filter_words).unwrap());
    let sides =
        [(stored, Role::Store, Side::other_limit(threshold, limit)), (meeting, Role::Meet, limit)];
    sides.map(|(context, role, limit)| {
        let side = Side { role, limit, filter: filter.clone() };
        run(&Pass::new(context, Stage::full(threshold), Some(&side)), instructions)
    })
}

fn both_contexts(setup: &Setup) -> [PassContext; 2] {
    [setup.reversed().context(true), setup.context(true)]
}

/// The nodes of a one-ended pass, made one at a time and without a kernel.
fn count_slowly(context: &PassContext, stage: Stage) -> u64 {
    let mut stack = vec![context.root];
    std::iter::from_fn(|| {
        let node = stack.pop()?;
        let children = Move::ALL.into_iter().filter_map(|step| context.child(&node, step));
        stack.extend(children.filter(|child| child.ahead() <= stage.ceiling(child.depth)));
        Some(1)
    })
    .sum()
}

/// A whole pass visits the same nodes in any order, so its counts must agree exactly.
#[test]
fn every_kernel_visits_the_nodes_that_the_portable_one_does() {
    let kernels = Vec::from_iter(Instructions::available());
    // Written past the test harness, which would hide it.
    let line = format!("kernels tested on this processor: {kernels:?}\n");
    std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
    let mut rng = StableRng::new(3);
    // Between them these have one view or two, and patterns of one to eight tiles.
    for (size, blank, level) in [
        ("2x2", 0, 0),
        ("3x3", 4, 1),
        ("3x3", 1, 0),
        ("2x7", 3, 1),
        ("4x3", 11, 3),
        ("4x4", 5, 1),
        ("8x3", 4, 0),
        ("5x5", 12, 0),
        ("5x5", 24, 1),
    ] {
        let engine = Engine::new(TableCache::default());
        for toward in [Toward::Goal, Toward::Start, Toward::Goal] {
            let setup = setup(&engine, &stirred(&goal(size, blank), 5000, &mut rng), level, toward);
            let (alone, both) = (setup.context(false), both_contexts(&setup));
            let stage = Stage::full(alone.root.ahead() as u16 + 6);
            let passes = |instructions| {
                let sides = run_both_sides(
                    &both,
                    stage.threshold,
                    stage.threshold as i16 - 2,
                    200,
                    instructions,
                );
                (run(&Pass::new(&alone, stage, None), instructions), sides)
            };
            let expected = passes(kernels[0]);
            let (expanded, _, solutions) = &expected.0;
            assert!(!solutions.is_empty() || *expanded == count_slowly(&alone, stage));
            for &instructions in &kernels[1..] {
                assert_eq!(passes(instructions), expected, "{instructions:?} on {size}");
            }
        }
    }
}

#[test]
fn two_ends_find_a_solution_at_the_length_of_breadth_first_search_and_none_below() {
    let mut rng = StableRng::new(1);
    let shapes =
        (2..=12).flat_map(|rows| (2..=rows.min(25 / rows)).map(move |columns| (rows, columns)));
    for (rows, columns) in shapes {
        let engine = Engine::new(TableCache::default());
        for blank in 0..rows * columns {
            let goal = goal(&format!("{rows}x{columns}"), blank);
            let layers = layers(&goal, 1000);
            let length = layers.len() - 1 - rng.below(2);
            let puzzle =
                Puzzle::between(layers[length][rng.below(layers[length].len())].clone(), goal)
                    .unwrap();
            let toward = [Toward::Goal, Toward::Start][rng.below(2)];
            let contexts = both_contexts(&setup(&engine, &puzzle, 0, toward));
            for threshold in [length - 2, length, length + 2] {
                for limit in (threshold % 2..=2 * threshold).step_by(2) {
                    let words = [1, 4, 1000][rng.below(3)];
                    let [_, (.., found)] = run_both_sides(
                        &contexts,
                        threshold as u16,
                        limit as i16,
                        words,
                        Instructions::best(),
                    );
                    let shortest = found.iter().map(Vec::len).min();
                    assert_eq!(
                        shortest,
                        (length <= threshold).then_some(length),
                        "{puzzle:?} {limit}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_sample_tells_the_size_of_a_pass() {
    let (engine, mut rng) = (Engine::new(TableCache::default()), StableRng::new(2));
    for _ in 0..3 {
        let context = setup(&engine, &stirred(&goal("5x5", 0), 50_000, &mut rng), 0, Toward::Goal)
            .context(false);
        let pass = Pass::new(&context, Stage::full(context.root.ahead() as u16 + 8), None);
        let (effort, budget) = (&Default::default(), &unlimited());
        let sampler = Sampler { instructions: Instructions::best(), width: 200, effort, budget };
        let estimate = sampler.sizes(&pass, &[Unit::new()]).unwrap().total();
        let (size, ..) = run(&pass, Instructions::best());
        assert!((0.7..1.4).contains(&(estimate / size as f64)), "{estimate} for {size}");
    }
}

/// Keeps every record, as if a save were always due.
#[derive(Default)]
struct Records(Mutex<Vec<Progress>>);

impl ProgressStore for Records {
    fn resume(&self) -> Option<Progress> {
        lock(&self.0).last().cloned()
    }

    fn is_due(&self) -> bool {
        true
    }

    fn record(&self, progress: Progress) {
        lock(&self.0).push(progress);
    }
}

/// An engine that plans every pass, and goes from both ends wherever it can.
fn eager_engine() -> Engine {
    let tuning = Tuning { smallest_planned: 1, smallest_shared: 0, two_ended_node: 0.01 };
    Engine { tuning, ..Engine::new(TableCache::default()) }
}

#[test]
fn a_planned_proof_survives_stops_and_kills_at_random_points() {
    let (plain, eager) = (Engine::new(TableCache::default()), eager_engine());
    let (pool, mut rng) = (Pool::new(3), StableRng::new(4));
    let mut resumed_toward = Vec::new();
    let goals = [("4x4", 0), ("4x4", 5), ("4x4", 1), ("5x3", 7), ("2x7", 2)];
    // Where a stop falls depends on the threads, so it goes on until both ends have had one.
    for (round, (size, blank)) in goals.repeat(100).into_iter().enumerate() {
        if round >= 10
            && [Toward::Goal, Toward::Start].iter().all(|end| resumed_toward.contains(end))
        {
            return;
        }
        let puzzle = stirred(&goal(size, blank), 9000, &mut rng);
        let frame = Frame::new(puzzle.goal()).unwrap();
        let shortest = plain
            .prove(&puzzle, &frame, Task::alone(&unlimited()), Support::default())
            .result
            .unwrap();
        // A solution that is too long, so that passes skip thresholds and find shorter ones.
        let detour = [shortest[0], shortest[0].opposite()].repeat(rng.below(4));
        let solution = (!detour.is_empty()).then(|| [&detour[..], &shortest].concat());
        let start = Progress { solution, ..Progress::new(shortest.len() as u16 % 2) };
        let records = Records(vec![start].into());
        let support = Support { store: Some(&records), ..Support::default() };
        let proved = (0..500).find_map(|_| {
            let budget = Budget::start(
                &Limits::new().nodes(1 + rng.below(400_000) as u64).memory(1_000_000),
            );
            let task =
                Task { threads: 1 + rng.below(3), pool: Some(&pool), ..Task::alone(&budget) };
            let proof = eager.prove(&puzzle, &frame, task, support);
            assert!(proof.lower_bound as usize <= shortest.len());
            assert!(matches!(proof.result, Ok(_) | Err(StopReason::Nodes)));
            // A kill loses the last record.
            let mut records = lock(&records.0);
            if rng.below(4) == 0 {
                records.pop();
            }
            resumed_toward
                .extend(records.last().and_then(|last| Some(last.begun.as_ref()?.toward)));
            proof.result.ok()
        });
        puzzle.verify(proved.as_ref().unwrap()).unwrap();
        assert_eq!(proved.unwrap().len(), shortest.len());
    }
    panic!("passes were resumed only as in {resumed_toward:?}");
}

/// If work were lost in dividing it, a proof would miss solutions. Some is repeated, by design.
#[test]
fn threads_that_divide_a_pass_leave_out_no_node() {
    let (engine, pool, budget) = (Engine::new(TableCache::default()), Pool::new(5), unlimited());
    let puzzle = stirred(&goal("5x5", 0), 50_000, &mut StableRng::new(5));
    let context = setup(&engine, &puzzle, 0, Toward::Goal).context(false);
    let pass = Pass::new(&context, Stage::full(context.root.ahead() as u16 + 8), None);
    let (alone, ..) = run(&pass, engine.instructions);
    let queue = Queue::new(vec![Unit::new()], Arc::default());
    pass.search(
        engine.instructions,
        &queue,
        Task { threads: 5, pool: Some(&pool), ..Task::alone(&budget) },
        &|| {},
    );
    assert_eq!(queue.ending(), Some(&Ok(None)));
    assert!((alone..2 * alone).contains(&queue.effort.expanded()), "{alone}");
}

#[cfg(feature = "long-proofs")]
mod cluster {
    use std::sync::mpsc::{self, Receiver, Sender};
    use std::{io, thread};

    use super::*;
    use crate::tiles::optimal::cluster::{Link, Offers, follow, lead};
    use crate::tiles::optimal::support::{RemoteWorkers, SharedPass};
    use crate::tiles::task::CHECK_PERIOD;

    /// A rank that is a thread.
    struct Rank {
        number: usize,
        senders: Vec<Sender<(usize, Vec<u8>)>>,
        receiver: Receiver<(usize, Vec<u8>)>,
    }

    impl Link for Rank {
        fn ranks(&self) -> usize {
            self.senders.len()
        }

        fn send(&mut self, rank: usize, message: &[u8]) -> io::Result<()> {
            self.senders[rank].send((self.number, message.to_vec())).map_err(io::Error::other)
        }

        fn try_receive(&mut self) -> io::Result<Option<(usize, Vec<u8>)>> {
            Ok(self.receiver.try_recv().ok())
        }
    }

    /// The leader searches nothing itself, so every board in its filter has come from a follower.
    #[test]
    fn followers_alone_fill_a_filter_and_find_the_way_through_it() {
        let (senders, receivers): (Vec<_>, Vec<_>) = (0..4).map(|_| mpsc::channel()).unzip();
        let mut ranks = (0..).zip(receivers).map(|(number, receiver)| Rank {
            number,
            senders: senders.clone(),
            receiver,
        });
        let (engine, offers, budget) =
            (Engine::new(TableCache::default()), Offers::default(), unlimited());
        let puzzle = stirred(&goal("4x4", 0), 9000, &mut StableRng::new(6));
        let frame = Frame::new(puzzle.goal()).unwrap();
        let length = engine
            .prove(&puzzle, &frame, Task::alone(&budget), Support::default())
            .lower_bound as u16;
        let setup = setup(&Engine::new(TableCache::default()), &puzzle, 0, Toward::Goal);
        let filter = Arc::new(Filter::new(600_000).unwrap());
        let run = |setup: Setup, role, limit| {
            let (side, queue) = (
                Some(Side { role, limit, filter: filter.clone() }),
                Queue::new(vec![Unit::new()], Arc::default()),
            );
            let pass = Arc::new(SharedPass { setup, stage: Stage::full(length), side, queue });
            offers.offer(&pass);
            while pass.queue.ending().is_none() {
                thread::sleep(CHECK_PERIOD);
            }
            offers.gather(&budget).unwrap();
            pass.queue.ending().cloned().unwrap().unwrap()
        };
        let mut leader = ranks.next().unwrap();
        let found = thread::scope(|scope| {
            for mut rank in ranks {
                // The last has no room for the filter, and must stand aside.
                let limits =
                    Limits::new().memory(if rank.number == 3 { 1_000_000 } else { u64::MAX });
                scope.spawn(move || {
                    follow(&mut rank, &eager_engine(), Task::alone(&Budget::start(&limits)))
                        .unwrap()
                });
            }
            lead(&mut leader, &offers, || {
                run(setup.reversed(), Role::Store, Side::other_limit(length, length as i16));
                run(setup.clone(), Role::Meet, length as i16)
            })
        });
        let moves = frame.restore(&found.unwrap().unwrap());
        puzzle.verify(&moves).unwrap();
        assert_eq!(moves.len(), usize::from(length));
    }
}
