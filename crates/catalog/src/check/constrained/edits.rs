//! Changes to a position, which [`ConstrainedGenerator::fit`] then repairs or rejects.

use std::ops::Range;

use fastrand::Rng;
use turnwise_rules::Shape;

use super::{ConstrainedGenerator, Draft};
use crate::check::candidate::Candidate;

impl ConstrainedGenerator<'_> {
    /// A random small change. What it leaves blank is made afresh.
    pub(super) fn changed(&self, from: &Candidate, random: &mut Rng) -> Option<Draft> {
        let mut draft = Vec::from_iter(from.iter().cloned().map(Some));
        let slot = random.choice(0..from.len())?;
        let rows = draft[slot].as_mut()?;
        let mut place = || {
            random
                .choice(0..rows.len())
                .and_then(|row| Some((row, random.choice(0..rows[row].len())?)))
        };
        match (place().zip(place()), random.u8(..4)) {
            (Some(((row, at), _)), 0) => {
                rows[row][at] = rows[row][at].saturating_add(random.i64(-3..=3))
            }
            (Some(((row, at), _)), 1) if self.input(slot).shape == Shape::Number => {
                rows[row][at] = rows[row][at].saturating_mul(3) / 2
            }
            (Some(((row, at), (other_row, other))), 1) => rows[row][at] = rows[other_row][other],
            (Some(((row, at), (other_row, other))), 2) if self.input(slot).shape.depth() > 0 => {
                (rows[row][at], rows[other_row][other]) = (rows[other_row][other], rows[row][at]);
            }
            _ => draft[slot] = None,
        }
        Some(draft)
    }

    /// Drafts that may be smaller, the largest cuts first.
    pub(super) fn cuts<'s>(&'s self, from: &'s Candidate) -> impl Iterator<Item = Candidate> + 's {
        let slots = move || 0..from.len();
        let len = move |slot: usize, level: usize| match (self.input(slot).shape.depth(), level) {
            (1, 0) => from[slot][0].len(),
            (2, 0) => from[slot].len(),
            (2, 1) => from[slot].iter().map(Vec::len).max().unwrap_or(0),
            _ => 0,
        };
        let shorter = (0..24).flat_map(move |halvings| {
            slots().flat_map(|slot| [(slot, 0), (slot, 1)]).flat_map(move |(slot, level)| {
                let (len, cut) = (len(slot, level), len(slot, level) >> halvings);
                let starts = (0..len).step_by(cut.max(1)).take(if cut == 0 { 0 } else { 64 });
                starts
                    .map(move |start| self.without(from, slot, level, start..len.min(start + cut)))
            })
        });
        let numbers = move || slots().filter(move |&slot| self.input(slot).shape == Shape::Number);
        let lower = move |slot: usize, halvings: u32| {
            let mut draft = from.clone();
            draft[slot].iter_mut().flatten().for_each(|value| *value -= *value / (1 << halvings));
            draft
        };
        let lower_numbers =
            (0..62).flat_map(move |halvings| numbers().map(move |slot| lower(slot, halvings)));
        let lists = move || slots().filter(move |&slot| self.input(slot).shape.depth() > 0);
        let lower_lists =
            (0..2).flat_map(move |halvings| lists().map(move |slot| lower(slot, halvings)));
        let renumbered = lists().flat_map(move |slot| numbers().map(move |count| (slot, count)));
        let renumbered = renumbered.flat_map(move |(slot, count)| {
            (0..=from[count][0][0].min(32))
                .filter_map(move |node| self.without_node(from, slot, count, node))
        });
        let places = move || {
            lists().flat_map(move |slot| {
                (0..from[slot].len())
                    .flat_map(move |row| (0..from[slot][row].len()).map(move |at| (slot, row, at)))
            })
        };
        let lower_items = (0..62).flat_map(move |halvings| {
            places()
                .take(1 << 10)
                .filter(move |&(slot, row, at)| from[slot][row][at] / (1 << halvings) != 0)
                .map(move |(slot, row, at)| {
                    let mut draft = from.clone();
                    draft[slot][row][at] -= from[slot][row][at] / (1 << halvings);
                    draft
                })
        });
        let drafts =
            shorter.chain(lower_numbers).chain(renumbered).chain(lower_lists).chain(lower_items);
        drafts.filter(move |draft| draft != from)
    }

    /// Without a stretch of a list's items, or at level 1 of each row's. Lists of the same length lose it too.
    fn without(&self, from: &Candidate, slot: usize, level: usize, cut: Range<usize>) -> Candidate {
        let (mut draft, length) = (from.clone(), self.input(slot).sized_by[level]);
        let remove = |len: usize| cut.start.min(len)..cut.end.min(len);
        for (other, rows) in draft.iter_mut().enumerate() {
            let input = self.input(other);
            let is_paired = !input.is_sized
                && !self.input(slot).is_sized
                && input.shape.depth() == 1
                && self.input(slot).shape.depth() == 1;
            let is_cut = |at: usize| {
                (other, at) == (slot, level)
                    || length.is_some() && input.sized_by[at] == length
                    || is_paired && at == 0
            };
            if input.shape.depth() == 2 && is_cut(0) {
                rows.drain(remove(rows.len()));
            }
            if input.shape.depth() > 0 && is_cut(input.shape.depth() - 1) {
                rows.iter_mut().for_each(|row| drop(row.drain(remove(row.len()))));
            } else if Some(self.varied[other].0) == length {
                rows[0][0] -= cut.len() as i64;
            }
        }
        draft
    }

    /// Without one node of a graph whose number of nodes may be the input `count`.
    fn without_node(
        &self,
        from: &Candidate,
        slot: usize,
        count: usize,
        node: i64,
    ) -> Option<Candidate> {
        let mut draft = Some(from.clone()).filter(|_| self.input(slot).has_records)?;
        draft[slot].retain(|row| !row.iter().take(2).any(|&end| end == node));
        draft[slot]
            .iter_mut()
            .flat_map(|row| row.iter_mut().take(2))
            .for_each(|end| *end -= i64::from(*end > node));
        draft[count][0][0] -= 1;
        if let Some(length) =
            self.varied.iter().position(|(number, _)| Some(*number) == self.input(slot).sized_by[0])
        {
            draft[length][0][0] = draft[slot].len() as i64;
        }
        Some(draft)
    }
}
