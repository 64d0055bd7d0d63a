//! The recurrence: a position's value from those of the positions after it.

use turnwise_core::{Kind, Outcome};
use turnwise_language::{Move, Query, Verdict};

use super::Lowering;
use super::moves::is_turn_of;
use crate::apply;
use crate::sketch::Sketch;
use crate::tree::{Block, Expr, Statement, Type};

const DRAW: Verdict = Verdict::Outcome(Outcome::Draw);
const LONGEST_TERM: usize = 12;

/// What is kept of each position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    Wins,
    Result,
    Margin,
    /// The mover's total and the other's.
    Totals,
    Total,
    Nim,
}

impl Scale {
    pub fn holds(self) -> Type {
        match self {
            Self::Wins => Type::Bool,
            Self::Totals => Type::Int.list(),
            _ => Type::Int,
        }
    }

    /// The value of a position with no move.
    pub fn stuck(self) -> Expr {
        Sketch::default().expr(match self {
            Self::Wins => "false",
            Self::Result => "-1",
            Self::Totals => "[0, 0]",
            _ => "0",
        })
    }

    /// The recurrence's function, and what it means.
    pub fn meaning(self) -> (&'static str, &'static str) {
        match self {
            Self::Wins => ("wins", "whether the player to move wins"),
            Self::Result => ("result", "1, 0 or -1, as the player to move wins, draws or loses"),
            Self::Margin => ("margin", "the most that the player to move can finish ahead by"),
            Self::Totals => (
                "margin",
                "the most that the player to move can finish ahead by, kept as the two players' totals",
            ),
            Self::Total => ("total", "what play adds to the total from there"),
            Self::Nim => ("nim", "the nim-value, which is 0 exactly when the player to move loses"),
        }
    }
}

impl Lowering<'_> {
    /// The least that answers what is asked, if no position repeats.
    pub fn plain_scale(&self) -> Scale {
        let asks =
            |query| self.plan.answer.map_or(self.program.asks(query), |answer| answer == query);
        match self.program.kind {
            Kind::Scored if asks(Query::Score) => Scale::Totals,
            Kind::Scored => Scale::Margin,
            Kind::Total => Scale::Total,
            _ if self.program.splits() || asks(Query::Nim) => Scale::Nim,
            _ if self.program.ends.iter().any(|end| end.verdict == DRAW) => Scale::Result,
            _ => Scale::Wins,
        }
    }

    /// Goes through the moves. `finish` writes what is done with the value.
    pub fn recurrence(&mut self, out: &mut Block, finish: &dyn Fn(Expr) -> Block) {
        let sketch = Sketch::default();
        let best = match self.scale {
            Scale::Nim => self.bind("options", sketch.expr("empty int"), out),
            scale => {
                let least = sketch.expr(match scale {
                    Scale::Result => "-1",
                    Scale::Totals => "empty int",
                    _ => "UNSET",
                });
                let best = Expr::name("best", least.holds.clone());
                out.push(Statement::Let(best.clone(), Some(least)));
                best
            }
        };
        self.each_move(out, &mut |this, rule, out| this.option(rule, &best, finish, out));
        let sketch = Sketch::default().with("best", best.clone());
        match self.scale {
            Scale::Wins => out.extend(finish(Expr::bool(false))),
            Scale::Result => out.extend(finish(best)),
            Scale::Nim => {
                let value = self.bind("least", sketch.expr("mex($best)"), out);
                out.extend(finish(value));
            }
            scale => {
                let has_none =
                    if scale == Scale::Totals { "len($best) == 0" } else { "$best == UNSET" };
                let stuck = Statement::Set(best.clone(), scale.stuck());
                out.push(Statement::when(sketch.expr(has_none), vec![stuck]));
                out.extend(finish(best));
            }
        }
    }

    fn option(
        &mut self,
        rule: &Move,
        best: &Expr,
        finish: &dyn Fn(Expr) -> Block,
        out: &mut Block,
    ) {
        let again = self.again(rule, out);
        if self.scale == Scale::Nim {
            let value = self.xor_of_parts(rule, &again, out);
            let value = self.bind("option", value, out);
            return out.push(Statement::Do(apply("push", vec![best.clone(), value])));
        }
        let after = self.after(&rule.parts[0], &again, out);
        let (mut after, mut score) = (self.look_up(after), self.score(rule, out));
        // A long line is broken into named steps.
        let is_long = after.size() + score.size() > LONGEST_TERM;
        if is_long && score.size() > 3 {
            score = self.bind("gain", score, out);
        }
        if is_long || self.scale == Scale::Totals || !again.head().is_empty() {
            after = self.bind("after", after, out);
        }
        let sketch =
            Sketch::default().with("best", best.clone()).with("after", after).with("score", score);
        let [kept, passed] = match self.scale {
            Scale::Wins => ["$after", "not $after"],
            Scale::Total => ["plus($score, $after)"; 2],
            Scale::Totals => {
                ["[plus($score, $after[0]), $after[1]]", "[plus($score, $after[1]), $after[0]]"]
            }
            _ if rule.score.is_none() => ["$after", "-$after"],
            _ => ["plus($score, $after)", "minus($score, $after)"],
        };
        let option = self.choose(again, sketch.expr(kept), sketch.expr(passed), out);
        let is_read_twice = matches!(self.scale, Scale::Total | Scale::Totals);
        let option = if is_read_twice { self.bind("option", option, out) } else { option };
        let sketch = sketch.with("option", option);
        out.extend(match (self.scale, self.program.maximiser) {
            (Scale::Wins, _) => sketch.with_block("win", finish(Expr::bool(true))).block("if $option\n  $win"),
            (Scale::Totals, _) => sketch.block("if len($best) == 0 or minus($option[0], $option[1]) > minus($best[0], $best[1])\n  $best = $option"),
            (_, Some(maximiser)) => sketch.with("wants_more", is_turn_of(maximiser)).block("if $best == UNSET or ($option > $best) == $wants_more\n  $best = $option"),
            _ => sketch.block("$best = max($best, $option)"),
        });
    }

    fn xor_of_parts(&mut self, rule: &Move, again: &Expr, out: &mut Block) -> Expr {
        if !rule.has_each() {
            let mut values = Vec::new();
            self.each_part(rule, again, out, &mut |this, part, _| values.push(this.look_up(part)));
            let xor = values.into_iter().reduce(|a, b| apply("^", vec![a, b]));
            return xor.expect("a move has a part");
        }
        let mixed = self.bind("mixed", Expr::int(0), out);
        self.each_part(rule, again, out, &mut |this, part, out| {
            let xor = apply("^", vec![mixed.clone(), this.look_up(part)]);
            out.push(Statement::Set(mixed.clone(), xor));
        });
        mixed
    }
}
