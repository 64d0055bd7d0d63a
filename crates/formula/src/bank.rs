//! The smallest numeric terms, with one kept for each way of behaving on some probes.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Result};

use crate::Sample;
use crate::term::{Binary, Binary::*, Term, Unary, Unary::*};

/// A truth value at each probe then fits in one word.
pub(crate) const PROBES: usize = 64;
pub(crate) type Probes = [Sample; PROBES];
pub(crate) type Values = [i64; PROBES];

const UNARY: [Unary; 5] = [Abs, TrailingZeros, Popcount, BitLength, Isqrt];
const COMMUTING: [Binary; 8] = [Add, Xor, Multiply, Min, Max, BitAnd, BitOr, Gcd];
const ORDERED: [Binary; 5] = [Subtract, Remainder, Divide, ShiftRight, ShiftLeft];

pub(crate) struct Entry {
    pub(crate) term: Term,
    pub(crate) size: u32,
    pub(crate) values: Values,
}

pub(crate) struct Bank {
    /// The smallest first.
    pub(crate) entries: MeteredVec<Entry>,
    places: FxHashMap<u64, usize>,
    /// How many more terms may be tried.
    tries: usize,
    most: usize,
}

pub(crate) fn hash(values: &[i64]) -> u64 {
    FxBuildHasher.hash_one(values)
}

#[inline(always)]
pub(crate) fn at_each(value: impl Fn(usize) -> Option<i64>) -> Option<Values> {
    let mut values = [0; PROBES];
    for (probe, slot) in values.iter_mut().enumerate() {
        *slot = value(probe)?;
    }
    Some(values)
}

pub(crate) fn is_constant(values: &Values) -> bool {
    values.iter().all(|&value| value == values[0])
}

/// The terms that a bank grows from: names, small numbers, and forms that are common in games.
fn seeds(names: usize) -> Vec<Term> {
    let mut seeds = Vec::from_iter((0..names).map(Term::Name).chain((1..=10).map(Term::Number)));
    for [a, b] in (0..names).flat_map(|b| (0..b).map(move |a| [a, b].map(Term::Name))) {
        seeds.extend([a.with(Min, &b), a.with(Max, &b), a.with(Subtract, &b).under(Abs)]);
    }
    for operator in [Xor, Add].into_iter().filter(|_| names > 2) {
        seeds.extend((0..names).map(Term::Name).reduce(|all, name| all.with(operator, &name)));
    }
    for [a, b] in (0..names).flat_map(|a| (0..names).map(move |b| [a, b])).filter(|[a, b]| a != b) {
        let others = (b + 1..names).filter(|&c| c != a).map(Term::Name).chain([Term::Number(1)]);
        seeds.extend(others.map(|c| Term::Name(a).with(Remainder, &Term::Name(b).with(Add, &c))));
    }
    seeds
}

impl Bank {
    /// It holds at most `most` terms.
    pub fn new(probes: &Probes, names: usize, most: usize, budget: &Budget) -> Result<Self> {
        let entries = MeteredVec::with_capacity(most, budget)?;
        let mut bank = Self { entries, places: FxHashMap::default(), tries: 5 * most, most };
        let seeds = seeds(names);
        for size in 1..12 {
            for seed in seeds.iter().filter(|seed| seed.size() == size) {
                bank.add(at_each(|probe| seed.value(&probes[probe].at)), size, |_| seed.clone());
            }
            bank.grow(size, budget)?;
        }
        Ok(bank)
    }

    pub fn find(&self, values: Option<Values>) -> Option<&Entry> {
        self.places.get(&hash(&values?)).map(|&place| &self.entries[place])
    }

    pub fn varying(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !is_constant(&entry.values))
    }

    fn is_full(&self) -> bool {
        self.tries == 0 || self.entries.len() == self.most
    }

    fn add(&mut self, values: Option<Values>, size: u32, term: impl FnOnce(&[Entry]) -> Term) {
        if self.is_full() {
            return;
        }
        self.tries -= 1;
        let is_new = |values: &Values| !self.places.contains_key(&hash(values));
        let Some(values) = values.filter(is_new) else { return };
        let term = term(&self.entries);
        if matches!(term, Term::Number(_)) || !is_constant(&values) {
            self.places.insert(hash(&values), self.entries.len());
            self.entries.push(Entry { term, size, values }).expect("its room is reserved");
        }
    }

    fn of_size(&self, size: u32) -> std::ops::Range<usize> {
        let below = |size| self.entries.partition_point(|entry| entry.size < size);
        below(size)..below(size + 1)
    }

    fn grow(&mut self, size: u32, budget: &Budget) -> Result<()> {
        // The golden ratio writes its operand three times, so that must be short.
        for operator in UNARY.into_iter().chain((size <= 3).then_some(Golden)) {
            for a in self.of_size(size - 1) {
                let values = at_each(|probe| operator.apply(self.entries[a].values[probe]));
                self.add(values, size, |entries| entries[a].term.under(operator));
            }
        }
        for left in (1..size - 1).rev() {
            for a in self.of_size(left) {
                budget.check()?;
                for b in self.of_size(size - 1 - left) {
                    let is_first_order = if 2 * left + 1 == size { a <= b } else { a > b };
                    let commuting = COMMUTING.iter().filter(|_| is_first_order);
                    for &operator in ORDERED.iter().chain(commuting) {
                        if self.is_full() {
                            return Ok(());
                        }
                        let [x, y] = [a, b].map(|place| &self.entries[place].values);
                        // A shift by a number is better read as a product or a quotient.
                        if matches!(operator, ShiftLeft | ShiftRight) && is_constant(y) {
                            continue;
                        }
                        let values = at_each(|probe| operator.apply(x[probe], y[probe]));
                        self.add(values, size, |all| all[a].term.with(operator, &all[b].term));
                    }
                }
            }
        }
        Ok(())
    }
}
