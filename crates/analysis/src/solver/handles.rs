//! Positions of any type, behind one type of handle.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use turnwise_core::budget::Lease;
use turnwise_core::{Budget, Error, Result};

/// A position of a [`Solver`](super::Solver)'s game. It means something only to that solver.
///
/// It is cheap to clone. Two are equal when they are the same position, however it was reached.
// It holds the position's hash, and is told from others by its address.
#[derive(Clone, Debug)]
pub struct AnyPosition(Arc<u64>);

impl PartialEq for AnyPosition {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for AnyPosition {}

impl Hash for AnyPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// The positions that have a handle. Those whose handles are all dropped are swept away in time, so
/// a long game of large positions does not keep them all.
pub(super) struct Handles<P> {
    table: HashTable<Held<P>>,
    bytes: u64,
    sweep_above: u64,
    lease: Lease,
}

struct Held<P> {
    position: P,
    handle: AnyPosition,
    bytes: u64,
}

impl<P: Clone + Eq + Hash> Handles<P> {
    /// Less than this is not worth a sweep.
    const SLACK: u64 = 1 << 9;

    pub fn new(budget: &Budget) -> Self {
        let lease = Lease::empty(budget);
        Self { table: HashTable::new(), bytes: 0, sweep_above: Self::SLACK, lease }
    }

    pub fn position(&self, handle: &AnyPosition) -> Result<&P> {
        let held = self.table.find(*handle.0, |held| held.handle == *handle);
        held.map(|held| &held.position)
            .ok_or_else(|| Error::usage("this position belongs to another solver"))
    }

    /// `owned` is the bytes that the position owns beyond its own size.
    pub fn handle(&mut self, position: &P, owned: u64) -> Result<AnyPosition> {
        let hash = FxBuildHasher.hash_one(position);
        if let Some(held) = self.table.find(hash, |held| held.position == *position) {
            return Ok(held.handle.clone());
        }
        // The table may be half empty, and there are two while it grows.
        let bytes = owned + 3 * size_of::<Held<P>>() as u64 + 32;
        if self.bytes > self.sweep_above || self.lease.resize(self.bytes + bytes).is_err() {
            self.sweep();
            self.lease.resize(self.bytes + bytes)?;
        }
        self.bytes += bytes;
        let handle = AnyPosition(Arc::new(hash));
        let held = Held { position: position.clone(), handle: handle.clone(), bytes };
        self.table.insert_unique(hash, held, |held| *held.handle.0);
        Ok(handle)
    }

    fn sweep(&mut self) {
        self.table.retain(|held| Arc::strong_count(&held.handle.0) > 1);
        self.table.shrink_to(4 * self.table.len() + 16, |held| *held.handle.0);
        self.bytes = self.table.iter().map(|held| held.bytes).sum();
        self.sweep_above = 2 * self.bytes + Self::SLACK;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_positions_that_are_held() {
        let budget = Budget::default().with_memory(1 << 16);
        let mut handles = Handles::new(&budget);
        let first = handles.handle(&0, 0).unwrap();
        assert!((1..100_000).all(|number| handles.handle(&number, 1000).unwrap() != first));
        assert_eq!(handles.handle(&0, 0).unwrap(), first);
        assert_eq!(handles.position(&first).unwrap(), &0);

        let mut others = Handles::new(&budget);
        let _twin = others.handle(&0, 0).unwrap();
        assert!(others.position(&first).is_err());
    }
}
