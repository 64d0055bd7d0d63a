//! Expressions whose value is wanted.

use super::arithmetic::union;
use super::lists::{Datum, List, Stored, merge};
use super::writer::{ANY, Fact, Number, Pure};
use super::{Generated, Generator, Unsupported};
use crate::check::{Builtin, Meaning};
use crate::syntax::{Comparison, Declaration, Expression, Id, Operator, Subscript};

/// An expression of up to so many nodes, and no loop, costs less to compute than a branch round it
/// costs when it is guessed wrong.
const LIGHT: u32 = 100;

impl Generator<'_, '_> {
    pub fn number(&mut self, id: Id) -> Generated<Number> {
        Ok(self.datum(id)?.number())
    }

    pub fn datum(&mut self, id: Id) -> Generated<Datum> {
        self.step(1)?;
        self.nested(|generator| generator.evaluate(id))
    }

    fn evaluate(&mut self, id: Id) -> Generated<Datum> {
        let number = match &self.syntax[id].expression {
            Expression::Name(_) => return self.named(id, &[]),
            Expression::Call(_, arguments) => return self.named(id, arguments),
            Expression::Access(list, subscripts) => {
                let list = self.datum(*list)?;
                return subscripts
                    .iter()
                    .try_fold(list, |list, &(subscript, _)| self.access(list.list(), subscript));
            }
            Expression::If(branches, otherwise) => return self.choice(branches, *otherwise),
            Expression::List(items) | Expression::Text(items) => {
                return Ok(Datum::List(self.data(items)?.into()));
            }
            Expression::Range { from, to, inclusive } => {
                let (first, to) = (self.number(*from)?, self.number(*to)?);
                return Ok(Datum::List(List::Range(
                    first,
                    self.code.checked(Pure::Add, to, i64::from(*inclusive)),
                )));
            }
            _ if self.facts.type_of(id).is_list() => return self.collect(id).map(Datum::List),
            Expression::Number(number) | Expression::Character(number) => (*number).into(),
            Expression::Truth(truth) => i64::from(*truth).into(),
            Expression::Negate(operand) => self
                .number(*operand)
                .map(|number| self.code.checked(Pure::Subtract, 0.into(), number))?,
            Expression::Arithmetic(first, links) => {
                let first = self.number(*first)?;
                links.iter().try_fold(first, |a, &(operator, b)| {
                    self.number(b).map(|b| self.operate(operator, a, b))
                })?
            }
            _ => self.truth(id)?,
        };
        Ok(number.into())
    }

    fn data(&mut self, ids: &[Id]) -> Generated<Vec<Datum>> {
        ids.iter().map(|&id| self.datum(id)).collect()
    }

    fn operate(&mut self, operator: Operator, a: Number, b: Number) -> Number {
        match operator {
            Operator::Add => self.code.checked(Pure::Add, a, b),
            Operator::Subtract => self.code.checked(Pure::Subtract, a, b),
            Operator::Multiply => self.code.checked(Pure::Multiply, a, b),
            Operator::Divide => self.code.divide(a, b)[0],
            Operator::Remainder => self.code.divide(a, b)[1],
            Operator::ShiftLeft => self.code.shift_left(a, b),
            Operator::ShiftRight => self.code.shift_right(a, b),
            Operator::And => self.code.bitwise(Pure::And, a, b),
            Operator::Xor => self.code.bitwise(Pure::Xor, a, b),
            Operator::Or => self.code.bitwise(Pure::Or, a, b),
        }
    }

    fn access(&mut self, list: List, subscript: Subscript) -> Generated<Datum> {
        match subscript {
            Subscript::Index(index) => self.number(index).and_then(|index| self.index(list, index)),
            Subscript::Slice { from, to, inclusive } => {
                let start = from.map_or(Ok(0.into()), |from| self.number(from))?;
                let end = match to {
                    Some(to) => self.number(to)?,
                    None => self.len(&list),
                };
                let end = self.code.checked(Pure::Add, end, i64::from(inclusive));
                self.slice(list, start, end).map(Datum::List)
            }
        }
    }

