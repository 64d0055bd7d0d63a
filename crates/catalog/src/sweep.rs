//! A rule file's value at each value of its one unset number, from one table.

use turnwise_core::budget::MeteredVec;
use turnwise_core::solve::{Goal, OwnedSum, Solution, Solved, is_repeat};
use turnwise_core::{Error, Game, Kind, Outcome, Result, Value};
use turnwise_rules::{Input, Shape};

use crate::rule_files::{RuleFile, names};
use crate::{Detail, Method, Options};

impl<'a> RuleFile<'a> {
    /// Shows the value of the game for each value of its one unset number, from 0 to `last`: all
    /// nim-values, or else outcomes, with any margins that fit 64 bits. If a limit is met, those found by then are shown first.
    pub(crate) fn each_value(
        &self,
        last: u64,
        detail: Detail,
        options: &Options,
        visit: &mut dyn FnMut(Value) -> Result<()>,
    ) -> Result<()> {
        if self.rules.kind() == Kind::Total {
            let cure = "give the number a range instead, as in n=0..100";
            return Err(Error::usage(format!("‹to› needs a game with a winner; {cure}")));
        }
        let (mut inputs, _held) = self.named(&options.budget)?;
        let name = &self.unset_number()?.name;
        inputs.push((name, (last as i64).into()));
        let mut game = self
            .rules
            .game_counting(&inputs, name, &options.budget)?
            .interpreted(options.interpret);
        let splits = self.rules.splits();
        if options.misere && !splits {
            game = game.misere()?;
            game.check_misere_applies((0..=last as i64).map(|n| game.start_at(n)))?;
        }
        let mut values = MeteredVec::new(&options.budget);
        let mut are_nim =
            detail == Detail::NimValues && game.kind() == Kind::Impartial && !options.misere;
        let last = last as i64;
        if options.misere && splits {
            let sum = OwnedSum::holding(game, Vec::new())?.misere();
            let start_at = |n| Ok([sum.position_of(&sum.part_game().parts_at(n)?)?]);
            let swept = sweep(&sum, Goal::Result, last, start_at, options, &mut values);
            return show_found(swept, &values, Kind::Unscored, visit);
        }
        let mut fill = |goal| {
            values.truncate(0);
            sweep(&game, goal, last, |n| Ok(game.parts_at(n)?.into_vec()), options, &mut values)
        };
        let mut swept = fill(if are_nim || splits { Goal::NimValue } else { Goal::Result });
        if are_nim && !splits && swept.as_ref().is_err_and(is_repeat) {
            (swept, are_nim) = (fill(Goal::Result), false);
        } else if splits && !are_nim {
            values.iter_mut().for_each(|value| *value = Value::Nim(*value as u64).outcome() as i64);
        }
        let kind = match game.kind() {
            Kind::Impartial if !are_nim => Kind::Unscored,
            kind => kind,
        };
        show_found(swept, &values, kind, visit)
    }

    pub(crate) fn unset_number(&self) -> Result<&'a Input> {
        let (name, open) = (self.rules.name(), self.open_inputs());
        let left = match open[..] {
            _ if self.position.numbers.is_some() => "give the others as name=value".into(),
            [input] if input.shape == Shape::Number => return Ok(input),
            [first, ..] if first.shape == Shape::Number && first.default.is_some() => {
                return Ok(first);
            }
            [] => format!("{name} has none left; `turnwise table {name}` lists its positions"),
            _ => {
                format!("{name} has {} unset; several may have ranges, as in a=0..9", names(&open))
            }
        };
        Err(Error::usage(format!("‹to› and patterns need exactly one number left unset: {left}")))
    }
}

/// Shows the values that a sweep found, if it finished or only met a limit.
fn show_found(
    swept: Result<()>,
    values: &[i64],
    kind: Kind,
    visit: &mut dyn FnMut(Value) -> Result<()>,
) -> Result<()> {
    if swept.as_ref().err().is_none_or(|error| error.kind().is_limit()) {
        values.iter().try_for_each(|&value| {
            visit(match kind {
                Kind::Impartial => Value::Nim(value as u64),
                Kind::Scored if value.abs() < i64::MAX => Value::Margin(value.into()),
                _ => Value::Outcome(Outcome::from_sign(value.into())),
            })
        })?;
    }
    swept
}

/// Adds to `values` the nim-value, the margin or else the outcome's sign of each start from 0 to `last`. Only
/// nim-values may be asked of a start that is several parts.
fn sweep<G: Game, Parts: IntoIterator<Item = G::Position>>(
    game: &G,
    goal: Goal,
    last: i64,
    start_at: impl Fn(i64) -> Result<Parts>,
    options: &Options,
    values: &mut MeteredVec<i64>,
) -> Result<()> {
    let (solved, budget) =
        (Solved::<G>::on_demand(game, options.order(), goal, &options.budget)?, &options.budget);
    let (mut starts, pacer) = (MeteredVec::new(budget), budget.pacer("heaps", Some(last as u64)));
    let mut ends = MeteredVec::new(budget);
    for number in 0..=last {
        pacer.tick(1)?;
        start_at(number)?.into_iter().try_for_each(|part| starts.push(part))?;
        ends.push(starts.len())?;
        // Each run of these two explores everything again, so their batches double.
        let in_batches = options.method == Method::BottomUp || solved.repeats();
        if in_batches && ends.len() < values.len() && number < last {
            continue;
        }
        solved.solve_all(&starts)?;
        let mut first = 0;
        for &end in ends.iter() {
            let mut parts = starts[std::mem::replace(&mut first, end)..end].iter();
            values.push(parts.try_fold(0, |sum, part| {
                let value = solved.value(part)?;
                let nim_value = value.nim_value().filter(|_| goal == Goal::NimValue);
                let margin = value
                    .margin()
                    .map(|margin| margin.clamp(-i128::from(i64::MAX), i64::MAX.into()) as i64);
                let otherwise = margin.unwrap_or(value.outcome() as i64);
                Result::<_>::Ok(sum ^ nim_value.map_or(otherwise, |value| value as i64))
            })?)?;
        }
        starts.truncate(0);
        ends.truncate(0);
    }
    Ok(())
}
