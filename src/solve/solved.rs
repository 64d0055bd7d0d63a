//! What the general solvers return.

use std::cell::RefCell;

use super::valuation::Distance;
use super::values::{Measure, Values};
use super::{Goal, NimValues, Order, Solution, Step, first_move_worth};
use crate::game::find_move;
use crate::{Budget, Error, Game, Kind, MoveOf, Outcome, Result, Value};

/// A game solved by [`top_down`](fn@super::top_down) or [`bottom_up`](fn@super::bottom_up).
/// Its perfect player wins as fast as possible, and loses as slowly.
pub struct Solved<'g, G: Game> {
    game: &'g G,
    budget: Budget,
    values: RefCell<Values<'g, G>>,
    /// Filled only if a move is to be played: finding the fastest win rules out stopping at the first.
    distances: RefCell<Values<'g, G>>,
}

impl<'g, G: Game> Solved<'g, G> {
    /// Solves the game's start.
    pub(crate) fn new(game: &'g G, order: Order, goal: Goal, budget: &Budget) -> Result<Self> {
        let solved = Self::on_demand(game, order, goal, budget)?;
        solved.solve_all(&[game.start()]).map(|()| solved)
    }

    /// Solves nothing until it is asked.
    pub(crate) fn on_demand(
        game: &'g G,
        order: Order,
        goal: Goal,
        budget: &Budget,
    ) -> Result<Self> {
        let measure = match (goal, game.kind()) {
            (Goal::Result, Kind::Scored) => Measure::Margin,
            (Goal::Result, _) => Measure::WinOrLoss,
            (Goal::NimValue, Kind::Impartial) => Measure::Nim,
            (Goal::NimValue, _) => {
                return Err(Error::usage("only an impartial game has nim-values"));
            }
        };
        let table = |measure| RefCell::new(Values::new(game, order, measure, budget));
        Ok(Self {
            game,
            budget: budget.clone(),
            values: table(measure),
            distances: table(Measure::Distance),
        })
    }

    /// Solves many positions in one run, which for bottom-up and retrograde analysis is far
    /// cheaper than asking for each in turn. They need not be reachable from the start.
    pub(crate) fn solve_all(&self, positions: &[G::Position]) -> Result<()> {
        self.values.borrow_mut().fill(positions, None)
    }

    /// The same, showing each step.
    pub(crate) fn watch_all(
        &self,
        positions: &[G::Position],
        observer: &mut dyn FnMut(Step<'_, G::Position>) -> Result<()>,
    ) -> Result<()> {
        self.values.borrow_mut().fill(positions, Some(observer))
    }

    /// Whether a position was seen to repeat, so that retrograde analysis ran.
    pub(crate) fn repeats(&self) -> bool {
        self.values.borrow().repeats()
    }
}

impl<G: Game> Solution<G> for Solved<'_, G> {
    fn game(&self) -> &G {
        self.game
    }

    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn method(&self) -> &'static str {
        match self.values.borrow().order() {
            Order::TopDown => "top-down",
            Order::BottomUp => "bottom-up",
        }
    }

    fn value(&self, position: &G::Position) -> Result<Value> {
        let mut values = self.values.borrow_mut();
        let value = values.get(position)?;
        Ok(match values.measure() {
            Measure::Margin => Value::Margin(value),
            Measure::WinOrLoss | Measure::Distance => Value::Outcome(Outcome::from_sign(value)),
            Measure::Nim => Value::Nim(value as u64),
        })
    }

    fn perfect_move(&self, position: &G::Position) -> Result<Option<MoveOf<G>>> {
        let measure = self.values.borrow().measure();
        let distances = match measure {
            Measure::Margin => return first_move_worth(self, position, self.value(position)?),
            Measure::Distance => &self.values,
            Measure::WinOrLoss | Measure::Nim => &self.distances,
        };
        let best = distances.borrow_mut().get(position)?;
        if distances.borrow().measure() != Measure::Distance {
            // Moves split, and the length of a sum of games does not follow from its parts.
            return first_move_worth(self, position, self.value(position)?);
        }
        find_move(self.game, position, |choice| {
            Ok(Distance::of_move(distances.borrow_mut().get(&choice.to)?, choice.again) == best)
        })
    }
}

impl<G: Game> NimValues<G> for Solved<'_, G> {
    const IS_SEARCH: bool = true;

    fn method(&self) -> &'static str {
        Solution::method(self)
    }

    fn nim_value(&self, position: &G::Position) -> Result<u64> {
        let value = self.value(position)?.nim_value();
        value.ok_or_else(|| Error::usage("a sum needs the nim-values of its parts"))
    }
}
