//! The positions that a program can be tried on: small ones in order, random ones, and smaller ones.

use std::ops::RangeInclusive;

/// The most different values in the small lists.
const SMALL_LIST_VALUES: usize = 10;
/// The small lists of one length get this share of the tries.
const LENGTHS_SHARING: usize = 4;

/// However many tries there are, no more are small, as these are all made at once.
const MOST_SMALL: usize = 20_000;

/// The numbers of each free input. An input that is one number has a list of one.
pub(crate) type Candidate = Vec<Vec<i64>>;

/// Orders candidates: shortest first, then smallest.
pub(crate) fn size(candidate: &Candidate) -> impl Ord + use<> {
    let sizes: Vec<(u64, bool)> =
        candidate.iter().flatten().map(|&value| (value.unsigned_abs(), value < 0)).collect();
    let magnitudes = sizes.iter().map(|&(magnitude, _)| u128::from(magnitude));
    (sizes.len(), magnitudes.clone().max(), magnitudes.sum::<u128>(), sizes)
}

/// One input that varies.
pub(crate) struct Free {
    pub(crate) is_list: bool,
    pub(crate) values: RangeInclusive<i64>,
}

impl Free {
    fn simplest(&self) -> i64 {
        0.clamp(*self.values.start(), *self.values.end())
    }

    /// Its values, nearest to 0 first.
    fn simplest_values(&self, count: usize) -> Vec<i64> {
        let around = |step| [self.simplest().checked_add(step), self.simplest().checked_sub(step)];
        let values = (0..=count as i64).flat_map(around).skip(1).flatten();
        values.filter(|value| self.values.contains(value)).take(count).collect()
    }

    fn random(&self, reach: i64, random: &mut fastrand::Rng) -> i64 {
        let low = self.simplest().saturating_sub(reach).max(*self.values.start());
        random.i64(low..=self.simplest().saturating_add(reach).min(*self.values.end()))
    }
}

/// All lists have one length, since a game with two often pairs them.
pub(crate) struct Space {
    pub(crate) inputs: Vec<Free>,
    /// The lengths allowed, in rising order. There is at least one.
    pub(crate) lengths: Vec<usize>,
}

impl Space {
    fn has_lists(&self) -> bool {
        self.inputs.iter().any(|input| input.is_list)
    }

    /// Up to `count` candidates, in order of size: for each length, all of those with small values.
    pub(crate) fn small(&self, count: usize) -> Vec<Candidate> {
        let (mut found, count) = (Vec::new(), count.min(MOST_SMALL));
        let (lengths, share, most_values) = match self.has_lists() {
            true => (&self.lengths[..], count / LENGTHS_SHARING, SMALL_LIST_VALUES),
            false => (&[1][..], count, count),
        };
        for &length in lengths {
            let widths = self.inputs.iter().map(|input| if input.is_list { length } else { 1 });
            let places = widths.clone().sum::<usize>() as u32;
            let fits = |values: &usize| values.checked_pow(places).is_some_and(|n| n <= share);
            let values = (1..=most_values).rfind(fits).unwrap_or(1);
            let mut candidates = vec![vec![Vec::new(); self.inputs.len()]];
            for (which, width) in widths.enumerate() {
                let choices = self.inputs[which].simplest_values(values);
                for _ in 0..width {
                    candidates = extended(candidates, which, &choices);
                }
            }
            candidates.sort_by_cached_key(size);
            found.append(&mut candidates);
            if values == 1 || found.len() >= count {
                break;
            }
        }
        found.truncate(count);
        found
    }

    /// A random candidate. They grow as `step` approaches `steps`, and their values come in every
    /// size, since one fault needs ties and another needs large numbers.
    pub(crate) fn random(
        &self,
        step: usize,
        steps: usize,
        random: &mut fastrand::Rng,
    ) -> Candidate {
        let longest = (2 * step * self.lengths.len() / steps).min(self.lengths.len() - 1);
        let length = self.lengths[random.usize(longest / 2..=longest)];
        let reaches = [2, 9, 30, 1000, i64::MAX, i64::MAX];
        let (reach, with_gaps) = (reaches[random.usize(..reaches.len())], random.bool());
        let mut value = |input: &Free| match input.is_list {
            true if with_gaps && random.u8(..6) == 0 => input.simplest(),
            false if !self.has_lists() => input.random(i64::MAX, random),
            _ => input.random(reach, random),
        };
        let mut numbers = |input: &Free| {
            (0..if input.is_list { length } else { 1 }).map(|_| value(input)).collect()
        };
        self.inputs.iter().map(&mut numbers).collect()
    }

    /// Candidates a little smaller than this one, the boldest first.
    pub(crate) fn smaller<'a>(&'a self, from: &'a Candidate) -> impl Iterator<Item = Candidate> {
        let lists = move || (0..from.len()).filter(|&which| self.inputs[which].is_list);
        let length = lists().next().map_or(0, |which| from[which].len());
        let cuts = [length / 4 * 2, 2, 1].into_iter().filter(move |&cut| {
            (1..=length).contains(&cut) && self.lengths.binary_search(&(length - cut)).is_ok()
        });
        let shorter = cuts.flat_map(move |cut| (0..=length - cut).map(move |at| at..at + cut));
        let shorter = shorter.map(move |cut| {
            let mut candidate = from.clone();
            lists().for_each(|which| drop(candidate[which].drain(cut.clone())));
            candidate
        });
        // Moves a value towards its simplest, by all the way shifted right so many times.
        let towards = |which: usize, value: i64, shift: u32| {
            let gap = i128::from(value) - i128::from(self.inputs[which].simplest());
            (i128::from(value) - gap / (1 << shift)) as i64
        };
        let all_halved = (0..from.len())
            .map(|which| from[which].iter().map(|&value| towards(which, value, 1)).collect());
        let all_halved: Candidate = all_halved.collect();
        let places = move || (0..from.len()).flat_map(|w| (0..from[w].len()).map(move |k| (w, k)));
        let one_lower = (0..64).flat_map(move |shift| {
            places().filter_map(move |(which, k)| {
                let lower = Some(towards(which, from[which][k], shift));
                let lower = lower.filter(|&lower| lower != from[which][k])?;
                let mut candidate = from.clone();
                candidate[which][k] = lower;
                Some(candidate)
            })
        });
        shorter.chain([all_halved]).chain(one_lower).filter(move |candidate| candidate != from)
    }
}

/// Every way to add one of the choices to one input of one of the candidates.
fn extended(mut candidates: Vec<Candidate>, which: usize, choices: &[i64]) -> Vec<Candidate> {
    let count = candidates.len();
    for _ in 1..choices.len() {
        candidates.extend_from_within(..count);
    }
    for (copies, &choice) in candidates.chunks_mut(count).zip(choices) {
        copies.iter_mut().for_each(|candidate| candidate[which].push(choice));
    }
    candidates
}
