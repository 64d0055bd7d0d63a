//! A term in the rule language, and in words.

use turnwise_core::words::listed;

use crate::term::{Binary, Term, Unary};

/// How tightly each kind of expression binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grip {
    If,
    Or,
    And,
    Not,
    Comparison,
    Bits,
    Sum,
    Product,
    Atom,
}

impl Binary {
    fn notation(self) -> (&'static str, Grip) {
        match self {
            Self::Add => ("+", Grip::Sum),
            Self::Subtract => ("-", Grip::Sum),
            Self::Multiply => ("*", Grip::Product),
            Self::Divide => ("/", Grip::Product),
            Self::Remainder => ("%", Grip::Product),
            Self::Xor => ("^", Grip::Bits),
            Self::BitAnd => ("&", Grip::Bits),
            Self::BitOr => ("|", Grip::Bits),
            Self::ShiftLeft => ("<<", Grip::Bits),
            Self::ShiftRight => (">>", Grip::Bits),
            Self::Min => ("min", Grip::Atom),
            Self::Max => ("max", Grip::Atom),
            Self::Gcd => ("gcd", Grip::Atom),
            Self::Equal => ("==", Grip::Comparison),
            Self::Unequal => ("!=", Grip::Comparison),
            Self::Less => ("<", Grip::Comparison),
            Self::AtMost => ("<=", Grip::Comparison),
            Self::Greater => (">", Grip::Comparison),
            Self::AtLeast => (">=", Grip::Comparison),
            Self::And => ("and", Grip::And),
            Self::Or => ("or", Grip::Or),
        }
    }
}

pub(crate) struct Writer<'a> {
    pub(crate) names: &'a [String],
}

