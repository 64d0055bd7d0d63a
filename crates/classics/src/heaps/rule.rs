//! The rules of heap games, and their names.

use std::fmt;
use std::str::FromStr;

use turnwise_core::arithmetic::gcd;
use turnwise_core::{Error, Result, words};

/// The bits of an octal digit: what may be left after taking that many stones.
pub(super) const NOTHING: u8 = 1;
pub(super) const ONE_HEAP: u8 = 2;
pub(super) const TWO_HEAPS: u8 = 4;

/// What a move may do to a heap.
///
/// It is parsed from a name: `divisor`, `nim`, `squares`, `primes`, `kayles`, `dawson`, `officers`,
/// `grundy`, a set of amounts such as `subtract:1,3,4`, or a code such as `octal:0.16`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapRule {
    name: String,
    pub(super) family: Family,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Divisor,
    Nim,
    Squares,
    Primes,
    /// The amounts, rising.
    Subtract(Vec<u64>),
    /// Digit k is for taking k stones. The last is not 0.
    Octal(Vec<u8>),
    Grundy,
}

impl HeapRule {
    /// The largest heap: 2^63 − 1.
    pub const MAX_HEAP: u64 = i64::MAX as u64;

    /// Whether a move can leave two heaps.
    pub fn splits(&self) -> bool {
        match &self.family {
            Family::Octal(digits) => digits.iter().any(|digit| digit & TWO_HEAPS != 0),
            family => *family == Family::Grundy,
        }
    }

    /// The most stones that a move takes, in the families where a period can be proved.
    pub(super) fn most_taken(&self) -> Option<u64> {
        match &self.family {
            Family::Subtract(amounts) => Some(amounts.last().copied().unwrap_or(0)),
            Family::Octal(digits) => Some(digits.len().saturating_sub(1) as u64),
            _ => None,
        }
    }

    /// How many heaps play can reach from this one, at most.
    pub(crate) fn reach_from(&self, heap: u64) -> u64 {
        let Family::Subtract(amounts) = &self.family else { return heap.saturating_add(1) };
        let usable = || amounts.iter().filter(|&&amount| amount <= heap);
        let stride = usable().fold(0, |stride, &amount| gcd(stride, amount)).max(1);
        let choices = usable().fold(1u64, |count, amount| count.saturating_mul(heap / amount + 1));
        choices.min(heap / stride + 1)
    }

    /// What a move is, to follow "A move is to".
    pub(crate) fn move_in_words(&self) -> String {
        match &self.family {
            Family::Divisor => "take from a heap of n a divisor of n that is less than n".into(),
            Family::Nim => "take any number of stones from one heap".into(),
            Family::Squares => "take a square number of stones from one heap".into(),
            Family::Primes => "take a prime number of stones from one heap".into(),
            Family::Grundy => "split one heap into two of unequal size".into(),
            Family::Subtract(amounts) => {
                format!("take {} from one heap", words::listed(amounts, "or"))
            }
            Family::Octal(digits) if digits.is_empty() => "do nothing: there is none".into(),
            Family::Octal(digits) => {
                let allowed = digits.iter().enumerate().filter(|&(_, &digit)| digit != 0);
                let clauses: Vec<_> = allowed.map(|(k, &digit)| digit_in_words(k, digit)).collect();
                clauses.join("; or to ")
            }
        }
    }
}

#[doc(hidden)]
impl HeapRule {
    /// The names that need no code or amounts.
    pub const NAMES: [&str; 8] =
        ["divisor", "nim", "squares", "primes", "kayles", "dawson", "officers", "grundy"];

    /// The rule of this name; `None` if the name is not that of a heap game.
    pub fn named(name: &str) -> Result<Option<Self>> {
        let (head, detail) = name.split_once(':').unzip();
        let family = match (head.unwrap_or(name), detail) {
            ("divisor", None) => Family::Divisor,
            ("nim", None) => Family::Nim,
            ("squares", None) => Family::Squares,
            ("primes", None) => Family::Primes,
            ("grundy", None) => Family::Grundy,
            ("kayles", None) => octal("0.77")?,
            ("dawson", None) => octal("0.07")?,
            ("officers", None) => octal("0.6")?,
            ("subtract", amounts) => subtract(amounts.unwrap_or_default())?,
            ("octal", code) => octal(code.unwrap_or_default().trim())?,
            _ => return Ok(None),
        };
        Ok(Some(Self { name: name.into(), family }))
    }

