//! Reasoning with linear inequalities over whole numbers, by Fourier–Motzkin elimination. It may fail
//! to prove what is true, and never proves what is false.

use std::collections::BTreeMap;
use std::ops::{Add, Sub};

/// Elimination gives up at so many inequalities, and so many cases are told apart.
const MOST_ROWS: usize = 200;
const MOST_SPLITS: usize = 5;
/// A larger number is taken as unknown, so that no product overflows.
pub(super) const LARGEST: i128 = 1 << 40;

/// A sum of multiples of unknowns, which are numbered, and a constant.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Linear {
    pub(super) multiples: BTreeMap<u32, i128>,
    constant: i128,
}

impl From<i64> for Linear {
    fn from(constant: i64) -> Self {
        Self { constant: constant.into(), ..Self::default() }
    }
}

impl Linear {
    pub(super) fn unknown(number: u32) -> Self {
        Self { multiples: [(number, 1)].into(), constant: 0 }
    }

    pub(super) fn as_constant(&self) -> Option<i128> {
        (self.multiples.is_empty() && self.is_small()).then_some(self.constant)
    }

    pub(super) fn is_small(&self) -> bool {
        self.multiples.values().chain([&self.constant]).all(|number| number.abs() <= LARGEST)
    }

    pub(super) fn times(&self, factor: i128) -> Self {
        Self::default().plus(self, factor)
    }

    fn plus(mut self, other: &Self, factor: i128) -> Self {
        other.multiples.iter().for_each(|(&unknown, multiple)| {
            *self.multiples.entry(unknown).or_default() += multiple * factor
        });
        self.multiples.retain(|_, multiple| *multiple != 0);
        Self { constant: self.constant + other.constant * factor, ..self }
    }

    /// As an inequality, the same for whole numbers and stronger for others.
    fn tightened(mut self) -> Self {
        let common = self.multiples.values().fold(0, |common, multiple| {
            turnwise_core::arithmetic::gcd(common, multiple.unsigned_abs() as u64)
        });
        self.multiples.values_mut().for_each(|multiple| *multiple /= i128::from(common));
        Self { constant: self.constant.div_euclid(common.max(1).into()), ..self }
    }
}

impl Add<&Linear> for &Linear {
    type Output = Linear;

    fn add(self, other: &Linear) -> Linear {
        self.clone().plus(other, 1)
    }
}

impl Sub<&Linear> for &Linear {
    type Output = Linear;

    fn sub(self, other: &Linear) -> Linear {
        self.clone().plus(other, -1)
    }
}

#[derive(Clone, Default)]
pub(super) struct Knowledge {
    /// Each is at least 0.
    facts: Vec<Linear>,
    /// Of each pair, one is.
    choices: Vec<[Linear; 2]>,
}

impl Knowledge {
    pub(super) fn learn(&mut self, less: &Linear, more: &Linear) {
        self.facts.push(more - less);
    }

    /// One of the two is at least 0.
    pub(super) fn learn_either(&mut self, pair: [Linear; 2]) {
        self.choices.push(pair);
    }

    /// Whether `less ≤ more` follows.
    pub(super) fn proves(&self, less: &Linear, more: &Linear) -> bool {
        let denial = &(less - more) - &1.into();
        let latest = &self.choices[self.choices.len().saturating_sub(MOST_SPLITS)..];
        is_absurd(&[&self.facts[..], &[denial]].concat(), latest)
    }
}

fn is_absurd(facts: &[Linear], choices: &[[Linear; 2]]) -> bool {
    let in_each_case = |(pair, rest): (&[Linear; 2], _)| {
        pair.iter().all(|case| is_absurd(&[facts, std::slice::from_ref(case)].concat(), rest))
    };
    eliminates(facts.to_vec()) || choices.split_last().is_some_and(in_each_case)
}

fn eliminates(mut rows: Vec<Linear>) -> bool {
    loop {
        rows = rows.into_iter().filter(Linear::is_small).map(Linear::tightened).collect();
        rows.sort_unstable();
        rows.dedup_by(|weaker, stronger| weaker.multiples == stronger.multiples);
        if rows.iter().any(|row| row.multiples.is_empty() && row.constant < 0) {
            return true;
        }
        let last = rows
            .iter()
            .filter_map(|row| row.multiples.last_key_value())
            .map(|(&unknown, _)| unknown)
            .max();
        let Some(unknown) = last.filter(|_| rows.len() <= MOST_ROWS) else { return false };
        let multiple = |row: &Linear| row.multiples.get(&unknown).copied().unwrap_or(0);
        let mut next = Vec::from_iter(rows.iter().filter(|row| multiple(row) == 0).cloned());
        for low in rows.iter().filter(|row| multiple(row) > 0) {
            next.extend(
                rows.iter()
                    .filter(|row| multiple(row) < 0)
                    .map(|high| low.times(-multiple(high)).plus(high, multiple(low))),
            );
        }
        rows = next;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_proved_holds_at_every_small_point() {
        let (mut random, mut proved) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..2000 {
            let mut any = || {
                (0..3).fold(Linear::from(random.i64(-4..=4)), |sum, unknown| {
                    sum.plus(&Linear::unknown(unknown), random.i128(-2..=2))
                })
            };
            let (mut known, goal) = (Knowledge::default(), any());
            (0..4).for_each(|_| known.learn(&0.into(), &any()));
            known.learn_either([any(), any()]);
            if known.proves(&0.into(), &goal) {
                proved += 1;
                for point in (0..729).map(|code| [code % 9 - 4, code / 9 % 9 - 4, code / 81 - 4]) {
                    let holds = |row: &Linear| {
                        row.multiples.iter().map(|(&at, by)| by * point[at as usize]).sum::<i128>()
                            + row.constant
                            >= 0
                    };
                    assert!(
                        holds(&goal)
                            || !known.facts.iter().all(holds)
                            || !known.choices[0].iter().any(holds)
                    );
                }
            }
        }
        assert!(proved > 100, "{proved}");
    }
}
