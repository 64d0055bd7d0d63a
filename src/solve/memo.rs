//! A table of one kind of value, filled on demand by whichever algorithm the game turns out to need.

use super::store::Store;
use super::valuation::{Distance, Margin, Nim, Valuation, WinOrLoss};
use super::{Goal, Halt, Observer, Order, Step, bottom_up, retrograde, tell, top_down};
use crate::game::find_move;
use crate::{Budget, Error, Game, Kind, MoveOf, Outcome, Result, Value};

/// Which [`Valuation`] a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Margin,
    WinOrLoss,
    Distance,
    Nim,
}

impl Scale {
    pub(super) fn of(goal: Goal, kind: Kind) -> Result<Self> {
        match (goal, kind) {
            (Goal::Result, Kind::Scored) => Ok(Self::Margin),
            (Goal::Result, _) => Ok(Self::WinOrLoss),
            (Goal::NimValue, Kind::Impartial) => Ok(Self::Nim),
            (Goal::NimValue, _) => Err(Error::usage("only an impartial game has nim-values")),
        }
    }
}

/// It does not hold its game, so that one owner can keep several tables. Give it the same each time.
pub(crate) struct Memo<G: Game> {
    budget: Budget,
    order: Order,
    scale: Scale,
    /// Whether positions are known to repeat, which leaves only retrograde analysis.
    repeats: bool,
    /// Absent at first, and after a failure has left it half written.
    store: Option<Store<G>>,
}

impl<G: Game> Memo<G> {
    pub(super) fn new(order: Order, scale: Scale, budget: &Budget) -> Self {
        Self { budget: budget.clone(), order, scale, repeats: false, store: None }
    }

    pub(crate) fn for_goal(game: &G, order: Order, goal: Goal, budget: &Budget) -> Result<Self> {
        Ok(Self::new(order, Scale::of(goal, game.kind())?, budget))
    }

    pub(super) fn scale(&self) -> Scale {
        self.scale
    }

