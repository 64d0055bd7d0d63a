//! Lowers an expression. Whatever needs a loop is written into the block before it.

use turnwise_language::{
    self as language, Builtin, Comparison, Expr as Rule, Id, Meaning, Operator, Role, Subscript,
};

use super::{Lowering, holds, player};
use crate::apply;
use crate::tree::{Block, Expr, Form, Statement, Type};

/// Writes one of two ways, and gives its value.
pub(super) type Branch<'b, 'a> = &'b mut dyn FnMut(&mut Lowering<'a>, &mut Block) -> Expr;

impl<'a> Lowering<'a> {
    pub fn type_of(&self, id: Id) -> Type {
        holds(self.program[id].holds)
    }

    /// Declares the name that this node introduces.
    pub fn local(&mut self, name: Id) -> Expr {
        self.local_holding(name, self.type_of(name))
    }

    pub fn local_holding(&mut self, name: Id, holds: Type) -> Expr {
        let variable = Expr::name(&self.names.local(self.program.name(name)), holds);
        self.locals.insert(name, variable.clone());
        variable
    }

    pub fn values(&mut self, ids: &[Id], out: &mut Block) -> Vec<Expr> {
        ids.iter().map(|&id| self.value(id, out)).collect()
    }

    pub fn value(&mut self, id: Id, out: &mut Block) -> Expr {
        match self.program[id].expr {
            Rule::Constant(value) => match self.program[id].holds {
                language::Type::TRUTH => Expr::bool(value != 0),
                language::Type::CHARACTER => {
                    Expr { form: Form::Character(value as u8), holds: Type::Int }
                }
                _ => Expr::int(value),
            },
            Rule::Name(_) => unreachable!("a name is only introduced"),
            Rule::Local(name) => self.locals[&name].clone(),
            Rule::Global(place, ref arguments) => {
                let (global, own) = (&self.program.globals[place], self.globals[place].clone());
                if global.role != Role::Helper || global.is_constant() {
                    return own;
                }
                Expr::call(own.head(), self.values(arguments, out), own.holds.clone())
            }
            Rule::Player => player(),
            Rule::Stuck => self.is_stuck(),
            Rule::Case => Expr::name("case_number", Type::Int),
            Rule::Query { query, ref state, player } => self.ask(query, state, player, out),
            Rule::Builtin(builtin, ref arguments) => self.builtin(id, builtin, arguments, out),
            Rule::List(_) if let Some(text) = self.literal_text(id) => apply("codes", vec![text]),
            Rule::List(ref items) => Expr::list(self.values(items, out), self.type_of(id).item()),
            Rule::Comprehension(..) => {
                let items =
                    self.bind("items", Expr::list(Vec::new(), self.type_of(id).item()), out);
                self.each_item(id, None, out, &mut |_, item, out| {
                    out.push(Statement::Do(apply("push", vec![items.clone(), item])))
                });
                items
            }
            Rule::Range { from, to, inclusive } => {
                apply("numbers", vec![self.value(from, out), self.stop(to, inclusive, out)])
            }
            Rule::Join(ref parts) => self.reduce("joined", parts, out),
            Rule::Access(list, ref subscripts) => {
                let list = self.value(list, out);
                subscripts.iter().fold(list, |list, &(subscript, _)| match subscript {
                    Subscript::Index(place) => apply("index", vec![list, self.value(place, out)]),
                    Subscript::Slice { from, to } => {
                        let start = from.map_or(Expr::int(0), |from| self.value(from, out));
                        let stop =
                            to.map_or(apply("len", vec![list.clone()]), |to| self.value(to, out));
                        apply("slice", vec![list, start, stop])
                    }
                })
            }
            Rule::Arithmetic(first, ref rest) => {
                let first = self.value(first, out);
                rest.iter().fold(first, |left, &(operator, right)| {
                    apply(spelling(operator), vec![left, self.value(right, out)])
                })
            }
            Rule::Compare(a, comparison, b) => apply(sign(comparison), self.values(&[a, b], out)),
            Rule::In(item, list) => self.contains(item, list, out),
            Rule::Exists(ref clauses) => self.exists(clauses, out),
            Rule::Not(operand) => apply("not", vec![self.value(operand, out)]),
            Rule::And(ref operands) => self.chain("and", operands, out),
            Rule::Or(ref operands) => self.chain("or", operands, out),
            Rule::If(ref branches, last) => self.branches(branches, last, Self::value, out),
        }
    }

