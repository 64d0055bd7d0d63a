//! What the values of heaps 0 to N have in common.

use serde::Serialize;

use super::{Column, Measure, Period};
use crate::Result;

/// The rule that a game's values follow, as far as they were checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// The game's name.
    pub game: String,
    /// The period of the nim-values; or of wins and losses, if only those were computed.
    pub period: Option<Period>,
    /// The rule for the heaps at which the player to move loses.
    pub losing: Option<Losing>,
    /// How many heaps from 0 to `checked_to` are such losses.
    pub losing_count: u64,
    /// The largest nim-value up to `checked_to`, if nim-values were computed.
    pub largest: Option<Largest>,
    /// The last heap that this covers.
    pub checked_to: u64,
    /// The first few losing heaps, up to the start of their rule if they have one.
    #[serde(skip)]
    pub(crate) early_losses: Vec<u64>,
    /// How many losing heaps come before that start.
    #[serde(skip)]
    pub(crate) early_loss_count: u64,
    /// What a proof of the losing rule would rest on.
    #[serde(skip)]
    pub(crate) proof: Option<Proof>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    Parity,
    Nim,
    Window,
    GuySmith,
}

/// From heap `start` on, the player to move loses exactly when heap mod `modulus` is in `residues`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Losing {
    /// The first heap that follows the rule.
    pub start: u64,
    /// The least modulus that serves.
    pub modulus: u64,
    /// The losing remainders, rising.
    pub residues: Vec<u64>,
    /// Whether a theorem says that the rule goes on for ever. If not, it was only observed.
    pub proved: bool,
}

/// The largest nim-value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Largest {
    /// The value.
    pub value: u64,
    /// The first heap that has it.
    pub heap: u64,
}

impl Pattern {
    /// How many losing heaps are kept to be shown.
    const EARLY_LOSSES: usize = 12;

    /// The pattern of values about which no theorem speaks. There must be at least one.
    pub(crate) fn observed(game: &str, values: &Column, measure: Measure) -> Result<Self> {
        let pattern = Self::new(game, values, measure, values.len() as u64 - 1, None, |_| None)?;
        // Wins and draws may follow a longer period than the losses do.
        Ok(Self { period: Period::observed(values), ..pattern })
    }

    /// `checked_to` may lie beyond the values only if they have a `proved` period. Otherwise
    /// `prove_wins` is asked for a period of the wins alone.
    pub(super) fn new(
        game: &str,
        values: &Column,
        measure: Measure,
        checked_to: u64,
        proved: Option<Period>,
        prove_wins: impl FnOnce(&Column) -> Option<Period>,
    ) -> Result<Self> {
        let wins = values.wins()?;
        let rule = match proved {
            Some(period) => Some(period.narrowed_to(&wins)),
            None => prove_wins(&wins).or_else(|| Period::observed(&wins)),
        };
        let wins = wins.bytes();
        let losses = |from: u64, to: u64| memchr::memchr_iter(0, &wins[from as usize..to as usize]);
        let losing = rule.map(|Period { start, length, proved }| {
            let round = losses(start, start + length).map(|past| (start + past as u64) % length);
            let mut residues: Vec<u64> = round.collect();
            residues.sort_unstable();
            Losing { start, modulus: length, residues, proved }
        });
        let computed = wins.len() as u64;
        let later = losing.as_ref().map_or(0, |rule| rule.count(computed, checked_to + 1));
        let early = losses(0, rule.map_or(computed, |rule| rule.start));
        let (period, largest) = match measure {
            Measure::NimValue => (proved.or_else(|| Period::observed(values)), values.largest()),
            Measure::Wins | Measure::MisereWins => (rule, None),
        };
        Ok(Self {
            game: game.into(),
            proof: None,
            period,
            losing,
            losing_count: losses(0, computed).count() as u64 + later,
            largest: largest
                .map(|(value, heap)| Largest { value: value as u64, heap: heap as u64 }),
            checked_to,
            early_losses: early.clone().take(Self::EARLY_LOSSES).map(|heap| heap as u64).collect(),
            early_loss_count: early.count() as u64,
        })
    }
}

impl Losing {
    /// How many heaps in `from..to` have a losing remainder.
    pub(crate) fn count(&self, from: u64, to: u64) -> u64 {
        let below = |end: u64| {
            let in_last_round = self.residues.partition_point(|&r| r < end % self.modulus);
            end / self.modulus * self.residues.len() as u64 + in_last_round as u64
        };
        below(to) - below(from)
    }
}
