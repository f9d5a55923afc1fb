//! Output or a cache that cannot be written, and a count that is too large to hold.
#![cfg(unix)]

use std::io::Write;

use crate::support::{Finished, Sandbox};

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

#[test]
fn a_count_that_overflows_is_a_lower_bound_beside_the_path() {
    let sandbox = Sandbox::new();
    sandbox.write("room", format!("{}\n", ".".repeat(67)).repeat(67));
    let count = |options| sandbox.run(&format!("maze room --from 0,0 --count {options}"), "");
    let most = u128::MAX;
    let done = count("--to 66,66 --json");
    assert!(done.out.contains(&format!("\"count_at_least\":{most},")), "{done:?}");
    assert_eq!((done.record()["length"].as_u64(), done.record().get("count")), (Some(132), None));
    assert!(count("--to 66,66").out.contains(&format!("At least {most} optimal solutions")));
    assert_eq!(count("--to 2,2 --json").record()["count"], 6);
}
