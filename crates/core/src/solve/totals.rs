//! Games of one total in which positions repeat: retrograde analysis in order of value.
//!
//! As in Dijkstra's algorithm, the least total that is open is final, since no score is negative. The
//! minimiser's position is settled by its first move to come up, and the maximiser's once all its moves
//! have. What is never settled is endless. Time is O(m log n), for m moves and n positions.
//! Outcomes need only a queue, and take a fifth fewer instructions for it, so `retrograde` is apart.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Predecessors};
use super::pass::Pass;
use super::{Reachable, ValueKind};
use crate::budget::{Lease, MeteredVec};
use crate::{Error, Game, Result, Total};

/// A total, and the moves that it takes. Among equal totals, the minimiser wants few moves.
type Cost = (i128, u32);

/// Stores the value of all that the roots reach: for a table of distances, how many moves it takes.
pub(super) fn fill<G: Game>(mut pass: Pass<'_, '_, G>, kind: ValueKind) -> Result<()> {
    const UNSEEN: Cost = (i128::MIN, 0);
    let Pass { game, roots, budget, .. } = pass;
    let (mut reachable, degrees) = Reachable::explore(game, roots, budget)?;
    // Each count is one more than the moves that are still to come up.
    let (graph, mut counts) = Predecessors::new(&mut reachable, degrees, true, budget)?;
    let positions = reachable.positions();
    let maximises = MeteredVec::collect(positions.iter().map(|at| game.maximises(at)), budget)?;
    let signed = |number: usize, amount: i128| if maximises[number] { amount } else { -amount };
    let is_negative = |(&edge, &score): (&u32, &i64)| signed(edge as usize / 2, score.into()) < 0;
    if let Some((edge, _)) = graph.edges.iter().zip(&*graph.scores).find(|&e| is_negative(e)) {
        let at = game.position_text(&positions[*edge as usize / 2]);
        return Err(Error::rules(format!(
            "positions repeat, so no score may be negative, and one is at {at}\n\
             add to the position something that every move uses up, such as a count of turns"
        )));
    }

    let mut costs = MeteredVec::table_of(counts.len(), UNSEEN, budget)?;
    let mut is_settled = MeteredVec::<bool>::zeroed(counts.len(), budget)?;
    let (mut open, mut held) = (BinaryHeap::<Reverse<(Cost, usize)>>::new(), Lease::empty(budget));
    for number in (0..counts.len()).filter(|&number| counts[number] == 1) {
        held.grow(2 * size_of::<(Cost, usize)>() as u64)?;
        open.push(Reverse(((signed(number, reachable.ending(number)?), 0), number)));
    }
    let mut record = |number: usize, (total, moves): Cost| {
        let value = if kind == ValueKind::Distance { moves.into() } else { signed(number, total) };
        pass.record(&reachable.positions()[number], value)
    };
    let pacer = budget.pacer("moves", Some(graph.edges.len() as u64));
    while let Some(Reverse(((total, moves), to))) = open.pop() {
        if std::mem::replace(&mut is_settled[to], true) {
            continue;
        }
        record(to, (total, moves))?;
        for place in graph.offsets[to] as usize..graph.offsets[to + 1] as usize {
            pacer.tick(1)?;
            let from = graph.edges[place] as usize / 2;
            let cost = (total + signed(from, graph.scores[place].into()), moves + 1);
            counts[from] = counts[from].saturating_sub(1);
            let is_better = costs[from] == UNSEEN || (cost > costs[from]) == maximises[from];
            costs[from] = if is_better { cost } else { costs[from] };
            if if maximises[from] { counts[from] == 1 } else { is_better } {
                held.resize(2 * size_of::<(Cost, usize)>() as u64 * open.len() as u64)?;
                open.push(Reverse((costs[from], from)));
            }
        }
    }
    let mut endless = (0..counts.len()).filter(|&number| !is_settled[number]);
    endless.try_for_each(|number| record(number, (Total::ENDLESS, u32::MAX)))
}
