//! The fast lane: whole numbers with single separators, read 64 bytes at a time.
//!
//! It knows nothing of the text around a chunk and reports no errors. It declines whatever needs
//! a second look, and the tolerant reader then takes that chunk.

mod classes;
mod digits;

use std::ops::Range;

use classes::{Classes, Compare, Portable};
use digits::BLOCK;

use super::Fold;
use crate::{Budget, Result};

/// The most bytes before a number's end that are looked at.
const BEHIND: usize = 24;
/// Some 64 bytes, with those before them.
type Window = [u8; BEHIND + 64];
/// A block, and room for all that one more window may write.
const ROOM: usize = BLOCK + 64;

/// The numbers of one chunk, folded.
pub(super) struct Piece<F> {
    pub values: F,
    /// Where they lie in the chunk, from the start of the first to the end of the last.
    pub span: Range<usize>,
    pub count: u64,
    pub line_ends: u64,
    /// The least and the greatest of them and zero.
    pub bounds: [i64; 2],
    pub has: Features,
}

/// What the tolerant reader would have noticed among the numbers.
pub(super) struct Features {
    pub comma: bool,
    pub semicolon: bool,
    /// A comma with a number on either side and no space.
    pub cluster: bool,
    /// Two numbers on one line.
    pub shared_line: bool,
}

