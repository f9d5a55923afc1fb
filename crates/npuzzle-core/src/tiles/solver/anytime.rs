//! The best solution that the limits allow: proofs where they have a chance, and beams elsewhere.

use std::time::Duration;

use super::{Solver, is_always_proved};
use crate::model::Heuristic;
use crate::run::{Budget, Guarantee, Limits, Outcome, Statistics, StopReason};
use crate::tiles::anytime::Draft;
use crate::tiles::heuristics::LinearConflict;
use crate::tiles::puzzle::{Move, Puzzle, Report};
use crate::tiles::tables::Frame;
use crate::tiles::task::Task;

/// The time for a board that is not always proved, when neither time nor nodes are limited.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Boards of up to this many cells are often proved within a second.
const OFTEN_PROVED_CELLS: usize = 18;
/// A solution this near its lower bound is often proved, however large the board.
const NARROW_GAP: usize = 10;
/// Without tables, a board farther than this from its goal is hardly ever proved.
const FAR: u32 = 120;

/// The nodes of a glance: a search of a few milliseconds, which settles easy boards.
const GLANCE: u64 = 20_000;
/// On boards that tables serve, more nodes of beam search than this seldom gain anything.
const SATURATION: u64 = 30_000_000;

/// What a caller wants of the search.
pub(super) enum Purpose {
    Solution,
    /// Some solution even where a node limit stops a proof, and none longer than the `known` one.
    Hint {
        known: Option<Vec<Move>>,
    },
}

/// One board's way through the limits.
struct Run<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    task: Task<'a>,
    lower_bound: u32,
    statistics: Statistics,
}

impl Solver {
    /// Solves a solvable puzzle when no proof is insisted on.
    pub(super) fn best_effort(&self, puzzle: &Puzzle, task: Task<'_>) -> Report {
        self.improve(puzzle, Purpose::Solution, task)
    }

    /// Does the same for any `purpose`.
    pub(super) fn improve(&self, puzzle: &Puzzle, purpose: Purpose, task: Task<'_>) -> Report {
        if puzzle.size().is_line() {
            return self.prove(puzzle, task);
        }
        let mut budget = task.budget.clone();
        let is_unlimited = budget.limits.time.is_none() && budget.limits.nodes.is_none();
        if is_unlimited && !is_always_proved(puzzle.size()) {
            budget.limits.time = Some(DEFAULT_TIME);
        }
        let (task, statistics) = (Task { budget: &budget, ..task }, Statistics::default());
        let run = Run { solver: self, puzzle, task, lower_bound: 0, statistics };
        if is_always_proved(puzzle.size()) {
            run.prove_first(purpose)
        } else {
            run.draft_first(purpose)
        }
    }
}

/// The shortest solution of a solvable puzzle in one row or column: the blank goes straight home.
pub(super) fn along_line(puzzle: &Puzzle, task: Task<'_>) -> Report {
    let (blank, home) = (puzzle.board().blank(), puzzle.home(0));
    let ways =
        if puzzle.size().rows() == 1 { [Move::Left, Move::Right] } else { [Move::Up, Move::Down] };
    let moves = vec![ways[usize::from(blank < home)]; blank.abs_diff(home)];
    let (lower_bound, statistics) = (moves.len() as u32, Statistics::default());
    let (outcome, solution) = match task.budget.limits.depth {
        Some(depth) if moves.len() > depth => (Outcome::Stopped(StopReason::Depth), None),
        _ => (Outcome::Solved, Some(puzzle.solution(moves, Guarantee::Optimal))),
    };
    Report { outcome, solution, lower_bound, statistics }
}

