//! Writes instructions: registers, labels, and working out at once what is already known.

use rustc_hash::FxHashMap;
use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Result};
use turnwise_language::Span;

use crate::machine::{Address, Function, Machine, Op, Register};

/// A place to jump to. Until its routine is linked, a jump holds this in place of an address.
pub(super) type Label = Address;

/// An instruction on two registers, such as [`Op::Add`].
pub(super) type Binary = fn(Register, Register, Register) -> Op;

enum Line {
    Op(Op, Span),
    Label(Label),
    /// Room for an instruction that may turn out to be needed.
    Blank,
}

pub(super) struct Assembler {
    pub code: MeteredVec<Op>,
    /// For each instruction, the text to blame if it fails.
    pub spans: MeteredVec<Span>,
    /// Holds the constants, and works them out.
    pub machine: Machine,
    /// The text that instructions are now being written for.
    pub span: Span,
    /// How many instructions so far may put something on the heap.
    pub allocations: usize,
    routine: MeteredVec<Line>,
    addresses: MeteredVec<Address>,
    is_constant: MeteredVec<bool>,
    constants: FxHashMap<i64, Register>,
}

impl Assembler {
    pub fn new(budget: &Budget) -> Result<Self> {
        Ok(Self {
            code: MeteredVec::new(budget),
            spans: MeteredVec::new(budget),
            machine: Machine::new(budget)?,
            span: Span::default(),
            allocations: 0,
            routine: MeteredVec::new(budget),
            addresses: MeteredVec::new(budget),
            is_constant: MeteredVec::collect([false], budget)?,
            constants: FxHashMap::default(),
        })
    }

    pub fn register(&mut self) -> Result<Register> {
        self.is_constant.push(false)?;
        self.machine.registers.push(0)?;
        Ok(self.is_constant.len() as Register - 1)
    }

    /// A new register that starts as a copy of another.
    pub fn variable(&mut self, initial: Register) -> Result<Register> {
        let register = self.register()?;
        self.emit(Op::Copy(register, initial)).map(|()| register)
    }

    /// A new register that starts at a number.
    pub fn counter(&mut self, initial: i64) -> Result<Register> {
        let initial = self.constant(initial)?;
        self.variable(initial)
    }

    /// A register that always holds this value.
    pub fn constant(&mut self, value: i64) -> Result<Register> {
        if let Some(&register) = self.constants.get(&value) {
            return Ok(register);
        }
        let register = self.register()?;
        self.machine.registers[register as usize] = value;
        self.is_constant[register as usize] = true;
        self.constants.insert(value, register);
        Ok(register)
    }

    /// The register's value, if it is a constant.
    pub fn known(&self, register: Register) -> Option<i64> {
        self.is_constant[register as usize].then(|| self.machine.get(register))
    }

    pub fn label(&mut self) -> Result<Label> {
        self.addresses.push(0)?;
        Ok(self.addresses.len() as Label - 1)
    }

    pub fn place(&mut self, label: Label) -> Result<()> {
        self.routine.push(Line::Label(label))
    }

    /// A new label, placed here.
    pub fn here(&mut self) -> Result<Label> {
        let label = self.label()?;
        self.place(label).map(|()| label)
    }

    pub fn emit(&mut self, op: Op) -> Result<()> {
        self.allocations += usize::from(op.allocates());
        self.routine.push(Line::Op(op, self.span))
    }

    /// Leaves room for [`fill`](Self::fill).
    pub fn blank(&mut self) -> Result<usize> {
        self.routine.push(Line::Blank)?;
        Ok(self.routine.len() - 1)
    }

    pub fn fill(&mut self, blank: usize, op: Op) {
        self.routine[blank] = Line::Op(op, self.span);
    }

    pub fn set(&mut self, to: Register, value: i64) -> Result<()> {
        let value = self.constant(value)?;
        self.emit(Op::Copy(to, value))
    }

    /// Copies a register that is not read again. If it was only just computed, that instruction
    /// writes to `to` instead.
    pub fn shift(&mut self, to: Register, from: Register, first_temporary: Register) -> Result<()> {
        if from >= first_temporary
            && let Some(Line::Op(op, _)) = self.routine.last_mut()
            && let Some(result) = op.result().filter(|result| **result == from)
        {
            *result = to;
            return Ok(());
        }
        self.emit(Op::Copy(to, from))
    }

    /// Takes back an `And` that has just computed a register which is not read again, and returns
    /// its operands.
    pub fn undo_and(
        &mut self,
        result: Register,
        first_temporary: Register,
    ) -> Option<[Register; 2]> {
        let &Line::Op(Op::And(to, a, b), _) = self.routine.last()? else { return None };
        (to == result && result >= first_temporary).then(|| self.routine.pop()).map(|_| [a, b])
    }

    /// The register that the next call of [`register`](Self::register) will give.
    pub fn next_register(&self) -> Register {
        self.is_constant.len() as Register
    }

    pub fn binary(&mut self, op: Binary, a: Register, b: Register) -> Result<Register> {
        self.compute(|to| op(to, a, b), [a, b])
    }

    pub fn apply(&mut self, function: Function, a: Register, b: Register) -> Result<Register> {
        self.compute(|to| Op::Apply(function, to, a, b), [a, b])
    }

    pub fn unary(&mut self, function: Function, a: Register) -> Result<Register> {
        self.apply(function, a, a)
    }

    /// An instruction on constants runs now. If it fails it is kept, since play may never reach it.
    fn compute(&mut self, op: impl Fn(Register) -> Op, reads: [Register; 2]) -> Result<Register> {
        let to = self.register()?;
        if !op(to).allocates() && reads.iter().all(|&read| self.known(read).is_some()) {
            self.machine.next = 0;
            match self.machine.run(&[op(to), Op::Done]) {
                Ok(_) => return self.constant(self.machine.get(to)),
                Err(error) if error.kind() != turnwise_core::ErrorKind::Rules => return Err(error),
                Err(_) => {}
            }
        }
        self.emit(op(to)).map(|()| to)
    }

    /// Ends the routine with its last instruction, adds it to the code, and returns its address.
    pub fn link(&mut self, last: Op) -> Result<Address> {
        self.emit(last)?;
        let start = self.code.len();
        for line in self.routine.iter() {
            match *line {
                Line::Op(op, span) => {
                    self.code.push(op)?;
                    self.spans.push(span)?;
                }
                Line::Label(label) => self.addresses[label as usize] = self.code.len() as Address,
                Line::Blank => {}
            }
        }
        for target in self.code[start..].iter_mut().filter_map(Op::target) {
            *target = self.addresses[*target as usize];
        }
        self.routine.truncate(0);
        Ok(start as Address)
    }
}
