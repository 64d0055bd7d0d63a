//! A game as the fast searches see it: keys, and a batch of moves for each, with no labels.
//!
//! Any [`Game`] is such a [`Tree`]. A rule file in native code is a faster one.

use std::hash::Hash;

use super::{Abort, Attempt};
use crate::budget::MeteredVec;
use crate::game::each_move;
use crate::{Budget, Game, Stop, Value};

/// A move, or one of the parts that it leaves.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Edge<K> {
    /// Four times the score, plus the two flags.
    pub tag: i64,
    pub to: K,
}

/// The mover goes again.
pub const AGAIN: i64 = 1;
/// The next edge is another part of the same move.
pub const PLUS: i64 = 2;
/// Scores and payments lie strictly within this of zero, so that adding two never overflows.
pub const SCORE_BOUND: i64 = 1 << 60;

impl<K> Edge<K> {
    #[inline(always)]
    pub fn score(&self) -> i64 {
        self.tag >> 2
    }

    #[inline(always)]
    pub fn has(&self, flag: i64) -> bool {
        self.tag & flag != 0
    }
}

/// The edges of every position on a search's path. Room past `len` stays, for native code to fill.
pub struct Edges<K> {
    pub room: MeteredVec<Edge<K>>,
    pub len: usize,
}

impl<K> Edges<K> {
    pub fn new(budget: &Budget) -> Self {
        Self { room: MeteredVec::new(budget), len: 0 }
    }
}

pub trait Tree {
    type Key: Clone + Eq + Hash;

    /// The payment or the outcome's sign, if a rule ends the game here whatever moves are left.
    fn ending(&mut self, key: &Self::Key) -> Attempt<Option<i64>>;

    /// Adds every move to `edges`; or if the game is over, gives the payment or the outcome's sign.
    /// No move splits.
    fn expand(&mut self, key: &Self::Key, edges: &mut Edges<Self::Key>) -> Attempt<Option<i64>>;

    /// The bytes that a key owns beyond its own size.
    fn owned_bytes(&self, _key: &Self::Key) -> u64 {
        0
    }
}

/// A position with more moves than this is left to a search that need not list them all.
pub const MOST_EDGES: usize = 1 << 16;

pub(super) struct GameTree<'g, G>(pub(super) &'g G);

#[inline]
fn bounded(number: i128) -> Attempt<i64> {
    if number.abs() < SCORE_BOUND.into() { Ok(number as i64) } else { Err(Abort::Unsupported) }
}

impl<G: Game> Tree for GameTree<'_, G> {
    type Key = G::Position;

    fn ending(&mut self, position: &G::Position) -> Attempt<Option<i64>> {
        self.0.ending(position)?.map(|ending| bounded(Value::from(ending).rank())).transpose()
    }

    fn expand(&mut self, from: &Self::Key, edges: &mut Edges<Self::Key>) -> Attempt<Option<i64>> {
        edges.room.truncate(edges.len);
        let (first, mut abort) = (edges.len, None);
        each_move(self.0, from, &mut |choice| {
            let fits = bounded(choice.score.into()).is_ok() && edges.len - first < MOST_EDGES;
            if choice.splits() || !fits {
                abort = Some(if choice.splits() { Abort::Split } else { Abort::Unsupported });
                return Err(Stop::Enough);
            }
            let tag = choice.score << 2 | i64::from(choice.again);
            edges.room.push(Edge { tag, to: choice.to })?;
            edges.len += 1;
            Ok(())
        })?;
        if let Some(abort) = abort {
            return Err(abort);
        } else if edges.len > first {
            return Ok(None);
        }
        let ending = self.0.ending(from)?.map_or_else(|| self.0.when_stuck(from), Ok)?;
        bounded(Value::from(ending).rank()).map(Some)
    }

    fn owned_bytes(&self, position: &G::Position) -> u64 {
        self.0.owned_bytes(position)
    }
}
