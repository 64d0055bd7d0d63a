//! What a reader can work out from a row while it reads, so that the row is never held whole.

use crate::budget::MeteredVec;
use crate::{Budget, Result};

/// A summary of a row that can be built in pieces. Any split must give the same summary.
pub trait Fold: Send + Sized {
    fn new(budget: &Budget) -> Self;
    fn extend(&mut self, values: &[i64]) -> Result<()>;
    /// Adds the piece that follows this one.
    fn append(&mut self, later: Self) -> Result<()>;
    /// Multiplies every value seen so far. The reader has checked that each still fits 64 bits.
    fn scale(&mut self, factor: i64) -> Result<()>;
}

impl Fold for MeteredVec<i64> {
    fn new(budget: &Budget) -> Self {
        Self::new(budget)
    }

    #[inline]
    fn extend(&mut self, values: &[i64]) -> Result<()> {
        self.extend_from_slice(values)
    }

    fn append(&mut self, mut later: Self) -> Result<()> {
        if self.len() >= later.len() {
            return self.extend_from_slice(&later);
        }
        // Moving the shorter of the two never needs room for the longer twice.
        later.extend_from_slice(self)?;
        later.rotate_right(self.len());
        *self = later;
        Ok(())
    }

    fn scale(&mut self, factor: i64) -> Result<()> {
        self.iter_mut().for_each(|value| *value *= factor);
        Ok(())
    }
}
