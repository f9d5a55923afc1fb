//! How well a proof would scale, from the measured time of each of its units.
//!
//! `docs/clusters.md` has the command and the results.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::Engine;
use super::escort::{Assignment, Escort};
use super::pass::Ground;
use super::queue::Queue;
use crate::run::{Budget, Limits};
use crate::tiles::pdb::{Frame, Shelf};
use crate::tiles::{Goal, Puzzle, Task, lock};

/// Instance 49 of Korf and Felner's 50.
const BOARD: &str = "2 21 3 7 0 8 5 14 18 6 12 11 23 20 10 15 17 4 9 16 13 19 24 22 1";

/// What each pass loses to messages: one to start it and one to end it.
const LATENCY: Duration = Duration::from_millis(1);

/// Searches every unit that is offered, and deals their times out to imaginary ranks.
struct Ranks<'a> {
    count: usize,
    engine: &'a Engine,
    task: Task<'a>,
    clocks: Mutex<Clocks>,
}

#[derive(Default)]
struct Clocks {
    /// The real time of the passes that were shared, on two threads.
    measuring: Duration,
    /// The time that they would take on one rank, and on all.
    alone: Duration,
    together: Duration,
}

impl Escort for Ranks<'_> {
    fn helpers(&self) -> usize {
        self.count - 1
    }

    fn offer(&self, Assignment { rung, choice, layout, stage }: Assignment, queue: &Arc<Queue>) {
        let (started, times) = (Instant::now(), Mutex::new(Vec::new()));
        let tier = self.engine.ladder(rung.family).at_least(rung.height, self.task).unwrap();
        let tier = tier.narrowed(choice);
        let ground = Ground::new(&tier, &layout, self.engine.instructions);
        let Ok(()) = Task { threads: 2, ..self.task }.on_each_thread(|| {
            let last = Mutex::new(Instant::now());
            ground.search(stage, queue, self.task, &|| {
                let since = std::mem::replace(&mut *lock(&last), Instant::now());
                lock(&times).push((since, since.elapsed()));
            });
            Ok::<_, std::convert::Infallible>(())
        });
        let mut times = times.into_inner().unwrap();
        times.sort();
        let mut ranks = BinaryHeap::from(vec![Reverse(Duration::ZERO); self.count]);
        times.iter().for_each(|&(_, time)| ranks.peek_mut().unwrap().0 += time);
        let mut clocks = lock(&self.clocks);
        clocks.alone += times.iter().map(|&(_, time)| time).sum();
        clocks.together += ranks.iter().map(|rank| rank.0).max().unwrap() + LATENCY;
        clocks.measuring += started.elapsed();
    }
}

#[test]
#[ignore = "a measurement, which takes minutes"]
fn efficiency_on_many_ranks() {
    let puzzle = Puzzle::new(BOARD.parse().unwrap(), Goal::First);
    let (frame, budget) = (Frame::new(puzzle.goal()).unwrap(), Budget::start(&Limits::new()));
    let (engine, task) = (Engine::new(Shelf::default()), Task::alone(&budget));
    engine.prepare(frame.family, Task { threads: 2, ..task }).unwrap();
    for count in [64, 1024] {
        let (ranks, started) =
            (Ranks { count, engine: &engine, task, clocks: Mutex::default() }, Instant::now());
        let moves = engine.prove(&puzzle, &frame, task, &ranks).result.unwrap();
        puzzle.verify(&moves).unwrap();
        let Clocks { measuring, alone, together } = ranks.clocks.into_inner().unwrap();
        // Splitting, and passes too small to split, are the leader's alone.
        let serial = started.elapsed() - measuring;
        let efficiency = |time: Duration| 100.0 * alone.div_duration_f64(time) / count as f64;
        println!(
            "{count} ranks: {alone:.1?} of search takes {together:.2?} and {serial:.2?} of splitting: \
             {:.0}% efficient, or {:.0}% without the splitting",
            efficiency(together + serial),
            efficiency(together),
        );
    }
}
