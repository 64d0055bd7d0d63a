//! Gathers numbers into a fold, in one unit.

use super::number::{Currency, Number};
use super::plain::Piece;
use super::text::refusal;
use super::{Fold, Reading};
use crate::{Budget, Error, Result, Unit};

/// How many values are handed to the fold at once.
const BLOCK: usize = 1024;

/// The numbers of a position. The first is held back, since it may turn out to be a length header.
pub(super) struct Values<'a, F> {
    budget: &'a Budget,
    first: Option<(Number, u64)>,
    /// The values after the first: those folded so far, then those that wait for a full block.
    folded: Option<F>,
    waiting: Vec<i64>,
    /// The largest magnitude among them.
    largest: u64,
    count: u64,
    unit: Unit,
}

impl<'a, F: Fold> Values<'a, F> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        let unit = Unit::default();
        Self { budget, first: None, folded: None, waiting: Vec::new(), largest: 0, count: 0, unit }
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// The first number and its line.
    pub(super) fn first(&self) -> Option<(Number, u64)> {
        self.first
    }

    pub(super) fn push(&mut self, number: Number, line: u64) -> Result<()> {
        if let Some(currency) = number.currency {
            self.set_currency(currency, line)?;
        }
        self.count += 1;
        if self.count == 1 {
            self.first = Some((number, line));
            return self.refine(number.decimals, line);
        }
        self.refine(number.decimals, line)?;
        let value = self.in_unit(number, line)?;
        self.largest = self.largest.max(value.unsigned_abs());
        self.waiting.push(value);
        if self.waiting.len() == BLOCK { self.fold().map(drop) } else { Ok(()) }
    }

    pub(super) fn set_currency(&mut self, currency: Currency, line: u64) -> Result<()> {
        let Currency { sign, follows } = currency;
        match self.unit.currency {
            None => (self.unit.currency, self.unit.currency_follows) = (Some(sign), follows),
            Some(known) if known == sign => {}
            Some(known) => {
                let cure = "convert them all to one";
                let cause =
                    format!("the values must be in one currency, but {sign} follows {known}");
                return Err(refusal(line, format_args!("{cause}; {cure}")));
            }
        }
        Ok(())
    }

    /// Whether [`Self::append`] can take these whole numbers.
    pub(super) fn has_room_for(&self, piece: &Piece<F>) -> bool {
        self.count > 0 && can_scale(piece.largest, self.unit.decimals)
    }

    pub(super) fn append(&mut self, piece: Piece<F>) -> Result<()> {
        let Piece { mut values, count, mut largest, .. } = piece;
        rescale(Some(&mut values), &mut largest, self.unit.decimals)?;
        self.largest = self.largest.max(largest);
        self.count += count;
        self.fold()?.append(values)
    }

    pub(super) fn finish(mut self, keep_first: bool, notes: Vec<String>) -> Result<Reading<F>> {
        let mut values = F::new(self.budget);
        if let Some((first, line)) = self.first.filter(|_| keep_first) {
            values.extend(&[self.in_unit(first, line)?])?;
        }
        if let Some(folded) = self.folded.take() {
            values.append(folded)?;
        }
        values.extend(&self.waiting)?;
        Ok(Reading { values, unit: self.unit, named: Vec::new(), notes })
    }

    fn fold(&mut self) -> Result<&mut F> {
        let folded = self.folded.get_or_insert_with(|| F::new(self.budget));
        if !self.waiting.is_empty() {
            folded.extend(&self.waiting)?;
            self.waiting.clear();
        }
        Ok(folded)
    }

    /// Makes the unit at least this fine.
    #[inline]
    fn refine(&mut self, decimals: u32, line: u64) -> Result<()> {
        let places = decimals.saturating_sub(self.unit.decimals);
        if places == 0 {
            return Ok(());
        }
        if !can_scale(self.largest, places) {
            return Err(overflow(self.unit.of(self.largest), decimals, line));
        }
        self.waiting.iter_mut().for_each(|value| *value = scaled(*value, places).unwrap_or(0));
        self.unit.decimals = decimals;
        rescale(self.folded.as_mut(), &mut self.largest, places)
    }

    fn in_unit(&self, number: Number, line: u64) -> Result<i64> {
        scaled(number.units, self.unit.decimals - number.decimals).ok_or_else(|| {
            overflow(
                Unit::with_decimals(number.decimals).of(number.units),
                self.unit.decimals,
                line,
            )
        })
    }
}

/// `value` × 10^`places`, if that fits.
#[inline]
fn scaled(value: i64, places: u32) -> Option<i64> {
    if value == 0 || places == 0 {
        Some(value)
    } else {
        value.checked_mul(10i64.checked_pow(places)?)
    }
}

fn can_scale(magnitude: u64, places: u32) -> bool {
    i64::try_from(magnitude).is_ok_and(|magnitude| scaled(magnitude, places).is_some())
}

/// Scales values whose largest magnitude is known to allow it.
fn rescale<F: Fold>(values: Option<&mut F>, largest: &mut u64, places: u32) -> Result<()> {
    // A factor beyond 64 bits is allowed only when every value is zero.
    let Some(factor) = 10i64.checked_pow(places).filter(|&factor| factor > 1) else {
        return Ok(());
    };
    *largest *= factor.unsigned_abs();
    values.map_or(Ok(()), |values| values.scale(factor))
}

fn overflow(value: crate::Amount, decimals: u32, line: u64) -> Error {
    let unit = Unit::with_decimals(decimals).of(1);
    let message = format!(
        "a value as large as {value} does not fit 64 bits in units of {unit}, the finest decimal \
         given; round the values to fewer decimals"
    );
    refusal(line, message)
}
