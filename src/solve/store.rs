//! Where values are kept: in an array for the positions that have an index, else in a hash map.

use super::cells::{Cells, Entry, Packed};
use super::valuation::Valuation;
use crate::budget::{Lease, MeteredMap};
use crate::{Budget, Game, MoveOf, Result};

/// In the map, sends the reader to the map of values that need more than 64 bits.
const SEE_WIDE: i64 = 0;

pub(super) struct Store<'g, G: Game> {
    game: &'g G,
    cells: Cells,
    map: MeteredMap<G::Position, i64>,
    wide: MeteredMap<G::Position, i128>,
    /// For what the keys own.
    keys: Lease,
}

impl<'g, G: Game> Store<'g, G> {
    pub(super) fn new(game: &'g G, budget: &Budget) -> Result<Self> {
        Ok(Self {
            game,
            cells: Cells::new(game.index_count(), budget)?,
            map: MeteredMap::new(budget),
            wide: MeteredMap::new(budget),
            keys: Lease::empty(budget),
        })
    }

    #[inline(always)]
    fn index(&self, position: &G::Position) -> Option<usize> {
        self.game.index(position).filter(|&index| index < self.cells.len())
    }

    #[inline(always)]
    pub(super) fn get(&self, position: &G::Position) -> Entry {
        match self.index(position) {
            Some(index) => self.cells.get(index),
            None => self.get_from_map(position),
        }
    }

    #[inline]
    fn get_from_map(&self, position: &G::Position) -> Entry {
        match self.map.get(position) {
            None => Entry::Unknown,
            Some(&SEE_WIDE) => self.wide.get(position).map_or(Entry::Unknown, |wide| wide.unpack()),
            Some(packed) => packed.unpack(),
        }
    }

    #[inline(always)]
    pub(super) fn value(&self, position: &G::Position) -> Option<i128> {
        if let Entry::Solved(value) = self.get(position) { Some(value) } else { None }
    }

    /// The value of what a move leaves, if every part of that is solved.
    #[inline(always)]
    pub(super) fn value_after<V: Valuation>(&self, choice: &MoveOf<G>) -> Option<i128> {
        if V::IS_NIM && choice.splits() {
            return choice.parts().try_fold(0, |sum, part| Some(sum ^ self.value(part)?));
        }
        self.value(&choice.to)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, position: &G::Position, entry: Entry) -> Result<()> {
        match self.index(position) {
            Some(index) => self.cells.set(index, entry),
            None => self.set_in_map(position, entry),
        }
    }

    fn set_in_map(&mut self, position: &G::Position, entry: Entry) -> Result<()> {
        let packed = i64::pack(entry);
        if self.map.insert(position.clone(), packed.unwrap_or(SEE_WIDE))?.is_none() {
            self.keys.grow(self.game.owned_bytes(position))?;
        }
        if let (None, Some(wide)) = (packed, i128::pack(entry)) {
            self.keys.grow(self.game.owned_bytes(position))?;
            self.wide.insert(position.clone(), wide)?;
        }
        Ok(())
    }
}
