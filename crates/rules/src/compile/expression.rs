//! Expressions whose value is wanted in a register.

use turnwise_core::Result;

use super::assembler::Binary;
use super::{Compiler, Global};
use crate::check::{Builtin, Meaning};
use crate::machine::{Function, Op, Register};
use crate::source::Span;
use crate::syntax::{Expression, Id, Operator, Statement, Subscript};

impl Compiler<'_> {
    /// The register that holds the value. It may be a name's own, so it must not be written.
    pub(super) fn value(&mut self, id: Id) -> Result<Register> {
        let node = &self.syntax[id];
        let outer = std::mem::replace(&mut self.asm.span, node.span);
        let register = match &node.expression {
            Expression::Number(number) | Expression::Character(number) => {
                self.asm.constant(*number)
            }
            Expression::Truth(truth) => self.asm.constant((*truth).into()),
            Expression::Name(_) => self.named(id, &[]),
            Expression::Call(_, arguments) => self.named(id, arguments),
            Expression::List(items) | Expression::Text(items) => self.literal(items),
            Expression::Turn(player) => self.value(*player),
            Expression::Comprehension(..) => self.collect(id),
            Expression::Range { from, to, inclusive } => self.range(*from, *to, *inclusive),
            Expression::Access(list, subscripts) => self.access(*list, subscripts),
            Expression::Negate(operand) => self.negate(*operand),
            Expression::Arithmetic(first, links) if self.facts.type_of(id).is_list() => {
                self.join(*first, links)
            }
            Expression::Arithmetic(first, links) => self.arithmetic(*first, links),
            Expression::Compare(..)
            | Expression::Not(_)
            | Expression::And(_)
            | Expression::Or(_) => self.truth(id),
            Expression::If(branches, otherwise) => self.choice(branches, *otherwise),
        };
        self.asm.span = outer;
        register
    }

    pub(super) fn value_into(&mut self, to: Register, id: Id) -> Result<()> {
        let first_temporary = self.asm.next_register();
        let value = self.value(id)?;
        self.asm.shift(to, value, first_temporary)
    }

    pub(super) fn values(&mut self, ids: &[Id]) -> Result<Vec<Register>> {
        ids.iter().map(|&id| self.value(id)).collect()
    }

    fn named(&mut self, id: Id, arguments: &[Id]) -> Result<Register> {
        match self.facts.meaning(id).expect("checking gives every name a meaning") {
            Meaning::Local(name) => Ok(self.locals[&name.0]),
            Meaning::Player => Ok(self.player),
            Meaning::Case => Ok(self.case),
            Meaning::Query(query) => self.ask(query, arguments),
            Meaning::Stuck => match self.stuck {
                Some(routine) => self.call(routine),
                None => self.asm.constant(1),
            },
            Meaning::Builtin(builtin) => self.builtin(id, builtin, arguments),
            Meaning::Global(place) => {
                // All are worked out before any is passed, since one may call the same helper.
                let arguments = self.values(arguments)?;
                if let (Statement::Declare(helper), Global::Routine(_)) =
                    (&self.syntax.statements[place], self.globals[&place])
                {
                    for (parameter, argument) in helper.parameters.iter().flatten().zip(arguments) {
                        self.asm.emit(Op::Copy(self.locals[&parameter.0], argument))?;
                    }
                }
                self.global(place)
            }
        }
    }

    fn builtin(&mut self, id: Id, builtin: Builtin, arguments: &[Id]) -> Result<Register> {
        if let (Builtin::Group | Builtin::Regions, &[a, b]) = (builtin, arguments) {
            let (a, b) = (self.value(a)?, self.value(b)?);
            return self.asm.apply(
                if builtin == Builtin::Group { Function::Group } else { Function::Regions },
                a,
                b,
            );
        } else if let [first, rest @ ..] = arguments
            && !rest.is_empty()
        {
            let mut result = self.value(*first)?;
            for &argument in rest {
                let argument = self.value(argument)?;
                result = self.asm.binary(combining(builtin).0, result, argument)?;
            }
            return self.finished(builtin, result);
        }
        let argument = arguments[0];
        let function = match builtin {
            Builtin::Any | Builtin::All => return self.truth(id),
            Builtin::Squares | Builtin::Primes => return self.collect(id),
            Builtin::Min | Builtin::Max | Builtin::Gcd | Builtin::Xor => {
                let result = self.fold(builtin, argument)?;
                return self.finished(builtin, result);
            }
            Builtin::Len if self.is_streamed(argument) => return self.count(argument),
            Builtin::Sum if self.is_streamed(argument) => return self.total(argument),
            Builtin::Len => Function::Len,
            Builtin::Sum => Function::Sum,
            Builtin::Sorted => Function::Sorted,
            Builtin::Reversed => Function::Reversed,
            Builtin::Abs => Function::Abs,
            Builtin::Isqrt => Function::Isqrt,
            Builtin::Popcount => Function::Popcount,
            Builtin::IsPrime => Function::IsPrime,
            Builtin::Divisors => Function::Divisors,
            Builtin::Fibonacci => Function::Fibonacci,
            Builtin::TrailingZeros => Function::TrailingZeros,
            Builtin::BitLength => Function::BitLength,
            Builtin::Text => Function::Text,
            Builtin::Group | Builtin::Regions => unreachable!("each takes two arguments"),
        };
        let argument = self.value(argument)?;
        self.asm.unary(function, argument)
    }

    fn finished(&mut self, builtin: Builtin, result: Register) -> Result<Register> {
        if builtin == Builtin::Gcd {
            self.asm.unary(Function::FinishGcd, result)
        } else {
            Ok(result)
        }
    }

    fn range(&mut self, from: Id, to: Id, inclusive: bool) -> Result<Register> {
        let (from, to) = (self.value(from)?, self.value(to)?);
        let function = if inclusive { Function::RangeThrough } else { Function::RangeBelow };
        self.asm.apply(function, from, to)
    }

    fn access(&mut self, list: Id, subscripts: &[(Subscript, Span)]) -> Result<Register> {
        let mut value = self.value(list)?;
        for &(subscript, span) in subscripts {
            self.asm.span = span;
            value = match subscript {
                Subscript::Index(index) => {
                    let index = self.value(index)?;
                    self.asm.binary(Op::Index, value, index)?
                }
                Subscript::Slice { from, to, inclusive } => {
                    self.slice(value, from, to, inclusive)?
                }
            };
        }
        Ok(value)
    }

    fn slice(
        &mut self,
        list: Register,
        from: Option<Id>,
        to: Option<Id>,
        inclusive: bool,
    ) -> Result<Register> {
        let start = match from {
            Some(from) => self.value(from)?,
            None => self.asm.constant(0)?,
        };
        let mut end = match to {
            Some(to) => self.value(to)?,
            None => self.asm.unary(Function::Len, list)?,
        };
        if inclusive {
            let one = self.asm.constant(1)?;
            end = self.asm.binary(Op::Add, end, one)?;
        }
        let slice = self.asm.register()?;
        self.asm.emit(Op::Slice(slice, list, start, end)).map(|()| slice)
    }

    fn negate(&mut self, operand: Id) -> Result<Register> {
        let (zero, operand) = (self.asm.constant(0)?, self.value(operand)?);
        self.asm.binary(Op::Subtract, zero, operand)
    }

    fn arithmetic(&mut self, first: Id, links: &[(Operator, Id)]) -> Result<Register> {
        let mut result = self.value(first)?;
        for &(operator, operand) in links {
            let right = self.value(operand)?;
            self.asm.span = self.syntax[first].span.to(self.syntax[operand].span);
            result = self.operate(operator, result, right)?;
        }
        Ok(result)
    }

    fn operate(&mut self, operator: Operator, a: Register, mut b: Register) -> Result<Register> {
        let power_of_two = self.asm.known(b).filter(|&b| b > 0 && b.count_ones() == 1);
        let op = match (operator, power_of_two) {
            (Operator::Divide, Some(power)) => {
                b = self.asm.constant(power.ilog2().into())?;
                Op::ShiftRight
            }
            (Operator::Remainder, Some(power)) => {
                b = self.asm.constant(power - 1)?;
                Op::And
            }
            (Operator::Add, _) => Op::Add,
            (Operator::Subtract, _) => Op::Subtract,
            (Operator::Multiply, _) => Op::Multiply,
            (Operator::Divide, _) => Op::Divide,
            (Operator::Remainder, _) => Op::Remainder,
            (Operator::ShiftLeft, _) => Op::ShiftLeft,
            (Operator::ShiftRight, _) => Op::ShiftRight,
            (Operator::And, _) => Op::And,
            (Operator::Xor, _) => Op::Xor,
            (Operator::Or, _) => Op::Or,
        };
        self.asm.binary(op, a, b)
    }

    fn choice(&mut self, branches: &[(Id, Id)], otherwise: Id) -> Result<Register> {
        let (result, done) = (self.asm.register()?, self.asm.label()?);
        for &(condition, value) in branches {
            let next = self.asm.label()?;
            self.jump_if(condition, false, next)?;
            self.value_into(result, value)?;
            self.asm.emit(Op::Jump(done))?;
            self.asm.place(next)?;
        }
        self.value_into(result, otherwise)?;
        self.asm.place(done).map(|()| result)
    }
}

/// How `min`, `max`, `gcd` or `xor` joins two numbers, and the number that changes nothing.
pub(super) fn combining(builtin: Builtin) -> (Binary, i64) {
    match builtin {
        Builtin::Min => (Op::Min, i64::MAX),
        Builtin::Max => (Op::Max, i64::MIN),
        Builtin::Gcd => (|to, a, b| Op::Apply(Function::Gcd, to, a, b), 0),
        _ => (Op::Xor, 0),
    }
}
