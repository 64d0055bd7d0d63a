//! Retrograde analysis: outcomes spread backwards from the ends, so positions may repeat.
//!
//! A position is won as soon as one move is known to win, and lost once all are known to lose.
//! What is never reached is a draw. Spreading breadth first finds the fastest win and slowest loss.

use super::graph::{Degrees, Graph, Predecessors};
use super::pass::Pass;
use super::{Abort, Attempt, Reachable, ValueKind, WON};
use crate::budget::MeteredVec;
use crate::hints::prefetch;
use crate::{Budget, Game, Result};

const DECIDED: u32 = 1 << 31;
const WINS: u32 = 1 << 30;

/// The result of an analysis. An entry starts as in [`Degrees`], and counts down its undecided
/// moves. Then it is `DECIDED`, with `WINS` if it is won, and how many moves that takes.
pub struct Outcomes(MeteredVec<u32>);

impl Outcomes {
    /// Also gives the positions that are won or lost, in the order that they were decided.
    pub fn analyse<G: Graph>(
        graph: &mut G,
        degrees: Degrees,
        budget: &Budget,
    ) -> Result<(Self, MeteredVec<u32>), G::Error> {
        let (predecessors, mut states) = Predecessors::new(graph, degrees, false, budget)?;
        let reached = states.iter().filter(|&&state| state > 0).count();
        let (mut queue, mut len) = (MeteredVec::table(reached, budget)?, 0);
        for (number, state) in states.iter_mut().enumerate().filter(|(_, state)| **state == 1) {
            let ending = graph.ending(number)?;
            if ending != 0 {
                *state = DECIDED | if ending > 0 { WINS } else { 0 };
                (queue[len], len) = (number as u32, len + 1);
            }
        }
        len = spread(&predecessors, &mut states, &mut queue, len, budget)?;
        queue.truncate(len);
        Ok((Self(states), queue))
    }

    /// In the units of [`ValueKind::Distance`]; `None` if the position was not reached.
    #[inline]
    pub fn value(&self, number: usize) -> Option<i64> {
        let state = self.0[number];
        let won = WON - i64::from(state % WINS);
        match state {
            0 => None,
            1..DECIDED => Some(0),
            _ => Some(if state & WINS == 0 { -won } else { won }),
        }
    }
}

/// Decides all that follows from the first `len` positions of the queue. Returns its final length.
fn spread(
    predecessors: &Predecessors,
    states: &mut [u32],
    queue: &mut [u32],
    mut len: usize,
    budget: &Budget,
) -> Result<usize> {
    let pacer = budget.pacer("moves", Some(predecessors.edges.len() as u64));
    let (offsets, edges) = (&predecessors.offsets[..], &predecessors.edges[..]);
    let edges_to =
        |to: u32| &edges[offsets[to as usize] as usize..offsets[to as usize + 1] as usize];
    let mut next = 0;
    while next < len {
        // Each of the three reads for a position needs the one before, so each is begun in turn.
        let ahead = |steps: usize| queue[..len].get(next + steps).copied();
        let first_edge = |steps| edges_to(ahead(steps)?).first();
        ahead(24).into_iter().for_each(|to| prefetch(&offsets[to as usize]));
        first_edge(16).into_iter().for_each(prefetch);
        first_edge(8).into_iter().for_each(|&edge| prefetch(&states[edge as usize / 2]));
        let (edges, after) = (edges_to(queue[next]), states[queue[next] as usize]);
        pacer.tick(edges.len() as u64)?;
        for &edge in edges {
            let state = &mut states[edge as usize / 2];
            if *state < DECIDED {
                let result = (after + 1) ^ if edge % 2 == 1 { 0 } else { WINS };
                *state -= 1;
                if result & WINS != 0 || *state <= 1 {
                    (*state, queue[len], len) = (result, edge / 2, len + 1);
                }
            }
        }
        next += 1;
    }
    Ok(len)
}

/// Stores the distance of the roots and of every position that they reach.
pub(super) fn fill<G: Game>(mut pass: Pass<'_, '_, G>) -> Attempt<()> {
    let (mut reachable, degrees) = Reachable::explore(pass.game, pass.roots, pass.budget)?;
    if reachable.splits {
        return Err(Abort::Split);
    }
    let (outcomes, decided) = Outcomes::analyse(&mut reachable, degrees, pass.budget)?;
    let value = |number| ValueKind::Distance.widened(outcomes.value(number).unwrap_or(0));
    let drawn = (0..outcomes.0.len()).filter(|&number| value(number) == 0);
    for number in decided.iter().map(|&number| number as usize).chain(drawn) {
        pass.record(&reachable.positions()[number], value(number))?;
    }
    Ok(())
}
