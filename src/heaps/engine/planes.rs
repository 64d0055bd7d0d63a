//! Recent heaps' values as one-hot bits, so that a vector instruction combines many heaps at once.
//!
//! Value v of heap n is bit v mod 8 of byte n in plane v / 8. ORing together 64 bytes of a plane
//! from several places gives, for each of 64 heaps, the set of values that lie those distances
//! behind it. XORing each value with a constant changes the plane and reorders each byte's bits.

use std::iter::successors;
use std::ops::Range;

use crate::budget::MeteredVec;
use crate::heaps::Column;
use crate::{Budget, Result};

/// The heaps that are worked on at once.
pub(super) const TILE: usize = 64;

/// With more planes than this, one move at a time is faster.
pub(super) const MOST_PLANES: usize = 40;

/// For each heap of a tile, a set of eight consecutive values.
#[derive(Clone, Copy, Default)]
pub(super) struct Tile([u64; TILE / 8]);

impl Tile {
    #[inline(always)]
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytes))
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8; TILE] {
        bytemuck::cast_ref(&self.0)
    }

    /// Adds the values that lie each of `distances` behind the tile at the end of `plane`.
    #[inline(always)]
    pub(super) fn gather(mut self, plane: &[u8], distances: &[usize]) -> Self {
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
    fn union(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }

    /// How many values all the sets hold.
    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Each value in each set, after the place of its heap in the tile.
    #[inline(always)]
    pub(super) fn members(self) -> impl Iterator<Item = (usize, usize)> {
        self.0.into_iter().enumerate().flat_map(|(number, word)| {
            let rests =
                successors(Some(u64::from_le(word)), |rest| Some(rest & rest.wrapping_sub(1)));
            let bits =
                rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize);
            bits.map(move |bit| (8 * number + bit / 8, bit % 8))
        })
    }

    /// The union of eight tiles, after each value in tile c is XORed with c.
    #[inline(always)]
    pub(super) fn untwist([a, b, c, d, e, f, g, h]: [Self; 8]) -> Self {
        let low = a.merge::<1>(b).merge::<2>(c.merge::<1>(d));
        low.merge::<4>(e.merge::<1>(f).merge::<2>(g.merge::<1>(h)))
    }

    /// The union with `other`, after each value there is XORed with `BIT`.
    #[inline(always)]
    fn merge<const BIT: u32>(self, other: Self) -> Self {
        // The places in each byte whose number lacks that bit: 0x55…, 0x33… or 0x0f….
        let lacking = const { u64::MAX / ((1 << BIT) + 1) };
        self.combine(other, |own, other| own | (other & lacking) << BIT | (other >> BIT) & lacking)
    }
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
    pub(super) fn new(budget: &Budget) -> Self {
        Self { bytes: MeteredVec::new(budget), count: 0, window: 0..0, entered: 0 }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Makes `count` planes cover the `history` heaps before the end of `values`, and all up to
    /// `end`. `entry` says what to hold for a heap and its value. Returns whether memory allowed it.
    pub(super) fn cover(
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
    pub(super) fn enter(&mut self, heap: usize, value: usize) {
        let place = self.place(value / 8, heap as isize);
        self.bytes[place] = 1 << (value % 8);
        self.entered = heap + 1;
    }

    /// Forgets the heaps from `heap` on.
    pub(super) fn retract(&mut self, heap: usize) {
        for plane in 0..self.count {
            let wrong = self.place(plane, heap as isize)..self.place(plane, self.entered as isize);
            self.bytes[wrong].fill(0);
        }
        self.entered = heap;
    }

    /// One plane, up to the end of the tile that starts at heap `first`.
    #[inline(always)]
    pub(super) fn through_tile(&self, plane: usize, first: usize) -> &[u8] {
        &self.bytes
            [self.place(plane, self.window.start)..self.place(plane, (first + TILE) as isize)]
    }
}
