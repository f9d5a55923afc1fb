//! The stages of expanding a batch, eight lanes at a time.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::tables::MAX_GROUPS;
use super::vector::{
    Vector, add, and, each_lane, first_lanes, load, look_up_bytes, look_up_words, or, parts, splat,
    spread_byte, store,
};
use super::{
    BATCH, BLANK_SHIFT, CELL_WORDS, Columns, DEPTH_SHIFT, LANES, MARKS_SHIFT, POSITION, SUMMARIES,
    TRAIL, WORDS,
};
use crate::system::prefetch::prefetch;
use crate::tiles::optimal::kernels::stack::Batch;
use crate::tiles::optimal::packed_moves::PackedMoves;

/// A candidate's seventh word. Its bytes are: the cell that the tile leaves, the cell that it
/// enters, its slot, and where the tables of the view to ask first begin. The high half is the candidate's ceiling.
const MOVE: usize = WORDS;

const ESTIMATE: i64 = (1 << MARKS_SHIFT) - 1;

impl Columns<'_> {
    /// See [`Stack::expand`](crate::tiles::optimal::kernels::stack::Stack::expand).
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,bmi2,popcnt")]
    pub fn expand(&mut self, most: usize, ceilings: &[i16], goals: &mut Vec<PackedMoves>) -> Batch {
        let expanded = most.min(BATCH);
        self.make_room();
        self.height -= expanded;
        self.read_rows(expanded, ceilings);
        let generated = self.list_moves(expanded, goals);
        self.slide_tiles(generated);
        let mut count = generated;
        let views = self.tables.tier.viewpoints.len();
        for turn in 0..views {
            self.place_tiles(count, turn);
            self.read_entries(count);
            count = self.keep_within_ceilings(count, turn + 1 == views);
        }
        for &position in &self.stack[POSITION][self.height..][..count] {
            prefetch(&self.tables.tier.automaton.rows[position as u32 as usize]);
        }
        self.height += count;
        Batch { expanded, generated }
    }

    #[inline(always)]
    fn read_rows(&mut self, count: usize, ceilings: &[i16]) {
        let automaton = &self.tables.tier.automaton.rows[..];
        for (index, &position) in (0..BATCH).zip(&self.stack[POSITION][self.height..][..count]) {
            [self.rows[0][index], self.rows[1][index]] = cast(automaton[position as u32 as usize]);
            let depth = usize::from((position >> DEPTH_SHIFT) as u16);
            self.rows[2][index] = (ceilings[depth + 1] as u64) << 32;
        }
    }

    /// Makes a candidate of each move that the automaton accepts, and counts them.
    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,bmi2,popcnt")]
    fn list_moves(&mut self, count: usize, goals: &mut Vec<PackedMoves>) -> usize {
        let columns = self.tables.tier.family.size.columns() as i64;
        let mut listed = 0;
        for first in (0..count).step_by(LANES) {
            let (lanes, at) = (first_lanes(count - first), self.height + first);
            let mut node = [splat(0); WORDS + 1];
            (0..WORDS).for_each(|word| node[word] = load(&self.stack[word], at));
            let (trail, position) = (node[TRAIL], node[POSITION]);

            let goal_lanes = _mm512_mask_testn_epi64_mask(lanes, node[SUMMARIES], splat(ESTIMATE));
            if goal_lanes != 0 {
                self.note_goals(at, goal_lanes, goals);
            }

            let blank = _mm512_srli_epi64::<BLANK_SHIFT>(position);
            // The view with the greater estimate is the likelier to drop a move.
            let estimates = [node[SUMMARIES], _mm512_srli_epi64::<16>(node[SUMMARIES])]
                .map(|summary| and(summary, splat(ESTIMATE)));
            let view = _mm512_maskz_mov_epi64(
                _mm512_cmplt_epu64_mask(estimates[0], estimates[1]),
                splat(32 << 24),
            );
            let known = or(or(view, load(&self.rows[2], first)), _mm512_slli_epi64::<8>(blank));
            let depth = and(_mm512_srli_epi64::<DEPTH_SHIFT>(position), splat(0xFFFF));
            let stateless = and(position, splat(!0 << DEPTH_SHIFT));
            for (step, offset) in [-columns, columns, -1, 1].into_iter().enumerate() {
                let half = load(&self.rows[step / 2], first);
                let state = and(
                    _mm512_srlv_epi64(half, splat(32 * (step as i64 % 2))),
                    splat(u32::MAX.into()),
                );
                let accepted = _mm512_mask_test_epi64_mask(lanes, state, state);
                node[TRAIL] =
                    or(trail, _mm512_srlv_epi64(splat((step as i64) << 62), add(depth, depth)));
                node[POSITION] =
                    add(or(stateless, state), splat(offset << BLANK_SHIFT | 1 << DEPTH_SHIFT));
                node[MOVE] = add(or(known, blank), splat(offset));
                for (column, word) in self.candidates.iter_mut().zip(node) {
                    store(column, listed, _mm512_maskz_compress_epi64(accepted, word));
                }
                listed += accepted.count_ones() as usize;
            }
        }
        listed
    }

    #[cold]
    fn note_goals(&self, first: usize, lanes: u8, goals: &mut Vec<PackedMoves>) {
        goals.extend((0..LANES).filter(|lane| lanes >> lane & 1 == 1).map(|lane| {
            let depth = (self.stack[POSITION][first + lane] >> DEPTH_SHIFT) as u16;
            PackedMoves::new(depth.into(), self.stack[TRAIL][first + lane])
        }));
    }

    /// Moves each candidate's tile, and notes which it is.
    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,bmi2,popcnt")]
    fn slide_tiles(&mut self, count: usize) {
        for first in (0..count).step_by(LANES) {
            let step = load(&self.candidates[MOVE], first);
            let (from, to) = (spread_byte(step, 0), spread_byte(step, 1));
            let mut slots = splat(0);
            for word in 0..CELL_WORDS {
                let cells = load(&self.candidates[word], first);
                let moved = _mm512_cmpeq_epi8_mask(cells, from);
                store(&mut self.candidates[word], first, _mm512_mask_mov_epi8(cells, moved, to));
                let numbers = std::array::from_fn(|byte| (8 * word + byte) as u8);
                slots = _mm512_mask_mov_epi8(slots, moved, splat(i64::from_le_bytes(numbers)));
            }
            let slot = _mm512_sad_epu8(slots, splat(0));
            store(&mut self.candidates[MOVE], first, or(step, _mm512_slli_epi64::<16>(slot)));
        }
    }

    /// Finds the placement of each moved tile's pattern, in the view whose turn it is.
    ///
    /// The bytes of a lookup are: the view's cell that the tile leaves, the one that it enters, its
    /// group, and where the view's tables begin.
    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,bmi2,popcnt")]
    fn place_tiles(&mut self, count: usize, turn: usize) {
        let tables = &self.tables;
        let lane_starts: Vector = cast(std::array::from_fn::<u8, 64, _>(|byte| byte as u8 & !7));
        for first in (0..count).step_by(LANES) {
            let step = load(&self.candidates[MOVE], first);
            let start = _mm512_xor_si512(spread_byte(step, 3), _mm512_set1_epi8(32 * turn as i8));
            let groups = look_up_bytes(tables.group_of, or(step, start));
            let group = _mm512_srli_epi64::<16>(groups);

            let sources = or(look_up_words(tables.sources, group), lane_starts);
            let cells = |word: usize| load(&self.candidates[word], first);
            let near = _mm512_permutex2var_epi8(cells(0), sources, cells(1));
            let cells =
                _mm512_mask_permutexvar_epi8(near, _mm512_movepi8_mask(sources), sources, cells(2));
            let images = look_up_bytes(tables.images, or(cells, start));
            store(&mut self.parts, first, parts(or(images, look_up_words(tables.paddings, group))));

            let ends = look_up_bytes(tables.images, or(step, start));
            let lookup = _mm512_mask_mov_epi8(ends, each_lane(1 << 2), groups);
            store(&mut self.lookups, first, _mm512_mask_mov_epi8(lookup, each_lane(1 << 3), start));
        }
    }

    #[inline(always)]
    fn read_entries(&mut self, count: usize) {
        let group = |lookup: u64| &self.tables.groups[(lookup >> 16) as usize % MAX_GROUPS];
        let lookups = || self.lookups[..count].iter().zip(&self.parts);
        for ((&lookup, &parts), set_places) in lookups().zip(&mut self.set_places) {
            *set_places = group(lookup).places.of_set(parts as u32);
            prefetch(*set_places);
        }
        let outputs = self.entries.iter_mut().zip(&mut self.bits);
        for (((&lookup, &parts), set_places), (entry, bit)) in
            lookups().zip(&self.set_places).zip(outputs)
        {
            let (group, place) = (group(lookup), set_places.with_blank((lookup as u8).into()));
            (*entry, *bit) =
                (&group.marks[(parts >> 32) as usize * group.row_bytes + place / 8], place as u8);
            prefetch(*entry);
        }
        for (entry, bit) in self.entries[..count].iter().zip(&mut self.bits) {
            *bit = **entry >> (*bit % 8);
        }
    }

    /// Updates each candidate's summary and drops those that go too far. After the last view, the
    /// rest go on the stack. Returns their number.
    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,bmi2,popcnt")]
    fn keep_within_ceilings(&mut self, count: usize, is_last: bool) -> usize {
        let mut kept = 0;
        for first in (0..count).step_by(LANES) {
            let mut node = [splat(0); WORDS + 1];
            (0..=WORDS).for_each(|word| node[word] = load(&self.candidates[word], first));
            let lookup = load(&self.lookups, first);
            let bits = std::array::from_fn(|lane| self.bits[first..][..LANES][lane]);
            let bits = _mm512_cvtepu8_epi64(_mm_cvtsi64_si128(i64::from_le_bytes(bits)));
            let is_marked = _mm512_test_epi64_mask(bits, splat(1));

            let mark = look_up_words(self.tables.mark_bits, _mm512_srli_epi64::<16>(lookup));
            let has_changed = is_marked ^ _mm512_test_epi64_mask(node[SUMMARIES], mark);
            let (from, to) =
                (and(lookup, splat(0xFF)), and(_mm512_srli_epi64::<8>(lookup), splat(0xFF)));
            // The opposite of `pdb::rises`.
            let has_fallen = has_changed ^ _mm512_cmplt_epu64_mask(to, from);

            // A view's tables start at 32 times its number, and its summary at 16 times.
            let shift = and(_mm512_srli_epi64::<25>(lookup), splat(16));
            let one = _mm512_sllv_epi64(splat(1), shift);
            let marked = _mm512_mask_xor_epi64(node[SUMMARIES], has_changed, node[SUMMARIES], mark);
            node[SUMMARIES] = _mm512_mask_sub_epi64(add(marked, one), has_fallen, marked, one);
            let estimate = and(_mm512_srlv_epi64(node[SUMMARIES], shift), splat(ESTIMATE));
            let ceiling = _mm512_srai_epi64::<32>(node[MOVE]);
            let is_kept =
                _mm512_mask_cmple_epi64_mask(first_lanes(count - first), estimate, ceiling);

            let kept_of = |word| _mm512_maskz_compress_epi64(is_kept, word);
            if is_last {
                let columns = self.stack.iter_mut().zip(node);
                columns.for_each(|(column, word)| store(column, self.height + kept, kept_of(word)));
            } else {
                let columns = self.candidates.iter_mut().zip(node);
                columns.for_each(|(column, word)| store(column, kept, kept_of(word)));
            }
            kept += is_kept.count_ones() as usize;
        }
        kept
    }
}
