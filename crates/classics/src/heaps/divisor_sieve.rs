//! The divisors of heaps that are asked for one after another, sieved a segment at a time.

use std::sync::{Arc, Mutex};

use turnwise_core::Flow;
use turnwise_core::arithmetic::divisors;
use turnwise_core::parallel::lock;

/// Heaps in a segment. Their divisors fit in a core's cache.
const SEGMENT: u32 = 1 << 13;

/// How many neighbouring heaps must be asked for before sieving is likely to beat factoring.
const STREAK: u32 = 32;

#[derive(Default)]
pub(super) struct DivisorSieve(Mutex<Recent>);

#[derive(Default)]
struct Recent {
    heap: u32,
    streak: u32,
    /// Shared, because a visitor may ask about another heap while it is being read.
    segment: Option<Arc<Segment>>,
}

impl DivisorSieve {
    /// Visits the divisors of `heap` that are less than it, in rising order.
    #[inline]
    pub fn each_proper_divisor(&self, heap: u64, mut visit: impl FnMut(u64) -> Flow) -> Flow {
        if heap < 2 {
            return Ok(());
        }
        // Often the first move is all that is wanted.
        visit(1)?;
        let sieved = u32::try_from(heap).ok().and_then(|heap| Some((heap, self.segment(heap)?)));
        let Some((heap, segment)) = sieved else {
            return divisors(heap).into_iter().filter(|&d| 1 < d && d < heap).try_for_each(visit);
        };
        let small = segment.small_divisors(heap).iter().map(|&d| u32::from(d));
        let large = small.clone().rev().filter(|d| d * d != heap).map(|d| heap / d);
        small.chain(large).try_for_each(|d| visit(d.into()))
    }

    fn segment(&self, heap: u32) -> Option<Arc<Segment>> {
        let mut recent = lock(&self.0);
        let first = heap - heap % SEGMENT;
        if recent.segment.as_ref().is_none_or(|segment| segment.first != first) {
            recent.streak = if recent.heap.abs_diff(heap) <= 2 { recent.streak + 1 } else { 0 };
            recent.heap = heap;
            if recent.streak < STREAK {
                return None;
            }
            (recent.streak, recent.segment) = (0, Some(Arc::new(Segment::new(first))));
        }
        recent.segment.clone()
    }
}

/// For each heap of a segment, its divisors from 2 up to its square root.
struct Segment {
    first: u32,
    /// Where each heap's divisors start, and where the last one's end.
    starts: Vec<u32>,
    divisors: Vec<u16>,
}

impl Segment {
    fn new(first: u32) -> Self {
        let mut starts = vec![0; SEGMENT as usize + 1];
        Self::sieve(first, |place, _| starts[place] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each list is filled from its end, which leaves `starts` at its beginning.
        let mut divisors = vec![0; total as usize];
        Self::sieve(first, |place, divisor| {
            starts[place] -= 1;
            divisors[starts[place] as usize] = divisor;
        });
        Self { first, starts, divisors }
    }

    /// Visits each small divisor, largest first, with the place of each heap that it divides.
    fn sieve(first: u32, mut visit: impl FnMut(usize, u16)) {
        let last = first + (SEGMENT - 1);
        for divisor in (2..=u64::from(last.isqrt())).rev() {
            let multiple = u64::from(first).next_multiple_of(divisor).max(divisor * divisor);
            let mut place = (multiple - u64::from(first)) as usize;
            while place < SEGMENT as usize {
                visit(place, divisor as u16);
                place += divisor as usize;
            }
        }
    }

    #[inline]
    fn small_divisors(&self, heap: u32) -> &[u16] {
        let place = (heap - self.first) as usize;
        &self.divisors[self.starts[place] as usize..self.starts[place + 1] as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_factoring_in_both_directions() {
        let (sieve, top) = (DivisorSieve::default(), u64::from(u32::MAX));
        for heap in (0..9000).chain((16_000..17_000).rev()).chain(top - 200..top + 50) {
            let mut found = Vec::new();
            let listing = sieve.each_proper_divisor(heap, |divisor| {
                found.push(divisor);
                Ok(())
            });
            assert!(listing.is_ok());
            found.extend((heap > 0).then_some(heap));
            assert_eq!(found, divisors(heap));
        }
    }
}
