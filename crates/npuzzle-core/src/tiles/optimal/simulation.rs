//! How well a proof would scale, from the measured time of each of its units.
//!
//! `docs/clusters.md` has the command and the results.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::Engine;
use super::escort::{Assignment, Escort};
use super::pass::PassContext;
use super::queue::Queue;
use crate::run::{Budget, Limits, StopReason};
use crate::system::threads::lock;
use crate::tiles::puzzle::{Goal, Puzzle};
use crate::tiles::tables::{Frame, TableCache};
use crate::tiles::task::Task;

/// The last of Korf and Felner's 50, and the one that took them longest.
const BOARD: &str = "23 1 12 6 16 2 20 10 21 18 14 13 17 19 22 0 15 24 3 7 4 8 5 9 11";

/// Its solution has 113 moves. Only the passes up to this bound are measured, to save hours.
const BOUND: usize = 109;

/// The ranks of each imaginary job, with one thread each. Passes are split as for the largest.
const JOBS: [usize; 3] = [1, 64, 1024];

/// What each pass loses to messages: one to start it and one to end it.
const LATENCY: Duration = Duration::from_millis(1);

/// Searches every unit that is offered, and deals their times out to imaginary ranks.
struct Ranks<'a> {
    engine: &'a Engine,
    task: Task<'a>,
    clocks: Mutex<Clocks>,
}

#[derive(Default)]
struct Clocks {
    /// The real time of the passes that were shared, on two threads.
    measuring: Duration,
    /// The time that they would take in each job.
    jobs: [Duration; JOBS.len()],
}

impl Escort for Ranks<'_> {
    fn helpers(&self) -> usize {
        JOBS[JOBS.len() - 1] - 1
    }

    fn offer(&self, Assignment { rung, choice, layout, stage }: Assignment, queue: &Arc<Queue>) {
        let (started, times) = (Instant::now(), Mutex::new(Vec::new()));
        let tier = self.engine.tiers(rung.family).at_least(rung.height, self.task).unwrap();
        let tier = tier.narrowed(choice);
        let context = PassContext::new(&tier, &layout, self.engine.instructions);
        let Ok(()) = Task { threads: 2, ..self.task }.on_each_thread(|| {
            let last = Mutex::new(Instant::now());
            context.search(stage, queue, self.task, &|| {
                let since = std::mem::replace(&mut *lock(&last), Instant::now());
                lock(&times).push((since, since.elapsed()));
            });
            Ok::<_, std::convert::Infallible>(())
        });
        let mut times = times.into_inner().unwrap();
        times.sort();
        let mut clocks = lock(&self.clocks);
        for (count, clock) in JOBS.into_iter().zip(&mut clocks.jobs) {
            let mut ranks = BinaryHeap::from(vec![Reverse(Duration::ZERO); count]);
            times.iter().for_each(|&(_, time)| ranks.peek_mut().unwrap().0 += time);
            *clock += ranks.iter().map(|rank| rank.0).max().unwrap() + LATENCY;
        }
        clocks.measuring += started.elapsed();
    }
}

#[test]
#[ignore = "a measurement, which takes a quarter of an hour"]
fn efficiency_on_many_ranks() {
    let puzzle = Puzzle::new(BOARD.parse().unwrap(), Goal::First);
    let (frame, budget) =
        (Frame::new(puzzle.goal()).unwrap(), Budget::start(&Limits::new().depth(BOUND)));
    let (engine, task) = (Engine::new(TableCache::default()), Task::alone(&budget));
    engine.prepare(frame.family, Task { threads: 2, ..task }).unwrap();
    let (ranks, started) =
        (Ranks { engine: &engine, task, clocks: Mutex::default() }, Instant::now());
    let proof = engine.prove(&puzzle, &frame, task, &ranks);
    assert_eq!(proof.result, Err(StopReason::Depth));
    let Clocks { measuring, jobs } = ranks.clocks.into_inner().unwrap();
    // Splitting, trials, and passes too small to split are the leader's alone.
    let serial = started.elapsed() - measuring;
    println!("{} nodes; the leader works alone for {serial:.2?}", proof.statistics.expanded);
    for (count, shared) in JOBS.into_iter().zip(jobs) {
        let time = serial + shared;
        let efficiency = 100.0 * jobs[0].div_duration_f64(time) / count as f64;
        println!("{count} ranks: {time:.2?}, {efficiency:.0}% efficient");
    }
}
