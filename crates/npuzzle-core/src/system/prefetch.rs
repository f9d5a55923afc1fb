//! Asking for memory before it is needed.

#![allow(unsafe_code)]

/// Starts to bring `item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    cfg_select! {
        all(target_arch = "x86_64", target_feature = "sse2") => {
            use std::arch::x86_64 as x86;
            // SAFETY: the build enables SSE, and a prefetch changes nothing that a program can see.
            unsafe { x86::_mm_prefetch::<{ x86::_MM_HINT_T0 }>(std::ptr::from_ref(item).cast()) }
        }
        _ => {
            std::hint::black_box(item);
        }
    }
}
