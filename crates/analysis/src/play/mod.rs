//! Where a game in progress stands.

mod session;

pub use session::{Event, Seat, Session};

use turnwise_core::game::split_needs_sum;
use turnwise_core::{Ending, Kind, Outcome, Player, Result, Total, Value};

use crate::{AnyMove, AnyPosition, Solver};

#[derive(Clone)]
pub struct Match<'s> {
    pub solver: &'s Solver<'s>,
    pub position: AnyPosition,
    pub mover: Player,
    totals: [i128; 2],
}

impl<'s> Match<'s> {
    pub fn new(solver: &'s Solver<'s>) -> Result<Self> {
        Ok(Self { solver, position: solver.start()?, mover: Player::First, totals: [0; 2] })
    }

    pub fn play(&mut self, choice: &AnyMove) -> Result<()> {
        if choice.splits() {
            return Err(split_needs_sum());
        }
        self.position = choice.to.clone();
        self.totals[self.mover as usize] += i128::from(choice.score);
        self.mover = if choice.again { self.mover } else { self.mover.other() };
        Ok(())
    }

    /// The totals so far in a scored game, with the last payment if it is over.
    pub fn scores(&self) -> Result<Option<[i128; 2]>> {
        let mut totals = self.totals;
        let [own, other] = self.solver.ending(&self.position)?.map_or([0, 0], Ending::payments);
        totals[self.mover as usize] += own;
        totals[self.mover.other() as usize] += other;
        Ok((self.solver.kind() == Kind::Scored).then_some(totals))
    }

    /// What the game came to for the first player, if it is over.
    pub fn result(&self) -> Result<Option<Value>> {
        self.solver.ending(&self.position)?.map(|ending| self.stopped_at(ending.into())).transpose()
    }

    /// What it comes to for the first player, if the rest is worth so much to the mover.
    pub fn stopped_at(&self, mut rest: Value) -> Result<Value> {
        if self.solver.kind() == Kind::Total {
            let maximises = self.solver.backend().maximises(&self.position)?;
            rest = Value::Total(Total::new(rest.rank(), maximises));
        }
        Ok(rest.before(self.totals[0] - self.totals[1], self.mover == Player::First))
    }

    /// What it will come to for the first player, if both play perfectly from here.
    pub fn forecast(&self) -> Result<Value> {
        self.stopped_at(self.solver.value(&self.position)?)
    }

    /// What it comes to if play never ends.
    pub fn endless(&self) -> Value {
        match self.solver.kind() {
            Kind::Total => Value::Total(Total::new(Total::ENDLESS, true)),
            _ => Value::Outcome(Outcome::Draw),
        }
    }
}
