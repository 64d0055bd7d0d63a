//! Finding what the values of heaps 0 to N have in common.

use turnwise_core::Result;

use super::{Largest, Losing, Pattern, Period};
use crate::heaps::{Column, Measure};

impl Pattern {
    /// How many losing heaps are kept to be shown.
    const EARLY_LOSSES: usize = 12;

    /// The pattern of values to which no theorem applies. There must be at least one.
    #[doc(hidden)]
    pub fn observed(game: &str, values: &Column, measure: Measure) -> Result<Self> {
        let pattern = Self::new(game, values, measure, values.len() as u64 - 1, None, |_| None)?;
        // Wins and draws may follow a longer period than the losses do.
        Ok(Self { period: Period::observed(values), ..pattern })
    }

    /// The same pattern, if its values were those of heaps from `first` up.
    #[doc(hidden)]
    pub fn starting_at(mut self, first: u64) -> Self {
        if let Some(Losing { start, modulus, residues, .. }) = &mut self.losing {
            *start += first;
            residues.iter_mut().for_each(|residue| *residue = (*residue + first) % *modulus);
            residues.sort_unstable();
        }
        self.period.iter_mut().for_each(|period| period.start += first);
        self.largest.iter_mut().for_each(|largest| largest.heap += first);
        self.early_losses.iter_mut().for_each(|heap| *heap += first);
        Self { first, checked_to: self.checked_to + first, ..self }
    }

    /// `checked_to` may lie beyond the values only if they have a `proved` period. Otherwise
    /// `prove_wins` is asked for a period of the wins alone.
    pub(in crate::heaps) fn new(
        game: &str,
        values: &Column,
        measure: Measure,
        checked_to: u64,
        proved: Option<Period>,
        prove_wins: impl FnOnce(&Column) -> Option<Period>,
    ) -> Result<Self> {
        let wins = values.wins()?;
        let rule = match proved {
            Some(period) => Some(period.reduced_for(&wins)),
            None => prove_wins(&wins).or_else(|| Period::observed(&wins)),
        };
        let wins = wins.bytes();
        let losses = |from: u64, to: u64| memchr::memchr_iter(0, &wins[from as usize..to as usize]);
        let in_a_round =
            rule.map_or(0, |rule| losses(rule.start, rule.start + rule.length).count());
        let _residues = values.budget().lease((in_a_round * size_of::<u64>()) as u64)?;
        let losing = rule.map(|Period { start, length, proved }| {
            let round = losses(start, start + length).map(|past| (start + past as u64) % length);
            let mut residues = Vec::with_capacity(in_a_round);
            residues.extend(round);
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
        let largest =
            largest.map(|(value, heap)| Largest { value: value as u64, heap: heap as u64 });
        Ok(Self {
            game: game.into(),
            first: 0,
            variable: "n".into(),
            proof: None,
            period,
            losing,
            losing_count: losses(0, computed).count() as u64 + later,
            largest,
            checked_to,
            formula: None,
            guess: None,
            early_losses: early.clone().take(Self::EARLY_LOSSES).map(|heap| heap as u64).collect(),
            early_loss_count: early.count() as u64,
        })
    }
}
