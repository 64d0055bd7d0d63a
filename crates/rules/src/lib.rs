//! Rule files: a game stated in a few lines, the way its recurrence is written on a whiteboard.
//!
//! A file is parsed and checked once. Each set of inputs compiles it for a register machine, whose
//! positions are single 64-bit keys. A long solve compiles it again, to native code.
//! `docs/rule-files.md` describes the language.

mod bundled;
mod check;
mod compile;
mod evaluator;
mod game;
mod inputs;
mod label;
mod lower;
mod machine;
#[cfg(feature = "native")]
mod native;
mod parse;
mod pointers;
mod positions;
mod print;
mod program;
mod recurrence;
mod show;
mod source;
mod syntax;
mod workers;

use std::fmt;
use std::sync::Arc;

pub use check::Query;
use check::{Facts, Meaning};
pub use evaluator::Evaluator;
pub use game::RuleGame;
pub use inputs::{Allowed, Extent, Intake, Lines, is_violation};
pub use inputs::{Input, InputValue, Shape};
pub use label::Label;
pub use lower::Brief;
pub use positions::Position;
use source::Source;
pub use source::without_comment;
pub use syntax::Structure;
use syntax::{EndRule, Expression, Id, Role, Statement, Syntax};
use turnwise_core::{Error, Kind, Result, words};

/// A rule file that has been read and checked. Clones share it.
#[derive(Clone)]
pub struct Rules(Arc<Parsed>);

struct Parsed {
    source: Source,
    syntax: Syntax,
    facts: Facts,
    inputs: Vec<Input>,
}

/// What something may be read for. Each takes in those before it, and the last is the start too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Play,
    Output,
    Any,
}

impl Rules {
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 1 << 20;

    /// How deep brackets may be nested, and likewise `if`, `not` and `-`.
    pub const MAX_NESTING: u32 = 100;

    /// Reads and checks the text of a rule file. Errors call it `name`, and point into the text.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        if text.len() > Self::MAX_BYTES {
            return Err(Self::too_large(name));
        }
        let source = Source::new(name, text);
        let syntax = parse::parse(&source).map_err(|problem| source.error(problem))?;
        let facts = check::check(&source, &syntax).map_err(|problem| source.error(problem))?;
        let inputs = Input::all(&source, &syntax, &facts);
        Ok(Self(Arc::new(Parsed { source, syntax, facts, inputs })))
    }

    pub fn too_large(name: &str) -> Error {
        let limit = words::bytes(Self::MAX_BYTES as u64);
        Error::limit(format!(
            "{name} is larger than {limit}, the limit for a rule file; give long lists as inputs"
        ))
    }

    /// The name that it was parsed under.
    pub fn name(&self) -> &str {
        &self.0.source.name
    }

    /// The whole file.
    pub fn text(&self) -> &str {
        &self.0.source.text
    }

    /// The opening comment, on one line.
    pub fn description(&self) -> String {
        self.0.source.description()
    }

    /// What the user supplies, in the file's order.
    pub fn inputs(&self) -> &[Input] {
        &self.0.inputs
    }

    /// How the game is won.
    pub fn kind(&self) -> Kind {
        self.0.facts.kind
    }

    /// Whether it falls into parts: by `plus`, or by `for each`.
    pub fn splits(&self) -> bool {
        self.moves_split() || self.starts_as_sum()
    }

    pub fn starts_as_sum(&self) -> bool {
        self.0.syntax.starting_parts().is_some()
    }

    pub fn moves_split(&self) -> bool {
        self.0.syntax.moves().any(|rule| rule.split.is_some())
    }

    /// Whether it has a `print`.
    pub fn prints(&self) -> bool {
        self.0.syntax.prints().next().is_some()
    }

    pub fn asks(&self, query: Query) -> bool {
        self.0.facts.reads.iter().flatten().any(|&read| read == Meaning::Query(query))
    }

    /// Whether it has an `until`.
    pub fn has_end_mark(&self) -> bool {
        self.0.syntax.statements.iter().any(|statement| matches!(statement, Statement::Until(_)))
    }

    pub fn assumes(&self) -> bool {
        self.0.syntax.statements.iter().any(|statement| matches!(statement, Statement::Assume(_)))
    }

    /// Whether it says anything of its inputs but their names, their depth and their defaults.
    pub fn constrains_inputs(&self) -> bool {
        self.assumes()
            || self.has_end_mark()
            || self.inputs().iter().any(|input| input.is_constrained)
    }

    /// Whether an input that must be given states its length, as in a judge's layout.
    pub fn states_lengths(&self) -> bool {
        self.inputs().iter().any(|input| input.is_sized && input.default.is_none())
    }

    /// Whether this is a clone of the other.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// What follows `# key:` on a line of its own, as in `# Example: rows=4 columns=7`.
    pub fn remark(&self, key: &str) -> Option<&str> {
        let comments = self.text().lines().filter_map(|line| line.strip_prefix('#'));
        comments
            .map(str::trim)
            .find_map(|text| Some(text.strip_prefix(key)?.strip_prefix(':')?.trim()))
    }
}

impl Parsed {
    /// Roughly the bytes that it takes, with what compiling it keeps beside the code.
    fn size(&self) -> u64 {
        (self.source.text.len()
            + 128 * self.syntax.nodes.len()
            + 384 * self.syntax.statements.len()) as u64
    }

    /// Which statements may come to be read. An input that is given reads nothing.
    fn statements_read(&self, purpose: Use, is_given: impl Fn(usize) -> bool) -> Vec<bool> {
        let first_use = |place: usize| match &self.syntax.statements[place] {
            Statement::Move(_) | Statement::End(_) | Statement::Show(_) => Some(Use::Play),
            Statement::Print(_) => Some(Use::Output),
            Statement::Declare(state) if state.role == Role::State => Some(Use::Any),
            _ => None,
        };
        let is_root = |place| first_use(place).is_some_and(|first| first <= purpose);
        let is_later = |place| first_use(place) > Some(purpose);
        let is_read = self.facts.read_from(is_root, |place| is_given(place) || is_later(place));
        // To read a state in play is not to read its start.
        (0..).zip(is_read).map(|(place, is_read)| is_read && !is_later(place)).collect()
    }

    /// The `end` rules that are tried before any move, and the last ones, which hold only when there
    /// is none and so can wait until that is known.
    fn ends_in_turn(&self) -> [Vec<&EndRule>; 2] {
        let mut rules: Vec<&EndRule> = self.syntax.ends().collect();
        let waiting =
            rules.iter().rev().take_while(|rule| self.needs_stuck(rule.condition)).count();
        let when_stuck = rules.split_off(rules.len() - waiting);
        [rules, when_stuck]
    }

    fn needs_stuck(&self, condition: Id) -> bool {
        match &self.syntax[condition].expression {
            Expression::And(operands) => operands.iter().any(|&operand| self.needs_stuck(operand)),
            _ => self.facts.meaning(condition) == Some(Meaning::Stuck),
        }
    }

    /// The first `end … if stuck`.
    fn end_when_stuck(&self) -> Option<&EndRule> {
        self.syntax.ends().find(|rule| self.facts.meaning(rule.condition) == Some(Meaning::Stuck))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.name()).finish()
    }
}
