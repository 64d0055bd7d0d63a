//! A term in the rule language, and in words.

use turnwise_core::words::listed;

use self::Precedence::*;
use crate::term::Binary::{self, Remainder};
use crate::term::{Term, Unary};

/// How tightly each kind of expression binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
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
    fn notation(self) -> (&'static str, Precedence) {
        match self {
            Self::Add => ("+", Sum),
            Self::Subtract => ("-", Sum),
            Self::Multiply => ("*", Product),
            Self::Divide => ("/", Product),
            Self::Remainder => ("%", Product),
            Self::Xor => ("^", Bits),
            Self::BitAnd => ("&", Bits),
            Self::BitOr => ("|", Bits),
            Self::ShiftLeft => ("<<", Bits),
            Self::ShiftRight => (">>", Bits),
            Self::Min => ("min", Atom),
            Self::Max => ("max", Atom),
            Self::Gcd => ("gcd", Atom),
            Self::Equal => ("==", Comparison),
            Self::Unequal => ("!=", Comparison),
            Self::Less => ("<", Comparison),
            Self::AtMost => ("<=", Comparison),
            Self::Greater => (">", Comparison),
            Self::AtLeast => (">=", Comparison),
            Self::And => ("and", And),
            Self::Or => ("or", Or),
        }
    }
}

pub(crate) struct Printer<'a> {
    pub(crate) names: &'a [String],
}

impl Printer<'_> {
    pub fn code(&self, term: &Term) -> String {
        self.with_precedence(term).0
    }

    /// In brackets, if it binds less tightly than `least`.
    fn operand(&self, term: &Term, least: Precedence) -> String {
        match self.with_precedence(term) {
            (text, own) if own < least => format!("({text})"),
            (text, _) => text,
        }
    }

    fn with_precedence(&self, term: &Term) -> (String, Precedence) {
        match term {
            Term::Number(number) => (number.to_string(), Atom),
            Term::Truth(truth) => (truth.to_string(), Atom),
            Term::Name(place) => (self.names[*place].clone(), Atom),
            Term::Unary(operator, a) => self.unary(*operator, a),
            Term::Binary(operator, a, b) => {
                let (sign, own) = operator.notation();
                let continues = matches!(&**a, Term::Binary(inner, ..) if inner == operator);
                let leaning = |least| [if continues { own } else { least }, least];
                // Other languages bind the operators on bits differently, so those get brackets.
                let [left, right] = match own {
                    Atom => return (format!("{sign}({}, {})", self.code(a), self.code(b)), own),
                    Bits => leaning(Atom),
                    Product => [own, Atom],
                    Sum => [own, Product],
                    Comparison => [Sum; 2],
                    _ => leaning(Not),
                };
                (format!("{} {sign} {}", self.operand(a, left), self.operand(b, right)), own)
            }
            Term::Among(item, is_in, list) => {
                let not = if *is_in { "" } else { "not " };
                (format!("{} {not}in {list:?}", self.operand(item, Sum)), Comparison)
            }
            Term::Pick(list, place) => (format!("{list:?}[{}]", self.code(place)), Atom),
            Term::If(parts) => {
                let [condition, then] = [0, 1].map(|part| self.operand(&parts[part], Or));
                (format!("if {condition} then {then} else {}", self.code(&parts[2])), If)
            }
        }
    }

    fn unary(&self, operator: Unary, a: &Term) -> (String, Precedence) {
        let (bare, tight, side) = (self.code(a), self.operand(a, Atom), self.operand(a, Sum));
        let call = |name: &str| (format!("{name}({bare})"), Atom);
        match operator {
            Unary::Negate => (format!("-{tight}"), Product),
            Unary::Abs => call("abs"),
            Unary::Isqrt => call("isqrt"),
            Unary::Popcount => call("popcount"),
            Unary::TrailingZeros => call("trailing_zeros"),
            Unary::BitLength => call("bit_length"),
            Unary::IsPrime => call("is_prime"),
            Unary::Golden => (format!("({side} + isqrt(5 * {tight} * {tight})) / 2"), Product),
            Unary::IsSquare => (format!("isqrt({bare}) * isqrt({bare}) == {side}"), Comparison),
            Unary::IsFibonacci => (format!("{side} in fibonacci({bare})"), Comparison),
            Unary::Not => (format!("not {tight}"), Not),
        }
    }

    /// To follow "exactly when", or "the value is".
    pub fn words(&self, term: &Term) -> String {
        let tight = |term: &Term| self.operand(term, Atom);
        let denied = |claim: &Term| self.claim(claim, " not").unwrap_or_else(|| self.code(term));
        match term {
            Term::Unary(Unary::Not, a) => denied(a),
            Term::Unary(Unary::Golden, a) => format!("φ × {} rounded down", tight(a)),
            Term::Binary(Binary::Unequal, ..) => denied(&term.negated()),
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
            Term::Binary(Remainder, a, b) => format!("{} mod {}", tight(a), tight(b)),
            Term::If(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.words(part));
                format!("{then} if {condition}, and otherwise {otherwise}")
            }
            _ => self.claim(term, "").unwrap_or_else(|| self.code(term)),
        }
    }

    /// A clause such as "n is even", with `not` after the verb.
    fn claim(&self, term: &Term, not: &str) -> Option<String> {
        let (subject, what) = match term {
            Term::Unary(Unary::IsPrime, a) => (a, "prime".into()),
            Term::Unary(Unary::IsSquare, a) => (a, "a square".into()),
            Term::Unary(Unary::IsFibonacci, a) => (a, "a Fibonacci number".into()),
            Term::Among(a, true, list) => (a, listed(list, "or")),
            Term::Among(a, false, list) => (a, format!("none of {}", listed(list, "and"))),
            Term::Binary(Binary::Equal, left, b) => match (&**left, &**b) {
                (Term::Binary(Remainder, a, by), Term::Number(rest)) => match (&**by, rest) {
                    (Term::Number(2), 0) => (a, "even".into()),
                    (Term::Number(2), 1) => (a, "odd".into()),
                    (_, 0) => (a, format!("a multiple of {}", self.code(by))),
                    _ => (left, self.words(b)),
                },
                (Term::Unary(Unary::Popcount, a), Term::Number(1)) => (a, "a power of two".into()),
                (Term::Unary(Unary::Popcount, a), Term::Unary(Unary::BitLength, b)) if a == b => {
                    (a, "one less than a power of two".into())
                }
                _ => (left, self.words(b)),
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
