//! How a sum of games is taught and played by hand.

use std::borrow::Borrow;

use super::{Figure, Lesson, Show};
use crate::solve::{Sum, distinct};
use crate::{Budget, Game, Kind, MoveOf, Player, Result};

impl<G: Show<Position: Ord>, H: Borrow<G>> Show for Sum<'_, G, H> {
    fn lesson(&self) -> Option<Lesson> {
        (self.kind() != Kind::Impartial).then(|| Lesson {
            subproblem: "f(p) says whether the player to move wins or loses when the heaps p are \
                         left. Under misère play nim-values do not add, so p is the whole list."
                .into(),
            recurrence: vec![
                "f(p) = win when there is no move".into(),
                "f(p) = win if some move p → q has f(q) = loss, and otherwise loss".into(),
            ],
            ..Lesson::default()
        })
    }

    fn drawing(&self, parts: &Self::Position) -> Vec<Figure> {
        parts.iter().flat_map(|part| self.part_game().drawing(part)).collect()
    }

    fn drawing_for(&self, parts: &Self::Position, mover: Player) -> Result<Vec<Figure>> {
        let drawings = parts.iter().map(|part| self.part_game().drawing_for(part, mover));
        Ok(drawings.collect::<Result<Vec<_>>>()?.concat())
    }

    /// ` from 9` may be left out where the parts are all alike, and may be given where it is not needed.
    fn read_move(
        &self,
        parts: &Self::Position,
        text: &str,
        budget: &Budget,
    ) -> Result<Option<MoveOf<Self>>> {
        let (text, part) = match text.split_once(" from ") {
            Some((text, name)) => {
                (text, distinct(parts).find(|part| self.part_game().part_text(part) == name))
            }
            None => (text, parts.first().filter(|_| parts.first() == parts.last())),
        };
        let Some(part) = part else { return Ok(None) };
        let choice = self.part_game().read_move(part, text, budget)?;
        choice.map(|choice| self.lift(parts, part, &choice)).transpose()
    }
}
