//! Enough of a long list to show what was read: its length and its two ends.

use std::fmt;

use smallvec::SmallVec;

use crate::Unit;

/// How many values are kept at each end.
const END: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    count: u64,
    kept: SmallVec<[i64; 2 * END]>,
}

impl Preview {
    pub fn of(values: &[i64]) -> Self {
        let mut preview = Self::default();
        preview.extend(values);
        preview
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The first and the last value.
    #[inline]
    pub fn ends(&self) -> Option<[i64; 2]> {
        Some([*self.kept.first()?, *self.kept.last()?])
    }

    #[inline]
    pub fn extend(&mut self, values: &[i64]) {
        self.count += values.len() as u64;
        let (fitting, rest) = values.split_at(values.len().min(2 * END - self.kept.len()));
        self.kept.extend_from_slice(fitting);
        for &value in &rest[rest.len().saturating_sub(END)..] {
            self.kept.remove(END);
            self.kept.push(value);
        }
    }

    pub fn append(&mut self, later: &Self) {
        self.extend(&later.kept);
        self.count += later.count - later.kept.len() as u64;
    }

    /// The caller has checked that every product fits.
    pub fn scale(&mut self, factor: i64) {
        self.kept.iter_mut().for_each(|value| *value *= factor);
    }

    /// Writes the values, with `…` for those between the ends.
    pub fn write(&self, unit: Unit, out: &mut impl fmt::Write) -> fmt::Result {
        // `3 € 5 €` is hard to read.
        let separator = if unit.currency_follows { ", " } else { " " };
        for (place, &value) in self.kept.iter().enumerate() {
            if place == END && self.count > self.kept.len() as u64 {
                write!(out, "{separator}…")?;
            }
            write!(out, "{}{}", if place == 0 { "" } else { separator }, unit.of(value))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_ends_however_the_list_arrives() {
        let values: Vec<i64> = (1..=30).collect();
        for cut in 0..=30 {
            let mut preview = Preview::of(&values[..cut]);
            preview.append(&Preview::of(&values[cut..]));
            let mut text = String::new();
            preview.write(Unit::default(), &mut text).unwrap();
            assert_eq!((preview.count(), &*text), (30, "1 2 3 4 5 6 … 25 26 27 28 29 30"));
        }
    }
}
