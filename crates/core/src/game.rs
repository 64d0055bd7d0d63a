//! What a game must say for itself: where it starts, where it ends, and what its moves are.

use std::fmt::Debug;
use std::hash::Hash;

use smallvec::SmallVec;

use crate::solve::{FastSolver, TableSpec};
use crate::{Error, Outcome, Result, Value};

/// A game for two players who take turns, with no chance and nothing hidden.
///
/// Three methods are required. A position is everything that matters to the player to move: if the
/// two sides have different moves or aims, it must also say whose turn it is.
///
/// ```
/// # use turnwise_core as turnwise;
/// use turnwise::{Budget, Flow, Game, Kind, Move, Value, Visit, solve};
///
/// /// Take one or two stones.
/// struct OneOrTwo(u32);
///
/// impl Game for OneOrTwo {
///     type Position = u32;
///     type Label = u32;
///
///     fn kind(&self) -> Kind {
///         Kind::Impartial
///     }
///     fn start(&self) -> u32 {
///         self.0
///     }
///     fn moves(&self, &heap: &u32, visit: &mut impl Visit<Self>) -> Flow {
///         (1..=heap.min(2)).try_for_each(|take| visit(Move::new(take, heap - take)))
///     }
/// }
///
/// use solve::{Goal, Solution};
/// let solved = solve::top_down(&OneOrTwo(11), Goal::NimValue, &Budget::default())?;
/// assert_eq!(solved.value(&11)?, Value::Nim(2));
/// # Ok::<(), turnwise::Error>(())
/// ```
pub trait Game {
    /// The state of play. Solvers keep one for each position that they meet, so smaller is faster.
    type Position: Clone + Eq + Hash + Debug;
    /// What tells a move from the others at its position.
    type Label: Clone + Debug;

    /// Whether every game of this type is [scored](Kind::Scored), or none is. Saying so spares
    /// compiling the solvers for the other kind.
    const IS_SCORED: Option<bool> = None;

    /// How the game is won.
    fn kind(&self) -> Kind;

    /// The position at which the first player moves.
    fn start(&self) -> Self::Position;

    /// Hands each legal move to `visit`, in the same order every time, and passes on its [`Stop`].
    ///
    /// It is never asked about a position that has an [`ending`](Self::ending). The visitor may
    /// call back into the game.
    fn moves(&self, position: &Self::Position, visit: &mut impl Visit<Self>) -> Flow;

    /// How the game ends at this position, if it does whatever moves are left.
    fn ending(&self, _position: &Self::Position) -> Result<Option<Ending>> {
        Ok(None)
    }

    /// How the game ends when there is no move: unless it is scored, the player to move loses.
    fn when_stuck(&self, _position: &Self::Position) -> Result<Ending> {
        let is_scored = self.kind() == Kind::Scored;
        Ok(if is_scored { Ending::Score(0) } else { Ending::Outcome(Outcome::Loss) })
    }

    /// The length of an array to keep values in. With the default, 0, they go in a hash map.
    fn index_count(&self) -> usize {
        0
    }

    /// This position's own place in that array. One with none goes in the hash map.
    fn index(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// The position at an index. Give this only if every index has one and every move leads to a
    /// lower index: bottom-up then fills the array in order, with no search.
    fn position_at(&self, _index: usize) -> Option<Self::Position> {
        None
    }

    /// The bytes that a position owns beyond its own size, to count against the memory limit.
    fn owned_bytes(&self, _position: &Self::Position) -> u64 {
        0
    }

    /// A move as people write it, such as `take 3`.
    fn move_text(&self, _from: &Self::Position, label: &Self::Label) -> String {
        format!("{label:?}")
    }

    /// A position on one line, such as `i = 0, j = 4`.
    fn position_text(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }

    /// A position as one part of a sum: the `9` in `take 3 from 9`.
    fn part_text(&self, position: &Self::Position) -> String {
        self.position_text(position)
    }

    /// In a game of [one total](Kind::Total), whether the player to move wants it large.
    #[doc(hidden)]
    fn maximises(&self, _position: &Self::Position) -> bool {
        true
    }

    /// A faster way to fill a table than by listing moves. Only turnwise's own games can have one.
    #[doc(hidden)]
    fn fast_solver(&self, _spec: &TableSpec) -> Option<Box<dyn FastSolver<Self>>> {
        None
    }
}

/// How a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Moves earn scores, and each side maximises its total minus the other's.
    Scored,
    /// The game is won, lost or drawn. Play that goes on for ever is a draw.
    Unscored,
    /// Unscored, and also: both sides have the same moves, turns alternate, and whoever cannot move
    /// loses. Only such a game has nim-values, and only its moves may split a position.
    Impartial,
    /// Every score goes into one total, which one player wants large and the other small. So there is
    /// no winner, and a move's `score` is negated for the player who wants it small. [`Game::maximises`]
    /// says which is to move.
    Total,
}

#[doc(hidden)]
impl Kind {
    pub fn has_scores(self) -> bool {
        matches!(self, Self::Scored | Self::Total)
    }
}

/// How a game ends, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The end of an unscored game.
    Outcome(Outcome),
    /// The end of a scored game, with a last payment to that player.
    Score(i64),
    /// The same, with a last payment to that player and then one to the other.
    Scores(i64, i64),
}

#[doc(hidden)]
impl Ending {
    /// What is paid to the player to move, and to the other.
    #[inline]
    pub fn payments(self) -> [i128; 2] {
        match self {
            Self::Outcome(_) => [0, 0],
            Self::Score(own) => [own.into(), 0],
            Self::Scores(own, other) => [own.into(), other.into()],
        }
    }
}

