//! Truth values: as numbers where they are light, and otherwise as jumps.

use cranelift_codegen::ir::condcodes::{CondCode, IntCC};

use super::lists::{Datum, List};
use super::writer::{Label, Number, Pure, TRUTH};
use super::{Generated, Generator};
use crate::check::{Builtin, Meaning};
use crate::syntax::{Comparison, Expression, Id};

impl Generator<'_, '_> {
    /// The value of a comparison, or of `not`, `and` or `or`.
    pub fn truth(&mut self, id: Id) -> Generated<Number> {
        let is_light = self.is_light(id);
        match &self.syntax[id].expression {
            Expression::Not(operand) => self.number(*operand).map(|truth| self.code.not(truth)),
            Expression::And(operands) if is_light => {
                operands.iter().try_fold(1.into(), |so_far, &operand| {
                    let next = self.given(so_far, |generator| generator.number(operand))?;
                    Ok(next.map_or(so_far, |next| self.code.bitwise(Pure::And, so_far, next)))
                })
            }
            Expression::Or(operands) if is_light => {
                operands.iter().try_fold(0.into(), |so_far, &operand| {
                    let is_open = self.code.not(so_far);
                    let next = self.given(is_open, |generator| generator.number(operand))?;
                    Ok(next.map_or(so_far, |next| self.code.bitwise(Pure::Or, so_far, next)))
                })
            }
            Expression::Compare(first, links)
                if is_light || (links.len() == 1 && !self.facts.type_of(links[0].1).is_list()) =>
            {
                let (mut left, mut so_far) = (self.number(*first)?, Number::from(1));
                for &(comparison, operand) in links {
                    let Some(right) = self.given(so_far, |generator| generator.number(operand))?
                    else {
                        break;
                    };
                    let holds = self.code.compare(condition_code(comparison), left, right);
                    (left, so_far) = (right, self.code.bitwise(Pure::And, so_far, holds));
                }
                Ok(so_far)
            }
            _ => self.truth_by_jumps(id),
        }
    }

    pub fn truth_by_jumps(&mut self, condition: Id) -> Generated<Number> {
        self.unless_jumped(|generator, is_false| generator.jump_if(condition, false, is_false))
    }

    /// True, unless the code jumps to its label.
    pub fn unless_jumped(
        &mut self,
        write: impl FnOnce(&mut Self, Label) -> Generated<()>,
    ) -> Generated<Number> {
        let result = self.code.variable(0.into());
        self.skipping(|generator, skip| {
            write(generator, skip).map(|()| generator.code.set(result, 1.into()))
        })?;
        Ok(self.code.get(result, TRUTH))
    }

    /// Jumps to `target` if the condition comes out as `wanted`, and otherwise goes on.
    pub fn jump_if(&mut self, condition: Id, wanted: bool, target: Label) -> Generated<()> {
        self.step(1)?;
        match (&self.syntax[condition].expression, self.facts.meaning(condition)) {
            (Expression::Not(operand), _) => self.jump_if(*operand, !wanted, target),
            (Expression::And(operands), _) => self.connective(operands, false, wanted, target),
            (Expression::Or(operands), _) => self.connective(operands, true, wanted, target),
            (Expression::Compare(first, links), _) => {
                self.decided_by(false, wanted, target, |generator, is_false| {
                    let mut left = generator.datum(*first)?;
                    for (place, &(comparison, operand)) in links.iter().enumerate() {
                        left = generator.jump_unless(
                            left,
                            comparison,
                            operand,
                            place + 1 == links.len(),
                            is_false,
                        )?;
                    }
                    Ok(())
                })
            }
            (
                Expression::Call(_, list),
                Some(Meaning::Builtin(builtin @ (Builtin::Any | Builtin::All))),
            ) => {
                let decisive = builtin == Builtin::Any;
                self.decided_by(decisive, wanted, target, |generator, decided| {
                    generator.each(list[0], &mut |generator, item, is_kept| {
                        let is_decisive = if decisive {
                            item.number()
                        } else {
                            generator.code.not(item.number())
                        };
                        let counts = generator.code.bitwise(Pure::And, is_decisive, is_kept);
                        generator.code.jump_if(counts, decided);
                        Ok(())
                    })
                })
            }
            _ => {
                let truth = self.number(condition)?;
                let comes_out = if wanted { truth } else { self.code.not(truth) };
                self.code.jump_if(comes_out, target);
                Ok(())
            }
        }
    }

