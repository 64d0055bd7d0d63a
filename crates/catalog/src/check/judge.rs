//! Writes a candidate as a test, finds its exact answer, and sets a program's beside that.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use serde_json::Value as Json;
use serde_json::value::{RawValue, to_raw_value};
use turnwise_analysis::{Field, FieldValue, Options};
use turnwise_core::words::listed;
use turnwise_core::{Error, ErrorKind, Kind, Result, Winner};
use turnwise_rules::{InputValue, Intake, Rules};

use super::candidate::Candidate;
use super::inputs::Inputs;
use super::{Counterexample, Plan, Run, layout, reply};
use crate::{Entry, Position, Problem};

/// One input for a program, with its right output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// What the program reads.
    pub input: String,
    /// What it should print.
    pub output: String,
    /// The inputs of each position, by name and in order. There is one position, unless the plan has `cases`.
    pub positions: Vec<Vec<(String, InputValue)>>,
}

/// A candidate with its exact answer, as it is printed.
#[derive(Clone)]
pub(super) struct Solved {
    pub(super) candidate: Candidate,
    pub(super) output: String,
}

pub(super) struct Judge<'a> {
    pub(super) entry: &'a Entry,
    pub(super) plan: &'a Plan,
    pub(super) options: &'a Options,
    pub(super) inputs: Inputs<'a>,
    solver_time: Option<Duration>,
    end_mark: String,
    /// How many positions had no exact answer, and why the first was not solved.
    pub(super) skipped: Cell<u64>,
    first_refusal: RefCell<Option<Error>>,
}

impl<'a> Judge<'a> {
    /// `solver_time` is for each position, unless the options have a time limit.
    pub(super) fn new(
        entry: &'a Entry,
        plan: &'a Plan,
        options: &'a Options,
        solver_time: Option<Duration>,
    ) -> Result<Self> {
        entry.unset().info(options)?;
        match plan.answer {
            Some(field) => field.suit(entry.name(), entry.kind(), options.misere)?,
            None if entry.rules().is_some_and(Rules::prints) => {}
            None => {
                return Err(Error::usage(format!(
                    "{} has no `print`, so say what is printed with ‹answer›",
                    entry.name()
                )));
            }
        }
        let budget = options.budget.untimed();
        let end_mark =
            entry.rules().filter(|_| !plan.cases).map(|rules| layout::end_mark(rules, &budget));
        Ok(Self {
            entry,
            plan,
            options,
            inputs: Inputs::new(entry, plan, &budget)?,
            solver_time: options.budget.time_limit().or(solver_time),
            end_mark: end_mark.transpose()?.unwrap_or_default(),
            skipped: 0.into(),
            first_refusal: None.into(),
        })
    }

