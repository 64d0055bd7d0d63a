//! Retrograde analysis: outcomes spread backwards from the ends, so positions may repeat.
//!
//! A position is won as soon as one move is known to win, and lost once all are known to lose.
//! What is never reached is a draw. Spreading breadth first finds the fastest win and slowest loss.

use super::cells::Known;
use super::reachable::{Reachable, changed_moves};
use super::store::Store;
use super::valuation::{Distance, Valuation};
use super::{Halt, Observer, Step, tell};
use crate::budget::MeteredVec;
use crate::game::game_over;
use crate::{Budget, Error, Game, Result};

/// Stores the [`Distance`] value of the roots and of every position that they reach.
pub(super) fn analyse<G: Game>(
    game: &G,
    roots: &[G::Position],
    store: &mut Store<G>,
    budget: &Budget,
    mut observer: Observer<'_, '_, G::Position>,
) -> Result<(), Halt<G::Position>> {
    let reachable = Reachable::explore(game, roots, budget)?;
    if reachable.splits() {
        return Err(Halt::Split);
    }
    let positions = reachable.positions();
    let mut graph = Reversed::of(game, &reachable, budget)?;
    let mut values = MeteredVec::<i64>::zeroed(positions.len(), budget)?;
    let mut decided = MeteredVec::new(budget);
    for (number, position) in positions.iter().enumerate() {
        if graph.undecided_moves[number] == 0 {
            values[number] =
                Distance::of_ending(game_over(game, position)?.ok_or_else(changed_moves)?) as i64;
            if values[number] != 0 {
                decided.push(number)?;
            }
        }
    }

    let pacer = budget.pacer("moves", Some(graph.edges.len() as u64));
    let mut next = 0;
    while let Some(&to) = decided.get(next) {
        for edge in &graph.edges[graph.starts[to]..graph.starts[to + 1]] {
            pacer.tick(1)?;
            let (from, again) = (*edge as usize >> 1, edge & 1 == 1);
            if values[from] != 0 {
                continue;
            }
            let value = Distance::of_move(values[to].into(), again) as i64;
            graph.undecided_moves[from] -= 1;
            if value > 0 || graph.undecided_moves[from] == 0 {
                values[from] = value;
                decided.push(from)?;
            }
        }
        next += 1;
    }

    let drawn = (0..positions.len()).filter(|&number| values[number] == 0);
    for number in decided.iter().copied().chain(drawn) {
        store.set(game, &positions[number], Known::Solved(values[number].into()))?;
        tell(&mut observer, Step::Solve(&positions[number]))?;
    }
    Ok(())
}

/// The moves, grouped by where they lead.
pub(super) struct Reversed {
    /// The moves to position k are `edges[starts[k]..starts[k + 1]]`.
    pub(super) starts: MeteredVec<usize>,
    /// Twice the number of the position before the move, plus one if the mover goes again.
    pub(super) edges: MeteredVec<u32>,
    /// The score of each of those, in a game that has scores.
    pub(super) scores: MeteredVec<i64>,
    pub(super) undecided_moves: MeteredVec<usize>,
}

impl Reversed {
    pub(super) fn of<G: Game>(
        game: &G,
        reachable: &Reachable<'_, G>,
        budget: &Budget,
    ) -> Result<Self> {
        let count = reachable.positions().len();
        if count > i32::MAX as usize {
            return Err(Error::limit("a game with repeats may have at most 2^31 − 1 positions"));
        }
        // Each group is filled from its end, which leaves its start behind.
        let mut total = 0;
        let ends = reachable.arrivals().iter().chain(&[0]).map(|arrivals| {
            total += arrivals;
            total
        });
        let mut starts = MeteredVec::collect(ends, budget)?;
        let mut edges = MeteredVec::zeroed(total, budget)?;
        let mut scores =
            MeteredVec::zeroed(if game.kind().has_scores() { total } else { 0 }, budget)?;
        let mut undecided_moves = MeteredVec::zeroed(count, budget)?;
        for from in 0..count {
            reachable.each_edge(from, |choice, to| {
                starts[to] = starts[to].checked_sub(1).ok_or_else(changed_moves)?;
                edges[starts[to]] = 2 * from as u32 + u32::from(choice.again);
                if let Some(score) = scores.get_mut(starts[to]) {
                    *score = choice.score;
                }
                undecided_moves[from] += 1;
                Ok(())
            })?;
        }
        if !starts.is_sorted() {
            return Err(changed_moves());
        }
        Ok(Self { starts, edges, scores, undecided_moves })
    }
}
