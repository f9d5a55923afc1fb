//! Signals, and output or a cache that cannot be written.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command};

use crate::support::{Finished, Sandbox};

/// Sends a signal once the child has printed a line, and so is at work. Gives the lines after it.
fn interrupt(child: &mut Child, signal: &str) -> Vec<String> {
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    lines.map(Result::unwrap).collect()
}

#[test]
fn a_signal_stops_a_search_with_what_is_known() {
    for signal in ["INT", "TERM"] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.spawn("solve fe169b4c0a73d852 --algorithm iddfs");
        let lines = interrupt(&mut child, signal);
        assert!(lines[0].starts_with("Stopped on request; lower bound"), "{lines:?}");
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn a_signal_ends_a_wait_for_input() {
    for command in ["solve --json", "check --json"] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.spawn(command);
        let mut still_open = child.stdin.take().unwrap();
        still_open.write_all(b"123456708\n1 2 3\n").unwrap();
        assert_eq!(interrupt(&mut child, "INT"), [""; 0]);
        let done = Finished::from(child.wait_with_output().unwrap());
        assert_eq!((done.code, done.err.as_str()), (3, ""));
    }
}

#[test]
fn a_closed_pipe_ends_quietly_though_input_goes_on() {
    for command in ["solve", "solve --json --algorithm bfs", "solve --json --all", "check"] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.spawn(command);
        drop(child.stdout.take());
        let mut stdin = child.stdin.take().unwrap();
        while stdin.write_all(b"123456708\n").is_ok() {}
        let done = Finished::from(child.wait_with_output().unwrap());
        assert_eq!((done.code, done.err.as_str()), (0, ""), "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let done = Finished::from(sandbox.command("solve 123456708").stdout(full).output().unwrap());
    done.assert_refused("cannot write the result");
}

#[test]
fn an_unusable_cache_folder_is_mentioned_once() {
    let sandbox = Sandbox::new();
    sandbox.write("cache", "a file, where the folder should be");
    let done = sandbox.run("solve --json", &"fe169b4c0a73d852\n".repeat(3));
    assert!(done.records().iter().map(|record| &record["length"]).eq([&52; 3]), "{done:?}");
    assert_eq!((done.code, done.err.lines().count()), (0, 1), "{done:?}");
}
