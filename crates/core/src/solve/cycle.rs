//! The error for a cycle of positions, in a game that has no value if play goes round it.

use super::ValueKind;
use crate::game::find_move;
use crate::{Error, Game, Result};

/// The most moves that are shown before the last.
const SHOWN: usize = 12;

#[derive(Debug, thiserror::Error)]
#[error("a position repeats")]
struct Repeat;

/// Whether a solver failed because a position repeats.
pub fn is_repeat(error: &Error) -> bool {
    std::error::Error::source(error).is_some_and(|source| source.is::<Repeat>())
}

#[cold]
pub(super) fn error<G: Game>(game: &G, cycle: &[&G::Position], kind: ValueKind) -> Result<Error> {
    let mut message = String::from(match kind {
        ValueKind::Nim => "a position repeats, so this game has no nim-values and cannot be split:",
        _ => "a position repeats, so this scored game may never end:",
    });
    message += &format!("\n  at {}", game.position_text(cycle[0]));
    for (step, from) in cycle.iter().enumerate() {
        let to = cycle[(step + 1) % cycle.len()];
        if step == SHOWN && step + 1 < cycle.len() {
            message += &format!("\n  … {} more moves", cycle.len() - 1 - SHOWN);
        } else if (step < SHOWN || step + 1 == cycle.len())
            && let Some(choice) = find_move(game, from, |m| Ok(m.parts().any(|p| p == to)))?
        {
            let text = game.move_text(from, &choice.label);
            message += &format!("\n  `{text}` leads to {}", game.position_text(to));
        }
    }
    message += "\nadd to the position something that every move uses up, such as a count of turns";
    Ok(Error::rules(message).with_source(Repeat))
}
