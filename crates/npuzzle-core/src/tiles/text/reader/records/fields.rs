//! Which of a record's fields hold its start, its goal and their size.

use crate::tiles::puzzle::{Board, Goal, Size};
use crate::tiles::text::reader::error::{Fault, ParseError};
use crate::tiles::text::reader::found::Found;
use crate::tiles::text::reader::free_text::FreeText;
use crate::tiles::text::reader::label::{self, Role};
use crate::tiles::text::reader::settings::Settings;

/// Fields that tell about a board, and may look like one by chance.
#[rustfmt::skip]
const REMARKS: &[&str] = &[
    "id", "index", "no", "unnamed", "seed", "date", "time", "seconds", "cost", "length", "depth",
    "distance", "optimal", "moves", "steps", "actions", "path", "solutions", "explanation", "error",
    "expanded", "generated", "stored", "nodes", "count",
];

/// A value of a record, under its heading or key.
#[derive(Debug)]
pub(super) struct Field {
    pub name: String,
    pub text: String,
}

/// What a record says about its boards, and about those of the records inside it.
#[derive(Clone, Default)]
pub(super) struct Context {
    size: Option<Size>,
    goal: Option<String>,
}

impl Field {
    pub fn is_remark(&self) -> bool {
        let words = label::words(&self.name);
        words.last().is_some_and(|word| REMARKS.contains(&word.as_str()))
    }

    pub fn is_goal(&self) -> bool {
        label::roles(&self.name) == [Role::Goal]
    }

    fn is_start(&self) -> bool {
        label::roles(&self.name) == [Role::Start]
    }

    pub fn is_named_as_board(&self) -> bool {
        self.is_start() || self.is_goal() || label::names_board(&self.name)
    }

    pub fn is_chosen(&self, settings: &Settings) -> bool {
        settings.field.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&self.name))
    }

    fn digits(&self) -> usize {
        self.text.matches(char::is_numeric).count()
    }

    /// Whether it holds a board, at least once its size is known. A short number needs a name
    /// to count, since `1023` is more often a number than a 2x2.
    pub fn holds_board(&self, settings: &Settings) -> bool {
        let is_number = self.text.parse::<f64>().is_ok();
        let least = if self.is_named_as_board() {
            3
        } else if is_number {
            6
        } else {
            4
        };
        let is_board = |board: &Result<Board, ParseError>| {
            board.as_ref().map_or_else(ParseError::needs_size, |_| true)
        };
        let of_any_size = Settings { size: None, ..settings.clone() };
        self.digits() >= least
            && !self.is_remark()
            && [settings, &of_any_size]
                .iter()
                .any(|settings| boards(&self.text, settings).iter().any(is_board))
    }

    /// Whether it was meant for a board, whether or not it is a good one.
    pub fn is_meant_as_board(&self) -> bool {
        // Times and long identifiers have many digits too.
        let is_other =
            self.text.contains(':') || self.text.parse::<f64>().is_ok() && self.digits() > 10;
        self.is_named_as_board() && self.digits() >= 6 && !is_other
    }
}

impl Context {
    /// This context, with the size and the goal that `fields` state.
    pub fn with(&self, fields: &[Field], settings: &Settings) -> Self {
        let value = |names: &[&str]| {
            let is_named = |word: &String| names.contains(&word.as_str());
            let field =
                fields.iter().find(|field| label::words(&field.name).last().is_some_and(is_named));
            field.map(|field| field.text.as_str())
        };
        let number = |names| value(names)?.parse().ok();
        let sides = || Size::new(number(label::ROWS)?, number(label::COLUMNS)?).ok();
        let whole = || {
            let text = value(label::SIZES)?;
            text.trim_matches(['[', ']', '(', ')']).replace(',', "x").parse().ok()
        };
        let is_goal = |field: &&Field| {
            field.is_goal()
                && !field.is_chosen(settings)
                && (field.holds_board(settings)
                    || field.is_meant_as_board()
                    || standard_goal(&field.text).is_some())
        };
        Self {
            size: sides().or_else(whole).or(self.size),
            goal: fields.iter().find(is_goal).map(|field| field.text.clone()).or(self.goal.clone()),
        }
    }

