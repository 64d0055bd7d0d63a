//! A heap game in the rule language.

use super::HeapRule;
use super::rule::{Family, NOTHING, ONE_HEAP, TWO_HEAPS};

#[doc(hidden)]
impl HeapRule {
    /// The text of a rule file for one heap.
    pub fn as_rules(&self) -> String {
        let taking = |amounts: &str| format!("move take for {amounts} -> n = n - k\n");
        let moves = match &self.family {
            Family::Divisor => "move take for d in divisors(n) if d < n -> n = n - d\n".into(),
            Family::Nim => taking("k in 1..=n"),
            Family::Squares => taking("k in squares(n)"),
            Family::Primes => taking("k in primes(n)"),
            Family::Subtract(amounts) => taking(&format!("k in {amounts:?} if k <= n")),
            Family::Grundy => {
                "move split for k in 1..=(n - 1) / 2 -> n = k plus n = n - k\n".into()
            }
            Family::Octal(digits) if digits.is_empty() => taking("k in 1..1"),
            Family::Octal(digits) => {
                digits.iter().enumerate().map(|(stones, &digit)| octal(stones, digit)).collect()
            }
        };
        format!(
            "# A move is to {}. Whoever cannot move loses.\nstate n\n{moves}",
            self.move_in_words()
        )
    }
}

fn octal(stones: usize, digit: u8) -> String {
    let take = |test| format!("move take_{stones} if n {test} {stones} -> n = n - {stones}\n");
    let whole = match (digit & NOTHING != 0, digit & ONE_HEAP != 0) {
        _ if stones == 0 => String::new(),
        (true, true) => take(">="),
        (true, false) => take("=="),
        (false, true) => take(">"),
        (false, false) => String::new(),
    };
    let split = format!(
        "move split_{stones} for k in 1..=(n - {stones}) / 2 -> n = k plus n = n - {stones} - k\n"
    );
    whole + if digit & TWO_HEAPS != 0 { &split } else { "" }
}
