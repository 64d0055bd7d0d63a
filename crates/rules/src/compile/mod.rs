//! Turns checked rules and their inputs into code for the machine.
//!
//! The inputs are known by now, so all that does not depend on the position is worked out here.

mod assembler;
mod calculator;
mod conditions;
mod expression;
mod lists;
mod loops;
mod output;
mod play;

use assembler::{Assembler, Label};
pub(super) use calculator::Calculator;
use rustc_hash::FxHashMap;
use turnwise_core::{Budget, ErrorKind, Result};

use crate::check::{Facts, Meaning, Type};
use crate::inputs::{Given, InputValue};
use crate::machine::{EPOCH, Machine, Op, Register};
use crate::program::{Field, Output, Program};
use crate::source::Source;
use crate::syntax::{Clause, Declaration, Each, Id, Role, Statement, Syntax};
use crate::{Parsed, Use, machine::Function};

/// What a declared name compiles to.
#[derive(Clone, Copy)]
enum Global {
    Value(Register),
    Routine(Routine),
}

#[derive(Clone, Copy)]
struct Routine {
    entry: Label,
    back: Register,
    result: Register,
    /// For one with no parameters: the epoch in which it last ran.
    ran_in: Option<Register>,
    allocates: bool,
}

struct Compiler<'a> {
    source: &'a Source,
    syntax: &'a Syntax,
    facts: &'a Facts,
    budget: &'a Budget,
    asm: Assembler,
    /// By the place of the statement.
    globals: FxHashMap<usize, Global>,
    /// By the node that introduces the name.
    locals: FxHashMap<u32, Register>,
    loops: Vec<loops::Loop>,
    /// Whether lists made in the loops being opened outlive their turn.
    keeps_lists: bool,
    player: Register,
    case: Register,
    outputs: Vec<Output>,
    /// Absent where it is known to be true.
    stuck: Option<Routine>,
}

/// `given` holds inputs by the place of their statement. Those that are `varying` may be changed
/// from one start to the next, so nothing that reads them is a constant.
pub(super) fn compile(
    rules: &Parsed,
    given: &Given<'_>,
    varying: &[usize],
    budget: &Budget,
) -> Result<(Program, Machine)> {
    let (Parsed { syntax, facts, .. }, mut compiler) = (rules, Compiler::new(rules, budget)?);
    let mut program =
        Program { player: compiler.player, case: compiler.case, ..Program::new(budget) };
    let mut supplied = FxHashMap::default();
    for (place, _) in syntax.declarations() {
        if let Some(value) = given.get(&place) {
            let is_varying = varying.contains(&place);
            let register =
                if is_varying { compiler.asm.register() } else { compiler.input(value) }?;
            program.varying.extend(is_varying.then_some((place, register)));
            supplied.insert(place, register);
        }
    }

    let needed = rules.statements_read(Use::Any, |place| given.contains_key(&place));
    // For each statement, whether it is a constant.
    let mut fixed = Vec::new();
    for (place, statement) in syntax.statements.iter().enumerate() {
        let reads = if supplied.contains_key(&place) { &[][..] } else { &facts.reads[place] };
        let is_state = matches!(statement, Statement::Declare(d) if d.role == Role::State);
        let is_fixed = |read: &Meaning| matches!(*read, Meaning::Global(earlier) if fixed[earlier]);
        fixed.push(!is_state && !varying.contains(&place) && reads.iter().all(is_fixed));
        if let Statement::Declare(declaration) = statement {
            let global = match (supplied.get(&place), declaration.value) {
                _ if is_state => Global::Value(compiler.asm.register()?),
                (Some(&register), _) => Global::Value(register),
                (None, Some(body)) => {
                    compiler.helper(declaration, body, fixed[place] && needed[place])?
                }
                (None, None) => unreachable!("an input with no default has been given"),
            };
            if let Global::Value(register) = global {
                program.constants.extend(compiler.asm.known(register).map(|value| (place, value)));
            }
            compiler.globals.insert(place, global);
        }
    }

    let mut carried = rules.statements_read(Use::Play, |place| given.contains_key(&place));
    (0..).zip(&mut carried).for_each(|(place, is_read)| *is_read &= varying.contains(&place));
    compiler.start(&supplied, &carried, &mut program)?;
    compiler.moves(&mut program)?;
    compiler.ends(rules, &mut program)?;
    compiler.outputs(&mut program)?;
    let Assembler { code, spans, machine, .. } = compiler.asm;
    Ok((Program { code, spans, ..program }, machine))
}

impl<'a> Compiler<'a> {
    fn new(Parsed { source, syntax, facts, .. }: &'a Parsed, budget: &'a Budget) -> Result<Self> {
        let mut asm = Assembler::new(budget)?;
        Ok(Self {
            source,
            syntax,
            facts,
            budget,
            player: asm.register()?,
            case: asm.register()?,
            outputs: Vec::new(),
            asm,
            globals: FxHashMap::default(),
            locals: FxHashMap::default(),
            loops: Vec::new(),
            keeps_lists: false,
            stuck: None,
        })
    }

