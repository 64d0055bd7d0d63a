//! Works out lengths, ranges and conditions while the inputs that they read are still arriving.

use rustc_hash::FxHashMap;
use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, ErrorKind, Result};

use super::{Compiler, Global};
use crate::machine::{Address, ListHeap, Machine, Op, Register};
use crate::source::{Diagnostic, Span};
use crate::syntax::{Declaration, Id, Length, Role, Statement};
use crate::{InputValue, Rules};

pub(crate) struct Calculator {
    rules: Rules,
    machine: Machine,
    code: MeteredVec<Op>,
    spans: MeteredVec<Span>,
    /// For each input's statement: the registers of its value, and of whether that is given.
    inputs: FxHashMap<usize, [Register; 2]>,
    /// For each node that can be asked for: its routine, and where that leaves the value.
    routines: FxHashMap<u32, (Address, Register)>,
}

impl Calculator {
    pub fn new(rules: &Rules, budget: &Budget) -> Result<Self> {
        Self::asked(rules, None, budget)
    }

    /// The same, and the body of this helper can be asked for too.
    pub fn asked(rules: &Rules, helper: Option<Id>, budget: &Budget) -> Result<Self> {
        let mut compiler = Compiler::new(&rules.0, budget)?;
        let (mut inputs, mut routines) = (FxHashMap::default(), FxHashMap::default());
        for (place, statement) in rules.0.syntax.statements.iter().enumerate() {
            let asked =
                match statement {
                    Statement::Assume(condition) | Statement::Until(condition) => vec![*condition],
                    Statement::Declare(declaration) => {
                        let registers = [compiler.asm.register()?, compiler.asm.register()?];
                        let global = compiler.awaited(declaration, registers)?;
                        compiler.globals.insert(place, global);
                        inputs.extend(declaration.is_input().then_some((place, registers)));
                        let stated = |length: &Length| {
                            if let Length::Stated(id) = *length { Some(id) } else { None }
                        };
                        declaration
                            .form
                            .lengths
                            .iter()
                            .filter_map(stated)
                            .chain(declaration.form.allowed)
                            .chain(helper.filter(|body| {
                                declaration.value.is_some_and(|own| own.0 == body.0)
                            }))
                            .collect()
                    }
                    _ => Vec::new(),
                };
            for id in asked {
                let value = compiler.value(id)?;
                routines.insert(id.0, (compiler.asm.link(Op::Done)?, value));
            }
        }
        let asm = compiler.asm;
        Ok(Self {
            rules: rules.clone(),
            machine: asm.machine,
            code: asm.code,
            spans: asm.spans,
            inputs,
            routines,
        })
    }

    /// Forgets every input.
    pub fn clear(&mut self) {
        self.machine.reset();
        self.inputs
            .values()
            .for_each(|&[_, is_given]| self.machine.registers[is_given as usize] = 0);
    }

    pub fn give(&mut self, place: usize, value: &InputValue) -> Result<()> {
        let [register, is_given] = self.inputs[&place];
        self.machine.registers[is_given as usize] = 1;
        self.machine.load(register, value)
    }

    /// A number, or the handle of a list in the heap.
    pub fn value(&mut self, id: Id) -> Result<(i64, &ListHeap)> {
        let (routine, register) = self.routines[&id.0];
        self.machine.heap.release(0);
        self.machine.next = routine;
        match self.machine.run(&self.code) {
            Err(error) if error.kind() == ErrorKind::Rules => {
                let problem =
                    Diagnostic::new(self.spans[self.machine.next as usize - 1], error.to_string());
                Err(self.rules.0.source.error(problem.label("with the inputs given")))
            }
            outcome => outcome.map(|_| (self.machine.get(register), &self.machine.heap)),
        }
    }
}

impl Compiler<'_> {
    /// A name whose value may be given later, in the first register, as the second will say.
    fn awaited(
        &mut self,
        declaration: &Declaration,
        [value, is_given]: [Register; 2],
    ) -> Result<Global> {
        match (declaration.role, declaration.value) {
            (Role::Helper, Some(body)) => self.helper(declaration, body, false),
            (Role::Input, Some(default)) => {
                let choose = |compiler: &mut Self, result| {
                    let done = compiler.asm.label()?;
                    compiler.asm.emit(Op::Copy(result, value))?;
                    compiler.jump_on(is_given, true, done)?;
                    compiler.value_into(result, default)?;
                    compiler.asm.place(done)
                };
                let routine = self.routine(true, self.facts.type_of(default), choose)?;
                Ok(Global::Routine(routine))
            }
            // A state with a start of its own is never read here.
            _ => Ok(Global::Value(value)),
        }
    }
}
