//! The few steps of the fast path that vector instructions speed up, and their portable form.

/// A block of numbers, and room for all that one more window may add to it.
pub(super) const ROOM: usize = super::BLOCK + 64;

/// The bytes that end each number, eight to a word. The first array has the very last eight.
pub(super) type Words<const WORDS: usize> = [[u64; ROOM]; WORDS];

pub(super) trait Kernel: Copy {
    /// A bit for each byte that is `byte`.
    fn equal(self, bytes: &[u8; 64], byte: u8) -> u64;

    /// A bit for each digit.
    fn digits(self, bytes: &[u8; 64]) -> u64;

    /// Works out the first `count` values, and returns the largest magnitude among them.
    ///
    /// Returns `None` if some number has more digits than its words hold, or does not fit 64 bits.
    fn convert<const WORDS: usize, const SIGNED: bool>(
        self,
        words: &Words<WORDS>,
        values: &mut [i64; ROOM],
        count: usize,
    ) -> Option<u64>;
}

/// For any processor.
#[derive(Clone, Copy)]
pub(super) struct Portable;

#[inline(always)]
fn mask(bytes: &[u8; 64], test: impl Fn(u8) -> bool) -> u64 {
    // The product gathers the low bits of eight bytes in its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags: [[u8; 8]; 8] = bytemuck::cast(bytes.map(|byte| u8::from(test(byte))));
    let gathered = |flags| (u64::from_le_bytes(flags).wrapping_mul(GATHER) >> 56) as u8;
    u64::from_le_bytes(flags.map(gathered))
}

/// The value of the digits that end a word of plain text, and the byte before them if it has one.
#[inline(always)]
fn last_digits(word: u64) -> (u64, Option<u8>) {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    // Only a digit is now below 10, so adding 0x76 sets the top bit of every other byte.
    let offsets = word ^ (EACH_BYTE * u64::from(b'0'));
    let others = offsets.wrapping_add(EACH_BYTE * 0x76) & (EACH_BYTE * 0x80);
    let length = others.leading_zeros();
    let digits = offsets & !u64::MAX.unbounded_shr(length);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let value = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
    (value, word.checked_shl(length).map(|rest| (rest >> 56) as u8))
}

impl Kernel for Portable {
    #[inline(always)]
    fn equal(self, bytes: &[u8; 64], byte: u8) -> u64 {
        mask(bytes, |other| other == byte)
    }

    #[inline(always)]
    fn digits(self, bytes: &[u8; 64]) -> u64 {
        mask(bytes, |byte| byte.is_ascii_digit())
    }

    #[inline(always)]
    fn convert<const WORDS: usize, const SIGNED: bool>(
        self,
        words: &Words<WORDS>,
        values: &mut [i64; ROOM],
        count: usize,
    ) -> Option<u64> {
        let mut largest = 0i64;
        for (place, value) in values[..count].iter_mut().enumerate() {
            let (mut size, mut before) = (0i64, None);
            for (words, weight) in words.iter().zip([1, 10i64.pow(8), 10i64.pow(16)]) {
                if before.is_none() {
                    let digits;
                    (digits, before) = last_digits(words[place]);
                    size = size.checked_add(weight.checked_mul(digits as i64)?)?;
                }
            }
            *value = std::hint::select_unpredictable(before? == b'-' && SIGNED, -size, size);
            largest = largest.max(size);
        }
        Some(largest.unsigned_abs())
    }
}
