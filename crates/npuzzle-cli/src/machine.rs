//! What the core leaves to its host: cancellation, the machine's memory and the cache folder.

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

use etcetera::BaseStrategy;
use npuzzle_core::Cancel;
use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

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
    // A system that cannot tell reports zero.
    let free = groups.chain([system.available_memory(), system.total_memory()]);
    free.filter(|&bytes| bytes > 0).chain(ulimit()).min().map(|bytes| bytes / 3 * 2)
}

/// What `ulimit -v` and `ulimit -d` leave for data.
#[cfg(unix)]
fn ulimit() -> Option<u64> {
    use rlimit::Resource;

    let limit = |resource: Resource| resource.get_soft().ok().filter(|&it| it != rlimit::INFINITY);
    // Half of the address space is left for the code, and for what the allocator reserves for
    // each thread and never fills.
    let address_space = limit(Resource::AS).map(|bytes| bytes / 2);
    [address_space, limit(Resource::DATA)].into_iter().flatten().min()
}

#[cfg(not(unix))]
fn ulimit() -> Option<u64> {
    None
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
