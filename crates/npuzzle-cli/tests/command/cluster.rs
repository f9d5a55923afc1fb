//! Three ranks under Open MPI's `mpirun`, all on this machine.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};

use crate::checkpoint::{BOARDS, LENGTHS, SOLVE, lengths};
use crate::support::{Finished, NPUZZLE, Sandbox, signal};

/// A shell script on each rank, in which `$0` is the command and `$RANK` the rank.
fn mpirun(sandbox: &Sandbox, script: &str) -> Command {
    let mut mpirun = sandbox.program("mpirun");
    mpirun.args("-n 3 --oversubscribe --mca btl self,vader --mca oob_tcp_if_include lo".split(' '));
    if sandbox.path("").metadata().unwrap().uid() == 0 {
        mpirun.arg("--allow-run-as-root");
    }
    let script = format!("RANK=$OMPI_COMM_WORLD_RANK; {script}");
    mpirun.args(["sh", "-c", &script, NPUZZLE]).env("TERM", "xterm").stdin(Stdio::null());
    mpirun
}

fn three_ranks(sandbox: &Sandbox, line: &str) -> Finished {
    mpirun(sandbox, &format!("exec \"$0\" {line}")).output().unwrap().into()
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

#[test]
fn ranks_with_jobs_of_their_own_work_alone() {
    let boards = ["123456708", "123456078", "123056478"];
    for (script, notice) in [
        ("\"$0\" solve $RANK/board --json > $RANK/out", "each works alone"),
        ("\"$0\" solve --json < $RANK/board > $RANK/out", "each works alone"),
        ("cat $RANK/board | \"$0\" solve --json > $RANK/out", "each works alone"),
        ("cd $RANK; \"$0\" solve board --json > out", "each works alone"),
        ("cat $RANK/board | NPUZZLE_NO_MPI=1 \"$0\" solve --json > $RANK/out", ""),
    ] {
        let sandbox = Sandbox::new();
        for (rank, board) in boards.iter().enumerate() {
            fs::create_dir(sandbox.path(&rank.to_string())).unwrap();
            sandbox.write(&format!("{rank}/board"), board);
        }
        let done = Finished::from(mpirun(&sandbox, script).output().unwrap());
        assert!(done.code == 0 && done.err.contains(notice), "{script}: {done:?}");
        for rank in 0..3 {
            let out = fs::read_to_string(sandbox.path(&format!("{rank}/out"))).unwrap();
            assert!(out.contains(&format!("\"length\":{},", rank + 1)), "{script}: {out}");
        }
    }
}

#[test]
fn a_rank_says_why_its_own_output_stays_empty() {
    let done = three_ranks(&Sandbox::new(), "solve 123456708 > out$RANK");
    assert!(done.code == 0 && done.err.contains("only rank 0 reads and prints"), "{done:?}");
}

#[test]
fn tasks_that_srun_starts_without_mpi_are_refused() {
    let done = Sandbox::new().run_shell("SLURM_STEP_NUM_TASKS=4 \"$0\" solve 123456708");
    done.assert_refused("--mpi=pmix");
}

#[test]
fn an_error_on_one_rank_ends_the_job() {
    let script = "[ $RANK = 1 ] && export NPUZZLE_CACHE_LIMIT=much; exec \"$0\" solve 123456708";
    let done = Finished::from(mpirun(&Sandbox::new(), script).output().unwrap());
    assert!(done.code != 0 && done.err.contains("NPUZZLE_CACHE_LIMIT"), "{done:?}");
}

#[test]
fn the_output_has_no_colour() {
    let done = three_ranks(&Sandbox::new(), "solve 123456708");
    assert!(done.out.contains("\nSolved in 1 move") && !done.out.contains('\x1b'), "{done:?}");
}

#[test]
fn the_signal_that_mpirun_passes_on_stops_the_job_with_its_result() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", "1 0 2 3 4 5 6 7 8\nfb8cea9d76213540\n");
    let mut job = mpirun(&sandbox, &format!("exec \"$0\" {SOLVE} --threads 1")).spawn().unwrap();
    let (mut out, mut text) = (BufReader::new(job.stdout.take().unwrap()), String::new());
    out.read_line(&mut text).unwrap();
    signal(&job, "USR1");
    out.read_to_string(&mut text).unwrap();
    assert_eq!(job.wait().unwrap().code(), Some(3));
    assert!(text.contains("\"reason\":\"cancelled\""), "{text}");
}
