//! The two functions that take the inputs, and what they return or print.

use turnwise_codegen::apply;
use turnwise_codegen::sketch::Sketch;
use turnwise_codegen::tree::{Block, Expr, Statement, Type};
use turnwise_core::Player;

use super::value::Scale;
use super::{Lowering, player};
use crate::check::{Builtin, Meaning, Query, Type as RuleType};
use crate::syntax::{Clause, Expression, Id, Operator, PrintRule, Role};

impl Lowering<'_> {
    pub(super) fn inputs(&self) -> Vec<Expr> {
        self.rules.inputs().iter().map(|input| self.globals[&input.place].clone()).collect()
    }

    pub(super) fn answer_type(&self) -> Type {
        match self.brief.answer {
            None => Type::Nothing,
            Some(Query::Wins) => Type::Bool,
            Some(_) => Type::Int,
        }
    }

    fn start_value(&self) -> Expr {
        Expr::name(
            if self.brief.methods == [true; 2] && self.scale == Scale::Wins {
                "start_wins"
            } else {
                "start_value"
            },
            self.scale.holds(),
        )
    }

    pub(super) fn entry(&mut self, name: &str, setup: Block) {
        let (file, start) = (self.file, self.start_value());
        self.shared.extend((!self.shared.contains(&start)).then(|| start.clone()));
        for (place, declaration) in
            file.syntax.declarations().filter(|&(place, _)| file.asks_in(place))
        {
            let variable = &self.globals[&place];
            // Each method has its own, since it asks its own table.
            if self.functions.iter().any(|function| function.name == variable.head()) {
                self.globals.insert(
                    place,
                    Expr::name(&self.names.global(variable.head()), variable.holds.clone()),
                );
            }
            self.define(place, declaration);
        }
        let function = self.function(name, self.answer_type(), |this, parameters, out| {
            parameters.extend(this.inputs());
            out.extend(this.constants.iter().map(|(_, constant)| constant.clone()));
            out.push(Statement::Let(player(), Some(Expr::int(1))));
            this.start(&start, setup, out);
            match this.brief.answer {
                None => file.syntax.prints().for_each(|rule| this.print(rule, out)),
                Some(query) => {
                    let value = match out.pop_if(|last| {
                        matches!(last, Statement::Let(own, _) if *own == start)
                            && this.scale != Scale::Totals
                    }) {
                        Some(Statement::Let(_, Some(value))) => value,
                        _ => start,
                    };
                    let answer = this.answer(query, value, this.brief.ties, out);
                    out.push(Statement::Return(answer));
                }
            }
        });
        self.functions.push(function);
    }

    /// Sets up the first position and the tables, and then its value.
    fn start(&mut self, value: &Expr, setup: Block, out: &mut Block) {
        let states = || self.file.syntax.declarations().filter(|(_, one)| one.role == Role::State);
        let first_part = states().position(|(_, one)| one.each.is_some()).unwrap_or(usize::MAX);
        let [whole, parts] =
            [Vec::from_iter(states().take(first_part)), Vec::from_iter(states().skip(first_part))];
        let set = |this: &mut Self,
                   states: &[(usize, &crate::syntax::Declaration)],
                   out: &mut Block| {
            for (place, start) in states.iter().filter_map(|(place, one)| Some((place, one.value?)))
            {
                let start = this.value(start, out);
                out.push(Statement::Let(this.globals[place].clone(), Some(start)));
            }
        };
        set(self, &whole, out);
        out.extend(setup);
        let own = self.value_of(self.state.clone());
        let Some(each) = self.file.syntax.starting_parts() else {
            return out.push(Statement::Let(value.clone(), Some(own)));
        };
        out.push(Statement::Let(value.clone(), Some(Expr::int(0))));
        self.clauses(&[Clause::For { name: each.name, list: each.list }], out, &mut |this, out| {
            set(this, &parts, out);
            out.push(Statement::Set(value.clone(), apply("^", vec![value.clone(), own.clone()])));
        });
    }

    pub(super) fn ask(&mut self, query: Query, arguments: &[Id], out: &mut Block) -> Expr {
        let is_turn = |id: &Id| matches!(self.file.syntax[*id].expression, Expression::Turn(_));
        let (state, turn) = arguments
            .split_at(arguments.len() - usize::from(arguments.last().is_some_and(is_turn)));
        let mut position = self.state.clone();
        position.splice(..state.len(), self.values(state, out));
        if let (&[turn], true) = (turn, self.file.facts.needs_turn) {
            position[self.state.len() - 1] = self.value(turn, out);
        }
        let value = if position == self.state && state.is_empty() {
            self.start_value()
        } else {
            self.value_of(position)
        };
        let value = if self.scale == Scale::Totals && !value.arguments().is_empty() {
            self.bind("totals", value, out)
        } else {
            value
        };
        if query == Query::Total && self.way == super::methods::Way::Retrograde {
            let total = self.bind("total", value, out);
            out.extend(
                Sketch::default()
                    .with("total", total.clone())
                    .block("if $total == UNSET\n  fail(\"play never ends, so it has no total\")"),
            );
            return total;
        }
        self.answer(query, value, None, out)
    }

    fn answer(&mut self, query: Query, value: Expr, ties: Option<Player>, out: &mut Block) -> Expr {
        let sketch = Sketch::default().with("value", value);
        let rank = sketch.expr(if self.scale == Scale::Totals {
            "minus($value[0], $value[1])"
        } else {
            "$value"
        });
        let sketch = sketch.with("rank", rank);
        let wins = match (self.scale, ties) {
            (Scale::Wins, _) => "$rank",
            (_, Some(Player::First)) => "$rank >= 0",
            _ => "$rank > 0",
        };
        sketch.expr(match (query, self.scale) {
            (Query::Wins, _) => wins,
            (Query::Result, Scale::Margin | Scale::Totals) if ties.is_none() => {
                "max(-1, min(1, $rank))"
            }
            (Query::Result, scale) if scale != Scale::Result => {
                return self.choose(sketch.expr(wins), Expr::int(1), Expr::int(-1), out);
            }
            (Query::Score, _) => "$value[0]",
            (Query::Endless, _) => "$rank == UNSET",
            _ => "$rank",
        })
    }

    fn print(&mut self, rule: &PrintRule, out: &mut Block) {
        self.clauses(&rule.clauses, out, &mut |this, out| {
            let is_word = |id: &Id| is_word(this.file.facts.type_of(*id));
            let write = |text| Statement::Do(apply("write_line", vec![text]));
            if rule.items.iter().all(is_word) {
                let words = Vec::from_iter(rule.items.iter().map(|&item| this.string(item, out)));
                let line =
                    words.into_iter().reduce(|line, word| join(join(line, Expr::str(" ")), word));
                return out.push(write(line.unwrap_or(Expr::str(""))));
            }
            let gap = this.bind("gap", Expr::str(""), out);
            for &item in &rule.items {
                let value = this.value(item, out);
                this.write_words(value, this.file.facts.type_of(item), &gap, out);
            }
            out.push(write(Expr::str("")));
        });
    }

    fn write_words(&mut self, value: Expr, holds: RuleType, gap: &Expr, out: &mut Block) {
        if is_word(holds) {
            let word = self.word(value, holds, out);
            return out.extend([
                Statement::Do(apply("write", vec![join(gap.clone(), word)])),
                Statement::Set(gap.clone(), Expr::str(" ")),
            ]);
        }
        let item = Expr::name(&self.names.local("item"), value.holds.item());
        let body = self.block(|this, out| this.write_words(item.clone(), holds.item(), gap, out));
        out.push(Statement::Each(item, value, body));
    }

    pub(super) fn word(&mut self, value: Expr, holds: RuleType, out: &mut Block) -> Expr {
        match holds {
            RuleType::TEXT => apply("spell", vec![value]),
            RuleType::CHARACTER => apply("spell", vec![Expr::list(vec![value], Type::Int)]),
            RuleType::TRUTH => self.choose(value, Expr::str("true"), Expr::str("false"), out),
            _ => apply("decimal", vec![value]),
        }
    }

    /// One word, as the language's own string.
    pub(super) fn string(&mut self, id: Id, out: &mut Block) -> Expr {
        let holds = self.file.facts.type_of(id);
        let character = |id: &Id| {
            if let Expression::Character(code) = self.file.syntax[*id].expression {
                char::from(code as u8)
            } else {
                '?'
            }
        };
        match &self.file.syntax[id].expression {
            Expression::Text(characters) => {
                Expr::str(&characters.iter().map(character).collect::<String>())
            }
            Expression::If(branches, last) => self.branches(branches, *last, Self::string, out),
            Expression::Call(_, number)
                if self.file.facts.meaning(id) == Some(Meaning::Builtin(Builtin::Text)) =>
            {
                apply("decimal", self.values(number, out))
            }
            Expression::Arithmetic(first, rest)
                if holds == RuleType::TEXT
                    && rest.iter().all(|(operator, _)| *operator == Operator::Add) =>
            {
                let first = self.string(*first, out);
                rest.iter().fold(first, |text, &(_, more)| join(text, self.string(more, out)))
            }
            _ => {
                let value = self.value(id, out);
                self.word(value, holds, out)
            }
        }
    }
}

fn is_word(holds: RuleType) -> bool {
    !holds.is_list() || holds == RuleType::TEXT
}

fn join(a: Expr, b: Expr) -> Expr {
    apply("join", vec![a, b])
}
