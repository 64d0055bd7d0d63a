//! The division of nim-values into rare and common ones.

use crate::heaps::Column;

/// A value is common if an odd number of its bits are in a mask, so two common values XOR to a
/// rare one. In some games the heap's parity counts as one more bit.
///
/// The mask's lowest bit follows from the others once the class is known. Dropping it gives a
/// value's *index*, which keeps the order within a class, and keeps XOR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SparseSpace {
    mask: usize,
    /// What an even and an odd heap add to the count of bits.
    parity: [u32; 2],
}

impl Default for SparseSpace {
    fn default() -> Self {
        Self { mask: 1, parity: [0, 0] }
    }
}

impl SparseSpace {
    #[inline(always)]
    pub fn is_common(self, heap: usize, value: usize) -> bool {
        ((value & self.mask).count_ones() + self.parity[heap % 2]) % 2 == 1
    }

    /// The bit that an index drops.
    #[inline(always)]
    fn pivot(self) -> usize {
        self.mask & self.mask.wrapping_neg()
    }

    #[inline(always)]
    pub fn index(self, value: usize) -> usize {
        let below = self.pivot() - 1;
        (value >> 1) & !below | value & below
    }

    /// The index of a value, if that is common at this heap.
    #[inline(always)]
    pub fn common_index(self, heap: usize, value: usize) -> Option<usize> {
        self.is_common(heap, value).then(|| self.index(value))
    }

    #[inline(always)]
    pub fn common_value(self, heap: usize, index: usize) -> usize {
        let spread = index + (index & !(self.pivot() - 1));
        spread | (self.pivot() * usize::from(!self.is_common(heap, spread)))
    }

    pub fn rare_value(self, heap: usize, index: usize) -> usize {
        self.common_value(heap, index) ^ self.pivot()
    }

    /// How many rare values are less than this common one.
    #[inline(always)]
    pub fn rare_below(self, common: usize) -> usize {
        common - self.index(common)
    }
}

/// How often each value has come, at even and at odd heaps.
#[derive(Default)]
pub(super) struct Histogram {
    counts: Vec<[i64; 2]>,
    counted: usize,
}

impl Histogram {
    /// The space in which the fewest heaps are rare. The heap's parity may be used if every split
    /// takes a number of stones with the same parity, `taken`.
    pub fn best_space(&mut self, values: &Column, taken: Option<usize>) -> SparseSpace {
        for heap in self.counted.max(1)..values.len() {
            let value = values.get(heap);
            if value >= self.counts.len() {
                self.counts.resize((value + 1).next_power_of_two(), [0; 2]);
            }
            self.counts[value][heap % 2] += 1;
        }
        self.counted = values.len();
        let surplus = walsh_hadamard(self.counts.clone());
        let by_parity = taken.map(|taken| [taken as u32 % 2, 1 - taken as u32 % 2]);
        let parities = [Some([0, 0]), by_parity].into_iter().flatten();
        let spaces = parities
            .flat_map(|parity| (1..surplus.len()).map(move |mask| SparseSpace { mask, parity }));
        let rare_surplus = |space: &SparseSpace| -> i64 {
            let halves = surplus[space.mask].iter().zip(space.parity);
            halves.map(|(surplus, flip)| if flip == 1 { -surplus } else { *surplus }).sum()
        };
        spaces.min_by_key(rare_surplus).unwrap_or_default()
    }
}

/// For each mask, how many more values have an even number of its bits than an odd number.
fn walsh_hadamard(mut counts: Vec<[i64; 2]>) -> Vec<[i64; 2]> {
    for bit in 0..counts.len().max(1).ilog2() {
        for block in counts.chunks_mut(2 << bit) {
            let (low, high) = block.split_at_mut(1 << bit);
            for (low, high) in low.as_flattened_mut().iter_mut().zip(high.as_flattened_mut()) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
    counts
}
