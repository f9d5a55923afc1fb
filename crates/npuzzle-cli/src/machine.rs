//! What the core leaves to its host: signals, the machine's memory and the cache folder.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, process};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use npuzzle_core::Cancel;

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The switch that Ctrl-C, SIGTERM and a failed write throw. All long work must heed it.
pub fn cancel() -> &'static Cancel {
    &CANCEL
}

/// Whether Ctrl-C or SIGTERM has come.
pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// The first signal asks the work to stop and report. A second ends the process at once, with `code`.
pub fn catch_interrupts(code: u8) -> Result<()> {
    let handler = move || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            process::exit(code.into());
        }
        CANCEL.cancel();
    };
    ctrlc::set_handler(handler).context("cannot listen for Ctrl-C")
}

/// Two thirds of the memory that is free, or that the container allows. `None` if that is unknown.
pub fn safe_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    if system.total_memory() == 0 {
        return None;
    }
    let container =
        system.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
    Some(system.available_memory().min(container.unwrap_or(u64::MAX)) / 3 * 2)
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
