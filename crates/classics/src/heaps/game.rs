//! The moves of one heap.

use std::fmt;
use std::sync::OnceLock;

use turnwise_core::arithmetic::is_prime;
use turnwise_core::{Flow, Game, Kind, Move, MoveOf, Visit};

use super::divisor_sieve::DivisorSieve;
use super::rule::{Family, HeapRule, NOTHING, ONE_HEAP, TWO_HEAPS};

/// Primes below this are listed once. Larger ones are tested as they come.
const LISTED_PRIMES: u64 = 1 << 22;

/// A game on one heap of stones. A position is the size of the heap.
pub struct Heap {
    rule: HeapRule,
    size: u64,
    /// Whether play reaches so few of the smaller heaps that they are not worth an array.
    is_sparse: bool,
    divisors: DivisorSieve,
    primes: OnceLock<Vec<u32>>,
}

/// The label of a move in a [`Heap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Take {
    /// How many stones are taken.
    pub stones: u64,
    /// The smaller part, if the rest is split in two.
    pub split: Option<u64>,
}

impl Take {
    #[inline]
    pub(super) fn only(stones: u64) -> Self {
        Self { stones, split: None }
    }

    #[inline]
    pub(super) fn splitting(stones: u64, smaller: u64) -> Self {
        Self { stones, split: Some(smaller) }
    }

    /// The move that this is, made in a heap where it is legal.
    #[inline]
    pub(super) fn made_in(self, heap: u64) -> MoveOf<Heap> {
        let rest = heap - self.stones;
        match self.split {
            None => Move::new(self, rest),
            Some(smaller) => Move::new(self, smaller).plus(rest - smaller),
        }
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        Some(match *text.split(' ').collect::<Vec<_>>() {
            ["take", stones] => Self::only(stones.parse().ok()?),
            ["split", smaller] => Self::splitting(0, smaller.parse().ok()?),
            ["take", stones, "split", smaller] => {
                Self::splitting(stones.parse().ok()?, smaller.parse().ok()?)
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.stones, self.split) {
            (stones, None) => write!(f, "take {stones}"),
            (0, Some(smaller)) => write!(f, "split {smaller}"),
            (stones, Some(smaller)) => write!(f, "take {stones} split {smaller}"),
        }
    }
}

impl Heap {
    /// The game that starts with `size` stones.
    pub fn new(rule: HeapRule, size: u64) -> Self {
        let is_sparse = size > 1 << 12 && rule.reach_from(size) < size / 16;
        Self { rule, size, is_sparse, divisors: DivisorSieve::default(), primes: OnceLock::new() }
    }

    /// What a move may do.
    pub fn rule(&self) -> &HeapRule {
        &self.rule
    }

    /// Whether a move is legal, without listing the others.
    pub(super) fn allows(&self, heap: u64, Take { stones, split }: Take) -> bool {
        let Some(rest) = heap.checked_sub(stones) else { return false };
        let digit =
            |digits: &[u8]| *usize::try_from(stones).ok().and_then(|k| digits.get(k)).unwrap_or(&0);
        match (&self.rule.family, split) {
            (Family::Octal(digits), None) => digit(digits) & unsplit(rest) != 0,
            (Family::Octal(digits), Some(smaller)) => {
                digit(digits) & TWO_HEAPS != 0 && (1..=rest / 2).contains(&smaller)
            }
            (Family::Grundy, Some(smaller)) => {
                stones == 0 && (1..rest.div_ceil(2)).contains(&smaller)
            }
            (Family::Grundy, None) | (_, Some(_)) => false,
            _ if stones == 0 => false,
            (Family::Divisor, _) => rest > 0 && heap.is_multiple_of(stones),
            (Family::Nim, _) => true,
            (Family::Squares, _) => stones.isqrt().pow(2) == stones,
            (Family::Primes, _) => is_prime(stones),
            (Family::Subtract(amounts), _) => amounts.binary_search(&stones).is_ok(),
        }
    }

    fn primes(&self, most: u64) -> impl Iterator<Item = u64> {
        let bound = self.size.min(LISTED_PRIMES);
        let listed = self.primes.get_or_init(|| {
            let all = primal_sieve::Primes::all().map(|prime| prime as u32);
            all.take_while(|&prime| u64::from(prime) <= bound).collect()
        });
        let listed = listed.iter().map(|&prime| u64::from(prime));
        let tested = (bound..most).map(|below| below + 1).filter(|&n| is_prime(n));
        listed.take_while(move |&prime| prime <= most).chain(tested)
    }
}

/// The bit of an octal digit that allows `rest` stones to be left unsplit.
#[inline]
fn unsplit(rest: u64) -> u8 {
    if rest == 0 { NOTHING } else { ONE_HEAP }
}

impl Game for Heap {
    type Position = u64;
    type Label = Take;

    const IS_SCORED: Option<bool> = Some(false);

    fn kind(&self) -> Kind {
        Kind::Impartial
    }

    fn start(&self) -> u64 {
        self.size
    }

    #[inline]
    fn moves(&self, &heap: &u64, visit: &mut impl Visit<Self>) -> Flow {
        let take = |stones| visit(Take::only(stones).made_in(heap));
        match &self.rule.family {
            Family::Divisor => self.divisors.each_proper_divisor(heap, take),
            Family::Nim => (1..=heap).try_for_each(take),
            Family::Squares => (1..=heap.isqrt()).map(|root| root * root).try_for_each(take),
            Family::Primes => self.primes(heap).try_for_each(take),
            Family::Subtract(amounts) => {
                amounts.iter().copied().take_while(|&amount| amount <= heap).try_for_each(take)
            }
            Family::Grundy => (1..heap.div_ceil(2))
                .try_for_each(|smaller| visit(Take::splitting(0, smaller).made_in(heap))),
            Family::Octal(digits) => (0..=heap).zip(digits).try_for_each(|(stones, digit)| {
                let rest = heap - stones;
                if digit & unsplit(rest) != 0 {
                    visit(Take::only(stones).made_in(heap))?;
                }
                let splits = if digit & TWO_HEAPS != 0 { rest / 2 } else { 0 };
                (1..=splits)
                    .try_for_each(|smaller| visit(Take::splitting(stones, smaller).made_in(heap)))
            }),
        }
    }

    fn index_count(&self) -> usize {
        let count = usize::try_from(self.size).unwrap_or(usize::MAX).saturating_add(1);
        if self.is_sparse { 0 } else { count }
    }

    #[inline]
    fn index(&self, &heap: &u64) -> Option<usize> {
        heap.try_into().ok()
    }

    #[inline]
    fn position_at(&self, index: usize) -> Option<u64> {
        (!self.is_sparse).then_some(index as u64)
    }

    fn move_text(&self, _: &u64, take: &Take) -> String {
        take.to_string()
    }

    fn position_text(&self, heap: &u64) -> String {
        format!("n = {heap}")
    }

    fn part_text(&self, heap: &u64) -> String {
        heap.to_string()
    }
}

impl fmt::Debug for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Heap").field("rule", &self.rule).field("size", &self.size).finish()
    }
}
