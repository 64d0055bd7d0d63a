//! Finds a short expression for a table of values. It knows nothing of games.
//!
//! A `Search` picks a few probes from the smaller two thirds of the table. A `Bank` lists the
//! smallest `Term`s that differ on those. `truths`, `numbers` and `residues` put terms together to
//! fit the probes, and `special` mends the edges. Where a candidate fails, that cell becomes a probe
//! for the next round. The last third of the table only confirms.

mod bank;
mod numbers;
mod residues;
mod result;
mod special;
mod term;
#[cfg(test)]
mod tests;
mod truths;
mod writing;

pub use result::{Claim, Formula, Guess, Miss};

use bank::{Bank, PROBES};
use fastrand::Rng;
use rustc_hash::FxHashMap;
use term::Term;
use turnwise_core::{Budget, Result};
use writing::Writer;

pub const MOST_NAMES: usize = 4;
/// A search needs no more of a table than its first so many cells.
pub const MOST_SAMPLES: usize = 1 << 13;
/// A longer text is no help to a reader.
const LONGEST: usize = 120;
/// A formula of this size is not worth bettering.
const NEAT: u32 = 6;
/// How many of a round's smallest candidates are held against the table.
const CANDIDATES: usize = 200;

/// One cell of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub at: [i64; MOST_NAMES],
    pub value: i64,
}

impl Sample {
    fn fits(&self, term: &Term) -> bool {
        term.value(&self.at) == Some(self.value)
    }
}

/// What the values are. A truth value is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Truth,
    Number,
}

/// How far to look. It is counted in terms, so the result does not depend on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// About a millisecond.
    Glance,
    /// Some tens of those.
    Brief,
    /// Up to about a second.
    Full,
}

impl Effort {
    /// The sizes of the banks.
    fn banks(self) -> &'static [usize] {
        &[200, 3000, 15_000, 60_000][..[1, 2, 4][self as usize]]
    }
}

/// An expression of the rule language, and the same for a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub code: String,
    pub words: String,
}

impl Found {
    fn of(term: &Term, names: &[String]) -> Option<Self> {
        let writer = Writer { names };
        Some(Self { code: writer.code(term), words: writer.words(term) })
            .filter(|found| found.code.len() <= LONGEST)
    }
}

/// A formula that holds on all the samples, which come smallest first.
pub fn search(
    names: &[String],
    samples: &[Sample],
    target: Target,
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Found>> {
    let mut search = Search::new(names, samples, target);
    if search.inner.is_empty() {
        return Ok(None);
    }
    let mut best: Option<(u32, Found)> = None;
    for &terms in effort.banks() {
        let is_large = terms > 30_000;
        // A larger bank may hold a neater way to say the same.
        if best.as_ref().is_some_and(|(size, _)| is_large || *size <= NEAT) {
            break;
        }
        for _ in 0..if is_large { 2 } else { 4 } {
            let (lessons, found) = (search.lessons.len(), search.round(terms, budget)?);
            let is_done = found.is_some() || search.lessons.len() == lessons;
            best = best.into_iter().chain(found).min_by_key(|(size, _)| *size);
            if is_done {
                break;
            }
        }
    }
    Ok(best.map(|(_, found)| found))
}

/// A formula for values from 0 up that are known to go round for ever from `start`. They are given
/// up to the end of the first round.
pub fn of_period(name: &str, values: &[i64], start: usize, target: Target) -> Option<Found> {
    let mut cycle = values[start..].to_vec();
    cycle.rotate_right(start % (values.len() - start));
    let term = residues::cycling(&Term::Name(0), &cycle, target)?;
    let samples = Vec::from_iter(
        (0..).zip(values).map(|(number, &value)| Sample { at: [number, 0, 0, 0], value }),
    );
    Found::of(&special::mended(&term, &special::cases(&term, &samples, 1, target)?), &[name.into()])
}

struct Search<'a> {
    names: &'a [String],
    target: Target,
    /// Those that a formula is fitted to, and those that it must then hold on as it is.
    fitted: &'a [Sample],
    held_back: &'a [Sample],
    /// The fitted ones away from the lower edges, where no special case may lie.
    inner: Vec<Sample>,
    /// Samples at which candidates have failed.
    lessons: Vec<Sample>,
}

