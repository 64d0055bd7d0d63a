//! A rule file as it was written.
//!
//! Expressions sit in one vector, and a run of operators is one node however long it is, so the
//! tree is only as deep as its brackets.

use std::ops::Index;

use super::source::Span;
use crate::{Outcome, Player};

#[derive(Debug, Default)]
pub(super) struct Syntax {
    pub statements: Vec<Statement>,
    pub nodes: Vec<Node>,
}

/// An expression's place in [`Syntax::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Id(pub u32);

impl Id {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Index<Id> for Syntax {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Syntax {
    /// Each with its place among the statements.
    pub fn declarations(&self) -> impl Iterator<Item = (usize, &Declaration)> {
        self.statements.iter().enumerate().filter_map(|(place, statement)| match statement {
            Statement::Declare(declaration) => Some((place, declaration)),
            _ => None,
        })
    }

    pub fn moves(&self) -> impl Iterator<Item = &MoveRule> {
        self.statements.iter().filter_map(|statement| match statement {
            Statement::Move(rule) => Some(rule),
            _ => None,
        })
    }

    pub fn ends(&self) -> impl Iterator<Item = &EndRule> {
        self.statements.iter().filter_map(|statement| match statement {
            Statement::End(rule) => Some(rule),
            _ => None,
        })
    }
}

/// `input a, b` is two of these.
#[derive(Debug)]
pub(super) enum Statement {
    Declare(Declaration),
    Move(MoveRule),
    End(EndRule),
}

#[derive(Debug)]
pub(super) struct Declaration {
    pub role: Role,
    pub name: Span,
    /// How many `[]` follow the name.
    pub brackets: u32,
    /// A helper's parameters, if it is written with parentheses.
    pub parameters: Option<Vec<Id>>,
    pub value: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    Helper,
    State,
}

impl Declaration {
    /// Whether the user may supply it.
    pub fn is_input(&self) -> bool {
        self.role == Role::Input || self.value.is_none()
    }
}

#[derive(Debug)]
pub(super) struct MoveRule {
    pub name: Span,
    pub clauses: Vec<Clause>,
    /// The updates of each independent game that is left; there is at least one.
    pub parts: Vec<Vec<Update>>,
    pub plus: Option<Span>,
    pub score: Option<Id>,
    /// The condition for moving again: `true`, for a bare `again`.
    pub again: Option<Id>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Clause {
    For { name: Id, list: Id },
    If(Id),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Update {
    pub target: Id,
    pub index: Option<Id>,
    pub value: Id,
    /// All that is left of the `=`.
    pub place: Span,
}

#[derive(Debug)]
pub(super) struct EndRule {
    pub verdict: Verdict,
    pub verdict_span: Span,
    pub condition: Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// For the player to move.
    Outcome(Outcome),
    Winner(Player),
    Score(Id),
}

#[derive(Debug)]
pub(super) struct Node {
    pub expression: Expression,
    pub span: Span,
}

#[derive(Debug)]
pub(super) enum Expression {
    Number(i64),
    Truth(bool),
    Name(Span),
    Call(Span, Vec<Id>),
    List(Vec<Id>),
    Comprehension(Id, Vec<Clause>),
    Range {
        from: Id,
        to: Id,
        inclusive: bool,
    },
    Access(Id, Vec<(Subscript, Span)>),
    Negate(Id),
    /// Operators of one precedence, applied from the left.
    Arithmetic(Id, Vec<(Operator, Id)>),
    Compare(Id, Vec<(Comparison, Id)>),
    Not(Id),
    And(Vec<Id>),
    Or(Vec<Id>),
    /// The conditions and values of an `if` and its `else if`s, then the last `else`.
    If(Vec<(Id, Id)>, Id),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Subscript {
    Index(Id),
    Slice { from: Option<Id>, to: Option<Id>, inclusive: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Xor,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

impl Comparison {
    /// The comparison that holds exactly when this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtLeast => Self::Less,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::In => Self::NotIn,
            Self::NotIn => Self::In,
        }
    }
}
