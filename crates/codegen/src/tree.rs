//! The form of a program. A list is never changed once it has a second name.

use std::slice::{from_mut, from_ref};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// Signed and 64-bit. A character is its code.
    Int,
    Bool,
    /// The language's own string, for input and output.
    Str,
    List(Box<Type>),
    /// Several values as one key of a map.
    Key(Vec<Type>),
    Map(Box<[Type; 2]>),
    Nothing,
}

impl Type {
    pub fn list(self) -> Self {
        Self::List(self.into())
    }

    /// What a list or a map holds.
    pub fn item(&self) -> Self {
        match self {
            Self::List(item) => (**item).clone(),
            Self::Map(pair) => pair[1].clone(),
            _ => Self::Nothing,
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    pub form: Form,
    pub holds: Type,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Int(i64),
    Character(u8),
    Bool(bool),
    Str(String),
    Name(String),
    /// An operator, a helper of the library, or a function of the program.
    Apply(String, Vec<Expr>),
}

impl Expr {
    pub fn int(number: i64) -> Self {
        Self { form: Form::Int(number), holds: Type::Int }
    }

    pub fn bool(truth: bool) -> Self {
        Self { form: Form::Bool(truth), holds: Type::Bool }
    }

    pub fn str(text: &str) -> Self {
        Self { form: Form::Str(text.into()), holds: Type::Str }
    }

    pub fn name(name: &str, holds: Type) -> Self {
        Self { form: Form::Name(name.into()), holds }
    }

    pub fn call(function: &str, arguments: Vec<Self>, holds: Type) -> Self {
        Self { form: Form::Apply(function.into(), arguments), holds }
    }

    pub fn list(items: Vec<Self>, item: Type) -> Self {
        Self::call(if items.is_empty() { "empty" } else { "list" }, items, item.list())
    }

    /// The name of a variable or of what is applied; or else nothing.
    pub fn head(&self) -> &str {
        match &self.form {
            Form::Name(name) | Form::Apply(name, _) => name,
            _ => "",
        }
    }

    pub fn arguments(&self) -> &[Self] {
        if let Form::Apply(_, arguments) = &self.form { arguments } else { &[] }
    }

    pub fn size(&self) -> usize {
        1 + self.arguments().iter().map(Self::size).sum::<usize>()
    }

    fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.arguments().iter().any(|argument| argument.any(test))
    }

    pub fn reads(&self, name: &str) -> bool {
        self.any(&|expr| matches!(&expr.form, Form::Name(own) if own == name))
    }

    pub fn visit(&mut self, visitor: &mut dyn FnMut(&mut Self)) {
        if let Form::Apply(_, arguments) = &mut self.form {
            arguments.iter_mut().for_each(|argument| argument.visit(visitor));
        }
        visitor(self);
    }
}

pub type Block = Vec<Statement>;

/// A variable is given as the expression that reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// With no value, each way through what follows sets it once.
    Let(Expr, Option<Expr>),
    Set(Expr, Expr),
    Do(Expr),
    Return(Expr),
    Break,
    If(Expr, Block, Block),
    While(Expr, Block),
    /// `direction` is `up`, `through` or `down`, and the last two include the end.
    Count {
        variable: Expr,
        ends: [Expr; 2],
        direction: &'static str,
        body: Block,
    },
    Each(Expr, Expr, Block),
    Comment(String),
}

impl Statement {
    pub fn when(condition: Expr, then: Block) -> Self {
        Self::If(condition, then, Vec::new())
    }

    /// What it reads, and the blocks inside it.
    fn parts(&self) -> (&[Expr], Vec<&Block>) {
        match self {
            Self::Let(_, value) => (value.as_slice(), vec![]),
            Self::Set(_, value) | Self::Do(value) | Self::Return(value) => {
                (from_ref(value), vec![])
            }
            Self::Break | Self::Comment(_) => (&[], vec![]),
            Self::If(condition, then, otherwise) => (from_ref(condition), vec![then, otherwise]),
            Self::While(read, body) | Self::Each(_, read, body) => (from_ref(read), vec![body]),
            Self::Count { ends, body, .. } => (ends, vec![body]),
        }
    }

    fn parts_mut(&mut self) -> (&mut [Expr], Vec<&mut Block>) {
        match self {
            Self::Let(_, value) => (value.as_mut_slice(), vec![]),
            Self::Set(_, value) | Self::Do(value) | Self::Return(value) => {
                (from_mut(value), vec![])
            }
            Self::Break | Self::Comment(_) => (&mut [], vec![]),
            Self::If(condition, then, otherwise) => (from_mut(condition), vec![then, otherwise]),
            Self::While(read, body) | Self::Each(_, read, body) => (from_mut(read), vec![body]),
            Self::Count { ends, body, .. } => (ends, vec![body]),
        }
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Block> {
        self.parts_mut().1
    }
}

/// Shows every expression that a block reads, the inner ones first.
pub fn visit(block: &mut [Statement], visitor: &mut dyn FnMut(&mut Expr)) {
    for statement in block {
        let (reads, blocks) = statement.parts_mut();
        reads.iter_mut().for_each(|read| read.visit(visitor));
        blocks.into_iter().for_each(|block| visit(block, visitor));
    }
}

/// Whether a statement, at any depth, passes the test.
fn any_statement(block: &[Statement], test: &dyn Fn(&Statement) -> bool) -> bool {
    block.iter().any(|statement| {
        test(statement) || statement.parts().1.into_iter().any(|block| any_statement(block, test))
    })
}

/// Whether an expression that the block reads, at any depth, passes the test.
pub fn any(block: &[Statement], test: impl Fn(&Expr) -> bool) -> bool {
    any_statement(block, &|statement| statement.parts().0.iter().any(|read| read.any(&test)))
}

pub fn reads(block: &[Statement], name: &str) -> bool {
    any_statement(block, &|statement| statement.parts().0.iter().any(|read| read.reads(name)))
}

pub fn declares(block: &[Statement], name: &str) -> bool {
    any_statement(block, &|statement| match statement {
        Statement::Let(variable, _)
        | Statement::Each(variable, ..)
        | Statement::Count { variable, .. } => variable.head() == name,
        _ => false,
    })
}

pub fn sets(block: &[Statement], variable: &Expr) -> bool {
    any_statement(block, &|one| matches!(one, Statement::Set(target, _) if target == variable))
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub comment: String,
    pub parameters: Vec<Expr>,
    pub returns: Type,
    pub body: Block,
}

impl Function {
    pub fn new(name: &str, parameters: Vec<Expr>, returns: Type, body: Block) -> Self {
        Self { name: name.into(), comment: String::new(), parameters, returns, body }
    }

    pub fn with_comment(self, comment: &str) -> Self {
        Self { comment: comment.into(), ..self }
    }

    pub fn is_recursive(&self) -> bool {
        any(&self.body, |expr| matches!(&expr.form, Form::Apply(name, _) if *name == self.name))
    }
}

pub struct Program {
    /// The lines of the opening comment.
    pub heading: Vec<String>,
    /// Each comes after those that it calls, and the last is `answer_input`.
    pub functions: Vec<Function>,
}