    /// A condition that is `decisive` if its code jumps to the label that it is given, and else not.
    fn decided_by(
        &mut self,
        decisive: bool,
        wanted: bool,
        target: Label,
        write: impl FnOnce(&mut Self, Label) -> Generated<()>,
    ) -> Generated<()> {
        if decisive == wanted {
            return self.nested(|generator| write(generator, target));
        }
        self.skipping(|generator, onward| {
            write(generator, onward).map(|()| generator.code.jump(target))
        })
    }

    fn connective(
        &mut self,
        operands: &[Id],
        decisive: bool,
        wanted: bool,
        target: Label,
    ) -> Generated<()> {
        self.decided_by(decisive, wanted, target, |generator, decided| {
            operands.iter().try_for_each(|&operand| generator.jump_if(operand, decisive, decided))
        })
    }

    /// Jumps unless one link of a chain of comparisons holds. Returns its right side, for the next.
    fn jump_unless(
        &mut self,
        left: Datum,
        comparison: Comparison,
        right: Id,
        is_last: bool,
        target: Label,
    ) -> Generated<Datum> {
        if !matches!(comparison, Comparison::In | Comparison::NotIn) {
            let right = self.datum(right)?;
            match (&left, &right) {
                (&Datum::Number(a), &Datum::Number(b)) => {
                    let fails = self.code.compare(condition_code(comparison).complement(), a, b);
                    self.code.jump_if(fails, target);
                }
                _ => self.jump_if_equal(
                    left,
                    right.clone(),
                    comparison != Comparison::Equal,
                    target,
                )?,
            }
            return Ok(right);
        }
        let list = (!is_last || !self.is_streamed(right)).then(|| self.datum(right)).transpose()?;
        self.decided_by(true, comparison == Comparison::NotIn, target, |generator, found| {
            let mut look = |generator: &mut Self, item, is_kept| {
                generator.only_if(is_kept, |generator| {
                    generator.jump_if_equal(left.clone(), item, true, found)
                })
            };
            match list.clone().map(Datum::list) {
                Some(List::Range(first, end)) => {
                    let from_first = generator.code.compare(
                        IntCC::SignedGreaterThanOrEqual,
                        left.number(),
                        first,
                    );
                    let before_end =
                        generator.code.compare(IntCC::SignedLessThan, left.number(), end);
                    let is_within = generator.code.bitwise(Pure::And, from_first, before_end);
                    generator.code.jump_if(is_within, found);
                    Ok(())
                }
                Some(list) => generator.each_item(list, false, &mut look),
                None => generator.each(right, &mut look),
            }
        })?;
        Ok(list.unwrap_or(left))
    }

    fn jump_if_equal(&mut self, a: Datum, b: Datum, wanted: bool, target: Label) -> Generated<()> {
        let test = if wanted { IntCC::Equal } else { IntCC::NotEqual };
        if let (Datum::Number(a), Datum::Number(b)) = (&a, &b) {
            let comes_out = self.code.compare(test, *a, *b);
            self.code.jump_if(comes_out, target);
            return Ok(());
        }
        let (a, b) = (a.list(), b.list());
        self.decided_by(false, wanted, target, |generator, differ| {
            let (len, other_len) = (generator.len(&a), generator.len(&b));
            generator.jump_if_equal(len.into(), other_len.into(), false, differ)?;
            let indexes = List::Range(0.into(), generator.code.extreme(Pure::Min, len, other_len));
            generator.each_item(indexes, false, &mut |generator, index, _| {
                let (x, y) = (
                    generator.item(a.clone(), index.number())?,
                    generator.item(b.clone(), index.number())?,
                );
                generator.jump_if_equal(x, y, false, differ)
            })
        })
    }
}

fn condition_code(comparison: Comparison) -> IntCC {
    match comparison {
        Comparison::Equal | Comparison::In => IntCC::Equal,
        Comparison::Unequal | Comparison::NotIn => IntCC::NotEqual,
        Comparison::Less => IntCC::SignedLessThan,
        Comparison::AtMost => IntCC::SignedLessThanOrEqual,
        Comparison::Greater => IntCC::SignedGreaterThan,
        Comparison::AtLeast => IntCC::SignedGreaterThanOrEqual,
    }
}
