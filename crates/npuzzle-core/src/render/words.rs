//! The phrase for each of the library's terms.

use super::figure::label;
use super::language::Language;
use super::numbers::number;
use super::sketch::SketchNode;
use crate::run::Fate;
use crate::search::Algorithm;

type Phrase = fn(Language) -> String;

/// The name and the meaning of each built-in heuristic. In English the name is its keyword.
const HEURISTICS: [(Phrase, Phrase); 8] = [
    (Language::zero, Language::zero_meaning),
    (Language::misplaced, Language::misplaced_meaning),
    (Language::manhattan, Language::manhattan_meaning),
    (Language::linear_conflict, Language::linear_conflict_meaning),
    (Language::walking_distance, Language::walking_distance_meaning),
    (Language::pdb, Language::pdb_meaning),
    (Language::octile, Language::octile_meaning),
    (Language::fewest_crossings, Language::fewest_crossings_meaning),
];

/// The words that the rivers' crossings print in.
const RIVER_WORDS: [Phrase; 6] = [
    Language::over,
    Language::back,
    Language::alone,
    Language::wolf,
    Language::goat,
    Language::cabbage,
];

pub(super) fn algorithm(language: Language, algorithm: Algorithm) -> String {
    match algorithm {
        Algorithm::Bfs => language.bfs(),
        Algorithm::Dfs => language.dfs(),
        Algorithm::Iddfs => language.iddfs(),
        Algorithm::Ucs => language.ucs(),
        Algorithm::Greedy => language.greedy(),
        Algorithm::AStar => language.astar(),
        Algorithm::IdaStar => language.idastar(),
        Algorithm::Bidirectional => language.bidirectional(),
        Algorithm::Beam => language.beam(),
        Algorithm::Bae => language.bae(),
        Algorithm::Anytime => language.anytime(),
    }
}

/// A built-in heuristic's name in `language`. Any other keeps its own.
pub(super) fn heuristic(language: Language, name: &str) -> String {
    built_in(name).map_or_else(|| label(name), |(name, _)| name(language))
}

pub(super) fn heuristic_meaning(language: Language, name: &str) -> Option<String> {
    built_in(name).map(|(_, meaning)| meaning(language))
}

fn built_in(keyword: &str) -> Option<(Phrase, Phrase)> {
    HEURISTICS.into_iter().find(|(name, _)| name(Language::English) == keyword)
}

/// A river's crossing, from the way that it prints.
pub(super) fn crossing(language: Language, text: &str) -> String {
    let translate = |word: &str| {
        let known = RIVER_WORDS.iter().find(|phrase| phrase(Language::English) == word);
        known.map_or_else(|| word.to_owned(), |phrase| phrase(language))
    };
    text.split(' ').map(translate).collect::<Vec<_>>().join(" ")
}

pub(super) fn costs(node: &SketchNode) -> String {
    let [cost, estimate, priority] = [node.cost, node.estimate, node.priority].map(number);
    format!("g={cost} h={estimate} f={priority}")
}

pub(super) fn fate(language: Language, fate: Fate) -> String {
    match fate {
        Fate::Opened => language.new_node(),
        Fate::Improved => language.better_way(),
        Fate::Duplicate => language.duplicate(),
        Fate::CutOff => language.cut_off(),
    }
}
