//! Runs a file's `print`, stopping at each question for someone else to answer.

use turnwise_core::budget::MeteredVec;
use turnwise_core::{Error, Game, Result};
use turnwise_language::{Query, Role, Type};

use crate::bytecode::Output;
use crate::label::scalar_text;
use crate::machine::{Machine, Register};
use crate::{Position, RuleGame};

/// Answers a question about a position, or with `None` about the start. No answer is an endless total.
type Oracle<'a> = dyn FnMut(Query, Option<Position>) -> Result<Option<i128>> + 'a;

#[doc(hidden)]
impl RuleGame {
    /// Adds the lines to `out`, if that is given. `case` is the position's number in its batch.
    pub fn print(
        &self,
        case: u64,
        oracle: &mut Oracle<'_>,
        mut out: Option<&mut MeteredVec<u8>>,
    ) -> Result<()> {
        let (bytecode, pacer) = (&self.bytecode, self.budget.pacer("questions", None));
        let machine = &mut self.workers.at(self.start(), bytecode.print, &self.positions)?.machine;
        machine.registers[bytecode.case as usize] = case as i64;
        machine.registers[bytecode.player as usize] = 1;
        machine.forget_helpers();
        let blame = |error, machine: &Machine| self.blame(error, machine.next - 1, None);
        while let Some(output) = bytecode.outputs.get(self.run(machine, None)?) {
            pacer.tick(1)?;
            match (output, &mut out) {
                (Output::Line(_), None) => {}
                (Output::Line(items), Some(out)) => {
                    let mut is_first = true;
                    for &(item, holds) in items {
                        write(machine.get(item), holds, machine, &mut is_first, out)
                            .map_err(|error| blame(error, machine))?;
                    }
                    out.push(b'\n')?;
                }
                (&Output::Query { query, ref state, player, answer }, _) => {
                    let position = self
                        .asked_about(state, player, machine)
                        .map_err(|error| blame(error, machine))?;
                    let found = oracle(query, position)?
                        .ok_or("play never ends, so it has no total; ask `endless(…)` first");
                    let found = found.and_then(|found| {
                        i64::try_from(found).or(Err("the answer does not fit in 64 bits"))
                    });
                    machine.registers[answer as usize] =
                        found.map_err(|why| blame(Error::rules(why), machine))?;
                }
            }
        }
        Ok(())
    }

    fn asked_about(
        &self,
        state: &[Register],
        player: Option<Register>,
        machine: &mut Machine,
    ) -> Result<Option<Position>> {
        if let Some(number) =
            player.map(|player| machine.get(player)).filter(|number| !(1..=2).contains(number))
        {
            return Err(Error::rules(format!("`player` is 1 or 2, not {number}")));
        }
        let player = player.filter(|_| self.rules.program().needs_turn);
        let mut state = state.iter().peekable();
        if state.peek().is_none() && player.is_none() {
            return Ok(None);
        }
        let sources = self.bytecode.fields.iter().map(|field| {
            match field.place.map(|place| self.rules.program().globals[place].role) {
                Some(Role::State) => state.next().copied(),
                Some(_) => None,
                None => player,
            }
            .unwrap_or(field.register)
        });
        self.positions.store(&smallvec::SmallVec::<[_; 8]>::from_iter(sources), machine).map(Some)
    }
}

/// Puts a space before each word but the first of the line.
fn write(
    value: i64,
    holds: Type,
    machine: &mut Machine,
    is_first: &mut bool,
    out: &mut MeteredVec<u8>,
) -> Result<()> {
    if holds.depth > u32::from(holds.holds_characters()) {
        return (0..machine.heap.list(value).len()).try_for_each(|index| {
            machine.fuel.burn(1)?;
            write(machine.heap.item(value, index as i64)?, holds.item(), machine, is_first, out)
        });
    } else if !std::mem::take(is_first) {
        out.push(b' ')?;
    }
    let mut add = |code: i64| {
        let character = u32::try_from(code).ok().and_then(char::from_u32);
        let character =
            character.ok_or_else(|| Error::rules(format!("no character has the number {code}")))?;
        out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes())
    };
    match holds {
        Type::TEXT => machine.heap.list(value).iter().try_for_each(add),
        Type::CHARACTER => add(value),
        _ => out.extend_from_slice(scalar_text(holds, value).as_bytes()),
    }
}