/// Reads the numbers of a chunk, if all between them is plain.
pub(super) fn read<F: Fold>(chunk: &[u8], budget: &Budget) -> Result<Option<Piece<F>>> {
    let is_gap = |byte: &u8| b" \t\r\n,;".contains(byte);
    let start = chunk.iter().position(|byte| !is_gap(byte)).unwrap_or(0);
    let end = chunk.iter().rposition(|byte| !is_gap(byte)).map_or(0, |last| last + 1);
    if start == end {
        return Ok(None);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V3::try_new() {
        return simd.vectorize(
            #[inline(always)]
            || read_with(simd, chunk, start..end, budget),
        );
    }
    read_with(Portable, chunk, start..end, budget)
}

/// Tries the narrowest conversion first: a wider number shows itself within a block or not at all.
#[inline(always)]
fn read_with<F: Fold>(
    simd: impl Compare,
    chunk: &[u8],
    span: Range<usize>,
    budget: &Budget,
) -> Result<Option<Piece<F>>> {
    let mut scan =
        Scan { values: F::new(budget), survey: Survey::default(), at: 0, count: 0, bounds: [0; 2] };
    let text = &chunk[span.clone()];
    let is_read =
        scan.run::<1>(simd, text)? || scan.run::<2>(simd, text)? || scan.run::<3>(simd, text)?;
    let Scan { values, survey, count, bounds, .. } = scan;
    let has = Features {
        comma: survey.commas != 0,
        semicolon: survey.semicolons != 0,
        cluster: survey.clusters != 0,
        shared_line: survey.shared_lines != 0,
    };
    Ok(is_read.then_some(Piece { values, span, count, line_ends: survey.line_ends, bounds, has }))
}

struct Scan<F> {
    values: F,
    survey: Survey,
    at: usize,
    count: u64,
    bounds: [i64; 2],
}

impl<F: Fold> Scan<F> {
    /// Reads on to the end, or up to a block that is not plain or has a number longer than `WORDS` words.
    #[inline(always)]
    fn run<const WORDS: usize>(&mut self, simd: impl Compare, text: &[u8]) -> Result<bool> {
        let mut words = [[0; ROOM]; WORDS];
        let mut values = [0; ROOM];
        let mut edge: Window;
        // One window past the last digit sees the last number end.
        while self.at <= text.len() {
            let (mut survey, mut at, mut count) = (self.survey, self.at, 0);
            while count < BLOCK && at <= text.len() {
                let window = match text.get(at.wrapping_sub(BEHIND)..).and_then(<[u8]>::first_chunk)
                {
                    Some(window) => window,
                    None => {
                        edge = padded(text, at);
                        &edge
                    }
                };
                let bytes = window.last_chunk().unwrap_or(&[0; 64]);
                count += gather(window, survey.number_ends(simd.classes(bytes)), &mut words, count);
                at += 64;
            }
            let bounds = digits::convert(&words, &mut values[..count]);
            let Some([least, greatest]) = bounds.filter(|_| survey.faults == 0) else {
                return Ok(false);
            };
            self.values.extend(&values[..count])?;
            self.bounds = [self.bounds[0].min(least), self.bounds[1].max(greatest)];
            (self.survey, self.at, self.count) = (survey, at, self.count + count as u64);
        }
        Ok(true)
    }
}

/// The window at either end of the text, with spaces beyond it.
#[cold]
fn padded(text: &[u8], at: usize) -> Window {
    std::array::from_fn(|place| *text.get((at + place).wrapping_sub(BEHIND)).unwrap_or(&b' '))
}

/// Copies out the words before each of `ends`, and returns how many numbers that was.
#[inline(always)]
fn gather<const WORDS: usize>(
    window: &Window,
    mut ends: u64,
    words: &mut [[u64; ROOM]; WORDS],
    from: usize,
) -> usize {
    // Copying a fixed number, of which the last few may be rubbish, costs less than a missed branch.
    const STRIDE: usize = 10;
    let count = ends.count_ones() as usize;
    let mut place = from;
    loop {
        assert!(place <= ROOM - STRIDE);
        for place in place..place + STRIDE {
            let end = BEHIND + ends.trailing_zeros() as usize;
            for (back, words) in words.iter_mut().enumerate() {
                let word = window[end - 8 * (back + 1)..].first_chunk().unwrap_or(&[0; 8]);
                words[place] = u64::from_le_bytes(*word);
            }
            ends &= ends.wrapping_sub(1);
        }
        place += STRIDE;
        if ends == 0 {
            return count;
        }
    }
}

/// What the windows so far have shown. A mask that is not zero means that the thing was seen.
#[derive(Clone, Copy, Default)]
struct Survey {
    faults: u64,
    commas: u64,
    semicolons: u64,
    clusters: u64,
    shared_lines: u64,
    line_ends: u64,
    /// Whether the last window's last byte was of each kind.
    after_digit: u64,
    after_first_zero: u64,
    after_minus: u64,
    after_tab: u64,
    after_return: u64,
    after_comma: u64,
    /// Whether a number has ended, and no line or number has begun since.
    in_gap: bool,
}

/// The bytes that follow those in `mask`, with `carry` passing from window to window.
#[inline(always)]
fn after(mask: u64, carry: &mut u64) -> u64 {
    mask << 1 | std::mem::replace(carry, mask >> 63)
}

impl Survey {
    /// Checks one window, and returns the bytes that follow the last digit of a number.
    #[inline(always)]
    fn number_ends(&mut self, classes: Classes) -> u64 {
        let Classes {
            digit,
            zero,
            minus,
            space,
            tab,
            line_feed,
            carriage_return,
            comma,
            semicolon,
        } = classes;
        let after_digit = after(digit, &mut self.after_digit);
        let (starts, ends) = (digit & !after_digit, after_digit & !digit);
        let line_end = line_feed | carriage_return;

        self.faults |= !(digit | minus | space | tab | line_end | comma | semicolon);
        self.faults |= after(starts & zero, &mut self.after_first_zero) & digit;
        self.faults |= after(minus, &mut self.after_minus) & !digit | minus & after_digit;
        self.faults |= after(tab, &mut self.after_tab) & tab;
        self.faults |= (comma | semicolon) & !after_digit;

        self.commas |= comma;
        self.semicolons |= semicolon;
        self.clusters |= after(comma, &mut self.after_comma) & (digit | minus);
        let after_return = after(carriage_return, &mut self.after_return);
        self.line_ends += u64::from((carriage_return | line_feed & !after_return).count_ones());

        // Adding a bit at the end of each number carries it along the gap to whatever comes next.
        let gaps = !(digit | line_end);
        let (reached, carried) = gaps.overflowing_add(ends & gaps | u64::from(self.in_gap));
        self.in_gap = carried;
        self.shared_lines |= reached & digit;
        ends
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::MeteredVec;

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
                let piece: Piece<MeteredVec<i64>> = piece.unwrap().expect("the fast lane declined");
                assert_eq!(piece.values[..], row);
                assert_eq!(piece.bounds, [*row.iter().min().unwrap(), *row.iter().max().unwrap()]);
                assert_eq!(piece.line_ends, if gap.contains('\n') { 2999 } else { 0 });
                assert_eq!(piece.has.shared_line, !gap.contains('\n'));
            }
        }
    }
}
