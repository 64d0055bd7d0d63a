//! An array of values in the narrowest integer type that holds them all.

use crate::budget::MeteredVec;
use crate::{Budget, Result};

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Known {
    Unknown,
    /// The search has entered it and not yet come back.
    Open,
    Solved(i128),
}

/// A [`Known`] in one integer. The type's two least numbers stand for `Unknown` and `Open`, and
/// the sign bit is flipped so that `Unknown` is 0: a fresh array then costs only the pages touched.
pub(super) trait Packed: Copy {
    fn pack(entry: Known) -> Option<Self>;
    fn unpack(self) -> Known;
}

macro_rules! cells {
    ($($variant:ident($int:ty)),*) => {
        $(impl Packed for $int {
            #[inline(always)]
            fn pack(entry: Known) -> Option<Self> {
                match entry {
                    Known::Unknown => Some(0),
                    Known::Open => Some(1),
                    Known::Solved(value) => {
                        let value = Self::try_from(value).ok()?;
                        (value > Self::MIN + 1).then_some(value ^ Self::MIN)
                    }
                }
            }

            #[inline(always)]
            fn unpack(self) -> Known {
                match self {
                    0 => Known::Unknown,
                    1 => Known::Open,
                    packed => Known::Solved((packed ^ Self::MIN).into()),
                }
            }
        })*

        /// Starts at a byte a cell, and widens when a value does not fit.
        pub(super) enum Cells {
            $($variant(MeteredVec<$int>)),*
        }

        impl Cells {
            /// The narrowest array that can hold `entry`.
            pub(super) fn for_entry(entry: Known, len: usize, budget: &Budget) -> Result<Self> {
                $(if <$int>::pack(entry).is_some() {
                    return Ok(Self::$variant(MeteredVec::zeroed(len, budget)?));
                })*
                unreachable!("a sum of 64-bit scores that fits in memory is far inside 128 bits")
            }

            #[inline(always)]
            pub(super) fn get(&self, index: usize) -> Known {
                match self {
                    $(Self::$variant(cells) => cells[index].unpack()),*
                }
            }

            /// Returns whether the entry fitted.
            #[inline(always)]
            pub(super) fn set(&mut self, index: usize, entry: Known) -> bool {
                match self {
                    $(Self::$variant(cells) => {
                        <$int>::pack(entry).map(|packed| cells[index] = packed).is_some()
                    })*
                }
            }

            /// Sets an entry that did not fit. The wider array's empty pages are left untouched.
            #[cold]
            pub(super) fn widen_and_set(&mut self, index: usize, entry: Known) -> Result<()> {
                const RUN: usize = 256;
                match self {
                    $(Self::$variant(cells) => {
                        let mut wider = Self::for_entry(entry, cells.len(), cells.budget())?;
                        for (run, values) in cells.chunks(RUN).enumerate() {
                            if values.iter().fold(0, |any, packed| any | packed) != 0 {
                                for (offset, packed) in values.iter().enumerate() {
                                    wider.set(run * RUN + offset, packed.unpack());
                                }
                            }
                        }
                        wider.set(index, entry);
                        *self = wider;
                    })*
                }
                Ok(())
            }
        }
    };
}

cells!(I8(i8), I16(i16), I32(i32), I64(i64), I128(i128));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn widening_keeps_every_entry() {
        let edges = [7, 15, 31, 63].into_iter().flat_map(|bits| {
            let top = 1i128 << bits;
            [top - 1, 2 - top, 1 - top, -top, top].map(Known::Solved)
        });
        let entries: Vec<Known> =
            [Known::Open, Known::Solved(0)].into_iter().chain(edges).collect();
        let mut cells =
            Cells::for_entry(Known::Unknown, 100 * entries.len(), &Budget::default()).unwrap();
        for (count, &entry) in entries.iter().enumerate() {
            if !cells.set(100 * count, entry) {
                cells.widen_and_set(100 * count, entry).unwrap();
            }
            assert!((0..=count).all(|k| cells.get(100 * k) == entries[k]), "after {entry:?}");
            assert_eq!(cells.get(1), Known::Unknown);
        }
    }
}
