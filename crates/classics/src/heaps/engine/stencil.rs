//! The inner loop of subtraction games and of sparse spaces: the least value that a fixed list of
//! moves does not reach.
//!
//! Each move looks a fixed distance back, and XORs what it finds with a fixed constant. Moves that
//! look at finished heaps are made for a whole [tile](super::planes::TILE) at once. The few that
//! land inside the tile are made as each of its heaps is finished.

use std::ops::Range;

use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Result, parallel};

use super::planes::{MOST_PLANES, Planes, TILE, Tile};
use super::vectorised;

/// Moves that look at least this far back can be made for so many heaps at once, on all cores.
const STRETCH: usize = 16 * TILE;

/// That is worth starting threads for once a tile reads this many runs of the planes.
const PARALLEL_FROM: usize = 1 << 13;

pub(super) struct Stencil {
    /// The moves that look back less than a stretch, and the others.
    close: Distances,
    far: Distances,
    /// The distances of less than a tile, rising, with their constants.
    near: Vec<(u8, usize)>,
    reach: usize,
    budget: Budget,
}

#[derive(Default)]
struct Distances {
    by_constant: Vec<MeteredVec<usize>>,
    len: usize,
}

impl Distances {
    /// What these moves reach from the tile that starts at heap `first`, plane by plane.
    fn reached(&self, planes: &Planes, first: usize) -> Vec<Tile> {
        if self.len == 0 {
            return vec![Tile::default(); planes.count()];
        }
        vectorised(
            #[inline(always)]
            || {
                let mut by_xor = vec![[Tile::default(); 8]; planes.count()];
                // One plane at a time, so that it stays in the L1 cache.
                for source in 0..planes.count() {
                    let plane = planes.through_tile(source, first);
                    for (flip, group) in self.by_constant.chunks(8).enumerate() {
                        let Some(target) = by_xor.get_mut(source ^ flip) else { continue };
                        for (tile, distances) in target.iter_mut().zip(group) {
                            if !distances.is_empty() {
                                *tile = tile.gather(plane, distances);
                            }
                        }
                    }
                }
                let mut reached = Vec::with_capacity(by_xor.len());
                for tiles in &by_xor {
                    reached.push(Tile::union_of_xored(*tiles));
                }
                reached
            },
        )
    }
}

/// What a game adds to a stencil.
pub(super) trait StencilGame {
    /// The stencil is applied at each of these distances before a heap. They rise.
    fn delays(&self) -> &[usize];

    /// Offers what the heap's other moves reach.
    fn other_options(&self, _heap: usize, _offer: impl FnMut(usize)) {}

    /// Records the least value that was not reached.
    fn accept(&mut self, heap: usize, value: usize) -> Result<()>;
}

impl Stencil {
    pub fn new(budget: &Budget) -> Self {
        let (close, far) = Default::default();
        Self { close, far, near: Vec::new(), reach: 0, budget: budget.clone() }
    }

    /// Adds a move, which must look further back than all the others.
    pub fn add(&mut self, distance: usize, constant: usize) -> Result<()> {
        // A larger constant takes every value in the planes out of them.
        if constant < 8 * MOST_PLANES.next_power_of_two() {
            let Distances { by_constant, len } =
                if distance < STRETCH { &mut self.close } else { &mut self.far };
            if by_constant.len() <= constant {
                by_constant.resize_with(constant + 1, || MeteredVec::new(&self.budget));
            }
            by_constant[constant].push(distance)?;
            *len += 1;
            self.near.extend((distance < TILE).then_some((distance as u8, constant)));
        }
        self.reach = distance;
        Ok(())
    }

    /// The longest distance.
    pub fn reach(&self) -> usize {
        self.reach
    }

    /// How many heaps take a few milliseconds.
    pub fn stride(&self) -> usize {
        ((1 << 26) / (self.far.len + 1024)).next_multiple_of(TILE).max(TILE)
    }

    /// Finishes `heaps` in order, but stops at one whose value is too large for the planes.
    pub fn sweep(
        &self,
        planes: &mut Planes,
        heaps: Range<usize>,
        game: &mut impl StencilGame,
    ) -> Result<()> {
        vectorised(
            #[inline(always)]
            || match planes.count().div_ceil(8) {
                1 => self.sweep_with::<1>(planes, heaps, game),
                2 => self.sweep_with::<2>(planes, heaps, game),
                _ => self.sweep_with::<{ MOST_PLANES / 8 }>(planes, heaps, game),
            },
        )
    }

    /// A set of values takes `WORDS` words.
    #[inline(always)]
    fn sweep_with<const WORDS: usize>(
        &self,
        planes: &mut Planes,
        heaps: Range<usize>,
        game: &mut impl StencilGame,
    ) -> Result<()> {
        let insert = |set: &mut [u64; WORDS], value: usize| {
            if let Some(word) = set.get_mut(value / 64) {
                *word |= 1 << (value % 64);
            }
        };
        let lag = game.delays().last().copied().unwrap_or(0);
        let fitting: [usize; TILE] = std::array::from_fn(|lane| {
            self.near.partition_point(|&(distance, _)| lane + usize::from(distance) < TILE)
        });
        let mut from_far = Vec::new().into_iter();
        // What the stencil reaches from each heap of the tile, and from the `lag` heaps before it.
        let mut sets = vec![[0u64; WORDS]; lag + TILE];
        for first in (heaps.start - lag..heaps.end).step_by(TILE) {
            if from_far.len() == 0 {
                from_far =
                    self.reach_far(planes, first..heaps.end.min(first + STRETCH))?.into_iter();
            }
            sets.copy_within(TILE.., 0);
            sets[lag..].fill([0; WORDS]);
            let tiles = self.close.reached(planes, first).into_iter();
            for (plane, (close, far)) in tiles.zip(from_far.next().unwrap_or_default()).enumerate()
            {
                for (set, &byte) in sets[lag..].iter_mut().zip(close.union(far).bytes()) {
                    set[plane / 8] |= u64::from(byte) << (plane % 8 * 8);
                }
            }
            for heap in first.max(heaps.start)..heaps.end.min(first + TILE) {
                let (lane, mut reached) = (heap - first, [0; WORDS]);
                for delay in game.delays() {
                    let set = sets[lag + lane - delay];
                    reached = std::array::from_fn(|word| reached[word] | set[word]);
                }
                game.other_options(heap, |value| insert(&mut reached, value));
                let least =
                    reached.iter().rev().fold(0, |beyond, word| match word.trailing_ones() {
                        64 => 64 + beyond,
                        ones => ones as usize,
                    });
                if least >= 8 * planes.count() {
                    return Ok(());
                }
                game.accept(heap, least)?;
                planes.enter(heap, least);
                let later = &mut sets[lag + lane..];
                for &(distance, constant) in &self.near[..fitting[lane]] {
                    insert(&mut later[usize::from(distance)], least ^ constant);
                }
            }
        }
        Ok(())
    }

    /// What the far moves reach from each tile of a stretch.
    fn reach_far(&self, planes: &Planes, heaps: Range<usize>) -> Result<Vec<Vec<Tile>>> {
        let tiles = heaps.step_by(TILE);
        let reached = |first| Ok(self.far.reached(planes, first));
        match self.far.len * planes.count() >= PARALLEL_FROM {
            true => parallel::try_map(tiles, reached),
            false => tiles.map(reached).collect(),
        }
    }
}