impl Run<'_> {
    /// For small boards: a solution is drafted only if the proof is cut short.
    fn prove_first(mut self, purpose: Purpose) -> Report {
        let budget = Budget::start(&Limits { time: self.share(0.9).time, ..self.share(1.0) });
        let proof = self.solver.prove(self.puzzle, Task { budget: &budget, ..self.task });
        let Outcome::Stopped(reason) = proof.outcome else { return proof };
        (self.lower_bound, self.statistics) = (proof.lower_bound, proof.statistics);
        let draft = match (reason, purpose) {
            (StopReason::Depth, _) | (StopReason::Nodes, Purpose::Solution) => return proof,
            (_, purpose) => self.draft(purpose),
        };
        if let Ok(draft) = &draft {
            // A glance is so short and gains so much that it is taken even after cancellation.
            self.shorten(draft, Limits { cancel: None, ..self.share(1.0) }, GLANCE, 1);
        }
        self.report(draft, reason)
    }

    fn draft_first(mut self, purpose: Purpose) -> Report {
        let mut draft = self.draft(purpose);
        if let Ok(draft) = &mut draft {
            self.refine(draft);
        }
        let limits = &self.task.budget.limits;
        let reason = match self.task.budget.check_clock() {
            Err(reason) => reason,
            Ok(()) if limits.nodes.is_some() => StopReason::Nodes,
            Ok(()) => StopReason::Time,
        };
        self.report(draft, reason)
    }

    fn draft(&mut self, purpose: Purpose) -> Result<Draft, StopReason> {
        self.raise_bound(LinearConflict.estimate(self.puzzle, self.puzzle.board()));
        if self.is_too_deep() {
            return Err(StopReason::Depth);
        }
        let known = if let Purpose::Hint { known } = purpose { known } else { None };
        Draft::new(self.puzzle, known.map(Into::into), self.lower_bound, self.task)
    }

    /// Shares the budget out between beams and proofs. Each step does nothing once all is settled.
    fn refine(&mut self, draft: &mut Draft) {
        let has_tables = Frame::new(self.puzzle.goal()).is_some();
        if u64::from(self.lower_bound) * 20 < GLANCE {
            self.shorten(draft, self.share(0.1), GLANCE, 1);
        }
        if self.puzzle.size().cells() <= OFTEN_PROVED_CELLS {
            self.prove(draft, 0.7);
        } else if has_tables || self.lower_bound <= FAR || draft.gap() <= NARROW_GAP {
            self.prove(draft, 0.04);
        }
        if draft.gap() <= NARROW_GAP {
            self.shorten(draft, self.share(0.1), SATURATION, self.task.threads);
            self.prove(draft, 0.5);
        }
        let most = if has_tables { SATURATION } else { u64::MAX };
        self.shorten(draft, self.share(1.0), most, self.task.threads);
        if has_tables && self.statistics.expanded >= SATURATION / 2 {
            self.prove(draft, 1.0);
        }
    }

    /// Runs beams for at most `most` nodes.
    fn shorten(&mut self, draft: &Draft, limits: Limits, most: u64, threads: usize) {
        let nodes = limits.nodes.map_or(most, |nodes| nodes.min(most));
        let budget = Budget::start(&limits.nodes(nodes));
        if self.is_worth_starting(draft, &budget) {
            self.statistics.absorb(&draft.shorten(Task { budget: &budget, threads, ..self.task }));
        }
    }

    /// Looks for a shorter solution by exact search, which raises the lower bound as it goes.
    fn prove(&mut self, draft: &mut Draft, share: f64) {
        let (limits, shorter) = (self.share(share), draft.length().saturating_sub(2));
        let depth = limits.depth.map_or(shorter, |depth| depth.min(shorter));
        let budget = Budget::start(&limits.depth(depth));
        if !self.is_worth_starting(draft, &budget) {
            return;
        }
        let proof = self.solver.prove(self.puzzle, Task { budget: &budget, ..self.task });
        self.statistics.absorb(&proof.statistics);
        self.raise_bound(proof.lower_bound);
        draft.lower_bound = self.lower_bound.min(draft.length() as u32);
        if let Some(solution) = proof.solution {
            // The proof has told the listener already.
            draft.offer(solution.actions().to_vec().into(), Task::alone(&budget));
        }
    }

    fn is_worth_starting(&self, draft: &Draft, budget: &Budget) -> bool {
        let has_room = budget.check_clock().and(budget.check_nodes(0)).is_ok();
        has_room && draft.gap() > 0 && !self.is_too_deep()
    }

    /// The limits, with this share of the time and of the nodes that are left.
    fn share(&self, share: f64) -> Limits {
        self.task.budget.share(share, self.statistics.expanded)
    }

    /// Takes up a proved bound. Every solution's length has the parity of the blank's way home.
    fn raise_bound(&mut self, bound: u32) {
        let way_home =
            self.puzzle.size().distance(self.puzzle.board().blank(), self.puzzle.home(0));
        self.lower_bound = self.lower_bound.max(bound + (bound ^ way_home as u32) % 2);
    }

    fn is_too_deep(&self) -> bool {
        self.task.budget.limits.depth.is_some_and(|depth| self.lower_bound as usize > depth)
    }

    /// The report of a run that ended for `reason`, unless it was settled before.
    fn report(self, draft: Result<Draft, StopReason>, reason: StopReason) -> Report {
        let depth = self.task.budget.limits.depth.unwrap_or(usize::MAX);
        let (outcome, found) = match draft.map(Draft::into_moves) {
            Err(reason) => (Outcome::Stopped(reason), None),
            Ok(_) if self.is_too_deep() => (Outcome::Stopped(StopReason::Depth), None),
            Ok(moves) if moves.len() > depth => (Outcome::Stopped(reason), None),
            Ok(moves) if moves.len() <= self.lower_bound as usize => {
                (Outcome::Solved, Some((moves, Guarantee::Optimal)))
            }
            Ok(moves) if reason == StopReason::Cancelled => {
                (Outcome::Stopped(reason), Some((moves, Guarantee::Unproven)))
            }
            Ok(moves) => (Outcome::Solved, Some((moves, Guarantee::Unproven))),
        };
        let solution = found.map(|(moves, guarantee)| self.puzzle.solution(moves, guarantee));
        Report { outcome, solution, lower_bound: self.lower_bound, statistics: self.statistics }
    }
}
