//! Turns checked rules into a program that solves them, for people to read.
//!
//! `expression` and `lists` lower what the file says, and `moves` lists a position's moves. `value`
//! is the recurrence, on some `Scale`. `proof` tries to show that the positions fit an array and an
//! order, and `methods` then writes top-down and bottom-up. `input` and `output` are the two ends.

mod expression;
mod input;
mod linear;
mod lists;
mod methods;
mod moves;
mod names;
mod output;
mod proof;
mod reachable;
mod value;

use names::Names;
use proof::Proof;
use rustc_hash::FxHashMap;
use turnwise_codegen::tree::{Block, Expr, Function, Program, Statement, Type};
use turnwise_codegen::{Language, apply, tidy};
use turnwise_core::{Error, Player, Result};
use value::Scale;

use crate::check::{Meaning, Query};
use crate::recurrence::Recurrence;
use crate::syntax::{Declaration, Expression, Role};
use crate::{Parsed, Rules};

/// A larger file would make no program that anyone could read.
const MOST_NODES: usize = 3000;

/// What the program is to be.
pub struct Brief {
    pub language: Language,
    /// Whether it has top-down, and bottom-up.
    pub methods: [bool; 2],
    /// What it prints, in place of the file's `print`.
    pub answer: Option<Query>,
    /// Whether a result is printed as `first`, `second` or `draw`.
    pub names_winner: bool,
    pub ties: Option<Player>,
    pub misere: bool,
    pub counted: bool,
    pub cases: bool,
}

struct Lowering<'a> {
    rules: &'a Rules,
    file: &'a Parsed,
    brief: &'a Brief,
    names: Names,
    /// For each statement, the variable or the function that it declares.
    globals: FxHashMap<usize, Expr>,
    /// For each node that names a local.
    locals: FxHashMap<u32, Expr>,
    /// For each list of numbers that never changes, its running sums.
    sums: FxHashMap<String, Expr>,
    /// What never changes in play, by the place of its statement.
    constants: Vec<(usize, Statement)>,
    /// A position, with the player last if that matters.
    state: Vec<Expr>,
    /// Whatever a function may read without naming it.
    shared: Vec<Expr>,
    functions: Vec<Function>,
    proof: Proof,
    /// These two are of the method that is being written.
    scale: Scale,
    way: methods::Way,
}

fn player() -> Expr {
    Expr::name("player", Type::Int)
}

fn holds(of: super::check::Type) -> Type {
    (0..of.depth)
        .fold(if of.holds_truths() { Type::Bool } else { Type::Int }, |item, _| item.list())
}

fn unwritable(rules: &Rules, why: &str) -> Error {
    Error::usage(format!("no program can be written for {}: {why}", rules.name()))
}

impl Rules {
    pub fn lowered(&self, brief: &Brief) -> Result<Program> {
        let file = &*self.0;
        let is_odd = |node: &super::syntax::Node| matches!(node.expression, Expression::Character(code) if !(32..127).contains(&code));
        if file.syntax.nodes.len() > MOST_NODES || file.syntax.statements.len() > MOST_NODES {
            return Err(unwritable(self, "it has over 3,000 terms; give long lists as inputs"));
        } else if file.syntax.nodes.iter().any(is_odd) {
            return Err(unwritable(self, "it has a character that is not plain ASCII"));
        } else if brief.misere && self.splits() {
            return Err(unwritable(self, "under ‹misere› the parts of a game do not add"));
        }
        let mut lowering = Lowering {
            rules: self,
            file,
            brief,
            names: Names::new(brief.language),
            globals: FxHashMap::default(),
            locals: FxHashMap::default(),
            sums: FxHashMap::default(),
            constants: Vec::new(),
            state: Vec::new(),
            shared: Vec::new(),
            functions: Vec::new(),
            proof: Proof::of(self),
            scale: Scale::Wins,
            way: methods::Way::Recursion,
        };
        lowering.declare_all();
        let costs = lowering.methods();
        lowering.answer_input()?;
        let mut program =
            Program { heading: lowering.heading(&costs), functions: lowering.functions };
        tidy(&mut program, &lowering.shared, &["game_topdown", "game_bottomup", "answer_input"]);
        match program
            .functions
            .iter()
            .any(|function| function.name == "answer_input" && !function.parameters.is_empty())
        {
            true => Err(unwritable(
                self,
                "its `print` reads a state that is several parts at the start",
            )),
            false => Ok(program),
        }
    }
}

impl Parsed {
    /// Whether a statement reads, at any remove, something that passes this test.
    fn leads_to(&self, place: usize, test: impl Fn(Meaning) -> bool) -> bool {
        let is_state = |at: usize| {
            at != place && self.syntax.declaration(at).is_some_and(|one| one.role == Role::State)
        };
        let is_read = self.facts.read_from(|at| at == place, is_state);
        self.facts
            .reads
            .iter()
            .enumerate()
            .any(|(at, reads)| is_read[at] && !is_state(at) && reads.iter().any(|&read| test(read)))
    }

    /// Whether a statement is a helper with one value for the whole game.
    fn is_constant(&self, place: usize) -> bool {
        let varies = |read| match read {
            Meaning::Global(at) => {
                self.syntax.declaration(at).is_some_and(|one| one.role == Role::State)
            }
            Meaning::Local(_) | Meaning::Builtin(_) => false,
            _ => true,
        };
        let is_plain = |one: &Declaration| {
            one.role == Role::Helper && one.parameters.as_ref().is_none_or(Vec::is_empty)
        };
        self.syntax.declaration(place).is_some_and(is_plain) && !self.leads_to(place, varies)
    }