    fn input(&mut self, value: &InputValue) -> Result<Register> {
        let value = self.asm.machine.heap.input(value)?;
        self.frozen(value)
    }

    /// A constant that may be the handle of a list just made.
    fn frozen(&mut self, value: i64) -> Result<Register> {
        self.asm.machine.heap.freeze(self.budget)?;
        self.asm.constant(value)
    }

    fn helper(&mut self, declaration: &Declaration, body: Id, is_fixed: bool) -> Result<Global> {
        let parameters = declaration.parameters.as_deref().unwrap_or_default();
        for parameter in parameters {
            self.locals.insert(parameter.0, self.asm.register()?);
        }
        let found = self.facts.type_of(body);
        let routine = self.routine(parameters.is_empty(), found, |c, to| c.value_into(to, body))?;
        if !is_fixed || !parameters.is_empty() {
            return Ok(Global::Routine(routine));
        }
        self.call(routine)?;
        self.asm.machine.next = self.asm.link(Op::Done)?;
        let Assembler { machine, code, .. } = &mut self.asm;
        match machine.run(code) {
            Ok(_) => {
                let value = machine.get(routine.result);
                if !found.is_list() {
                    machine.reset();
                }
                self.frozen(value).map(Global::Value)
            }
            // It is an error only if play comes to need it.
            Err(error) if matches!(error.kind(), ErrorKind::Rules | ErrorKind::Memory) => {
                machine.reset();
                machine.heap = machine.heap.fork(self.budget);
                Ok(Global::Routine(routine))
            }
            Err(error) => Err(error),
        }
    }

    /// `body` must leave its result in the register that it is given.
    fn routine(
        &mut self,
        once: bool,
        result_type: Type,
        body: impl FnOnce(&mut Self, Register) -> Result<()>,
    ) -> Result<Routine> {
        let (back, result) = (self.asm.register()?, self.asm.register()?);
        let (entry, allocations) = (self.asm.here()?, self.asm.allocations);
        body(self, result)?;
        let ran_in = once.then(|| self.asm.variable(EPOCH)).transpose()?;
        if once && result_type.is_list() {
            self.asm.emit(Op::Pin)?;
        }
        self.asm.link(Op::Return(back))?;
        Ok(Routine { entry, back, result, ran_in, allocates: self.asm.allocations > allocations })
    }

    fn call(&mut self, routine: Routine) -> Result<Register> {
        let Routine { entry, back, result, ran_in, allocates } = routine;
        self.asm.allocations += usize::from(allocates);
        let Some(ran_in) = ran_in else {
            self.asm.emit(Op::Call(back, entry))?;
            // The next call will overwrite it.
            return self.asm.variable(result);
        };
        let known = self.asm.label()?;
        self.asm.emit(Op::JumpIfEqual(ran_in, EPOCH, known))?;
        self.asm.emit(Op::Call(back, entry))?;
        self.asm.place(known).map(|()| result)
    }

    /// Lists the fields of a position, and writes the routine that sets them for the start.
    /// `carried` marks the inputs that differ between starts and that play reads.
    fn start(
        &mut self,
        supplied: &FxHashMap<usize, Register>,
        carried: &[bool],
        program: &mut Program,
    ) -> Result<()> {
        self.asm.set(self.player, 1)?;
        let parts =
            self.syntax.starting_parts().map(|Each { name, list }| Clause::For { name, list });
        self.over_clauses(parts.as_slice(), |compiler, _| {
            let one = compiler.asm.constant(1)?;
            compiler.asm.emit(Op::Add(EPOCH, EPOCH, one))?;
            compiler.fields(supplied, carried, program)?;
            compiler.asm.emit(Op::Yield(0))
        })?;
        program.start = self.asm.link(Op::Done)?;
        program.nothing = program.sources.len();
        self.nothing(program)
    }

    fn fields(
        &mut self,
        supplied: &FxHashMap<usize, Register>,
        carried: &[bool],
        program: &mut Program,
    ) -> Result<()> {
        for (place, declaration) in self.syntax.declarations() {
            if declaration.role != Role::State && !carried[place] {
                continue;
            }
            let (register, holds) = (self.global(place)?, self.facts.declared[place]);
            let mut value = match (supplied.get(&place), declaration.value) {
                (None, Some(start)) => self.value(start)?,
                _ => supplied[&place],
            };
            if holds.is_list() {
                value = self.asm.unary(Function::Built, value)?;
            }
            self.asm.emit(Op::Copy(register, value))?;
            let name = self.source.at(declaration.name).into();
            program.fields.push(Field { name, place: Some(place), holds, register });
        }
        if self.facts.needs_turn || self.facts.may_be_nothing {
            let is_taken = program.fields.iter().any(|field| field.name == "player");
            let name = if is_taken { "player to move" } else { "player" };
            let turn = Field {
                name: name.into(),
                place: None,
                holds: Type::NUMBER,
                register: self.player,
            };
            program.fields.push(turn);
        }
        Ok(())
    }

    fn global(&mut self, place: usize) -> Result<Register> {
        match self.globals[&place] {
            Global::Value(register) => Ok(register),
            Global::Routine(routine) => self.call(routine),
        }
    }
}
