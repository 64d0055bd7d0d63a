//! Lowers an expression. Whatever needs a loop is written into the block before it.

use turnwise_codegen::apply;
use turnwise_codegen::tree::{Block, Expr, Form, Statement, Type};

use super::{Lowering, holds, player};
use crate::check::{Builtin, Meaning};
use crate::syntax::{Comparison, Expression, Id, Operator, Role, Subscript};

/// Writes one of two ways, and gives its value.
pub(super) type Branch<'b, 'a> = &'b mut dyn FnMut(&mut Lowering<'a>, &mut Block) -> Expr;

impl<'a> Lowering<'a> {
    pub(super) fn type_of(&self, id: Id) -> Type {
        holds(self.file.facts.type_of(id))
    }

    /// Declares the name that this node introduces.
    pub(super) fn local(&mut self, name: Id) -> Expr {
        self.local_holding(name, self.type_of(name))
    }

    pub(super) fn local_holding(&mut self, name: Id, holds: Type) -> Expr {
        let variable =
            Expr::name(&self.names.local(self.file.source.at(self.file.syntax[name].span)), holds);
        self.locals.insert(name.0, variable.clone());
        variable
    }

    pub(super) fn values(&mut self, ids: &[Id], out: &mut Block) -> Vec<Expr> {
        ids.iter().map(|&id| self.value(id, out)).collect()
    }

    pub(super) fn value(&mut self, id: Id, out: &mut Block) -> Expr {
        match &self.file.syntax[id].expression {
            &Expression::Number(number) => Expr::int(number),
            &Expression::Truth(truth) => Expr::bool(truth),
            &Expression::Character(code) => {
                Expr { form: Form::Character(code as u8), holds: Type::Int }
            }
            Expression::Text(_) => apply("codes", vec![self.string(id, out)]),
            &Expression::Turn(inner) => self.value(inner, out),
            Expression::Name(_) => self.call(id, &[], out),
            Expression::Call(_, arguments) => self.call(id, arguments, out),
            Expression::List(items) => Expr::list(self.values(items, out), self.type_of(id).item()),
            Expression::Comprehension(..) => {
                let items =
                    self.bind("items", Expr::list(Vec::new(), self.type_of(id).item()), out);
                self.each_item(id, None, out, &mut |_, item, out| {
                    out.push(Statement::Do(apply("push", vec![items.clone(), item])))
                });
                items
            }
            &Expression::Range { from, to, inclusive } => {
                apply("numbers", vec![self.value(from, out), self.stop(to, inclusive, out)])
            }
            Expression::Access(list, subscripts) => {
                let list = self.value(*list, out);
                subscripts.iter().fold(list, |list, &(subscript, _)| match subscript {
                    Subscript::Index(place) => apply("index", vec![list, self.value(place, out)]),
                    Subscript::Slice { from, to, inclusive } => {
                        let start = from.map_or(Expr::int(0), |from| self.value(from, out));
                        let stop = to.map_or(apply("len", vec![list.clone()]), |to| {
                            self.stop(to, inclusive, out)
                        });
                        apply("slice", vec![list, start, stop])
                    }
                })
            }
            &Expression::Negate(inner) => apply("negate", vec![self.value(inner, out)]),
            &Expression::Not(inner) => apply("not", vec![self.value(inner, out)]),
            Expression::Arithmetic(first, rest) => {
                let first = self.value(*first, out);
                rest.iter().fold(first, |left, &(operator, right)| {
                    apply(spelling(operator, &left), vec![left, self.value(right, out)])
                })
            }
            Expression::Compare(first, rest) => {
                let mut left = self.value(*first, out);
                let mut links = rest.iter();
                self.chain("and", rest.len(), out, &mut |this, out| {
                    let &(comparison, right) = links.next().expect("there are so many");
                    this.compare(&mut left, comparison, right, out)
                })
            }
            Expression::And(operands) | Expression::Or(operands) => {
                let joint = if matches!(self.file.syntax[id].expression, Expression::And(_)) {
                    "and"
                } else {
                    "or"
                };
                let mut rest = operands.iter();
                self.chain(joint, operands.len(), out, &mut |this, out| {
                    this.value(*rest.next().expect("there are so many"), out)
                })
            }
            Expression::If(branches, last) => self.branches(branches, *last, Self::value, out),
        }
    }

    /// The first place past a range or a slice.
    pub(super) fn stop(&mut self, to: Id, inclusive: bool, out: &mut Block) -> Expr {
        apply("+", vec![self.value(to, out), Expr::int(inclusive.into())])
    }

    /// `left` becomes the right side, for the next comparison of a chain.
    fn compare(
        &mut self,
        left: &mut Expr,
        comparison: Comparison,
        right: Id,
        out: &mut Block,
    ) -> Expr {
        let sign = match comparison {
            Comparison::Equal => "==",
            Comparison::Unequal => "!=",
            Comparison::Less => "<",
            Comparison::AtMost => "<=",
            Comparison::Greater => ">",
            Comparison::AtLeast => ">=",
            Comparison::NotIn => {
                return apply("not", vec![self.compare(left, Comparison::In, right, out)]);
            }
            Comparison::In => {
                let item = left.clone();
                if let Expression::Range { from, to, inclusive } =
                    self.file.syntax[right].expression
                {
                    let (from, stop) = (self.value(from, out), self.stop(to, inclusive, out));
                    *left = apply("numbers", vec![from.clone(), stop.clone()]);
                    return apply(
                        "and",
                        vec![apply("<=", vec![from, item.clone()]), apply("<", vec![item, stop])],
                    );
                }
                *left = self.value(right, out);
                return apply("contains", vec![left.clone(), item]);
            }
        };
        let right = self.value(right, out);
        apply(sign, vec![std::mem::replace(left, right.clone()), right])
    }

