//! Several impartial games side by side: a move is a move in any one of them.

use std::borrow::Borrow;
use std::marker::PhantomData;

use crate::game::game_over;
use crate::{Ending, Error, Flow, Game, Kind, Move, MoveOf, Outcome, Result, Visit};

/// A sum of positions of one impartial game. A move that splits a part just adds to the sum.
///
/// A position is the parts that still have a move, in order, so that equal sums meet in the memo.
///
/// `H` is how it holds the game: by reference, except inside a `Solver`.
#[derive(Clone, Debug)]
pub struct Sum<'g, G: Game, H = &'g G> {
    game: H,
    given: Vec<G::Position>,
    start: Vec<G::Position>,
    misere: bool,
    borrowed: PhantomData<&'g ()>,
}

pub type OwnedSum<G> = Sum<'static, G, G>;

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
        Self::holding(game, parts.into_iter().collect())
    }
}

impl<G: Game<Position: Ord>, H: Borrow<G>> Sum<'_, G, H> {
    /// The same sum, in which the player who cannot move wins.
    pub fn misere(self) -> Self {
        Self { misere: true, ..self }
    }

    #[doc(hidden)]
    pub fn into_part_game(self) -> H {
        self.game
    }

    /// The text of a move in one of so many parts.
    pub(super) fn move_among(&self, count: usize, part: &G::Position, label: &G::Label) -> String {
        let text = self.part_game().move_text(part, label);
        if self.given.len() > 1 || count > 1 {
            format!("{text} from {}", self.part_game().part_text(part))
        } else {
            text
        }
    }
}

#[doc(hidden)]
impl<G: Game<Position: Ord>, H: Borrow<G>> Sum<'_, G, H> {
    pub fn holding(game: H, given: Vec<G::Position>) -> Result<Self> {
        if game.borrow().kind() != Kind::Impartial {
            return Err(Error::usage("only impartial games can be added"));
        }
        let sum = Self { game, given, start: Vec::new(), misere: false, borrowed: PhantomData };
        Ok(Self { start: sum.position_of(&sum.given)?, ..sum })
    }

    /// The game that each part is a position of.
    pub fn part_game(&self) -> &G {
        self.game.borrow()
    }

    pub fn part_game_mut(&mut self) -> &mut H {
        &mut self.game
    }

    /// The parts that it began with, in their own order, even those with no move.
    pub fn given_parts(&self) -> &[G::Position] {
        &self.given
    }

    /// The position in which just these parts are left.
    pub fn position_of(&self, parts: &[G::Position]) -> Result<Vec<G::Position>> {
        let mut live = Vec::new();
        for part in parts {
            if game_over(self.part_game(), part)?.is_none() {
                live.push(part.clone());
            }
        }
        live.sort_unstable();
        Ok(live)
    }

    /// A move in one of the parts, as a move of the sum.
    pub fn lift(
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
            if game_over(self.part_game(), left)?.is_none() {
                after.insert(after.partition_point(|other| other < left), left.clone());
            }
        }
        Ok(Move::new(PartMove { part: part.clone(), label: choice.label.clone() }, after))
    }
}

/// Equal parts have the same moves, so only one of them is asked.
pub fn distinct<P: PartialEq>(parts: &[P]) -> impl Iterator<Item = &P> {
    parts.chunk_by(P::eq).map(|equal| &equal[0])
}

impl<G: Game<Position: Ord>, H: Borrow<G>> Game for Sum<'_, G, H> {
    type Position = Vec<G::Position>;
    type Label = PartMove<G::Position, G::Label>;

    const IS_SCORED: Option<bool> = Some(false);

    fn kind(&self) -> Kind {
        if self.misere { Kind::Unscored } else { Kind::Impartial }
    }

    fn start(&self) -> Self::Position {
        self.start.clone()
    }

    fn moves(&self, parts: &Self::Position, visit: &mut impl Visit<Self>) -> Flow {
        distinct(parts).try_for_each(|part| {
            self.part_game()
                .moves(part, &mut |choice: MoveOf<G>| visit(self.lift(parts, part, &choice)?))
        })
    }

    fn when_stuck(&self, _: &Self::Position) -> Result<Ending> {
        Ok(Ending::Outcome(if self.misere { Outcome::Win } else { Outcome::Loss }))
    }

    fn owned_bytes(&self, parts: &Self::Position) -> u64 {
        const ALLOCATOR_OVERHEAD: u64 = 24;
        let inner: u64 = parts.iter().map(|part| self.part_game().owned_bytes(part)).sum();
        ALLOCATOR_OVERHEAD + size_of_val(parts.as_slice()) as u64 + inner
    }

    fn move_text(&self, from: &Self::Position, PartMove { part, label }: &Self::Label) -> String {
        self.move_among(from.len(), part, label)
    }

    fn position_text(&self, parts: &Self::Position) -> String {
        let texts = Vec::from_iter(parts.iter().map(|part| self.part_game().part_text(part)));
        if texts.is_empty() { "nothing to play".into() } else { texts.join(" + ") }
    }
}