impl Writer<'_> {
    pub(crate) fn code(&self, term: &Term) -> String {
        self.gripped(term).0
    }

    fn within(&self, term: &Term, least: Grip) -> String {
        match self.gripped(term) {
            (text, grip) if grip < least => format!("({text})"),
            (text, _) => text,
        }
    }

    fn gripped(&self, term: &Term) -> (String, Grip) {
        match term {
            Term::Number(number) => (number.to_string(), Grip::Atom),
            Term::Truth(truth) => (truth.to_string(), Grip::Atom),
            Term::Name(place) => (self.names[*place].clone(), Grip::Atom),
            Term::Unary(operator, a) => self.unary(*operator, a),
            Term::Binary(operator, a, b) => {
                let (sign, grip) = operator.notation();
                let continues = matches!(&**a, Term::Binary(inner, ..) if inner == operator);
                // Other languages bind the operators on bits differently, so those get brackets.
                let [left, right] = match grip {
                    Grip::Atom => {
                        return (format!("{sign}({}, {})", self.code(a), self.code(b)), grip);
                    }
                    Grip::Bits => [if continues { grip } else { Grip::Atom }, Grip::Atom],
                    Grip::Product => [grip, Grip::Atom],
                    Grip::Sum => [grip, Grip::Product],
                    Grip::Comparison => [Grip::Sum; 2],
                    _ => [if continues { grip } else { Grip::Not }, Grip::Not],
                };
                (format!("{} {sign} {}", self.within(a, left), self.within(b, right)), grip)
            }
            Term::Among(item, is_in, list) => {
                let not = if *is_in { "" } else { "not " };
                (format!("{} {not}in {list:?}", self.within(item, Grip::Sum)), Grip::Comparison)
            }
            Term::Pick(list, place) => (format!("{list:?}[{}]", self.code(place)), Grip::Atom),
            Term::If(parts) => {
                let [condition, then] = [0, 1].map(|part| self.within(&parts[part], Grip::Or));
                (format!("if {condition} then {then} else {}", self.code(&parts[2])), Grip::If)
            }
        }
    }

    fn unary(&self, operator: Unary, a: &Term) -> (String, Grip) {
        let (bare, tight, side) =
            (self.code(a), self.within(a, Grip::Atom), self.within(a, Grip::Sum));
        let call = |name: &str| (format!("{name}({bare})"), Grip::Atom);
        match operator {
            Unary::Negate => (format!("-{tight}"), Grip::Product),
            Unary::Abs => call("abs"),
            Unary::Isqrt => call("isqrt"),
            Unary::Popcount => call("popcount"),
            Unary::TrailingZeros => call("trailing_zeros"),
            Unary::BitLength => call("bit_length"),
            Unary::IsPrime => call("is_prime"),
            Unary::Golden => {
                (format!("({side} + isqrt(5 * {tight} * {tight})) / 2"), Grip::Product)
            }
            Unary::IsSquare => {
                (format!("isqrt({bare}) * isqrt({bare}) == {side}"), Grip::Comparison)
            }
            Unary::IsFibonacci => (format!("{side} in fibonacci({bare})"), Grip::Comparison),
            Unary::Not => (format!("not {tight}"), Grip::Not),
        }
    }

    /// To follow "exactly when", or "the value is".
    pub(crate) fn words(&self, term: &Term) -> String {
        match term {
            Term::Unary(Unary::Not, a) => self.claim(a, " not").unwrap_or_else(|| self.code(term)),
            Term::Unary(Unary::Golden, a) => {
                format!("φ × {} rounded down", self.within(a, Grip::Atom))
            }
            Term::Binary(Binary::Unequal, ..) => {
                self.claim(&term.negated(), " not").unwrap_or_default()
            }
            Term::Binary(operator @ (Binary::And | Binary::Or), a, b) => {
                let side = |term: &Term| match term {
                    Term::Binary(inner @ (Binary::And | Binary::Or), ..) if inner != operator => {
                        format!("({})", self.words(term))
                    }
                    _ => self.words(term),
                };
                format!("{} {} {}", side(a), operator.notation().0, side(b))
            }
            Term::Binary(Binary::Xor, a, b) if let Term::Name(_) = **b => match **a {
                Term::Name(_) | Term::Binary(Binary::Xor, ..) => {
                    format!("{} xor {}", self.words(a), self.code(b))
                }
                _ => self.code(term),
            },
            Term::Binary(Binary::Remainder, a, b) => {
                format!("{} mod {}", self.within(a, Grip::Atom), self.within(b, Grip::Atom))
            }
            Term::If(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.words(part));
                format!("{then} if {condition}, and otherwise {otherwise}")
            }
            _ => self.claim(term, "").unwrap_or_else(|| self.code(term)),
        }
    }

    /// "This is that", with `not` after the verb.
    fn claim(&self, term: &Term, not: &str) -> Option<String> {
        let (subject, what) = match term {
            Term::Unary(Unary::IsPrime, a) => (a, "prime".into()),
            Term::Unary(Unary::IsSquare, a) => (a, "a square".into()),
            Term::Unary(Unary::IsFibonacci, a) => (a, "a Fibonacci number".into()),
            Term::Among(a, true, list) => (a, listed(list, "or")),
            Term::Among(a, false, list) => (a, format!("none of {}", listed(list, "and"))),
            Term::Binary(Binary::Equal, a, b) => match (&**a, &**b) {
                (Term::Binary(Binary::Remainder, a, by), Term::Number(rest @ 0..=1))
                    if **by == Term::Number(2) =>
                {
                    (a, ["even", "odd"][*rest as usize].into())
                }
                (Term::Binary(Binary::Remainder, a, by), Term::Number(0)) => {
                    (a, format!("a multiple of {}", self.code(by)))
                }
                (Term::Unary(Unary::Popcount, a), Term::Number(1)) => (a, "a power of two".into()),
                (Term::Unary(Unary::Popcount, a), Term::Unary(Unary::BitLength, b)) if a == b => {
                    (a, "one less than a power of two".into())
                }
                _ => (a, self.words(b)),
            },
            Term::Binary(Binary::Less, a, b) => (a, format!("less than {}", self.words(b))),
            Term::Binary(Binary::AtMost, a, b) => (a, format!("at most {}", self.words(b))),
            Term::Binary(Binary::Greater, a, b) => (a, format!("more than {}", self.words(b))),
            Term::Binary(Binary::AtLeast, a, b) => (a, format!("at least {}", self.words(b))),
            _ => return None,
        };
        Some(format!("{} is{not} {what}", self.words(subject)))
    }
}
