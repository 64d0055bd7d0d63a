//! The questions that a solved game answers, whichever way it was solved.

use crate::budget::MeteredMap;
use crate::game::{each_move, find_move, game_over, split_needs_sum};
use crate::{Budget, Ending, Flow, Game, Kind, MoveOf, Player, Result, Stop, Value};

/// A callback for each position of a game, with the move that is made there.
pub type Turns<'a, G> = dyn FnMut(&<G as Game>::Position, &MoveOf<G>) -> Result<()> + 'a;

/// A solved game. The general solvers and every shortcut answer the same questions.
///
/// Positions must be reachable from the game's start. Answering may take more work, within the
/// budget, if solving the start did not need that position.
pub trait Solution<G: Game> {
    /// The game that was solved.
    fn game(&self) -> &G;

    /// The limits on further work.
    fn budget(&self) -> &Budget;

    /// The name of the method that ran, such as `top-down`.
    fn method(&self) -> &'static str;

    /// What the position is worth to the player to move.
    fn value(&self, position: &G::Position) -> Result<Value>;

    /// Prepares for questions about all of these. For bottom-up and retrograde analysis, one run is
    /// far cheaper than a run for each.
    fn solve_all(&self, _positions: &[G::Position]) -> Result<()> {
        Ok(())
    }

    /// If the position is a sum solved by nim-values, the text and nim-value of one of its parts.
    fn part(&self, _position: &G::Position, _index: usize) -> Result<Option<(String, u64)>> {
        Ok(None)
    }

    /// What a move is worth to the player who makes it: a margin or an outcome.
    fn value_of_move(&self, choice: &MoveOf<G>) -> Result<Value> {
        choice.worth(|part| self.value(part))
    }

    /// Whether a move is worth `best`, which none exceeds. That can be easier than its value.
    #[doc(hidden)]
    fn achieves(&self, choice: &MoveOf<G>, best: Value) -> Result<bool> {
        Ok(self.value_of_move(choice)?.rank() == best.rank())
    }

    /// Every move that keeps the margin, the win or the draw. None, in a lost unscored position.
    fn best_moves(&self, position: &G::Position) -> Result<BestMoves<G>> {
        let mut best = BestMoves::default();
        let value = self.value(position)?;
        if value.is_lost_game() {
            return Ok(best);
        }
        let pacer = self.budget().pacer("moves", None);
        each_move(self.game(), position, &mut |choice| {
            pacer.tick(1)?;
            if self.achieves(&choice, value)? { best.add(choice.label) } else { Ok(()) }
        })?;
        Ok(best)
    }

    /// The move of a perfect player, the same each time; `None` when the game is over.
    fn perfect_move(&self, position: &G::Position) -> Result<Option<MoveOf<G>>> {
        first_move_worth(self, position, self.value(position)?)
    }

    /// Plays a whole game perfectly from the start, showing each position and the move made there.
    /// A game that goes on for ever is cut where a position first comes round again.
    fn play_out(&self, visit: &mut Turns<'_, G>) -> Result<()> {
        let mut position = self.game().start();
        let may_repeat = self.value(&position)?.may_be_endless();
        let mut seen = MeteredMap::new(self.budget());
        let pacer = self.budget().pacer("moves", None);
        while !(may_repeat && seen.insert(position.clone(), ())?.is_some())
            && let Some(choice) = self.perfect_move(&position)?
        {
            if choice.splits() {
                return Err(split_needs_sum());
            }
            pacer.tick(1)?;
            visit(&position, &choice)?;
            position = choice.to;
        }
        Ok(())
    }

    /// Writes out a whole game of best moves. A shortcut may know one without playing it out.
    fn line(&self, write: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
        self.each_turn(&mut |text, _, _| write(text))
    }

    /// Shows each move of a perfect game: its text, its score, and whether its player goes again.
    /// Where positions are large, a shortcut can do that without making each of them.
    #[doc(hidden)]
    fn each_turn(&self, show: &mut dyn FnMut(&str, i64, bool) -> Result<()>) -> Result<()> {
        each_turn_played(self, show)
    }

    /// Both players' totals under perfect play, in a scored game.
    fn scores(&self) -> Result<Option<[i128; 2]>> {
        let game = self.game();
        if game.kind() != Kind::Scored {
            return Ok(None);
        }
        let (mut totals, mut mover, mut last) = ([0; 2], Player::First, game.start());
        self.play_out(&mut |_, choice| {
            totals[mover as usize] += i128::from(choice.score);
            mover = if choice.again { mover } else { mover.other() };
            last = choice.to.clone();
            Ok(())
        })?;
        let [own, other] = game_over(game, &last)?.map_or([0, 0], Ending::payments);
        totals[mover as usize] += own;
        totals[mover.other() as usize] += other;
        Ok(Some(totals))
    }
}

pub fn each_turn_played<G: Game>(
    solution: &(impl Solution<G> + ?Sized),
    show: &mut dyn FnMut(&str, i64, bool) -> Result<()>,
) -> Result<()> {
    solution.play_out(&mut |from, choice| {
        show(&solution.game().move_text(from, &choice.label), choice.score, choice.again)
    })
}

/// The first move that achieves `value`. In a lost unscored position, that is the first of all.
pub(super) fn first_move_worth<G: Game>(
    solution: &(impl Solution<G> + ?Sized),
    position: &G::Position,
    value: Value,
) -> Result<Option<MoveOf<G>>> {
    let pacer = solution.budget().pacer("moves", None);
    find_move(solution.game(), position, |choice| {
        pacer.tick(1)?;
        solution.achieves(choice, value)
    })
}

/// The best moves at a position, in the game's order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BestMoves<G: Game> {
    /// The labels of at most [`LIMIT`](Self::LIMIT) of them.
    pub labels: Vec<G::Label>,
    /// Whether there may be others.
    pub more: bool,
}

impl<G: Game> BestMoves<G> {
    /// The most moves that are listed.
    pub const LIMIT: usize = 1000;

    /// Lists one more, or stops the search if the list is full.
    #[doc(hidden)]
    pub fn add(&mut self, label: G::Label) -> Flow {
        if self.labels.len() == Self::LIMIT {
            self.more = true;
            return Err(Stop::Enough);
        }
        self.labels.push(label);
        Ok(())
    }
}

impl<G: Game> Default for BestMoves<G> {
    fn default() -> Self {
        Self { labels: Vec::new(), more: false }
    }
}
