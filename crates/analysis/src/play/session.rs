//! A match between two players, each a person or a strategy.
//!
//! A front end [steps](Session::step) the session, shows each [`Event`], and plays a person's moves.

use turnwise_core::budget::{MeteredMap, MeteredVec, Pacer};
use turnwise_core::{Error, Kind, Player, Result, Stop, Value, words};

use crate::{AnyMove, AnyPosition, Line, Match, Solver};

/// With a random player a repeat proves nothing, so a game is called a draw only after so many.
const RANDOM_REPEATS: u32 = 100;
/// A random player chooses among this many moves at most: a huge heap has too many to list.
const RANDOM_AMONG: u64 = 1 << 20;

/// Who plays one side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Human,
    /// A best move, the same each time.
    Perfect,
    /// The largest score now; of equals, the first.
    Greedy,
    Random,
    /// Opens an even row of coins at its better end, and then follows the opponent.
    Parity,
}

pub enum Event {
    /// With its score as the rules state it.
    Played(Player, AnyMove, i128),
    /// It is a person's turn.
    Waiting,
    /// With the result for the first player.
    Over(Value),
    /// The strategies are going round for ever.
    Endless,
}

pub struct Session<'s> {
    pub game: Match<'s>,
    pub line: Line,
    seats: [Seat; 2],
    random: [fastrand::Rng; 2],
    /// How it stood before each move, if a person may take moves back.
    history: MeteredVec<Match<'s>>,
    visits: MeteredMap<(AnyPosition, Player), u32>,
    pacer: Pacer,
}

impl<'s> Session<'s> {
    pub fn new(solver: &'s Solver<'s>, seats: [Seat; 2], seed: u64) -> Result<Self> {
        match (seats, solver.info.row) {
            ([_, Seat::Parity], _) | ([Seat::Parity, _], None) => {
                let why = "parity plays only as the first player of an even row of coins";
                return Err(Error::usage(why));
            }
            ([Seat::Parity, _], Some(row)) if row.parity_sums.is_none() => {
                let count = words::counted(row.len as u64, "coin");
                let why = format!("parity needs an even row, and this one has {count}");
                return Err(Error::usage(why));
            }
            _ => {}
        }
        let (budget, mut seeds) = (solver.budget(), fastrand::Rng::with_seed(seed));
        let (game, line) = (Match::new(solver)?, Line::new(budget));
        let random =
            seats.map(|seat| if seat == Seat::Random { seeds.fork() } else { seeds.clone() });
        let (history, visits) = (MeteredVec::new(budget), MeteredMap::new(budget));
        Ok(Self { game, line, seats, random, history, visits, pacer: budget.pacer("moves", None) })
    }

    /// Lets the strategy whose turn it is make its move.
    pub fn step(&mut self) -> Result<Event> {
        if let Some(result) = self.game.result()? {
            return Ok(Event::Over(result));
        }
        if self.is_endless()? {
            return Ok(Event::Endless);
        }
        self.pacer.tick(1)?;
        self.choose()?.map_or(Ok(Event::Waiting), |choice| self.play(choice))
    }

    pub fn play(&mut self, choice: AnyMove) -> Result<Event> {
        let before = self.game.clone();
        self.game.play(&choice)?;
        self.line.push(&choice.label)?;
        let player = before.mover;
        let score = before.solver.stated_score(&before.position, choice.score)?;
        if self.seats.contains(&Seat::Human) {
            self.history.push(before)?;
        }
        Ok(Event::Played(player, choice, score))
    }

    /// Plays a game that must end from its start, between two perfect players, and returns its result.
    /// It makes no position on the way, so it takes linear time however large they are.
    pub fn play_perfectly(
        &mut self,
        mut show: impl FnMut(Player, &str, i64) -> Result<()>,
    ) -> Result<Value> {
        let (solver, mut mover) = (self.game.solver, Player::First);
        solver.backend().each_turn(&mut |text, score, again| {
            self.pacer.tick(1)?;
            self.line.push(text)?;
            show(mover, text, score)?;
            mover = if again { mover } else { mover.other() };
            Ok(())
        })?;
        self.game.forecast()
    }

    /// Goes back to before a person's last move. Returns how many moves that takes back.
    pub fn undo(&mut self) -> usize {
        let is_persons = |game: &Match<'_>| self.seats[game.mover as usize] == Seat::Human;
        let count = self.history.iter().rev().position(is_persons).map_or(0, |later| later + 1);
        for game in std::iter::from_fn(|| self.history.pop()).take(count) {
            self.game = game;
            self.line.pop();
        }
        count
    }

    fn is_endless(&mut self) -> Result<bool> {
        let Match { solver, position, mover, .. } = &self.game;
        // A person can always leave.
        if solver.info.always_ends || self.seats.contains(&Seat::Human) {
            return Ok(false);
        }
        let moment = (position.clone(), *mover);
        let count = self.visits.get(&moment).map_or(1, |count| count + 1);
        self.visits.insert(moment, count)?;
        let allowed = if self.seats.contains(&Seat::Random) { RANDOM_REPEATS } else { 1 };
        if count > allowed && solver.kind() == Kind::Scored {
            // A scored game must not repeat, and the solver's refusal shows the cycle.
            solver.value(position)?;
        }
        Ok(count > allowed)
    }

    /// `None`, for a person.
    fn choose(&mut self) -> Result<Option<AnyMove>> {
        let Match { solver, position, mover, .. } = &self.game;
        let (mut chosen, mut seen): (Option<AnyMove>, _) = (None, 0);
        match self.seats[*mover as usize] {
            Seat::Human => {}
            Seat::Perfect => chosen = solver.perfect_move(position)?,
            Seat::Parity => {
                let sums = solver.info.row.and_then(|row| row.parity_sums).unwrap_or_default();
                let opening = if sums[0] >= sums[1] { "left" } else { "right" };
                let end = self.line.iter().next_back().unwrap_or(opening);
                chosen = Some(solver.play(position, end)?);
            }
            Seat::Greedy => {
                solver.backend().scan_moves(position, &mut |score, choice| {
                    if chosen.as_ref().is_none_or(|best| score > best.score) {
                        chosen = Some(choice()?);
                    }
                    if solver.kind().has_scores() { Ok(()) } else { Err(Stop::Enough) }
                })?;
            }
            Seat::Random => {
                solver.backend().scan_moves(position, &mut |_, choice| {
                    if self.random[*mover as usize].u64(..=seen) == 0 {
                        chosen = Some(choice()?);
                    }
                    seen += 1;
                    if seen < RANDOM_AMONG { Ok(()) } else { Err(Stop::Enough) }
                })?;
            }
        }
        Ok(chosen)
    }
}
