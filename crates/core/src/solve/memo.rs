//! A table of one kind of value, filled on demand by whichever algorithm the game turns out to need.

use super::store::Store;
use super::tree::{Attempt, GameTree, SCORE_BOUND, Setback, Tree};
use super::valuation::{Distance, Margin, Nim, Valuation, WinOrLoss};
use super::{
    AlphaBeta, Brief, Goal, Halt, Observer, Order, Question, Rival, Scale, Specialist, Step,
    bottom_up, pruning_pays, retrograde, tell, top_down, totals,
};
use crate::game::find_move;
use crate::{Budget, Error, ErrorKind, Game, Kind, MoveOf, Outcome, Result, Total, Value};

/// The general solvers list so many moves before something faster is sought. That takes a few
/// milliseconds, about as long as native code takes to make, so a small game never waits for it.
const TRIAL_MOVES: u64 = 1 << 17;

/// It does not hold its game, so that one owner can keep several tables. Give it the same each time.
pub struct Memo<G: Game> {
    budget: Budget,
    order: Order,
    scale: Scale,
    /// Whether positions are known to repeat, which leaves only retrograde analysis.
    repeats: bool,
    /// The general solvers' table. Absent at first, and after it was left half written.
    store: Option<Store<G>>,
    faster: Faster<G>,
}

/// What fills the table in place of the general solvers.
enum Faster<G: Game> {
    /// Nothing, for so many more moves.
    NotYet(u64),
    Nothing,
    Specialist(Box<dyn Specialist<G>>),
    Pruning(Box<AlphaBeta<G::Position>>),
}

impl<G: Game> Memo<G> {
    pub(super) fn new(order: Order, scale: Scale, budget: &Budget) -> Self {
        let faster = match order {
            _ if budget.most_steps() < u64::MAX => Faster::Nothing,
            Order::Pruning => Faster::NotYet(0),
            _ => Faster::NotYet(TRIAL_MOVES),
        };
        Self { budget: budget.clone(), order, scale, repeats: false, store: None, faster }
    }

    pub fn for_goal(game: &G, order: Order, goal: Goal, budget: &Budget) -> Result<Self> {
        // Pruning might not come upon the repeats that a best line of one total must steer clear of.
        let may_prune = game.kind() != Kind::Total || order == Order::BottomUp;
        Ok(Self::new(
            if may_prune { order } else { Order::TopDown },
            Scale::of(goal, game.kind())?,
            budget,
        ))
    }

    /// The first of the moves that keep a total and end the game soonest. Positions must repeat, and
    /// this be a table of distances.
    pub(super) fn soonest(&mut self, game: &G, moves: &[MoveOf<G>]) -> Result<Option<usize>> {
        (self.repeats, self.faster) = (true, Faster::Nothing);
        let lengths = moves
            .iter()
            .enumerate()
            .map(|(place, choice)| Ok((self.number(game, &choice.to)?, place)));
        Ok(lengths.collect::<Result<Vec<_>>>()?.into_iter().min().map(|(_, place)| place))
    }

    pub(super) fn scale(&self) -> Scale {
        self.scale
    }

