//! The fast path: whole numbers with single separators, read 64 bytes at a time.
//!
//! It knows nothing of the text around a chunk and reports no errors. It declines whatever needs
//! a second look, and the tolerant reader then takes that chunk.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod classifier;
mod kernel;

use std::ops::Range;

use classifier::Classifier;
use kernel::{Kernel, Portable, ROOM, Words};

use crate::{Budget, Fold, Result};

/// The most bytes before a number's end that are looked at.
const BEHIND: usize = 24;
/// Some 64 bytes, with those before them.
type Window = [u8; BEHIND + 64];
/// The most windows in a block, which only very long numbers reach.
const MOST_WINDOWS: usize = 512;
/// About how many numbers are converted and folded at once.
const BLOCK: usize = 1984;

/// The numbers of one chunk, folded.
pub(super) struct PlainChunk<F> {
    pub values: F,
    /// Where they lie in the chunk, from the start of the first to the end of the last.
    pub span: Range<usize>,
    pub count: u64,
    /// The largest magnitude among them.
    pub largest: u64,
    /// What lies between them.
    pub seen: Classifier,
    /// How much of the span has been read.
    at: usize,
}

/// Reads the numbers of a chunk, if all between them is plain.
pub(super) fn read<F: Fold>(chunk: &[u8], budget: &Budget) -> Result<Option<PlainChunk<F>>> {
    let is_gap = |byte: &u8| b" \t\r\n,;".contains(byte);
    let start = chunk.iter().position(|byte| !is_gap(byte)).unwrap_or(0);
    let end = chunk.iter().rposition(|byte| !is_gap(byte)).map_or(0, |last| last + 1);
    let span = start..end;
    if span.is_empty() {
        return Ok(None);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V3::try_new() {
        // The closure consumes `span`, so no shim that might not be inlined stands between it and the vector code.
        return simd.vectorize(
            #[inline(always)]
            || read_with(simd, chunk, span, budget),
        );
    }
    read_with(Portable, chunk, span, budget)
}

/// Starts with the cheapest way to read, and moves to a more general one at a block that needs it.
#[inline(always)]
fn read_with<F: Fold>(
    kernel: impl Kernel,
    chunk: &[u8],
    span: Range<usize>,
    budget: &Budget,
) -> Result<Option<PlainChunk<F>>> {
    let (text, values, seen) = (&chunk[span.clone()], F::new(budget), Classifier::default());
    let mut scan = PlainChunk { values, span, count: 0, largest: 0, seen, at: 0 };
    let (mut words, mut punctuated) = (1, false);
    while scan.at <= text.len() {
        let stop = match (words, punctuated) {
            (1, false) => scan.run::<1, false>(kernel, text)?,
            (2, false) => scan.run::<2, false>(kernel, text)?,
            (1, true) => scan.run::<1, true>(kernel, text)?,
            (2, true) => scan.run::<2, true>(kernel, text)?,
            _ => scan.run::<3, true>(kernel, text)?,
        };
        match stop {
            Some(Stop::NotPlain) if !punctuated => punctuated = true,
            Some(Stop::LongNumber) if words < 3 => words += 1,
            Some(_) => return Ok(None),
            None => {}
        }
    }
    Ok(Some(scan))
}

/// Why a block could not be read.
enum Stop {
    NotPlain,
    LongNumber,
}

impl<F: Fold> PlainChunk<F> {
    /// Reads on to the end, or up to a block that is not plain or has a number longer than `WORDS` words.
    #[inline(always)]
    fn run<const WORDS: usize, const PUNCTUATED: bool>(
        &mut self,
        kernel: impl Kernel,
        text: &[u8],
    ) -> Result<Option<Stop>> {
        let mut words = [[0; ROOM]; WORDS];
        let mut values = [0; ROOM];
        let mut ends = [0; MOST_WINDOWS];
        let mut edge = [0; BEHIND + 64];
        // One window past the last digit sees the last number end.
        while self.at <= text.len() {
            // Two loops are quicker than one, in which each load would wait for the stores before it.
            let (mut classifier, mut windows, mut count) = (self.seen, 0, 0);
            let places = (self.at..text.len() + 1).step_by(64);
            for (ends, at) in ends.iter_mut().zip(places.clone()) {
                let bytes = window(text, at, &mut edge).last_chunk().unwrap_or(&[0; 64]);
                *ends = classifier.number_ends::<PUNCTUATED>(kernel, bytes);
                (windows, count) = (windows + 1, count + ends.count_ones() as usize);
                if count >= BLOCK {
                    break;
                }
            }
            let mut place = 0;
            for (&ends, at) in ends[..windows].iter().zip(places) {
                place += gather(window(text, at, &mut edge), ends, &mut words, place);
            }
            let at = self.at + 64 * windows;
            if classifier.faults != 0 {
                return Ok(Some(Stop::NotPlain));
            }
            // A vector may reach past the last number, and must find zeros there.
            words[0][count..].iter_mut().take(4).for_each(|word| *word = 0);
            let largest = kernel.convert::<WORDS, PUNCTUATED>(&words, &mut values, count);
            let Some(largest) = largest else { return Ok(Some(Stop::LongNumber)) };
            self.values.extend(&values[..count])?;
            self.largest = self.largest.max(largest);
            (self.seen, self.at, self.count) = (classifier, at, self.count + count as u64);
        }
        Ok(None)
    }
}

/// The window at this place. At either end of the text it is a copy, with spaces beyond.
#[inline(always)]
fn window<'a>(text: &'a [u8], at: usize, edge: &'a mut Window) -> &'a Window {
    #[cold]
    fn pad<'a>(text: &[u8], at: usize, edge: &'a mut Window) -> &'a Window {
        let byte = |place: usize| *text.get((at + place).wrapping_sub(BEHIND)).unwrap_or(&b' ');
        *edge = std::array::from_fn(byte);
        edge
    }
    match text.get(at.wrapping_sub(BEHIND)..).and_then(<[u8]>::first_chunk) {
        Some(window) => window,
        None => pad(text, at, edge),
    }
}

