//! `npuzzle solve --checkpoint`.

use std::time::Duration;
use std::{fs, thread};

use crate::support::Sandbox;

/// An easy board, one that is not a board, and the first two of Korf's 100.
pub const BOARDS: &str = "1 0 2 3 4 5 6 7 8\n1 1 2 3\n\
    14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3\n13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6\n";
pub const LENGTHS: [Option<u64>; 4] = [Some(1), None, Some(57), Some(55)];

/// With so little memory the tables are weak, and the proofs long enough to interrupt.
pub const SOLVE: &str = "solve boards --goal first --json --max-memory 400kB --checkpoint proof";

pub fn lengths(done: &crate::support::Finished) -> Vec<Option<u64>> {
    done.records().iter().map(|record| record["length"].as_u64()).collect()
}

#[test]
#[cfg(unix)]
fn a_batch_resumes_after_signals_at_any_moment() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", BOARDS);
    for (round, signal) in ["KILL", "INT", "KILL", "TERM", "INT", "KILL"].into_iter().enumerate() {
        let mut child = sandbox.spawn(&format!("{SOLVE} --threads {}", 1 + round % 3));
        thread::sleep(Duration::from_millis(3 + 11 * round as u64));
        let kill = format!("kill -{signal} {}", child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        child.wait().unwrap();
    }
    let done = sandbox.run(SOLVE, "");
    assert_eq!((lengths(&done), done.code), (LENGTHS.into(), 2));
    let again = sandbox.run(&format!("{SOLVE} --max-nodes 0"), "");
    assert_eq!(lengths(&again), LENGTHS);
    assert_eq!(again.records()[2]["moves"], done.records()[2]["moves"]);
}

#[test]
fn the_checkpoint_of_other_boards_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("solve 1234567 --checkpoint proof", "");
    assert_eq!(sandbox.run("solve 867254301 --checkpoint proof", "").code, 0);
    let saved = fs::read(sandbox.path("proof")).unwrap();
    sandbox.run("solve 123456708 --checkpoint proof", "").assert_refused("other boards");
    sandbox
        .run("solve 867254301 --goal first --checkpoint proof", "")
        .assert_refused("another goal");
    assert_eq!(fs::read(sandbox.path("proof")).unwrap(), saved);
    sandbox.run("solve 867254301 --checkpoint no/folder", "").assert_refused("no/folder");
    sandbox
        .run("solve 867254301 --checkpoint new --algorithm bfs", "")
        .assert_refused("--checkpoint");
}
