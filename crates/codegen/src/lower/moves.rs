//! A position's moves and its ends.

use turnwise_core::Player;
use turnwise_language::{Change, Expr as Rule, Move, Operator, Part, Update, Verdict};

use super::value::Scale;
use super::{Lowering, player};
use crate::apply;
use crate::sketch::assignment;
use crate::tree::{Block, Expr, Function, Statement, Type};

impl<'a> Lowering<'a> {
    pub fn each_move(
        &mut self,
        out: &mut Block,
        body: &mut dyn FnMut(&mut Self, &Move, &mut Block),
    ) {
        for rule in &self.program.moves {
            self.clauses(&rule.clauses, out, &mut |this, out| body(this, rule, out));
        }
    }

    /// Whether the same player moves next.
    pub fn again(&mut self, rule: &Move, out: &mut Block) -> Expr {
        match rule.again.map(|again| self.value(again, out)) {
            Some(again) if !again.arguments().is_empty() => self.bind("again", again, out),
            again => again.unwrap_or(Expr::bool(false)),
        }
    }

    pub fn score(&mut self, rule: &Move, out: &mut Block) -> Expr {
        rule.score.map_or(Expr::int(0), |score| self.value(score, out))
    }

    /// Writes `body` for each position that a move leaves.
    pub fn each_part(
        &mut self,
        rule: &Move,
        again: &Expr,
        out: &mut Block,
        body: &mut dyn FnMut(&mut Self, Vec<Expr>, &mut Block),
    ) {
        for part in &rule.parts {
            self.clauses(&part.clauses, out, &mut |this, out| {
                let after = this.after(part, again, out);
                body(this, after, out);
            });
        }
    }

    /// Where the state at this place among the globals stands in a position.
    pub fn slot(&self, state: usize) -> usize {
        self.program.states().take_while(|&(place, _)| place != state).count()
    }

    pub fn after(&mut self, part: &Part, again: &Expr, out: &mut Block) -> Vec<Expr> {
        let mut after = self.state.clone();
        for Update { state, change } in &part.updates {
            let slot = self.slot(*state);
            after[slot] = match change {
                Change::Whole(value) => self.value(*value, out),
                Change::Items(items) => {
                    let name = format!("new_{}", after[slot].head());
                    let list = self.bind(&name, apply("copy", vec![after[slot].clone()]), out);
                    for &(index, value, _) in items {
                        let item = apply("index", vec![list.clone(), self.value(index, out)]);
                        let value = self.value(value, out);
                        out.push(assignment(item, value));
                    }
                    list
                }
            };
        }
        if self.program.needs_turn {
            after[self.state.len() - 1] =
                self.choose(again.clone(), player(), apply("-", vec![Expr::int(3), player()]), out);
        }
        after
    }

    pub fn is_stuck(&mut self) -> Expr {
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
    pub fn ends(&mut self, out: &mut Block) {
        for rule in &self.program.ends {
            let condition = self.value(rule.condition, out);
            let then = self.block(|this, out| {
                let value = this.verdict(rule.verdict, out);
                out.push(Statement::Return(value));
            });
            out.push(Statement::when(condition, then));
        }
        if self.plan.misere {
            out.push(Statement::when(self.is_stuck(), vec![Statement::Return(self.outcome(1))]));
        }
    }

    pub fn outcome(&self, sign: i64) -> Expr {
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
                let own = self.value(own, out);
                let payments =
                    vec![own, other.map_or(Expr::int(0), |other| self.value(other, out))];
                match self.scale {
                    Scale::Totals => Expr::list(payments, Type::Int),
                    Scale::Total => apply("plus", payments),
                    _ => apply("minus", payments),
                }
            }
        }
    }

    /// Whether some `end` holds.
    pub fn is_over(&mut self) -> Option<Function> {
        self.program.ends.first()?;
        Some(self.function("is_over", Type::Bool, |this, _, out| {
            for rule in &this.program.ends {
                let condition = this.value(rule.condition, out);
                out.push(Statement::when(condition, vec![Statement::Return(Expr::bool(true))]));
            }
            out.push(Statement::Return(Expr::bool(false)));
        }))
    }

    /// Whether some move only goes from place to place, as on a graph or a ring. Such a game is likely
    /// to repeat. This chooses a method, and no answer rests on it.
    pub fn likely_repeats(&self) -> bool {
        let advances = |update: &Update| match update.change {
            Change::Whole(value) if !self.program[value].holds.is_list() => {
                let Rule::Arithmetic(first, ref rest) = self.program[value].expr else {
                    return false;
                };
                use Operator::{Max, Min, Remainder};
                let returns = matches!(rest[..], [.., (Remainder | Min | Max, _)]);
                !returns && self.program.constant(first) != Some(0)
            }
            _ => true,
        };
        self.program.moves.iter().any(|rule| !rule.parts[0].updates.iter().any(advances))
    }
}

pub(super) fn is_turn_of(mover: Player) -> Expr {
    apply("==", vec![player(), Expr::int(mover as i64 + 1)])
}
