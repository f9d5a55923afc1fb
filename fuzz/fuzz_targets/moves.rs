//! Any text is legal moves or an error, and moves read back from every notation.
#![no_main]

use npuzzle_core::tiles::{Goal, MoveOrder, Notation, Size};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (text.parse::<Size>(), text.parse::<MoveOrder>());
    for (rows, columns) in [(1, 4), (3, 3), (4, 5)] {
        let board = Goal::Spiral.board(Size::new(rows, columns).unwrap());
        for moves in Notation::ALL.iter().flat_map(|notation| notation.read(&board, text)) {
            for notation in Notation::ALL {
                let written = notation.write(&board, &moves).unwrap();
                assert_eq!(notation.read(&board, &written).unwrap(), moves);
            }
        }
    }
});
