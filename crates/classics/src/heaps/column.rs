//! The values of heaps 0, 1, 2, …, in the narrowest integers that hold them.

use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Error, Result};

/// An integer type that a [`Column`] may be stored in.
pub(super) trait Cell:
    bytemuck::Pod + Ord + Into<u32> + TryFrom<u32> + std::ops::BitXor<Output = Self>
{
    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

impl Cell for u8 {}
impl Cell for u16 {}
impl Cell for u32 {}

/// Starts at a byte a heap, and widens when a value does not fit.
pub struct Column {
    pub(super) cells: ColumnCells,
    pub(super) budget: Budget,
}

pub(super) enum ColumnCells {
    Narrow(MeteredVec<u8>),
    Middle(MeteredVec<u16>),
    Wide(MeteredVec<u32>),
}

/// Evaluates an expression on a column's vector, compiled once for each width.
macro_rules! with_cells {
    ($source:expr, |$cells:ident| $body:expr) => {
        match $source {
            $crate::heaps::column::ColumnCells::Narrow($cells) => $body,
            $crate::heaps::column::ColumnCells::Middle($cells) => $body,
            $crate::heaps::column::ColumnCells::Wide($cells) => $body,
        }
    };
}
pub(super) use with_cells;

impl Column {
    pub fn new(budget: &Budget) -> Self {
        Self { cells: ColumnCells::Narrow(MeteredVec::new(budget)), budget: budget.clone() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        with_cells!(&self.cells, |cells| cells.len())
    }

    /// The bytes that each heap takes.
    pub(super) fn width(&self) -> usize {
        with_cells!(&self.cells, |cells| size_of_val(&**cells)
            .checked_div(cells.len())
            .unwrap_or(1))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        with_cells!(&self.cells, |cells| bytemuck::cast_slice(cells))
    }

    #[inline]
    pub fn get(&self, heap: usize) -> usize {
        with_cells!(&self.cells, |cells| cells[heap].index())
    }

    #[inline]
    pub fn push(&mut self, value: usize) -> Result<()> {
        match &mut self.cells {
            ColumnCells::Narrow(cells) if value <= u8::MAX.into() => cells.push(value as u8),
            ColumnCells::Middle(cells) if value <= u16::MAX.into() => cells.push(value as u16),
            ColumnCells::Wide(cells) if value <= u32::MAX as usize => cells.push(value as u32),
            _ => self.widen_and_push(value),
        }
    }

    #[cold]
    fn widen_and_push(&mut self, value: usize) -> Result<()> {
        self.cells = match &self.cells {
            ColumnCells::Narrow(cells) => ColumnCells::Middle(MeteredVec::collect(
                cells.iter().map(|&v| v.into()),
                &self.budget,
            )?),
            ColumnCells::Middle(cells) => ColumnCells::Wide(MeteredVec::collect(
                cells.iter().map(|&v| v.into()),
                &self.budget,
            )?),
            ColumnCells::Wide(_) => {
                return Err(Error::limit("a table holds nim-values below 2^32"));
            }
        };
        self.push(value)
    }

    pub(super) fn truncate(&mut self, len: usize) {
        with_cells!(&mut self.cells, |cells| cells.truncate(len));
    }

    /// The largest value, and the first heap that has it.
    pub(super) fn largest(&self) -> Option<(usize, usize)> {
        with_cells!(&self.cells, |cells| {
            let largest = cells.iter().copied().max()?;
            Some((largest.index(), cells.iter().position(|&value| value == largest)?))
        })
    }

    /// 1 for each heap that is a win, and 0 for the others.
    pub(super) fn wins(&self) -> Result<Self> {
        let wins = with_cells!(&self.cells, |cells| {
            let mut wins = MeteredVec::zeroed(cells.len(), &self.budget)?;
            wins.iter_mut().zip(cells.iter()).for_each(|(win, &value)| *win = u8::from(value != 0));
            wins
        });
        Ok(Self { cells: ColumnCells::Narrow(wins), budget: self.budget.clone() })
    }
}