impl<'a> Search<'a> {
    fn new(names: &'a [String], samples: &'a [Sample], target: Target) -> Self {
        let (fitted, held_back) = samples.split_at(samples.len() * 2 / 3);
        let edges = Vec::from_iter((0..names.len()).map(|place| {
            let along = || samples.iter().map(|sample| sample.at[place]);
            let (least, most) = (along().min().unwrap_or(0), along().max().unwrap_or(0));
            let width = if names.len() == 1 {
                (most.abs_diff(least) / 8).min(10)
            } else {
                (most.abs_diff(least) / 3).min(2)
            };
            least + width as i64
        }));
        let is_inner = |sample: &&Sample| edges.iter().zip(sample.at).all(|(&edge, at)| at >= edge);
        Self {
            names,
            target,
            fitted,
            held_back,
            inner: fitted.iter().filter(is_inner).copied().collect(),
            lessons: Vec::new(),
        }
    }

    /// The latest lessons, and then a random choice; for a truth value, as many of each as there are.
    fn probes(&self) -> [Sample; PROBES] {
        let mut pool = self.inner.clone();
        Rng::with_seed(1).shuffle(&mut pool);
        let mut counts = [0; 2];
        pool.sort_by_cached_key(|sample| {
            let count = &mut counts[usize::from(self.target == Target::Truth && sample.value == 1)];
            std::mem::replace(count, *count + 1)
        });
        let chosen =
            Vec::from_iter(self.lessons.iter().rev().take(PROBES / 2).chain(&pool).take(PROBES));
        std::array::from_fn(|probe| *chosen[probe % chosen.len()])
    }

    fn round(&mut self, terms: usize, budget: &Budget) -> Result<Option<(u32, Found)>> {
        let (probes, mut candidates) = (self.probes(), Vec::new());
        let (wanted, offer) = (probes.map(|probe| probe.value), &mut |term: Term| {
            candidates.push((term.size(), term))
        });
        match self.target {
            Target::Truth if bank::is_constant(&wanted) => offer(Term::Truth(wanted[0] == 1)),
            Target::Number if bank::is_constant(&wanted) => offer(Term::Number(wanted[0])),
            target => {
                let bank = Bank::new(&probes, self.names.len(), terms, budget)?;
                residues::fitting(&bank, &self.inner, target, offer);
                match target {
                    Target::Truth => {
                        truths::fitting(&bank, truths::mask(|probe| wanted[probe] == 1), offer)
                    }
                    Target::Number => numbers::fitting(&bank, &wanted, offer),
                }
            }
        }
        candidates.sort_by_key(|(size, _)| *size);
        let (mut best, most_lessons): (Option<(u32, Found)>, _) =
            (None, self.lessons.len() + PROBES / 8);
        for (size, term) in candidates.iter().take(CANDIDATES) {
            budget.check()?;
            if best.as_ref().is_some_and(|(least, _)| least <= size) {
                break;
            } else if let Some(wrong) = self.inner.iter().find(|sample| !sample.fits(term)) {
                let is_new = self.lessons.len() < most_lessons && !self.lessons.contains(wrong);
                self.lessons.extend(is_new.then_some(wrong));
            } else {
                let plainer = Some(term.plainer())
                    .filter(|plainer| self.inner.iter().all(|sample| sample.fits(plainer)));
                let finished = plainer
                    .and_then(|plainer| self.finished(&plainer))
                    .or_else(|| self.finished(term));
                best = best.into_iter().chain(finished).min_by_key(|(size, _)| *size);
            }
        }
        Ok(best)
    }

    /// The term with its special cases, and their size, if the rest of the table bears it out.
    fn finished(&self, term: &Term) -> Option<(u32, Found)> {
        let cases = special::cases(term, self.fitted, self.names.len(), self.target)?;
        let whole = special::mended(term, &cases);
        let is_ordinary = |sample: &&Sample| {
            cases.iter().all(|(condition, _)| condition.value(&sample.at) == Some(0))
        };
        let is_confirmed = self.held_back.iter().all(|sample| sample.fits(&whole))
            && outweighs(self.fitted.iter().chain(self.held_back).filter(is_ordinary), term);
        Some((whole.size(), Found::of(&whole, self.names).filter(|_| is_confirmed)?))
    }
}

/// Whether the samples hold more bits than it takes to write the term, with some to spare. If not,
/// some term of that size would fit them by chance. A constant needs only enough samples.
fn outweighs<'a>(samples: impl Iterator<Item = &'a Sample>, term: &Term) -> bool {
    let mut counts = FxHashMap::<i64, u32>::default();
    samples.for_each(|sample| *counts.entry(sample.value).or_default() += 1);
    let all = f64::from(counts.values().sum::<u32>());
    let bits: f64 =
        counts.values().map(|&count| f64::from(count) * (all / f64::from(count)).log2()).sum();
    if counts.len() == 1 {
        all >= 16.0 && term.size() <= 2
    } else {
        bits >= 3.5 * f64::from(term.size()) + 8.0
    }
}
