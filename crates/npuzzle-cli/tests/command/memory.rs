//! Caps on memory that the system sets.
#![cfg(target_os = "linux")]

use crate::support::Sandbox;

#[test]
fn a_search_stops_before_it_meets_a_ulimit() {
    for cap in ["-v 200000", "-d 50000"] {
        for algorithm in ["astar", "bfs"] {
            let line =
                format!("solve fb8cea9d76213540 --goal first --json --algorithm {algorithm}");
            let done = Sandbox::new().run_shell(&format!("ulimit {cap}; \"$0\" {line}"));
            assert!(done.code == 3 && done.record()["reason"] == "memory", "{cap}: {done:?}");
        }
    }
}

#[test]
fn a_long_solution_is_printed_whole_in_little_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("board", sandbox.run("random --size 100x100 --seed 1", "").out);
    for notation in ["numbers", "tile"] {
        let line = format!("solve board --moves {notation} --threads 1 --time-limit 100ms");
        let done = sandbox.run_shell(&format!("ulimit -d 60000; \"$0\" {line}"));
        let moves = done.out.lines().find_map(|line| line.strip_prefix("Tiles move: "));
        sandbox.write("moves", moves.unwrap_or_else(|| panic!("{done:?}")));
        let checked =
            sandbox.run(&format!("check board --solution moves --moves {notation} --json"), "");
        assert!(checked.record()["length"].as_u64() > Some(1_000_000), "{checked:?}");
    }
}

#[test]
fn threads_do_not_use_up_what_a_ulimit_allows() {
    let sandbox = Sandbox::new();
    sandbox.write("board", sandbox.run("random --size 10x10 --seed 1", "").out);
    for cap in ["-v 170000", "-v 1000000", "-d 50000"] {
        let line = "solve board --json --threads 64 --time-limit 300ms";
        let done = sandbox.run_shell(&format!("ulimit {cap}; \"$0\" {line}"));
        assert!(done.code == 0 && done.err.contains("ulimit leaves memory"), "{cap}: {done:?}");
    }
}