    fn named(&mut self, id: Id, arguments: &[Id]) -> Generated<Datum> {
        match self.facts.meaning(id).ok_or(Unsupported)? {
            Meaning::Local(name) => self.locals.get(&name.0).cloned().ok_or(Unsupported),
            Meaning::Player => Ok(self.player.into()),
            Meaning::Case | Meaning::Query(_) => Err(Unsupported),
            Meaning::Stuck => self.stuck().map(Datum::from),
            Meaning::Builtin(builtin) => self.builtin(id, builtin, arguments),
            Meaning::Global(place) => {
                self.data(arguments).and_then(|arguments| self.global(place, arguments))
            }
        }
    }

    /// A field, a constant, or a helper written out in place.
    pub fn global(&mut self, place: usize, arguments: Vec<Datum>) -> Generated<Datum> {
        if let Some((datum, has_failed)) = self.globals.get(&place).cloned() {
            self.code.guard(has_failed);
            return Ok(datum);
        } else if let Some(&value) = self.game.program.constants.get(&place) {
            let datum = self.constant(value, self.facts.declared[place].depth)?;
            self.globals.insert(place, (datum.clone(), 0.into()));
            return Ok(datum);
        }
        let Some(&Declaration { ref parameters, value: Some(body), .. }) =
            self.syntax.declaration(place)
        else {
            return Err(Unsupported);
        };
        // Under a predicate its failures count for less, so such a value must not be reused.
        let operands = arguments.iter().map(|argument| {
            matches!(argument, Datum::Number(_)).then(|| argument.number().operand)
        });
        let operands =
            operands.collect::<Option<_>>().filter(|_| self.code.predicate.constant() == Some(1));
        let deferred = self.code.deferred.map(|variable| variable.as_u32());
        let fact = operands.map(|operands| Fact::Helper(place, operands, deferred));
        if let Some(known) = fact.as_ref().and_then(|fact| self.code.recall(fact)) {
            return Ok(known);
        }
        self.locals.extend(parameters.iter().flatten().map(|name| name.0).zip(arguments));
        let datum = self.datum(body)?;
        fact.into_iter().for_each(|fact| self.code.remember(fact, datum.clone()));
        Ok(datum)
    }

    /// Computes something light that the rules ask for only if `condition` holds; `None` if it never does.
    pub fn given<T>(
        &mut self,
        condition: Number,
        compute: impl FnOnce(&mut Self) -> Generated<T>,
    ) -> Generated<Option<T>> {
        if condition.constant() == Some(0) {
            return Ok(None);
        }
        let outer = self.code.predicate;
        self.code.predicate = self.code.bitwise(Pure::And, outer, condition);
        let result = compute(self)?;
        self.code.predicate = outer;
        Ok(Some(result))
    }

    fn choice(&mut self, branches: &[(Id, Id)], otherwise: Id) -> Generated<Datum> {
        let [(test, value), ref rest @ ..] = *branches else { return self.datum(otherwise) };
        let condition = self.number(test)?;
        let other =
            |generator: &mut Self| generator.nested(|generator| generator.choice(rest, otherwise));
        if let Some(holds) = condition.constant() {
            return if holds == 0 { other(self) } else { self.datum(value) };
        }
        let is_false = self.code.not(condition);
        let is_list = self.facts.type_of(value).is_list();
        if !is_list
            && rest
                .iter()
                .flat_map(|&(a, b)| [a, b])
                .chain([value, otherwise])
                .all(|id| self.is_light(id))
        {
            let sides = (
                self.given(condition, |generator| generator.datum(value))?,
                self.given(is_false, other)?,
            );
            let (Some(a), Some(b)) = sides else { return Err(Unsupported) };
            return Ok(self.code.select(condition, a.number(), b.number()).into());
        }
        // Each side leaves its number, or its list's address and length, in two variables.
        let (results, [next, done]) = (
            [0, 0].map(|zero| self.code.variable(zero.into())),
            [(); 2].map(|()| self.code.label()),
        );
        let leave = |generator: &mut Self, datum: Datum| {
            let list = match datum {
                _ if !is_list => Stored::of_numbers(0.into(), datum.number(), ANY),
                _ => generator.stored(datum.list())?,
            };
            generator.code.set(results[0], list.address);
            generator.code.set(results[1], list.len);
            Ok(list)
        };
        self.code.jump_if(is_false, next);
        let a = self.datum(value).and_then(|datum| leave(self, datum))?;
        self.code.jump(done);
        self.code.place(next);
        let b = other(self).and_then(|datum| leave(self, datum))?;
        self.code.place(done);
        let (address, len) = (
            self.code.get(results[0], ANY),
            self.code.get(results[1], union(a.len.range, b.len.range)),
        );
        Ok(match is_list {
            true => Datum::List(List::Stored(Stored {
                address,
                len,
                item: merge(&a.item, &b.item)?,
                totals: None,
            })),
            false => len.into(),
        })
    }