    fn asks_in(&self, place: usize) -> bool {
        self.leads_to(place, |read| matches!(read, Meaning::Query(_)))
    }
}

impl Lowering<'_> {
    fn declare_all(&mut self) {
        let file = self.file;
        for (place, declaration) in file.syntax.declarations() {
            let variable = Expr::name(
                &self.names.global(file.source.at(declaration.name)),
                holds(file.facts.declared[place]),
            );
            if declaration.role == Role::State {
                self.state.push(variable.clone());
            } else if declaration.role == Role::Input || file.is_constant(place) {
                self.shared.push(variable.clone());
                if variable.holds == Type::Int.list() {
                    let sums = Expr::name(
                        &self.names.global(&format!("{}_sums", variable.head())),
                        Type::Int.list(),
                    );
                    self.shared.push(sums.clone());
                    self.sums.insert(variable.head().into(), sums);
                }
            }
            self.globals.insert(place, variable);
        }
        // A game with no state is one position.
        self.state.extend((file.facts.needs_turn || self.state.is_empty()).then(player));
        for prefix in ["last", "all", "start", "next"] {
            self.state
                .iter()
                .for_each(|variable| self.names.keep(&format!("{prefix}_{}", variable.head())));
        }
        self.shared
            .extend(self.state.iter().cloned().chain([Expr::name("case_number", Type::Int)]));
        self.shared.extend((!self.state.contains(&player())).then(player));
        for (place, declaration) in
            file.syntax.declarations().filter(|&(place, _)| !file.asks_in(place))
        {
            self.define(place, declaration);
        }
    }

    /// Writes a helper as a function, or as a constant that is worked out once.
    fn define(&mut self, place: usize, declaration: &Declaration) {
        let variable = self.globals[&place].clone();
        if let (Role::Helper, Some(body)) = (declaration.role, declaration.value) {
            let mut function =
                self.function(variable.head(), variable.holds.clone(), |this, parameters, out| {
                    parameters.extend(
                        declaration.parameters.iter().flatten().map(|&name| this.local(name)),
                    );
                    let value = this.value(body, out);
                    out.push(Statement::Return(value));
                });
            if self.file.is_constant(place) {
                function.name = self.names.global(&format!("find_{}", variable.head()));
                let value = match &function.body[..] {
                    [Statement::Return(value)] => value.clone(),
                    _ => Expr::call(&function.name, Vec::new(), variable.holds.clone()),
                };
                self.constants.push((place, Statement::Let(variable.clone(), Some(value))));
            }
            self.functions.push(function);
        }
        if let Some(sums) = self.sums.get(variable.head()) {
            self.constants.push((
                place,
                Statement::Let(sums.clone(), Some(apply("prefix_sums", vec![variable]))),
            ));
        }
    }

    /// `write` adds the parameters and the body, in a scope of their own.
    fn function(
        &mut self,
        name: &str,
        returns: Type,
        write: impl FnOnce(&mut Self, &mut Vec<Expr>, &mut Block),
    ) -> Function {
        let (outer, mut parameters, mut body) =
            (std::mem::take(&mut self.names.locals), Vec::new(), Vec::new());
        write(self, &mut parameters, &mut body);
        self.names.locals = outer;
        Function::new(name, parameters, returns, body)
    }

    /// A block whose names end with it.
    fn block(&mut self, write: impl FnOnce(&mut Self, &mut Block)) -> Block {
        let (outer, mut block) = (self.names.locals.len(), Vec::new());
        write(self, &mut block);
        self.names.locals.truncate(outer);
        block
    }

    /// Gives a value a new name.
    fn bind(&mut self, name: &str, value: Expr, out: &mut Block) -> Expr {
        let variable = Expr::name(&self.names.local(name), value.holds.clone());
        out.push(Statement::Let(variable.clone(), Some(value)));
        variable
    }

    fn heading(&self, costs: &[String]) -> Vec<String> {
        let state = self.file.syntax.declarations().filter(|(_, one)| one.role == Role::State);
        let fields = Vec::from_iter(
            state
                .map(|(_, one)| self.file.source.at(one.name))
                .chain(self.file.facts.needs_turn.then_some("player")),
        );
        let (function, meaning) = self.plain_scale().meaning();
        let writer = Recurrence::of(self.file, function, &fields);
        let wrapped =
            |text: &str| Vec::from_iter(textwrap::wrap(text, 92).into_iter().map(String::from));
        let indented = |line: &str| format!("  {line}");
        let code = self
            .rules
            .text()
            .lines()
            .map(super::without_comment)
            .filter(|line| !line.trim().is_empty());
        [
            wrapped(&format!(
                "Solves {}. {}",
                self.rules.name().rsplit('/').next().unwrap_or_default(),
                // A program's comments are plain ASCII.
                turnwise_core::words::described_play(&self.rules.description(), self.brief.misere)
                    .replace('è', "e")
            )),
            ["Rules:".into()].into_iter().chain(code.map(indented)).collect(),
            wrapped(&format!("Subproblem: {} is {meaning}.", writer.entry(&[], None))),
            ["Recurrence:".into()]
                .into_iter()
                .chain(writer.lines(self.brief.misere).iter().map(|line| indented(line)))
                .collect(),
            costs.iter().flat_map(|cost| wrapped(cost)).collect(),
        ]
        .join(&String::new())
    }
}
