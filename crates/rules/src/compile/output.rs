//! The routines of `print` and `show`.

use turnwise_core::Result;

use super::Compiler;
use crate::check::Query;
use crate::machine::{Op, Register};
use crate::program::{Output, Program};
use crate::syntax::{Expression, Id};

impl Compiler<'_> {
    pub(super) fn outputs(&mut self, program: &mut Program) -> Result<()> {
        for rule in self.syntax.prints() {
            self.over_clauses(&rule.clauses, |compiler, _| {
                let types = rule.items.iter().map(|&item| compiler.facts.type_of(item));
                let items =
                    types.collect::<Vec<_>>().into_iter().zip(compiler.values(&rule.items)?);
                compiler.stop_for(Output::Line(items.map(|(holds, item)| (item, holds)).collect()))
            })?;
        }
        program.print = self.asm.link(Op::Done)?;
        if let Some(board) = self.syntax.show() {
            let register = self.value(board)?;
            program.show = Some((self.asm.link(Op::Done)?, register, self.facts.type_of(board)));
        }
        program.outputs = std::mem::take(&mut self.outputs);
        Ok(())
    }

    /// Whoever runs the routine puts the answer in the register that this returns.
    pub(super) fn ask(&mut self, query: Query, arguments: &[Id]) -> Result<Register> {
        let mut state =
            arguments.iter().map(|&argument| self.built(argument)).collect::<Result<Vec<_>>>()?;
        let is_turn = |last: &Id| matches!(self.syntax[*last].expression, Expression::Turn(_));
        let player = state.pop_if(|_| arguments.last().is_some_and(is_turn));
        let answer = self.asm.register()?;
        self.stop_for(Output::Query { query, state, player, answer }).map(|()| answer)
    }

    fn stop_for(&mut self, output: Output) -> Result<()> {
        self.outputs.push(output);
        self.asm.emit(Op::Yield(self.outputs.len() as u32 - 1))
    }
}
