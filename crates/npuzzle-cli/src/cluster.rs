//! MPI as the link between the solvers of a cluster.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::{env, io, panic, process};

use anyhow::{Context, Result, ensure};
use mpi::Threading;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, MatchedReceiveVec, Source};
use npuzzle_core::tiles::{Link, Solver};
use same_file::Handle;

use crate::output::{self, Status};
use crate::{files, machine};

/// The variable that makes each rank work alone.
const OPT_OUT: &str = "NPUZZLE_NO_MPI";
/// The exit code that Rust gives to a panic.
const PANICKED: i32 = 101;

/// Whether this process is to look for other ranks. Without a launcher MPI is only a slow start.
pub fn is_wanted() -> bool {
    machine::is_rank() && env::var_os(OPT_OUT).is_none_or(|value| value.is_empty())
}

/// Does `work` on rank 0, with the help of the others. Those end with success, so that the
/// launcher's exit code is rank 0's. Ranks that were given different jobs each do their own.
pub fn run(solver: &Solver, work: impl FnOnce(&Solver) -> Result<Status> + Send) -> Result<Status> {
    // Dropping the universe waits for every rank, so no exit code makes the launcher end one early.
    let (universe, threading) =
        mpi::initialize_with_threading(Threading::Funneled).context("cannot start MPI")?;
    ensure!(threading >= Threading::Funneled, "this MPI library does not allow threads");
    end_job_on_panic();
    let mut world = World(universe.world());
    let is_leader = world.0.rank() == 0;
    if !world.has_one_job() {
        if is_leader {
            output::notice("the ranks differ in arguments, folder or input, so each works alone");
        }
        return work(solver);
    }
    if is_leader {
        return solver.lead(&mut world, work)?;
    }
    if Handle::stdout().is_ok_and(|output| files::is_file(&output)) {
        output::notice(format_args!(
            "only rank 0 reads and prints; set {OPT_OUT}=1 for each rank to work alone"
        ));
    }
    solver.follow(&mut world)?;
    Ok(Status::Solved)
}

/// Makes a panic on any thread end this process without leaving MPI, whereupon the launcher ends
/// the job. Unwinding would wait for ranks that are waiting for this one.
fn end_job_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        process::exit(PANICKED);
    }));
}

/// No call returns an error, because MPI ends every rank when one is lost.
struct World(SimpleCommunicator);

impl World {
    /// Whether all ranks have the same arguments and working folder, and only rank 0 has a file as
    /// its standard input.
    fn has_one_job(&self) -> bool {
        let has_own_input =
            self.0.rank() > 0 && Handle::stdin().is_ok_and(|input| files::is_file(&input));
        let job = (Vec::from_iter(env::args_os().skip(1)), env::current_dir().ok(), has_own_input);
        let job = BuildHasherDefault::<DefaultHasher>::new().hash_one(job);
        let mut jobs = vec![0; self.ranks()];
        self.0.all_gather_into(&job, &mut jobs[..]);
        jobs.iter().all(|&other| other == job)
    }
}

impl Link for World {
    fn ranks(&self) -> usize {
        self.0.size() as usize
    }

    fn send(&mut self, rank: usize, message: &[u8]) -> io::Result<()> {
        self.0.process_at_rank(rank as mpi::Rank).send(message);
        Ok(())
    }

    fn try_receive(&mut self) -> io::Result<Option<(usize, Vec<u8>)>> {
        let found = self.0.any_process().immediate_matched_probe();
        let received = found.map(MatchedReceiveVec::matched_receive_vec);
        Ok(received.map(|(message, status)| (status.source_rank() as usize, message)))
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use npuzzle_core::Limits;
    use npuzzle_core::tiles::{Goal, Puzzle};

    use super::*;

    /// The test starts itself on two ranks. One panics when it first hears of a table being built.
    #[test]
    fn a_panic_on_any_rank_ends_the_job() {
        if let Ok(rank) = env::var("OMPI_COMM_WORLD_RANK") {
            let fails = env::var("FAILING_RANK") == Ok(rank);
            let solver = Solver::new().optimal(true).limits(Limits::new().memory(3_000_000));
            let solver = solver.on_event(move |_| assert!(!fails, "a planted fault"));
            let puzzle = Puzzle::new("fb8cea9d76213540".parse().unwrap(), Goal::First);
            run(&solver, |solver| Ok(solver.solve(&puzzle).outcome().into())).unwrap();
            return;
        }
        for rank in ["0", "1"] {
            let mut mpirun = Command::new("mpirun");
            mpirun.args("-n 2 --oversubscribe --allow-run-as-root --timeout 120".split(' '));
            mpirun.args("--mca btl self,vader --mca oob_tcp_if_include lo".split(' '));
            mpirun.arg(env::current_exe().unwrap()).args(["a_panic_on_any_rank", "--nocapture"]);
            let job = mpirun.env("FAILING_RANK", rank).output().unwrap();
            assert_eq!(job.status.code(), Some(PANICKED), "{job:?}");
            assert!(String::from_utf8_lossy(&job.stderr).contains("a planted fault"), "{job:?}");
        }
    }
}
