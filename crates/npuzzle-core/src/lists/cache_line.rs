//! Comparing a cache line, by the processor's own instructions where it has them.

#![allow(unsafe_code)]

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(super) use portable_places_of as places_of;

/// A bit for each of `words` that equals `wanted`.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
pub(super) fn places_of(words: &[u32; 8], wanted: u32) -> u8 {
    use std::arch::x86_64 as x86;

    let [low, high]: [x86::__m128i; 2] = bytemuck::cast(*words);
    // SAFETY: the build enables SSE2, and these instructions touch no memory.
    unsafe {
        let wanted = x86::_mm_set1_epi32(wanted.cast_signed());
        let (low, high) = (x86::_mm_cmpeq_epi32(low, wanted), x86::_mm_cmpeq_epi32(high, wanted));
        let halves = x86::_mm_packs_epi32(low, high);
        x86::_mm_movemask_epi8(x86::_mm_packs_epi16(halves, halves)) as u8
    }
}

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
pub(super) fn portable_places_of(words: &[u32; 8], wanted: u32) -> u8 {
    (0..8).fold(0, |places, place| places | u8::from(words[place] == wanted) << place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_comparisons_find_every_pattern_of_places() {
        for places in 0..=u8::MAX {
            let words = std::array::from_fn(|place| u32::MAX - 1 + u32::from(places >> place & 1));
            assert_eq!(places_of(&words, u32::MAX), places);
            assert_eq!(portable_places_of(&words, u32::MAX), places);
        }
    }
}
