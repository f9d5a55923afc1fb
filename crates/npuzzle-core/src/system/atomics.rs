//! Large tables that several threads write at once.

#![allow(unsafe_code)]

use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

use super::pages::Pages;
use crate::run::StopReason;

/// Atomic words in [`Pages`].
pub(crate) struct AtomicWords {
    words: NonNull<[AtomicU64]>,
    _owner: Pages,
}

// SAFETY: it owns the words, and hands them out only as atomics.
unsafe impl Send for AtomicWords {}
// SAFETY: likewise.
unsafe impl Sync for AtomicWords {}

impl AtomicWords {
    pub fn zeroed(count: usize) -> Result<Self, StopReason> {
        // One word more leaves room to align them where an atomic needs more than an integer does.
        let bytes = count.saturating_add(1).checked_mul(size_of::<AtomicU64>());
        let mut pages = Pages::zeroed(bytes.ok_or(StopReason::Memory)?)?;
        // SAFETY: any eight bytes are an `AtomicU64`.
        let (_, words, _) = unsafe { pages.align_to_mut::<AtomicU64>() };
        Ok(Self { words: NonNull::from(&mut words[..count]), _owner: pages })
    }
}

impl Deref for AtomicWords {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the pages live as long as `self`, do not move with it, and have no other user.
        unsafe { self.words.as_ref() }
    }
}