    pub fn divisor() -> Self {
        Self { name: "divisor".into(), family: Family::Divisor }
    }

    /// The same game on heaps up to `largest`, without the amounts that none of them can give.
    pub fn up_to(&self, largest: u64) -> Self {
        let mut rule = self.clone();
        if let Family::Subtract(amounts) = &mut rule.family {
            amounts.retain(|&amount| amount <= largest);
        }
        rule
    }

    /// About the most moves in a game on these heaps, if the loser drags it out.
    pub fn line_length(&self, heaps: &[u64]) -> u64 {
        let least_taken = match &self.family {
            Family::Subtract(amounts) => amounts.first().copied().unwrap_or(u64::MAX),
            _ => 1,
        };
        let total = heaps.iter().fold(0u64, |total, heap| total.saturating_add(heap / least_taken));
        // In nim, one move takes the largest heap down to the size of the rest.
        let largest = heaps.iter().copied().max().filter(|_| self.family == Family::Nim);
        total - largest.unwrap_or(0)
    }

    pub fn description(&self) -> String {
        let is_dawsons = matches!(&self.family, Family::Octal(digits) if digits[..] == [0, 0, 7]);
        let which = " This is Dawson's Kayles; Dawson's Chess is octal:0.137.";
        let which = if is_dawsons { which } else { "" };
        format!("A move is to {}. Whoever cannot move loses.{which}", self.move_in_words())
    }

    /// Whether a search from these heaps is small, where a table would be vast and find no period.
    pub fn is_better_searched(&self, heaps: &[u64]) -> bool {
        const VAST: u64 = 1 << 22;
        let largest = heaps.iter().copied().max().unwrap_or(0);
        let reach = heaps.iter().fold(0u64, |sum, &heap| sum.saturating_add(self.reach_from(heap)));
        reach < VAST.min(largest / 16)
            && self.up_to(largest).most_taken().is_some_and(|most| most > VAST)
    }
}

fn digit_in_words(stones: usize, digit: u8) -> String {
    if stones == 0 {
        return "split a heap in two".into();
    }
    let rests = [(NOTHING, "nothing"), (ONE_HEAP, "one heap"), (TWO_HEAPS, "two heaps")];
    let allowed = rests.iter().filter(|&(bit, _)| digit & bit != 0).map(|(_, rest)| rest);
    format!("take {stones} from a heap, leaving {}", words::listed(allowed, "or"))
}

fn subtract(list: &str) -> Result<Family> {
    let refuse = |fault: &str| Error::input(format!("{fault}; write it as in subtract:1,3,4"));
    let items = list.trim().trim_start_matches(['{', '[']).trim_end_matches(['}', ']']);
    let mut amounts = Vec::new();
    for item in items.split([',', ' ']).filter(|item| !item.is_empty()) {
        match item.parse() {
            Ok(0) => return Err(refuse("a move cannot take 0 stones, or play would never end")),
            Ok(amount @ ..=HeapRule::MAX_HEAP) => amounts.push(amount),
            _ => return Err(refuse(&format!("`{item}` is not an amount from 1 to 2^63 − 1"))),
        }
    }
    if amounts.is_empty() {
        return Err(refuse("subtract needs the amounts that may be taken"));
    }
    amounts.sort_unstable();
    amounts.dedup();
    Ok(Family::Subtract(amounts))
}

fn octal(code: &str) -> Result<Family> {
    let refuse = |fault: &str| Error::input(format!("{fault}; write it as in octal:0.16"));
    if matches!(code, "" | ".") {
        return Err(refuse("octal needs a code"));
    }
    let (whole, fraction) = code.split_once('.').unwrap_or((code, ""));
    let mut digits = vec![match whole {
        "" | "0" => 0,
        "4" => TWO_HEAPS,
        _ => return Err(refuse(&format!("an octal code starts with `0.` or `4.`, not `{whole}`"))),
    }];
    for symbol in fraction.chars() {
        let fault = || refuse(&format!("`{symbol}` in {code} is not an octal digit, 0 to 7"));
        digits.push(symbol.to_digit(8).ok_or_else(fault)? as u8);
    }
    while digits.pop_if(|digit| *digit == 0).is_some() {}
    Ok(Family::Octal(digits))
}

impl FromStr for HeapRule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named(name)?.ok_or_else(|| Error::usage(format!("`{name}` is not a heap game")))
    }
}

impl fmt::Display for HeapRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
