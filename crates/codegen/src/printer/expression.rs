//! Writes an expression.
//!
//! In a spelling, `{0}` is the first argument and `{*}` all of them. A letter after it says how: `t` in
//! brackets unless it is simple, `i` as an index, `o` as a value to keep, `w` as a 64-bit number, `r` as a
//! reference, `s` as the start of a longer string. `{type}` and `{item}` are the result's type and its item's. A spelling that starts with
//! `~` needs brackets as an operand.

use super::{Printer, Scope};
use crate::tree::{Expr, Form, Type};

/// How tightly an expression binds. Where languages or readers differ, there are brackets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grip {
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

fn infix(operator: &str) -> Option<Grip> {
    Some(match operator {
        "and" | "or" => Grip::Logic,
        "==" | "!=" | "<" | "<=" | ">" | ">=" => Grip::Comparison,
        "&" | "|" | "^" | "<<" | ">>" => Grip::Bits,
        "+" | "-" | "plus" | "minus" | "join" => Grip::Sum,
        "*" | "quotient" | "remainder" | "floor_div" | "floor_mod" => Grip::Product,
        _ => return None,
    })
}

impl Expr {
    /// Whether it is a 64-bit number even in a language whose literals are narrower.
    pub(super) fn is_wide(&self) -> bool {
        match (&self.form, self.head()) {
            (Form::Int(_) | Form::Character(_), _) => false,
            (_, "choose") => self.arguments()[1..].iter().any(Self::is_wide),
            (
                _,
                "&" | "|" | "^" | "negate" | "min" | "max" | "abs" | "floor_div" | "floor_mod"
                | "quotient" | "remainder",
            ) => self.arguments().iter().any(Self::is_wide),
            _ => true,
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
    pub(super) fn code(&self, expr: &Expr, scope: &Scope<'_>) -> String {
        self.gripped(expr, scope).0
    }

    pub(super) fn tight(&self, expr: &Expr, scope: &Scope<'_>) -> String {
        bracketed(self.gripped(expr, scope), Grip::Atom)
    }

    pub(super) fn bound(&self, expr: &Expr, widens: bool, scope: &Scope<'_>) -> String {
        let widens = widens && self.dialect.spelling("infers").is_some();
        bracketed(
            if widens { self.wide(expr, scope) } else { self.gripped(expr, scope) },
            Grip::Sum,
        )
    }

    pub(super) fn initial(&self, expr: &Expr, scope: &Scope<'_>) -> String {
        match expr.holds {
            Type::Int if self.dialect.spelling("infers").is_some() => self.wide(expr, scope).0,
            Type::Int => self.code(expr, scope),
            _ => self.owned(expr, scope),
        }
    }

    /// A value to keep: a copy of a list where the language needs one.
    pub(super) fn owned(&self, expr: &Expr, scope: &Scope<'_>) -> String {
        let kind = match &expr.holds {
            Type::List(_) => "own list",
            Type::Key(parts) if parts.iter().any(Type::is_list) => "own key",
            Type::Str if matches!(expr.form, Form::Str(_)) => {
                return self.spell("own str", &[("value", &self.code(expr, scope))]);
            }
            _ => return self.code(expr, scope),
        };
        if expr.is_place() {
            self.spell(kind, &[("value", &self.tight(expr, scope))])
        } else {
            self.code(expr, scope)
        }
    }

    /// A value that is returned, and so may be taken from its variable.
    pub(super) fn moved(&self, expr: &Expr, scope: &Scope<'_>) -> String {
        match &expr.form {
            Form::Name(name) if !scope.borrowed.contains(name) => self.code(expr, scope),
            _ => self.owned(expr, scope),
        }
    }

    fn wide(&self, expr: &Expr, scope: &Scope<'_>) -> (String, Grip) {
        match expr.form {
            _ if expr.is_wide()
                || expr.holds != Type::Int
                || self.dialect.spelling("widen").is_none() =>
            {
                self.gripped(expr, scope)
            }
            Form::Int(number) => (
                self.spell("wide number", &[("value", &number.to_string())]),
                if number < 0 { Grip::Sign } else { Grip::Atom },
            ),
            _ => (self.spell("widen", &[("value", &self.tight(expr, scope))]), Grip::Loose),
        }
    }

    fn lent(&self, expr: &Expr, is_changed: bool, scope: &Scope<'_>) -> String {
        match (&expr.form, &expr.holds) {
            (Form::Name(name), _) if scope.borrowed.contains(name) => self.code(expr, scope),
            (Form::Str(_), _) | (_, Type::Int | Type::Bool) => self.code(expr, scope),
            _ if self.dialect.spelling("lend").is_none() => self.code(expr, scope),
            _ => self.spell(
                if is_changed { "lend to change" } else { "lend" },
                &[("value", &self.tight(expr, scope))],
            ),
        }
    }

    fn gripped(&self, expr: &Expr, scope: &Scope<'_>) -> (String, Grip) {
        let atom = |text| (text, Grip::Atom);
        match &expr.form {
            Form::Int(number) => {
                let kind = if i32::try_from(*number).is_ok() { "number" } else { "wide number" };
                (
                    self.spell(kind, &[("value", &number.to_string())]),
                    if *number < 0 { Grip::Sign } else { Grip::Atom },
                )
            }
            Form::Character(code @ (b'\'' | b'"' | b'\\' | ..b' ' | 127..)) => {
                self.gripped(&Expr::int((*code).into()), scope)
            }
            Form::Character(code) => {
                loosened(self.spell("character", &[("value", &char::from(*code).to_string())]))
            }
            Form::Bool(truth) => atom(self.spell(&truth.to_string(), &[])),
            // A second `?` could start a trigraph.
            Form::Str(text)
                if text.contains("??") && self.dialect.spelling("trigraphs").is_some() =>
            {
                atom(format!("{text:?}").replace('?', "\\?"))
            }
            Form::Str(text) => atom(format!("{text:?}")),
            Form::Name(name) => atom(self.name(name)),
            Form::Apply(name, arguments) => {
                match self.functions.iter().find(|function| function.name == *name) {
                    Some(callee) => {
                        let pass = |(argument, parameter): (_, &Expr)| {
                            self.lent(
                                argument,
                                self.changes(&callee.body, parameter.head(), callee),
                                scope,
                            )
                        };
                        let call = format!(
                            "{}({})",
                            self.name(name),
                            Vec::from_iter(arguments.iter().zip(&callee.parameters).map(pass))
                                .join(", ")
                        );
                        let kind = if callee.name == scope.function.name {
                            "call itself"
                        } else {
                            "start recursion"
                        };
                        if callee.is_recursive() {
                            loosened(self.spell(kind, &[("call", &call)]))
                        } else {
                            atom(call)
                        }
                    }
                    None => self.operation(expr, name, arguments, scope),
                }
            }
        }
    }

    fn operation(
        &self,
        expr: &Expr,
        name: &str,
        arguments: &[Expr],
        scope: &Scope<'_>,
    ) -> (String, Grip) {
        let sign = self.dialect.spelling(name).unwrap_or(name);
        match (infix(name).filter(|_| !sign.contains('{')), arguments, &expr.holds) {
            (Some(grip), [a, b], _) => {
                let continues =
                    a.head() == name && !a.arguments().is_empty() && !["<<", ">>"].contains(&name);
                let [left, right] = match grip {
                    Grip::Logic => {
                        [a, b].map(|side| if side.head() == name { grip } else { Grip::Not })
                    }
                    Grip::Bits => [if continues { grip } else { Grip::Sign }, Grip::Sign],
                    Grip::Comparison => [Grip::Sum; 2],
                    Grip::Sum => [grip, Grip::Product],
                    _ => [grip, Grip::Sign],
                };
                let widens =
                    ["<<", ">>"].contains(&name) || ["*", "+", "-"].contains(&name) && !b.is_wide();
                let first = match self
                    .dialect
                    .spelling("unbox")
                    .filter(|_| grip == Grip::Comparison && a.is_boxed() && b.is_boxed())
                {
                    Some(_) => {
                        (self.spell("unbox", &[("value", &self.tight(a, scope))]), Grip::Sign)
                    }
                    None if widens => self.wide(a, scope),
                    None => self.gripped(a, scope),
                };
                (
                    format!(
                        "{} {sign} {}",
                        bracketed(first, left),
                        bracketed(self.gripped(b, scope), right)
                    ),
                    grip,
                )
            }
            (_, [a], _) if name == "not" => (format!("{sign}{}", self.tight(a, scope)), Grip::Not),
            (_, [a], _) if name == "negate" => (format!("-{}", self.tight(a, scope)), Grip::Sign),
            (_, [a], Type::Key(parts)) if self.is_single(parts) => self.wide(a, scope),
            (.., Type::Key(parts)) if name == "key" => {
                self.spelt(&self.key_spelling(name, parts), expr, scope)
            }
            _ => self.spelt(name, expr, scope),
        }
    }

    fn spelt(&self, name: &str, expr: &Expr, scope: &Scope<'_>) -> (String, Grip) {
        let argument = |argument: &Expr, how: &str| match (how, &argument.form) {
            ("t", _) => self.tight(argument, scope),
            ("i", Form::Int(place)) => place.to_string(),
            ("i", _)
                if let ("len", [list]) = (argument.head(), argument.arguments())
                    && self.dialect.spelling("size").is_some() =>
            {
                self.spell("size", &[("value", &self.tight(list, scope))])
            }
            ("i", _) => self.fill(
                if argument.is_boxed() { "boxed as index" } else { "as index" },
                &|hole| match hole {
                    "value" => Some(self.code(argument, scope)),
                    "tight" => Some(self.tight(argument, scope)),
                    _ => None,
                },
            ),
            ("k", _) if argument.holds.is_list() => {
                self.spell("key list", &[("value", &self.code(argument, scope))])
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
            (_, ("*", how)) => Some(
                Vec::from_iter(expr.arguments().iter().map(|one| argument(one, how))).join(", "),
            ),
            (_, (place, how)) => {
                Some(argument(expr.arguments().get(place.parse::<usize>().ok()?)?, how))
            }
        }))
    }
}

fn loosened(text: String) -> (String, Grip) {
    text.strip_prefix('~').map_or((text.clone(), Grip::Atom), |rest| (rest.into(), Grip::Loose))
}

fn bracketed((text, grip): (String, Grip), least: Grip) -> String {
    if grip < least { format!("({text})") } else { text }
}
