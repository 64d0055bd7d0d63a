//! A game that lists only so many moves, so that a run on it ends soon, and at the same point on
//! every machine.

use std::cell::Cell;

use crate::{Ending, Error, Flow, Game, Kind, MoveOf, Result, Visit};

/// Copying and hashing this much of a position costs about as much as a move.
const BYTES_A_MOVE: u64 = 16;
/// A rationed run could fill little of a longer array.
const LONGEST_ARRAY: usize = 1 << 24;

/// The same game, until its ration is spent. After that, listing a move is a limit error.
pub(super) struct Rationed<'g, G> {
    game: &'g G,
    left: Cell<u64>,
}

impl<'g, G: Game> Rationed<'g, G> {
    pub(super) fn new(game: &'g G, moves: u64) -> Self {
        Self { game, left: Cell::new(moves) }
    }

    pub(super) fn refill(&self, moves: u64) {
        self.left.set(moves);
    }

    fn spend(&self, position: &G::Position) -> Result<()> {
        let left = self.left.get().checked_sub(1 + self.owned_bytes(position) / BYTES_A_MOVE);
        self.left.set(left.ok_or_else(spent)?);
        Ok(())
    }
}

pub(super) fn spent() -> Error {
    Error::limit("this position is too large to follow step by step")
}

impl<G: Game> Game for Rationed<'_, G> {
    type Position = G::Position;
    type Label = G::Label;

    fn kind(&self) -> Kind {
        self.game.kind()
    }

    fn start(&self) -> G::Position {
        self.game.start()
    }

    fn moves(&self, position: &G::Position, visit: &mut impl Visit<Self>) -> Flow {
        // Speed matters little here, and this compiles the game's moves once for all solvers.
        let mut visit: &mut dyn FnMut(MoveOf<G>) -> Flow = &mut |choice| {
            self.spend(&choice.to)?;
            visit(choice)
        };
        self.game.moves(position, &mut visit)
    }

    fn ending(&self, position: &G::Position) -> Result<Option<Ending>> {
        self.game.ending(position)
    }

    fn when_stuck(&self, position: &G::Position) -> Result<Ending> {
        self.game.when_stuck(position)
    }

    fn index_count(&self) -> usize {
        Some(self.game.index_count()).filter(|&count| count <= LONGEST_ARRAY).unwrap_or(0)
    }

    fn index(&self, position: &G::Position) -> Option<usize> {
        self.game.index(position)
    }

    fn position_at(&self, index: usize) -> Option<G::Position> {
        self.game.position_at(index)
    }

    fn owned_bytes(&self, position: &G::Position) -> u64 {
        self.game.owned_bytes(position)
    }

    fn move_text(&self, from: &G::Position, label: &G::Label) -> String {
        self.game.move_text(from, label)
    }

    fn position_text(&self, position: &G::Position) -> String {
        self.game.position_text(position)
    }
}
