//! A review in sentences and a list.

use std::fmt::{self, Display, Formatter};

use turnwise_core::{Value, Winner};

use super::some_moves;
use crate::{Review, ReviewedMove};

impl Display for Review {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.first_mistake {
            None => writeln!(f, "No mistake: every move keeps the result.")?,
            Some(mistake) => writeln!(
                f,
                "The first mistake is at turn {}: the {} player played {}, which {}.\nBest there: {}.",
                mistake.turn,
                mistake.player,
                mistake.played,
                judgement(&self.moves[mistake.turn - 1]),
                some_moves(&mistake.best_moves, mistake.more_moves)
            )?,
        }
        let turn_width = self.moves.len().to_string().len();
        let width = self.moves.iter().map(|step| step.played.chars().count()).max().unwrap_or(0);
        // Formatting refuses a width past 16 bits.
        let width = width.min(40);
        for step in &self.moves {
            let ReviewedMove { turn, player, played, .. } = step;
            write!(f, "\n  {turn:turn_width$}. {player:6}  {played:width$}  {}", judgement(step))?;
        }
        f.write_str(if self.moves.is_empty() { "" } else { "\n\n" })?;
        f.write_str(if self.finished { "The game is over: " } else { "From here, " })?;
        match (self.winner, self.margin) {
            _ if let Some(total) = self.total => write!(f, "the total is {total}")?,
            (Winner::Draw, _) => f.write_str("it is a draw")?,
            (winner, None) => write!(f, "the {winner} player wins")?,
            (winner, Some(margin)) if margin.count == 0 => {
                write!(f, "the {winner} player wins the tie")?;
            }
            (winner, Some(margin)) => {
                write!(f, "the {winner} player wins by {}", margin.unit.of(margin.count.abs()))?;
            }
        }
        f.write_str(if self.finished { "." } else { " with perfect play." })
    }
}

fn judgement(step: &ReviewedMove) -> String {
    let [before, after] = step.values;
    match step.cost {
        _ if before.is_lost_game() => "already lost".into(),
        _ if step.best => "best".into(),
        Some(cost) => format!("costs {cost}"),
        None if before.total().is_some() => {
            format!("turns {} into {}", length(before), length(after))
        }
        None => format!("turns a {} into a {}", before.outcome(), after.outcome()),
    }
}

fn length(value: Value) -> &'static str {
    if value.may_be_endless() { "endless play" } else { "a game that ends" }
}
