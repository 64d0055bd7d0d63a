//! A short notation for programs, indented as Python is. Only the project's own texts are read, so a
//! mistake in one is a panic.
//!
//! `$name` is a hole for an expression, or alone on its line for a block.

use std::iter::Peekable;
use std::str::Lines;

use crate::library::apply;
use crate::tree::{Block, Expr, Form, Function, Statement, Type};

/// The loosest first.
const OPERATORS: [&[&str]; 7] = [
    &["or"],
    &["and"],
    &["==", "!=", "<=", ">=", "<", ">"],
    &["|", "^", "&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// What a sketch's names and holes stand for.
#[derive(Clone, Default)]
pub struct Sketch {
    values: Vec<(String, Expr)>,
    blocks: Vec<(String, Block)>,
    /// What `T` is.
    pub generic: Option<Type>,
}

impl Sketch {
    pub fn with(mut self, hole: &str, value: Expr) -> Self {
        self.values.push((format!("${hole}"), value));
        self
    }

    pub fn with_block(mut self, hole: &str, block: Block) -> Self {
        self.blocks.push((format!("${hole}"), block));
        self
    }

    pub fn knowing(mut self, variables: &[Expr]) -> Self {
        self.values
            .extend(variables.iter().map(|variable| (variable.head().into(), variable.clone())));
        self
    }

    pub fn expr(&self, text: &str) -> Expr {
        let mut words = Words { rest: text, sketch: self };
        let expr = words.binary(0);
        assert!(words.rest.trim().is_empty(), "`{}` is left over in `{text}`", words.rest);
        expr
    }

    pub fn block(mut self, text: &str) -> Block {
        self.nested(&mut text.trim_matches('\n').trim_end().lines().peekable())
    }

    /// From `name(a: int, xs: [T]) -> bool`, with its body below.
    pub fn function(mut self, text: &str) -> Function {
        let (heading, body) = text.split_once('\n').unwrap_or((text, ""));
        let (name, parameters, returns) = signature(heading);
        let parameters =
            Vec::from_iter(parameters.map(|(name, holds)| Expr::name(name, self.holds(holds))));
        self = self.knowing(&parameters);
        Function::new(name, parameters, self.holds(returns), self.block(body))
    }

    pub fn holds(&self, text: &str) -> Type {
        match text {
            "int" => Type::Int,
            "bool" => Type::Bool,
            "str" => Type::Str,
            "" => Type::Nothing,
            "T" => self.generic.clone().expect("an argument gives T"),
            list => self.holds(&list[1..list.len() - 1]).list(),
        }
    }

    fn nested(&mut self, lines: &mut Peekable<Lines<'_>>) -> Block {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let (mut block, depth) = (Vec::new(), lines.peek().map_or(0, |line| indent(line)));
        while let Some(line) = lines.next_if(|line| indent(line) == depth) {
            let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            match word {
                "else" => {
                    let Some(Statement::If(.., otherwise)) = block.last_mut() else {
                        unreachable!("no `if`")
                    };
                    *otherwise = self.nested(lines);
                }
                _ if let Some((_, filling)) =
                    self.blocks.iter().rfind(|(hole, _)| hole == word) =>
                {
                    block.extend(filling.clone())
                }
                _ => block.push(self.statement(line.trim(), word, rest, lines)),
            }
        }
        block
    }

    fn declare(&mut self, name: &str, holds: Type) -> Expr {
        self.values.push((name.into(), Expr::name(name, holds.clone())));
        Expr::name(name, holds)
    }

    fn statement(
        &mut self,
        line: &str,
        word: &str,
        rest: &str,
        lines: &mut Peekable<Lines<'_>>,
    ) -> Statement {
        match (word, line.split_once(" = ")) {
            ("#", _) => Statement::Comment(rest.into()),
            ("break", _) => Statement::Break,
            ("return", _) => Statement::Return(self.expr(rest)),
            ("if", _) => Statement::when(self.expr(rest), self.nested(lines)),
            ("while", _) => Statement::While(self.expr(rest), self.nested(lines)),
            ("for", _) => {
                let (name, over) = rest.split_once(" in ").expect("a loop has `in`");
                let ranges = [(" through ", "through"), (" down to ", "down"), (" up to ", "up")];
                match ranges
                    .iter()
                    .find_map(|&(sign, direction)| Some((over.split_once(sign)?, direction)))
                {
                    Some((ends, direction)) => {
                        let ends = [ends.0, ends.1].map(|end| self.expr(end));
                        Statement::Count {
                            variable: self.declare(name, Type::Int),
                            ends,
                            direction,
                            body: self.nested(lines),
                        }
                    }
                    None => {
                        let list = self.expr(over);
                        let variable = self.declare(name, list.holds.item());
                        Statement::Each(variable, list, self.nested(lines))
                    }
                }
            }
            ("let", Some((name, value))) => {
                let value = self.expr(value);
                Statement::Let(self.declare(&name[4..], value.holds.clone()), Some(value))
            }
            (_, Some((place, value))) => assignment(self.expr(place), self.expr(value)),
            _ => Statement::Do(self.expr(line)),
        }
    }
}

/// Sets a variable, or an item of a list or a map.
pub fn assignment(place: Expr, value: Expr) -> Statement {
    match &place.form {
        Form::Apply(read, arguments) => Statement::Do(apply(
            if read == "get" { "put" } else { "store" },
            [&arguments[..], &[value]].concat(),
        )),
        _ => Statement::Set(place, value),
    }
}

/// A function's name, its parameters with their types, and the type that it returns.
pub fn signature(heading: &str) -> (&str, impl Iterator<Item = (&str, &str)>, &str) {
    let (name, rest) = heading.split_once('(').expect("a heading has parameters");
    let (parameters, returns) = rest.split_once(')').expect("a heading has parameters");
    let parameters = parameters.split(", ").filter_map(|one| one.split_once(": "));
    (name, parameters, returns.trim_start_matches(" -> "))
}

struct Words<'a> {
    rest: &'a str,
    sketch: &'a Sketch,
}

impl<'a> Words<'a> {
    fn eat(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    /// An operator has a space on each side.
    fn binary(&mut self, level: usize) -> Expr {
        let Some(signs) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1);
        while let Some(sign) = signs.iter().find(|sign| self.eat(&format!("{sign} "))) {
            left = apply(sign, vec![left, self.binary(level + 1)]);
        }
        left
    }

    fn until(&mut self, closer: &str) -> Vec<Expr> {
        let next = || (!self.eat(closer)).then(|| (self.eat(","), self.binary(0)).1);
        std::iter::from_fn(next).collect()
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let word;
        (word, self.rest) = rest.split_at(
            rest.find(|c: char| !c.is_alphanumeric() && !"_$".contains(c)).unwrap_or(rest.len()),
        );
        word
    }

    fn operand(&mut self) -> Expr {
        let mut expr = if self.eat("not ") {
            apply("not", vec![self.operand()])
        } else if self.eat("-") {
            apply("negate", vec![self.operand()])
        } else if self.eat("(") {
            self.until(")").remove(0)
        } else if self.eat("empty ") {
            Expr::list(Vec::new(), self.sketch.holds(std::mem::take(&mut self.rest)))
        } else if self.eat("[") {
            let items = self.until("]");
            Expr::list(items.clone(), items[0].holds.clone())
        } else if self.eat("\"") || self.eat("'") {
            let text;
            let end = self.rest.find(['"', '\'']).expect("a quote is closed");
            let is_character = self.rest[end..].starts_with('\'');
            (text, self.rest) = (&self.rest[..end], &self.rest[end + 1..]);
            if is_character {
                Expr { form: Form::Character(text.as_bytes()[0]), holds: Type::Int }
            } else {
                Expr::str(text)
            }
        } else {
            match self.word() {
                name if self.eat("(") => apply(name, self.until(")")),
                word if let Ok(number) = word.parse() => Expr::int(number),
                word if let Ok(truth) = word.parse() => Expr::bool(truth),
                "UNSET" => apply("unset", Vec::new()),
                name => {
                    let found = self.sketch.values.iter().rfind(|(known, _)| known == name);
                    found.unwrap_or_else(|| panic!("no `{name}`")).1.clone()
                }
            }
        };
        while self.eat("[") {
            let read = if expr.holds.is_list() { "index" } else { "get" };
            expr = apply(read, vec![expr, self.until("]").remove(0)]);
        }
        expr
    }
}
