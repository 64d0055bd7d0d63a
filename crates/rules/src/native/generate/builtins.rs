//! The built-in functions.

use cranelift_codegen::ir::condcodes::IntCC;

use super::arithmetic::{bit_span, from_zero, union};
use super::lists::{Datum, List, Stored};
use super::loops::Body;
use super::writer::{ANY, Number, Pure, TRUTH};
use super::{Generated, Generator, Unsupported};
use crate::check::Builtin;
use crate::native::code::calls;
use crate::positions::Interval;
use crate::syntax::Id;

/// A list no longer than this is sorted by comparisons alone, with no branch.
const SORTED_IN_PLACE: usize = 10;

impl Generator<'_, '_> {
    pub fn builtin(&mut self, id: Id, builtin: Builtin, arguments: &[Id]) -> Generated<Datum> {
        let argument = arguments[0];
        let number = match builtin {
            Builtin::Squares | Builtin::Primes | Builtin::Reversed => {
                return self.collect(id).map(Datum::List);
            }
            Builtin::Sorted => return self.sorted(argument).map(Datum::List),
            Builtin::Divisors => return self.divisors(argument).map(Datum::List),
            Builtin::Fibonacci | Builtin::Text | Builtin::Regions => {
                return self
                    .short_list(builtin, arguments)
                    .map(|list| Datum::List(List::Stored(list)));
            }
            Builtin::Group => return Err(Unsupported),
            Builtin::TrailingZeros => {
                let number = self.number(argument)?;
                let zeros = self.code.pure(Pure::TrailingZeros, number, 0.into(), from_zero(64));
                self.code.bitwise(Pure::And, zeros, 63.into())
            }
            Builtin::BitLength => {
                let number = self.number(argument)?;
                let negated = self.code.unchecked(Pure::Subtract, 0.into(), number);
                let size = self.code.extreme(Pure::Max, number, negated);
                let zeros = self.code.pure(Pure::LeadingZeros, size, 0.into(), from_zero(64));
                self.code.unchecked(Pure::Subtract, 64.into(), zeros)
            }
            Builtin::Any | Builtin::All => self.truth_by_jumps(id)?,
            Builtin::Min | Builtin::Max | Builtin::Gcd | Builtin::Xor => {
                self.combine_all(builtin, arguments)?
            }
            Builtin::Len if self.is_streamed(argument) => self.total(|generator, body| {
                generator.each(argument, &mut |generator, _, is_kept| {
                    body(generator, Number::from(1).into(), is_kept)
                })
            })?,
            Builtin::Sum if self.is_streamed(argument) => {
                self.total(|generator, body| generator.each(argument, body))?
            }
            Builtin::Len => self.datum(argument).map(|list| self.len(&list.list()))?,
            Builtin::Sum => {
                let list = self.datum(argument)?.list();
                match self.sum_by_totals(&list) {
                    Some(sum) => sum,
                    None => self.total(|generator, body| generator.each_item(list, false, body))?,
                }
            }
            Builtin::Abs => {
                let number = self.number(argument)?;
                let negated = self.code.checked(Pure::Subtract, 0.into(), number);
                let size = self.code.extreme(Pure::Max, number, negated);
                if number.range.least > i64::MIN { size.within(from_zero(i64::MAX)) } else { size }
            }
            Builtin::Isqrt => {
                let number = self.number(argument)?;
                let number = self.code.bounded(number, i64::MAX.into());
                self.isqrt(number)
            }
            Builtin::Popcount => {
                let number = self.number(argument)?;
                let most = if number.range.least < 0 {
                    64
                } else {
                    bit_span(number.range).greatest.count_ones()
                };
                self.code.pure(Pure::Popcount, number, 0.into(), from_zero(most.into()))
            }
            Builtin::IsPrime => self
                .number(argument)
                .map(|number| self.call(calls::is_prime, number, 0.into(), TRUTH))?,
        };
        Ok(number.into())
    }

