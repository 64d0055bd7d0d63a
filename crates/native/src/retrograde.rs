//! Native code's keys as a numbered graph, for the general retrograde analysis.

use turnwise_core::budget::{MeteredVec, Pacer};
use turnwise_core::solve::graph::{Degrees, Graph, MOST_POSITIONS};
use turnwise_core::solve::tree::{AGAIN, Edges};
use turnwise_core::solve::{Abort, Attempt, Outcomes};
use turnwise_core::{Budget, Result};

use super::MOST_MOVES;
use super::kernel::{Kernel, Listing};
use super::packing::Key;
use super::table::{Coding, KeyTable};

/// The bits that a position's number takes in a table of keys.
pub(super) const NUMBERING: Coding = Coding { bits: 32 };

pub(super) struct Retrograde<const WORDS: usize> {
    roots: MeteredVec<Key<WORDS>>,
    solved: Option<(Numbering<WORDS>, Outcomes)>,
}

impl<const WORDS: usize> Retrograde<WORDS> {
    pub fn new(budget: &Budget) -> Self {
        Self { roots: MeteredVec::new(budget), solved: None }
    }

    /// Solves the keys and all that they reach, and returns the distance of the last.
    pub fn value(&mut self, kernel: &mut Kernel, keys: &[Key<WORDS>]) -> Attempt<i64> {
        if let Some(value) = self.known(keys) {
            return Ok(value);
        }
        // A new analysis covers the old roots too, so that questions cannot undo one another.
        self.solved = None;
        self.roots.extend_from_slice(keys)?;
        let budget = self.roots.budget();
        // Two arrays have an entry for every key, and must leave room for the moves.
        let fits = |&len: &usize| len < MOST_POSITIONS && len as u64 * 32 < budget.memory_left();
        let places = kernel.packing.places.filter(fits);
        let table = places.is_none().then(|| KeyTable::new(None, NUMBERING, budget)).transpose()?;
        let mut numbering = Numbering { table, keys: MeteredVec::new(budget) };
        let mut roots = MeteredVec::new(budget);
        for root in self.roots.iter() {
            roots.push(numbering.insert(root)?)?;
        }
        let len = places.unwrap_or(numbering.keys.len());
        let (edges, pacer) = (Edges::new(budget), budget.pacer("moves", None));
        let graph = &mut KeyGraph { kernel, numbering: &mut numbering, edges, pacer };
        let degrees = Degrees::count(graph, len, roots.iter().copied(), budget)?;
        let (outcomes, _) = Outcomes::analyse(graph, degrees, budget)?;
        self.solved = Some((numbering, outcomes));
        self.known(keys).ok_or(Abort::Unsupported)
    }

    fn known(&self, keys: &[Key<WORDS>]) -> Option<i64> {
        let (numbering, outcomes) = self.solved.as_ref()?;
        keys.iter().try_fold(0, |_, key| outcomes.value(numbering.get(key)?))
    }
}

/// Each key's number, and each number's key. With no table, a key is its own number.
struct Numbering<const WORDS: usize> {
    table: Option<KeyTable<WORDS>>,
    keys: MeteredVec<Key<WORDS>>,
}

impl<const WORDS: usize> Numbering<WORDS> {
    #[inline(always)]
    fn get(&self, key: &Key<WORDS>) -> Option<usize> {
        match &self.table {
            Some(table) => (table.get(key) as usize).checked_sub(1),
            None => Some(key.0[0] as usize),
        }
    }

    #[inline(always)]
    fn insert(&mut self, key: &Key<WORDS>) -> Attempt<usize> {
        match (self.get(key), &mut self.table) {
            (Some(number), _) => Ok(number),
            (None, Some(table)) if self.keys.len() < MOST_POSITIONS => {
                self.keys.push(*key)?;
                table.set(key, self.keys.len() as u64)?;
                Ok(self.keys.len() - 1)
            }
            _ => Err(Abort::Unsupported),
        }
    }
}

struct KeyGraph<'a, const WORDS: usize> {
    kernel: &'a mut Kernel,
    numbering: &'a mut Numbering<WORDS>,
    edges: Edges<Key<WORDS>>,
    pacer: Pacer,
}

impl<const WORDS: usize> KeyGraph<'_, WORDS> {
    #[inline(always)]
    fn list(&mut self, number: usize) -> Attempt<Listing> {
        let key = self.numbering.keys.get(number).copied().unwrap_or(Key::at(number as u64));
        self.edges.len = 0;
        self.kernel.list_all(&key, &mut self.edges, MOST_MOVES)
    }
}

impl<const WORDS: usize> Graph for KeyGraph<'_, WORDS> {
    type Error = Abort;

    #[inline(always)]
    fn each_edge(
        &mut self,
        from: usize,
        mut visit: impl FnMut(usize, i64, bool) -> Result<()>,
    ) -> Attempt<()> {
        let Listing::Moves { work, .. } = self.list(from)? else { return Ok(()) };
        let edges = &self.edges.room[..self.edges.len];
        if let Some(table) = &self.numbering.table {
            edges.iter().for_each(|edge| table.prefetch(&edge.to));
        }
        for edge in edges {
            visit(self.numbering.insert(&edge.to)?, edge.score(), edge.has(AGAIN))?;
        }
        Ok(self.pacer.tick(work)?)
    }

    fn ending(&mut self, number: usize) -> Attempt<i128> {
        let Listing::Over(ending) = self.list(number)? else { return Err(Abort::Unsupported) };
        Ok(ending.into())
    }
}
