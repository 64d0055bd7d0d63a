//! Exact decimals and money: whole numbers of the finest unit given.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// What a position's whole numbers count: with two decimals and a `$`, 150 is `$1.50`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// The number of digits after the decimal point.
    pub decimals: u32,
    /// The currency sign, if the values had one.
    pub currency: Option<char>,
    /// Whether that sign follows the number, as in `3 €`.
    pub currency_follows: bool,
}

impl Unit {
    /// A plain number with this many digits after the point.
    pub fn with_decimals(decimals: u32) -> Self {
        Self { decimals, ..Self::default() }
    }

    /// So many of this unit.
    pub fn of(self, count: impl Into<i128>) -> Amount {
        Amount { count: count.into(), unit: self }
    }
}

/// An exact quantity. It displays with its currency, and serialises as a plain JSON number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Amount {
    /// How many of the unit.
    pub count: i128,
    /// The unit.
    pub unit: Unit,
}

impl Amount {
    /// The same quantity with no currency sign.
    pub fn plain(self) -> Self {
        Unit::with_decimals(self.unit.decimals).of(self.count)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Unit { decimals, currency, currency_follows } = self.unit;
        if self.count < 0 {
            f.write_str("-")?;
        }
        if let Some(sign) = currency.filter(|_| !currency_follows) {
            write!(f, "{sign}")?;
        }
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.count.unsigned_abs());
        let decimals = decimals as usize;
        match digits.len().saturating_sub(decimals) {
            _ if decimals == 0 => f.write_str(digits)?,
            0 => write!(f, "0.{digits:0>decimals$}")?,
            whole => write!(f, "{}.{}", &digits[..whole], &digits[whole..])?,
        }
        match currency {
            Some(sign) if currency_follows => write!(f, " {sign}"),
            _ => Ok(()),
        }
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.unit.decimals == 0 {
            return serializer.serialize_i128(self.count);
        }
        let number = RawValue::from_string(self.plain().to_string());
        number.map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_sign_and_decimals() {
        let dollars = Unit { decimals: 2, currency: Some('$'), currency_follows: false };
        let euros = Unit { decimals: 0, currency: Some('€'), currency_follows: true };
        assert_eq!(dollars.of(-5).to_string(), "-$0.05");
        assert_eq!(dollars.of(1250).to_string(), "$12.50");
        assert_eq!(euros.of(3).to_string(), "3 €");
        assert_eq!(serde_json::to_string(&dollars.of(-5)).unwrap(), "-0.05");
    }
}
