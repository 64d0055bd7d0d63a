//! Where a line of play went wrong.

use serde::Serialize;
use turnwise_core::{Amount, Error, Player, Result, Total, Value, Winner};

use crate::{Match, Solver, is_false};

/// A line of play, with every move judged.
#[derive(Clone, Debug, Serialize)]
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
    /// Who has won, or else who wins if both play perfectly from here. In a game of one total neither
    /// does, and JSON has null.
    #[serde(skip)]
    pub winner: Winner,
    #[serde(rename = "winner")]
    any_winner: Option<Winner>,
    /// In a game of one total, what that comes to, on the same terms.
    #[serde(flatten)]
    pub total: Option<Total>,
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
    /// The margin or the total that was given away, if that is a number.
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
    /// The margin or the total that was given away, if that is a number.
    pub cost: Option<Amount>,
    /// What the position was worth to the mover, and what the move was.
    #[serde(skip)]
    pub(crate) values: [Value; 2],
}

/// Where did this line of play go wrong? Commas, semicolons or line ends may separate moves within
/// one text.
///
/// # Errors
///
/// An illegal move is an [`Input`](turnwise_core::ErrorKind::Input) error that names its turn.
pub fn review(solver: &Solver<'_>, moves: &[impl AsRef<str>]) -> Result<Review> {
    let written = moves.iter().flat_map(|text| text.as_ref().split([',', ';', '\n']));
    let written = Vec::from_iter(written.filter(|text| !text.trim().is_empty()));
    let (mut game, unit) = (Match::new(solver)?, solver.unit());
    let (mut moves, mut first_mistake) = (Vec::new(), None);
    for (turn, text) in (1..).zip(&written) {
        solver.budget().report("moves", turn as u64, Some(written.len() as u64))?;
        let at_turn = |error: Error| error.reworded(|why| format!("turn {turn}: {why}"));
        let choice = solver.play(&game.position, text).map_err(at_turn)?;
        let values = [solver.value(&game.position)?, solver.value_of_move(&choice)?];
        let lost = values[0].rank() - values[1].rank();
        let has_cost = solver.kind().has_scores() && lost < Total::ENDLESS / 2;
        let (player, cost) = (game.mover, has_cost.then(|| unit.of(lost)));
        if lost > 0 && first_mistake.is_none() {
            let (played, best) = (choice.label.clone(), solver.best_moves(&game.position)?);
            let (best_moves, more_moves) = (best.moves, best.more);
            first_mistake = Some(Mistake { turn, player, played, best_moves, more_moves, cost });
        }
        game.play(&choice)?;
        let played = choice.label;
        moves.push(ReviewedMove { turn, player, played, best: lost == 0, cost, values });
    }
    let result = game.forecast()?;
    Ok(Review {
        game: solver.name().into(),
        first_mistake,
        moves,
        finished: game.result()?.is_some(),
        winner: solver.info.winner(result),
        any_winner: solver.info.any_winner(result),
        total: result.total(),
        margin: result.margin().map(|margin| unit.of(margin)),
    })
}
