//! A rule file's way through the front door: its inputs, sums of heaps, and misère play.

use std::cell::RefCell;
use std::io::Read;

use encoding_rs::Encoding;

use super::{Detail, Method, Options, Position, searched};
use crate::budget::{Lease, MeteredVec};
use crate::input::{self, Format};
use crate::rules::{self, Input, InputValue, RuleGame, Rules, Shape};
use crate::solve::{Goal, Memo, NimSum, OwnedSum, Solution, Solved, is_repeat};
use crate::solver::GameInfo;
use crate::words::{counted, listed};
use crate::{Budget, Error, Game, Kind, Outcome, Result, Solver, Unit, Value};

/// The most memory that parsing takes for each byte of a file outside its comments.
const PARSING_BYTES: u64 = 56;
/// So much of that is within the process's own margin, so that a small limit still admits a file.
const UNCOUNTED: u64 = 4 << 20;

pub(super) fn read(name: &str, file: impl Read, budget: &Budget) -> Result<Rules> {
    let mut bytes = Vec::new();
    let read = file.take(Rules::MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|cause| Error::io(format_args!("read the rule file {name}"), cause))?;
    if bytes.len() > Rules::MAX_BYTES {
        return Err(Rules::too_large(name));
    }
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0,
        None => input::decode(&bytes),
    };
    let code: usize = text.lines().map(|line| line.find('#').unwrap_or(line.len())).sum();
    let _parsing = budget.lease((PARSING_BYTES * code as u64).saturating_sub(UNCOUNTED))?;
    Rules::parse(name, &text)
}

/// A rule file, with the position that it was given.
pub(super) struct RuleFile<'a> {
    rules: &'a Rules,
    position: &'a Position<'a>,
}

/// A position as the values of a rule file's inputs.
pub(super) struct Bound<'a> {
    pub(super) inputs: Vec<(&'a str, InputValue)>,
    /// In a sum, the input that is a heap's size, and the sizes. `inputs` has the largest.
    pub(super) heaps: Option<(&'a str, &'a [i64])>,
    _held: Lease,
}

impl<'a> RuleFile<'a> {
    pub(super) fn new(rules: &'a Rules, position: &'a Position<'a>) -> Self {
        Self { rules, position }
    }