impl From<Ending> for Value {
    #[inline]
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Outcome(outcome) => Self::Outcome(outcome),
            _ => Self::Margin(ending.payments()[0] - ending.payments()[1]),
        }
    }
}

/// One legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move<Position, Label> {
    /// What tells it from the other moves.
    pub label: Label,
    /// Where it leads. If it splits the position, this is the first part.
    pub to: Position,
    /// What the mover earns.
    pub score: i64,
    /// Whether the same player moves next.
    pub again: bool,
    other_parts: SmallVec<[Position; 1]>,
}

/// A move of the game `G`.
pub type MoveOf<G> = Move<<G as Game>::Position, <G as Game>::Label>;

impl<Position, Label> Move<Position, Label> {
    /// A move that earns nothing and passes the turn.
    #[inline]
    pub fn new(label: Label, to: Position) -> Self {
        Self { label, to, score: 0, again: false, other_parts: SmallVec::new() }
    }

    /// The same move, earning the mover `score`.
    #[inline]
    pub fn scoring(mut self, score: i64) -> Self {
        self.score = score;
        self
    }

    /// The same move, after which the mover goes again if `again` is true.
    #[inline]
    pub fn again_if(mut self, again: bool) -> Self {
        self.again = again;
        self
    }

    /// The same move, leaving one more independent game beside the first.
    #[inline]
    pub fn plus(mut self, part: Position) -> Self {
        self.other_parts.push(part);
        self
    }

    /// Whether it leaves several independent games.
    #[inline]
    pub fn splits(&self) -> bool {
        !self.other_parts.is_empty()
    }

    /// The independent games that it leaves: just [`to`](Self::to), unless it splits.
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = &Position> {
        std::iter::once(&self.to).chain(&self.other_parts)
    }

    /// What it is worth to the player who makes it, given the value of each part that it leaves.
    #[doc(hidden)]
    pub fn worth(&self, value: impl Fn(&Position) -> Result<Value>) -> Result<Value> {
        let mut after = value(&self.to)?;
        for part in &self.other_parts {
            let (Value::Nim(sum), Value::Nim(part)) = (after, value(part)?) else {
                return Err(split_needs_sum());
            };
            after = Value::Nim(sum ^ part);
        }
        Ok(after.before(self.score.into(), self.again))
    }

    /// The same move, with another type of label and of position.
    #[doc(hidden)]
    pub fn relabelled<P, L>(
        &self,
        label: L,
        convert: impl Fn(&Position) -> Result<P>,
    ) -> Result<Move<P, L>> {
        let other_parts = self.other_parts.iter().map(&convert).collect::<Result<_>>()?;
        Ok(Move {
            label,
            to: convert(&self.to)?,
            score: self.score,
            again: self.again,
            other_parts,
        })
    }
}

/// A visitor of a position's moves: any closure from a move to a [`Flow`].
pub trait Visit<G: Game + ?Sized>: FnMut(MoveOf<G>) -> Flow {}

impl<G: Game + ?Sized, F: FnMut(MoveOf<G>) -> Flow + ?Sized> Visit<G> for F {}

/// Whether to go on listing moves. A game passes it on with `?`.
pub type Flow = Result<(), Stop>;

/// Why a listing of moves ends early.
#[derive(Debug)]
pub enum Stop {
    /// The visitor has seen what it needs.
    Enough,
    /// The game or the visitor failed.
    Failed(Error),
}

impl From<Error> for Stop {
    #[inline]
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Whether a listing ran to its end, or else was stopped by its visitor.
#[inline]
pub fn finished(flow: Flow) -> Result<bool> {
    match flow {
        Ok(()) => Ok(true),
        Err(Stop::Enough) => Ok(false),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// Visits the moves of a position that has no ending. Returns whether all were visited.
#[inline(always)]
pub fn visit_moves<G: Game>(
    game: &G,
    position: &G::Position,
    mut visit: impl FnMut(MoveOf<G>) -> Flow,
) -> Result<bool> {
    finished(game.moves(position, &mut visit))
}

/// Visits the moves of any position: none, if it has an ending. Returns whether all were visited.
///
/// The visitor is dynamic, so all callers share one copy of the game's moves. Only the solvers'
/// inner loops are worth a copy of their own, through [`visit_moves`].
pub fn each_move<G: Game>(
    game: &G,
    position: &G::Position,
    visit: &mut dyn FnMut(MoveOf<G>) -> Flow,
) -> Result<bool> {
    if game.ending(position)?.is_some() { Ok(true) } else { visit_moves(game, position, visit) }
}

/// The first move that passes a test.
pub fn find_move<G: Game>(
    game: &G,
    position: &G::Position,
    mut wanted: impl FnMut(&MoveOf<G>) -> Result<bool>,
) -> Result<Option<MoveOf<G>>> {
    let mut found = None;
    each_move(game, position, &mut |candidate| {
        if !wanted(&candidate)? {
            return Ok(());
        }
        found = Some(candidate);
        Err(Stop::Enough)
    })?;
    Ok(found)
}

/// How the game ends at this position, by rule or for want of a move; `None` if it goes on.
pub fn game_over<G: Game>(game: &G, position: &G::Position) -> Result<Option<Ending>> {
    if let Some(ending) = game.ending(position)? {
        return Ok(Some(ending));
    }
    let first_only: &mut dyn FnMut(MoveOf<G>) -> Flow = &mut |_| Err(Stop::Enough);
    let stuck = visit_moves(game, position, first_only)?;
    stuck.then(|| game.when_stuck(position)).transpose()
}

pub fn split_needs_sum() -> Error {
    Error::rules("a move splits the position, which needs nim-values or a `Sum` of the parts")
}