    /// So many operands of `and` or `or`. One that needs statements runs them only if it is reached.
    fn chain(&mut self, joint: &str, count: usize, out: &mut Block, next: Branch<'_, 'a>) -> Expr {
        let first = next(self, out);
        (1..count).fold(first, |left, _| {
            let mut steps = Vec::new();
            let right = next(self, &mut steps);
            if steps.is_empty() {
                return apply(joint, vec![left, right]);
            }
            let so_far = self.bind("holds", left, out);
            steps.push(Statement::Set(so_far.clone(), right));
            out.push(Statement::when(
                if joint == "and" { so_far.clone() } else { apply("not", vec![so_far.clone()]) },
                steps,
            ));
            so_far
        })
    }

    pub(super) fn branches(
        &mut self,
        branches: &[(Id, Id)],
        last: Id,
        lower: fn(&mut Self, Id, &mut Block) -> Expr,
        out: &mut Block,
    ) -> Expr {
        let [(condition, then), rest @ ..] = branches else { return lower(self, last, out) };
        let condition = self.value(*condition, out);
        self.choose_lazily(
            condition,
            &mut |this, out| lower(this, *then, out),
            &mut |this, out| this.branches(rest, last, lower, out),
            out,
        )
    }

    pub(super) fn choose(
        &mut self,
        condition: Expr,
        then: Expr,
        otherwise: Expr,
        out: &mut Block,
    ) -> Expr {
        self.choose_lazily(condition, &mut |_, _| then.clone(), &mut |_, _| otherwise.clone(), out)
    }

    pub(super) fn choose_lazily(
        &mut self,
        condition: Expr,
        then: Branch<'_, 'a>,
        otherwise: Branch<'_, 'a>,
        out: &mut Block,
    ) -> Expr {
        if let Form::Bool(truth) = condition.form {
            return if truth { then(self, out) } else { otherwise(self, out) };
        }
        let [mut first, mut second] = [Vec::new(), Vec::new()];
        let [then, otherwise] = [then(self, &mut first), otherwise(self, &mut second)];
        if first.is_empty() && second.is_empty() && self.brief.language.has_conditional() {
            return apply("choose", vec![condition, then, otherwise]);
        }
        let chosen = Expr::name(&self.names.local("chosen"), then.holds.clone());
        first.push(Statement::Set(chosen.clone(), then));
        second.push(Statement::Set(chosen.clone(), otherwise));
        out.extend([Statement::Let(chosen.clone(), None), Statement::If(condition, first, second)]);
        chosen
    }

    fn call(&mut self, id: Id, arguments: &[Id], out: &mut Block) -> Expr {
        match self.file.facts.meaning(id).expect("every name has been checked") {
            Meaning::Local(name) => self.locals[&name.0].clone(),
            Meaning::Player => player(),
            Meaning::Case => Expr::name("case_number", Type::Int),
            Meaning::Stuck => self.is_stuck(),
            Meaning::Query(query) => self.ask(query, arguments, out),
            Meaning::Builtin(builtin) => self.builtin(builtin, id, arguments, out),
            Meaning::Global(place) => {
                let is_helper =
                    self.file.syntax.declaration(place).is_some_and(|one| one.role == Role::Helper);
                match self.globals[&place].clone() {
                    function if is_helper && !self.file.is_constant(place) => Expr::call(
                        function.head(),
                        self.values(arguments, out),
                        function.holds.clone(),
                    ),
                    variable => variable,
                }
            }
        }
    }

    fn builtin(&mut self, builtin: Builtin, id: Id, arguments: &[Id], out: &mut Block) -> Expr {
        use Builtin::*;
        let name = crate::check::BUILTINS
            .iter()
            .find(|(_, known)| *known == builtin)
            .expect("it has a name")
            .0;
        match (builtin, arguments) {
            (Text, _) => apply("codes", vec![self.string(id, out)]),
            (Len | Sum | Min | Max | Gcd | Xor | Any | All, &[list]) => {
                self.gathered(builtin, name, list, out)
            }
            (Min | Max | Gcd | Xor, _) => {
                let pair = |a, b| apply(if builtin == Xor { "^" } else { name }, vec![a, b]);
                self.values(arguments, out).into_iter().reduce(pair).expect("there are several")
            }
            _ => apply(name, self.values(arguments, out)),
        }
    }
}

fn spelling(operator: Operator, left: &Expr) -> &'static str {
    match operator {
        Operator::Add if left.holds.is_list() => "joined",
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "floor_div",
        Operator::Remainder => "floor_mod",
        Operator::ShiftLeft => "<<",
        Operator::ShiftRight => ">>",
        Operator::And => "&",
        Operator::Xor => "^",
        Operator::Or => "|",
    }
}
