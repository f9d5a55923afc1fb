//! Asking for memory before it is needed.

#![allow(unsafe_code)]

/// Starts to bring `item` into the cache, on the processors that have an instruction for it.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[allow(unused_variables, reason = "WebAssembly has no such instruction")]
    let address = std::ptr::from_ref(item);

    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the build enables SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }

    // The intrinsic is not stable. This is "preload for a load, into level 1, to be kept".
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit Arm has the instruction. It never faults, and changes no register.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address,
            options(nostack, preserves_flags, readonly),
        );
    }
}
