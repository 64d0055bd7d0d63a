//! One number, exactly: its sign, currency, digit groups, decimals and exponent.

use NumberError::{NotANumber, TooFine, TooLarge};

use crate::text::{HARD_SPACE, is_among, is_digit, starts_comment};
use crate::{Amount, Error, Unit, quoted, refusal};

/// The most digits that may follow the point.
const MOST_DECIMALS: i64 = 60;
/// Longer text is refused unread, so that no number can outgrow a chunk of the input.
const LONGEST: usize = 200;
/// Money is written with two decimals, even when they are zeros.
const KEPT_ZEROS: i64 = 2;

/// `units` × 10^−`decimals`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Number {
    pub units: i64,
    pub decimals: u32,
    pub currency: Option<Currency>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Currency {
    pub sign: char,
    pub follows: bool,
}

/// The character before the decimals. The other one may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Point,
    Comma,
}

/// Why some text cannot be a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberError {
    NotANumber,
    TooLarge,
    TooFine,
}

impl NumberError {
    pub fn refusal(self, text: &str, line: u64) -> Error {
        let may_be_debt = looks_numeric(text) && (text.starts_with('(') || text.ends_with('-'));
        let cause = match self {
            TooLarge if text.contains('.') => {
                "has more digits than 64 bits hold; round it to 18 digits or fewer"
            }
            TooLarge => {
                "does not fit 64 bits; values run from -9223372036854775808 to 9223372036854775807"
            }
            TooFine => "has too many decimals; round it, or use a smaller unit",
            NotANumber if text.contains("..") || text.contains('…') => {
                "stands for numbers that are not there; write them all out"
            }
            NotANumber if may_be_debt => {
                "may be an accountant's negative number; write it with a minus in front"
            }
            NotANumber if resembles_amount(text) => {
                "is not a plain number; write it like 5, -5 or 2.50, with no unit or arithmetic"
            }
            NotANumber => "is not a number; put a number in its place, or remove it",
        };
        refusal(line, format_args!("{} {cause}", quoted(text)))
    }
}

impl Number {
    pub fn whole(units: i64) -> Self {
        Self { units, ..Self::default() }
    }

    /// The number as a message shows it.
    pub fn amount(self) -> Amount {
        Unit::with_decimals(self.decimals).of(self.units)
    }

    /// The number as a length header, if it can be one.
    pub fn as_count(self) -> Option<u64> {
        u64::try_from(self.units).ok().filter(|_| self == Self::whole(self.units))
    }

    pub fn parse(text: &str, mark: Mark) -> Result<Self, NumberError> {
        if text.len() > LONGEST {
            let digits = text.bytes().take(LONGEST).all(|byte| byte.is_ascii_digit());
            return Err(if digits { TooLarge } else { NotANumber });
        }
        if let Ok(units) = text.parse() {
            return Ok(Self::whole(units));
        }
        let (negative, currency, body) = split_signs(text).ok_or(NotANumber)?;
        let (body, exponent) = split_exponent(body)?;
        let (point, group) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
        let (whole, fraction) = body.split_once(point).unwrap_or((body, ""));
        let well_formed = match (whole, fraction) {
            ("", _) => mark == Mark::Point && is_digits(fraction),
            (_, "") => is_grouped(whole, group) && !body.ends_with(','),
            _ => is_grouped(whole, group) && is_digits(fraction),
        };
        if !well_formed {
            return Err(NotANumber);
        }

        // Trailing zeros are counted apart, so that 1.000000000000000000e+00 is no larger than 1.
        let (mut significand, mut zeros) = (0i128, 0);
        for digit in body.bytes().filter(u8::is_ascii_digit) {
            zeros += 1;
            if digit != b'0' {
                significand = shifted(significand, zeros)? + i128::from(digit - b'0');
                zeros = 0;
            }
        }
        let written = fraction.bytes().filter(u8::is_ascii_digit).count() as i64 - exponent;
        let needed = if significand == 0 { 0 } else { (written - zeros).max(0) };
        let shown = if needed > 0 || currency.is_some() { written.min(KEPT_ZEROS) } else { 0 };
        let decimals = needed.max(shown);
        if decimals > MOST_DECIMALS {
            return Err(TooFine);
        }
        let size = shifted(significand, zeros + decimals - written)?;
        let units = i64::try_from(if negative { -size } else { size }).or(Err(TooLarge))?;
        Ok(Self { units, decimals: decimals as u32, currency })
    }
}

/// `value` × 10^`places`, while that is near enough to 64 bits to go on with.
fn shifted(value: i128, places: i64) -> Result<i128, NumberError> {
    match places {
        _ if value == 0 => Ok(0),
        0..=19 if value <= 1 << 63 => Ok(value * 10i128.pow(places as u32)),
        _ => Err(TooLarge),
    }
}

/// Takes off a sign and a currency, in either order, and says whether the number is negative.
///
/// Accountants write a debt as `($5)` and zero as `$ -`. Without a currency, neither is a number.
fn split_signs(text: &str) -> Option<(bool, Option<Currency>, &str)> {
    fn split_sign(text: &str) -> Option<(char, &str)> {
        let sign = text.chars().next().filter(|sign| matches!(sign, '+' | '-' | '('))?;
        Some((sign, if sign == '(' { text[1..].strip_suffix(')')? } else { &text[1..] }))
    }
    let outer = split_sign(text);
    let rest = outer.map_or(text, |(_, rest)| rest);
    let (currency, rest) = match (rest.chars().next()?, rest.chars().next_back()?) {
        (sign, _) if is_currency(sign) => {
            (Some(Currency { sign, follows: false }), rest[sign.len_utf8()..].trim_start())
        }
        (_, sign) if is_currency(sign) => {
            (Some(Currency { sign, follows: true }), rest.strip_suffix(sign)?.trim_end())
        }
        _ => (None, rest),
    };
    match outer.map(|(sign, _)| (sign, rest)).or_else(|| split_sign(rest)) {
        Some(('(', _)) if currency.is_none() => None,
        Some(('-', "" | "??")) if currency.is_some() => Some((false, currency, "0")),
        Some((sign, body)) => Some((sign != '+', currency, body)),
        None => Some((false, currency, rest)),
    }
}