    fn call(
        &mut self,
        function: extern "C" fn(i64, i64) -> i64,
        a: Number,
        b: Number,
        range: Interval,
    ) -> Number {
        match a.constant().zip(b.constant()) {
            Some((a, b)) => function(a, b).into(),
            None => {
                self.calls += 1;
                self.code.pure(Pure::Call(function as usize), a, b, range)
            }
        }
    }

    /// Of a negative number, it is 0.
    pub fn isqrt(&mut self, number: Number) -> Number {
        self.call(calls::isqrt, number, 0.into(), from_zero(number.range.greatest.max(0).isqrt()))
    }

    /// The sum of the numbers that `walk` goes through.
    fn total(
        &mut self,
        walk: impl FnOnce(&mut Self, Body<'_, Self>) -> Generated<()>,
    ) -> Generated<Number> {
        /// No code is long enough for terms this small to overflow beside a total of `LARGE`.
        const SMALL: i64 = 1 << 44;
        const LARGE: i64 = 1 << 62;
        let (total, depth, mut range) =
            (self.code.variable(0.into()), self.turns.len(), Some(Interval::ZERO));
        walk(self, &mut |generator, item, is_kept| {
            let term = generator.code.select(is_kept, item.number(), 0.into());
            let turns = generator.turns_since(depth).try_into().unwrap_or(i64::MAX);
            let [least, greatest] = [term.range.least.min(0), term.range.greatest.max(0)]
                .map(|end| end.saturating_mul(turns));
            let (before, code) = (generator.code.get(total, ANY), &mut generator.code);
            let is_small = -SMALL < least && greatest < SMALL;
            let after = if is_small {
                code.unchecked(Pure::Add, before, term)
            } else {
                code.checked(Pure::Add, before, term)
            };
            if !is_small {
                let shifted = code.unchecked(Pure::Add, after, LARGE);
                code.bounded(shifted, i64::MAX.into());
            }
            range = range.filter(|_| is_small).map(|range| Interval {
                least: range.least + least,
                greatest: range.greatest + greatest,
            });
            code.set(total, after);
            Ok(())
        })?;
        Ok(self.code.get(total, range.unwrap_or(ANY)))
    }

    /// `min`, `max`, `gcd` or `xor`, of a list or of several numbers.
    fn combine_all(&mut self, builtin: Builtin, arguments: &[Id]) -> Generated<Number> {
        let result = match *arguments {
            [list] => self.fold(builtin, list)?,
            _ => {
                let first = self.number(arguments[0])?;
                arguments[1..].iter().try_fold(first, |so_far, &id| {
                    self.number(id).map(|next| self.combine(builtin, so_far, next))
                })?
            }
        };
        // The only gcd that does not fit is 2^63, which wraps.
        Ok(if builtin == Builtin::Gcd {
            self.code.bounded(result, i64::MAX.into())
        } else {
            result
        })
    }

    fn combine(&mut self, builtin: Builtin, a: Number, b: Number) -> Number {
        match builtin {
            Builtin::Min => self.code.extreme(Pure::Min, a, b),
            Builtin::Max => self.code.extreme(Pure::Max, a, b),
            Builtin::Gcd => self.call(calls::gcd, a, b, gcds(union(a.range, b.range))),
            _ => self.code.bitwise(Pure::Xor, a, b),
        }
    }

    fn fold(&mut self, builtin: Builtin, list: Id) -> Generated<Number> {
        let neutral = Number::from(match builtin {
            Builtin::Min => i64::MAX,
            Builtin::Max => i64::MIN,
            _ => 0,
        });
        let (result, has_item, mut items) =
            (self.code.variable(neutral), self.code.variable(0.into()), None);
        self.each(list, &mut |generator, item, is_kept| {
            items =
                Some(items.map_or(item.number().range, |items| union(items, item.number().range)));
            let (before, had_item) =
                (generator.code.get(result, ANY), generator.code.get(has_item, TRUTH));
            let item = generator.code.select(is_kept, item.number(), neutral);
            let (after, has) = (
                generator.combine(builtin, before, item),
                generator.code.bitwise(Pure::Or, had_item, is_kept),
            );
            generator.code.set(result, after);
            generator.code.set(has_item, has);
            Ok(())
        })?;
        let (result, items) = (self.code.get(result, ANY), items.unwrap_or(Interval::ZERO));
        Ok(match builtin {
            Builtin::Gcd => result.within(gcds(items)),
            Builtin::Xor => result.within(bit_span(items)),
            _ => {
                let has_item = self.code.get(has_item, TRUTH);
                let is_empty = self.code.not(has_item);
                self.code.guard(is_empty);
                self.code.select(is_empty, items.least.into(), result).within(items)
            }
        })
    }

    fn sorted(&mut self, list: Id) -> Generated<List> {
        if self.facts.type_of(list).depth > 1 {
            return Err(Unsupported);
        }
        let list = match self.datum(list)?.list() {
            range @ List::Range(..) => return Ok(range),
            List::Separate(items, _) if items.len() <= SORTED_IN_PLACE => {
                let mut items: Vec<Number> = items.iter().map(Datum::number).collect();
                for at in (1..items.len()).flat_map(|last| (1..=last).rev()) {
                    let (a, b) = (items[at - 1], items[at]);
                    (items[at - 1], items[at]) =
                        (self.code.extreme(Pure::Min, a, b), self.code.extreme(Pure::Max, a, b));
                }
                return Ok(items.into_iter().map(Datum::from).collect::<Vec<_>>().into());
            }
            list => list,
        };
        let (len, copy) = (self.len(&list), self.copied(list)?);
        self.calls += 1 + len.range.greatest.min(1 << 11) as usize / 4;
        self.code.call(calls::sort, copy.address, copy.len, ANY);
        Ok(List::Stored(Stored { len: copy.len.within(len.range), ..copy }))
    }

    fn short_list(&mut self, builtin: Builtin, arguments: &[Id]) -> Generated<Stored> {
        let number = self.number(arguments[0])?;
        if builtin == Builtin::Fibonacci {
            let most = number.range.greatest.max(1);
            let len = self.call(
                calls::count_fibonacci,
                number,
                0.into(),
                from_zero(calls::count_fibonacci(most, 0)),
            );
            return Ok(Stored::of_numbers(
                self.keep(turnwise_core::arithmetic::fibonacci())?,
                len,
                Interval { least: 1, greatest: most },
            ));
        }
        let ((slot, address), lens) = (self.room(), from_zero(calls::SHORT_LIST as i64));
        self.reserve(slot, calls::SHORT_LIST)?;
        self.calls += 1;
        let Some(&width) = arguments.get(1) else {
            let digits = Interval { least: b'-'.into(), greatest: b'9'.into() };
            return Ok(Stored::of_numbers(
                address,
                self.code.call(calls::text, address, number, lens),
                digits,
            ));
        };
        let width = self.number(width)?;
        let is_bad = self.code.compare(IntCC::SignedLessThan, width, 1);
        self.code.guard(is_bad);
        self.code.store(address, 0, width);
        let parts = if number.range.least < 0 { ANY } else { from_zero(number.range.greatest) };
        Ok(Stored::of_numbers(
            address,
            self.code.call(calls::regions, address, number, lens),
            parts,
        ))
    }

    fn divisors(&mut self, number: Id) -> Generated<List> {
        let number = self.number(number)?;
        let (number, (slot, address)) =
            (self.code.bounded(number, calls::DIVISORS_UP_TO.into()), self.room());
        self.reserve(slot, calls::MOST_DIVISORS)?;
        self.calls += 16;
        let len = self.code.call(
            calls::divisors,
            address,
            number,
            from_zero(calls::MOST_DIVISORS as i64),
        );
        Ok(List::Stored(Stored::of_numbers(
            address,
            len,
            Interval { least: 1, greatest: number.range.greatest.max(1) },
        )))
    }
}

/// The range of the gcd of any numbers in this one.
fn gcds(range: Interval) -> Interval {
    range.least.checked_neg().map_or(ANY, |size| from_zero(size.max(range.greatest)))
}
