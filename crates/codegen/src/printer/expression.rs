//! Writes an expression.
//!
//! In a spelling, `{0}` is the first argument and `{*}` all of them. A letter after it says how: `t` in
//! brackets unless it is simple, `i` as an index, `o` as a value to keep, `w` as a 64-bit number, `r` as a
//! reference, `s` as the start of a longer string. `{type}` and `{item}` are the result's type and its item's. A spelling that starts with
//! `~` needs brackets as an operand.

use Precedence::*;

use super::{Printer, Scope, joined};
use crate::tree::{Expr, Form, Function, Type};

/// How tightly an expression binds. Where languages or readers differ, there are brackets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Loose,
    Logic,
    Not,
    Comparison,
    Bits,
    Sum,
    Product,
    Sign,
    Atom,
}

/// Some code, and how tightly it binds.
type Ranked = (String, Precedence);

fn infix(operator: &str) -> Option<Precedence> {
    Some(match operator {
        "and" | "or" => Logic,
        "==" | "!=" | "<" | "<=" | ">" | ">=" => Comparison,
        "&" | "|" | "^" | "<<" | ">>" => Bits,
        "+" | "-" | "plus" | "minus" | "join" => Sum,
        "*" | "quotient" | "remainder" | "floor_div" | "floor_mod" => Product,
        _ => return None,
    })
}

impl Expr {
    /// Whether it is a 64-bit number even in a language whose literals are narrower.
    pub(super) fn is_wide(&self) -> bool {
        const AS_WIDE_AS_OPERANDS: &str =
            "& | ^ negate min max abs floor_div floor_mod quotient remainder";
        match (&self.form, self.head()) {
            (Form::Int(_) | Form::Character(_), _) => false,
            (_, "choose") => self.arguments()[1..].iter().any(Self::is_wide),
            (_, head) => {
                AS_WIDE_AS_OPERANDS.split(' ').all(|name| name != head)
                    || self.arguments().iter().any(Self::is_wide)
            }
        }
    }

    /// Whether it may be a number in a box, in a language whose lists hold those.
    fn is_boxed(&self) -> bool {
        self.holds == Type::Int && ["index", "get", "choose"].contains(&self.head())
    }

    /// Whether it names something that stays where it is, and is no new value.
    pub(super) fn is_place(&self) -> bool {
        matches!(self.form, Form::Name(_)) || ["index", "get"].contains(&self.head())
    }
}

