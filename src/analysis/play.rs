//! Where a game in progress stands.

use crate::game::split_needs_sum;
use crate::{AnyMove, AnyPosition, Ending, Kind, Player, Result, Solver, Value};

#[derive(Clone)]
pub(crate) struct Match<'s> {
    pub(crate) solver: &'s Solver<'s>,
    pub(crate) position: AnyPosition,
    pub(crate) mover: Player,
    totals: [i128; 2],
}

impl<'s> Match<'s> {
    pub(crate) fn new(solver: &'s Solver<'s>) -> Result<Self> {
        Ok(Self { solver, position: solver.start()?, mover: Player::First, totals: [0; 2] })
    }

    pub(crate) fn play(&mut self, choice: &AnyMove) -> Result<()> {
        if choice.splits() {
            return Err(split_needs_sum());
        }
        self.position = choice.to.clone();
        self.totals[self.mover as usize] += i128::from(choice.score);
        self.mover = if choice.again { self.mover } else { self.mover.other() };
        Ok(())
    }

    /// The totals so far in a scored game, with the last payment if it is over.
    pub(crate) fn scores(&self) -> Result<Option<[i128; 2]>> {
        let mut totals = self.totals;
        if let Some(Ending::Score(payment)) = self.solver.ending(&self.position)? {
            totals[self.mover as usize] += i128::from(payment);
        }
        Ok((self.solver.kind() == Kind::Scored).then_some(totals))
    }

    /// What the game came to for the first player, if it is over.
    pub(crate) fn result(&self) -> Result<Option<Value>> {
        Ok(self.solver.ending(&self.position)?.map(|ending| self.result_with(ending.into())))
    }

    /// What it will come to for the first player, if both play perfectly from here.
    pub(crate) fn forecast(&self) -> Result<Value> {
        Ok(self.result_with(self.solver.value(&self.position)?))
    }

    /// `rest` is what the rest of the game is worth to the mover.
    fn result_with(&self, rest: Value) -> Value {
        let lead = self.totals[0] - self.totals[1];
        match (rest, self.mover) {
            (Value::Margin(margin), Player::First) => Value::Margin(lead + margin),
            (Value::Margin(margin), Player::Second) => Value::Margin(lead - margin),
            (_, Player::First) => Value::Outcome(rest.outcome()),
            (_, Player::Second) => Value::Outcome(rest.outcome().reversed()),
        }
    }
}
