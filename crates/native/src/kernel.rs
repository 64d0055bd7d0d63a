//! A rule file's native code, as something to ask for moves.

use rustc_hash::FxHashMap;
use turnwise_core::budget::MeteredVec;
use turnwise_core::solve::tree::{Edge, Edges, MOST_EDGES, PLUS, Tree};
use turnwise_core::solve::{Abort, Attempt};

use super::code::{Code, Context, Routine, status};
use super::generate::{ENDING, MOVES};
use super::packing::{Key, Miss, Packing};

/// About how many instructions one call may run. A longer one is left to the interpreter, which can
/// be stopped.
const MOST_WORK: usize = 1 << 31;

/// The most turns of its loops that are spent on a key that play may never reach.
pub(super) const GUESS_FUEL: i64 = 1 << 18;

pub(super) struct Kernel {
    pub packing: Packing,
    code: Code,
    pub traits: Traits,
    fuel: i64,
    names: MeteredVec<u64>,
    first_with_name: FxHashMap<u64, usize>,
    /// How many edges a position is expected to have at most.
    pub width: usize,
    /// What did not fit, after [`Abort::Overflow`].
    pub miss: Option<Miss>,
}

/// What the code does, of the things that it may.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    /// It looks each move up in an array of values, and lists only those that are not known.
    pub looks_up: bool,
    /// It writes a hash of each move's name, since two may share one.
    pub writes_names: bool,
    pub has_ending: bool,
    pub splits: bool,
    pub instructions: usize,
}

pub(super) enum Listing {
    /// The payment, or the outcome's sign.
    Over(i64),
    Moves {
        /// The best of the moves that were looked up, or else `i64::MIN`.
        best: i64,
        /// Whether there was no room for some.
        is_cut: bool,
        /// About how many steps it took.
        work: u64,
    },
}

impl Kernel {
    pub fn new(packing: Packing, code: Code, traits: Traits, names: MeteredVec<u64>) -> Self {
        let fuel = (MOST_WORK / traits.instructions) as i64;
        let first_with_name = FxHashMap::default();
        Self { packing, code, traits, fuel, names, first_with_name, width: 1 << 10, miss: None }
    }

    #[inline(always)]
    fn context(&self) -> Context {
        Context { fuel: self.fuel, ..Context::default() }
    }

    /// Adds at most `room` of the position's edges. `cells` is the array of values, or empty.
    #[inline(always)]
    pub fn list<const WORDS: usize>(
        &mut self,
        key: &Key<WORDS>,
        edges: &mut Edges<Key<WORDS>>,
        room: usize,
        cells: &[u8],
    ) -> Attempt<Listing> {
        let first = edges.len;
        if edges.room.len() < first + room {
            edges.room.resize(first + room, Edge { tag: 0, to: Key([0; WORDS]) })?;
        }
        if self.traits.writes_names && self.names.len() < room {
            self.names.resize(room, 0)?;
        }
        let (mut context, written) = (self.context(), &mut edges.room[first..first + room]);
        let outlet = (&mut *written, &mut self.names[..]);
        let status = self.code.routine(MOVES).run(key, outlet, cells.into(), &mut context);
        let Context { value, count, fuel, .. } = context;
        match status {
            status::LISTED | status::CUT => {
                edges.len += count as usize;
                if self.traits.writes_names {
                    self.check_names(&written[..count as usize])?;
                }
                let work = 1 + count + (self.fuel - fuel) as u64;
                Ok(Listing::Moves { best: value, is_cut: status == status::CUT, work })
            }
            status::OVER => Ok(Listing::Over(value)),
            _ => Err(self.abort(status, &context)),
        }
    }

    /// Adds all of the position's edges, unless it has more than `most`.
    #[inline(always)]
    pub fn list_all<const WORDS: usize>(
        &mut self,
        key: &Key<WORDS>,
        edges: &mut Edges<Key<WORDS>>,
        most: usize,
    ) -> Attempt<Listing> {
        let first = edges.len;
        loop {
            match self.list(key, edges, self.width.min(most), &[])? {
                Listing::Moves { is_cut: true, .. } => self.widen(most)?,
                listing => return Ok(listing),
            }
            edges.len = first;
        }
    }

    /// Adds some of the edges of a key that play may never reach, and returns how many steps that took.
    pub fn work_of_listing<const WORDS: usize>(
        &mut self,
        key: &Key<WORDS>,
        edges: &mut Edges<Key<WORDS>>,
    ) -> u64 {
        let fuel = std::mem::replace(&mut self.fuel, GUESS_FUEL);
        let listing = self.list(key, edges, self.width, &[]);
        (self.fuel, self.miss) = (fuel, None);
        if let Ok(Listing::Moves { work, .. }) = listing { work } else { 0 }
    }

    /// The routine that lists moves.
    pub fn moves(&self) -> Routine<'_> {
        self.code.routine(MOVES)
    }

    pub fn widen(&mut self, most: usize) -> Attempt<()> {
        if self.width >= most {
            return Err(Abort::Unsupported);
        }
        self.width *= 4;
        Ok(())
    }

    #[cold]
    fn abort(&mut self, status: i64, &Context { value, count, .. }: &Context) -> Abort {
        if status != status::MISSED {
            return Abort::Unsupported;
        }
        self.miss =
            Some(Miss { field: count as usize / 2, is_item: count % 2 == 1, number: value });
        Abort::Overflow
    }

    /// One name must mean one move. If two differ, the interpreter says whether that is so.
    fn check_names<const WORDS: usize>(&mut self, edges: &[Edge<Key<WORDS>>]) -> Attempt<()> {
        let effect = |first: usize| {
            let parts = edges[first..].iter().take_while(|edge| edge.has(PLUS)).count() + 1;
            edges[first..].iter().take(parts).map(|edge| (edge.tag, edge.to))
        };
        self.first_with_name.clear();
        for (place, &name) in
            self.names[..edges.len()].iter().enumerate().filter(|&(_, &name)| name != 0)
        {
            let first = *self.first_with_name.entry(name).or_insert(place);
            if first != place && !effect(first).eq(effect(place)) {
                return Err(Abort::Unsupported);
            }
        }
        Ok(())
    }
}

/// The kernel of a game that does not split, as a tree with keys of so many words.
pub(super) struct KernelTree<'k, const WORDS: usize>(pub &'k mut Kernel);

impl<const WORDS: usize> Tree for KernelTree<'_, WORDS> {
    type Key = Key<WORDS>;

    #[inline(always)]
    fn ending(&mut self, key: &Key<WORDS>) -> Attempt<Option<i64>> {
        if !self.0.traits.has_ending {
            return Ok(None);
        }
        let mut context = self.0.context();
        match self.0.code.routine(ENDING).run(key, (&mut [], &mut []), [][..].into(), &mut context)
        {
            status::LISTED => Ok(None),
            status::OVER => Ok(Some(context.value)),
            status => Err(self.0.abort(status, &context)),
        }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<WORDS>, edges: &mut Edges<Key<WORDS>>) -> Attempt<Option<i64>> {
        match self.0.list_all(key, edges, MOST_EDGES)? {
            Listing::Over(ending) => Ok(Some(ending)),
            Listing::Moves { .. } => Ok(None),
        }
    }
}