    pub(super) fn method(&self) -> &'static str {
        match &self.faster {
            Faster::Specialist(specialist) => specialist.method(),
            Faster::Pruning(_) => "alpha-beta",
            _ if self.repeats || self.order == Order::BottomUp => "bottom-up",
            _ => "top-down",
        }
    }

    pub fn repeats(&self) -> bool {
        self.repeats
    }

    pub fn value(&mut self, game: &G, position: &G::Position) -> Result<Value> {
        let number = self.number(game, position)?;
        Ok(match self.scale {
            Scale::Margin if game.kind() == Kind::Total => {
                Value::Total(Total::new(number, game.maximises(position)))
            }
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
        find_move(game, position, |choice| match self.reaches(game, choice, best)? {
            Some(reaches) => Ok(reaches),
            None => Ok(Distance::of_move(self.number(game, &choice.to)?, choice.again) == best),
        })
    }

    /// Whether a move is worth at least `goal`, if there is a faster way to tell than by its value.
    pub(super) fn reaches(
        &mut self,
        game: &G,
        choice: &MoveOf<G>,
        goal: i128,
    ) -> Result<Option<bool>> {
        let is_small = |number: &i64| number.unsigned_abs() < SCORE_BOUND as u64;
        let goal =
            self.scale.narrowed(goal).filter(|goal| is_small(goal) && is_small(&choice.score));
        let (Some(goal), scale) =
            (goal.filter(|_| self.scale != Scale::Nim && !choice.splits()), self.scale)
        else {
            return Ok(None);
        };
        let goal = scale.goal_after(choice.score, choice.again, goal);
        let bound = self.ask_faster(game, Question::Bound(&choice.to, goal))?;
        Ok(bound.filter(|_| self.scale == scale).map(|bound| (bound >= goal) == choice.again))
    }

    fn number(&mut self, game: &G, position: &G::Position) -> Result<i128> {
        loop {
            if let Some(value) = self.store.as_ref().and_then(|store| store.value(game, position)) {
                return Ok(value);
            } else if let Some(value) = self.ask_faster(game, Question::Value(position))? {
                return Ok(self.scale.widened(value));
            }
            self.try_to_fill(game, std::slice::from_ref(position), &mut None)?;
        }
    }

    /// Solves the roots, starting again in another way if the game proves to repeat or to split.
    /// Only the general solvers can be watched.
    pub fn fill(
        &mut self,
        game: &G,
        roots: &[G::Position],
        mut observer: Observer<'_, '_, G::Position>,
    ) -> Result<()> {
        if observer.is_some() {
            self.faster = Faster::Nothing;
        }
        while self.ask_faster(game, Question::Prepare(roots))?.is_none()
            && !self.try_to_fill(game, roots, &mut observer)?
        {}
        Ok(())
    }

    /// One run of a general solver. Returns whether it finished, or else has changed course.
    fn try_to_fill(
        &mut self,
        game: &G,
        roots: &[G::Position],
        observer: &mut Observer<'_, '_, G::Position>,
    ) -> Result<bool> {
        let budget = match self.faster {
            Faster::NotYet(0) => return self.seek_faster(game, roots).map(|()| false),
            Faster::NotYet(moves) => self.budget.clone().with_most_steps(moves),
            _ => self.budget.clone(),
        };
        let mut store = self.store.take().map_or_else(|| Store::new(game, &budget), Ok)?;
        match (
            self.run(game, roots, &mut store, &budget, observer.as_deref_mut()),
            &mut self.faster,
        ) {
            (Ok(moves), faster) => {
                if let Faster::NotYet(left) = faster {
                    *left = left.saturating_sub(moves);
                }
                self.store = Some(store);
                return Ok(true);
            }
            (Err(Halt::Failed(error)), faster) => {
                self.store = (error.kind() != ErrorKind::Memory).then_some(store);
                match (faster, error.kind()) {
                    (Faster::NotYet(left), ErrorKind::Limit | ErrorKind::Memory) => *left = 0,
                    _ => return Err(error),
                }
            }
            (Err(halt), _) => {
                self.change_course(game, halt)?;
                tell(observer, Step::Restart { at_repeat: self.repeats })?;
            }
        }
        Ok(false)
    }

    /// Returns how many moves top-down listed.
    fn run(
        &self,
        game: &G,
        roots: &[G::Position],
        store: &mut Store<G>,
        budget: &Budget,
        observer: Observer<'_, '_, G::Position>,
    ) -> Result<u64, Halt<G::Position>> {
        // What a constant rules out is not compiled.
        if const { G::IS_SCORED.is_none() } && self.repeats && game.kind() == Kind::Total {
            return Ok(
                totals::analyse(game, roots, self.scale, store, budget, observer).map(|()| 0)?
            );
        } else if const { !matches!(G::IS_SCORED, Some(false)) } && self.scale == Scale::Margin {
            return self.run_on::<Margin>(game, roots, store, budget, observer);
        } else if const { !matches!(G::IS_SCORED, Some(true)) } {
            match self.scale {
                _ if self.repeats => {
                    return retrograde::analyse(game, roots, store, budget, observer).map(|()| 0);
                }
                Scale::WinOrLoss => {
                    return self.run_on::<WinOrLoss>(game, roots, store, budget, observer);
                }
                Scale::Distance => {
                    return self.run_on::<Distance>(game, roots, store, budget, observer);
                }
                Scale::Nim => return self.run_on::<Nim>(game, roots, store, budget, observer),
                Scale::Margin => {}
            }
        }
        Err(Error::rules("the game's `kind` is not what its `IS_SCORED` says").into())
    }

    fn run_on<V: Valuation>(
        &self,
        game: &G,
        roots: &[G::Position],
        store: &mut Store<G>,
        budget: &Budget,
        observer: Observer<'_, '_, G::Position>,
    ) -> Result<u64, Halt<G::Position>> {
        match self.order {
            Order::BottomUp => {
                bottom_up::fill::<G, V>(game, roots, store, budget, observer).map(|()| 0)
            }
            _ => top_down::search::<G, V>(game, roots, store, budget, observer),
        }
    }

    fn seek_faster(&mut self, game: &G, roots: &[G::Position]) -> Result<()> {
        let Self { scale, order, repeats, ref budget, .. } = *self;
        // The trial's table may lack the array that longer work is worth.
        (self.faster, self.store) = (Faster::Nothing, None);
        if repeats && game.kind() == Kind::Total {
            return Ok(());
        } else if let Some(specialist) = game.specialist(Brief { scale, order, repeats, budget }) {
            self.faster = Faster::Specialist(specialist);
            return Ok(());
        }
        let (Some(root), mut tree) = (roots.first(), GameTree(game)) else { return Ok(()) };
        let pays = match order {
            _ if repeats || scale == Scale::Nim => Ok(false),
            Order::Fastest => pruning_pays(&mut tree, root, scale, Rival::HashTable, budget),
            _ => Ok(order == Order::Pruning),
        };
        match pays {
            Ok(true) => {
                self.faster =
                    Faster::Pruning(AlphaBeta::new(scale, tree.owned_bytes(root), budget)?.into());
            }
            // A race plays moves that the answer may not need, so what it runs into is no fault yet.
            Err(Setback::Failed(error)) if !is_about_the_game(&error) => return Err(error),
            _ => {}
        }
        Ok(())
    }

    /// `None`, if the general solvers must answer.
    fn ask_faster(&mut self, game: &G, question: Question<'_, G::Position>) -> Result<Option<i64>> {
        let answer: Attempt<i64> = match (&mut self.faster, question) {
            (Faster::NotYet(_) | Faster::Nothing, _) => return Ok(None),
            (Faster::Specialist(specialist), _) => specialist.ask(game, question),
            (Faster::Pruning(search), Question::Value(at)) => search.value(&mut GameTree(game), at),
            (Faster::Pruning(search), Question::Bound(at, goal)) => {
                search.bound(&mut GameTree(game), at, goal)
            }
            (Faster::Pruning(_), Question::Prepare(_)) => Ok(0),
        };
        let halt = match answer {
            Ok(answer) => return Ok(Some(answer)),
            Err(Setback::Failed(error))
                if !is_about_the_game(&error) || error.kind() == ErrorKind::Memory =>
            {
                return Err(error);
            }
            Err(Setback::Repeat) if matches!(self.scale, Scale::WinOrLoss | Scale::Distance) => {
                Halt::Repeat(Vec::new())
            }
            Err(Setback::Split) => Halt::Split,
            // If the rules are at fault, the general solvers say where.
            Err(_) => {
                self.faster = Faster::Nothing;
                return Ok(None);
            }
        };
        self.faster = Faster::NotYet(0);
        self.change_course(game, halt).map(|()| None)
    }

    fn change_course(&mut self, game: &G, halt: Halt<G::Position>) -> Result<()> {
        match halt {
            Halt::Failed(error) => return Err(error),
            Halt::Split if game.kind() == Kind::Impartial => {
                (self.scale, self.repeats) = (Scale::Nim, false);
            }
            Halt::Split => return Err(Error::rules("only an impartial game may split a position")),
            Halt::Repeat(_) if game.kind() == Kind::Total => self.repeats = true,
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

/// Whether an error comes of the positions that were visited, and not from whoever runs the solver.
fn is_about_the_game(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Rules | ErrorKind::Limit | ErrorKind::Memory)
        && std::error::Error::source(error).is_none()
}

#[derive(Debug, thiserror::Error)]
#[error("a position repeats")]
struct Repeat;

/// Whether a solver failed because a position repeats.
pub fn is_repeat(error: &Error) -> bool {
    std::error::Error::source(error).is_some_and(|source| source.is::<Repeat>())
}
