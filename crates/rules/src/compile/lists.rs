//! Building lists, and folding them into one number.

use turnwise_core::Result;
use turnwise_language::{Expr, Id};

use super::Compiler;
use crate::machine::{Function, Op, Register, builtin_number, halves};

impl Compiler<'_> {
    pub fn literal(&mut self, items: &[Id]) -> Result<Register> {
        let items = self.values(items)?;
        if let Some(known) =
            items.iter().map(|&item| self.asm.known(item)).collect::<Option<Vec<_>>>()
        {
            let list = self.asm.machine.heap.store(&known)?;
            return self.frozen(list);
        }
        self.build(|compiler| items.iter().try_for_each(|&item| compiler.asm.emit(Op::Push(item))))
    }

    pub fn collect(&mut self, list: Id) -> Result<Register> {
        let of_lists = self.program[list].holds.item().is_list();
        self.build(|c| c.over_items(list, of_lists, |c, item| c.asm.emit(Op::Push(item))))
    }

    pub fn join(&mut self, parts: &[Id]) -> Result<Register> {
        self.build(|compiler| {
            parts.iter().try_for_each(|&part| {
                let part = compiler.value(part)?;
                compiler.asm.emit(Op::Extend(part))
            })
        })
    }

    fn build(&mut self, push_items: impl FnOnce(&mut Self) -> Result<()>) -> Result<Register> {
        let begun = self.asm.register()?;
        self.asm.emit(Op::Begin(begun))?;
        push_items(self)?;
        let list = self.asm.register()?;
        self.asm.emit(Op::Finish(list, begun)).map(|()| list)
    }

    pub fn count(&mut self, list: Id) -> Result<Register> {
        let (count, one) = (self.asm.counter(0)?, self.asm.constant(1)?);
        self.over_items(list, false, |compiler, _| compiler.asm.emit(Op::Add(count, count, one)))?;
        Ok(count)
    }

    pub fn fold(&mut self, name: &str, start: i128, list: Id) -> Result<Register> {
        let (builtin, state) = (builtin_number(name), [self.asm.register()?, self.asm.register()?]);
        state.into_iter().zip(halves(start)).try_for_each(|(to, half)| self.asm.set(to, half))?;
        let step = |compiler: &mut Self, item| {
            compiler.asm.emit(Op::Fold { builtin, state: state[0], item })
        };
        if let Expr::List(items) = &self.program[list].expr {
            self.values(items)?.into_iter().try_for_each(|item| step(self, item))?;
        } else {
            self.over_items(list, false, step)?;
        }
        self.asm.apply(Function::Builtin(builtin), state[0], state[1])
    }
}
