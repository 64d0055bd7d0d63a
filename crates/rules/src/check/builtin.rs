//! The built-in functions: their names and their types.

use turnwise_core::words::listed;

use super::Checker;
use super::types::Type;
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    Len,
    Sum,
    Min,
    Max,
    Any,
    All,
    Xor,
    Sorted,
    Reversed,
    Abs,
    Gcd,
    Isqrt,
    Popcount,
    IsPrime,
    Divisors,
    Squares,
    Primes,
    Fibonacci,
    TrailingZeros,
    BitLength,
    Text,
    Group,
    Regions,
}

pub(crate) const BUILTINS: [(&str, Builtin); 23] = [
    ("len", Builtin::Len),
    ("sum", Builtin::Sum),
    ("min", Builtin::Min),
    ("max", Builtin::Max),
    ("any", Builtin::Any),
    ("all", Builtin::All),
    ("xor", Builtin::Xor),
    ("sorted", Builtin::Sorted),
    ("reversed", Builtin::Reversed),
    ("abs", Builtin::Abs),
    ("gcd", Builtin::Gcd),
    ("isqrt", Builtin::Isqrt),
    ("popcount", Builtin::Popcount),
    ("is_prime", Builtin::IsPrime),
    ("divisors", Builtin::Divisors),
    ("squares", Builtin::Squares),
    ("primes", Builtin::Primes),
    ("fibonacci", Builtin::Fibonacci),
    ("trailing_zeros", Builtin::TrailingZeros),
    ("bit_length", Builtin::BitLength),
    ("text", Builtin::Text),
    ("group", Builtin::Group),
    ("regions", Builtin::Regions),
];

impl Checker<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, name: Span, given: &[Id]) -> Checked<Type> {
        use Builtin::*;
        let (number, truth) = (Type::NUMBER, Type::TRUTH);
        if matches!(builtin, Min | Max | Gcd | Xor) && given.len() > 1 {
            let item = if matches!(builtin, Min | Max) {
                self.ordered(given[0])?
            } else {
                self.all(&given[..1], number)?
            };
            return self.all(&given[1..], item);
        }
        let (takes, gives) = match (builtin, given) {
            (Min | Max | Sorted, &[list]) => {
                let (found, span) = (self.infer(list)?, self.syntax[list].span);
                let is_text = self.inference.resolve(found) == Type::TEXT;
                let item = if is_text { Type::CHARACTER } else { number };
                self.agree(found, item.list(), span)?;
                return Ok(if builtin == Sorted { item.list() } else { item });
            }
            (Len, _) => (vec![self.inference.open().list()], number),
            (Sum | Min | Max | Gcd | Xor | Sorted, _) => (vec![number.list()], number),
            (Any | All, _) => (vec![truth.list()], truth),
            (Reversed, _) => {
                let list = self.inference.open().list();
                (vec![list], list)
            }
            (Abs | Isqrt | Popcount | TrailingZeros | BitLength, _) => (vec![number], number),
            (IsPrime, _) => (vec![number], truth),
            (Divisors | Squares | Primes | Fibonacci, _) => (vec![number], number.list()),
            (Text, _) => (vec![number], Type::TEXT),
            (Group, _) => (vec![number, number.list()], number.nested(2)),
            (Regions, _) => (vec![number, number], number.list()),
        };
        if given.len() != takes.len() {
            let count = if takes.len() == 1 { "one argument" } else { "two arguments" };
            let (text, takes) = (self.source.at(name), listed(takes, "and"));
            return Err(Diagnostic::new(
                name,
                format!("`{text}` takes {count}, {takes}, and is given {}", given.len()),
            ));
        }
        given
            .iter()
            .zip(takes)
            .try_for_each(|(&argument, wanted)| self.expect(argument, wanted))?;
        Ok(gives)
    }
}
