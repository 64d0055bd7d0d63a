//! The built-in functions: their names and their types.

use super::Checker;
use super::types::Type;
use crate::rules::source::{Checked, Diagnostic, Span};
use crate::rules::syntax::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rules) enum Builtin {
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
}

pub(super) const BUILTINS: [(&str, Builtin); 17] = [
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
];

impl Checker<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, name: Span, given: &[Id]) -> Checked<Type> {
        use Builtin::*;
        let (number, truth) = (Type::NUMBER, Type::TRUTH);
        if matches!(builtin, Min | Max | Gcd | Xor) && given.len() > 1 {
            given.iter().try_for_each(|&argument| self.expect(argument, number))?;
            return Ok(number);
        }
        let (takes, gives) = match builtin {
            Len => (self.inference.open().list(), number),
            Sum | Min | Max | Gcd | Xor => (number.list(), number),
            Any | All => (truth.list(), truth),
            Sorted => (number.list(), number.list()),
            Reversed => {
                let list = self.inference.open().list();
                (list, list)
            }
            Abs | Isqrt | Popcount => (number, number),
            IsPrime => (number, truth),
            Divisors | Squares | Primes => (number, number.list()),
        };
        let &[argument] = given else {
            let message = format!(
                "`{}` takes one argument, {takes}, and is given {}",
                self.source.at(name),
                given.len()
            );
            return Err(Diagnostic::new(name, message));
        };
        self.expect(argument, takes)?;
        Ok(gives)
    }
}
