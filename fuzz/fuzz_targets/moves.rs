//! Any text is legal moves or an error, and moves read back from every notation.
#![no_main]

use npuzzle_core::tiles::{Goal, MoveOrder, Notation, Size};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (text.parse::<Size>(), text.parse::<MoveOrder>());
    for (rows, columns) in [(1, 4), (3, 3), (4, 5)] {
        let board = Goal::Spiral.board(Size::new(rows, columns).unwrap());
        for moves in Notation::ALL.iter().flat_map(|notation| notation.read(&board, text)) {
            let runs = moves.chunk_by(PartialEq::eq);
            let counted: String = runs.map(|run| format!("{}{}", run[0], run.len())).collect();
            assert_eq!(Notation::of(&counted).read(&board, &counted).unwrap(), moves);
            for notation in Notation::ALL {
                let written = notation.write(&board, &moves).unwrap();
                assert_eq!(notation.read(&board, &written).unwrap(), moves);
            }
        }
    }
});
