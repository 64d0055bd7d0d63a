//! Filling a table, each position after all those that it moves to.

use super::cells::Known;
use super::reachable::{Reachable, changed_moves};
use super::store::Store;
use super::valuation::Valuation;
use super::{Halt, Observer, Step, tell};
use crate::budget::{MeteredVec, Pacer};
use crate::game::visit_moves;
use crate::{Budget, Error, Game, MoveOf, Result, Stop};

/// Solves the roots and every position below them.
pub(super) fn fill<G: Game, V: Valuation>(
    game: &G,
    roots: &[G::Position],
    store: &mut Store<G>,
    budget: &Budget,
    mut observer: Observer<'_, '_, G::Position>,
) -> Result<(), Halt<G::Position>> {
    let (mut valuation, moves) = (V::default(), budget.pacer("moves", None));
    let mut solve = |position: &G::Position, store: &mut Store<G>| {
        if store.value(game, position).is_none() {
            let value = evaluate(game, position, store, &mut valuation, &moves)?;
            store.set(game, position, Known::Solved(value))?;
            tell(&mut observer, Step::Solve(position))?;
        }
        Ok::<_, Halt<_>>(())
    };

    let top = roots.iter().try_fold(0, |top, root| Some(game.index(root)?.max(top)));
    if let Some(top) = top.filter(|&top| game.position_at(top).is_some()) {
        let at = |index| game.position_at(index).ok_or_else(unordered);
        // An earlier sweep may have solved the lower indexes.
        let is_solved =
            |index| at(index).is_ok_and(|position| store.value(game, &position).is_some());
        let first = match is_solved(0) {
            true => (0..=top).rfind(|&index| is_solved(index)).unwrap_or(0),
            false => 0,
        };
        return (first..=top).try_for_each(|index| solve(&at(index)?, store));
    }

    let reachable = Reachable::explore(game, roots, budget)?;
    let order = parents_first(&reachable, budget)?;
    if order.len() < reachable.positions().len() {
        return Err(Halt::Repeat(Vec::new()));
    }
    order.iter().rev().try_for_each(|&number| solve(&reachable.positions()[number], store))
}

/// Kahn's topological order. It leaves out whatever lies on or below a cycle.
fn parents_first<G: Game>(
    reachable: &Reachable<'_, G>,
    budget: &Budget,
) -> Result<MeteredVec<usize>> {
    let mut parents = MeteredVec::collect(reachable.arrivals().iter().copied(), budget)?;
    let mut order = MeteredVec::collect((0..parents.len()).filter(|&n| parents[n] == 0), budget)?;
    let mut next = 0;
    while let Some(&from) = order.get(next) {
        reachable.each_edge(from, |_, to| {
            parents[to] = parents[to].checked_sub(1).ok_or_else(changed_moves)?;
            if parents[to] == 0 { order.push(to) } else { Ok(()) }
        })?;
        next += 1;
    }
    Ok(order)
}

/// One step of the recurrence, at a position whose moves all lead to solved ones.
#[inline]
fn evaluate<G: Game, V: Valuation>(
    game: &G,
    position: &G::Position,
    store: &Store<G>,
    valuation: &mut V,
    pacer: &Pacer,
) -> Result<i128, Halt<G::Position>> {
    if let Some(ending) = game.ending(position)? {
        return Ok(V::of_ending(ending));
    }
    let (mut tally, mut stuck, mut split) = (valuation.begin(), true, false);
    visit_moves(game, position, |choice: MoveOf<G>| {
        pacer.tick(1)?;
        stuck = false;
        split = choice.splits() && !V::IS_NIM;
        let after = store.value_after::<V>(game, &choice).ok_or_else(unordered)?;
        let enough = split || valuation.add(&mut tally, V::link(&choice), after);
        if enough { Err(Stop::Enough) } else { Ok(()) }
    })?;
    match (split, stuck) {
        (true, _) => Err(Halt::Split),
        (_, true) => Ok(V::of_ending(game.when_stuck(position)?)),
        _ => Ok(valuation.total(tally)),
    }
}

fn unordered() -> Error {
    Error::rules("a move leads to a position that comes later in the game's own order of positions")
}
