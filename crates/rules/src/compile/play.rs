//! The routines that list a position's moves and tell whether the game is over.

use std::ops::Range;

use rustc_hash::FxHashMap;
use turnwise_core::Result;

use super::{Compiler, Global};
use crate::Parsed;
use crate::check::{Meaning, Type};
use crate::machine::{Address, Function, Op, Register};
use crate::program::{End, MoveFamily, NOTHING, Program, Spelling};
use crate::syntax::{Clause, EndRule, Expression, Id, MoveRule, Update, Verdict};

impl Compiler<'_> {
    pub(super) fn moves(&mut self, program: &mut Program) -> Result<()> {
        // For each way to spell a move: its number, and how many rules use it.
        let mut spellings = FxHashMap::default();
        for rule in self.syntax.moves() {
            let count = spellings.len() as u32;
            spellings.entry(self.spelling(rule)).or_insert((count, 0)).1 += 1;
        }
        let (one, done) = (self.asm.constant(1)?, self.asm.label()?);
        if self.facts.may_be_nothing {
            self.asm.emit(Op::JumpIfUnequal(self.player, one, done))?;
        }
        for rule in self.syntax.moves() {
            let spelling = self.spelling(rule);
            let (number, users) = spellings[&spelling];
            if number as usize == program.spellings.len() {
                program.spellings.push(spelling);
            }
            self.over_clauses(&rule.clauses, |compiler, distinct| {
                let family = compiler.family(rule, number, !distinct || users > 1, program)?;
                program.families.push(family);
                compiler.asm.emit(Op::Yield(program.families.len() as u32 - 1))
            })?;
        }
        self.asm.place(done)?;
        program.moves = self.asm.link(Op::Done)?;
        Ok(())
    }

    fn spelling(&self, rule: &MoveRule) -> Spelling {
        let values = for_names(&rule.clauses).map(|name| self.facts.type_of(name)).collect();
        Spelling { name: self.source.at(rule.name).into(), values }
    }

    fn family(
        &mut self,
        rule: &MoveRule,
        spelling: u32,
        may_repeat: bool,
        program: &mut Program,
    ) -> Result<MoveFamily> {
        // Parts that vary in number are yielded one by one, before the move itself.
        for part in rule.parts.iter().filter(|_| rule.has_each()) {
            self.over_clauses(&part.clauses(), |compiler, _| {
                let sources = compiler.sources(&part.updates, program)?;
                program.families.push(MoveFamily {
                    sources,
                    is_part: true,
                    ..MoveFamily::default()
                });
                compiler.asm.emit(Op::Yield(program.families.len() as u32 - 1))
            })?;
        }
        let (first_source, zero) = (program.sources.len(), self.asm.constant(0)?);
        let parts = if rule.has_each() { &[][..] } else { &rule.parts };
        parts.iter().try_for_each(|part| self.sources(&part.updates, program).map(drop))?;
        if rule.has_each() {
            self.nothing(program)?;
        }
        let score = rule.score.map_or(Ok(zero), |score| self.score(score))?;
        let again = rule.again.map_or(Ok(zero), |again| self.value(again))?;
        if self.facts.needs_turn {
            // Such a game does not split, and its last field is the turn.
            let last = program.sources.len() - 1;
            program.sources[last] = self.next_player(again)?;
        }
        let values: Vec<_> = for_names(&rule.clauses).map(|name| self.locals[&name.0]).collect();
        let inline_values = (program.spellings[spelling as usize].is_inline())
            .then(|| std::array::from_fn(|place| *values.get(place).unwrap_or(&zero)));
        let sources = first_source..first_source + program.fields.len();
        let (parts, name) = (parts.len(), rule.name);
        Ok(MoveFamily {
            spelling,
            values,
            inline_values,
            sources,
            pair: None,
            parts,
            score,
            again,
            may_repeat,
            is_part: false,
            name,
        })
    }

    /// Adds where to find each field after these updates.
    fn sources(&mut self, updates: &[Update], program: &mut Program) -> Result<Range<usize>> {
        let (first, changed) = (program.sources.len(), self.updates(updates)?);
        for field in &program.fields {
            program.sources.push(*changed.get(&field.register).unwrap_or(&field.register))?;
        }
        Ok(first..program.sources.len())
    }

    /// The same, for what is left when there is no part. As a handle, 0 is the empty list.
    pub(super) fn nothing(&mut self, program: &mut Program) -> Result<()> {
        for field in &program.fields {
            program.sources.push(self.asm.constant(if field.place.is_some() {
                0
            } else {
                NOTHING
            })?)?;
        }
        Ok(())
    }

    /// What the mover gains: in a game of one total, the minimiser loses the score.
    fn score(&mut self, id: Id) -> Result<Register> {
        let score = self.value(id)?;
        let Some((maximiser, _)) = self.syntax.maximiser() else { return Ok(score) };
        let (gain, done) = (self.asm.variable(score)?, self.asm.label()?);
        let (maximiser, zero) = (self.asm.constant(maximiser as i64 + 1)?, self.asm.constant(0)?);
        self.asm.span = self.syntax[id].span;
        self.asm.emit(Op::JumpIfEqual(self.player, maximiser, done))?;
        self.asm.emit(Op::Subtract(gain, zero, score))?;
        self.asm.place(done).map(|()| gain)
    }

    fn next_player(&mut self, again: Register) -> Result<Register> {
        let (one, three) = (self.asm.constant(1)?, self.asm.constant(3)?);
        let passes = self.asm.binary(Op::Xor, again, one)?;
        let flip = self.asm.binary(Op::Multiply, passes, three)?;
        self.asm.binary(Op::Xor, self.player, flip)
    }

    /// For the register of each field that changes, the register of its new value.
    fn updates(&mut self, updates: &[Update]) -> Result<FxHashMap<Register, Register>> {
        let mut changed = FxHashMap::default();
        let mut items_set = Vec::new();
        for &Update { target, index, value, place } in updates {
            let Some(Meaning::Global(state)) = self.facts.meaning(target) else { continue };
            let Global::Value(field) = self.globals[&state] else { continue };
            self.asm.span = place;
            let Some(index) = index else {
                changed.insert(field, self.built(value)?);
                continue;
            };
            let (index, item) = (self.value(index)?, self.value(value)?);
            let list = match changed.get(&field) {
                Some(&copy) => copy,
                None => self.asm.unary(Function::Copied, field)?,
            };
            changed.insert(field, list);
            self.asm.emit(Op::Set { list, index, item })?;
            items_set.push((Op::Confirm { list, index, item }, place));
        }
        items_set.pop();
        for (confirm, place) in items_set {
            self.asm.span = place;
            self.asm.emit(confirm)?;
        }
        Ok(changed)
    }

    /// The value, and not as a range.
    pub(super) fn built(&mut self, id: Id) -> Result<Register> {
        use Expression::{Arithmetic, Comprehension, List};
        let value = self.value(id)?;
        match self.syntax[id].expression {
            List(_) | Comprehension(..) | Arithmetic(..) => Ok(value),
            _ if self.facts.type_of(id).is_list() => self.asm.unary(Function::Built, value),
            _ => Ok(value),
        }
    }

    pub(super) fn ends(&mut self, rules: &Parsed, program: &mut Program) -> Result<()> {
        let [before_moves, when_stuck] = &rules.ends_in_turn();
        program.when_stuck = self.verdicts(when_stuck, program)?;
        if !before_moves.is_empty()
            && self.facts.reads.iter().flatten().any(|&r| r == Meaning::Stuck)
        {
            self.stuck = Some(self.routine(true, Type::TRUTH, Self::is_stuck)?);
        }
        program.ending = self.verdicts(before_moves, program)?;
        Ok(())
    }

    fn is_stuck(&mut self, result: Register) -> Result<()> {
        let found = self.asm.label()?;
        self.asm.set(result, 0)?;
        for rule in self.syntax.moves() {
            self.over_clauses(&rule.clauses, |compiler, _| compiler.asm.emit(Op::Jump(found)))?;
        }
        self.asm.set(result, 1)?;
        self.asm.place(found)
    }

    fn verdicts(&mut self, rules: &[&EndRule], program: &mut Program) -> Result<Option<Address>> {
        for rule in rules {
            self.over_clauses(&[Clause::If(rule.condition)], |compiler, _| {
                program.ends.push(match rule.verdict {
                    Verdict::Outcome(outcome) => End::Outcome(outcome),
                    Verdict::Winner(winner) => End::Winner { winner, turn: compiler.player },
                    Verdict::Score(own, other) => End::Score(
                        compiler.score(own)?,
                        other.map(|other| compiler.value(other)).transpose()?,
                    ),
                });
                compiler.asm.emit(Op::Yield(program.ends.len() as u32 - 1))
            })?;
        }
        (!rules.is_empty()).then(|| self.asm.link(Op::Done)).transpose()
    }
}

pub(super) fn for_names(clauses: &[Clause]) -> impl Iterator<Item = Id> {
    clauses.iter().filter_map(|clause| match *clause {
        Clause::For { name, .. } => Some(name),
        _ => None,
    })
}
