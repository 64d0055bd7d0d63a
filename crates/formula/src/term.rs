//! Expressions of the rule language, as trees. A truth value is 0 or 1.

use std::rc::Rc;

use turnwise_core::arithmetic::{fibonacci, gcd, is_prime};

use Binary::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Number(i64),
    Truth(bool),
    /// The name with this place.
    Name(usize),
    Unary(Unary, Rc<Term>),
    Binary(Binary, Rc<Term>, Rc<Term>),
    /// `t in [1, 4]`; or if the flag is false, `t not in [1, 4]`.
    Among(Rc<Term>, bool, Vec<i64>),
    /// `[0, 1, 3][t]`.
    Pick(Vec<i64>, Rc<Term>),
    If(Rc<[Term; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Abs,
    Isqrt,
    Popcount,
    TrailingZeros,
    BitLength,
    /// Times the golden ratio, rounded down.
    Golden,
    IsPrime,
    IsSquare,
    IsFibonacci,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Xor,
    BitAnd,
    BitOr,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    Gcd,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
}

impl Unary {
    /// `None`, where the language has an error, or where its result would surprise a reader.
    #[inline(always)]
    pub fn apply(self, a: i64) -> Option<i64> {
        let size = u64::try_from(a).ok();
        Some(match self {
            Self::Negate => a.checked_neg()?,
            Self::Abs => a.checked_abs()?,
            Self::Isqrt => a.checked_isqrt()?,
            Self::Popcount => size?.count_ones().into(),
            Self::TrailingZeros => (size?.trailing_zeros() % 64).into(),
            Self::BitLength => (u64::BITS - size?.leading_zeros()).into(),
            Self::Golden => size.map(|_| a)?.checked_mul(a)?.checked_mul(5)?.isqrt().midpoint(a),
            Self::IsPrime => is_prime(size?).into(),
            Self::IsSquare => (a.checked_isqrt()?.pow(2) == a).into(),
            Self::IsFibonacci => (fibonacci().find(|&number| number >= a) == Some(a)).into(),
            Self::Not => 1 - a,
        })
    }
}

impl Binary {
    /// `None`, where the language has an error, or where its result would surprise a reader.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        let (divisor, shift) = ((b > 0).then_some(b), (0..62).contains(&b).then_some(b));
        // Narrow division is several times as fast.
        let narrow = u32::try_from(a).ok().zip(u32::try_from(b).ok()).filter(|_| b > 0);
        Some(match self {
            Self::Add => a.checked_add(b)?,
            Self::Subtract => a.checked_sub(b)?,
            Self::Multiply => a.checked_mul(b)?,
            Self::Divide if let Some((a, b)) = narrow => (a / b).into(),
            Self::Remainder if let Some((a, b)) = narrow => (a % b).into(),
            Self::Divide => a.div_euclid(divisor?),
            Self::Remainder => a.rem_euclid(divisor?),
            Self::Xor | Self::BitAnd | Self::BitOr | Self::Gcd if a < 0 || b < 0 => return None,
            Self::Xor => a ^ b,
            Self::BitAnd | Self::And => a & b,
            Self::BitOr | Self::Or => a | b,
            Self::ShiftLeft => a.checked_mul(1 << shift?)?,
            Self::ShiftRight => a >> shift?,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Gcd => gcd(a as u64, b as u64) as i64,
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
        })
    }

    /// The comparison that holds exactly when this one fails.
    pub fn negated(self) -> Option<Self> {
        let pairs = [[Equal, Unequal], [Less, AtLeast], [Greater, AtMost]];
        let pair = pairs.into_iter().find(|pair| pair.contains(&self))?;
        Some(pair[usize::from(pair[0] == self)])
    }
}

impl Term {
    pub fn under(&self, operator: Unary) -> Self {
        Self::Unary(operator, self.clone().into())
    }

    pub fn with(&self, operator: Binary, other: &Self) -> Self {
        Self::Binary(operator, self.clone().into(), other.clone().into())
    }

