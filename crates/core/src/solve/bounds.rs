//! Alpha-beta's transposition table: bounds on the values of some positions. When it is full it
//! replaces those that took least work, which costs time and never an answer. So it solves games
//! in memory that a table of every value would overflow.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU8;

use rustc_hash::FxBuildHasher;

use crate::budget::{Lease, MeteredVec};
use crate::{Budget, Result, hints};

/// Past this size, a table grows only once it has been written over many times.
const LARGE: u64 = 1 << 27;

/// The value lies from `low` to `high`.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) low: i32,
    pub(super) high: i32,
    /// Which move reached `low`.
    pub(super) best: u16,
    /// The bit length of the number of moves that it took to find this.
    pub(super) work: NonZeroU8,
}

pub(super) struct BoundsTable<K> {
    /// A key may stand in either entry of one pair. The first keeps what took more work.
    pairs: MeteredVec<[Option<(K, Bounds)>; 2]>,
    /// How many more keys may be added before it is time to grow.
    until_growth: usize,
    /// Roughly what a key owns, and the lease for that.
    owned: (u64, Lease),
    budget: Budget,
}

impl<K: Clone + Eq + Hash> BoundsTable<K> {
    pub fn new(owned_bytes: u64, budget: &Budget) -> Result<Self> {
        let (pairs, owned) = (MeteredVec::table_of(1, [None, None], budget)?, Lease::empty(budget));
        Ok(Self { pairs, until_growth: 1, owned: (owned_bytes, owned), budget: budget.clone() })
    }

    #[inline(always)]
    fn place(&self, key: &K) -> usize {
        let hash = FxBuildHasher.hash_one(key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(hash) * self.pairs.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &K) {
        self.pairs[self.place(key)].iter().for_each(hints::prefetch);
    }

    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<Bounds> {
        let mut entries = self.pairs[self.place(key)].iter().flatten();
        entries.find(|entry| entry.0 == *key).map(|entry| entry.1)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set(&mut self, key: K, bounds: Bounds) {
        if self.put(key, bounds) {
            self.until_growth -= 1;
            if self.until_growth == 0 {
                self.grow();
            }
        }
    }

    /// Returns whether the key is new.
    #[inline(always)]
    fn put(&mut self, key: K, bounds: Bounds) -> bool {
        let place = self.place(&key);
        let [costly, recent] = &mut self.pairs[place];
        if let Some((_, old)) = costly.as_mut().filter(|entry| entry.0 == key) {
            *old = bounds;
            return false;
        }
        let is_new = recent.as_ref().is_none_or(|entry| entry.0 != key);
        *recent = Some((key, bounds));
        if costly.as_ref().is_none_or(|entry| entry.1.work <= bounds.work) {
            std::mem::swap(costly, recent);
        }
        is_new
    }

    /// Takes more room if the budget has it, leaving some for the game itself.
    #[cold]
    fn grow(&mut self) {
        let pair_bytes = size_of::<[Option<(K, Bounds)>; 2]>() as u64 + 2 * self.owned.0;
        let is_large = |pairs: usize| pairs as u64 * pair_bytes >= LARGE;
        let wanted = self.pairs.len() * if is_large(self.pairs.len() * 2) { 2 } else { 4 };
        let len = wanted.min((self.budget.memory_left() / 4 * 3 / pair_bytes) as usize);
        self.until_growth = usize::MAX;
        if len > self.pairs.len()
            && self.owned.1.resize(2 * len as u64 * self.owned.0).is_ok()
            && let Ok(larger) = MeteredVec::table_of(len, [None, None], &self.budget)
        {
            let old = std::mem::replace(&mut self.pairs, larger).into_vec();
            for (key, bounds) in old.into_iter().flatten().flatten() {
                self.put(key, bounds);
            }
            self.until_growth = if is_large(len) { 16 * len } else { len };
        }
    }
}
