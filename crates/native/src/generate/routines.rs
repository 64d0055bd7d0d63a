//! The two routines: one lists a position's moves, and one only tells whether a rule ends the game.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, types};
use cranelift_frontend::Variable;
use turnwise_core::solve::ValueKind;
use turnwise_core::solve::tree::{PLUS, SCORE_BOUND};
use turnwise_language::{Clause, End, Id, Interval, Move, Role, Verdict, loop_names};

use super::lists::Datum;
use super::writer::{ANY, Label, Number, Pure, TRUTH};
use super::{Generated, Generator};
use crate::code::{Context, status};
use crate::table::Coding;

/// Where a routine's moves go.
struct Outlet {
    /// The addresses of the first edge, of the next, and of the end of their room.
    first: Number,
    next: Variable,
    end: Number,
    /// Where to go when the room is used up.
    cut: Label,
    /// The best of the moves that were looked up; and −1, once one of those was seen to lose.
    best: Variable,
    worst: Variable,
    looked_up: Option<(ValueKind, Coding)>,
}

impl Generator<'_, '_> {
    pub fn write_ending(&mut self) -> Generated {
        let (before_moves, _) = self.program.ends_in_turn();
        self.prepare_helpers(self.program.ends.iter().flat_map(End::expressions))?;
        self.verdicts(before_moves)?;
        self.leave(1.into(), status::LISTED, 0.into(), 0.into());
        Ok(())
    }

    /// With `looked_up`, a move to a position whose value is in the array is counted, and not listed.
    pub fn write_moves(
        &mut self,
        [first, room]: [Number; 2],
        looked_up: Option<(ValueKind, Coding)>,
    ) -> Generated {
        let (before_moves, when_stuck) = self.program.ends_in_turn();
        self.prepare_helpers(self.program.ends.iter().flat_map(End::expressions))?;
        self.verdicts(before_moves)?;
        if self.program.may_be_nothing {
            let is_nothing = self.code.compare(IntCC::NotEqual, self.player, 1);
            self.leave(is_nothing, status::OVER, (-1).into(), 0.into());
        }
        self.prepare_helpers(self.program.moves.iter().flat_map(Move::expressions))?;
        let bytes = self.code.multiply(room, self.edge_bytes());
        let [next, best, worst] =
            [first, i64::MIN.into(), i64::MIN.into()].map(|initial| self.code.variable(initial));
        let (end, cut) = (self.code.add(first, bytes), self.code.label());
        let outlet = Outlet { first, next, end, cut, best, worst, looked_up };
        if looked_up.is_some() {
            // Read once here, they are known in every loop.
            self.context_field(offset_of!(Context, cells));
            self.context_field(offset_of!(Context, mask));
        }
        let is_cut = self.code.variable(status::CUT.into());
        for (number, rule) in self.program.moves.iter().enumerate() {
            self.over_clauses(&rule.clauses, &mut |this| this.write_move(number, rule, &outlet))?;
        }
        self.code.set(is_cut, status::LISTED.into());
        self.code.place(cut);
        let end = self.code.get(next, ANY);
        let (count, status) = (self.count_before(end, &outlet), self.code.get(is_cut, TRUTH));
        let [best, worst] = [best, worst].map(|variable| self.code.get(variable, ANY));
        let best = self.code.extreme(Pure::Max, best, worst);
        let has_best = self.code.compare(IntCC::NotEqual, best, i64::MIN);
        let listed = self.code.bitwise(Pure::Or, count, status);
        let has_moves = self.code.bitwise(Pure::Or, has_best, listed);
        let fuel = self.code.get(self.fuel, ANY);
        self.code.branch(has_moves, self.exit, &[status, best, count, fuel]);

        self.is_stuck = true;
        self.verdicts(when_stuck)?;
        let sign = if self.program.kind.has_scores() && !self.game.misere {
            0
        } else if self.game.misere {
            1
        } else {
            -1
        };
        self.leave(1.into(), status::OVER, sign.into(), 0.into());
        Ok(())
    }

    fn edge_bytes(&self) -> i64 {
        8 + 8 * self.packing.words as i64
    }

    /// How many edges lie before this address.
    fn count_before(&mut self, edge: Number, outlet: &Outlet) -> Number {
        let bytes = self.code.subtract(edge, outlet.first).within(Interval::up_to(1 << 29));
        self.code.divide(bytes, self.edge_bytes().into())[0]
    }

    pub fn context_field(&mut self, offset: usize) -> Number {
        self.code.pure(Pure::Load, self.context, (offset as i64).into(), ANY)
    }

    fn leave(&mut self, condition: Number, status: i64, value: Number, count: Number) {
        let fuel = self.code.get(self.fuel, ANY);
        self.code.branch(condition, self.exit, &[status.into(), value, count, fuel]);
    }

