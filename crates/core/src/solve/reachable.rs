//! Every position that play can reach, numbered in the order that a breadth-first walk finds them.

use super::cells::Known;
use super::store::Store;
use crate::budget::{Lease, MeteredVec, Pacer};
use crate::game::each_move;
use crate::{Budget, Error, Game, MoveOf, Result};

pub struct Reachable<'g, G: Game> {
    game: &'g G,
    positions: MeteredVec<G::Position>,
    numbers: Store<G>,
    /// How many moves lead to each position.
    arrivals: MeteredVec<usize>,
    splits: bool,
    owned: Lease,
    pacer: Pacer,
}

impl<'g, G: Game> Reachable<'g, G> {
    pub fn explore(game: &'g G, roots: &[G::Position], budget: &Budget) -> Result<Self> {
        let mut found = Self {
            game,
            positions: MeteredVec::new(budget),
            numbers: Store::new(game, budget)?,
            arrivals: MeteredVec::new(budget),
            splits: false,
            owned: Lease::empty(budget),
            pacer: budget.pacer("moves", None),
        };
        for root in roots {
            found.admit(root)?;
        }
        let mut next = 0;
        while let Some(position) = found.positions.get(next).cloned() {
            each_move(game, &position, &mut |choice| {
                found.pacer.tick(1)?;
                found.splits |= choice.splits();
                for part in choice.parts() {
                    let number = found.admit(part)?;
                    found.arrivals[number] += 1;
                }
                Ok(())
            })?;
            next += 1;
        }
        Ok(found)
    }

    fn admit(&mut self, position: &G::Position) -> Result<usize> {
        if let Some(number) = self.numbers.value(self.game, position) {
            return Ok(number as usize);
        }
        let number = self.positions.len();
        self.numbers.set(self.game, position, Known::Solved(number as i128))?;
        self.owned.grow(self.game.owned_bytes(position))?;
        self.positions.push(position.clone())?;
        self.arrivals.push(0)?;
        Ok(number)
    }

    pub fn positions(&self) -> &[G::Position] {
        &self.positions
    }

    pub(super) fn arrivals(&self) -> &[usize] {
        &self.arrivals
    }

    /// Whether any move splits a position.
    pub(super) fn splits(&self) -> bool {
        self.splits
    }

    /// Shows each move from the position with this number, once for each part that it leaves,
    /// with the number of that part.
    pub(super) fn each_edge(
        &self,
        from: usize,
        mut visit: impl FnMut(&MoveOf<G>, usize) -> Result<()>,
    ) -> Result<()> {
        each_move(self.game, &self.positions[from], &mut |choice| {
            self.pacer.tick(1)?;
            for part in choice.parts() {
                visit(
                    &choice,
                    self.numbers.value(self.game, part).ok_or_else(changed_moves)? as usize,
                )?;
            }
            Ok(())
        })?;
        Ok(())
    }
}

/// Only a game written in code can break its promise in this way.
pub fn changed_moves() -> Error {
    Error::rules("the game listed other moves when it was asked about a position again")
}
