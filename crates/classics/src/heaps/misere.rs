//! Misère play without search, where that is exact: nim, and one heap that is never split.

use turnwise_core::game::{each_move, find_move, finished};
use turnwise_core::solve::{BestMoves, NimValues, OwnedSum, PartMove, Solution, distinct};
use turnwise_core::{Budget, Game, MoveOf, Outcome, Result, Value};

use super::rule::Family;
use super::{Heap, LazyTable, Measure, Take};

/// A misère sum of heaps, solved by a shortcut.
pub struct MisereSum {
    sum: OwnedSum<Heap>,
    /// The wins of the one heap; none for nim, which has Bouton's rule.
    table: Option<LazyTable>,
    budget: Budget,
}

impl MisereSum {
    /// Whether there is a shortcut. Otherwise only a search can solve it.
    pub fn suits(sum: &OwnedSum<Heap>) -> bool {
        let rule = sum.part_game().rule();
        rule.family == Family::Nim || (sum.start().len() == 1 && !rule.splits())
    }

    pub fn new(sum: OwnedSum<Heap>, budget: &Budget) -> Self {
        let game = sum.part_game();
        let table = (game.rule().family != Family::Nim)
            .then(|| LazyTable::new(game, Measure::MisereWins, budget));
        Self { sum, table, budget: budget.clone() }
    }

    /// The winning moves, where the game's own could be too many to try.
    fn winning_moves(&self, heaps: &[u64]) -> Result<Vec<(u64, Take)>> {
        let Some(table) = &self.table else { return Ok(bouton_moves(heaps)) };
        let (table, mut winning) = (table.get()?, Vec::new());
        for &heap in heaps {
            each_move(self.sum.part_game(), &heap, &mut |choice| {
                if table.value(choice.to)? == 0 {
                    winning.push((heap, choice.label));
                }
                Ok(())
            })?;
        }
        Ok(winning)
    }
}

/// Bouton's rule: play as in normal nim, unless no heap would be left with more than one stone;
/// then leave an odd number of heaps.
fn bouton_moves(heaps: &[u64]) -> Vec<(u64, Take)> {
    let total = nim_sum(heaps);
    let large = heaps.iter().filter(|&&heap| heap > 1).count();
    let winning_move = |&heap: &u64| {
        let others_are_small = large == usize::from(heap > 1);
        let left = total ^ heap ^ u64::from(others_are_small);
        (left < heap).then(|| (heap, Take::only(heap - left)))
    };
    distinct(heaps).filter_map(winning_move).collect()
}

fn nim_sum(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, heap| sum ^ heap)
}

impl Solution<OwnedSum<Heap>> for MisereSum {
    fn game(&self) -> &OwnedSum<Heap> {
        &self.sum
    }

    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn method(&self) -> &'static str {
        self.table.as_ref().map_or("formula", LazyTable::method)
    }

    fn value(&self, heaps: &Vec<u64>) -> Result<Value> {
        let wins = match (&self.table, heaps.last()) {
            (_, None) => true,
            (None, Some(&largest)) => nim_sum(heaps) != u64::from(largest == 1),
            (Some(table), Some(&heap)) => table.get()?.value(heap)? != 0,
        };
        Ok(Value::Outcome(if wins { Outcome::Win } else { Outcome::Loss }))
    }

    fn best_moves(&self, heaps: &Vec<u64>) -> Result<BestMoves<OwnedSum<Heap>>> {
        let mut best = BestMoves::default();
        let mut winning = self.winning_moves(heaps)?.into_iter();
        finished(winning.try_for_each(|(part, label)| best.add(PartMove { part, label })))?;
        Ok(best)
    }

    fn perfect_move(&self, heaps: &Vec<u64>) -> Result<Option<MoveOf<OwnedSum<Heap>>>> {
        match self.winning_moves(heaps)?.first() {
            Some((heap, take)) => self.sum.lift(heaps, heap, &take.made_in(*heap)).map(Some),
            None => find_move(&self.sum, heaps, |_| Ok(true)),
        }
    }
}
