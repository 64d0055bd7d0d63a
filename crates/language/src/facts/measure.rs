//! A lexicographic measure that every move lowers.

use super::linear::Linear;
use super::play::Step;
use super::walk::Walk;
use crate::{Interval, Type};

/// A measure is sought among so many states.
const MOST_STATES: usize = 16;

/// A number that a position has. States are known by their places among the globals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// A state that is a number, or the length of one that is a list.
    Size(usize),
    /// The sum of a list's items.
    Total(usize),
    /// The sum of all the states that are numbers.
    Numbers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub quantity: Quantity,
    /// Whether the term is the quantity's negative, so that moves make the quantity rise.
    pub rises: bool,
}

/// Takes, while there is one, a term that no move raises and some lower, and sets those moves aside.
pub(super) fn find(mut walk: Walk<'_>, has_sums: bool) -> Option<Vec<Term>> {
    let states = walk.program.states().take(MOST_STATES);
    let mut quantities = Vec::from_iter(states.clone().map(|(place, _)| Quantity::Size(place)));
    if has_sums {
        let lists = states.filter(|(_, state)| state.holds.is_list());
        quantities
            .extend(lists.map(|(place, _)| Quantity::Total(place)).chain([Quantity::Numbers]));
    }
    // For each move that can be played, what it adds to each quantity.
    let mut moves: Vec<Vec<Interval>> = Vec::new();
    walk.play(&mut |walk, steps| {
        let gains = quantities.iter().map(|&quantity| match gain(walk, quantity, steps) {
            Some(gain) => walk.known.range(&gain),
            None => Some(Interval::ANY),
        });
        moves.extend(gains.collect::<Option<Vec<_>>>());
    });
    let mut measure = Vec::new();
    while !moves.is_empty() {
        let most = |gains: &[Interval], (place, rises): (usize, bool)| match rises {
            true => -gains[place].least.signum(),
            false => gains[place].greatest.signum(),
        };
        let (place, rises) = (0..quantities.len())
            .flat_map(|place| [(place, false), (place, true)])
            .find(|&term| {
                moves.iter().all(|gains| most(gains, term) <= 0)
                    && moves.iter().any(|gains| most(gains, term) < 0)
            })?;
        moves.retain(|gains| most(gains, (place, rises)) == 0);
        measure.push(Term { quantity: quantities[place], rises });
    }
    (!walk.has_given_up()).then_some(measure)
}

fn gain(walk: &Walk<'_>, quantity: Quantity, steps: &[Step]) -> Option<Linear> {
    steps.iter().try_fold(Linear::default(), |sum, step| {
        let growth = &step.after.size - &walk.globals[&step.state].size;
        Some(match quantity {
            Quantity::Size(state) if state == step.state => growth,
            Quantity::Total(state) if state == step.state => step.gain.clone()?,
            Quantity::Numbers if walk.program.globals[step.state].holds == Type::NUMBER => {
                &sum + &growth
            }
            _ => sum,
        })
    })
}
