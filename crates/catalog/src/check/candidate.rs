//! A made-up position, and where such positions come from.

use fastrand::Rng;
use turnwise_core::Error;

/// One input's numbers: a single row, unless it is a list of lists or of texts.
pub(super) type Rows = Vec<Vec<i64>>;

/// The value of each input that varies.
pub(super) type Candidate = Vec<Rows>;

/// A scale runs from 0, for the smallest positions, to this for the largest.
pub(super) const FULL: u32 = 1000;

/// Orders candidates: shortest first, then smallest.
pub(super) fn size(candidate: &Candidate) -> impl Ord + use<> {
    let sizes = Vec::from_iter(
        candidate.iter().flatten().flatten().map(|&value| (value.unsigned_abs(), value < 0)),
    );
    let magnitudes = sizes.iter().map(|&(magnitude, _)| u128::from(magnitude));
    (
        sizes.len() + candidate.iter().map(Vec::len).sum::<usize>(),
        magnitudes.clone().max(),
        magnitudes.sum::<u128>(),
        sizes,
    )
}

/// Every candidate that it gives is within the bounds, and is as the rule file states.
pub(super) trait Source {
    /// Up to `count` of the smallest, in order of size.
    fn small(&self, count: usize) -> Vec<Candidate>;

    /// `None`, if what it made broke a condition. With `is_graded` its size follows the scale closely.
    fn random(&self, scale: u32, is_graded: bool, random: &mut Rng) -> Option<Candidate>;

    /// One that is like this, and perhaps grown towards the scale.
    fn near(&self, from: &Candidate, scale: u32, random: &mut Rng) -> Option<Candidate>;

    /// Those a little smaller than this, the boldest first.
    fn smaller<'a>(&'a self, from: &'a Candidate) -> Box<dyn Iterator<Item = Candidate> + 'a>;

    /// Why the last one that it made was no good.
    fn refusal(&self) -> Option<Error> {
        None
    }
}
