//! `npuzzle tables`.

use std::fs;

use crate::support::Sandbox;

#[test]
fn tables_are_built_listed_verified_and_removed() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("tables list", "").out.starts_with("0 tables"));
    let built = sandbox.run("tables build --size 3x4 --json", "");
    assert_eq!((built.code, &sandbox.run("tables list --json", "").out), (0, &built.out));
    assert_eq!(sandbox.run("tables verify", "").code, 0);

    let path = built.records()[0]["path"].as_str().unwrap().to_owned();
    fs::write(&path, &fs::read(&path).unwrap()[..5000]).unwrap();
    let verified = sandbox.run("tables verify", "");
    assert!(verified.code == 2 && verified.err.contains("damaged"), "{verified:?}");
    assert_eq!(sandbox.run("tables build --size 3x4", "").code, 0);
    assert_eq!(sandbox.run("tables verify", "").code, 0);

    sandbox.write("cache/mine.txt", "keep this");
    assert_eq!(sandbox.run("tables remove", "").code, 0);
    assert_eq!(fs::read_dir(sandbox.path("cache")).unwrap().count(), 1);
}

#[test]
fn what_cannot_be_built_or_stored_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.run("tables build --size 6x6", "").assert_refused("up to 25 cells");
    assert_eq!(sandbox.run("tables build --size 5x5 --time-limit 1ms", "").code, 3);
    sandbox.write("cache", "a file, where the folder should be");
    sandbox.run("tables build --size 3x4", "").assert_refused("could be stored");
}

/// A limit on the size of files fails a write as a full disk does, or with its signal as a kill does.
#[test]
#[cfg(unix)]
fn a_full_disk_or_a_kill_in_a_write_leaves_no_bad_table() {
    for (trap, code) in [("trap '' XFSZ", Some(2)), ("ulimit -c 0", None)] {
        let sandbox = Sandbox::new();
        let script = format!("{trap}; ulimit -f 50; exec \"$0\" tables build --size 3x4");
        let done = sandbox.shell(&script).output().unwrap();
        assert_eq!(done.status.code(), code);
        assert_eq!(sandbox.run("tables list --json", "").out, "");
        assert_eq!(sandbox.run("tables build --size 3x4", "").code, 0);
        let mut files = fs::read_dir(sandbox.path("cache")).unwrap();
        assert!(files.all(|file| file.unwrap().path().extension().unwrap() != "partial"));
    }
}

#[test]
fn two_processes_build_at_once() {
    let sandbox = Sandbox::new();
    for child in [(); 2].map(|()| sandbox.spawn("tables build --size 3x4")) {
        let done = child.wait_with_output().unwrap();
        assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
    }
    assert_eq!(sandbox.run("tables verify", "").code, 0);
}