impl Printer<'_> {
    pub fn code(&self, expr: &Expr, scope: &Scope<'_>) -> String {
        self.ranked(expr, scope).0
    }

    pub fn tight(&self, expr: &Expr, scope: &Scope<'_>) -> String {
        bracketed(self.ranked(expr, scope), Atom)
    }

    pub fn bound(&self, expr: &Expr, widens: bool, scope: &Scope<'_>) -> String {
        let widens = widens && self.dialect.has("infers");
        let code = if widens { self.wide(expr, scope) } else { self.ranked(expr, scope) };
        bracketed(code, Sum)
    }

    pub fn initial(&self, expr: &Expr, scope: &Scope<'_>) -> String {
        match expr.holds {
            Type::Int if self.dialect.has("infers") => self.wide(expr, scope).0,
            Type::Int => self.code(expr, scope),
            _ => self.owned(expr, scope),
        }
    }

    /// A value to keep: a copy of a list where the language needs one.
    pub fn owned(&self, expr: &Expr, scope: &Scope<'_>) -> String {
        let kind = match &expr.holds {
            Type::List(_) => "own list",
            Type::Key(parts) if parts.iter().any(Type::is_list) => "own key",
            Type::Str if matches!(expr.form, Form::Str(_)) => {
                return self.wrap("own str", self.code(expr, scope));
            }
            _ => return self.code(expr, scope),
        };
        if expr.is_place() {
            self.wrap(kind, self.tight(expr, scope))
        } else {
            self.code(expr, scope)
        }
    }

    /// A value that is returned, and so may be taken from its variable.
    pub fn moved(&self, expr: &Expr, scope: &Scope<'_>) -> String {
        match &expr.form {
            Form::Name(name) if !scope.borrowed.contains(name) => self.code(expr, scope),
            _ => self.owned(expr, scope),
        }
    }

    fn wide(&self, expr: &Expr, scope: &Scope<'_>) -> Ranked {
        let is_narrow = !expr.is_wide() && expr.holds == Type::Int && self.dialect.has("widen");
        match expr.form {
            _ if !is_narrow => self.ranked(expr, scope),
            Form::Int(number) => self.literal("wide number", number),
            _ => (self.wrap("widen", self.tight(expr, scope)), Loose),
        }
    }

    fn literal(&self, kind: &str, number: i64) -> Ranked {
        (self.wrap(kind, number), if number < 0 { Sign } else { Atom })
    }

    fn lent(&self, expr: &Expr, is_changed: bool, scope: &Scope<'_>) -> String {
        match (&expr.form, &expr.holds) {
            (Form::Name(name), _) if scope.borrowed.contains(name) => self.code(expr, scope),
            (Form::Str(_), _) | (_, Type::Int | Type::Bool) => self.code(expr, scope),
            _ if !self.dialect.has("lend") => self.code(expr, scope),
            _ if is_changed => self.wrap("lend to change", self.tight(expr, scope)),
            _ => self.wrap("lend", self.tight(expr, scope)),
        }
    }

    fn ranked(&self, expr: &Expr, scope: &Scope<'_>) -> Ranked {
        let atom = |text| (text, Atom);
        match &expr.form {
            Form::Int(number) if i32::try_from(*number).is_ok() => self.literal("number", *number),
            Form::Int(number) => self.literal("wide number", *number),
            Form::Character(code @ (b'\'' | b'"' | b'\\' | ..b' ' | 127..)) => {
                self.literal("number", (*code).into())
            }
            Form::Character(code) => loosened(self.wrap("character", char::from(*code))),
            Form::Bool(truth) => atom(self.spell(&truth.to_string(), &[])),
            // A second `?` could start a trigraph.
            Form::Str(text) if text.contains("??") && self.dialect.has("trigraphs") => {
                atom(format!("{text:?}").replace('?', "\\?"))
            }
            Form::Str(text) => atom(format!("{text:?}")),
            Form::Name(name) => atom(self.name(name)),
            Form::Apply(name, arguments) => match self.callee(name) {
                Some(callee) => self.call(callee, arguments, scope),
                None => self.operation(expr, scope),
            },
        }
    }

    fn call(&self, callee: &Function, arguments: &[Expr], scope: &Scope<'_>) -> Ranked {
        let pass = |(argument, parameter): (_, &Expr)| {
            self.lent(argument, self.changes(&callee.body, parameter.head(), callee), scope)
        };
        let arguments = joined(arguments.iter().zip(&callee.parameters).map(pass), ", ");
        let call = format!("{}({arguments})", self.name(&callee.name));
        let kind = match callee.name == scope.function.name {
            _ if !callee.is_recursive() => return (call, Atom),
            true => "call itself",
            false => "start recursion",
        };
        loosened(self.spell(kind, &[("call", &call)]))
    }

    fn operation(&self, expr: &Expr, scope: &Scope<'_>) -> Ranked {
        let name = expr.head();
        let sign = self.dialect.spelling(name).unwrap_or(name);
        match (infix(name).filter(|_| !sign.contains('{')), expr.arguments(), &expr.holds) {
            (Some(level), [a, b], _) => {
                let continues =
                    a.head() == name && !a.arguments().is_empty() && !["<<", ">>"].contains(&name);
                let [left, right] = match level {
                    Logic => [a, b].map(|side| if side.head() == name { level } else { Not }),
                    Bits => [if continues { level } else { Sign }, Sign],
                    Comparison => [Sum; 2],
                    Sum => [level, Product],
                    _ => [level, Sign],
                };
                let widens =
                    ["<<", ">>"].contains(&name) || ["*", "+", "-"].contains(&name) && !b.is_wide();
                let compares_boxes = level == Comparison && a.is_boxed() && b.is_boxed();
                let first = match compares_boxes && self.dialect.has("unbox") {
                    true => (self.wrap("unbox", self.tight(a, scope)), Sign),
                    false if widens => self.wide(a, scope),
                    false => self.ranked(a, scope),
                };
                let second = bracketed(self.ranked(b, scope), right);
                (format!("{} {sign} {second}", bracketed(first, left)), level)
            }
            (_, [a], _) if name == "not" => (format!("{sign}{}", self.tight(a, scope)), Not),
            (_, [a], _) if name == "negate" => (format!("-{}", self.tight(a, scope)), Sign),
            (_, [a], Type::Key(parts)) if parts[..] == [Type::Int] => self.wide(a, scope),
            (.., Type::Key(parts)) if name == "key" => {
                self.spelt(&self.key_spelling(name, parts), expr, scope)
            }
            _ => self.spelt(name, expr, scope),
        }
    }

    fn spelt(&self, name: &str, expr: &Expr, scope: &Scope<'_>) -> Ranked {
        let argument = |argument: &Expr, how: &str| match (how, &argument.form) {
            ("t", _) => self.tight(argument, scope),
            ("i", Form::Int(place)) => place.to_string(),
            ("i", _)
                if let ("len", [list]) = (argument.head(), argument.arguments())
                    && self.dialect.has("size") =>
            {
                self.wrap("size", self.tight(list, scope))
            }
            ("i", _) => {
                let kind = if argument.is_boxed() { "boxed as index" } else { "as index" };
                let code = self.ranked(argument, scope);
                self.spell(kind, &[("value", &code.0.clone()), ("tight", &bracketed(code, Atom))])
            }
            ("k", _) if argument.holds.is_list() => {
                self.wrap("key list", self.code(argument, scope))
            }
            ("o" | "k", _) if argument.holds != Type::Int => self.owned(argument, scope),
            ("o" | "k" | "w", _) => self.wide(argument, scope).0,
            ("s", Form::Str(_)) => self.owned(argument, scope),
            ("s", _) if argument.head() != "join" => self.tight(argument, scope),
            ("r", _) => self.lent(argument, false, scope),
            _ => self.code(argument, scope),
        };
        loosened(self.fill(name, &|hole| match (hole, hole.split_at_checked(1)?) {
            ("type", _) => Some(self.holds(&expr.holds)),
            ("item", _) => Some(self.boxed(&expr.holds.item())),
            ("comma", _) => Some(if expr.arguments().len() == 1 { "," } else { "" }.into()),
            (_, ("*", how)) => {
                Some(joined(expr.arguments().iter().map(|one| argument(one, how)), ", "))
            }
            (_, (place, how)) => {
                Some(argument(expr.arguments().get(place.parse::<usize>().ok()?)?, how))
            }
        }))
    }
}

fn loosened(text: String) -> Ranked {
    text.strip_prefix('~').map_or((text.clone(), Atom), |rest| (rest.into(), Loose))
}

fn bracketed((text, level): Ranked, least: Precedence) -> String {
    if level < least { format!("({text})") } else { text }
}