    pub fn with_number(&self, operator: Binary, number: i64) -> Self {
        match (operator, number) {
            (Add, 0) => self.clone(),
            (Add, -0xffff_ffff..0) => self.with(Subtract, &Self::Number(-number)),
            _ => self.with(operator, &Self::Number(number)),
        }
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::Binary(own, a, b) if let Some(opposite) = own.negated() => a.with(opposite, b),
            _ => self.under(Unary::Not),
        }
    }

    /// Whether `self % modulus` is one of these, said in the shortest way.
    pub fn has_remainder(&self, modulus: i64, among: &[i64]) -> Self {
        let others = Vec::from_iter((0..modulus).filter(|residue| !among.contains(residue)));
        let remainder = self.with_number(Remainder, modulus);
        match (among, &others[..]) {
            ([], _) | (_, []) => Self::Truth(others.is_empty()),
            (&[only], _) => remainder.with_number(Equal, only),
            (_, &[only]) => remainder.with_number(Unequal, only),
            _ if others.len() < among.len() => Self::Among(remainder.into(), false, others),
            _ => Self::Among(remainder.into(), true, among.to_vec()),
        }
    }

    /// The item of the cycle at the place `self % cycle.len()`, said in the shortest way.
    pub fn in_cycle(&self, cycle: &[i64]) -> Self {
        let remainder = self.with_number(Remainder, cycle.len() as i64);
        match cycle {
            &[only] => Self::Number(only),
            _ if cycle.iter().copied().eq(0..cycle.len() as i64) => remainder,
            _ => Self::Pick(cycle.to_vec(), remainder.into()),
        }
    }

    pub fn value(&self, at: &[i64]) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Truth(truth) => Some((*truth).into()),
            Self::Name(place) => Some(at[*place]),
            Self::Unary(operator, a) => operator.apply(a.value(at)?),
            Self::Binary(operator, a, b) => match (operator, a.value(at)?) {
                (And, decided @ 0) | (Or, decided @ 1) => Some(decided),
                (_, a) => operator.apply(a, b.value(at)?),
            },
            Self::Among(a, is_in, list) => Some((list.contains(&a.value(at)?) == *is_in).into()),
            Self::Pick(list, place) => list.get(usize::try_from(place.value(at)?).ok()?).copied(),
            Self::If(parts) => parts[if parts[0].value(at)? == 1 { 1 } else { 2 }].value(at),
        }
    }

    /// With remainders in place of tricks on bits. It may differ at 0.
    pub fn plainer(&self) -> Self {
        let Self::Binary(operator, a, b) = self else { return self.clone() };
        match (operator, &**a, &**b) {
            (BitAnd, _, &Self::Number(mask @ (1 | 3 | 7))) => {
                a.plainer().with_number(Remainder, mask + 1)
            }
            (Equal, Self::Unary(Unary::TrailingZeros, a), Self::Number(0)) => {
                a.plainer().has_remainder(2, &[1])
            }
            _ => a.plainer().with(*operator, &b.plainer()),
        }
    }

    /// About how many nodes it has. Forms that are common in games, such as `abs(a - b)`, count as fewer.
    pub fn size(&self) -> u32 {
        let bits = |number: u64| number.checked_ilog2().unwrap_or(0);
        let is_short_sum = |term: &Self| matches!(term, Self::Binary(Add, ..)) && term.size() == 3;
        match self {
            Self::Number(number) => 1 + bits(number.unsigned_abs() / 4).div_ceil(3),
            Self::Truth(_) | Self::Name(_) => 1,
            Self::Unary(Unary::Abs, a) if a.is_pair(Subtract) => 2,
            _ if self.is_pair(Min) || self.is_pair(Max) => 2,
            Self::Binary(own @ (Xor | Add), a, last) if a.is_pair(*own) && last.is_name() => 2,
            Self::Binary(Remainder, a, by) if a.is_name() && is_short_sum(by) => 3,
            Self::Unary(_, a) => 1 + a.size(),
            Self::Binary(_, a, b) => 1 + a.size() + b.size(),
            Self::Among(a, _, list) | Self::Pick(list, a) => {
                a.size() + list.iter().map(|&item| Self::Number(item).size()).sum::<u32>()
            }
            Self::If(parts) => 1 + parts.iter().map(Self::size).sum::<u32>(),
        }
    }

    fn is_name(&self) -> bool {
        matches!(self, Self::Name(_))
    }

    fn is_pair(&self, operator: Binary) -> bool {
        matches!(self, Self::Binary(own, a, b) if *own == operator && a.is_name() && b.is_name())
    }
}
