//! Many boards, shared out between threads and answered in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError, RwLock, mpsc};
use std::thread;

use super::{Solver, is_always_proved};
use crate::system::threads::lock;
use crate::tiles::puzzle::{Puzzle, Report};

/// How many boards may be begun beyond the first that is not answered yet.
const LOOKAHEAD: usize = 1024;

/// What came of an item, with its position in the batch.
type Answer<E> = (usize, Result<(Puzzle, Report), E>);

/// What the threads of a batch share.
struct Batch<'a, I> {
    solver: &'a Solver,
    /// The boards that are left, and a ticket for each that may be begun.
    input: Mutex<(mpsc::Receiver<()>, I)>,
    /// Quick boards are solved side by side. A long one has every thread to itself.
    turn: RwLock<()>,
}

impl Solver {
    /// Solves each puzzle, and gives it to `receive` with its report: in order, each as soon as it
    /// is ready, and on the calling thread. Errors among the items are passed through in their place.
    ///
    /// Small boards are solved side by side, one a thread. The items are drawn as they are needed,
    /// so a stream of any length takes constant memory. If `receive` breaks, the boards that have
    /// been begun are finished and dropped.
    ///
    /// ```
    /// use npuzzle_core::tiles::{Goal, Puzzle, Solver};
    /// use std::ops::ControlFlow;
    ///
    /// let boards = ["123456708", "not a board", "867254301"].into_iter();
    /// let puzzles = boards.map(|text| text.parse().map(|board| Puzzle::new(board, Goal::Last)));
    /// let mut bounds = Vec::new();
    /// Solver::new().solve_each(puzzles, |answer| {
    ///     bounds.push(answer.ok().map(|(_, report)| report.lower_bound()));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(bounds, [Some(1), None, Some(31)]);
    /// ```
    pub fn solve_each<E: Send>(
        &self,
        items: impl Iterator<Item = Result<Puzzle, E>> + Send,
        mut receive: impl FnMut(Result<(Puzzle, Report), E>) -> ControlFlow<()>,
    ) {
        if self.threads == 1 {
            let _ = items.map(|item| item.map(|puzzle| self.answer(puzzle))).try_for_each(receive);
            return;
        }
        let (ticket_office, tickets) = mpsc::channel();
        let batch = Batch {
            solver: self,
            input: Mutex::new((tickets, items.fuse().enumerate())),
            turn: RwLock::default(),
        };
        thread::scope(|scope| {
            // Owned here, so that however this ends, the threads find both channels closed.
            let (ticket_office, (answers, answered)) = (ticket_office, mpsc::channel());
            for answers in std::iter::repeat_n(answers, self.threads) {
                scope.spawn(|| batch.work(answers));
            }
            let issue_ticket = || ticket_office.send(()).is_ok();
            (0..LOOKAHEAD).all(|_| issue_ticket());
            let (mut waiting, mut next) = (BTreeMap::new(), 0);
            let _ = answered.into_iter().try_for_each(|(index, answer)| {
                waiting.insert(index, answer);
                while let Some(answer) = waiting.remove(&next) {
                    receive(answer)?;
                    issue_ticket();
                    next += 1;
                }
                ControlFlow::Continue(())
            });
        });
    }

    fn answer(&self, puzzle: Puzzle) -> (Puzzle, Report) {
        let report = self.solve(&puzzle);
        (puzzle, report)
    }
}

impl<E, I: Iterator<Item = (usize, Result<Puzzle, E>)>> Batch<'_, I> {
    fn work(&self, answers: mpsc::Sender<Answer<E>>) {
        while self.solve_next().is_some_and(|answer| answers.send(answer).is_ok()) {}
    }

    fn solve_next(&self) -> Option<Answer<E>> {
        let mut input = lock(&self.input);
        input.0.recv().ok()?;
        let (index, item) = input.1.next()?;
        let answer = item.map(|puzzle| {
            if !is_always_proved(puzzle.size()) {
                let _turn = self.turn.write().unwrap_or_else(PoisonError::into_inner);
                return self.solver.answer(puzzle);
            }
            let _turn = self.turn.read().unwrap_or_else(PoisonError::into_inner);
            drop(input);
            self.solver.answer(puzzle)
        });
        Some((index, answer))
    }
}
