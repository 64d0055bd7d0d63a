//! The bottom-up table, one diagonal at a time.
//!
//! The margins of all stretches of one length depend only on those of the length before. So the
//! table needs O(n) memory, and a whole diagonal can be computed with vector instructions.
//!
//! The general solvers, which take a cell at a time, run sixty times the instructions.

use std::ops::Sub;

use bytemuck::Zeroable;
use pulp::{Arch, Simd, WithSimd};
use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Result, parallel};

/// A tile covers this many starting places, so that it stays in the L1 cache.
const TILE_WIDTH: usize = 2048;
/// It covers this many lengths. Each recomputes the edge of its neighbour, so tiles are independent.
const TILE_HEIGHT: usize = 256;
/// A row of fewer tiles than this is done before another thread could start.
const THREADS_FROM: usize = 4;

/// The margin of each stretch of `length` coins, from left to right.
pub(super) fn margins(coins: &[i64], length: usize, budget: &Budget) -> Result<MeteredVec<i128>> {
    let bound = super::magnitude(coins);
    if bound <= i32::MAX as u128 {
        fill(coins.iter().map(|&coin| coin as i32), length, budget)
    } else if bound <= i64::MAX as u128 {
        fill(coins.iter().copied(), length, budget)
    } else {
        fill(coins.iter().map(|&coin| i128::from(coin)), length, budget)
    }
}

trait Lane: Copy + Ord + Sub<Output = Self> + Into<i128> + Zeroable + Send + Sync {}

impl<T: Copy + Ord + Sub<Output = T> + Into<i128> + Zeroable + Send + Sync> Lane for T {}

fn fill<T: Lane>(
    coins: impl Iterator<Item = T>,
    length: usize,
    budget: &Budget,
) -> Result<MeteredVec<i128>> {
    let coins = MeteredVec::collect(coins, budget)?;
    let stretches = |length: usize| coins.len() + 1 - length;
    let cells_to = |length: usize| (length as u64) * (coins.len() + stretches(length)) as u64 / 2;
    let mut diagonal = MeteredVec::<T>::zeroed(stretches(0), budget)?;
    let mut next = MeteredVec::<T>::zeroed(stretches(0), budget)?;
    let arch = Arch::new();
    for done in (0..length).step_by(TILE_HEIGHT) {
        let height = TILE_HEIGHT.min(length - done);
        let mut tiles = next[..stretches(done + height)].chunks_mut(TILE_WIDTH).enumerate();
        let fill_tile = |(number, tile): (usize, &mut [T])| {
            let start = number * TILE_WIDTH;
            let mut margins = diagonal[start..start + tile.len() + height].to_vec();
            arch.dispatch(FillTile { margins: &mut margins, coins: &coins[start..], done, height });
            tile.copy_from_slice(&margins[..tile.len()]);
            budget.report("cells", cells_to(done), Some(cells_to(length)))
        };
        if tiles.len() < THREADS_FROM {
            tiles.try_for_each(fill_tile)?;
        } else {
            parallel::try_map(tiles, fill_tile)?;
        }
        std::mem::swap(&mut diagonal, &mut next);
    }
    MeteredVec::collect(diagonal[..stretches(length)].iter().map(|&margin| margin.into()), budget)
}

/// Turns the margins of stretches of `done` coins into those of `done + height`, one fewer each step.
struct FillTile<'a, T> {
    margins: &'a mut [T],
    coins: &'a [T],
    done: usize,
    height: usize,
}

impl<T: Lane> WithSimd for FillTile<'_, T> {
    type Output = ();

    /// Inlined into a copy for each instruction set, where the compiler vectorises the inner loop.
    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        for step in 0..self.height {
            let count = self.margins.len() - 1 - step;
            let margins = &mut self.margins[..count + 1];
            let (lefts, rights) = (&self.coins[..count], &self.coins[self.done + step..][..count]);
            for i in 0..count {
                margins[i] = (lefts[i] - margins[i + 1]).max(rights[i] - margins[i]);
            }
        }
    }
}
