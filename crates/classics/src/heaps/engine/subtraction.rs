//! Nim-values where a move takes one of a set of amounts: a stencil with nothing to XOR.

use turnwise_core::game::each_move;
use turnwise_core::{Budget, Result};

use super::planes::{MOST_PLANES, Planes};
use super::stencil::{Stencil, Sweeper};
use super::{Progress, plain};
use crate::heaps::{Column, Heap, HeapRule, Measure};

pub(in crate::heaps) struct Subtraction {
    rule: HeapRule,
    stencil: Stencil,
    planes: Planes,
    plane_count: usize,
}

/// Visits the amounts above `known` that can be taken from a heap below `end`, in rising order.
pub(super) fn each_new_amount(
    rule: &HeapRule,
    known: usize,
    end: usize,
    mut visit: impl FnMut(usize) -> Result<()>,
) -> Result<()> {
    let heap = end.saturating_sub(1) as u64;
    each_move(&Heap::new(rule.clone(), heap), &heap, &mut |choice| {
        let amount = choice.label.stones as usize;
        Ok(if amount > known { visit(amount) } else { Ok(()) }?)
    })?;
    Ok(())
}

impl Subtraction {
    pub(super) fn new(rule: &HeapRule, budget: &Budget) -> Self {
        let (stencil, planes) = (Stencil::new(budget), Planes::new(budget));
        Self { rule: rule.clone(), stencil, planes, plane_count: 1 }
    }

    pub(super) fn extend(
        &mut self,
        values: &mut Column,
        end: usize,
        budget: &Budget,
        progress: Progress<'_>,
    ) -> Result<()> {
        let Self { rule, stencil, planes, plane_count } = self;
        each_new_amount(rule, stencil.reach(), end, |amount| stencil.add(amount, 0))?;
        while values.len() < end {
            let heaps = values.len()..end.min(values.len() + stencil.stride());
            let window = (stencil.reach(), heaps.end);
            if *plane_count > MOST_PLANES
                || !planes.cover(values, window, *plane_count, budget, |_, value| Some(value))?
            {
                // The values that follow may not fit the planes.
                (*planes, *plane_count) = (Planes::new(budget), usize::MAX);
                return plain::extend(rule, Measure::NimValue, values, end, progress);
            }
            stencil.sweep(planes, heaps.clone(), values)?;
            *plane_count += usize::from(values.len() < heaps.end);
            progress(values.len())?;
        }
        Ok(())
    }
}

impl Sweeper for Column {
    #[inline(always)]
    fn delays(&self) -> &[usize] {
        &[0]
    }

    #[inline(always)]
    fn accept(&mut self, _: usize, value: usize) -> Result<()> {
        self.push(value)
    }
}
