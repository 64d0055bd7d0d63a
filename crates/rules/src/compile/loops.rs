//! Going through a list without building it.
//!
//! Opening a list starts one loop or several, and gives the register that holds each item in turn.
//! Whatever is written next is their body, until they are closed.

use rustc_hash::FxHashSet;
use turnwise_core::Result;
use turnwise_core::budget::MeteredVec;
use turnwise_language::{Clause, Expr, Id, List, Meaning, loop_names};

use super::assembler::Label;
use super::{Compiler, Global};
use crate::machine::{Function, Op, Register};

pub(super) struct Loop {
    /// Where the body goes to skip an item.
    next: Label,
    /// What takes it to the next item.
    step: Op,
    done: Label,
    /// Room to mark the heap, in case the body makes lists, and how many had been made before.
    mark: Option<(usize, usize)>,
}

#[derive(Clone, Copy)]
struct Items {
    register: Register,
    /// Whether it is certain that no value comes twice.
    distinct: bool,
}

impl Compiler<'_> {
    /// Runs `body` for each item. If it `keeps` lists for later, none is freed between items.
    pub fn over_items(
        &mut self,
        list: Id,
        keeps: bool,
        body: impl FnOnce(&mut Self, Register) -> Result<()>,
    ) -> Result<()> {
        let (outer, kept) = (self.loops.len(), std::mem::replace(&mut self.keeps_lists, keeps));
        let items = self.open(list)?;
        self.keeps_lists = kept;
        body(self, items.register)?;
        self.close_to(outer)
    }

    /// Runs `body` for each way through the clauses. It is told whether they surely all differ.
    pub fn over_clauses(
        &mut self,
        clauses: &[Clause],
        body: impl FnOnce(&mut Self, bool) -> Result<()>,
    ) -> Result<()> {
        let (outer, kept) = (self.loops.len(), std::mem::replace(&mut self.keeps_lists, false));
        let done = self.asm.label()?;
        let distinct = self.open_clauses(clauses, done)?;
        self.keeps_lists = kept;
        body(self, distinct)?;
        self.close_to(outer)?;
        self.asm.place(done)
    }

    /// A condition that comes before every `for` skips to `skip`.
    fn open_clauses(&mut self, clauses: &[Clause], mut skip: Label) -> Result<bool> {
        let mut distinct = true;
        for &clause in clauses {
            match clause {
                Clause::If(condition) => self.jump_if(condition, false, skip)?,
                Clause::Let { name, value } => {
                    let value = self.value(value)?;
                    self.locals.insert(name, value);
                }
                Clause::For { name, list } => {
                    let items = self.open(list)?;
                    self.locals.insert(name, items.register);
                    distinct &= items.distinct;
                    skip = self.loops.last().map_or(skip, |innermost| innermost.next);
                }
            }
        }
        Ok(distinct)
    }

    fn open(&mut self, list: Id) -> Result<Items> {
        let node = &self.program[list];
        let outer = std::mem::replace(&mut self.asm.span, node.span);
        let distinct = |register| Items { register, distinct: true };
        let items = match node.expr {
            Expr::Range { from, to, inclusive } => {
                self.open_range(from, to, inclusive).map(distinct)
            }
            Expr::Comprehension(item, ref clauses) => self.open_comprehension(item, clauses),
            Expr::Join(ref parts) => self.open_join(parts),
            Expr::Builtin(builtin, ref arguments) => match builtin.meaning {
                Meaning::Squares => self.open_squares(arguments[0]).map(distinct),
                Meaning::Primes => self.open_primes(arguments[0]).map(distinct),
                Meaning::Reversed => self.open_value(arguments[0], true),
                _ => self.open_value(list, false),
            },
            _ => self.open_value(list, false),
        };
        self.asm.span = outer;
        items
    }

    fn open_range(&mut self, from: Id, to: Id, inclusive: bool) -> Result<Register> {
        let counter = self.asm.register()?;
        self.value_into(counter, from)?;
        let end = self.value(to)?;
        self.count_up(counter, end, inclusive).map(|_| counter)
    }

    fn open_comprehension(&mut self, item: Id, clauses: &[Clause]) -> Result<Items> {
        // The first clause is a `for`, so there is nothing to skip to.
        let distinct = self.open_clauses(clauses, 0)?;
        let is_item = |name| matches!(self.program[item].expr, Expr::Local(read) if read == name);
        let only_filters = loop_names(clauses).all(is_item);
        Ok(Items { register: self.value(item)?, distinct: distinct && only_filters })
    }

    /// The body is written once, and each part's loop calls it.
    fn open_join(&mut self, parts: &[Id]) -> Result<Items> {
        let (item, back) = (self.asm.register()?, self.asm.register()?);
        let (body, done) = (self.asm.label()?, self.asm.label()?);
        for &part in parts {
            self.over_items(part, self.keeps_lists, |compiler, each| {
                compiler.asm.emit(Op::Copy(item, each))?;
                compiler.asm.emit(Op::Call(back, body))
            })?;
        }
        self.asm.emit(Op::Jump(done))?;
        self.asm.place(body)?;
        self.push_loop(Op::Return(back), done)?;
        Ok(Items { register: item, distinct: false })
    }

    fn open_squares(&mut self, limit: Id) -> Result<Register> {
        let (limit, zero) = (self.value(limit)?, self.asm.constant(0)?);
        let limit = self.asm.binary(Op::Max, limit, zero)?;
        let last = self.asm.unary(Function::builtin("isqrt"), limit)?;
        let root = self.asm.counter(1)?;
        self.count_up(root, last, true)?;
        self.asm.binary(Op::Multiply, root, root)
    }

    fn open_primes(&mut self, limit: Id) -> Result<Register> {
        let (limit, index) = (self.value(limit)?, self.asm.counter(0)?);
        let done = self.count_up(index, limit, false)?;
        let prime = self.asm.unary(Function::NthPrime, index)?;
        self.asm.emit(Op::JumpIfLess(limit, prime, done)).map(|()| prime)
    }

    fn open_value(&mut self, id: Id, backwards: bool) -> Result<Items> {
        let list = self.value(id)?;
        let (len, mut index) = (self.asm.unary(Function::Len, list)?, self.asm.counter(0)?);
        self.count_up(index, len, false)?;
        if backwards {
            let one = self.asm.constant(1)?;
            index = self.asm.binary(Op::Subtract, len, index)?;
            index = self.asm.binary(Op::Subtract, index, one)?;
        }
        let distinct = match (&self.program[id].expr, self.asm.known(list)) {
            (Expr::Range { .. }, _) => true,
            (_, Some(list)) if self.program[id].holds.depth == 2 => self.rows_differ(list),
            (_, Some(list)) => self.program[id].holds.depth == 1 && self.all_differ(list)?,
            (Expr::Access(rows, _), _) if self.program[id].holds.depth == 1 => {
                self.every_row_differs(*rows)?
            }
            (Expr::Builtin(builtin, _), _) => {
                matches!(builtin.meaning, Meaning::List { is_distinct: true, .. })
            }
            _ => false,
        };
        Ok(Items { register: self.asm.binary(Op::Index, list, index)?, distinct })
    }

    /// Whether this names a constant list of lists, such as a graph, and no row has a number twice.
    fn every_row_differs(&mut self, name: Id) -> Result<bool> {
        let Expr::Global(place, _) = self.program[name].expr else { return Ok(false) };
        let Global::Value(register) = self.globals[place] else { return Ok(false) };
        let Some(rows) = self.asm.known(register).filter(|_| self.program[name].holds.depth == 2)
        else {
            return Ok(false);
        };
        for index in 0..self.asm.machine.heap.list(rows).len() {
            if !self.all_differ(self.asm.machine.heap.item(rows, index as i64)?)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Of a constant list of lists of numbers, if it is small, as a piece's steps are.
    fn rows_differ(&self, list: i64) -> bool {
        let heap = &self.asm.machine.heap;
        let is_short = |list: i64| heap.list(list).len() <= 32;
        let rows = || heap.list(list).iter().map(|row| Vec::from_iter(heap.list(row).iter()));
        is_short(list)
            && heap.list(list).iter().all(is_short)
            && FxHashSet::from_iter(rows()).len() == rows().count()
    }

    /// Of a constant list of numbers. A long one is not worth sorting to find out.
    fn all_differ(&mut self, list: i64) -> Result<bool> {
        self.asm.machine.fuel.burn(64)?;
        match self.asm.machine.heap.list(list) {
            List::Range { .. } => Ok(true),
            List::Items(items) if items.len() > 1 << 10 => Ok(false),
            List::Items(items) => {
                let mut sorted = MeteredVec::collect(items.iter().copied(), self.budget)?;
                sorted.sort_unstable();
                Ok(sorted.is_sorted_by(|a, b| a < b))
            }
        }
    }

    /// Opens a loop from the counter's present value, and returns the label after it.
    fn count_up(&mut self, counter: Register, end: Register, inclusive: bool) -> Result<Label> {
        let (top, done) = (self.asm.label()?, self.asm.label()?);
        let (leave_if_empty, step) = match inclusive {
            true => (Op::JumpIfLess(end, counter, done), Op::LoopThrough(counter, end, top)),
            false => (Op::JumpIfAtMost(end, counter, done), Op::LoopBelow(counter, end, top)),
        };
        self.asm.emit(leave_if_empty)?;
        self.push_loop(step, done)?;
        self.asm.place(top).map(|()| done)
    }

    fn push_loop(&mut self, step: Op, done: Label) -> Result<()> {
        let mark = (!self.keeps_lists).then_some((self.asm.blank()?, self.asm.allocations));
        self.loops.push(Loop { next: self.asm.label()?, step, done, mark });
        Ok(())
    }

    fn close_to(&mut self, outer: usize) -> Result<()> {
        for Loop { next, step, done, mark } in self.loops.split_off(outer).into_iter().rev() {
            self.asm.place(next)?;
            if let Some((blank, before)) = mark
                && self.asm.allocations > before
            {
                let mark = self.asm.register()?;
                self.asm.fill(blank, Op::Mark(mark));
                self.asm.emit(Op::Release(mark))?;
            }
            self.asm.emit(step)?;
            self.asm.place(done)?;
        }
        Ok(())
    }
}
