//! Several impartial games side by side: a move is a move in any one of them.

use crate::game::game_over;
use crate::show::{Figure, Lesson, Show};
use crate::{Budget, Ending, Error, Flow, Game, Kind, Move, MoveOf, Outcome, Result, Visit};

/// A sum of positions of one impartial game. A move that splits a part just adds to the sum.
///
/// A position is the parts that still have a move, in order, so that equal sums meet in the memo.
pub struct Sum<'g, G: Game> {
    game: &'g G,
    start: Vec<G::Position>,
    started_with_several: bool,
    misere: bool,
}

/// The label of a move in a [`Sum`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartMove<Position, Label> {
    /// The part in which the move is made.
    pub part: Position,
    /// The move in that part.
    pub label: Label,
}

impl<'g, G: Game<Position: Ord>> Sum<'g, G> {
    /// The sum of these positions of `game`, which must be [impartial](Kind::Impartial).
    pub fn new(game: &'g G, parts: impl IntoIterator<Item = G::Position>) -> Result<Self> {
        if game.kind() != Kind::Impartial {
            return Err(Error::usage("only impartial games can be added"));
        }
        let (mut start, mut count) = (Vec::new(), 0);
        for part in parts {
            count += 1;
            if game_over(game, &part)?.is_none() {
                start.push(part);
            }
        }
        start.sort_unstable();
        Ok(Self { game, start, started_with_several: count > 1, misere: false })
    }

    /// The same sum, in which the player who cannot move wins.
    pub fn misere(self) -> Self {
        Self { misere: true, ..self }
    }

    /// The game that each part is a position of.
    pub(crate) fn part_game(&self) -> &'g G {
        self.game
    }

    /// A move in one of the parts, as a move of the sum.
    pub(crate) fn lift(
        &self,
        parts: &[G::Position],
        part: &G::Position,
        choice: &MoveOf<G>,
    ) -> Result<MoveOf<Self>> {
        let mut after = Vec::with_capacity(parts.len() + usize::from(choice.splits()));
        after.extend_from_slice(parts);
        if let Ok(place) = after.binary_search(part) {
            after.remove(place);
        }
        for left in choice.parts() {
            if game_over(self.game, left)?.is_none() {
                after.insert(after.partition_point(|other| other < left), left.clone());
            }
        }
        Ok(Move::new(PartMove { part: part.clone(), label: choice.label.clone() }, after))
    }
}

/// Equal parts have the same moves, so only one of them is asked.
pub(super) fn distinct<P: PartialEq>(parts: &[P]) -> impl Iterator<Item = &P> {
    parts.chunk_by(P::eq).map(|equal| &equal[0])
}

impl<G: Game<Position: Ord>> Game for Sum<'_, G> {
    type Position = Vec<G::Position>;
    type Label = PartMove<G::Position, G::Label>;

    fn kind(&self) -> Kind {
        if self.misere { Kind::Unscored } else { Kind::Impartial }
    }

    fn start(&self) -> Self::Position {
        self.start.clone()
    }

    fn moves(&self, parts: &Self::Position, visit: &mut impl Visit<Self>) -> Flow {
        distinct(parts).try_for_each(|part| {
            self.game.moves(part, &mut |choice: MoveOf<G>| visit(self.lift(parts, part, &choice)?))
        })
    }

    fn when_stuck(&self, _: &Self::Position) -> Result<Ending> {
        Ok(Ending::Outcome(if self.misere { Outcome::Win } else { Outcome::Loss }))
    }

    fn owned_bytes(&self, parts: &Self::Position) -> u64 {
        const ALLOCATOR_OVERHEAD: u64 = 24;
        let inner: u64 = parts.iter().map(|part| self.game.owned_bytes(part)).sum();
        ALLOCATOR_OVERHEAD + size_of_val(parts.as_slice()) as u64 + inner
    }

    fn move_text(&self, from: &Self::Position, PartMove { part, label }: &Self::Label) -> String {
        let text = self.game.move_text(part, label);
        if self.started_with_several || from.len() > 1 {
            format!("{text} from {}", self.game.part_text(part))
        } else {
            text
        }
    }

    fn position_text(&self, parts: &Self::Position) -> String {
        match parts.as_slice() {
            [] => "nothing to play".into(),
            _ => parts.iter().map(|part| self.game.part_text(part)).collect::<Vec<_>>().join(" + "),
        }
    }
}

impl<G: Show<Position: Ord>> Show for Sum<'_, G> {
    fn lesson(&self) -> Option<Lesson> {
        self.misere.then(|| Lesson {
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
        parts.iter().flat_map(|part| self.game.drawing(part)).collect()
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
                (text, distinct(parts).find(|part| self.game.part_text(part) == name))
            }
            None => (text, parts.first().filter(|_| parts.first() == parts.last())),
        };
        let Some(part) = part else { return Ok(None) };
        let choice = self.game.read_move(part, text, budget)?;
        choice.map(|choice| self.lift(parts, part, &choice)).transpose()
    }
}