    /// Works out once the helpers with no parameters that these expressions may read. A failure in
    /// one counts only where it is read.
    fn prepare_helpers(&mut self, readers: impl Iterator<Item = Id>) -> Generated {
        let is_read = self.program.reads(readers, |place| self.is_ready(place));
        for (place, helper) in self.program.globals.iter().enumerate() {
            if is_read[place] && helper.parameters.is_empty() && !self.is_ready(place) {
                let has_failed = self.code.variable(0.into());
                self.code.deferred = Some(has_failed);
                let guards = self.code.deferred_guards;
                let datum = self.global(place, Vec::new())?;
                self.code.deferred = None;
                let range = Interval::up_to(i64::from(self.code.deferred_guards > guards));
                self.globals.insert(place, (datum, self.code.get(has_failed, range)));
                self.weights.fill(None);
            }
        }
        Ok(())
    }

    /// Whether a name's value is at hand.
    pub fn is_ready(&self, place: usize) -> bool {
        self.globals.contains_key(&place)
            || self.game.constants.contains_key(&place)
            || self.program.globals[place].role == Role::State
    }

    fn verdicts(&mut self, rules: &[End]) -> Generated {
        rules.iter().try_for_each(|rule| {
            self.over_clauses(&[Clause::If(rule.condition)], &mut |this| {
                let value = match rule.verdict {
                    Verdict::Outcome(outcome) => (outcome as i64).into(),
                    Verdict::Winner(winner) => {
                        let turn = winner as i64 + 1;
                        let is_mover = this.code.compare(IntCC::Equal, this.player, turn);
                        this.code.select(is_mover, 1.into(), (-1).into())
                    }
                    Verdict::Score(own, other) => {
                        let (own, other) = (this.score(Some(own))?, this.score(other)?);
                        let margin = this.code.checked(Pure::Subtract, own, other);
                        this.small(margin)
                    }
                };
                this.leave(1.into(), status::OVER, value, 0.into());
                Ok(())
            })
        })
    }

    /// What the mover gains: in a game of one total, the minimiser loses the score.
    fn score(&mut self, id: Option<Id>) -> Generated<Number> {
        let score = id.map_or(Ok(0.into()), |score| self.number(score))?;
        let score = self.small(score);
        let Some(maximiser) = self.program.maximiser else { return Ok(score) };
        let gains = self.code.compare(IntCC::Equal, self.player, maximiser as i64 + 1);
        let loss = self.code.subtract(0.into(), score);
        Ok(self.code.select(gains, score, loss))
    }

    /// A score that is too large for an edge is left to the interpreter.
    fn small(&mut self, score: Number) -> Number {
        let shifted = self.code.add(score, SCORE_BOUND - 1);
        self.code.bounded(shifted, (2 * SCORE_BOUND - 2).into());
        score
    }

    fn write_move(&mut self, number: usize, rule: &Move, outlet: &Outlet) -> Generated {
        if rule.has_each() {
            return self.write_parts(number, rule, outlet);
        }
        let again = rule.again.map_or(Ok(0.into()), |again| self.number(again))?;
        let other = self.code.subtract(3.into(), self.player);
        let turned = self.program.needs_turn.then(|| self.code.select(again, self.player, other));
        let player = turned.unwrap_or(self.player);
        let parts = rule.parts.iter().map(|part| self.key_after(part, player));
        let parts = parts.collect::<Generated<Vec<_>>>()?;
        let score = self.score(rule.score)?;
        self.skipping(|this, counted| {
            if let Some(looked_up) = outlet.looked_up {
                this.look_up(parts[0][0], [score, again], looked_up, outlet, counted)?;
            }
            let (name, mut next) = (this.name(number, rule)?, this.code.get(outlet.next, ANY));
            let scaled = this.code.multiply(score, 4);
            let tag = this.code.add(scaled, again);
            for (part, words) in parts.iter().enumerate() {
                let tag = this.code.add(tag, if part + 1 < parts.len() { PLUS } else { 0 });
                let name = if part == 0 { name } else { 0.into() };
                next = this.write_edge(next, [tag, name], words, outlet);
            }
            this.code.set(outlet.next, next);
            this.code.is_cold = false;
            Ok(())
        })
    }

    /// A move whose parts vary in number. Each is written as if another followed, and the last is mended.
    fn write_parts(&mut self, number: usize, rule: &Move, outlet: &Outlet) -> Generated {
        let (name, first) = (self.name(number, rule)?, self.code.get(outlet.next, ANY));
        let (name, next) = (self.code.variable(name), self.code.variable(first));
        let write = |this: &mut Self, words: &[Number]| {
            let (at, own_name) = (this.code.get(next, ANY), this.code.get(name, ANY));
            let after = this.write_edge(at, [PLUS.into(), own_name], words, outlet);
            this.code.set(next, after);
            this.code.set(name, 0.into());
        };
        for part in &rule.parts {
            self.over_clauses(&part.clauses, &mut |this| {
                this.key_after(part, this.player).map(|words| write(this, &words))
            })?;
        }
        if rule.parts.iter().all(|part| !part.clauses.is_empty()) {
            let end = self.code.get(next, ANY);
            let has_none = self.code.compare(IntCC::Equal, end, first);
            self.only_if(has_none, |this| this.key_of_nothing().map(|words| write(this, &words)))?;
        }
        let end = self.code.get(next, ANY);
        let last = self.code.subtract(end, self.edge_bytes());
        self.code.store(last, 0, 0.into());
        self.code.set(outlet.next, end);
        Ok(())
    }

