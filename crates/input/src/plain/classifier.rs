//! Checks that text is plain, and notes what lies between its numbers, with one bit for each byte.

use super::kernel::Kernel;

/// What the text so far has shown. A mask that is not zero means that the thing was seen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Classifier {
    /// Anything that the tolerant reader must see for itself.
    pub faults: u64,
    pub minuses: u64,
    pub commas: u64,
    /// Commas with a number on either side and no space.
    pub clusters: u64,
    /// Numbers that follow another on their line.
    pub shared_lines: u64,
    pub line_ends: u64,
    /// Whether the last byte so far was of each kind.
    after_digit: u64,
    after_first_zero: u64,
    after_minus: u64,
    after_tab: u64,
    after_return: u64,
    after_comma: u64,
    /// Whether a number has ended, and no line or number has begun since.
    in_gap: bool,
}

/// The bytes that follow those in `mask`, with `carry` passing from one window to the next.
#[inline(always)]
fn after(mask: u64, carry: &mut u64) -> u64 {
    mask << 1 | std::mem::replace(carry, mask >> 63)
}

impl Classifier {
    /// Takes the next bytes, and returns those that follow the last digit of a number.
    ///
    /// Without `PUNCTUATED`, all but digits, spaces and line feeds is a fault, which halves the work.
    #[inline(always)]
    pub(super) fn number_ends<const PUNCTUATED: bool>(
        &mut self,
        kernel: impl Kernel,
        bytes: &[u8; 64],
    ) -> u64 {
        let (digit, line_feed) = (kernel.digits(bytes), kernel.equal(bytes, b'\n'));
        let after_digit = after(digit, &mut self.after_digit);
        let (starts, ends) = (digit & !after_digit, after_digit & !digit);
        self.faults |=
            after(starts & kernel.equal(bytes, b'0'), &mut self.after_first_zero) & digit;

        let mut known = digit | line_feed | kernel.equal(bytes, b' ');
        let (mut line_end, mut new_line) = (line_feed, line_feed);
        if PUNCTUATED {
            let (minus, tab) = (kernel.equal(bytes, b'-'), kernel.equal(bytes, b'\t'));
            self.faults |= after(minus, &mut self.after_minus) & !digit | minus & after_digit;
            self.minuses |= minus;
            self.faults |= after(tab, &mut self.after_tab) & tab;

            let (comma, semicolon) = (kernel.equal(bytes, b','), kernel.equal(bytes, b';'));
            self.faults |= (comma | semicolon) & !after_digit;
            self.commas |= comma;
            self.clusters |= after(comma, &mut self.after_comma) & (digit | minus);

            let carriage_return = kernel.equal(bytes, b'\r');
            line_end |= carriage_return;
            new_line =
                carriage_return | line_feed & !after(carriage_return, &mut self.after_return);
            known |= minus | tab | comma | semicolon | carriage_return;
        }
        self.faults |= !known;
        self.line_ends += u64::from(new_line.count_ones());

        // Adding a bit at the end of each number carries it along the gap to whatever comes next.
        let gaps = !(digit | line_end);
        let reached;
        (reached, self.in_gap) = gaps.overflowing_add(ends & gaps | u64::from(self.in_gap));
        self.shared_lines |= reached & digit;
        ends
    }
}
