//! Formulas that look up a remainder. Their lists are read off the table, and not searched for.

use crate::bank::Bank;
use crate::term::{Binary, Term};
use crate::{Offer, Sample, Target};

/// The longest list that a formula may hold.
pub(crate) const LONGEST_LIST: usize = 12;
const LARGEST_MODULUS: i64 = 64;
/// How many of the smallest terms may give the remainder, and how many may have a list added.
const KEYS: usize = 80;
const BASES: usize = 60;

/// A term that repeats this cycle as `key` rises, if its list is short.
pub(crate) fn cycling(key: &Term, cycle: &[i64], target: Target) -> Option<Term> {
    if target == Target::Number {
        let term = key.in_cycle(cycle);
        let is_long = matches!(&term, Term::Pick(list, _) if list.len() > LONGEST_LIST);
        return (!is_long).then_some(term);
    }
    let among = Vec::from_iter((0..cycle.len() as i64).filter(|&rest| cycle[rest as usize] == 1));
    (among.len() <= LONGEST_LIST).then(|| key.has_remainder(cycle.len() as i64, &among))
}

pub(crate) fn fitting(bank: &Bank, samples: &[Sample], target: Target, offer: Offer<'_>) {
    let varying = || bank.varying().map(|entry| &entry.term);
    for key in varying().take(KEYS) {
        let is_name = matches!(key, Term::Name(_));
        let bases = varying().take(if is_name && target == Target::Number { BASES } else { 0 });
        for base in [None].into_iter().chain(bases.map(Some)) {
            let rest = |sample: &Sample| {
                sample.value.checked_sub(base.map_or(Some(0), |base| base.value(&sample.at))?)
            };
            let last =
                if is_name && base.is_none() { LARGEST_MODULUS } else { LONGEST_LIST as i64 };
            let keyed = || samples.iter().map(|sample| key.value(&sample.at).zip(rest(sample)));
            let cycle = (2..=last).find_map(|modulus| read_cycle(keyed(), modulus));
            if let Some(term) = cycle.and_then(|cycle| cycling(key, &cycle, target)) {
                offer(base.map_or(term.clone(), |base| base.with(Binary::Add, &term)));
            }
        }
    }
}

/// The value at each remainder of the key, if that is all it depends on, and each is seen twice.
fn read_cycle(keyed: impl Iterator<Item = Option<(i64, i64)>>, modulus: i64) -> Option<Vec<i64>> {
    let mut cycle = vec![(0, 0); modulus as usize];
    for pair in keyed {
        let (key, value) = pair?;
        let seen = &mut cycle[key.rem_euclid(modulus) as usize];
        *seen = (seen.1 == 0 || seen.0 == value).then_some((value, seen.1 + 1))?;
    }
    cycle.into_iter().map(|(value, count)| (count > 1).then_some(value)).collect()
}
