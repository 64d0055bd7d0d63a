//! A rule file as it was written.
//!
//! Expressions sit in one vector, and a run of operators is one node however long it is, so the
//! tree is only as deep as its brackets.

use std::ops::Index;

use turnwise_core::{Outcome, Player};

use crate::source::Span;

#[derive(Debug, Default)]
pub(crate) struct Syntax {
    pub statements: Vec<Statement>,
    pub nodes: Vec<Node>,
}

/// An expression's place in [`Syntax::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id(pub u32);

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

    pub fn declaration(&self, place: usize) -> Option<&Declaration> {
        if let Statement::Declare(declaration) = &self.statements[place] {
            Some(declaration)
        } else {
            None
        }
    }

    /// What the game's parts are made from, if it starts as a sum.
    pub fn starting_parts(&self) -> Option<Each> {
        self.declarations().find_map(|(_, declaration)| declaration.each)
    }

    pub fn prints(&self) -> impl Iterator<Item = &PrintRule> {
        self.statements.iter().filter_map(|statement| match statement {
            Statement::Print(rule) => Some(rule),
            _ => None,
        })
    }

    pub fn show(&self) -> Option<Id> {
        self.statements.iter().find_map(|statement| match *statement {
            Statement::Show(board) => Some(board),
            _ => None,
        })
    }

    /// The player who wants the one total large, and the words that say so.
    pub fn maximiser(&self) -> Option<(Player, Span)> {
        self.statements.iter().find_map(|statement| match *statement {
            Statement::Maximiser(player, span) => Some((player, span)),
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
pub(crate) enum Statement {
    Declare(Declaration),
    Move(MoveRule),
    End(EndRule),
    Assume(Id),
    Until(Id),
    Print(PrintRule),
    Show(Id),
    /// `first maximises`, or for the second player, `first minimises`.
    Maximiser(Player, Span),
}

#[derive(Debug)]
pub(crate) struct PrintRule {
    pub items: Vec<Id>,
    pub clauses: Vec<Clause>,
}

/// `for each NAME in LIST`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Each {
    pub name: Id,
    pub list: Id,
}

/// What an input must be like.
#[derive(Debug, Default)]
pub(crate) struct Form {
    /// One for each pair of brackets after the name.
    pub lengths: Vec<Length>,
    pub allowed: Option<Id>,
    pub shapes: Vec<(Structure, Span)>,
}

impl Form {
    /// Whether it says no more than how deep the lists are.
    pub fn is_open(&self) -> bool {
        self.allowed.is_none()
            && self.shapes.is_empty()
            && self.lengths.iter().all(|&length| length == Length::Any)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Length {
    Any,
    Counted,
    Stated(Id),
}

/// How the items of a list stand to one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    Distinct,
    Sorted,
    Tree,
    Dag,
    Graph,
}

#[derive(Debug)]
pub(crate) struct Declaration {
    pub role: Role,
    pub name: Span,
    pub form: Form,
    /// Whether no input comes before it in its statement.
    pub is_first_input: bool,
    /// On each state of the statement that makes the game start as a sum.
    pub each: Option<Each>,
    /// A helper's parameters, if it is written with parentheses.
    pub parameters: Option<Vec<Id>>,
    pub value: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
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
pub(crate) struct MoveRule {
    pub name: Span,
    pub clauses: Vec<Clause>,
    /// The independent games that are left; there is at least one.
    pub parts: Vec<Part>,
    /// The `plus` or the `for each` that makes them several.
    pub split: Option<Span>,
    pub score: Option<Id>,
    /// The condition for moving again: `true`, for a bare `again`.
    pub again: Option<Id>,
}

impl MoveRule {
    /// Whether the number of its parts depends on the position.
    pub fn has_each(&self) -> bool {
        self.parts.iter().any(|part| part.each.is_some())
    }
}

#[derive(Debug)]
pub(crate) struct Part {
    pub updates: Vec<Update>,
    pub each: Option<Each>,
}

impl Part {
    /// The clauses that go through its copies.
    pub fn clauses(&self) -> Vec<Clause> {
        Vec::from_iter(self.each.map(|Each { name, list }| Clause::For { name, list }))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Clause {
    For { name: Id, list: Id },
    Let { name: Id, value: Id },
    If(Id),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Update {
    pub target: Id,
    pub index: Option<Id>,
    pub value: Id,
    /// All that is left of the `=`.
    pub place: Span,
}

#[derive(Debug)]
pub(crate) struct EndRule {
    pub verdict: Verdict,
    pub verdict_span: Span,
    pub condition: Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// For the player to move.
    Outcome(Outcome),
    Winner(Player),
    /// What is paid to the player to move, and perhaps to the other.
    Score(Id, Option<Id>),
}

#[derive(Debug)]
pub(crate) struct Node {
    pub expression: Expression,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Expression {
    Number(i64),
    Truth(bool),
    /// By its code point.
    Character(i64),
    Text(Vec<Id>),
    /// `player = EXPR`, as the last argument of a question.
    Turn(Id),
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
pub(crate) enum Subscript {
    Index(Id),
    Slice { from: Option<Id>, to: Option<Id>, inclusive: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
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
pub(crate) enum Comparison {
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
