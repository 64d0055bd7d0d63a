//! The values of heaps 0, 1, 2, …, in the narrowest integers that hold them.
//!
//! Engines scan it as a slice, in a tenth of the instructions that the solvers' table would take.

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
}

pub(super) enum ColumnCells {
    U8(MeteredVec<u8>),
    U16(MeteredVec<u16>),
    U32(MeteredVec<u32>),
}

/// Evaluates an expression on a column's vector, compiled once for each width.
macro_rules! with_cells {
    ($source:expr, |$cells:ident| $body:expr) => {
        match $source {
            $crate::heaps::column::ColumnCells::U8($cells) => $body,
            $crate::heaps::column::ColumnCells::U16($cells) => $body,
            $crate::heaps::column::ColumnCells::U32($cells) => $body,
        }
    };
}
pub(super) use with_cells;

impl Column {
    pub fn new(budget: &Budget) -> Self {
        Self { cells: ColumnCells::U8(MeteredVec::new(budget)) }
    }

    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "nothing asks that")]
    pub fn len(&self) -> usize {
        with_cells!(&self.cells, |cells| cells.len())
    }

    pub(super) fn budget(&self) -> &Budget {
        with_cells!(&self.cells, |cells| cells.budget())
    }

    /// The bytes that each heap takes.
    pub(super) fn width(&self) -> usize {
        self.bytes().len().checked_div(self.len()).unwrap_or(1)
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
            ColumnCells::U8(cells) if value <= u8::MAX.into() => cells.push(value as u8),
            ColumnCells::U16(cells) if value <= u16::MAX.into() => cells.push(value as u16),
            ColumnCells::U32(cells) if value <= u32::MAX as usize => cells.push(value as u32),
            _ => self.widen_and_push(value),
        }
    }

    #[cold]
    fn widen_and_push(&mut self, value: usize) -> Result<()> {
        fn widen<T: Cell, U: From<T>>(cells: &MeteredVec<T>) -> Result<MeteredVec<U>> {
            MeteredVec::collect(cells.iter().map(|&value| U::from(value)), cells.budget())
        }
        self.cells = match &self.cells {
            ColumnCells::U8(cells) => ColumnCells::U16(widen(cells)?),
            ColumnCells::U16(cells) => ColumnCells::U32(widen(cells)?),
            ColumnCells::U32(_) => Err(Error::limit("a table holds nim-values below 2^32"))?,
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
        let mut wins = MeteredVec::zeroed(self.len(), self.budget())?;
        with_cells!(&self.cells, |cells| {
            wins.iter_mut().zip(cells.iter()).for_each(|(win, &value)| *win = u8::from(value != 0));
        });
        Ok(Self { cells: ColumnCells::U8(wins) })
    }
}
