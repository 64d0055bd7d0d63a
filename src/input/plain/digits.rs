//! Turns the bytes that end each number into its value, eight digits at a time and without branches.

/// How many numbers are converted at once.
pub(super) const BLOCK: usize = 1024;

const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// Some eight bytes of plain text, read from their end back to the first that is no digit.
struct Word {
    value: u64,
    /// All ones if every byte is a digit, so that the number goes on.
    goes_on: u64,
    /// All ones if a minus stands before the digits.
    negative: u64,
}

#[inline(always)]
fn all_ones_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

impl Word {
    #[inline(always)]
    fn new(bytes: u64) -> Self {
        // Less '0', only a digit is below 10: adding 0x76 lifts every other byte to its top bit.
        let offset = bytes ^ (EACH_BYTE * u64::from(b'0'));
        let tops = offset.wrapping_add(EACH_BYTE * 0x76) & (EACH_BYTE * 0x80);
        let mut before = tops | (tops - (tops >> 7));
        before |= before >> 8;
        before |= before >> 16;
        before |= before >> 32;
        let last_before = before ^ (before >> 8);
        let is_minus = (bytes ^ (EACH_BYTE * u64::from(b'-'))) & last_before == 0;

        let digits = offset & !before;
        let pairs = (digits.wrapping_mul(10).wrapping_add(digits >> 8)) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100).wrapping_add(pairs >> 16)) & 0x0000_ffff_0000_ffff;
        let value = (fours & 0xffff_ffff) * 10_000 + (fours >> 32);
        let goes_on = all_ones_if(before == 0);
        Self { value, goes_on, negative: all_ones_if(is_minus) & !goes_on }
    }
}

/// Converts numbers from their last `WORDS` words, `words[0]` holding the very last of each.
///
/// Returns the least and greatest of them and zero, or `None` if some number needs more words or bits.
#[inline(always)]
pub(super) fn convert<const WORDS: usize, const N: usize>(
    words: &[[u64; N]; WORDS],
    values: &mut [i64],
) -> Option<[i64; 2]> {
    let (mut least, mut greatest, mut spoilt) = (0, 0, 0);
    for (place, value) in values.iter_mut().enumerate().take(N) {
        let (mut size, mut negative, mut goes_on) = (0u64, 0, u64::MAX);
        for (words, weight) in words.iter().zip([1, 100_000_000, 10_000_000_000_000_000]) {
            let word = Word::new(words[place]);
            let part = word.value & goes_on;
            if weight > 100_000_000 {
                spoilt |= all_ones_if(part > 922);
            }
            size = size.wrapping_add(part.wrapping_mul(weight));
            negative |= word.negative & goes_on;
            goes_on &= word.goes_on;
        }
        spoilt |= goes_on | size >> 63;
        *value = (size ^ negative).wrapping_sub(negative) as i64;
        (least, greatest) = (least.min(*value), greatest.max(*value));
    }
    (spoilt == 0).then_some([least, greatest])
}
