//! Choosing, at run time, the vector instructions that this processor has.

#![allow(unsafe_code)]

use super::portable::{Kernel, TileLookups};
use super::stack::{NodeStack, Stack};
use crate::tiles::optimal::node::Node;
use crate::tiles::optimal::tier::Tier;
use crate::tiles::tables::Placement;

/// The placements that are split at one time.
pub(crate) const LANES: usize = 4;

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instructions(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Instructions {
    pub const PORTABLE: Self = Self(Kind::Portable);

    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::PORTABLE)
    }

    /// Every set that this processor has, the fastest last.
    pub fn available() -> Vec<Self> {
        let sets = [
            (Self::PORTABLE, true),
            #[cfg(target_arch = "x86_64")]
            (
                Self(Kind::Avx2),
                is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2"),
            ),
            #[cfg(target_arch = "x86_64")]
            (
                Self(Kind::Avx512),
                is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vbmi")
                    && is_x86_feature_detected!("popcnt"),
            ),
        ];
        // Each set needs those before it too.
        sets.into_iter().map_while(|(set, is_present)| is_present.then_some(set)).collect()
    }

    /// The fastest stack for these instructions.
    pub(crate) fn stack<'a>(
        self,
        tier: &'a Tier,
        tile_lookups: &'a TileLookups<'a>,
    ) -> Box<dyn Stack + 'a> {
        #[cfg(target_arch = "x86_64")]
        if self.0 == Kind::Avx512 {
            return Box::new(avx512::WideStack(super::avx512::Columns::new(tier)));
        }
        Box::new(NodeStack::new(Kernel::new(tier, tile_lookups, self)))
    }

    /// Runs [`Kernel::expand_with`] as compiled for these instructions.
    pub(crate) fn expand(
        self,
        kernel: &mut Kernel<'_>,
        parents: &[Node],
        ceilings: &[i16],
        children: &mut Vec<Node>,
    ) -> usize {
        match self.0 {
            Kind::Portable => kernel.expand_with(parents, ceilings, children, |lanes| {
                lanes
                    .map(|cells| Placement(cells).parts())
                    .map(|parts| [parts.occupied, parts.order])
            }),
            // SAFETY: only `available` makes these kinds, after finding the features that `expand` needs.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 | Kind::Avx512 => unsafe {
                avx2::expand(kernel, parents, ceilings, children)
            },
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use super::super::avx512::Columns;
    use super::super::stack::{Batch, Stack};
    use super::Node;
    use crate::tiles::optimal::packed_moves::PackedMoves;

    pub struct WideStack<'a>(pub Box<Columns<'a>>);

    impl Stack for WideStack<'_> {
        fn height(&self) -> usize {
            self.0.height()
        }

        fn push(&mut self, node: &Node) {
            self.0.push(node);
        }

        fn expand(&mut self, most: usize, ceilings: &[i16], goals: &mut Vec<PackedMoves>) -> Batch {
            // SAFETY: only `Instructions::stack` makes this stack, and only for `Kind::Avx512`, for
            // which `available` has found the features that `expand` needs.
            unsafe { self.0.expand(most, ceilings, goals) }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Kernel, LANES, Node};

    #[target_feature(enable = "avx2,bmi2")]
    pub fn expand(
        kernel: &mut Kernel<'_>,
        parents: &[Node],
        ceilings: &[i16],
        children: &mut Vec<Node>,
    ) -> usize {
        kernel.expand_with(parents, ceilings, children, |lanes| parts(lanes))
    }

    /// The occupied cells and the order of four placements.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn parts(placements: [u64; LANES]) -> [[u32; 2]; LANES] {
        let cells: __m256i = bytemuck::cast(placements);

        // Each byte counts the earlier bytes that are greater. A true comparison gives -1.
        let (mut earlier, mut digits) = (cells, _mm256_setzero_si256());
        for _ in 1..8 {
            earlier = _mm256_slli_epi64::<8>(earlier);
            digits = _mm256_sub_epi8(digits, _mm256_cmpgt_epi8(earlier, cells));
        }
        // The weights 0! to 7!, as a factor within each pair times a factor for the pair.
        let within_pairs = _mm256_set1_epi64x(i64::from_le_bytes([1, 1, 1, 3, 1, 5, 1, 7]));
        let of_pairs = _mm256_set1_epi64x(1 | 2 << 16 | 24 << 32 | 720 << 48);
        let orders = _mm256_madd_epi16(_mm256_maddubs_epi16(digits, within_pairs), of_pairs);

        // A shift by more than 31 gives zero, so absent tiles add nothing.
        let (mut rest, mut sets) = (cells, _mm256_setzero_si256());
        for _ in 0..4 {
            let cell = _mm256_and_si256(rest, _mm256_set1_epi32(0xFF));
            sets = _mm256_or_si256(sets, _mm256_sllv_epi32(_mm256_set1_epi32(1), cell));
            rest = _mm256_srli_epi32::<8>(rest);
        }

        // Both results are in two halves a placement. Sets end in the low half, orders in the high.
        let sets = _mm256_or_si256(sets, _mm256_srli_epi64::<32>(sets));
        let orders = _mm256_add_epi32(orders, _mm256_slli_epi64::<32>(orders));
        bytemuck::cast(_mm256_blend_epi32::<0b1010_1010>(sets, orders))
    }
}
