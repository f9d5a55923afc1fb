//! Zeroed memory for tables.

use memmap2::MmapMut;

use crate::run::StopReason;

/// Memory straight from the system, in huge pages where it has them: tables are read at random, and
/// small pages would miss the address cache on nearly every read.
pub(crate) fn allocate(bytes: usize) -> Result<MmapMut, StopReason> {
    let pages = MmapMut::map_anon(bytes).map_err(|_| StopReason::Memory)?;
    // Only advice: without it the memory is slower, and still right.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
