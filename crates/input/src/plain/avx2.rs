//! The fast path's kernel for x86 processors with AVX2.

use std::arch::x86_64::__m256i;

use bytemuck::cast;
use pulp::x86::V3;

use super::kernel::{Kernel, Portable, ROOM, Words};

const LANES: usize = 4;

#[inline(always)]
fn mask(simd: V3, low: __m256i, high: __m256i) -> u64 {
    let (low, high) = (simd.avx2._mm256_movemask_epi8(low), simd.avx2._mm256_movemask_epi8(high));
    u64::from(low as u32) | u64::from(high as u32) << 32
}

/// Four words, read back from their ends as far as they hold digits. A flag is all ones or zero.
struct LastDigits {
    value: __m256i,
    /// Not zero if a minus stands before the digits.
    minus: __m256i,
    /// Whether all eight bytes are digits.
    goes_on: __m256i,
}

#[inline(always)]
fn last_digits(simd: V3, words: [u64; LANES]) -> LastDigits {
    const REVERSED: [[u8; 16]; 2] = [[7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8]; 2];
    // An index with its top bit set gives zero.
    const HALVES: [[i8; 16]; 2] = [[0, 1, 4, 5, -1, -1, -1, -1, 8, 9, 12, 13, -1, -1, -1, -1]; 2];
    let v = simd.avx2;
    // With the last digit lowest, subtracting one finds the first byte that is no digit.
    let bytes = v._mm256_shuffle_epi8(cast(words), cast(REVERSED));
    let shifted = v._mm256_add_epi8(bytes, cast([DIGITS_TO_BOTTOM; 32]));
    let others = v._mm256_cmpgt_epi8(shifted, cast([i8::MIN + 9; 32]));
    let borrowed = v._mm256_sub_epi64(others, cast([1u64; LANES]));
    let kept = v._mm256_andnot_si256(others, borrowed);
    let first_other = v._mm256_andnot_si256(borrowed, others);

    let digits = v._mm256_and_si256(v._mm256_and_si256(bytes, cast([0x0fu8; 32])), kept);
    let pairs = v._mm256_maddubs_epi16(digits, cast([[1u8, 10]; 16]));
    let fours = v._mm256_madd_epi16(pairs, cast([[1u16, 100]; 8]));
    let halves = v._mm256_shuffle_epi8(fours, cast(HALVES));
    LastDigits {
        value: v._mm256_madd_epi16(halves, cast([[1u16, 10_000]; 8])),
        minus: v._mm256_and_si256(v._mm256_cmpeq_epi8(bytes, cast([b'-'; 32])), first_other),
        goes_on: v._mm256_cmpeq_epi64(others, cast([0u64; LANES])),
    }
}

/// Adding this makes the digits the ten least signed bytes, which one comparison tells from the rest.
const DIGITS_TO_BOTTOM: u8 = 0x80 - b'0';

impl Kernel for V3 {
    #[inline(always)]
    fn equal(self, bytes: &[u8; 64], byte: u8) -> u64 {
        let ([low, high], byte): ([__m256i; 2], _) = (cast(*bytes), cast([byte; 32]));
        mask(self, self.avx2._mm256_cmpeq_epi8(low, byte), self.avx2._mm256_cmpeq_epi8(high, byte))
    }

    #[inline(always)]
    fn digits(self, bytes: &[u8; 64]) -> u64 {
        let (v, [low, high]): (_, [__m256i; 2]) = (self.avx2, cast(*bytes));
        let (shift, limit) = (cast([DIGITS_TO_BOTTOM; 32]), cast([i8::MIN + 10; 32]));
        let (low, high) = (v._mm256_add_epi8(low, shift), v._mm256_add_epi8(high, shift));
        mask(self, v._mm256_cmpgt_epi8(limit, low), v._mm256_cmpgt_epi8(limit, high))
    }

    #[inline(always)]
    fn convert<const WORDS: usize, const SIGNED: bool>(
        self,
        words: &Words<WORDS>,
        values: &mut [i64; ROOM],
        count: usize,
    ) -> Option<u64> {
        if WORDS > 2 {
            return Portable.convert::<WORDS, SIGNED>(words, values, count);
        }
        let (v, zero) = (self.avx2, cast([0u64; LANES]));
        let (mut largest, mut too_long) = (zero, zero);
        let vectors = values.as_chunks_mut::<LANES>().0.iter_mut().take(count.div_ceil(LANES));
        for (place, values) in vectors.enumerate() {
            let LastDigits { mut value, mut minus, mut goes_on } =
                last_digits(self, words[0].as_chunks().0[place]);
            if let Some(words) = words.get(1) {
                let high = last_digits(self, words.as_chunks().0[place]);
                let weight = v._mm256_and_si256(goes_on, cast([10u64.pow(8); LANES]));
                value = v._mm256_add_epi64(value, v._mm256_mul_epu32(high.value, weight));
                minus = v._mm256_or_si256(minus, v._mm256_and_si256(high.minus, goes_on));
                goes_on = v._mm256_and_si256(goes_on, high.goes_on);
            }
            too_long = v._mm256_or_si256(too_long, goes_on);
            largest = match WORDS {
                1 => v._mm256_max_epu32(largest, value),
                _ => v._mm256_blendv_epi8(largest, value, v._mm256_cmpgt_epi64(value, largest)),
            };
            if SIGNED {
                let negative = v._mm256_cmpgt_epi64(minus, zero);
                value = v._mm256_sub_epi64(v._mm256_xor_si256(value, negative), negative);
            }
            *values = cast(value);
        }
        // Iterating over the lanes instead would keep `largest` in memory all through the loop.
        let [a, b, c, d]: [u64; LANES] = cast(largest);
        let all_fit = v._mm256_movemask_epi8(too_long) == 0;
        all_fit.then_some(a.max(b).max(c.max(d)))
    }
}
