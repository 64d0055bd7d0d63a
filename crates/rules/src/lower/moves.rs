//! A position's moves and its ends.

use turnwise_codegen::apply;
use turnwise_codegen::sketch::assignment;
use turnwise_codegen::tree::{Block, Expr, Function, Statement, Type};
use turnwise_core::Player;

use super::value::Scale;
use super::{Lowering, player};
use crate::check::Meaning;
use crate::syntax::{Expression, MoveRule, Part, Verdict};

impl<'a> Lowering<'a> {
    pub(super) fn each_move(
        &mut self,
        out: &mut Block,
        body: &mut dyn FnMut(&mut Self, &MoveRule, &mut Block),
    ) {
        for rule in self.file.syntax.moves() {
            self.clauses(&rule.clauses, out, &mut |this, out| body(this, rule, out));
        }
    }

    /// Whether the same player moves next.
    pub(super) fn again(&mut self, rule: &MoveRule, out: &mut Block) -> Expr {
        match rule.again.map(|again| self.value(again, out)) {
            Some(again) if !again.arguments().is_empty() => self.bind("again", again, out),
            again => again.unwrap_or(Expr::bool(false)),
        }
    }

    pub(super) fn score(&mut self, rule: &MoveRule, out: &mut Block) -> Expr {
        rule.score.map_or(Expr::int(0), |score| self.value(score, out))
    }

    /// Writes `body` for each position that a move leaves.
    pub(super) fn each_part(
        &mut self,
        rule: &MoveRule,
        again: &Expr,
        out: &mut Block,
        body: &mut dyn FnMut(&mut Self, Vec<Expr>, &mut Block),
    ) {
        for part in &rule.parts {
            self.clauses(&part.clauses(), out, &mut |this, out| {
                let after = this.after(part, again, out);
                body(this, after, out);
            });
        }
    }

    pub(super) fn after(&mut self, part: &Part, again: &Expr, out: &mut Block) -> Vec<Expr> {
        let mut after = self.state.clone();
        for update in &part.updates {
            let Some(Meaning::Global(place)) = self.file.facts.meaning(update.target) else {
                unreachable!("only a state is set")
            };
            let slot = self
                .state
                .iter()
                .position(|variable| *variable == self.globals[&place])
                .expect("it is a state");
            let value = self.value(update.value, out);
            let Some(index) = update.index else {
                after[slot] = value;
                continue;
            };
            if after[slot] == self.state[slot] {
                after[slot] = self.bind(
                    &format!("new_{}", after[slot].head()),
                    apply("copy", vec![after[slot].clone()]),
                    out,
                );
            }
            let item = apply("index", vec![after[slot].clone(), self.value(index, out)]);
            out.push(assignment(item, value));
        }
        if self.file.facts.needs_turn {
            after[self.state.len() - 1] =
                self.choose(again.clone(), player(), apply("-", vec![Expr::int(3), player()]), out);
        }
        after
    }

    pub(super) fn is_stuck(&mut self) -> Expr {
        if self.functions.iter().all(|function| function.name != "is_stuck") {
            let function = self.function("is_stuck", Type::Bool, |this, _, out| {
                this.each_move(out, &mut |_, _, out| {
                    out.push(Statement::Return(Expr::bool(false)))
                });
                out.push(Statement::Return(Expr::bool(true)));
            });
            self.functions.push(function);
        }
        Expr::call("is_stuck", Vec::new(), Type::Bool)
    }

    /// Returns the value, wherever the game is over.
    pub(super) fn ends(&mut self, out: &mut Block) {
        for rule in self.file.syntax.ends() {
            let condition = self.value(rule.condition, out);
            let then = self.block(|this, out| {
                let value = this.verdict(rule.verdict, out);
                out.push(Statement::Return(value));
            });
            out.push(Statement::when(condition, then));
        }
        if self.brief.misere {
            out.push(Statement::when(self.is_stuck(), vec![Statement::Return(self.outcome(1))]));
        }
    }

    pub(super) fn outcome(&self, sign: i64) -> Expr {
        if self.scale == Scale::Wins { Expr::bool(sign > 0) } else { Expr::int(sign) }
    }

    fn verdict(&mut self, verdict: Verdict, out: &mut Block) -> Expr {
        match verdict {
            Verdict::Outcome(outcome) => self.outcome(outcome as i64),
            Verdict::Winner(winner) => {
                let is_mover = is_turn_of(winner);
                if self.scale == Scale::Wins {
                    is_mover
                } else {
                    self.choose(is_mover, Expr::int(1), Expr::int(-1), out)
                }
            }
            Verdict::Score(own, other) => {
                let payments = vec![
                    self.value(own, out),
                    other.map_or(Expr::int(0), |other| self.value(other, out)),
                ];
                match self.scale {
                    Scale::Totals => Expr::list(payments, Type::Int),
                    Scale::Total => apply("plus", payments),
                    _ => apply("minus", payments),
                }
            }
        }
    }

    /// Whether some `end` holds.
    pub(super) fn is_over(&mut self) -> Option<Function> {
        self.file.syntax.ends().next()?;
        Some(self.function("is_over", Type::Bool, |this, _, out| {
            for rule in this.file.syntax.ends() {
                let condition = this.value(rule.condition, out);
                out.push(Statement::when(condition, vec![Statement::Return(Expr::bool(true))]));
            }
            out.push(Statement::Return(Expr::bool(false)));
        }))
    }

    /// Whether some move only goes from place to place, as on a graph or a ring. Such a game is likely
    /// to repeat. This chooses a method, and no answer rests on it.
    pub(super) fn wanders(&self) -> bool {
        let advances = |update: &crate::syntax::Update| match &self.file.syntax[update.value]
            .expression
        {
            _ if update.index.is_some() || self.file.facts.type_of(update.value).is_list() => true,
            Expression::Arithmetic(_, rest) => {
                rest.last().is_some_and(|(last, _)| *last != crate::syntax::Operator::Remainder)
            }
            _ => false,
        };
        self.file.syntax.moves().any(|rule| !rule.parts[0].updates.iter().any(advances))
    }
}

pub(super) fn is_turn_of(mover: Player) -> Expr {
    apply("==", vec![player(), Expr::int(mover as i64 + 1)])
}
