//! Loops over lists, which are built only where they must be.

use turnwise_codegen::apply;
use turnwise_codegen::tree::{Block, Expr, Statement, Type};

use super::Lowering;
use crate::check::Builtin;
use crate::syntax::{Clause, Expression, Id, Subscript};

impl<'a> Lowering<'a> {
    /// Writes `body` for each pass through the clauses.
    pub(super) fn clauses(
        &mut self,
        clauses: &[Clause],
        out: &mut Block,
        body: &mut dyn FnMut(&mut Self, &mut Block),
    ) {
        let [clause, rest @ ..] = clauses else { return body(self, out) };
        match *clause {
            Clause::If(condition) => {
                let condition = self.value(condition, out);
                out.push(Statement::when(
                    condition,
                    self.block(|this, out| this.clauses(rest, out, body)),
                ));
            }
            Clause::Let { name, value } => {
                let value = self.value(value, out);
                out.push(Statement::Let(
                    self.local_holding(name, value.holds.clone()),
                    Some(value),
                ));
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
    pub(super) fn each_item(
        &mut self,
        list: Id,
        name: Option<Id>,
        out: &mut Block,
        body: &mut dyn FnMut(&mut Self, Expr, &mut Block),
    ) {
        let (expression, item) = (&self.file.syntax[list].expression, self.type_of(list).item());
        if let (Expression::Comprehension(item, clauses), None) = (expression, name) {
            return self.clauses(clauses, out, &mut |this, out| {
                let item = this.value(*item, out);
                body(this, item, out);
            });
        }
        let over = match *expression {
            Expression::Range { from, to, .. } => self.values(&[from, to], out),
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
            (&Expression::Range { inclusive, .. }, Ok(ends)) => Statement::Count {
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

    /// One value made of all a list's items.
    pub(super) fn gathered(
        &mut self,
        builtin: Builtin,
        name: &str,
        list: Id,
        out: &mut Block,
    ) -> Expr {
        let is_loop = matches!(
            self.file.syntax[list].expression,
            Expression::Comprehension(..) | Expression::Range { .. }
        );
        let (noun, start, step) = match builtin {
            Builtin::Len if !is_loop => return apply("len", vec![self.value(list, out)]),
            Builtin::Sum if let Some(sum) = self.sum_of_slice(list, out) => return sum,
            Builtin::Len => ("count", Expr::int(0), "+"),
            Builtin::Sum => ("total", Expr::int(0), "+"),
            Builtin::Xor => ("mixed", Expr::int(0), "^"),
            Builtin::Gcd => ("common", Expr::int(0), name),
            Builtin::Min => ("least", Expr::int(i64::MAX), name),
            Builtin::Max => ("most", apply("unset", Vec::new()), name),
            _ => ("found", Expr::bool(builtin == Builtin::All), ""),
        };
        let so_far = self.bind(noun, start, out);
        self.each_item(list, None, out, &mut |_, item, out| {
            if so_far.holds == Type::Int {
                let item = if builtin == Builtin::Len { Expr::int(1) } else { item };
                return out
                    .push(Statement::Set(so_far.clone(), apply(step, vec![so_far.clone(), item])));
            }
            let decides = if builtin == Builtin::Any { item } else { apply("not", vec![item]) };
            out.push(Statement::when(
                decides,
                vec![Statement::Set(so_far.clone(), Expr::bool(builtin == Builtin::Any))],
            ));
        });
        if so_far.holds == Type::Bool
            && let Some(last) = out.last_mut()
        {
            let is_decided = if builtin == Builtin::Any {
                so_far.clone()
            } else {
                apply("not", vec![so_far.clone()])
            };
            stop_when(last, &is_decided);
        }
        so_far
    }

    /// From running sums, if this is a stretch of a list that never changes.
    fn sum_of_slice(&mut self, list: Id, out: &mut Block) -> Option<Expr> {
        let Expression::Access(whole, subscripts) = &self.file.syntax[list].expression else {
            return None;
        };
        let is_slice =
            |(subscript, _): &(Subscript, _)| matches!(subscript, Subscript::Slice { .. });
        let is_named = matches!(self.file.syntax[*whole].expression, Expression::Name(_));
        let whole =
            (is_named && subscripts.iter().all(is_slice)).then(|| self.value(*whole, out))?;
        let (sums, mut start, mut stop) =
            (self.sums.get(whole.head())?.clone(), Expr::int(0), apply("len", vec![whole]));
        for (subscript, _) in subscripts {
            if let Subscript::Slice { from, to, inclusive } = *subscript {
                stop = to.map_or(stop, |to| {
                    apply("+", vec![start.clone(), self.stop(to, inclusive, out)])
                });
                start = from
                    .map_or(start.clone(), |from| apply("+", vec![start, self.value(from, out)]));
            }
        }
        Some(apply("sum_between", vec![sums, start, stop]))
    }
}

/// `any` and `all` stop at the first item that decides them, and later items may rely on that.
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
