//! A table of one kind of value, filled on demand by whichever algorithm the game turns out to need.

use super::store::Store;
use super::valuation::{Distance, Margin, Nim, Valuation, WinOrLoss};
use super::{Halt, Observer, Order, Step, bottom_up, retrograde, tell, top_down};
use crate::game::find_move;
use crate::{Budget, Error, Game, Kind, Result};

/// Which [`Valuation`] a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Margin,
    WinOrLoss,
    Distance,
    Nim,
}

pub(super) struct Values<'g, G: Game> {
    game: &'g G,
    budget: Budget,
    order: Order,
    measure: Measure,
    /// Whether positions are known to repeat, which leaves only retrograde analysis.
    repeats: bool,
    /// Absent at first, and after a failure has left it half written.
    store: Option<Store<'g, G>>,
}

impl<'g, G: Game> Values<'g, G> {
    pub(super) fn new(game: &'g G, order: Order, measure: Measure, budget: &Budget) -> Self {
        Self { game, budget: budget.clone(), order, measure, repeats: false, store: None }
    }

    pub(super) fn measure(&self) -> Measure {
        self.measure
    }

    pub(super) fn order(&self) -> Order {
        if self.repeats { Order::BottomUp } else { self.order }
    }

    pub(super) fn repeats(&self) -> bool {
        self.repeats
    }

    pub(super) fn get(&mut self, position: &G::Position) -> Result<i128> {
        loop {
            if let Some(value) = self.store.as_ref().and_then(|store| store.value(position)) {
                return Ok(value);
            }
            self.fill(std::slice::from_ref(position), None)?;
        }
    }

    pub(super) fn fill(
        &mut self,
        roots: &[G::Position],
        mut observer: Observer<'_, '_, G::Position>,
    ) -> Result<()> {
        loop {
            let mut store = match self.store.take() {
                Some(store) => store,
                None => Store::new(self.game, &self.budget)?,
            };
            let watcher = observer.as_deref_mut();
            let run = match self.measure {
                _ if self.repeats => {
                    retrograde::analyse(self.game, roots, &mut store, &self.budget, watcher)
                }
                Measure::Margin => self.run::<Margin>(roots, &mut store, watcher),
                Measure::WinOrLoss => self.run::<WinOrLoss>(roots, &mut store, watcher),
                Measure::Distance => self.run::<Distance>(roots, &mut store, watcher),
                Measure::Nim => self.run::<Nim>(roots, &mut store, watcher),
            };
            match run {
                Ok(()) => {
                    self.store = Some(store);
                    return Ok(());
                }
                Err(halt) => self.change_course(halt)?,
            }
            tell(&mut observer, Step::Restart)?;
        }
    }

    fn run<V: Valuation>(
        &self,
        roots: &[G::Position],
        store: &mut Store<'g, G>,
        mut observer: Observer<'_, '_, G::Position>,
    ) -> Result<(), Halt<G::Position>> {
        match self.order {
            Order::BottomUp => {
                bottom_up::fill::<G, V>(self.game, roots, store, &self.budget, observer)
            }
            Order::TopDown => roots.iter().try_for_each(|root| {
                top_down::search::<G, V>(
                    self.game,
                    root,
                    store,
                    &self.budget,
                    observer.as_deref_mut(),
                )
            }),
        }
    }

    fn change_course(&mut self, halt: Halt<G::Position>) -> Result<()> {
        match halt {
            Halt::Failed(error) => return Err(error),
            Halt::Split if self.game.kind() == Kind::Impartial => {
                (self.measure, self.repeats) = (Measure::Nim, false);
            }
            Halt::Split => return Err(Error::rules("only an impartial game may split a position")),
            Halt::Repeat(_) if matches!(self.measure, Measure::WinOrLoss | Measure::Distance) => {
                (self.measure, self.repeats) = (Measure::Distance, true);
            }
            // There is no answer, but a search will find the cycle to show.
            Halt::Repeat(cycle) if cycle.is_empty() => self.order = Order::TopDown,
            Halt::Repeat(cycle) => return Err(self.repeat_error(&cycle)?),
        }
        Ok(())
    }

    fn repeat_error(&self, cycle: &[G::Position]) -> Result<Error> {
        const SHOWN: usize = 12;
        let mut message = String::from(match self.measure {
            Measure::Nim => {
                "a position repeats, so this game has no nim-values and cannot be split:"
            }
            _ => "a position repeats, so this scored game may never end:",
        });
        message += &format!("\n  at {}", self.game.position_text(&cycle[0]));
        for (step, from) in cycle.iter().enumerate() {
            let to = &cycle[(step + 1) % cycle.len()];
            if step == SHOWN && step + 1 < cycle.len() {
                message += &format!("\n  … {} more moves", cycle.len() - 1 - SHOWN);
            } else if (step < SHOWN || step + 1 == cycle.len())
                && let Some(choice) =
                    find_move(self.game, from, |m| Ok(m.parts().any(|p| p == to)))?
            {
                let text = self.game.move_text(from, &choice.label);
                message += &format!("\n  `{text}` leads to {}", self.game.position_text(to));
            }
        }
        message +=
            "\nadd to the position something that every move uses up, such as a count of turns";
        Ok(Error::rules(message).with_source(Repeat))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("a position repeats")]
struct Repeat;

/// Whether a solver failed because a position repeats.
pub(crate) fn is_repeat(error: &Error) -> bool {
    std::error::Error::source(error).is_some_and(|source| source.is::<Repeat>())
}