    pub(super) fn method(&self) -> &'static str {
        if self.repeats || self.order == Order::BottomUp { "bottom-up" } else { "top-down" }
    }

    pub(super) fn repeats(&self) -> bool {
        self.repeats
    }

    pub(super) fn value(&mut self, game: &G, position: &G::Position) -> Result<Value> {
        let number = self.number(game, position)?;
        Ok(match self.scale {
            Scale::Margin => Value::Margin(number),
            Scale::WinOrLoss | Scale::Distance => Value::Outcome(Outcome::from_sign(number)),
            Scale::Nim => Value::Nim(number as u64),
        })
    }

    /// The first move that wins fastest or loses slowest. `None` if the game is over, and also if
    /// this is not a table of distances: the length of a game that splits does not follow from its
    /// parts.
    pub(super) fn fastest_move(
        &mut self,
        game: &G,
        position: &G::Position,
    ) -> Result<Option<MoveOf<G>>> {
        let best = self.number(game, position)?;
        if self.scale != Scale::Distance {
            return Ok(None);
        }
        find_move(game, position, |choice| {
            Ok(Distance::of_move(self.number(game, &choice.to)?, choice.again) == best)
        })
    }

    fn number(&mut self, game: &G, position: &G::Position) -> Result<i128> {
        loop {
            if let Some(value) = self.store.as_ref().and_then(|store| store.value(game, position)) {
                return Ok(value);
            }
            self.fill(game, std::slice::from_ref(position), None)?;
        }
    }

    /// Solves the roots, starting again in another way if the game proves to repeat or to split.
    pub(crate) fn fill(
        &mut self,
        game: &G,
        roots: &[G::Position],
        mut observer: Observer<'_, '_, G::Position>,
    ) -> Result<()> {
        loop {
            let mut store = match self.store.take() {
                Some(store) => store,
                None => Store::new(game, &self.budget)?,
            };
            let watcher = observer.as_deref_mut();
            // What a constant rules out is not compiled.
            let run =
                if const { !matches!(G::IS_SCORED, Some(false)) } && self.scale == Scale::Margin {
                    self.run::<Margin>(game, roots, &mut store, watcher)
                } else if const { !matches!(G::IS_SCORED, Some(true)) } {
                    match self.scale {
                        _ if self.repeats => {
                            retrograde::analyse(game, roots, &mut store, &self.budget, watcher)
                        }
                        Scale::WinOrLoss => self.run::<WinOrLoss>(game, roots, &mut store, watcher),
                        Scale::Distance => self.run::<Distance>(game, roots, &mut store, watcher),
                        Scale::Nim => self.run::<Nim>(game, roots, &mut store, watcher),
                        Scale::Margin => return Err(wrong_kind()),
                    }
                } else {
                    return Err(wrong_kind());
                };
            match run {
                Ok(()) => {
                    self.store = Some(store);
                    return Ok(());
                }
                Err(halt) => self.change_course(game, halt)?,
            }
            tell(&mut observer, Step::Restart { at_repeat: self.repeats })?;
        }
    }

    fn run<V: Valuation>(
        &self,
        game: &G,
        roots: &[G::Position],
        store: &mut Store<G>,
        observer: Observer<'_, '_, G::Position>,
    ) -> Result<(), Halt<G::Position>> {
        match self.order {
            Order::BottomUp => bottom_up::fill::<G, V>(game, roots, store, &self.budget, observer),
            Order::TopDown => top_down::search::<G, V>(game, roots, store, &self.budget, observer),
        }
    }

    fn change_course(&mut self, game: &G, halt: Halt<G::Position>) -> Result<()> {
        match halt {
            Halt::Failed(error) => return Err(error),
            Halt::Split if game.kind() == Kind::Impartial => {
                (self.scale, self.repeats) = (Scale::Nim, false);
            }
            Halt::Split => return Err(Error::rules("only an impartial game may split a position")),
            Halt::Repeat(_) if matches!(self.scale, Scale::WinOrLoss | Scale::Distance) => {
                (self.scale, self.repeats) = (Scale::Distance, true);
            }
            // There is no answer, but a search will find the cycle to show.
            Halt::Repeat(cycle) if cycle.is_empty() => self.order = Order::TopDown,
            Halt::Repeat(cycle) => return Err(self.repeat_error(game, &cycle)?),
        }
        Ok(())
    }

    fn repeat_error(&self, game: &G, cycle: &[G::Position]) -> Result<Error> {
        const SHOWN: usize = 12;
        let mut message = String::from(match self.scale {
            Scale::Nim => "a position repeats, so this game has no nim-values and cannot be split:",
            _ => "a position repeats, so this scored game may never end:",
        });
        message += &format!("\n  at {}", game.position_text(&cycle[0]));
        for (step, from) in cycle.iter().enumerate() {
            let to = &cycle[(step + 1) % cycle.len()];
            if step == SHOWN && step + 1 < cycle.len() {
                message += &format!("\n  … {} more moves", cycle.len() - 1 - SHOWN);
            } else if (step < SHOWN || step + 1 == cycle.len())
                && let Some(choice) = find_move(game, from, |m| Ok(m.parts().any(|p| p == to)))?
            {
                let text = game.move_text(from, &choice.label);
                message += &format!("\n  `{text}` leads to {}", game.position_text(to));
            }
        }
        message +=
            "\nadd to the position something that every move uses up, such as a count of turns";
        Ok(Error::rules(message).with_source(Repeat))
    }
}

fn wrong_kind() -> Error {
    Error::rules("the game's `kind` is not what its `IS_SCORED` says")
}

#[derive(Debug, thiserror::Error)]
#[error("a position repeats")]
struct Repeat;

/// Whether a solver failed because a position repeats.
pub(crate) fn is_repeat(error: &Error) -> bool {
    std::error::Error::source(error).is_some_and(|source| source.is::<Repeat>())
}
