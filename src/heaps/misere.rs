//! Misère play without search, where that is exact: nim, and one heap that is never split.

use super::rule::Family;
use super::{Heap, Measure, Table, Take};
use crate::game::{each_move, find_move, finished};
use crate::solve::{BestMoves, PartMove, Solution, Sum};
use crate::{Budget, Game, MoveOf, Outcome, Result, Value};

/// A [misère](Sum::misere) sum of heaps, solved by a shortcut.
pub(crate) struct MisereSum<'a> {
    sum: &'a Sum<'a, Heap>,
    shortcut: Shortcut,
    budget: Budget,
}

enum Shortcut {
    Bouton,
    OneHeap(Box<Table>),
}

impl<'a> MisereSum<'a> {
    /// `None` if only a search can solve it.
    pub(crate) fn new(sum: &'a Sum<'a, Heap>, budget: &Budget) -> Result<Option<Self>> {
        let rule = sum.part_game().rule();
        let shortcut = match *sum.start() {
            _ if rule.family == Family::Nim => Shortcut::Bouton,
            [heap] if !rule.splits() => {
                let mut table = Table::new(rule.up_to(heap), Measure::MisereWins, budget);
                table.reach(heap, budget)?;
                Shortcut::OneHeap(Box::new(table))
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { sum, shortcut, budget: budget.clone() }))
    }

    /// The winning moves, where the game's own could be too many to try.
    fn winning_moves(&self, heaps: &[u64]) -> Result<Vec<(u64, Take)>> {
        let Shortcut::OneHeap(table) = &self.shortcut else { return Ok(bouton_moves(heaps)) };
        let mut winning = Vec::new();
        for &heap in heaps {
            each_move(self.sum.part_game(), &heap, |choice| {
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
    heaps.chunk_by(u64::eq).filter_map(|equal| winning_move(&equal[0])).collect()
}

fn nim_sum(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, heap| sum ^ heap)
}

impl<'a> Solution<Sum<'a, Heap>> for MisereSum<'a> {
    fn game(&self) -> &Sum<'a, Heap> {
        self.sum
    }

    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn method(&self) -> &'static str {
        match &self.shortcut {
            Shortcut::Bouton => "formula",
            Shortcut::OneHeap(table) => table.method(),
        }
    }

    fn value(&self, heaps: &Vec<u64>) -> Result<Value> {
        let wins = match (&self.shortcut, heaps.last()) {
            (_, None) => true,
            (Shortcut::Bouton, Some(&largest)) => nim_sum(heaps) != u64::from(largest == 1),
            (Shortcut::OneHeap(table), Some(&heap)) => table.value(heap)? != 0,
        };
        Ok(Value::Outcome(if wins { Outcome::Win } else { Outcome::Loss }))
    }

    fn best_moves(&self, heaps: &Vec<u64>) -> Result<BestMoves<Sum<'a, Heap>>> {
        let mut best = BestMoves::default();
        let mut winning = self.winning_moves(heaps)?.into_iter();
        finished(winning.try_for_each(|(part, label)| best.add(PartMove { part, label })))?;
        Ok(best)
    }

    fn perfect_move(&self, heaps: &Vec<u64>) -> Result<Option<MoveOf<Sum<'a, Heap>>>> {
        match self.winning_moves(heaps)?.first() {
            Some((heap, take)) => self.sum.lift(heaps, heap, &take.made_in(*heap)).map(Some),
            None => find_move(self.sum, heaps, |_| Ok(true)),
        }
    }
}
