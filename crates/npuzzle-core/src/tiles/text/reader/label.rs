//! Words that say whether a board is a start or a goal, and what its sides are.

#[rustfmt::skip]
const STARTS: &[&str] = &[
    "start", "starts", "starting", "initial", "init", "begin", "source", "src", "scramble",
    "scrambled", "inicial", "inicio", "départ", "startzustand", "初始", "起始", "开始", "初态", "初期",
];
#[rustfmt::skip]
const GOALS: &[&str] = &[
    "goal", "goals", "target", "final", "end", "ending", "finish", "desired", "destination", "dest",
    "sg", "objetivo", "meta", "ziel", "zielzustand", "目标", "目標", "终止", "最终", "结束", "终态",
];
/// Words for a board, whichever its role.
#[rustfmt::skip]
const BOARDS: &[&str] = &[
    "board", "boards", "state", "states", "puzzle", "puzzles", "tile", "tiles", "grid", "matrix",
    "configuration", "config", "position", "layout", "arrangement", "node", "array", "list",
    "状态", "狀態", "状態", "布局", "棋盘", "棋局", "局面", "节点", "结点", "矩阵",
];
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "the", "is", "and", "str", "string", "flat", "as", "follows", "given", "below", "为", "是", "如下",
];
/// These mean the goal only before a word for a board.
const GOAL_ADJECTIVES: &[&str] = &["solved", "expected"];
pub(super) const ROWS: &[&str] = &["rows", "height", "行", "行数"];
pub(super) const COLUMNS: &[&str] = &["columns", "cols", "width", "列", "列数"];
pub(super) const SIZES: &[&str] = &["size", "shape", "dimensions"];
/// After these a goal is only spoken of, as in "moves to goal".
const PREPOSITIONS: &[&str] = &["to", "from", "of", "at", "for", "reach", "reached", "is", "no"];
/// More words than this are prose.
const LONGEST_LABEL: usize = 6;

/// What a board is to its puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Unlabelled,
    Start,
    Goal,
    /// A start whose own goal is the next board, because one record holds both.
    Paired,
}

/// The roles that a name gives: one for `int goalState`, two for `Start  Goal`, none for prose.
pub(super) fn roles(name: &str) -> Vec<Role> {
    let words = words(name);
    let is_neutral =
        |word: &str| word.len() == 1 || BOARDS.contains(&word) || FILLERS.contains(&word);
    let tail = words.iter().rev().take_while(|word| role(word).is_some() || is_neutral(word));
    let first = (words.len() - tail.count()..words.len()).find(|&at| role(&words[at]).is_some());
    let Some(first) = first.filter(|_| words.len() <= LONGEST_LABEL) else { return Vec::new() };
    if ends_in_preposition(&words[..first]) {
        return Vec::new();
    }
    let mut roles: Vec<Role> = words[first..].iter().filter_map(|word| role(word)).collect();
    roles.dedup();
    roles
}

fn role(word: &str) -> Option<Role> {
    STARTS.contains(&word).then_some(Role::Start).or(GOALS.contains(&word).then_some(Role::Goal))
}

fn ends_in_preposition(words: &[String]) -> bool {
    let last = words.iter().rfind(|word| *word != "the");
    last.is_some_and(|word| PREPOSITIONS.contains(&word.as_str()))
}

/// The role of the board that a sentence introduces, as in "The goal state looks like this:".
fn introduced_role(sentence: &str) -> Option<Role> {
    let words = words(sentence);
    let mut named =
        (1..words.len()).filter(|&at| BOARDS.contains(&words[at].as_str())).filter_map(|at| {
            let word = words[at - 1].as_str();
            Some((at - 1, role(word).or(GOAL_ADJECTIVES.contains(&word).then_some(Role::Goal))?))
        });
    let ((at, role), None) = (named.next()?, named.next()) else { return None };
    let is_report = words.iter().any(|word| ["reached", "found"].contains(&word.as_str()));
    (!is_report && !ends_in_preposition(&words[..at])).then_some(role)
}

/// The roles that a line of free text gives to the boards on and below it, in order.
pub(super) fn roles_in_line(line: &str) -> Vec<Role> {
    const OPENERS: [char; 4] = ['[', '(', '{', '<'];
    let mut found = Vec::new();
    let mut digits = 0;
    let ends_phrase = |mark: char| mark.is_ascii_digit() || mark == ',' || OPENERS.contains(&mark);
    for phrase in line.split_inclusive(ends_phrase) {
        let mut parts = phrase.rsplit([':', '=']);
        let last = parts.next().unwrap_or_default();
        // What follows a label is a board or its constructor, unlike in "Goal: the fewest moves".
        let is_prose = |mark: char| mark.is_alphabetic() && !"abcdefxABCDEFX".contains(mark);
        let opens_board =
            last.ends_with(OPENERS) || !last.contains(is_prose) || last.contains("None");
        let before: Vec<Role> = parts.rev().flat_map(roles).collect();
        let named = if before.is_empty() || !opens_board { roles(last) } else { before };
        // In `123406758 goal: 123456780` the label is the second board's.
        if found.is_empty() && !named.is_empty() && digits > 7 && phrase.contains([':', '=']) {
            found.push(Role::Unlabelled);
        }
        found.extend(named);
        digits += usize::from(phrase.ends_with(|mark: char| mark.is_ascii_digit()));
    }
    if found.is_empty() && line.trim_end().ends_with(':') {
        found.extend(introduced_role(line));
    }
    found
}

/// The rows and the columns that a line states, as in `rows=2 cols=8` or `2 rows`.
pub(super) fn sides_in_line(line: &str) -> [Option<usize>; 2] {
    let is_digit = |mark: char| mark.is_ascii_digit();
    let names_follow = line.trim_start().starts_with(is_digit);
    let numbers = line.split(|mark| !is_digit(mark)).filter(|number| !number.is_empty());
    let between = line.trim_start().split(is_digit).filter(|text| !text.is_empty()).map(words);
    let names =
        between.map(|words| if names_follow { words.first() } else { words.last() }.cloned());
    let stated: Vec<_> = numbers.zip(names).take(2).collect();
    [ROWS, COLUMNS].map(|list| {
        let is_listed =
            |name: &Option<String>| name.as_deref().is_some_and(|name| list.contains(&name));
        stated.iter().find(|(_, name)| is_listed(name))?.0.parse().ok()
    })
}

/// Whether the name ends in a word for a board.
#[cfg(feature = "formats")]
pub(super) fn names_board(name: &str) -> bool {
    words(name).last().is_some_and(|word| BOARDS.contains(&word.as_str()))
}

/// The words of a name in lower case. Chinese has no spaces, so it is cut at the words known here.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for mark in name.chars() {
        if mark.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if mark.is_alphabetic() { mark } else { ' ' });
    }
    if !spaced.is_ascii() {
        let known = [STARTS, GOALS, BOARDS].concat();
        for word in known.iter().filter(|word| !word.starts_with(|mark: char| mark.is_ascii())) {
            spaced = spaced.replace(word, &format!(" {word} "));
        }
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
