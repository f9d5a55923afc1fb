//! What the core leaves to its host: cancellation, the machine's memory and the cache folder.

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

use etcetera::BaseStrategy;
use npuzzle_core::Cancel;
use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The address space that a thread reserves, mostly never to fill it: its stack, and the arena that
/// glibc's allocator gives it.
const STACK_BYTES: u64 = 2 << 20;
const ARENA_BYTES: u64 = 64 << 20;
/// One thread waits for signals, and one for input.
const WAITING_THREADS: u64 = 2;

/// The switch that a signal or a failed write throws. All long work must heed it.
pub fn cancel() -> &'static Cancel {
    static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
    &CANCEL
}

/// Whether `mpirun` or `srun` started this process, as one rank of a job.
pub fn is_rank() -> bool {
    ["OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"].iter().any(|name| env::var_os(name).is_some())
}

/// Two thirds of the memory that is free, or that a control group or `ulimit` leaves. `None` if
/// that is unknown.
pub fn safe_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let process = sysinfo::get_current_pid().ok().and_then(|id| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, nothing);
        system.process(id)
    });
    // A job queue limits the process's own group. A container may show only its root group.
    let groups = [process.and_then(Process::cgroup_limits), system.cgroup_limits()];
    let groups = groups.iter().flatten().map(|group| group.total_memory.saturating_sub(group.rss));
    // The other half of the address space is for the code and the threads.
    let Ulimit { address_space, data } = Ulimit::get();
    let caps = [address_space.map(|bytes| bytes / 2), data].into_iter().flatten();
    // A system that cannot tell reports zero.
    let free = groups.chain([system.available_memory(), system.total_memory()]);
    free.filter(|&bytes| bytes > 0).chain(caps).min().map(|bytes| bytes / 3 * 2)
}

/// The most threads that can work beside [`safe_memory`], if `ulimit` limits them.
pub fn safe_threads() -> Option<usize> {
    let Ulimit { address_space, data } = Ulimit::get();
    let by_address_space = address_space.map(|bytes| bytes / 2 / (STACK_BYTES + ARENA_BYTES));
    let by_data = data.map(|bytes| bytes / 4 / STACK_BYTES);
    let threads = [by_address_space, by_data].into_iter().flatten().min()?;
    usize::try_from(threads.saturating_sub(WAITING_THREADS).max(1)).ok()
}

/// The bytes that `ulimit -v` and `ulimit -d` allow.
#[derive(Default)]
struct Ulimit {
    address_space: Option<u64>,
    data: Option<u64>,
}

impl Ulimit {
    #[cfg(unix)]
    fn get() -> Self {
        use rlimit::{INFINITY, Resource};

        let bytes = |resource: Resource| resource.get_soft().ok().filter(|&soft| soft != INFINITY);
        Self { address_space: bytes(Resource::AS), data: bytes(Resource::DATA) }
    }

    #[cfg(not(unix))]
    fn get() -> Self {
        Self::default()
    }
}

/// Where tables are kept, if the platform has such a place.
pub fn cache_folder() -> Option<PathBuf> {
    match env::var_os("NPUZZLE_CACHE_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => Some(folder.into()),
        None => Some(
            etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("npuzzle"),
        ),
    }
}
