//! Sorts 64 bytes at once into the few classes that plain text has.

/// For each class, a bit for each byte that is in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Classes {
    pub digit: u64,
    pub zero: u64,
    pub minus: u64,
    pub space: u64,
    pub tab: u64,
    pub line_feed: u64,
    pub carriage_return: u64,
    pub comma: u64,
    pub semicolon: u64,
}

/// The two comparisons that a processor's vector instructions make quick.
pub(super) trait Compare: Copy {
    fn equal(self, bytes: &[u8; 64], byte: u8) -> u64;
    fn digits(self, bytes: &[u8; 64]) -> u64;

    #[inline(always)]
    fn classes(self, bytes: &[u8; 64]) -> Classes {
        let mut classes = Classes {
            digit: self.digits(bytes),
            zero: self.equal(bytes, b'0'),
            space: self.equal(bytes, b' '),
            line_feed: self.equal(bytes, b'\n'),
            ..Classes::default()
        };
        if classes.digit | classes.space | classes.line_feed != u64::MAX {
            classes.minus = self.equal(bytes, b'-');
            classes.tab = self.equal(bytes, b'\t');
            classes.carriage_return = self.equal(bytes, b'\r');
            classes.comma = self.equal(bytes, b',');
            classes.semicolon = self.equal(bytes, b';');
        }
        classes
    }
}

/// For any processor.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Portable {
    #[inline(always)]
    fn mask(bytes: &[u8; 64], test: impl Fn(u8) -> bool) -> u64 {
        // The product gathers the low bits of eight bytes in its top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let flags = bytes.map(|byte| u8::from(test(byte)));
        let words: [[u8; 8]; 8] = bytemuck::cast(flags);
        u64::from_le_bytes(
            words.map(|word| (u64::from_le_bytes(word).wrapping_mul(GATHER) >> 56) as u8),
        )
    }
}

impl Compare for Portable {
    #[inline(always)]
    fn equal(self, bytes: &[u8; 64], byte: u8) -> u64 {
        Self::mask(bytes, |other| other == byte)
    }

    #[inline(always)]
    fn digits(self, bytes: &[u8; 64]) -> u64 {
        Self::mask(bytes, |byte| byte.is_ascii_digit())
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;

    use pulp::x86::V3;

    #[inline(always)]
    fn mask(simd: V3, [low, high]: [__m256i; 2]) -> u64 {
        let (low, high) =
            (simd.avx2._mm256_movemask_epi8(low), simd.avx2._mm256_movemask_epi8(high));
        u64::from(low as u32) | u64::from(high as u32) << 32
    }

    impl super::Compare for V3 {
        #[inline(always)]
        fn equal(self, bytes: &[u8; 64], byte: u8) -> u64 {
            let [low, high]: [__m256i; 2] = bytemuck::cast(*bytes);
            let byte = self.avx._mm256_set1_epi8(byte as i8);
            mask(
                self,
                [self.avx2._mm256_cmpeq_epi8(low, byte), self.avx2._mm256_cmpeq_epi8(high, byte)],
            )
        }

        #[inline(always)]
        fn digits(self, bytes: &[u8; 64]) -> u64 {
            // Moves the digits to the very top of the signed bytes, where one comparison finds them.
            let [low, high]: [__m256i; 2] = bytemuck::cast(*bytes);
            let shift = self.avx._mm256_set1_epi8(i8::MAX - b'9' as i8);
            let floor = self.avx._mm256_set1_epi8(i8::MAX - 10);
            let (low, high) =
                (self.avx2._mm256_add_epi8(low, shift), self.avx2._mm256_add_epi8(high, shift));
            mask(
                self,
                [self.avx2._mm256_cmpgt_epi8(low, floor), self.avx2._mm256_cmpgt_epi8(high, floor)],
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_processor_sorts_every_byte_alike() {
        for start in 0..=255u8 {
            let bytes: [u8; 64] = std::array::from_fn(|at| start.wrapping_add(at as u8));
            let digits: u64 =
                (0..64).filter(|&at| bytes[at].is_ascii_digit()).map(|at| 1 << at).sum();
            assert_eq!(Portable.classes(&bytes).digit, digits);
            #[cfg(target_arch = "x86_64")]
            if let Some(simd) = pulp::x86::V3::try_new() {
                assert_eq!(simd.classes(&bytes), Portable.classes(&bytes));
            }
        }
    }
}