    /// The boards of a record that has a goal and no start.
    pub fn lone_goal(&self, line: u64, settings: &Settings) -> Vec<Found> {
        let goals = self.goal.iter().flat_map(|text| self.boards(text, settings));
        goals.map(|board| found(line, Role::Goal, board)).collect()
    }

    /// The starts in a record, each followed by its goal if it has one.
    pub fn puzzles(&self, line: u64, fields: &[Field], settings: &Settings) -> Vec<Found> {
        let starts = match starts(fields, settings) {
            Ok(starts) => starts,
            Err(fault) => return vec![fault.at(line).into()],
        };
        let starts: Vec<_> =
            starts.iter().flat_map(|field| self.boards(&field.text, settings)).collect();
        let count = starts.len();
        let mut all = Vec::new();
        let goals =
            self.goal.as_ref().filter(|_| count > 0).map(|text| self.boards(text, settings));
        let standard = self.goal.as_deref().and_then(standard_goal);
        for (place, start) in starts.into_iter().enumerate() {
            let Some(goals) = &goals else {
                all.push(found(line, Role::Unlabelled, start));
                continue;
            };
            let goal = match (standard, &start, goals.as_slice()) {
                (Some(goal), Ok(start), _) => Ok(goal.board(start.size())),
                (.., [Ok(goal)]) => Ok(goal.clone()),
                (.., [Err(error)]) => Err(Fault::InGoal(error.cause()).into()),
                _ => match goals.get(place) {
                    Some(Ok(goal)) if goals.len() == count => Ok(goal.clone()),
                    _ => Err(Fault::NoGoal.into()),
                },
            };
            all.extend([found(line, Role::Paired, start), found(line, Role::Goal, goal)]);
        }
        all
    }

    fn boards(&self, text: &str, settings: &Settings) -> Vec<Result<Board, ParseError>> {
        let mut found =
            boards(text, &Settings { size: self.size.or(settings.size), ..settings.clone() });
        for board in &mut found {
            if let (Ok(read), Some(expected)) = (&board, settings.size)
                && read.size() != expected
            {
                *board = Err(Fault::WrongSize { found: read.size(), expected }.into());
            }
        }
        found
    }
}

/// The fields that hold starts. There are several only in a record of nothing but boards.
fn starts<'a>(fields: &'a [Field], settings: &Settings) -> Result<Vec<&'a Field>, Fault> {
    if settings.field.is_some() {
        return Ok(fields.iter().filter(|field| field.is_chosen(settings)).collect());
    }
    let others = || fields.iter().filter(|field| !field.is_goal());
    let mut starts: Vec<_> = others().filter(|field| field.holds_board(settings)).collect();
    if !starts.iter().any(|field| field.is_named_as_board()) {
        let bad = |field: &&Field| field.is_meant_as_board() && !field.is_remark();
        starts.extend(others().filter(bad));
    }
    let labelled: Vec<_> = starts.iter().copied().filter(|field| field.is_start()).collect();
    match (starts.as_slice(), labelled.len()) {
        _ if starts.len() == fields.len() => Ok(starts),
        ([first, second, ..], 0 | 2..) => {
            Err(Fault::SeveralFields(first.name.clone(), second.name.clone()))
        }
        (_, 1) => Ok(labelled),
        _ => Ok(starts),
    }
}

fn standard_goal(text: &str) -> Option<Goal> {
    Goal::ALL.iter().copied().find(|goal| text.eq_ignore_ascii_case(&goal.to_string()))
}

fn found(line: u64, role: Role, board: Result<Board, ParseError>) -> Found {
    Found { line, role, board: board.map_err(|error| error.moved_to(line)) }
}

/// The boards in the text of a field. There is at least one, or an error.
pub(super) fn boards(text: &str, settings: &Settings) -> Vec<Result<Board, ParseError>> {
    let mut parser = FreeText::default();
    parser.settings = settings.clone();
    for (line, text) in (1..).zip(text.lines()) {
        parser.read(line, text);
    }
    parser.finish();
    std::iter::from_fn(|| parser.take()).map(|found| found.board).collect()
}

/// Why a record gave no board.
pub(super) fn no_board(settings: &Settings) -> Fault {
    settings.field.clone().map_or(Fault::EmptyRecord, Fault::NoField)
}
