//! Nim-values where a move takes one of a set of amounts: a stencil with nothing to XOR.

use turnwise_core::game::each_move;
use turnwise_core::{Budget, Result};

use super::planes::{MOST_PLANES, Planes};
use super::stencil::{Stencil, StencilGame};
use super::{Task, plain};
use crate::heaps::{Column, Heap, Measure};

pub(in crate::heaps) struct Subtraction {
    stencil: Stencil,
    planes: Planes,
    plane_count: usize,
}

/// Visits the amounts above `known` that can be taken from a heap of the task, in rising order.
pub(super) fn each_new_amount(
    task: &Task<'_>,
    known: usize,
    mut visit: impl FnMut(usize) -> Result<()>,
) -> Result<()> {
    let heap = task.end.saturating_sub(1) as u64;
    each_move(&Heap::new(task.rule.clone(), heap), &heap, &mut |choice| {
        let amount = choice.label.stones as usize;
        Ok(if amount > known { visit(amount) } else { Ok(()) }?)
    })?;
    Ok(())
}

impl Subtraction {
    pub(super) fn new(budget: &Budget) -> Self {
        Self { stencil: Stencil::new(budget), planes: Planes::new(budget), plane_count: 1 }
    }

    pub(super) fn extend(&mut self, values: &mut Column, task: &Task<'_>) -> Result<()> {
        let (Self { stencil, planes, plane_count }, &Task { end, budget, .. }) = (self, task);
        each_new_amount(task, stencil.reach(), |amount| stencil.add(amount, 0))?;
        while values.len() < end {
            let heaps = values.len()..end.min(values.len() + stencil.stride());
            let window = (stencil.reach(), heaps.end);
            if *plane_count > MOST_PLANES
                || !planes.cover(values, window, *plane_count, budget, |_, value| Some(value))?
            {
                // The values that follow may not fit the planes.
                (*planes, *plane_count) = (Planes::new(budget), usize::MAX);
                return plain::extend(values, &Task { measure: Measure::NimValue, ..*task });
            }
            stencil.sweep(planes, heaps.clone(), values)?;
            *plane_count += usize::from(values.len() < heaps.end);
            task.report(values.len())?;
        }
        Ok(())
    }
}

impl StencilGame for Column {
    #[inline(always)]
    fn delays(&self) -> &[usize] {
        &[0]
    }

    #[inline(always)]
    fn accept(&mut self, _: usize, value: usize) -> Result<()> {
        self.push(value)
    }
}
