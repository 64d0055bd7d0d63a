//! Gathers the numbers of a position into a fold, in one unit, with the notes on them.

use crate::header::{self, LineShape};
use crate::marks::DecimalMarks;
use crate::number::{Currency, Number};
use crate::plain::PlainChunk;
use crate::{Amount, Error, Fold, Reading, Request, Result, Unit, refusal};

/// How many values are handed to the fold at once.
const BLOCK: usize = 1024;

pub(crate) struct Values<'a, F> {
    pub request: Request<'a>,
    pub marks: DecimalMarks,
    pub notes: Vec<String>,
    pub count: u64,
    /// The first number and its line. It is held back, since it may be a length header.
    pub first: Option<(Number, u64)>,
    /// The values after the first: those folded so far, then those that wait for a full block.
    folded: F,
    waiting: Vec<i64>,
    /// The largest magnitude among them.
    largest: u64,
    has_negative: bool,
    unit: Unit,
}

impl<'a, F: Fold> Values<'a, F> {
    pub fn new(marks: DecimalMarks, notes: Vec<String>, request: Request<'a>) -> Self {
        let (folded, waiting, unit) = (F::new(request.budget), Vec::new(), Unit::default());
        let (count, first, largest, has_negative) = (0, None, 0, false);
        Self { request, marks, notes, count, first, folded, waiting, largest, has_negative, unit }
    }

    pub fn push(&mut self, number: Number, line: u64) -> Result<()> {
        if let Some(currency) = number.currency {
            self.set_currency(currency, line)?;
        }
        self.refine(number.decimals, line)?;
        self.count += 1;
        self.has_negative |= number.units < 0;
        if self.count == 1 {
            self.first = Some((number, line));
            return Ok(());
        }
        let value = self.in_unit(number, line)?;
        self.largest = self.largest.max(value.unsigned_abs());
        self.waiting.push(value);
        if self.waiting.len() == BLOCK { self.fold() } else { Ok(()) }
    }

    pub fn set_currency(&mut self, currency: Currency, line: u64) -> Result<()> {
        let Currency { sign, follows } = currency;
        match self.unit.currency {
            None => (self.unit.currency, self.unit.currency_follows) = (Some(sign), follows),
            Some(old) if old == sign => {}
            Some(old) => refuse!(line, "{sign} follows {old}; convert the values to one currency"),
        }
        Ok(())
    }

    /// Whether a type of whole numbers with so many bits holds every value.
    pub fn are_integers(&self, bits: u32, signed: bool) -> bool {
        let first = self.first.map_or(0, |(first, _)| first.units.unsigned_abs());
        let limit = (1 << (bits - u32::from(signed))) + u128::from(self.has_negative);
        let fits = u128::from(self.largest.max(first)) < limit && (signed || !self.has_negative);
        fits && self.unit.decimals == 0
    }

    /// Whether [`Self::append`] can take these whole numbers.
    pub fn has_room_for(&self, piece: &PlainChunk<F>) -> bool {
        self.count > 0 && can_scale(piece.largest, self.unit.decimals)
    }

    pub fn append(&mut self, mut piece: PlainChunk<F>) -> Result<()> {
        rescale(&mut piece.values, &mut piece.largest, self.unit.decimals)?;
        self.largest = self.largest.max(piece.largest);
        self.has_negative |= piece.seen.minuses != 0;
        self.count += piece.count;
        self.fold()?;
        self.folded.append(piece.values)
    }

    /// Leaves out the first number if it is a length header.
    pub fn finish(mut self, shape: LineShape) -> Result<Reading<F>> {
        let has_header = header::is_present(&mut self, shape)?;
        let mut values = F::new(self.request.budget);
        if let Some((first, line)) = self.first.filter(|_| !has_header) {
            values.extend(&[self.in_unit(first, line)?])?;
        }
        values.append(self.folded)?;
        values.extend(&self.waiting)?;
        self.marks.finish(&mut self.notes);
        Ok(Reading { values, unit: self.unit, named: Vec::new(), notes: self.notes })
    }

    fn fold(&mut self) -> Result<()> {
        self.folded.extend(&self.waiting).map(|()| self.waiting.clear())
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
        rescale(&mut self.folded, &mut self.largest, places)
    }

    fn in_unit(&self, number: Number, line: u64) -> Result<i64> {
        let decimals = self.unit.decimals;
        scaled(number.units, decimals - number.decimals)
            .ok_or_else(|| overflow(number.amount(), decimals, line))
    }
}

/// `value` × 10^`places`, if that fits.
#[inline]
fn scaled(value: i64, places: u32) -> Option<i64> {
    if value == 0 || places == 0 {
        return Some(value);
    }
    value.checked_mul(10i64.checked_pow(places)?)
}

fn can_scale(magnitude: u64, places: u32) -> bool {
    i64::try_from(magnitude).is_ok_and(|magnitude| scaled(magnitude, places).is_some())
}

/// Scales values whose largest magnitude is known to allow it.
fn rescale<F: Fold>(values: &mut F, largest: &mut u64, places: u32) -> Result<()> {
    // A factor beyond 64 bits is allowed only when every value is zero.
    let Some(factor @ 2..) = 10i64.checked_pow(places) else { return Ok(()) };
    *largest *= factor.unsigned_abs();
    values.scale(factor)
}

fn overflow(value: Amount, decimals: u32, line: u64) -> Error {
    let unit = Unit::with_decimals(decimals).of(1);
    let cause = format!("a value as large as {value} does not fit 64 bits in units of {unit}");
    refusal(line, format!("{cause}, the finest decimal given; round the values to fewer decimals"))
}
