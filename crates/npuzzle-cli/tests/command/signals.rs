//! Ctrl-C, and the signals of terminals and job queues.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::thread;
use std::time::Duration;

use crate::support::{Finished, Sandbox, signal};

/// Sends a signal once the child has printed a line, and so is at work. Gives the lines after it.
fn interrupt(child: &mut Child, name: &str) -> Vec<String> {
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    signal(child, name);
    lines.map(Result::unwrap).collect()
}

/// A command that has begun to print a result, and cannot end until more of it is read.
fn printing(sandbox: &Sandbox) -> Child {
    sandbox.write("board", sandbox.run("random --size 50x50 --seed 1", "").out);
    let mut child = sandbox.spawn_listening("solve board --json --moves numbers --time-limit 50ms");
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

#[test]
fn a_signal_stops_a_search_with_what_is_known() {
    for name in ["INT", "TERM", "USR1", "USR2", "XCPU"] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.spawn_listening("solve fe169b4c0a73d852 --algorithm iddfs");
        let lines = interrupt(&mut child, name);
        assert!(lines[0].starts_with("Stopped on request; lower bound"), "{lines:?}");
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn a_signal_ends_a_wait_for_input() {
    for command in ["solve --json", "check --json"] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.spawn_listening(command);
        let mut still_open = child.stdin.take().unwrap();
        still_open.write_all(b"123456708\n1 2 3\n").unwrap();
        assert_eq!(interrupt(&mut child, "INT"), [""; 0]);
        let done = Finished::from(child.wait_with_output().unwrap());
        assert_eq!((done.code, done.err.as_str()), (3, ""));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_was_ignored_stays_ignored() {
    for (ignored, limit, ending) in [
        ("HUP INT TERM", "--max-nodes 2000000", "Stopped at the node limit"),
        ("INT TERM", "", "Stopped on request"),
    ] {
        let sandbox = Sandbox::new();
        let line = format!("solve fe169b4c0a73d852 --algorithm iddfs {limit}");
        let script = format!("trap '' {ignored}; exec \"$0\" {line}");
        let mut child = sandbox.shell(&script).spawn().unwrap();
        let lines = interrupt(&mut child, "HUP INT TERM");
        assert!(lines[0].starts_with(ending), "{lines:?}");
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn signals_that_come_twice_lose_no_result() {
    let sandbox = Sandbox::new();
    let child = printing(&sandbox);
    signal(&child, "TERM INT TERM INT");
    // However late it comes, no signal but Ctrl-C is a wish to lose the result.
    thread::sleep(Duration::from_millis(600));
    signal(&child, "TERM USR1");
    let done = Finished::from(child.wait_with_output().unwrap());
    assert_eq!((done.code, done.out.ends_with("]}\n")), (3, true));
}

#[test]
fn a_deliberate_second_ctrl_c_ends_the_command_at_once() {
    let sandbox = Sandbox::new();
    let mut child = printing(&sandbox);
    while child.try_wait().unwrap().is_none() {
        signal(&child, "INT");
        thread::sleep(Duration::from_millis(100));
    }
    let done = Finished::from(child.wait_with_output().unwrap());
    assert_eq!((done.code, done.out.ends_with('\n')), (3, false));
}
