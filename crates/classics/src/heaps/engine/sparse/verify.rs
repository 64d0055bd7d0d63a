//! Checking guesses: each rare value below a heap's guess must be one of its options.
//!
//! Two common heaps make a rare value. To find a given one for a whole tile of heaps, take as one
//! part an early heap, an *anchor*, whose value needs a very frequent value in the other part. A few
//! hundred such anchors serve nearly every heap, and the splits are searched for the rest.

use std::ops::Range;

use super::super::planes::{TILE, Tile};
use super::Sparse;
use crate::heaps::Column;
use crate::heaps::column::Cell;
use crate::heaps::engine::vectorised;

/// Anchors are heaps below this.
const FARTHEST: usize = 1 << 16;

/// The anchors of one value that are tried together, and the most such batches.
const BATCH: usize = 16;
const BATCHES: usize = 16;

/// The most batches that are tried for one value.
const STEPS: usize = 256;

/// The heaps that show which values are frequent now.
const SAMPLE: usize = 1 << 10;

/// With this few heaps of a tile still wanting a value, searching each beats more anchors.
const FEW: u32 = 2;

#[derive(Default)]
pub(super) struct Anchors {
    /// For each common index, how far behind a heap the other part lies.
    distances: Vec<Vec<usize>>,
    /// The heaps up to this one have been considered.
    considered: usize,
    /// The longest distance.
    pub(super) reach: usize,
    /// An index for the other part and a batch of anchors, the most promising first.
    schedule: Vec<(usize, usize)>,
}

impl Sparse {
    /// Takes on new anchors, and orders the search by the values that are frequent now.
    pub(super) fn choose_anchors(&mut self, values: &Column) {
        let index = |heap| self.space.common_index(heap, values.get(heap));
        let anchors = &mut self.anchors;
        anchors.distances.resize(8 * self.plane_count.next_power_of_two(), Vec::new());
        // An anchor is less than half of any heap to come, so the parts are never equal.
        for heap in anchors.considered + 1..FARTHEST.min(values.len() / 2) {
            anchors.considered = heap;
            let Some(distances) = index(heap).map(|index| &mut anchors.distances[index]) else {
                continue;
            };
            for taken in self.moves.leaving_two.iter().take(BATCH * BATCHES - distances.len()) {
                distances.push(heap + taken);
                anchors.reach = anchors.reach.max(heap + taken);
            }
        }
        let mut frequency = vec![0; 8 * self.plane_count];
        let recent = values.len().saturating_sub(SAMPLE).max(1)..values.len();
        recent.filter_map(index).for_each(|index| frequency[index] += 1);
        // Later batches rank lower: the heaps that are left may be ones that the value never reaches.
        let priority = |&(other, batch): &(usize, usize)| BATCHES * frequency[other] / (batch + 4);
        let others = (0..frequency.len()).filter(|&other| frequency[other] > 0);
        anchors.schedule =
            others.flat_map(|other| (0..BATCHES).map(move |batch| (other, batch))).collect();
        anchors.schedule.sort_by_key(|step| std::cmp::Reverse(priority(step)));
        anchors.schedule.truncate(STEPS);
    }

    /// The first of these heaps whose guess is wrong, if all the heaps before them are right.
    pub(super) fn first_wrong<T: Cell>(&self, values: &[T], heaps: Range<usize>) -> Option<usize> {
        vectorised(
            #[inline(always)]
            || {
                for first in heaps.clone().step_by(TILE) {
                    let tile = first..heaps.end.min(first + TILE);
                    let wrong = self.first_wrong_in_tile(values, tile);
                    if wrong.is_some() {
                        return wrong;
                    }
                }
                None
            },
        )
    }

    #[inline(always)]
    fn first_wrong_in_tile<T: Cell>(&self, values: &[T], heaps: Range<usize>) -> Option<usize> {
        let mut needed = [0u16; TILE];
        for (needed, guess) in needed.iter_mut().zip(&values[heaps.clone()]) {
            *needed = self.space.rare_below(guess.index()) as u16;
        }
        let mut right = heaps.len();
        for target in 0..needed.iter().fold(0, |most, &needed| needed.max(most)).div_ceil(8) {
            let mut wanted = [0; TILE];
            for (wanted, needed) in wanted.iter_mut().zip(needed) {
                *wanted = ((1u32 << needed.saturating_sub(8 * target).min(8)) - 1) as u8;
            }
            let mut missing =
                self.remove_reached(Tile::from_bytes(&wanted), target.into(), heaps.start);
            while let Some((lane, bit)) = missing.pop() {
                let heap = heaps.start + lane;
                let value = self.space.rare_value(heap, 8 * usize::from(target) + bit);
                if lane < right
                    && !self.moves.unsplit(values, heap).any(|option| option == value)
                    && !self.moves.some_split_is(value, values, heap, 1)
                {
                    right = lane;
                }
            }
        }
        (right < heaps.len()).then_some(heaps.start + right)
    }

    /// Removes from the values wanted in one plane those that the anchors reach.
    #[inline(always)]
    fn remove_reached(&self, mut wanted: Tile, target: usize, first: usize) -> Tile {
        let Anchors { distances, schedule, .. } = &self.anchors;
        // Anchors are chosen for one value, but may also reach some of the other seven.
        for bit in 0..8 {
            for &(other, batch) in schedule {
                let anchor = (8 * target + bit) ^ other;
                let batch = distances.get(anchor).and_then(|all| all.chunks(BATCH).nth(batch));
                let Some(batch) = batch else { continue };
                if wanted.count(bit) <= FEW {
                    break;
                }
                let plane = self.planes.through_tile(other / 8, first);
                let reached = Tile::default().gather(plane, batch);
                wanted = wanted.without(reached.xored(anchor % 8));
            }
        }
        wanted
    }
}