fn split_exponent(text: &str) -> Result<(&str, i64), NumberError> {
    let Some((body, exponent)) = text.split_once(['e', 'E']) else { return Ok((text, 0)) };
    let digits = exponent.strip_prefix(['-', '+']).unwrap_or(exponent);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NotANumber);
    }
    let size = i64::from(digits.parse().unwrap_or(u32::MAX));
    Ok((body, if exponent.starts_with('-') { -size } else { size }))
}

/// Digits, perhaps with underscores among them.
fn is_digits(text: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_digit() || byte == b'_';
    text.starts_with(is_digit) && !text.ends_with('_') && text.bytes().all(is_allowed)
}

/// Digits, perhaps in threes that are parted by `group`, an apostrophe or a space.
fn is_grouped(text: &str, group: char) -> bool {
    let parting = text.chars().find(|&c| [group, '\'', ' ', HARD_SPACE].contains(&c));
    let Some(parting) = parting else { return is_digits(text) };
    let mut groups = text.split(parting);
    let is_first = |first: &str| first.len() <= 3 && is_digits(first) && !first.starts_with('0');
    groups.next().is_some_and(is_first) && groups.all(|group| group.len() == 3 && is_digits(group))
}

pub(crate) fn has_leading_zero(digits: &str) -> bool {
    matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..])
}

pub(crate) fn is_currency(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '֏' | '৳' | '฿' | '៛' | '₠'..='\u{20c0}' | '﷼' | '￠' | '￡' | '￦')
}

/// The currency sign that is the whole of `word`.
pub(crate) fn lone_currency(word: &str) -> Option<char> {
    word.parse().ok().filter(|&c| is_currency(c))
}

/// Whether `text` is written as a number with this mark, though perhaps one out of range.
pub(crate) fn is_number_with(text: &str, mark: Mark) -> bool {
    Number::parse(text, mark) != Err(NotANumber)
}

pub(crate) fn is_number(text: &str) -> bool {
    is_number_with(text, Mark::Point) || is_number_with(text, Mark::Comma)
}

/// Whether `text` starts as a number does.
pub(crate) fn looks_numeric(text: &str) -> bool {
    let lead = |c| is_currency(c) || matches!(c, '-' | '+' | '.' | '(' | '~' | '<' | '>' | '=');
    text.trim_start_matches(lead).starts_with(char::is_numeric)
}

/// Whether `text` is meant as a number, though perhaps with a unit or a sign: `5%`, `R$ 2`, `kr 2,50`.
pub(crate) fn resembles_amount(text: &str) -> bool {
    const LONGEST_CODE: usize = 4;
    let (sign, amount) = text.split_at(text.find(is_digit).unwrap_or(text.len()));
    let is_code = sign.trim().chars().count() <= LONGEST_CODE && is_number(amount);
    // `v1.2` is a version.
    let is_money = sign.contains(is_currency) || amount.contains([',', '.']) && sign != "v";
    looks_numeric(text) && !is_date(text) || is_code && is_money
}

/// Whether `text` is a date or a time of day in figures.
pub(crate) fn is_date(text: &str) -> bool {
    text.starts_with(is_digit) && (text.matches(['-', '/', '.']).count() > 1 || text.contains(':'))
}

pub(crate) fn is_year(text: &str) -> bool {
    text.parse().is_ok_and(|year: u32| (1900..2100).contains(&year))
}

/// Whether `text` is what people and programs write in place of a number, and so is no heading.
pub(crate) fn stands_for_number(text: &str) -> bool {
    const STAND_INS: &str = "n/a na n.a. nan null none nil inf infinity missing unknown undefined \
        tbd ? - — ... … zero one two three four five six seven eight nine ten";
    let word = text.strip_prefix(['-', '+']).filter(|rest| !rest.is_empty()).unwrap_or(text);
    is_among(STAND_INS, word) || (text.starts_with('#') && !starts_comment(text))
}

/// Whether the cells are whole numbers, each one more than the last.
pub(crate) fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Vec<u32> = cells.map(str::parse).collect::<Result<_, _>>().unwrap_or_default();
    numbers.len() > 1 && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
}

/// A number as only source code writes it: in another base, or with a suffix for its type.
pub(crate) fn parse_literal(text: &str) -> Result<Number, NumberError> {
    const SUFFIXES: &str = "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 \
        ull llu ll ul lu l u n f d m";
    let text = text.to_ascii_lowercase();
    let unsigned = text.strip_prefix('-').unwrap_or(&text);
    let bases = [("0x", 16), ("0o", 8), ("0b", 2)];
    let radix = bases.iter().find(|base| unsigned.starts_with(base.0)).map_or(10, |base| base.1);
    let mut suffixes =
        SUFFIXES.split(' ').filter(|end| radix == 10 || !end.starts_with(['f', 'd']));
    let bare = suffixes.find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(&text);
    let bare = bare.strip_suffix('_').unwrap_or(bare);
    if radix == 10 {
        return Number::parse(bare, Mark::Point);
    }
    let (sign, digits) = bare.split_at(text.len() - unsigned.len());
    let digits = digits[2..].replace('_', "");
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return Err(NotANumber);
    }
    let units = i64::from_str_radix(&format!("{sign}{digits}"), radix);
    units.map(Number::whole).or(Err(TooLarge))
}
