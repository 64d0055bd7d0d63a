//! Games of one total in which positions repeat: retrograde analysis in order of value.
//!
//! As in Dijkstra's algorithm, the least total that is open is final, since no score is negative. The
//! minimiser's position is settled by its first move to come up, and the maximiser's once all its moves
//! have. What is never settled is endless. Time is O(m log n), for m moves and n positions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cells::Known;
use super::reachable::{Reachable, changed_moves};
use super::retrograde::Reversed;
use super::store::Store;
use super::{Observer, Scale, Step, tell};
use crate::budget::{Lease, MeteredVec};
use crate::game::game_over;
use crate::{Budget, Error, Game, Result, Total, Value};

/// A total, and the moves that it takes. Among equal totals, the minimiser wants few moves.
type Cost = (i128, u32);

/// Stores the value of all that the roots reach: for [`Scale::Distance`], how many moves it takes.
pub(super) fn analyse<G: Game>(
    game: &G,
    roots: &[G::Position],
    scale: Scale,
    store: &mut Store<G>,
    budget: &Budget,
    mut observer: Observer<'_, '_, G::Position>,
) -> Result<()> {
    const UNSEEN: Cost = (i128::MIN, 0);
    let reachable = Reachable::explore(game, roots, budget)?;
    let (positions, mut graph) = (reachable.positions(), Reversed::of(game, &reachable, budget)?);
    let maximises = MeteredVec::collect(positions.iter().map(|at| game.maximises(at)), budget)?;
    let signed = |number: usize, amount: i128| if maximises[number] { amount } else { -amount };
    let is_negative = |(&edge, &score): (&u32, &i64)| signed(edge as usize / 2, score.into()) < 0;
    if let Some((edge, _)) =
        graph.edges.iter().zip(graph.scores.iter()).find(|&pair| is_negative(pair))
    {
        let at = game.position_text(&positions[*edge as usize / 2]);
        return Err(Error::rules(format!(
            "positions repeat, so no score may be negative, and one is at {at}\n\
             add to the position something that every move uses up, such as a count of turns"
        )));
    }

    let mut costs = MeteredVec::table_of(positions.len(), UNSEEN, budget)?;
    let mut is_settled = MeteredVec::<bool>::zeroed(positions.len(), budget)?;
    let (mut open, mut held) = (BinaryHeap::<Reverse<(Cost, usize)>>::new(), Lease::empty(budget));
    for (number, position) in positions.iter().enumerate() {
        if graph.undecided_moves[number] == 0 {
            let ending = game_over(game, position)?.ok_or_else(changed_moves)?;
            held.grow(2 * size_of::<(Cost, usize)>() as u64)?;
            open.push(Reverse(((signed(number, Value::from(ending).rank()), 0), number)));
        }
    }
    let mut record = |number: usize, (total, moves): Cost| {
        let value = if scale == Scale::Distance { moves.into() } else { signed(number, total) };
        store.set(game, &positions[number], Known::Solved(value))?;
        tell(&mut observer, Step::Solve(&positions[number]))
    };
    let pacer = budget.pacer("moves", Some(graph.edges.len() as u64));
    while let Some(Reverse(((total, moves), to))) = open.pop() {
        if std::mem::replace(&mut is_settled[to], true) {
            continue;
        }
        record(to, (total, moves))?;
        for place in graph.starts[to]..graph.starts[to + 1] {
            pacer.tick(1)?;
            let from = graph.edges[place] as usize / 2;
            let cost = (total + signed(from, graph.scores[place].into()), moves + 1);
            graph.undecided_moves[from] -= 1;
            let is_better = costs[from] == UNSEEN || (cost > costs[from]) == maximises[from];
            costs[from] = if is_better { cost } else { costs[from] };
            if if maximises[from] { graph.undecided_moves[from] == 0 } else { is_better } {
                held.resize(2 * size_of::<(Cost, usize)>() as u64 * open.len() as u64)?;
                open.push(Reverse((costs[from], from)));
            }
        }
    }
    let mut endless = (0..positions.len()).filter(|&number| !is_settled[number]);
    endless.try_for_each(|number| record(number, (Total::ENDLESS, u32::MAX)))
}
