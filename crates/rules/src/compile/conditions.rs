//! Truth values, as jumps.

use turnwise_core::Result;

use super::Compiler;
use super::assembler::Label;
use crate::check::{Builtin, Meaning};
use crate::machine::{Function, Op, Register};
use crate::syntax::{Comparison, Expression, Id};

impl Compiler<'_> {
    /// Jumps to `target` if the condition comes out as `wanted`, and otherwise goes on.
    pub(super) fn jump_if(&mut self, condition: Id, wanted: bool, target: Label) -> Result<()> {
        match (&self.syntax[condition].expression, self.facts.meaning(condition)) {
            (Expression::Not(operand), _) => self.jump_if(*operand, !wanted, target),
            (Expression::And(operands), _) => self.connective(operands, false, wanted, target),
            (Expression::Or(operands), _) => self.connective(operands, true, wanted, target),
            (Expression::Compare(first, links), _) => {
                self.comparisons(*first, links, wanted, target)
            }
            (
                Expression::Call(_, list),
                Some(Meaning::Builtin(b @ (Builtin::Any | Builtin::All))),
            ) => self.quantifier(list[0], b == Builtin::Any, wanted, target),
            _ => {
                let value = self.value(condition)?;
                self.jump_on(value, wanted, target)
            }
        }
    }

    /// A condition as 0 or 1.
    pub(super) fn truth(&mut self, condition: Id) -> Result<Register> {
        let (result, done) = (self.asm.counter(0)?, self.asm.label()?);
        self.jump_if(condition, false, done)?;
        self.asm.set(result, 1)?;
        self.asm.place(done).map(|()| result)
    }

    pub(super) fn jump_on(&mut self, truth: Register, wanted: bool, target: Label) -> Result<()> {
        let wanted = self.asm.constant(wanted.into())?;
        self.asm.emit(Op::JumpIfEqual(truth, wanted, target))
    }

    /// The first operand that is `decisive` makes the whole so.
    fn connective(
        &mut self,
        ids: &[Id],
        decisive: bool,
        wanted: bool,
        target: Label,
    ) -> Result<()> {
        let onward = self.asm.label()?;
        for (place, &operand) in ids.iter().enumerate() {
            if wanted == decisive || place + 1 == ids.len() {
                self.jump_if(operand, wanted, target)?;
            } else {
                self.jump_if(operand, decisive, onward)?;
            }
        }
        self.asm.place(onward)
    }

    /// The first item that is `decisive` makes the whole so.
    fn quantifier(&mut self, list: Id, decisive: bool, wanted: bool, target: Label) -> Result<()> {
        let onward = self.asm.label()?;
        let decided = if wanted == decisive { target } else { onward };
        if let Expression::Comprehension(item, clauses) = &self.syntax[list].expression {
            self.over_clauses(clauses, |compiler, _| compiler.jump_if(*item, decisive, decided))?;
        } else {
            self.over_items(list, false, |compiler, item| {
                compiler.jump_on(item, decisive, decided)
            })?;
        }
        if wanted != decisive {
            self.asm.emit(Op::Jump(target))?;
        }
        self.asm.place(onward)
    }

    fn comparisons(
        &mut self,
        first: Id,
        links: &[(Comparison, Id)],
        wanted: bool,
        target: Label,
    ) -> Result<()> {
        let first_temporary = self.asm.next_register();
        let (mut left, onward) = (self.value(first)?, self.asm.label()?);
        for (place, &(comparison, operand)) in links.iter().enumerate() {
            let is_last = place + 1 == links.len();
            let (comparison, target) = match wanted {
                true if is_last => (comparison, target),
                true => (comparison.negated(), onward),
                false => (comparison.negated(), target),
            };
            let depth = self.facts.type_of(operand).depth as u8;
            let is_membership = matches!(comparison, Comparison::In | Comparison::NotIn);
            if is_membership && is_last && self.is_streamed(operand) {
                self.search(left, operand, comparison == Comparison::In, target)?;
            } else if matches!(comparison, Comparison::Equal | Comparison::Unequal)
                && matches!(self.syntax[operand].expression, Expression::Number(0))
                && is_last
                && let Some([a, b]) = self.asm.undo_and(left, first_temporary)
            {
                let is_equal = comparison == Comparison::Equal;
                let jump = if is_equal { Op::JumpIfDisjoint } else { Op::JumpIfOverlap };
                self.asm.emit(jump(a, b, target))?;
            } else {
                let right = self.value(operand)?;
                self.compare(left, comparison, right, depth, target)?;
                left = right;
            }
        }
        self.asm.place(onward)
    }

    /// Jumps if whether the list holds `item` is as `wanted`.
    fn search(&mut self, item: Register, list: Id, wanted: bool, target: Label) -> Result<()> {
        let (onward, depth) = (self.asm.label()?, self.facts.type_of(list).item().depth as u8);
        let found = if wanted { target } else { onward };
        self.over_items(list, false, |c, other| {
            c.compare(item, Comparison::Equal, other, depth, found)
        })?;
        if !wanted {
            self.asm.emit(Op::Jump(target))?;
        }
        self.asm.place(onward)
    }

    /// Jumps if the comparison holds. `b` has `depth` levels of list.
    fn compare(
        &mut self,
        a: Register,
        comparison: Comparison,
        b: Register,
        depth: u8,
        target: Label,
    ) -> Result<()> {
        let function = match comparison {
            Comparison::Less => return self.asm.emit(Op::JumpIfLess(a, b, target)),
            Comparison::Greater => return self.asm.emit(Op::JumpIfLess(b, a, target)),
            Comparison::AtMost => return self.asm.emit(Op::JumpIfAtMost(a, b, target)),
            Comparison::AtLeast => return self.asm.emit(Op::JumpIfAtMost(b, a, target)),
            Comparison::In | Comparison::NotIn => Function::In(depth - 1),
            _ if depth > 0 => Function::Equal(depth),
            Comparison::Equal => return self.asm.emit(Op::JumpIfEqual(a, b, target)),
            Comparison::Unequal => return self.asm.emit(Op::JumpIfUnequal(a, b, target)),
        };
        let holds = self.asm.apply(function, a, b)?;
        self.jump_on(holds, matches!(comparison, Comparison::In | Comparison::Equal), target)
    }
}
