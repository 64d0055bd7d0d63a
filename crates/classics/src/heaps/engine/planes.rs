//! Recent heaps' values as one-hot bits, so that a vector instruction serves many heaps at once.
//!
//! Value v of heap n is bit v mod 8 of byte n in plane v / 8. ORing together runs of a plane from
//! several places gives, for each heap of a tile, the set of values that lie those distances
//! behind it. XORing each value with a constant changes the plane and reorders each byte's bits.

use std::ops::Range;

use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Result};

use crate::heaps::Column;

/// The heaps that are worked on at once.
pub(super) const TILE: usize = 128;

/// With more planes than this, one move at a time is faster.
pub(super) const MOST_PLANES: usize = 40;

/// For each heap of a tile, a set of eight consecutive values.
#[derive(Clone, Copy, Default)]
pub(super) struct Tile([u64; TILE / 8]);

impl Tile {
    #[inline(always)]
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytes))
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8; TILE] {
        bytemuck::cast_ref(&self.0)
    }

    /// Adds the values that lie each of `distances` behind the tile at the end of `plane`.
    #[inline(always)]
    pub fn gather(mut self, plane: &[u8], distances: &[usize]) -> Self {
        let last = plane.len() - TILE;
        for distance in distances {
            self = self.union(Self::from_bytes(&plane[last - distance..][..TILE]));
        }
        self
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..TILE / 8 {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }

    /// How many of the sets hold this value.
    #[inline(always)]
    pub fn count(self, value: usize) -> u32 {
        const EACH_BYTE: u64 = u64::MAX / 0xff;
        let sums: u64 = self.0.iter().map(|word| (word >> value) & EACH_BYTE).sum();
        (sums.wrapping_mul(EACH_BYTE) >> 56) as u32
    }

    /// Removes the least value of the first set that has one, and returns the set's place and it.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, usize)> {
        let number = self.0.iter().position(|&word| word != 0)?;
        let word = u64::from_le(self.0[number]);
        self.0[number] = (word & (word - 1)).to_le();
        let bit = word.trailing_zeros() as usize;
        Some((8 * number + bit / 8, bit % 8))
    }

    /// The same sets, after each value is XORed with `constant`, which is less than 8.
    #[inline(always)]
    pub fn xored(mut self, constant: usize) -> Self {
        for (bit, lacking) in [(1, lacking(1)), (2, lacking(2)), (4, lacking(4))] {
            // A shift of 0 changes nothing, and saves a branch.
            let shift = constant & bit;
            for word in &mut self.0 {
                *word = (*word & lacking) << shift | (*word & !lacking) >> shift;
            }
        }
        self
    }

    /// The union of eight tiles, after each value in tile c is XORed with c.
    #[inline(always)]
    pub fn union_of_xored([a, b, c, d, e, f, g, h]: [Self; 8]) -> Self {
        let low = a.merge::<1>(b).merge::<2>(c.merge::<1>(d));
        low.merge::<4>(e.merge::<1>(f).merge::<2>(g.merge::<1>(h)))
    }

    /// The union with `other`, after each value there is XORed with `BIT`.
    #[inline(always)]
    fn merge<const BIT: u32>(self, other: Self) -> Self {
        let lacking = lacking(BIT);
        self.combine(other, |own, other| own | (other & lacking) << BIT | (other >> BIT) & lacking)
    }
}

/// The places in each byte whose number lacks this bit: 0x55…, 0x33… or 0x0f….
const fn lacking(bit: u32) -> u64 {
    u64::MAX / ((1 << bit) + 1)
}

/// A window of heaps. Those before heap 0, and those not yet computed, have no value.
pub(super) struct Planes {
    bytes: MeteredVec<u8>,
    count: usize,
    window: Range<isize>,
    /// The heaps before this one have been entered.
    entered: usize,
}

impl Planes {
    pub fn new(budget: &Budget) -> Self {
        Self { bytes: MeteredVec::new(budget), count: 0, window: 0..0, entered: 0 }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Makes `count` planes cover the `history` heaps before the end of `values`, and all up to
    /// `end`. `entry` says what to hold for a heap and its value. Returns whether memory allowed it.
    pub fn cover(
        &mut self,
        values: &Column,
        (history, end): (usize, usize),
        count: usize,
        budget: &Budget,
        entry: impl Fn(usize, usize) -> Option<usize>,
    ) -> Result<bool> {
        let (mut from, to) = (values.len() as isize - history as isize, (end + TILE) as isize);
        if count != self.count || from < self.window.start || to > self.window.end {
            if history > values.len() / 2 {
                // Such a history may soon reach right back, and should not force a rebuild then.
                from = from.min(-(TILE as isize));
            }
            // An odd number of cache lines keeps the planes out of one another's cache sets.
            let span = ((to - from) as usize * 3 / 2).div_ceil(64) | 1;
            if (count * span * 64) as u64 > self.bytes.len() as u64 + budget.memory_left() / 2 {
                *self = Self::new(budget);
                return Ok(false);
            }
            self.bytes.truncate(0);
            self.bytes.resize(count * span * 64, 0)?;
            self.count = count;
            self.window = from..from + span as isize * 64;
            self.entered = from.max(0) as usize;
        }
        for heap in self.entered..values.len() {
            if let Some(value) = entry(heap, values.get(heap)) {
                self.enter(heap, value);
            }
        }
        self.entered = values.len();
        Ok(true)
    }

    #[inline(always)]
    fn place(&self, plane: usize, heap: isize) -> usize {
        let Range { start, end } = self.window;
        plane * (end - start) as usize + (heap - start) as usize
    }

    #[inline(always)]
    pub fn enter(&mut self, heap: usize, value: usize) {
        let place = self.place(value / 8, heap as isize);
        self.bytes[place] = 1 << (value % 8);
        self.entered = heap + 1;
    }

    /// Forgets the heaps from `heap` on.
    pub fn retract(&mut self, heap: usize) {
        for plane in 0..self.count {
            let wrong = self.place(plane, heap as isize)..self.place(plane, self.entered as isize);
            self.bytes[wrong].fill(0);
        }
        self.entered = heap;
    }

    /// One plane, up to the end of the tile that starts at heap `first`.
    #[inline(always)]
    pub fn through_tile(&self, plane: usize, first: usize) -> &[u8] {
        &self.bytes
            [self.place(plane, self.window.start)..self.place(plane, (first + TILE) as isize)]
    }
}
