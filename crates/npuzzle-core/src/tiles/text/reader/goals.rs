//! Which goal belongs to which start.

use std::collections::VecDeque;
use std::mem;

use super::error::{Fault, ParseError};
use super::found::Found;
use super::label::Role;
use crate::tiles::puzzle::{Board, Puzzle};

/// The most starts that wait for a goal below them.
const MOST_WAITING: usize = 256;

/// A start, and the goal that the text gives it.
pub(super) type Matched = Result<(Board, Option<Board>), ParseError>;

/// Two boards in a row as a puzzle. The start is the first, unless a label says otherwise.
pub(super) fn pair(first: Found, second: Option<Found>) -> Result<Puzzle, ParseError> {
    let one = first.board?;
    let lone = if first.role == Role::Goal { Fault::NoStart } else { Fault::NoGoal };
    let Some(second) = second else { return Err(lone.at(first.line)) };
    let other = second.board?;
    let (start, goal) = match (first.role, second.role) {
        (Role::Goal, Role::Goal) | (Role::Start, Role::Start) | (_, Role::Paired) => {
            return Err(lone.at(first.line));
        }
        (Role::Goal, _) | (_, Role::Start) => (other, one),
        _ => (one, other),
    };
    Puzzle::between(start, goal).map_err(|error| Fault::Board(error).at(second.line))
}

/// Where a text puts its goals. The first goal decides.
#[derive(Debug, Default)]
enum Order {
    /// No goal has come.
    #[default]
    Unknown,
    /// Starts have been given out with no goal.
    NoGoals,
    /// Each goal is for the starts above it.
    GoalsFollow,
    /// Each goal is for the starts below it. A bad goal has no board.
    GoalsLead { line: u64, goal: Option<Board>, is_used: bool },
}

/// Takes boards in the order of the text, and gives starts with their labelled goals.
#[derive(Debug, Default)]
pub(super) struct Matcher {
    order: Order,
    waiting: Vec<Found>,
    matched: VecDeque<Matched>,
}

impl Matcher {
    pub fn take(&mut self) -> Option<Matched> {
        self.matched.pop_front()
    }

    pub fn add(&mut self, found: Found) {
        if let Some(start) = self.waiting.pop_if(|start| start.role == Role::Paired) {
            self.release();
            let goal = found.board;
            self.matched
                .push_back(start.board.and_then(|start| with_goal(start, goal?, found.line)));
        } else if found.role == Role::Goal {
            self.add_goal(found);
        } else {
            let is_full = self.waiting.len() >= MOST_WAITING;
            if is_full || matches!(self.order, Order::GoalsLead { .. }) {
                self.release();
            }
            self.waiting.push(found);
        }
    }

    fn add_goal(&mut self, Found { line, board, .. }: Found) {
        let has_starts = self.waiting.iter().any(|start| start.board.is_ok());
        let follows = match self.order {
            Order::Unknown => has_starts || self.waiting.iter().any(|bad| bad.role == Role::Start),
            Order::GoalsFollow | Order::NoGoals => true,
            Order::GoalsLead { .. } => false,
        };
        let goal = board.as_ref().ok().cloned();
        if !follows {
            self.finish();
            self.matched.extend(board.err().map(Err));
            self.order = Order::GoalsLead { line, is_used: goal.is_none(), goal };
            return;
        }
        let fault = match mem::replace(&mut self.order, Order::GoalsFollow) {
            Order::NoGoals => Some(Fault::LateGoal),
            _ => self.waiting.is_empty().then_some(Fault::NoStart),
        };
        for start in self.waiting.drain(..) {
            match (start.board, &goal) {
                (Ok(start), Some(goal)) => {
                    self.matched.push_back(with_goal(start, goal.clone(), line))
                }
                // The goal's own error stands for the puzzle.
                (Ok(_), None) => {}
                (Err(error), _) => self.matched.push_back(Err(error)),
            }
        }
        self.matched.extend(board.err().or(fault.map(|fault| fault.at(line))).map(Err));
    }

    /// Gives out the starts that wait, unless the text has promised them a goal.
    pub fn release_unlabelled(&mut self) {
        let is_promised = match self.order {
            Order::GoalsFollow => true,
            Order::GoalsLead { .. } => false,
            _ => self.waiting.iter().any(|start| start.role == Role::Start),
        };
        if !is_promised {
            self.release();
        }
    }

    /// Gives out the starts that wait for a silent writer, unless the text puts goals below starts.
    pub fn release_after_pause(&mut self) {
        if !matches!(self.order, Order::GoalsFollow) {
            self.release();
        }
    }

    /// Gives out the starts that wait, without a goal from further down.
    fn release(&mut self) {
        for Found { line: start_line, board, .. } in self.waiting.drain(..) {
            self.matched.push_back(board.and_then(|start| match &mut self.order {
                Order::GoalsLead { line, goal: Some(goal), is_used } => {
                    *is_used = true;
                    with_goal(start, goal.clone(), *line)
                }
                Order::GoalsLead { line, .. } => Err(Fault::BadGoal(*line).at(start_line)),
                Order::GoalsFollow => Err(Fault::NoGoal.at(start_line)),
                order => {
                    *order = Order::NoGoals;
                    Ok((start, None))
                }
            }));
        }
    }

    /// Gives out all that waits, and reports a goal that no start has used.
    pub fn finish(&mut self) {
        self.release();
        if let Order::GoalsLead { line, is_used: false, .. } = mem::take(&mut self.order) {
            self.matched.push_back(Err(Fault::NoStart.at(line)));
        }
    }
}

fn with_goal(start: Board, goal: Board, line: u64) -> Matched {
    let puzzle = Puzzle::between(start, goal).map_err(|error| Fault::Board(error).at(line))?;
    Ok((puzzle.board().clone(), Some(puzzle.goal().clone())))
}
