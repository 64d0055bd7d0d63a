//! Compiled rules: the code, and which registers to read when it yields.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::check::Type;
use super::machine::{Address, Op, Register};
use super::positions::Pair;
use super::source::Span;
use crate::budget::MeteredVec;
use crate::{Budget, Outcome, Player};

pub(super) struct Program {
    pub code: MeteredVec<Op>,
    /// For each instruction, the text to blame if it fails.
    pub spans: MeteredVec<Span>,
    pub fields: Vec<Field>,
    /// The value of each input and helper that is fixed, by the place of its statement.
    pub constants: FxHashMap<usize, i64>,
    /// The inputs that may be changed before `start` runs, each with the place of its statement.
    pub varying: Vec<(usize, Register)>,
    /// Sets the fields.
    pub start: Address,
    /// Yields the number of a [`MoveFamily`] for each move.
    pub moves: Address,
    /// Yields the number of an [`End`], if the game is over whatever moves there are.
    pub ending: Option<Address>,
    /// The same, for a position that is known to have no move.
    pub when_stuck: Option<Address>,
    pub families: Vec<MoveFamily>,
    pub spellings: Vec<Spelling>,
    /// For each part that each family leaves, where to find the value of each field.
    pub sources: MeteredVec<Register>,
    pub ends: Vec<End>,
}

impl Program {
    pub fn new(budget: &Budget) -> Self {
        Self {
            code: MeteredVec::new(budget),
            spans: MeteredVec::new(budget),
            fields: Vec::new(),
            constants: FxHashMap::default(),
            varying: Vec::new(),
            start: 0,
            moves: 0,
            ending: None,
            when_stuck: None,
            families: Vec::new(),
            spellings: Vec::new(),
            sources: MeteredVec::new(budget),
            ends: Vec::new(),
        }
    }
}

/// One variable of a position.
#[derive(Clone)]
pub(super) struct Field {
    pub name: String,
    /// The statement that declares it; none for the turn.
    pub place: Option<usize>,
    pub holds: Type,
    pub register: Register,
}

/// A `move` statement.
pub(super) struct MoveFamily {
    pub spelling: u32,
    /// The values of its `for` names.
    pub values: Vec<Register>,
    /// The same, filled up with zeros, if a label can hold them itself.
    pub inline_values: Option<[Register; Spelling::INLINE]>,
    /// Its first part's stretch of [`Program::sources`]. Those of its other parts follow.
    pub sources: Range<usize>,
    /// A shortcut to that part, once the layout is chosen.
    pub pair: Option<Pair>,
    pub parts: usize,
    pub score: Register,
    pub again: Register,
    /// Whether one of its moves may be spelt like another at the same position.
    pub may_repeat: bool,
    pub name: Span,
}

/// How some moves are written: a name, then values of these types.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Spelling {
    pub name: String,
    pub values: Vec<Type>,
}

impl Spelling {
    /// The most values that a label holds itself.
    pub const INLINE: usize = 3;

    pub fn is_inline(&self) -> bool {
        self.values.len() <= Self::INLINE && !self.values.iter().any(|value| value.is_list())
    }
}

/// An `end` statement.
#[derive(Clone, Copy)]
pub(super) enum End {
    Outcome(Outcome),
    Winner { winner: Player, turn: Register },
    Score(Register),
}