    /// Applies a function of two values from the left. There must be an operand.
    pub fn reduce(&mut self, function: &str, operands: &[Id], out: &mut Block) -> Expr {
        let first = self.value(operands[0], out);
        operands[1..]
            .iter()
            .fold(first, |left, &right| apply(function, vec![left, self.value(right, out)]))
    }

    /// The first place past a range.
    fn stop(&mut self, to: Id, inclusive: bool, out: &mut Block) -> Expr {
        apply("+", vec![self.value(to, out), Expr::int(inclusive.into())])
    }

    fn contains(&mut self, item: Id, list: Id, out: &mut Block) -> Expr {
        let item = self.value(item, out);
        let Rule::Range { from, to, inclusive } = self.program[list].expr else {
            return apply("contains", vec![self.value(list, out), item]);
        };
        let from_first = apply("<=", vec![self.value(from, out), item.clone()]);
        let to_last = apply(if inclusive { "<=" } else { "<" }, vec![item, self.value(to, out)]);
        apply("and", vec![from_first, to_last])
    }

    /// `and` or `or`. An operand that needs statements runs them only if it is reached.
    fn chain(&mut self, joint: &str, operands: &[Id], out: &mut Block) -> Expr {
        let first = self.value(operands[0], out);
        operands[1..].iter().fold(first, |left, &right| {
            let mut steps = Vec::new();
            let right = self.value(right, &mut steps);
            if steps.is_empty() {
                return apply(joint, vec![left, right]);
            }
            let so_far = self.bind("holds", left, out);
            steps.push(Statement::Set(so_far.clone(), right));
            let is_open =
                if joint == "and" { so_far.clone() } else { apply("not", vec![so_far.clone()]) };
            out.push(Statement::when(is_open, steps));
            so_far
        })
    }

    pub fn branches(
        &mut self,
        branches: &[(Id, Id)],
        last: Id,
        lower: fn(&mut Self, Id, &mut Block) -> Expr,
        out: &mut Block,
    ) -> Expr {
        let [(condition, then), rest @ ..] = branches else { return lower(self, last, out) };
        let condition = self.value(*condition, out);
        let then: Branch<'_, 'a> = &mut |this, out| lower(this, *then, out);
        self.choose_lazily(
            condition,
            then,
            &mut |this, out| this.branches(rest, last, lower, out),
            out,
        )
    }

    pub fn choose(&mut self, test: Expr, then: Expr, otherwise: Expr, out: &mut Block) -> Expr {
        self.choose_lazily(test, &mut |_, _| then.clone(), &mut |_, _| otherwise.clone(), out)
    }

    pub fn choose_lazily(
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
        if first.is_empty() && second.is_empty() && self.plan.language.has_conditional() {
            return apply("choose", vec![condition, then, otherwise]);
        }
        let chosen = Expr::name(&self.names.local("chosen"), then.holds.clone());
        first.push(Statement::Set(chosen.clone(), then));
        second.push(Statement::Set(chosen.clone(), otherwise));
        out.extend([Statement::Let(chosen.clone(), None), Statement::If(condition, first, second)]);
        chosen
    }

    /// One that has no better way is the library's helper of the same name.
    fn builtin(&mut self, id: Id, builtin: &Builtin, arguments: &[Id], out: &mut Block) -> Expr {
        match builtin.meaning {
            _ if builtin.name == "text" => apply("codes", vec![self.string(id, out)]),
            Meaning::Len | Meaning::Fold(_)
                if let Some(value) = self.fold(builtin, arguments[0], out) =>
            {
                value
            }
            _ => apply(builtin.name, self.values(arguments, out)),
        }
    }
}

fn sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "==",
        Comparison::Unequal => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}

fn spelling(operator: Operator) -> &'static str {
    match operator {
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
        Operator::Min => "min",
        Operator::Max => "max",
    }
}
