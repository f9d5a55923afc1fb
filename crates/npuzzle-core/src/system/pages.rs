//! Zeroed memory for large tables.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::run::StopReason;

/// The size of a huge page on the usual processors.
pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// Bytes that are read at random. They lie in huge pages where the system has them, because small
/// pages would miss the address cache on nearly every read. They are aligned for any integer.
#[derive(Debug)]
pub(crate) enum Pages {
    Mapped(MmapMut),
    /// The words, and how many of their bytes count.
    Heap(Vec<u64>, usize),
}

impl Pages {
    /// Small sizes come from the heap, and so do all on a system that maps no memory.
    pub fn zeroed(bytes: usize) -> Result<Self, StopReason> {
        if bytes >= HUGE_PAGE
            && let Ok(mapping) = MmapMut::map_anon(bytes)
        {
            // Only advice: without it the memory is slower, and still right.
            #[cfg(target_os = "linux")]
            let _ = mapping.advise(memmap2::Advice::HugePage);
            return Ok(Self::Mapped(mapping));
        }
        let words = bytemuck::allocation::try_zeroed_vec(bytes.div_ceil(size_of::<u64>()));
        Ok(Self::Heap(words.map_err(|()| StopReason::Memory)?, bytes))
    }

    /// Checks that the system has so many bytes to give, without touching them.
    pub fn probe(bytes: usize) -> Result<(), StopReason> {
        if MmapMut::map_anon(bytes).is_err() {
            let mut room = Vec::<u8>::new();
            room.try_reserve_exact(bytes).map_err(|_| StopReason::Memory)?;
            // An allocation that is never used could be optimised away.
            std::hint::black_box(room);
        }
        Ok(())
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(mapping) => mapping,
            Self::Heap(words, bytes) => &bytemuck::cast_slice(words)[..*bytes],
        }
    }
}

impl DerefMut for Pages {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Mapped(mapping) => mapping,
            Self::Heap(words, bytes) => &mut bytemuck::cast_slice_mut(words)[..*bytes],
        }
    }
}
