//! MPI as the link between the solvers of a cluster.

use std::{env, io};

use anyhow::{Context, Result, ensure};
use mpi::Threading;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, MatchedReceiveVec, Source};
use npuzzle_core::tiles::{Link, Solver};

use crate::output::Status;

/// Whether `mpirun` or `srun` started this process. Without them MPI is only a slow start.
pub fn is_launched() -> bool {
    ["OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"].iter().any(|name| env::var_os(name).is_some())
}

/// Does `work` on rank 0, with the help of the others. Those end with success, so that the
/// launcher's exit code is rank 0's.
pub fn run(solver: &Solver, work: impl FnOnce(&Solver) -> Result<Status> + Send) -> Result<Status> {
    let (universe, threading) =
        mpi::initialize_with_threading(Threading::Funneled).context("cannot start MPI")?;
    ensure!(threading >= Threading::Funneled, "this MPI library does not allow threads");
    let mut world = World(universe.world());
    if world.0.rank() == 0 {
        solver.lead(&mut world, work)?
    } else {
        solver.follow(&mut world)?;
        Ok(Status::Solved)
    }
}

/// No call returns an error, because MPI ends every rank when one is lost.
struct World(SimpleCommunicator);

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
