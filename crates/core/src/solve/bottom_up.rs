//! Filling a table, each position after all those that it moves to.
//!
//! This file finds only the order. Each position is then one step of the memoised search, which
//! finds all its moves solved.

use super::graph::{Degrees, Graph, count_down};
use super::pass::Pass;
use super::top_down::Search;
use super::valuation::Valuation;
use super::{Abort, Attempt, Reachable};
use crate::budget::MeteredVec;
use crate::{Budget, Game, Result};

/// Solves the roots and every position below them.
pub(super) fn fill<G: Game, V: Valuation>(pass: Pass<'_, '_, G>) -> Attempt<()> {
    let Pass { game, roots, budget, .. } = pass;
    let mut search = Search::<G, V>::new(pass, false);
    let top = roots.iter().try_fold(0, |top, root| Some(game.index(root)?.max(top)));
    if let Some(top) = top.filter(|&top| game.position_at(top).is_some()) {
        let at = |index| game.position_at(index);
        // An earlier sweep may have solved the lower indexes.
        let store = &search.pass.store;
        let is_solved = |index| at(index).is_some_and(|at| store.value(game, &at).is_some());
        let first = match is_solved(0) {
            true => (0..=top).rfind(|&index| is_solved(index)).unwrap_or(0),
            false => 0,
        };
        let mut in_order = (first..=top).filter_map(at).chain(roots.iter().cloned());
        return in_order.try_for_each(|position| search.solve(position));
    }

    let (mut reachable, degrees) = Reachable::explore(game, roots, budget)?;
    let order = topological_order(&mut reachable, degrees, budget)?;
    if order.len() < reachable.positions().len() {
        return Err(Abort::Repeat);
    }
    order.iter().rev().try_for_each(|&number| search.solve(reachable.positions()[number].clone()))
}

/// Kahn's algorithm, with parents first. It leaves out whatever lies on or below a cycle.
fn topological_order<G: Game>(
    reachable: &mut Reachable<'_, G>,
    Degrees { leaving, mut arriving }: Degrees,
    budget: &Budget,
) -> Result<MeteredVec<usize>> {
    let parents = &mut arriving[..leaving.len()];
    let mut order = MeteredVec::collect((0..parents.len()).filter(|&n| parents[n] == 0), budget)?;
    let mut next = 0;
    while let Some(&from) = order.get(next) {
        reachable.each_edge(from, |to, _, _| {
            if count_down(parents, to)? == 0 { order.push(to) } else { Ok(()) }
        })?;
        next += 1;
    }
    Ok(order)
}