    /// Whether it is small, and has no loop or branch.
    pub fn is_light(&mut self, id: Id) -> bool {
        self.weight(id) <= LIGHT
    }

    fn weight(&mut self, id: Id) -> u32 {
        const HEAVY: u32 = LIGHT + 1;
        if let Some(weight) = self.weights[id.index()] {
            return weight;
        }
        let is_list = |id: &Id| self.facts.type_of(*id).is_list();
        let parts: Option<Vec<Id>> = match (&self.syntax[id].expression, self.facts.meaning(id)) {
            (_, Some(Meaning::Stuck)) => None,
            (Expression::Call(_, arguments), Some(Meaning::Builtin(builtin))) => {
                let is_simple = matches!(
                    builtin,
                    Builtin::Min
                        | Builtin::Max
                        | Builtin::Xor
                        | Builtin::Abs
                        | Builtin::Popcount
                        | Builtin::TrailingZeros
                        | Builtin::BitLength
                );
                (builtin == Builtin::Len || is_simple && !arguments.iter().any(is_list))
                    .then(|| arguments.clone())
            }
            (expression, Some(Meaning::Global(place))) => {
                let arguments = if let Expression::Call(_, arguments) = expression {
                    &arguments[..]
                } else {
                    &[]
                };
                let helper = self.syntax.declaration(place).filter(|_| !self.is_ready(place));
                Some(
                    arguments
                        .iter()
                        .copied()
                        .chain(helper.and_then(|helper| helper.value))
                        .collect(),
                )
            }
            (
                Expression::Number(_)
                | Expression::Character(_)
                | Expression::Truth(_)
                | Expression::Name(_),
                _,
            ) => Some(Vec::new()),
            (Expression::Access(list, subscripts), _) => {
                let indexes = subscripts.iter().map(|(subscript, _)| {
                    if let Subscript::Index(index) = subscript { Some(*index) } else { None }
                });
                indexes.chain([Some(*list)]).collect()
            }
            _ if is_list(&id) => None,
            (Expression::Negate(operand) | Expression::Not(operand), _) => Some(vec![*operand]),
            (Expression::And(operands) | Expression::Or(operands), _) => Some(operands.clone()),
            (Expression::Arithmetic(first, links), _) => {
                Some(links.iter().map(|link| link.1).chain([*first]).collect())
            }
            (Expression::Compare(first, links), _) => {
                let has_loop = links.iter().any(|(comparison, id)| {
                    matches!(comparison, Comparison::In | Comparison::NotIn) || is_list(id)
                });
                (!has_loop).then(|| links.iter().map(|link| link.1).chain([*first]).collect())
            }
            (Expression::If(branches, otherwise), _) => {
                Some(branches.iter().flat_map(|&(a, b)| [a, b]).chain([*otherwise]).collect())
            }
            _ => None,
        };
        let sum = |generator: &mut Self| {
            Ok(parts.map(|parts| {
                parts.into_iter().fold(1, |sum, part| HEAVY.min(sum + generator.weight(part)))
            }))
        };
        let weight = self.nested(sum).ok().flatten().unwrap_or(HEAVY);
        self.weights[id.index()] = Some(weight);
        weight
    }
}