    fn ask<T>(
        &self,
        candidate: &Candidate,
        case: usize,
        question: impl FnOnce(Position<'_>, &Options) -> Result<T>,
    ) -> Result<T> {
        let budget = self.options.budget.untimed();
        let budget = self.solver_time.map_or(budget.clone(), |time| budget.with_timeout(time));
        let mut values = self.inputs.values(candidate);
        let bare = values.iter().position(|(name, _)| Some(&**name) == self.inputs.bare());
        let numbers = bare.map(|place| values.remove(place).1.rows().concat());
        let position =
            numbers.as_ref().map_or(self.entry.unset(), |numbers| self.entry.at(numbers));
        question(
            position.with_values(&values).as_case(case as u64),
            &self.options.clone().with_budget(budget),
        )
    }

    /// `case` is its number in its test. `None`, if it is no position of this game.
    pub(super) fn solve(&self, candidate: Candidate, case: usize) -> Result<Option<Solved>> {
        let output = self.ask(&candidate, case, |position, options| match self.plan.answer {
            Some(field) => Ok(format!("{}\n", position.field(field, options)?)),
            None => position.output(options),
        });
        let error = match output {
            Ok(output) => return Ok(Some(Solved { candidate, output })),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => error,
        };
        self.skipped.set(self.skipped.get() + u64::from(error.kind() != ErrorKind::Input));
        self.first_refusal
            .borrow_mut()
            .get_or_insert_with(|| Error::new(error.kind(), error.to_string()));
        if error.kind().is_limit() { Err(error) } else { Ok(None) }
    }

    pub(super) fn nothing_to_try(&self) -> Error {
        let refusal = self.first_refusal.take().or_else(|| self.inputs.source.refusal());
        let refusal = refusal.unwrap_or_else(|| {
            Error::input("none is within both the bounds and the file's own ranges")
        });
        refusal.reworded(|why| format!("no position could be tried: {why}"))
    }

    /// Some files' programs take a text as the places of its characters.
    fn values(&self, candidate: &Candidate) -> Vec<(String, InputValue)> {
        let mut values = self.inputs.values(candidate);
        let as_numbers = |rules: &&Rules| rules.remark("Tests are written as") == Some("numbers");
        let (Some(rules), [(_, value @ InputValue::Text(_))]) =
            (self.inputs.rules.filter(as_numbers), &mut values[..])
        else {
            return values;
        };
        let allowed = Intake::new(rules, &self.options.budget.untimed())
            .and_then(|mut intake| intake.allowed(0))
            .unwrap_or_default();
        if let Some(listed) = allowed.first().and_then(|allowed| allowed.listed()) {
            let place =
                |code: &i64| listed.iter().take_while(|&other| other != code).count() as i64;
            *value = Vec::from_iter(value.rows()[0].iter().map(place)).into();
        }
        values
    }

    pub(super) fn test(&self, round: &[Solved]) -> Test {
        let positions = Vec::from_iter(round.iter().map(|solved| self.values(&solved.candidate)));
        let mut input = if self.plan.cases { format!("{}\n", round.len()) } else { String::new() };
        input.extend(
            positions.iter().map(|values| layout::write(self.inputs.rules, values, self.plan)),
        );
        Test {
            input: input + &self.end_mark,
            output: round.iter().map(|solved| &*solved.output).collect(),
            positions,
        }
    }

    /// `None`, if the program is right.
    pub(super) fn fault(&self, round: &[Solved], test: Test, run: Run) -> Option<Counterexample> {
        let words = |text| Vec::from_iter(str::split_whitespace(text));
        let (wanted, printed) = (words(&test.output), words(&run.output));
        let read = |words: &[&str]| {
            let field = self.plan.answer.filter(|_| words.len() == round.len())?;
            words.iter().map(|word| reply::read(field, word)).collect::<Option<Vec<_>>>()
        };
        let (expected, got) = (read(&wanted), read(&printed).filter(|_| run.failure.is_none()));
        if run.failure.is_none() && (wanted == printed || expected.is_some() && expected == got) {
            return None;
        }
        let as_json = |values: Option<&[FieldValue]>, text: &str| -> Option<Box<RawValue>> {
            match values {
                Some(&[only]) if !self.plan.cases => Some(reply::json(only)),
                Some(values) => {
                    to_raw_value(&Vec::from_iter(values.iter().copied().map(reply::json))).ok()
                }
                None => to_raw_value(text.trim()).ok().filter(|_| self.plan.answer.is_none()),
            }
        };
        let got = as_json(got.as_deref(), &run.output).filter(|_| run.failure.is_none());
        let line = |only: &Solved| {
            self.ask(&only.candidate, 1, |position, options| {
                position.solve(&options.clone().with_line(true))
            })
            .ok()?
            .line
        };
        let named = |values: &Vec<(String, InputValue)>| {
            listed(
                values.iter().map(|(name, value)| format!("{name} = {}", value.brief(60))),
                "and",
            )
        };
        let is_tie = self.plan.answer == Some(Field::Winner)
            && expected.as_deref() == Some(&[FieldValue::Winner(Winner::Draw)]);
        Some(Counterexample {
            position: self.each_position(&test, |values| match values {
                [(_, value)] if value.shape().depth() > 0 && !value.shape().is_text() => {
                    layout::json(value)
                }
                _ => values.iter().map(|(_, value)| layout::json(value)).collect(),
            }),
            inputs: self.each_position(&test, |values| {
                values.iter().map(|(name, value)| (name.clone(), layout::json(value))).collect()
            }),
            named: if self.inputs.rules.is_some() {
                Vec::from_iter(test.positions.iter().map(named)).join("; then ")
            } else {
                String::new()
            },
            expected: as_json(expected.as_deref(), &test.output).unwrap_or_default(),
            failure: run
                .failure
                .or_else(|| got.is_none().then(|| "printed no readable answer".into())),
            got,
            line: if let ([only], Some(_)) = (round, self.plan.answer) { line(only) } else { None },
            is_tie: is_tie && self.entry.kind() == Kind::Scored,
            input: test.input,
            right_output: test.output,
            output: run.output,
            complaint: run.complaint,
        })
    }

    /// The JSON of the one position; or with `cases`, a list of them.
    fn each_position(&self, test: &Test, json: impl Fn(&[(String, InputValue)]) -> Json) -> Json {
        match &test.positions[..] {
            [only] if !self.plan.cases => json(only),
            several => several.iter().map(|values| json(values)).collect(),
        }
    }
}