    pub(super) fn solver(&self, options: &Options, info: GameInfo) -> Result<Solver<'static>> {
        let (game, parts) = self.open(options)?;
        let game = game.interpreted(options.interpret);
        let Some(parts) = parts else { return searched(game, options, info) };
        let (sum, budget) = (OwnedSum::holding(game, parts)?, &options.budget);
        let mut memo = Memo::for_goal(sum.part_game(), options.order(), Goal::NimValue, budget)?;
        // Under misère play, or if positions repeat, a sum must be searched as a whole. In a game
        // that splits, a repeat is an error either way.
        match memo.fill(sum.part_game(), sum.given_parts(), None) {
            Err(error) if !is_repeat(&error) || self.rules.splits() => Err(error),
            _ if options.misere => searched(sum.misere(), options, info),
            Err(_) => searched(sum, options, info),
            Ok(()) => {
                Ok(Solver::over_parts(NimSum::new(sum, RefCell::new(memo), budget), options, info))
            }
        }
    }

    /// The game, and the parts that it starts as if it is to be played as a sum.
    fn open(&self, options: &Options) -> Result<(RuleGame, Option<Vec<rules::Position>>)> {
        let bound = self.bind(&options.budget)?;
        let varying = Vec::from_iter(bound.heaps.map(|(name, _)| name));
        let mut game = self.rules.game_varying(&bound.inputs, &varying, &options.budget)?;
        if let Some(parts) = self.parts(&mut game, &bound)? {
            return Ok((game, Some(parts)));
        }
        let game = if options.misere { game.misere()? } else { game };
        game.check_misere_applies([Ok(game.start())].into_iter())?;
        Ok((game, None))
    }

    /// The parts that the game starts as, if it is to be played as a sum.
    pub(super) fn parts(
        &self,
        game: &mut RuleGame,
        bound: &Bound<'_>,
    ) -> Result<Option<Vec<rules::Position>>> {
        match bound.heaps {
            Some((_, sizes)) => game.heaps(sizes).map(Some),
            None => Ok(self.rules.splits().then(|| vec![game.start()])),
        }
    }

    /// Gives the bare numbers their names.
    pub(super) fn bind(&self, budget: &Budget) -> Result<Bound<'a>> {
        let ((mut inputs, held), mut heaps) = (self.named(budget)?, None);
        if let Some(numbers) = self.position.numbers {
            whole(self.position.unit)?;
            let open = self.open_inputs();
            match (&open[..], numbers) {
                (&[list, ..], _) if list.shape == Shape::List => {
                    inputs.push((&list.name, numbers.to_vec().into()));
                }
                (&[heap], [] | [_, _, ..]) if self.takes_heaps() => {
                    inputs.push((&heap.name, numbers.iter().copied().max().unwrap_or(0).into()));
                    heaps = Some((&*heap.name, numbers));
                }
                _ if (1..=open.len()).contains(&numbers.len()) => {
                    inputs.extend(
                        open.iter().zip(numbers).map(|(&input, &n)| (&*input.name, n.into())),
                    );
                }
                _ => return Err(self.wrong_count(&open, numbers.len())),
            }
        }
        Ok(Bound { inputs, heaps, _held: held })
    }

    /// Shows the value of the game for each value of its one unset number, from 0 to `last`: all
    /// nim-values, or all outcomes. If a limit is met, those found by then are shown first.
    pub(super) fn each_value(
        &self,
        last: u64,
        detail: Detail,
        options: &Options,
        visit: &mut dyn FnMut(Value) -> Result<()>,
    ) -> Result<()> {
        let (mut inputs, _held) = self.named(&options.budget)?;
        let name = &self.unset_number()?.name;
        inputs.push((name, (last as i64).into()));
        let mut game = self
            .rules
            .game_varying(&inputs, &[name], &options.budget)?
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
            let start_at = |n| sum.position_of(&[sum.part_game().start_at(n)?]);
            let swept = sweep(&sum, Goal::Result, last, start_at, options, &mut values);
            return show_found(swept, &values, false, visit);
        }
        let mut fill = |goal| {
            values.truncate(0);
            sweep(&game, goal, last, |n| game.start_at(n), options, &mut values)
        };
        let mut swept = fill(if are_nim { Goal::NimValue } else { Goal::Result });
        if are_nim && !splits && swept.as_ref().is_err_and(is_repeat) {
            (swept, are_nim) = (fill(Goal::Result), false);
        }
        show_found(swept, &values, are_nim, visit)
    }

    pub(super) fn unset_number(&self) -> Result<&'a Input> {
        let (name, open) = (self.rules.name(), self.open_inputs());
        let left = match open[..] {
            _ if self.position.numbers.is_some() => "give the others as name=value".into(),
            [input] if input.shape == Shape::Number => return Ok(input),
            [first, ..] if first.shape == Shape::Number && first.default.is_some() => {
                return Ok(first);
            }
            [] => format!("{name} has none left; `turnwise table {name}` lists its positions"),
            _ => format!("{name} has {} unset", names(&open)),
        };
        Err(Error::usage(format!("‹to› and patterns need exactly one number left unset: {left}")))
    }

    /// The inputs that were given as `name=value`, and a lease for them and the bare numbers.
    fn named(&self, budget: &Budget) -> Result<(Vec<(&'a str, InputValue)>, Lease)> {
        let mut held = budget.lease(self.position.numbers.map_or(0, size_of_val) as u64)?;
        let values = self.position.inputs.iter().map(|(name, text)| {
            let input = self.rules.input(name)?;
            held.grow(4 * text.len() as u64)?;
            let value = read_value(input, text, budget);
            Ok((
                name.as_str(),
                value.map_err(|error| error.reworded(|why| format!("{name}: {why}")))?,
            ))
        });
        Ok((values.collect::<Result<_>>()?, held))
    }

    /// The inputs that bare numbers fill: those that still need a value, or else any not named.
    pub(super) fn open_inputs(&self) -> Vec<&'a Input> {
        let is_named =
            |input: &Input| self.position.inputs.iter().any(|(name, _)| *name == input.name);
        let unnamed = self.rules.inputs().iter().filter(|input| !is_named(input));
        let (needed, optional): (Vec<_>, _) = unnamed.partition(|input| input.default.is_none());
        if needed.is_empty() { optional } else { needed }
    }

    /// The input that the game cannot start without, if bare numbers can supply it.
    pub(super) fn awaited(&self) -> Option<&'a Input> {
        let all_known = self.position.inputs.iter().all(|(name, _)| self.rules.input(name).is_ok());
        let first = self.open_inputs().first().copied();
        first.filter(|input| all_known && input.default.is_none() && input.shape != Shape::Lists)
    }

    /// The inputs whose names must not be dropped from a text, as bare numbers would go elsewhere.
    pub(super) fn named_only(&self) -> Vec<String> {
        let bare = self.open_inputs().first().copied().filter(|input| input.shape != Shape::Lists);
        let others = self.rules.inputs().iter().filter(|&input| Some(input) != bare);
        others.map(|input| input.name.clone()).collect()
    }

    pub(super) fn takes_heaps(&self) -> bool {
        self.rules.kind() == Kind::Impartial
            && matches!(self.open_inputs()[..], [input] if input.shape == Shape::Number)
    }

    fn wrong_count(&self, open: &[&Input], count: usize) -> Error {
        let (name, given) = (self.rules.name(), counted(count as u64, "number"));
        Error::input(match open {
            [] => format!("{name} has no input left to take {given}"),
            [only] if only.shape == Shape::Number => format!(
                "{name} takes one number, `{}`, and is given {given}; only a game with no `score`, \
                 `again`, `player` or `end` can be played on several heaps",
                only.name
            ),
            _ => {
                let example: Vec<_> = open.iter().map(|input| input.example()).collect();
                format!("{name} takes {}, not {given}; write {}", names(open), example.join(" "))
            }
        })
    }
}

