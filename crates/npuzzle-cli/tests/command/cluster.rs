//! Three ranks under Open MPI's `mpirun`, all on this machine.

use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};

use crate::checkpoint::{BOARDS, LENGTHS, SOLVE, lengths};
use crate::support::{Finished, Sandbox};

fn three_ranks(sandbox: &Sandbox, line: &str) -> Finished {
    let mut mpirun = Command::new("mpirun");
    mpirun.args("-n 3 --oversubscribe --mca btl self,vader --mca oob_tcp_if_include lo".split(' '));
    if sandbox.path("").metadata().unwrap().uid() == 0 {
        mpirun.arg("--allow-run-as-root");
    }
    mpirun.arg(env!("CARGO_BIN_EXE_npuzzle")).args(line.split(' ')).stdin(Stdio::null());
    mpirun.current_dir(sandbox.path("")).env("NPUZZLE_CACHE_DIR", sandbox.path("cache"));
    mpirun.output().unwrap().into()
}

#[test]
fn ranks_resume_the_batch_of_one_process_and_print_it_once() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", BOARDS);
    assert_eq!(
        sandbox.run(&format!("{SOLVE} --max-nodes 50000"), "").records()[2]["reason"],
        "nodes"
    );
    let done = three_ranks(&sandbox, &format!("{SOLVE} --threads 2"));
    assert_eq!((lengths(&done), done.code), (LENGTHS.into(), 2), "{done:?}");
}

#[test]
fn ranks_share_a_hard_board_and_its_tables() {
    let sandbox = Sandbox::new();
    let done = three_ranks(
        &sandbox,
        "solve fb8cea9d76213540 --goal first --optimal --json --max-memory 30MB",
    );
    assert_eq!((lengths(&done), done.code), (vec![Some(80)], 0), "{done:?}");
    assert_eq!(sandbox.run("tables verify", "").code, 0);
}

#[test]
fn every_rank_ends_with_the_usual_code() {
    let sandbox = Sandbox::new();
    let missing = three_ranks(&sandbox, "solve missing.txt --optimal");
    assert_eq!((missing.code, missing.err.matches("missing.txt").count()), (2, 1), "{missing:?}");
    assert_eq!(three_ranks(&sandbox, "solve 213456780 --optimal").code, 1);
    let hard = "solve fe37ba62c954d810 --goal first --optimal --time-limit 300ms";
    assert_eq!(three_ranks(&sandbox, hard).code, 3);
}
