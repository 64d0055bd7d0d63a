//! Hints to the processor and the system. None changes what any memory holds.
#![allow(unsafe_code, reason = "neither hint has a safe form")]

/// Starts to fetch something into the cache, so that several misses overlap.
#[inline(always)]
pub fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(_item).cast(), _MM_HINT_T0);
    }
}

/// Asks for huge pages under a table with random access, before it is first written. That saves
/// most of the time spent on page faults and TLB misses.
pub(crate) fn use_large_pages<T>(_table: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 2 << 20;
        let (start, bytes) = (_table.as_ptr().cast::<u8>(), size_of_val(_table));
        let skipped = start.align_offset(PAGE);
        if let Some(whole @ PAGE..) = bytes.checked_sub(skipped).map(|rest| rest / PAGE * PAGE) {
            // SAFETY: the range lies within the table. If the advice is refused, nothing changes.
            unsafe {
                libc::madvise(start.add(skipped).cast_mut().cast(), whole, libc::MADV_HUGEPAGE)
            };
        }
    }
}
