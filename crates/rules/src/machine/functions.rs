//! What each [`Function`] computes.

use turnwise_core::budget::MeteredVec;
use turnwise_core::{Error, Result, arithmetic};

use super::fuel::Fuel;
use super::{Function, List, ListHeap, overflow};

/// Roughly the steps that it takes to test whether a large number is prime.
const PRIME_TEST: usize = 64;

#[inline(never)]
pub(super) fn apply(
    function: Function,
    a: i64,
    b: i64,
    heap: &mut ListHeap,
    fuel: &mut Fuel,
) -> Result<i64> {
    match function {
        Function::Abs => a.checked_abs().ok_or_else(|| overflow(format_args!("abs({a})"))),
        Function::Gcd => Ok(arithmetic::gcd(a.unsigned_abs(), b.unsigned_abs()) as i64),
        Function::FinishGcd => fit((a as u64).into(), "the divisor"),
        Function::Isqrt => Ok(not_negative("isqrt", a)?.isqrt() as i64),
        Function::Popcount => Ok(a.count_ones().into()),
        Function::IsPrime => {
            fuel.burn(PRIME_TEST)?;
            Ok(u64::try_from(a).is_ok_and(arithmetic::is_prime).into())
        }
        Function::NthPrime => heap.nth_prime(a as usize),
        Function::Total => fit(i128::from(a) + (i128::from(b) << 64), "the sum"),
        Function::OfSome if b == 0 => {
            Err(Error::rules("an empty list has no least or greatest item"))
        }
        Function::OfSome => Ok(a),
        Function::Len => fit(heap.list(a).len().into(), "the length"),
        Function::Sum => match heap.list(a) {
            List::Items(_) => fit(heap.sum_of_items(a, fuel)?, "the sum"),
            List::Range { first, last } => {
                let (first, last) = (i128::from(first), i128::from(last));
                fit((first + last) * (last - first + 1) / 2, "the sum")
            }
        },
        Function::Equal(depth) => equal(a, b, depth, heap, fuel).map(i64::from),
        Function::In(depth) => contains(b, a, depth, heap, fuel).map(i64::from),
        Function::RangeBelow if b == i64::MIN => heap.store(&[]),
        Function::RangeBelow => heap.range(a, b - 1),
        Function::RangeThrough => heap.range(a, b),
        Function::Built if a >= 0 => Ok(a),
        Function::Sorted if a < 0 => Ok(a),
        Function::Built | Function::Copied => rearranged(a, heap, fuel, |_| {}),
        Function::Sorted => rearranged(a, heap, fuel, <[i64]>::sort_unstable),
        Function::Reversed => rearranged(a, heap, fuel, <[i64]>::reverse),
        Function::Divisors => {
            let number = not_negative("divisors", a)?;
            let divisors = arithmetic::divisors(number);
            // Factoring takes about the fourth root.
            fuel.burn(PRIME_TEST + number.isqrt().isqrt() as usize + divisors.len())?;
            heap.store(bytemuck::cast_slice(&divisors))
        }
        Function::TrailingZeros => Ok((a.trailing_zeros() % 64).into()),
        Function::BitLength => Ok((u64::BITS - a.unsigned_abs().leading_zeros()).into()),
        Function::Fibonacci => {
            listed(arithmetic::fibonacci().take_while(|&number| number <= a), heap)
        }
        Function::Text => listed(itoa::Buffer::new().format(a).bytes().map(i64::from), heap),
        Function::Regions if b < 1 => {
            Err(Error::rules(format!("`regions` needs a width of at least 1, not {b}")))
        }
        Function::Regions => {
            listed(arithmetic::regions(a as u64, b as u64).map(|bits| bits as i64), heap)
        }
        Function::Group => group(not_negative("group", a)?, b, heap, fuel),
    }
}

fn listed(mut items: impl Iterator<Item = i64>, heap: &mut ListHeap) -> Result<i64> {
    let begun = heap.begin();
    items.try_for_each(|item| heap.push(item))?;
    heap.finish(begun)
}

/// A counting sort of the places, of which each group is then a slice.
fn group(count: u64, keys: i64, heap: &mut ListHeap, fuel: &mut Fuel) -> Result<i64> {
    let keys = apply(Function::Built, keys, 0, heap, fuel)?;
    let mut ends =
        MeteredVec::<usize>::zeroed(usize::try_from(count).unwrap_or(usize::MAX), fuel.budget())?;
    fuel.burn(ends.len())?;
    for &key in heap.items(keys) {
        let stray =
            || Error::rules(format!("`group` makes {count} groups, from 0 up, and a key is {key}"));
        *usize::try_from(key).ok().and_then(|key| ends.get_mut(key)).ok_or_else(stray)? += 1;
    }
    let mut start = 0;
    ends.iter_mut().for_each(|size| (*size, start) = (start, start + *size));
    let places = rearranged(keys, heap, fuel, |_| {})?;
    for place in 0..start {
        let end = &mut ends[heap.items(keys)[place] as usize];
        heap.items_mut(places)[*end] = place as i64;
        *end += 1;
    }
    let (begun, mut start) = (heap.begin(), 0);
    for &end in ends.iter() {
        let slice = heap.slice(places, std::mem::replace(&mut start, end as i64), end as i64)?;
        heap.push(slice)?;
    }
    heap.finish(begun)
}

fn fit(number: i128, what: &str) -> Result<i64> {
    i64::try_from(number).map_err(|_| overflow(format_args!("{what}, {number},")))
}

fn not_negative(function: &str, number: i64) -> Result<u64> {
    let refusal = |_| Error::rules(format!("`{function}` of a negative number, {number}"));
    u64::try_from(number).map_err(refusal)
}

fn rearranged(
    list: i64,
    heap: &mut ListHeap,
    fuel: &mut Fuel,
    change: fn(&mut [i64]),
) -> Result<i64> {
    let begun = heap.begin();
    heap.extend(list, fuel)?;
    let copy = heap.finish(begun)?;
    change(heap.items_mut(copy));
    Ok(copy)
}

fn equal(a: i64, b: i64, depth: u8, heap: &ListHeap, fuel: &mut Fuel) -> Result<bool> {
    fuel.burn(1)?;
    if depth == 0 {
        return Ok(a == b);
    }
    let (a, b) = (heap.list(a), heap.list(b));
    if let (List::Range { first, last }, List::Range { first: from, last: to }) = (a, b) {
        return Ok((first, last) == (from, to));
    }
    if a.len() != b.len() {
        return Ok(false);
    }
    for (a, b) in a.iter().zip(b.iter()) {
        if !equal(a, b, depth - 1, heap, fuel)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn contains(list: i64, wanted: i64, depth: u8, heap: &ListHeap, fuel: &mut Fuel) -> Result<bool> {
    match heap.list(list) {
        List::Range { first, last } => Ok((first..=last).contains(&wanted)),
        List::Items(items) if depth == 0 => {
            fuel.burn(items.len()).map(|()| items.contains(&wanted))
        }
        List::Items(items) => {
            for &item in items {
                if equal(item, wanted, depth, heap, fuel)? {
                    return Ok(true);
                }
            }
            Ok(false)
        }
    }
}
