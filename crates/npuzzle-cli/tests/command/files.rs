//! No output overwrites an input, or another output.
#![cfg(unix)]

use std::fs;

use crate::support::Sandbox;

const BOARD: &str = "123456708\n";
const MAZE: &str = "S.G\n";
const SCENARIOS: &str = "version 1\n0\tmaze\t3\t1\t0\t0\t2\t0\t2\n";

#[test]
fn an_input_is_never_written() {
    for (contents, line) in [
        (BOARD, "solve in.svg --report in.svg"),
        (BOARD, "solve in.svg --picture ./in.svg"),
        (BOARD, "solve in.svg --report soft"),
        (BOARD, "solve hard --report in.svg"),
        (BOARD, "solve --report in.svg < soft"),
        (BOARD, "solve 123456780 --goal in.svg --report in.svg"),
        (BOARD, "solve in.svg --checkpoint hard"),
        (BOARD, "solve in.svg >> in.svg"),
        (BOARD, "check < in.svg >> hard"),
        (BOARD, "random --size 3x3 --goal in.svg >> in.svg"),
        (BOARD, "compare in.svg --algorithm bfs --report in.svg"),
        ("R\n", "check 123456708 --solution in.svg >> in.svg"),
        (MAZE, "maze in.svg --picture in.svg"),
        (MAZE, "maze - --report in.svg < in.svg"),
        (SCENARIOS, "maze maze --scenarios in.svg --report in.svg"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("in.svg", contents);
        sandbox.write("maze", MAZE);
        let done = sandbox.run_shell(&format!("ln in.svg hard; ln -s in.svg soft; \"$0\" {line}"));
        assert!(done.code == 2 && done.err.contains("also an input"), "{line}: {done:?}");
        assert_eq!(fs::read_to_string(sandbox.path("in.svg")).unwrap(), contents, "{line}");
    }
}

#[test]
fn an_output_is_written_once() {
    for (options, cause, start) in [
        ("--picture out.dot --report out.dot", "another output", "digraph"),
        ("--report out.dot > out.dot", "standard output", "1 2 3/"),
    ] {
        let sandbox = Sandbox::new();
        let done = sandbox.run_shell(&format!("\"$0\" solve 123456708 {options}"));
        assert!(done.code == 2 && done.err.contains(cause), "{done:?}");
        assert!(fs::read_to_string(sandbox.path("out.dot")).unwrap().starts_with(start));
    }
}

#[test]
fn old_outputs_and_devices_may_be_written_and_an_input_read_twice() {
    let sandbox = Sandbox::new();
    sandbox.write("board", BOARD);
    sandbox.write("page", "old");
    assert_eq!(sandbox.run("solve board --goal board --report page", "").code, 0);
    assert!(fs::read_to_string(sandbox.path("page")).unwrap().contains("<html"));
    assert_eq!(sandbox.run_shell("\"$0\" solve board --report /dev/null > /dev/null").code, 0);
}
