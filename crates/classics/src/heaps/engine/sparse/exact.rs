//! One heap at a time, with no guess: for the stretches in which rare heaps keep coming.
//!
//! Every common option is a move that does not split, or a split with a rare part. So the least
//! common value that those miss is the nim-value, unless a smaller rare value is missed too.

use std::ops::Range;

use super::Sparse;
use crate::heaps::column::Cell;
use crate::heaps::engine::vectorised;

/// With this few values to look for, a vector search for each beats marking every split.
const FEW: usize = 16;

/// The values that a heap is known to have a move to.
pub(super) struct Options {
    heap: usize,
    seen: Vec<bool>,
    /// The splits with a smaller part below this have not been looked at.
    from: usize,
}

impl Sparse {
    /// Looks through the splits of a heap that leave only heaps in `values`. Heaps a little way
    /// ahead can be scanned on many threads, which leaves little for [`finish`](Self::finish).
    pub(super) fn scan<T: Cell>(&self, values: &[T], heap: usize) -> Options {
        let from = heap + 1 - values.len();
        let mut options = Options { heap, seen: vec![false; self.value_bound()], from };
        vectorised(
            #[inline(always)]
            || {
                for rest in self.moves.rests(heap) {
                    let up_to = |end| self.rare.partition_point(|&(part, _)| part < end);
                    let first = up_to((rest + 1).saturating_sub(values.len()));
                    for &(part, value) in &self.rare[first..up_to(rest).max(first)] {
                        if self.moves.may_split(rest, part) {
                            options.seen[value ^ values[rest - part].index()] = true;
                        }
                    }
                }
                if from > 1 {
                    self.least_missing(values, &mut options);
                }
            },
        );
        options
    }

    /// The nim-value of a scanned heap, once `values` holds all the heaps before it.
    pub(super) fn finish<T: Cell>(&self, values: &[T], mut options: Options) -> usize {
        options.seen.resize(self.value_bound(), false);
        vectorised(
            #[inline(always)]
            || {
                for value in self.moves.unsplit(values, options.heap) {
                    options.seen[value] = true;
                }
                self.mark(values, 1..options.from, &mut options);
                self.least_missing(values, &mut options)
            },
        )
    }

    /// No option reaches this, and some common value below it is not an option either.
    pub(super) fn value_bound(&self) -> usize {
        4 * (self.largest + 1).next_power_of_two()
    }

    #[inline(always)]
    fn mark<T: Cell>(&self, values: &[T], smaller: Range<usize>, options: &mut Options) {
        let seen = &mut options.seen[..];
        for splits in self.moves.splits(values, options.heap, smaller) {
            for value in splits.values() {
                seen[value.index()] = true;
            }
        }
    }

    /// The least value that is neither seen nor to be found among the splits.
    #[inline(always)]
    fn least_missing<T: Cell>(&self, values: &[T], options: &mut Options) -> usize {
        let (heap, mut from) = (options.heap, options.from);
        let unseen = (0..options.seen.len()).filter(|&value| !options.seen[value]);
        let (mut missing, mut common) = (Vec::new(), options.seen.len());
        for value in unseen {
            if self.space.is_common(heap, value) {
                common = value;
                break;
            }
            missing.push(value);
        }
        let mut stretch = 256;
        while missing.len() > FEW && from <= heap / 2 {
            self.mark(values, from..from + stretch, options);
            missing.retain(|&value| !options.seen[value]);
            (from, stretch) = (from + stretch, stretch + stretch / 4);
        }
        for value in missing {
            if !self.moves.some_split_is(value, values, heap, from) {
                return value;
            }
            options.seen[value] = true;
        }
        common
    }
}
