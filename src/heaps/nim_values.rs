//! A table as the source of a sum's nim-values, and the winning moves of huge heaps.

use super::rule::{Family, TWO_HEAPS};
use super::{Heap, Period, Table, Take};
use crate::budget::{MeteredVec, Pacer};
use crate::solve::NimValues;
use crate::{Budget, Flow, Game, MoveOf, Result, Stop};

/// The most moves that are tried in a sum's heaps for a move that raises a heap's value. Such a
/// move may win, but is never needed, and a sum of many large heaps has too many to try.
const RAISING_EFFORT: u64 = 1 << 27;

impl NimValues<Heap> for Table {
    fn method(&self) -> &'static str {
        self.method()
    }

    #[inline]
    fn nim_value(&self, &heap: &u64) -> Result<u64> {
        self.value(heap)
    }

    fn moves_to(
        &self,
        game: &Heap,
        &heap: &u64,
        target: u64,
        budget: &Budget,
        visit: &mut dyn FnMut(MoveOf<Heap>) -> Flow,
    ) -> Result<bool, Stop> {
        if self.rule.family == Family::Nim {
            if target < heap {
                visit(Take::only(heap - target).made_in(heap))?;
            }
            return Ok(true);
        }
        let raises = target > self.value(heap)?;
        if raises && self.spent_on_raising.get() > RAISING_EFFORT {
            return Ok(false);
        }
        let pacer = budget.pacer("moves", None);
        match (&self.rule.family, self.period) {
            (Family::Octal(digits), Some(period)) => {
                for (stones, digit) in (0..=heap).zip(digits) {
                    let (take, rest) = (Take::only(stones), heap - stones);
                    if game.allows(heap, take) && self.value(rest)? == target {
                        visit(take.made_in(heap))?;
                    }
                    if digit & TWO_HEAPS != 0 {
                        self.splits_worth(target, rest, period, budget, &pacer, |smaller| {
                            visit(Take::splitting(stones, smaller).made_in(heap))
                        })?;
                    }
                }
            }
            _ => game.moves(&heap, &mut |choice: MoveOf<Heap>| {
                pacer.tick(1)?;
                if self.nim_sum(choice.parts())? == target { visit(choice) } else { Ok(()) }
            })?,
        }
        if raises {
            self.spent_on_raising.set(self.spent_on_raising.get() + pacer.done());
        }
        Ok(true)
    }
}

impl Table {
    /// Visits the smaller part of each split of `stones` that is worth `target`. Once both parts
    /// follow the period, one round of splits stands for all the later ones.
    fn splits_worth(
        &self,
        target: u64,
        stones: u64,
        Period { start, length, .. }: Period,
        budget: &Budget,
        pacer: &Pacer,
        mut visit: impl FnMut(u64) -> Flow,
    ) -> Flow {
        let (start, half) = (start.max(1), stones / 2);
        let mut round = MeteredVec::new(budget);
        for smaller in 1..(start + length).min(half + 1) {
            pacer.tick(1)?;
            if self.value(smaller)? ^ self.value(stones - smaller)? == target {
                visit(smaller)?;
                if smaller >= start {
                    round.push(smaller)?;
                }
            }
        }
        if round.is_empty() {
            return Ok(());
        }
        let later = (1..).flat_map(|turn| round.iter().map(move |first| first + turn * length));
        later.take_while(|&smaller| smaller <= half).try_for_each(visit)
    }
}
