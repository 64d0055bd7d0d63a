//! Where values are kept: in an array for the positions that have an index, else in a hash map.

use super::cells::{Cells, Known, Packed};
use super::valuation::Valuation;
use crate::budget::{Lease, MeteredMap};
use crate::{Budget, Game, MoveOf, Result};

/// In `map`, marks a value that needs more than 64 bits, and is in `wide`.
const SEE_WIDE: i64 = 0;

pub(super) struct Store<G: Game> {
    cells: Cells,
    len: usize,
    map: MeteredMap<G::Position, i64>,
    wide: MeteredMap<G::Position, i128>,
    /// For what the keys own.
    keys: Lease,
}

impl<G: Game> Store<G> {
    pub fn new(game: &G, budget: &Budget) -> Result<Self> {
        // A trial run could fill little of a longer array.
        let len = game.index_count();
        let len = if len as u64 / 16 <= budget.most_steps() { len } else { 0 };
        Ok(Self {
            cells: Cells::for_entry(Known::Unknown, len, budget)?,
            len,
            map: MeteredMap::new(budget),
            wide: MeteredMap::new(budget),
            keys: Lease::empty(budget),
        })
    }

    #[inline(always)]
    fn index(&self, game: &G, position: &G::Position) -> Option<usize> {
        game.index(position).filter(|&index| index < self.len)
    }

    #[inline(always)]
    pub fn get(&self, game: &G, position: &G::Position) -> Known {
        match self.index(game, position) {
            Some(index) => self.cells.get(index),
            None => self.get_from_map(position),
        }
    }

    #[inline]
    fn get_from_map(&self, position: &G::Position) -> Known {
        match self.map.get(position) {
            None => Known::Unknown,
            Some(&SEE_WIDE) => self.wide.get(position).map_or(Known::Unknown, |wide| wide.unpack()),
            Some(packed) => packed.unpack(),
        }
    }

    #[inline(always)]
    pub fn value(&self, game: &G, position: &G::Position) -> Option<i128> {
        if let Known::Solved(value) = self.get(game, position) { Some(value) } else { None }
    }

    /// The value of what a move leaves, if every part of that is solved.
    #[inline(always)]
    pub fn value_after<V: Valuation>(&self, game: &G, choice: &MoveOf<G>) -> Option<i128> {
        if V::IS_NIM && choice.splits() {
            return choice.parts().try_fold(0, |sum, part| Some(sum ^ self.value(game, part)?));
        }
        self.value(game, &choice.to)
    }

    #[inline(always)]
    pub fn set(&mut self, game: &G, position: &G::Position, entry: Known) -> Result<()> {
        match self.index(game, position) {
            Some(index) if self.cells.set(index, entry) => Ok(()),
            Some(index) => self.cells.widen_and_set(index, entry),
            None => self.set_in_map(game, position, entry),
        }
    }

    fn set_in_map(&mut self, game: &G, position: &G::Position, entry: Known) -> Result<()> {
        let packed = i64::pack(entry);
        if self.map.insert(position.clone(), packed.unwrap_or(SEE_WIDE))?.is_none() {
            self.keys.grow(game.owned_bytes(position))?;
        }
        if let (None, Some(wide)) = (packed, i128::pack(entry)) {
            self.keys.grow(game.owned_bytes(position))?;
            self.wide.insert(position.clone(), wide)?;
        }
        Ok(())
    }
}
