//! Where a line of play went wrong.

use serde::Serialize;

use super::{Match, Subject, is_false, move_texts};
use crate::show::Show;
use crate::solve::Solution;
use crate::{Amount, Player, Result, Value, Winner};

/// A line of play, with every move judged.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The game's name.
    pub game: String,
    /// The first move that gave something away.
    pub first_mistake: Option<Mistake>,
    /// Every move, in order.
    pub moves: Vec<ReviewedMove>,
    /// Whether the game is over after the last of them.
    pub finished: bool,
    /// Who has won, or else who wins if both play perfectly from here.
    pub winner: Winner,
    /// In a scored game, the first player's final margin, on the same terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<Amount>,
}

/// A move that was not among the best.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// Which move of the line it was, from 1.
    pub turn: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    pub played: String,
    /// What should have been played.
    pub best_moves: Vec<String>,
    /// Whether there may be best moves that are not listed.
    #[serde(skip_serializing_if = "is_false")]
    pub more_moves: bool,
    /// In a scored game, the margin given away.
    pub cost: Option<Amount>,
}

/// One move of a reviewed line.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Which move of the line it was, from 1.
    pub turn: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    pub played: String,
    /// Whether it kept the result. In a lost unscored position, every move does.
    pub best: bool,
    /// In a scored game, the margin given away.
    pub cost: Option<Amount>,
    /// What the position was worth to the mover, and what the move was.
    #[serde(skip)]
    pub(crate) values: [Value; 2],
}

impl Review {
    pub(crate) fn of<G: Show>(
        solution: &dyn Solution<G>,
        subject: &Subject<'_>,
        written: &[&str],
    ) -> Result<Self> {
        let mut game = Match::new(solution.game(), solution.budget());
        let (mut moves, mut first_mistake) = (Vec::new(), None);
        for (turn, text) in (1..).zip(written) {
            solution.budget().report("moves", turn as u64, Some(written.len() as u64))?;
            let at_turn = |error: crate::Error| error.reworded(|why| format!("turn {turn}: {why}"));
            let choice = game.read_move(text).map_err(at_turn)?;
            let values = [solution.value(&game.position)?, solution.value_of_move(&choice)?];
            let lost = values[0].rank() - values[1].rank();
            let (player, cost) = (game.mover, values[0].margin().map(|_| subject.unit.of(lost)));
            if lost > 0 && first_mistake.is_none() {
                let best = solution.best_moves(&game.position)?;
                first_mistake = Some(Mistake {
                    turn,
                    player,
                    played: solution.game().move_text(&game.position, &choice.label),
                    best_moves: move_texts(solution.game(), &game.position, &best),
                    more_moves: best.more,
                    cost,
                });
            }
            let played = game.play(choice)?;
            moves.push(ReviewedMove { turn, player, played, best: lost == 0, cost, values });
        }
        let result = game.result_with(solution.value(&game.position)?);
        Ok(Self {
            game: subject.name.into(),
            first_mistake,
            moves,
            finished: game.result()?.is_some(),
            winner: subject.winner(Player::First, result),
            margin: result.margin().map(|margin| subject.unit.of(margin)),
        })
    }
}