    /// Writes an edge at this address if there is room, and returns the address after it.
    fn write_edge(
        &mut self,
        at: Number,
        [tag, name]: [Number; 2],
        words: &[Number],
        outlet: &Outlet,
    ) -> Number {
        let after = self.code.add(at, self.edge_bytes());
        let is_full = self.code.compare(IntCC::UnsignedGreaterThan, after, outlet.end);
        self.code.jump_if(is_full, outlet.cut);
        for (place, &word) in [&tag].into_iter().chain(words).enumerate() {
            self.code.store(at, 8 * place, word);
        }
        if self.writes_names {
            let names = self.context_field(offset_of!(Context, names));
            let count = self.count_before(at, outlet);
            let offset = self.code.multiply(count, 8);
            let address = self.code.add(names, offset);
            self.code.store(address, 0, name);
        }
        after
    }

    /// Counts the move and jumps to `counted`, if the array has the value of the position after it.
    fn look_up(
        &mut self,
        key: Number,
        [score, again]: [Number; 2],
        (scale, coding): (ValueKind, Coding),
        outlet: &Outlet,
        counted: Label,
    ) -> Generated {
        let [cells, mask] = [offset_of!(Context, cells), offset_of!(Context, mask)]
            .map(|offset| self.context_field(offset));
        let place = self.code.bitwise(Pure::And, key, mask);
        let offset = self.code.multiply(place, coding.bytes() as i64);
        let address = self.code.add(cells, offset);
        let (address, flags) = (self.code.value(address), MemFlagsData::trusted());
        let code = match coding.bytes() {
            1 => self.code.builder.ins().uload8(types::I64, flags, address, 0),
            2 => self.code.builder.ins().uload16(types::I64, flags, address, 0),
            4 => self.code.builder.ins().uload32(flags, address, 0),
            _ => self.code.builder.ins().load(types::I64, flags, address, 0),
        };
        let code = Number::new(code, Interval::up_to(2 * coding.zero() - 1));
        if scale == ValueKind::WinOrLoss {
            // Most moves lose, and then there is nothing more to do.
            let losing =
                self.code.select(again, (coding.zero() - 1).into(), (coding.zero() + 1).into());
            let loses = self.code.compare(IntCC::Equal, code, losing);
            self.only_if(loses, |this| {
                this.code.set(outlet.worst, (-1).into());
                this.code.jump(counted);
                this.code.is_cold = true;
                Ok(())
            })?;
        }
        let is_known = self.code.compare(IntCC::SignedGreaterThan, code, Coding::OPEN as i64);
        self.only_if(is_known, |this| {
            let code_zero = Number::from(coding.zero());
            let [own, others] =
                [(code, code_zero), (code_zero, code)].map(|(a, b)| this.code.subtract(a, b));
            let after = this.code.select(again, own, others);
            let (worth, best) = (this.code.add(score, after), this.code.get(outlet.best, ANY));
            if scale == ValueKind::WinOrLoss {
                let wins = this.code.compare(IntCC::Equal, worth, 1);
                this.leave(wins, status::LISTED, 1.into(), 0.into());
            }
            let best = this.code.extreme(Pure::Max, best, worth);
            this.code.set(outlet.best, best);
            this.code.jump(counted);
            Ok(())
        })
    }

    /// A hash of the move's name that is not 0; or 0, if no other move can have that name.
    fn name(&mut self, number: usize, rule: &Move) -> Generated<Number> {
        let Some(spelling) = self.game.shared_spellings[number] else { return Ok(0.into()) };
        let hash = self.code.variable(i64::from(spelling).into());
        for name in loop_names(&rule.clauses) {
            self.mix(hash, self.locals[&name].clone())?;
        }
        self.mix(hash, Number::from(0).into())?;
        let hash = self.code.get(hash, ANY);
        Ok(self.code.bitwise(Pure::Or, hash, 1.into()))
    }

    fn mix(&mut self, hash: Variable, value: Datum) -> Generated {
        let number = match value {
            Datum::Number(number) => number,
            Datum::List(list) => {
                self.each_item(list.clone(), false, &mut |this, item, _| this.mix(hash, item))?;
                self.len(&list)
            }
        };
        let before = self.code.get(hash, ANY);
        let spread = self.code.multiply(before, 0x9e37_79b9_7f4a_7c15_u64 as i64);
        let high = self.code.pure(Pure::ShiftBitsRight, spread, 29.into(), ANY);
        let folded = self.code.bitwise(Pure::Xor, spread, high);
        let after = self.code.add(folded, number);
        self.code.set(hash, after);
        Ok(())
    }
}
