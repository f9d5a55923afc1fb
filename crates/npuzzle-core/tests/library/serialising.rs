//! The `serde` feature.
#![cfg(feature = "serde")]

use npuzzle_core::tiles::{Board, Goal, Move, NamedSearch, Puzzle, Report, Size};
use npuzzle_core::{Algorithm, Search};
use serde_json::{Value, from_value, json, to_value};

fn puzzle() -> Puzzle {
    Puzzle::new("1 2 3/4 0 6/7 5 8".parse().unwrap(), Goal::Last)
}

#[test]
fn small_types_are_their_text() {
    let values = (Size::new(2, 3).unwrap(), Move::Left, Goal::Spiral, puzzle());
    let ends = json!({"start": "1 2 3/4 0 6/7 5 8", "goal": "1 2 3/4 5 6/7 8 0"});
    let text = json!(["2x3", "L", "spiral", ends]);
    assert_eq!(to_value(&values).unwrap(), text);
    assert_eq!(from_value::<(Size, Move, Goal, Puzzle)>(text).unwrap(), values);
}

#[test]
fn what_parsing_refuses_is_refused() {
    assert!(from_value::<Size>(json!("1x1")).is_err());
    assert!(from_value::<Move>(json!("Q")).is_err());
    assert!(from_value::<Puzzle>(json!({"start": "1 2/3 0", "goal": "1 2 0/"})).is_err());
    let error = from_value::<Board>(json!("1 1/3 0")).unwrap_err();
    assert_eq!(error.to_string(), "line 1: tile 1 appears twice, and 2 is missing");
}

#[test]
fn reports_read_back_whether_or_not_they_hold_their_states() {
    let search = Search::new(Algorithm::Bfs);
    let replayed = NamedSearch::new(search.clone()).run(&puzzle()).unwrap();
    for report in [replayed, search.run(&puzzle()).unwrap()] {
        let copy: Report = from_value(to_value(&report).unwrap()).unwrap();
        assert_eq!((copy.outcome(), copy.lower_bound()), (report.outcome(), 2));
        assert_eq!(copy.statistics(), report.statistics());
        assert!(copy.solution().unwrap().states().eq(report.solution().unwrap().states()));
    }
}

#[test]
fn a_report_that_contradicts_itself_is_refused() {
    let report = to_value(Search::new(Algorithm::Bfs).run(&puzzle()).unwrap()).unwrap();
    for (place, value) in [
        ("/solution/actions", json!(["D", "D"])),
        ("/solution/actions", json!(["U", "L"])),
        ("/solution/cost", json!(3)),
        ("/solution/guarantee", json!({"bounded": 0.5})),
        ("/solution", Value::Null),
        ("/outcome", json!("no_solution")),
        ("/lower_bound", json!(4)),
    ] {
        let mut changed = report.clone();
        *changed.pointer_mut(place).unwrap() = value;
        assert!(from_value::<Report>(changed).is_err(), "{place}");
    }
}
