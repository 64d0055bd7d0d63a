//! Gives each distinct run of numbers a number of its own.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use turnwise_core::budget::{Lease, MeteredVec};
use turnwise_core::{Budget, Error, Result};

pub(crate) struct Arena {
    /// Seven bits of a number in each byte, so that a small one takes one byte.
    bytes: MeteredVec<u8>,
    /// Where each run ends.
    ends: MeteredVec<usize>,
    /// Each run's number and hash. Keeping the hash spares reading every run when the table grows.
    table: HashTable<(u32, u32)>,
    table_lease: Lease,
}

impl Arena {
    pub fn new(budget: &Budget) -> Self {
        let (bytes, ends) = (MeteredVec::new(budget), MeteredVec::new(budget));
        Self { bytes, ends, table: HashTable::new(), table_lease: Lease::empty(budget) }
    }

    pub fn len(&self) -> u32 {
        self.ends.len() as u32
    }

    /// The number of the run that `write` [pushes](Self::push).
    #[inline]
    pub fn intern(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<u32> {
        let start = self.ends.last().copied().unwrap_or(0);
        self.bytes.truncate(start);
        write(self)?;
        let run = &self.bytes[start..];
        let hash = FxBuildHasher.hash_one(run) as u32;
        let is_same = |&(number, other): &(u32, u32)| other == hash && self.run(number) == run;
        match self.table.find(spread(hash), is_same) {
            Some(&(number, _)) => Ok(number),
            None => self.admit(hash),
        }
    }

    #[inline]
    pub fn push(&mut self, number: i64) -> Result<()> {
        let mut rest = (number << 1 ^ number >> 63) as u64;
        while rest >= 0x80 {
            self.bytes.push(rest as u8 | 0x80)?;
            rest >>= 7;
        }
        self.bytes.push(rest as u8)
    }

    pub fn numbers(&self, run: u32) -> impl Iterator<Item = i64> {
        self.run(run).split_inclusive(|&byte| byte < 0x80).map(|bytes| {
            let folded = bytes.iter().rfold(0, |rest, &byte| rest << 7 | u64::from(byte & 0x7f));
            (folded >> 1) as i64 ^ -((folded & 1) as i64)
        })
    }

    fn run(&self, number: u32) -> &[u8] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.bytes[start..self.ends[number as usize]]
    }

    fn admit(&mut self, hash: u32) -> Result<u32> {
        let number = self.len();
        if number == u32::MAX {
            return Err(Error::limit("a game may have at most 2^32 − 1 positions this large"));
        }
        let rehash = |&(_, hash): &(u32, u32)| spread(hash);
        if self.table.len() == self.table.capacity() {
            self.table_lease.resize(3 * self.table.allocation_size() as u64)?;
            self.table.try_reserve(1, rehash).map_err(turnwise_core::budget::refused_by_system)?;
            self.table_lease.resize(self.table.allocation_size() as u64)?;
        }
        self.ends.push(self.bytes.len())?;
        self.table.insert_unique(spread(hash), (number, hash), rehash);
        Ok(number)
    }
}

/// The table reads both ends of a 64-bit hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_each_run_once() {
        let runs: [&[i64]; 5] = [&[], &[0], &[0, 0], &[63, 64, -64, -65], &[i64::MIN, i64::MAX]];
        let mut arena = Arena::new(&Budget::default());
        for (number, run) in (0..).zip(runs).chain((0..).zip(runs)) {
            let write = |arena: &mut Arena| run.iter().try_for_each(|&item| arena.push(item));
            assert_eq!(arena.intern(write).unwrap(), number);
            assert_eq!(arena.numbers(number).collect::<Vec<_>>(), run);
        }
    }
}
