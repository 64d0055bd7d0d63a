//! Building lists, and boiling them down to one number.

use turnwise_core::Result;

use super::Compiler;
use super::expression::combining;
use crate::check::Builtin;
use crate::machine::{Function, Op, Register};
use crate::syntax::{Id, Operator};

impl Compiler<'_> {
    pub(super) fn literal(&mut self, items: &[Id]) -> Result<Register> {
        let items = self.values(items)?;
        if let Some(known) =
            items.iter().map(|&item| self.asm.known(item)).collect::<Option<Vec<_>>>()
        {
            let list = self.asm.machine.heap.store(&known)?;
            return self.frozen(list);
        }
        self.build(|compiler| items.iter().try_for_each(|&item| compiler.asm.emit(Op::Push(item))))
    }

    pub(super) fn collect(&mut self, list: Id) -> Result<Register> {
        let of_lists = self.facts.type_of(list).item().is_list();
        self.build(|c| c.over_items(list, of_lists, |c, item| c.asm.emit(Op::Push(item))))
    }

    pub(super) fn join(&mut self, first: Id, links: &[(Operator, Id)]) -> Result<Register> {
        self.build(|compiler| {
            std::iter::once(first).chain(links.iter().map(|link| link.1)).try_for_each(|part| {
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

    pub(super) fn count(&mut self, list: Id) -> Result<Register> {
        let (count, one) = (self.asm.counter(0)?, self.asm.constant(1)?);
        self.over_items(list, false, |compiler, _| compiler.asm.emit(Op::Add(count, count, one)))?;
        Ok(count)
    }

    pub(super) fn total(&mut self, list: Id) -> Result<Register> {
        let (total, wraps) = (self.asm.counter(0)?, self.asm.counter(0)?);
        self.over_items(list, false, |c, item| c.asm.emit(Op::Accumulate { total, wraps, item }))?;
        self.asm.apply(Function::Total, total, wraps)
    }

    /// `min`, `max`, `gcd` or `xor` of a list.
    pub(super) fn fold(&mut self, builtin: Builtin, list: Id) -> Result<Register> {
        let (combine, neutral) = combining(builtin);
        let result = self.asm.counter(neutral)?;
        let needs_item = matches!(builtin, Builtin::Min | Builtin::Max);
        let has_item = needs_item.then(|| self.asm.counter(0)).transpose()?;
        self.over_items(list, false, |compiler, item| {
            has_item.map(|has_item| compiler.asm.set(has_item, 1)).transpose()?;
            compiler.asm.emit(combine(result, result, item))
        })?;
        has_item.map_or(Ok(result), |has_item| self.asm.apply(Function::OfSome, result, has_item))
    }
}
