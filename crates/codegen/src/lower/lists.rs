//! Loops over lists, which are built only where they must be.

use turnwise_language::{Builtin, Clause, Expr as Rule, Id, Subscript};

use super::Lowering;
use crate::apply;
use crate::tree::{Block, Expr, Statement};

impl<'a> Lowering<'a> {
    /// Writes `body` for each pass through the clauses.
    pub fn clauses(
        &mut self,
        clauses: &[Clause],
        out: &mut Block,
        body: &mut dyn FnMut(&mut Self, &mut Block),
    ) {
        let [clause, rest @ ..] = clauses else { return body(self, out) };
        match *clause {
            Clause::If(condition) => {
                let condition = self.value(condition, out);
                let then = self.block(|this, out| this.clauses(rest, out, body));
                out.push(Statement::when(condition, then));
            }
            Clause::Let { name, value } => {
                let value = self.value(value, out);
                let variable = self.local_holding(name, value.holds.clone());
                out.push(Statement::Let(variable, Some(value)));
                self.clauses(rest, out, body);
            }
            Clause::For { name, list } => {
                self.each_item(list, Some(name), out, &mut |this, _, out| {
                    this.clauses(rest, out, body)
                })
            }
        }
    }

    /// Writes `body` for each item, which gets the `name` if there is one.
    pub fn each_item(
        &mut self,
        list: Id,
        name: Option<Id>,
        out: &mut Block,
        body: &mut dyn FnMut(&mut Self, Expr, &mut Block),
    ) {
        let (expression, item) = (&self.program[list].expr, self.type_of(list).item());
        if let (Rule::Comprehension(item, clauses), None) = (expression, name) {
            return self.clauses(clauses, out, &mut |this, out| {
                let item = this.value(*item, out);
                body(this, item, out);
            });
        }
        let over = match *expression {
            Rule::Range { from, to, .. } => self.values(&[from, to], out),
            _ => self.values(&[list], out),
        };
        let mut variable = Expr::int(0);
        let body = self.block(|this, out| {
            variable = match name {
                Some(name) => this.local_holding(name, item),
                None => Expr::name(&this.names.local("item"), item),
            };
            body(this, variable.clone(), out);
        });
        out.push(match (expression, <[Expr; 2]>::try_from(over)) {
            (&Rule::Range { inclusive, .. }, Ok(ends)) => Statement::Count {
                variable,
                ends,
                direction: if inclusive { "through" } else { "up" },
                body,
            },
            (_, over) => Statement::Each(
                variable,
                over.map_or_else(|mut one| one.remove(0), |[first, _]| first),
                body,
            ),
        });
    }

    /// As a loop, for the functions that have a step to write.
    pub fn fold(&mut self, builtin: &Builtin, list: Id, out: &mut Block) -> Option<Expr> {
        let (noun, start, step) = match (builtin.name, &self.program[list].expr) {
            ("len", Rule::Comprehension(..) | Rule::Range { .. }) => ("count", Expr::int(0), "+"),
            ("sum", _) if let Some(sum) = self.sum_of_slice(list, out) => return Some(sum),
            ("sum", _) => ("total", Expr::int(0), "+"),
            ("xor", _) => ("mixed", Expr::int(0), "^"),
            ("gcd", Rule::List(items)) if items.len() > 1 => {
                return Some(self.reduce("gcd", items, out));
            }
            ("gcd", _) => ("common", Expr::int(0), "gcd"),
            ("min", _) => ("least", Expr::int(i64::MAX), "min"),
            ("max", _) => ("most", apply("unset", Vec::new()), "max"),
            _ => return None,
        };
        let so_far = self.bind(noun, start, out);
        self.each_item(list, None, out, &mut |_, item, out| {
            let item = if builtin.name == "len" { Expr::int(1) } else { item };
            out.push(Statement::Set(so_far.clone(), apply(step, vec![so_far.clone(), item])));
        });
        Some(so_far)
    }

    pub fn exists(&mut self, clauses: &[Clause], out: &mut Block) -> Expr {
        let found = self.bind("found", Expr::bool(false), out);
        self.clauses(clauses, out, &mut |_, out| {
            out.push(Statement::Set(found.clone(), Expr::bool(true)))
        });
        out.last_mut().into_iter().for_each(|last| stop_when(last, &found));
        found
    }

    /// From running sums, if this is a stretch of a list that never changes.
    fn sum_of_slice(&mut self, list: Id, out: &mut Block) -> Option<Expr> {
        let (whole, subscripts) = match self.program[list].expr {
            Rule::Access(whole, ref subscripts) => (whole, subscripts),
            _ => return None,
        };
        let is_slice =
            |(subscript, _): &(Subscript, _)| matches!(subscript, Subscript::Slice { .. });
        let is_named =
            matches!(&self.program[whole].expr, Rule::Global(_, arguments) if arguments.is_empty());
        let whole =
            (is_named && subscripts.iter().all(is_slice)).then(|| self.value(whole, out))?;
        let (sums, mut start, mut stop) =
            (self.sums.get(whole.head())?.clone(), Expr::int(0), apply("len", vec![whole]));
        for (subscript, _) in subscripts {
            if let Subscript::Slice { from, to } = *subscript {
                stop = to.map_or(stop, |to| apply("+", vec![start.clone(), self.value(to, out)]));
                start = from
                    .map_or(start.clone(), |from| apply("+", vec![start, self.value(from, out)]));
            }
        }
        Some(apply("sum_between", vec![sums, start, stop]))
    }
}

/// A search stops at the first item that decides it, and later items may rely on that.
fn stop_when(statement: &mut Statement, is_decided: &Expr) {
    match statement {
        Statement::Count { body, .. } | Statement::Each(.., body) => {
            body.last_mut().into_iter().for_each(|last| stop_when(last, is_decided));
            match body.last_mut() {
                Some(Statement::If(_, then, _)) if matches!(then[..], [Statement::Set(..)]) => {
                    then.push(Statement::Break)
                }
                _ => body.push(Statement::when(is_decided.clone(), vec![Statement::Break])),
            }
        }
        Statement::If(_, then, _) => {
            then.last_mut().into_iter().for_each(|last| stop_when(last, is_decided))
        }
        _ => {}
    }
}
