//! A game in progress, and the strategies that can play it.

use super::Line;
use crate::budget::{Lease, MeteredVec};
use crate::game::{each_move, find_move, game_over};
use crate::show::Show;
use crate::solve::Solution;
use crate::{Budget, Ending, Error, Game, Kind, MoveOf, Player, Result, Stop, Value};

/// The most moves that a message lists.
const LISTED: usize = 20;

/// Where a game stands.
pub(crate) struct Match<'g, G: Game> {
    game: &'g G,
    budget: Budget,
    pub(crate) position: G::Position,
    pub(crate) mover: Player,
    totals: [i128; 2],
    pub(crate) line: Line,
    /// How it stood before each move, if moves can be taken back.
    history: Option<(MeteredVec<Moment<G::Position>>, Lease)>,
}

type Moment<Position> = (Position, Player, [i128; 2]);

impl<'g, G: Show> Match<'g, G> {
    pub(crate) fn new(game: &'g G, budget: &Budget) -> Self {
        Self {
            game,
            budget: budget.clone(),
            position: game.start(),
            mover: Player::First,
            totals: [0; 2],
            line: Line::new(budget),
            history: None,
        }
    }

    pub(crate) fn with_undo(mut self) -> Self {
        self.history = Some((MeteredVec::new(&self.budget), Lease::empty(&self.budget)));
        self
    }

    /// Makes a move, and returns it as it is written.
    pub(crate) fn play(&mut self, choice: MoveOf<G>) -> Result<String> {
        if choice.splits() {
            return Err(Error::rules("a move splits the position, so play needs a `Sum` of parts"));
        }
        let text = self.game.move_text(&self.position, &choice.label);
        self.line.push(&text)?;
        let before = std::mem::replace(&mut self.position, choice.to);
        if let Some((history, owned)) = &mut self.history {
            owned.grow(self.game.owned_bytes(&before))?;
            history.push((before, self.mover, self.totals))?;
        }
        self.totals[self.mover as usize] += i128::from(choice.score);
        self.mover = if choice.again { self.mover } else { self.mover.other() };
        Ok(text)
    }

    /// Goes back to before the last move by a player who passes the test. Returns how many moves
    /// that takes back: none, if there is no such move.
    pub(crate) fn undo(&mut self, is_wanted: impl Fn(Player) -> bool) -> usize {
        let Some((history, owned)) = &mut self.history else { return 0 };
        let count = history.iter().rev().position(|moment| is_wanted(moment.1));
        let count = count.map_or(0, |later| later + 1);
        for moment in std::iter::from_fn(|| history.pop()).take(count) {
            owned.shrink(self.game.owned_bytes(&moment.0));
            (self.position, self.mover, self.totals) = moment;
            self.line.pop();
        }
        count
    }

    /// The totals so far in a scored game, with the last payment if it is over.
    pub(crate) fn scores(&self) -> Result<Option<[i128; 2]>> {
        let mut totals = self.totals;
        if let Some(Ending::Score(payment)) = game_over(self.game, &self.position)? {
            totals[self.mover as usize] += i128::from(payment);
        }
        Ok((self.game.kind() == Kind::Scored).then_some(totals))
    }

    /// What the whole game comes to for the first player, if the rest is worth `rest` to the mover.
    pub(crate) fn result_with(&self, rest: Value) -> Value {
        let lead = self.totals[0] - self.totals[1];
        match (rest, self.mover) {
            (Value::Margin(margin), Player::First) => Value::Margin(lead + margin),
            (Value::Margin(margin), Player::Second) => Value::Margin(lead - margin),
            (_, Player::First) => Value::Outcome(rest.outcome()),
            (_, Player::Second) => Value::Outcome(rest.outcome().reversed()),
        }
    }

    /// What the game came to for the first player, if it is over.
    pub(crate) fn result(&self) -> Result<Option<Value>> {
        Ok(game_over(self.game, &self.position)?.map(|ending| self.result_with(ending.into())))
    }

    /// The move that someone wrote. An illegal one is an input error that lists the legal ones.
    pub(crate) fn read_move(&self, written: &str) -> Result<MoveOf<G>> {
        let text = written.split_whitespace().collect::<Vec<_>>().join(" ");
        if self.result()?.is_some() {
            return Err(Error::input(format!("`{text}` comes after the end of the game")));
        }
        for spelling in [&text, &text.to_lowercase()] {
            if let Some(choice) = self.game.read_move(&self.position, spelling, &self.budget)? {
                return Ok(choice);
            }
        }
        let legal = self.legal_moves()?;
        Err(Error::input(format!(
            "`{text}` is not a legal move here; the legal moves are: {legal}"
        )))
    }

    /// The first few legal moves, as a list for people.
    pub(crate) fn legal_moves(&self) -> Result<String> {
        let mut texts = Vec::new();
        let all = each_move(self.game, &self.position, |choice| {
            if texts.len() == LISTED {
                return Err(Stop::Enough);
            }
            texts.push(self.game.move_text(&self.position, &choice.label));
            Ok(())
        })?;
        Ok(texts.join(", ") + if all { "" } else { ", …" })
    }
}

/// A player that needs no person.
pub(crate) enum Robot {
    /// A best move, the same each time.
    Perfect,
    /// The largest score now; of equals, the first.
    Greedy,
    Random(fastrand::Rng),
    /// This opening, and then whatever the opponent has just played.
    Mirror(&'static str),
}

impl Robot {
    /// A random player chooses among this many moves at most: a huge heap has too many to list.
    const RANDOM_AMONG: u64 = 1 << 20;

    /// Its move; `None` if the game is over.
    pub(crate) fn choose<G: Show>(
        &mut self,
        game: &Match<'_, G>,
        solution: &dyn Solution<G>,
    ) -> Result<Option<MoveOf<G>>> {
        let (rules, position) = (game.game, &game.position);
        let pacer = game.budget.pacer("moves", None);
        let mut chosen: Option<MoveOf<G>> = None;
        match self {
            Self::Perfect => return solution.perfect_move(position),
            Self::Mirror(_) if game.result()?.is_some() => {}
            Self::Mirror(opening) => {
                chosen = Some(game.read_move(game.line.iter().next_back().unwrap_or(opening))?);
            }
            Self::Greedy if rules.kind() != Kind::Scored => {
                return find_move(rules, position, |_| Ok(true));
            }
            Self::Greedy => {
                each_move(rules, position, |choice| {
                    if chosen.as_ref().is_none_or(|best| choice.score > best.score) {
                        chosen = Some(choice);
                    }
                    Ok(pacer.tick(1)?)
                })?;
            }
            Self::Random(random) => {
                each_move(rules, position, |choice| {
                    if random.u64(..=pacer.done()) == 0 {
                        chosen = Some(choice);
                    }
                    pacer.tick(1)?;
                    if pacer.done() < Self::RANDOM_AMONG { Ok(()) } else { Err(Stop::Enough) }
                })?;
            }
        }
        Ok(chosen)
    }
}
