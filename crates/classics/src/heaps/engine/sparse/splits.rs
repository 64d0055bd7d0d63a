//! The moves of a game that splits heaps, arranged for scanning.

use std::ops::Range;

use crate::heaps::HeapRule;
use crate::heaps::column::Cell;
use crate::heaps::rule::{Family, NOTHING, ONE_HEAP, TWO_HEAPS};

/// The splits that are compared with a value before asking whether one matched.
const RUN: usize = 128;

/// Each list holds numbers of stones that may be taken, rising.
pub(super) struct Moves {
    leaving_nothing: Vec<usize>,
    pub(super) leaving_one: Vec<usize>,
    pub(super) leaving_two: Vec<usize>,
    pub(super) most_taken: usize,
    equal_parts: bool,
}

impl Moves {
    pub fn new(rule: &HeapRule) -> Self {
        let digits =
            if let Family::Octal(digits) = &rule.family { &**digits } else { &[TWO_HEAPS] };
        let with = |bit: u8| (0..digits.len()).filter(|&k| digits[k] & bit != 0).collect();
        Self {
            leaving_nothing: with(NOTHING),
            leaving_one: with(ONE_HEAP),
            leaving_two: with(TWO_HEAPS),
            most_taken: digits.len() - 1,
            equal_parts: rule.family != Family::Grundy,
        }
    }

    /// The parity of the stones that a split takes, if that is always the same.
    pub fn split_parity(&self) -> Option<usize> {
        let parity = self.leaving_two.first()? % 2;
        self.leaving_two.iter().all(|taken| taken % 2 == parity).then_some(parity)
    }

    /// The values after the moves that do not split.
    #[inline(always)]
    pub fn unsplit<T: Cell>(&self, values: &[T], heap: usize) -> impl Iterator<Item = usize> {
        let one = self.leaving_one.iter().take_while(move |&&taken| taken < heap);
        let nothing = self.leaving_nothing.contains(&heap).then_some(0);
        one.map(move |taken| values[heap - taken].index()).chain(nothing)
    }

    /// The splits of a heap whose smaller part is in `smaller`, for each number that may be taken.
    #[inline(always)]
    pub fn splits<'a, T>(
        &'a self,
        values: &'a [T],
        heap: usize,
        smaller: Range<usize>,
    ) -> impl Iterator<Item = Splits<'a, T>> {
        self.rests(heap).filter_map(move |rest| {
            let end = smaller.end.min((rest + 1 + usize::from(self.equal_parts)) / 2);
            (smaller.start < end).then(|| Splits {
                smaller: &values[smaller.start..end],
                larger: &values[rest + 1 - end..=rest - smaller.start],
            })
        })
    }

    /// The numbers of stones that may be left to split.
    #[inline(always)]
    pub fn rests(&self, heap: usize) -> impl Iterator<Item = usize> {
        self.leaving_two.iter().filter_map(move |&taken| heap.checked_sub(taken))
    }

    /// Whether `part` may be split off `rest`, given that it is smaller.
    #[inline(always)]
    pub fn may_split(&self, rest: usize, part: usize) -> bool {
        self.equal_parts || 2 * part != rest
    }

    /// Whether a split whose smaller part is at least `from` is worth `value`.
    #[inline(always)]
    pub fn some_split_is<T: Cell>(
        &self,
        value: usize,
        values: &[T],
        heap: usize,
        mut from: usize,
    ) -> bool {
        let Ok(value) = T::try_from(value as u32) else { return false };
        // Every amount is tried on each stretch, since the value may come from only one amount.
        let mut stretch = 8 * RUN;
        while from <= heap / 2 {
            for splits in self.splits(values, heap, from..from + stretch) {
                if splits.include(value) {
                    return true;
                }
            }
            (from, stretch) = (from + stretch, 2 * stretch);
        }
        false
    }
}

/// The values of both parts of some splits. The first of one goes with the last of the other.
pub(super) struct Splits<'a, T> {
    smaller: &'a [T],
    larger: &'a [T],
}

impl<T: Cell> Splits<'_, T> {
    #[inline(always)]
    pub fn values(&self) -> impl Iterator<Item = T> {
        self.smaller.iter().zip(self.larger.iter().rev()).map(|(&a, &b)| a ^ b)
    }

    #[inline(always)]
    fn include(&self, value: T) -> bool {
        let (runs, smaller) = self.smaller.as_chunks::<RUN>();
        let (larger, partner_runs) = self.larger.as_rchunks::<RUN>();
        for (run, partners) in runs.iter().zip(partner_runs.iter().rev()) {
            // No early exit, so that this is vectorised.
            let mut found = false;
            for place in 0..RUN {
                found |= run[place] ^ partners[RUN - 1 - place] == value;
            }
            if found {
                return true;
            }
        }
        Splits { smaller, larger }.values().any(|split| split == value)
    }
}
