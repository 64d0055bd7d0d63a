//! A table as the source of a sum's nim-values, and the winning moves of huge heaps.

use std::cell::{Cell, Ref, RefCell};

use turnwise_core::budget::{MeteredVec, Pacer};
use turnwise_core::solve::NimValues;
use turnwise_core::{Budget, Flow, Game, MoveOf, Result, Stop};

use super::rule::{Family, TWO_HEAPS};
use super::{Heap, HeapTable, Measure, Period, Take};

/// The most moves that are tried in a sum's heaps for a move that raises a heap's value. Such a
/// move may win, but is never needed, and a sum of many large heaps has too many to try.
const RAISING_EFFORT: u64 = 1 << 27;

/// A table of a game's heaps up to its start, computed when a value is first needed.
pub struct LazyTable {
    table: RefCell<HeapTable>,
    largest: u64,
    budget: Budget,
    /// The moves tried so far in looking for ones that raise a heap's value.
    spent_on_raising: Cell<u64>,
}

impl LazyTable {
    pub fn new(game: &Heap, measure: Measure, budget: &Budget) -> Self {
        let largest = game.start();
        let table = HeapTable::new(game.rule().up_to(largest), measure, budget).into();
        Self { table, largest, budget: budget.clone(), spent_on_raising: 0.into() }
    }

    /// The same table, for a game whose rule [is the same](super::HeapRule::up_to) on its heaps.
    pub fn reused_for(self, game: &Heap) -> Self {
        let (heap, len) = (game.start(), self.table.borrow().len());
        // Heaps may come in rising order, and each step looks over the whole table for a period.
        let largest = if heap < len { heap } else { heap.max(len + len / 8) };
        Self { largest, spent_on_raising: 0.into(), ..self }
    }

    #[inline]
    pub(super) fn get(&self) -> Result<Ref<'_, HeapTable>> {
        if !self.table.borrow().knows(self.largest) {
            self.table.borrow_mut().reach(self.largest, &self.budget)?;
        }
        Ok(self.table.borrow())
    }
}

impl NimValues<Heap> for LazyTable {
    fn method(&self) -> &'static str {
        self.table.borrow().method()
    }

    #[inline]
    fn nim_value(&self, _: &Heap, &heap: &u64) -> Result<u64> {
        self.get()?.value(heap)
    }

    fn moves_to(
        &self,
        game: &Heap,
        &heap: &u64,
        target: u64,
        budget: &Budget,
        visit: &mut dyn FnMut(MoveOf<Heap>) -> Flow,
    ) -> Result<bool, Stop> {
        let table = self.get()?;
        if table.rule.family == Family::Nim {
            if target < heap {
                visit(Take::only(heap - target).made_in(heap))?;
            }
            return Ok(true);
        }
        let raises = target > table.value(heap)?;
        if raises && self.spent_on_raising.get() > RAISING_EFFORT {
            return Ok(false);
        }
        let pacer = budget.pacer("moves", None);
        match (&table.rule.family, table.period) {
            (Family::Octal(digits), Some(period)) => {
                for (stones, digit) in (0..=heap).zip(digits) {
                    let (take, rest) = (Take::only(stones), heap - stones);
                    if game.allows(heap, take) && table.value(rest)? == target {
                        visit(take.made_in(heap))?;
                    }
                    if digit & TWO_HEAPS != 0 {
                        table.splits_worth(target, rest, period, budget, &pacer, |smaller| {
                            visit(Take::splitting(stones, smaller).made_in(heap))
                        })?;
                    }
                }
            }
            _ => game.moves(&heap, &mut |choice: MoveOf<Heap>| {
                pacer.tick(1)?;
                let after: Result<u64> =
                    choice.parts().try_fold(0, |sum, &part| Ok(sum ^ table.value(part)?));
                if after? == target { visit(choice) } else { Ok(()) }
            })?,
        }
        if raises {
            self.spent_on_raising.set(self.spent_on_raising.get() + pacer.done());
        }
        Ok(true)
    }
}

impl HeapTable {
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
