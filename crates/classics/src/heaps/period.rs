//! Finding where a column of values repeats, and proving that it always will.

use turnwise_core::arithmetic::divisors;

use super::rule::Family;
use super::{Column, HeapRule, Period};

#[doc(hidden)]
impl Period {
    /// The heap of the first round, or before it, that has the same value as `heap`.
    #[inline]
    pub fn fold(self, heap: u64) -> u64 {
        heap.checked_sub(self.start).map_or(heap, |past| self.start + past % self.length)
    }

    /// The period that the values prove, where t is the most that a move takes.
    ///
    /// If no move splits, a value depends only on the t before it, so t values that come again are
    /// enough. Otherwise they must be nim-values, and g(n + p) = g(n) must hold for all
    /// e ≤ n < 2e + p + t (Guy and Smith). In an octal game heap 0 takes no part in either
    /// proof, since leaving nothing is a different move from leaving a heap.
    pub(super) fn proved(rule: &HeapRule, values: &Column) -> Option<Self> {
        let most = usize::try_from(rule.most_taken()?).ok()?;
        let room = values.len().checked_sub(most)?;
        // In both cases, this is the most that e + p can be.
        let from = if rule.splits() { room / 2 } else { room.min(values.len().checked_sub(1)?) };
        let floor = usize::from(matches!(rule.family, Family::Octal(_)));
        let length = nearest_repeat(values, floor, from)?;
        Some(Self::with_earliest_start(values, from - length, length, true))
    }

    /// The period that holds over the last half of the values, and comes three times there.
    pub(super) fn observed(values: &Column) -> Option<Self> {
        let half = values.len() / 2;
        let from = half + (values.len() - half) / 3;
        let length = nearest_repeat(values, half, from)?;
        Some(Self::with_earliest_start(values, from - length, length, false))
            .filter(|period| period.start <= half as u64)
    }

    /// The least period of `coarser`, whose values are a function of those that have this period.
    pub(super) fn reduced_for(self, coarser: &Column) -> Self {
        let (start, length, width) = (self.start as usize, self.length as usize, coarser.width());
        let round = &coarser.bytes()[start * width..][..length * width];
        let mut shifts = divisors(self.length).into_iter().map(|d| d as usize);
        let least = shifts.find(|shift| round.starts_with(&round[shift * width..]));
        Self::with_earliest_start(coarser, start, least.unwrap_or(length), self.proved)
    }

    /// A period that holds from heap `known`, with the earliest start.
    fn with_earliest_start(values: &Column, known: usize, length: usize, proved: bool) -> Self {
        let breaks = |&heap: &usize| values.get(heap) != values.get(heap + length);
        let start = (0..known).rfind(breaks).map_or(0, |heap| heap + 1);
        Self { start: start as u64, length: length as u64, proved }
    }
}

/// The least shift at which the values from heap `from` on also appear earlier, at or after heap
/// `floor`. It takes linear time and no memory.
fn nearest_repeat(values: &Column, floor: usize, from: usize) -> Option<usize> {
    let (bytes, width) = (values.bytes(), values.width());
    let (tail, floor) = (&bytes[from * width..], floor * width);
    // Looking for just the start of the tail is usually enough; each false match lengthens that.
    let (mut before, mut probe) = (from * width, 256usize);
    loop {
        let head = &tail[..tail.len().min(probe)];
        let earlier = bytes.get(floor..(before + head.len()).checked_sub(1)?)?;
        let found = floor + memchr::memmem::rfind(earlier, head)?;
        if found.is_multiple_of(width) && bytes[found..].starts_with(tail) {
            return Some(from - found / width);
        }
        (before, probe) = (found, probe.saturating_mul(4));
    }
}