/// Copies out the words before each of `ends`, and returns how many numbers that was.
#[inline(always)]
fn gather<const WORDS: usize>(
    window: &Window,
    mut ends: u64,
    words: &mut Words<WORDS>,
    from: usize,
) -> usize {
    // Copying a fixed number, of which the last few may be garbage, costs less than a mispredicted branch.
    const STRIDE: usize = 10;
    let count = ends.count_ones() as usize;
    let mut place = from;
    loop {
        assert!(place <= ROOM - STRIDE);
        for step in 0..STRIDE {
            let end = BEHIND + ends.trailing_zeros() as usize;
            for (back, words) in words.iter_mut().enumerate() {
                let word = window[end - 8 * (back + 1)..].first_chunk().unwrap_or(&[0; 8]);
                words[place + step] = u64::from_le_bytes(*word);
            }
            ends &= ends.wrapping_sub(1);
        }
        place += STRIDE;
        if ends == 0 {
            return count;
        }
    }
}

#[cfg(test)]
mod tests {
    use turnwise_core::budget::MeteredVec;

    use super::*;

    #[test]
    fn takes_plain_numbers_of_every_length_on_every_processor() {
        let random = &mut fastrand::Rng::with_seed(1);
        let budget = Budget::default();
        for (bits, gap) in
            (1..64).zip([" ", "\n", "\r\n", ",", ", ", ";", "\t"].into_iter().cycle())
        {
            let row: Vec<i64> =
                (0..3000).map(|_| random.i64(..) >> random.u32(64 - bits..64)).collect();
            let text = row.iter().map(i64::to_string).collect::<Vec<_>>().join(gap);
            let portable = read_with(Portable, text.as_bytes(), 0..text.len(), &budget);
            for piece in [read(text.as_bytes(), &budget), portable] {
                let piece: PlainChunk<MeteredVec<i64>> =
                    piece.unwrap().expect("the fast path declined");
                assert_eq!(piece.values[..], row);
                assert_eq!(Some(piece.largest), row.iter().map(|value| value.unsigned_abs()).max());
                assert_eq!(piece.seen.line_ends, if gap.contains('\n') { 2999 } else { 0 });
                assert_eq!(piece.seen.shared_lines != 0, !gap.contains('\n'));
            }
        }
    }
}