fn names(inputs: &[&Input]) -> String {
    listed(inputs.iter().map(|input| format!("`{}`", input.name)), "and")
}

pub(crate) fn read_value(input: &Input, text: &str, budget: &Budget) -> Result<InputValue> {
    if input.shape == Shape::Lists {
        return input::read_lists(text, budget).map(InputValue::Lists);
    }
    let format = Format { counted: Some(false), ..Format::default() };
    let reading = input::read_words(&[text], &format, budget)?;
    whole(reading.unit)?;
    match (input.shape, &reading.values[..]) {
        (Shape::Number, &[number]) => Ok(number.into()),
        (Shape::Number, numbers) => {
            Err(Error::input(format!("this input is one number, and is given {}", numbers.len())))
        }
        _ => Ok(reading.values.into()),
    }
}

fn whole(unit: Unit) -> Result<()> {
    if unit.decimals == 0 {
        return Ok(());
    }
    Err(Error::input("a rule file works in whole numbers; count in a smaller unit, such as cents"))
}

/// Shows the values that a sweep found, if it finished or only met a limit.
fn show_found(
    swept: Result<()>,
    values: &[i64],
    are_nim: bool,
    visit: &mut dyn FnMut(Value) -> Result<()>,
) -> Result<()> {
    if swept.as_ref().err().is_none_or(|error| error.kind().is_limit()) {
        values.iter().try_for_each(|&value| {
            let outcome = Outcome::from_sign(value.into());
            visit(if are_nim { Value::Nim(value as u64) } else { Value::Outcome(outcome) })
        })?;
    }
    swept
}

/// Adds to `values` the nim-value, or else the outcome's sign, of each start from 0 to `last`.
fn sweep<G: Game>(
    game: &G,
    goal: Goal,
    last: i64,
    start_at: impl Fn(i64) -> Result<G::Position>,
    options: &Options,
    values: &mut MeteredVec<i64>,
) -> Result<()> {
    let (solved, budget) =
        (Solved::<G>::on_demand(game, options.order(), goal, &options.budget)?, &options.budget);
    let (mut starts, pacer) = (MeteredVec::new(budget), budget.pacer("heaps", Some(last as u64)));
    for number in 0..=last {
        pacer.tick(1)?;
        starts.push(start_at(number)?)?;
        // Each run of these two explores everything again, so their batches double.
        let in_batches = options.method == Method::BottomUp || solved.repeats();
        if in_batches && starts.len() < values.len() && number < last {
            continue;
        }
        solved.solve_all(&starts)?;
        for start in starts.iter() {
            let value = solved.value(start)?;
            let nim_value = value.nim_value().filter(|_| goal == Goal::NimValue);
            values.push(nim_value.map_or(value.outcome() as i64, |value| value as i64))?;
        }
        starts.truncate(0);
    }
    Ok(())
}
