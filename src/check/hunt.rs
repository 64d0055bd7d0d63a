//! The hunt for the smallest position that fails.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

use super::space::{Candidate, Space, size};
use crate::budget::MeteredMap;
use crate::{Budget, Result};

/// Unless a number of tries is given: so many, of which these are small and the rest random…
const TRIES: usize = 500;
const SMALL_FIFTHS: usize = 3;
/// …but for a slow program each stage ends after this long, the first not before so many tries.
const STAGE_TIME: Duration = Duration::from_secs(5);
const FEWEST_SMALL: usize = 100;
/// A stage ends once so many positions were too large for the solver itself.
const MOST_TOO_LARGE: usize = 3;

/// What came of one position.
pub(crate) enum Trial<Failure> {
    Passed,
    Failed(Failure),
    /// It is no position of this game.
    Illegal,
    /// The exact answer is out of reach.
    TooLarge,
}

pub(crate) struct Hunt<'a, F, Failure> {
    space: &'a Space,
    trial: F,
    /// The hashes of the candidates so far.
    seen: MeteredMap<u64, ()>,
    smallest: Option<(Candidate, Failure)>,
}

impl<'a, F: FnMut(&Candidate) -> Result<Trial<Failure>>, Failure> Hunt<'a, F, Failure> {
    pub(crate) fn new(space: &'a Space, budget: &Budget, trial: F) -> Self {
        Self { space, trial, seen: MeteredMap::new(budget), smallest: None }
    }

    pub(crate) fn run(&mut self, tries: Option<usize>, seed: u64) -> Result<Option<Failure>> {
        let (space, count) = (self.space, tries.unwrap_or(TRIES));
        let stage_end = || tries.is_none().then(|| Instant::now() + STAGE_TIME);
        let mut small = space.small((count * SMALL_FIFTHS).div_ceil(5)).into_iter();
        let (steps, mut random) = (count - small.len(), fastrand::Rng::with_seed(seed));
        let larger = (0..steps).map(|step| space.random(step, steps, &mut random));
        let small_end = stage_end();
        let has_failed = self.fails_on(small.by_ref().take(FEWEST_SMALL), None)?
            || self.fails_on(small, small_end)?
            || self.fails_on(larger, stage_end())?;
        if has_failed {
            self.shrink(Instant::now() + 2 * STAGE_TIME)?;
        }
        Ok(self.smallest.take().map(|(_, failure)| failure))
    }

    fn shrink(&mut self, end: Instant) -> Result<()> {
        let space = self.space;
        while let Some(failed) = self.smallest.as_ref().map(|(failed, _)| failed.clone()) {
            // No small step may lead from this failure to a smaller one, so look afresh as well.
            let others = std::iter::once_with(|| space.small(2 * TRIES)).flatten();
            let others = others.take_while(|other| size(other) < size(&failed));
            if !self.fails_on(space.smaller(&failed).chain(others), Some(end))? {
                break;
            }
        }
        Ok(())
    }

    /// Tries the new ones among the candidates until one fails, and keeps that.
    fn fails_on(
        &mut self,
        candidates: impl Iterator<Item = Candidate>,
        end: Option<Instant>,
    ) -> Result<bool> {
        let mut too_large = 0;
        for candidate in candidates {
            if too_large == MOST_TOO_LARGE || end.is_some_and(|end| Instant::now() > end) {
                break;
            }
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&candidate);
            if self.seen.insert(hash, ())?.is_some() {
                continue;
            }
            match (self.trial)(&candidate)? {
                Trial::Passed | Trial::Illegal => {}
                Trial::TooLarge => too_large += 1,
                Trial::Failed(failure) => {
                    self.smallest = Some((candidate, failure));
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::super::space::Free;
    use super::*;

    fn smallest(space: &Space, fails: impl Fn(&[i64]) -> bool) -> Option<Vec<i64>> {
        let trial = |candidate: &Candidate| {
            let numbers = candidate.concat();
            assert!(numbers.iter().all(|value| space.inputs[0].values.contains(value)));
            assert!(space.lengths.contains(&numbers.len()));
            Ok(if fails(&numbers) { Trial::Failed(numbers) } else { Trial::Passed })
        };
        Hunt::new(space, &Budget::default(), trial).run(None, 1).unwrap()
    }

    #[test]
    fn shrinks_a_failure_that_only_large_rows_show() {
        let inputs = vec![Free { is_list: true, values: -5..=1_000_000 }];
        let space = Space { inputs, lengths: vec![2, 4, 6, 8, 10, 12] };
        let found = smallest(&space, |row| row.len() > 6 && row[row.len() - 1] >= 777);
        assert_eq!(found.unwrap(), [0, 0, 0, 0, 0, 0, 0, 777]);
        assert_eq!(smallest(&space, |row| row[0] < 0).unwrap(), [-1, 0]);
        assert_eq!(smallest(&space, |_| false), None);
    }

    #[test]
    fn finds_the_least_of_scattered_heaps() {
        let space =
            Space { inputs: vec![Free { is_list: false, values: 1..=1000 }], lengths: vec![1] };
        assert_eq!(smallest(&space, |heap| heap[0] > 400 && heap[0] % 13 == 0).unwrap(), [403]);
    }
}
