//! What a game takes: which of its inputs are fixed, and where the others come from.

use std::ops::RangeInclusive;

use turnwise_core::{Budget, Error, Result};
use turnwise_rules::{Input, InputValue, Rules, Shape};

use super::Plan;
use super::candidate::{Candidate, Source};
use super::maker::Maker;
use super::space::{Free, Space};
use crate::{Entry, range, read_value};

/// Unless told otherwise. A plain recursion still answers these, and 32 bits hold every total.
const LIST_LENGTHS: RangeInclusive<i64> = 1..=20;
const LARGEST_VALUE: i64 = 10_000_000;
pub(super) const LONE_NUMBERS: RangeInclusive<i64> = 1..=1000;
/// Rule files are searched, so their positions are kept smaller.
const RULE_FILE_LENGTHS: RangeInclusive<i64> = 1..=10;
pub(super) const RULE_FILE_VALUES: RangeInclusive<i64> = 0..=100;
pub(super) const RULE_FILE_NUMBERS: RangeInclusive<i64> = 1..=12;

/// What becomes of one input.
pub(super) enum Choice {
    Fixed(InputValue),
    /// Within this range, if one is given.
    Varied(Option<RangeInclusive<i64>>),
    /// It keeps a default that the program is not told.
    Unwritten,
}

pub(super) struct Inputs<'a> {
    /// None, if the position is bare numbers: a built-in game's, or a rule file's heaps.
    pub(super) rules: Option<&'a Rules>,
    /// For each of the rule file's inputs.
    choices: Vec<Choice>,
    /// In a sum of a rule file's heaps, the number of the input that they stand for.
    heaps: Option<usize>,
    /// What bare numbers are called.
    noun: (&'static str, Shape),
    pub(super) source: Box<dyn Source + 'a>,
}

impl<'a> Inputs<'a> {
    pub(super) fn new(entry: &'a Entry, plan: &Plan, budget: &Budget) -> Result<Self> {
        if plan.values.as_ref().is_some_and(RangeInclusive::is_empty) {
            return Err(Error::usage("‹values› must have its low end first"));
        }
        match entry.rules() {
            Some(rules) => Self::of_rules(entry, rules, plan, budget),
            None if !plan.inputs.is_empty() => Err(Error::usage(format!(
                "{} has no inputs to name; bound it with ‹length› and ‹values›",
                entry.name()
            ))),
            None => {
                let one = 1 + i64::from(plan.even);
                let lengths =
                    plan.lengths(if entry.takes_heaps() { one..=one } else { LIST_LENGTHS })?;
                let coins = 0..=LARGEST_VALUE
                    .min(i64::from(i32::MAX) / lengths[lengths.len() - 1].max(1) as i64);
                let values = plan.values.clone().unwrap_or(if entry.takes_heaps() {
                    LONE_NUMBERS
                } else {
                    coins
                });
                let noun = match entry.takes_heaps() {
                    true if lengths == [1] => ("heap", Shape::Number),
                    true => ("heaps", Shape::List),
                    false => ("row", Shape::List),
                };
                let source = Box::new(Space {
                    inputs: vec![Free { is_list: noun.1 == Shape::List, values }],
                    lengths,
                });
                Ok(Self { rules: None, choices: Vec::new(), heaps: None, noun, source })
            }
        }
    }

    fn of_rules(entry: &Entry, rules: &'a Rules, plan: &Plan, budget: &Budget) -> Result<Self> {
        plan.inputs.iter().try_for_each(|(name, _)| rules.input(name).map(drop))?;
        let choices = rules
            .inputs()
            .iter()
            .map(|input| choice(rules, input, plan, budget))
            .collect::<Result<Vec<_>>>()?;
        let varied = || {
            rules.inputs().iter().enumerate().zip(&choices).filter_map(|(input, choice)| {
                match choice {
                    Choice::Varied(range) => Some((input, range.clone().or(plan.values.clone()))),
                    _ => None,
                }
            })
        };
        let has_list = varied().any(|((_, input), _)| input.shape.depth() > 0);
        let is_one_heap =
            entry.unset().with_inputs(&fixed_texts(rules, plan, &choices)).takes_heaps()
                && varied().count() == 1;
        let heaps = varied()
            .next()
            .filter(|_| is_one_heap && plan.length.is_some())
            .map(|((number, _), _)| number);
        let has_open_list =
            rules.inputs().iter().any(|input| input.shape.depth() > 0 && !input.is_sized);
        let needs = [
            (
                plan.length.is_some() && !has_list && heaps.is_none(),
                "‹length› needs a list that varies",
            ),
            (plan.even && !has_list && heaps.is_none(), "‹even› needs a list that varies"),
            (
                plan.values.is_some() && varied().next().is_none(),
                "‹values› needs an input that varies",
            ),
            (
                plan.counted && !has_open_list && heaps.is_none(),
                "‹counted› needs a list of no stated length",
            ),
        ];
        if let Some((_, need)) = needs.iter().find(|(is_unmet, _)| *is_unmet) {
            return Err(Error::usage(format!("{need}, and {} has none", entry.name())));
        }
        let lengths = plan.lengths(RULE_FILE_LENGTHS)?;
        let is_plain = |((_, input), _): ((usize, &Input), _)| {
            matches!(input.shape, Shape::Number | Shape::List)
        };
        let is_constrained = rules.assumes()
            || rules.inputs().iter().zip(&choices).any(|(input, choice)| {
                input.is_constrained && !matches!(choice, Choice::Unwritten)
            });
        let source: Box<dyn Source> =
            if heaps.is_none() && (is_constrained || !varied().all(is_plain)) {
                Box::new(Maker::new(rules, &choices, plan, lengths, budget)?)
            } else {
                let free = varied().map(|((_, input), range)| {
                    let default = match input.shape {
                        Shape::Number if heaps.is_some() => RULE_FILE_NUMBERS,
                        Shape::Number if rules.inputs().len() == 1 => LONE_NUMBERS,
                        Shape::Number => RULE_FILE_NUMBERS,
                        _ => RULE_FILE_VALUES,
                    };
                    Free {
                        is_list: input.shape == Shape::List || heaps.is_some(),
                        values: range.unwrap_or(default),
                    }
                });
                Box::new(Space { inputs: free.collect(), lengths })
            };
        Ok(Self { rules: Some(rules), choices, heaps, noun: ("heaps", Shape::List), source })
    }

    /// Each input that the program is told, by name.
    pub(super) fn values(&self, candidate: &Candidate) -> Vec<(String, InputValue)> {
        let mut varied = candidate.iter().cloned();
        let Some(rules) = self.rules else {
            return varied
                .map(|rows| (self.noun.0.into(), InputValue::of_rows(self.noun.1, rows)))
                .collect();
        };
        let value = |(number, (input, choice)): (usize, (&Input, &Choice))| {
            let shape = if self.heaps == Some(number) { Shape::List } else { input.shape };
            Some((
                input.name.clone(),
                match choice {
                    Choice::Fixed(value) => value.clone(),
                    Choice::Varied(_) => InputValue::of_rows(shape, varied.next()?),
                    Choice::Unwritten => return None,
                },
            ))
        };
        rules.inputs().iter().zip(&self.choices).enumerate().filter_map(value).collect()
    }

    /// The name of the value that the solver takes as bare numbers, if there is one.
    pub(super) fn bare(&self) -> Option<&str> {
        self.rules.map_or(Some(self.noun.0), |rules| Some(&rules.inputs()[self.heaps?].name))
    }
}

fn fixed_texts(rules: &Rules, plan: &Plan, choices: &[Choice]) -> Vec<(String, String)> {
    let is_fixed = |name: &String| {
        rules
            .inputs()
            .iter()
            .zip(choices)
            .any(|(input, choice)| input.name == *name && matches!(choice, Choice::Fixed(_)))
    };
    plan.inputs.iter().filter(|(name, _)| is_fixed(name)).cloned().collect()
}

fn choice(rules: &Rules, input: &Input, plan: &Plan, budget: &Budget) -> Result<Choice> {
    let in_input = |why: &str| format!("{}: {why}", input.name);
    let fixed = |text: &str| {
        read_value(input, text, budget).map(Choice::Fixed).map_err(|error| error.reworded(in_input))
    };
    match (plan.inputs.iter().rfind(|(name, _)| *name == input.name), &input.default) {
        (Some((_, text)), _)
            if text.contains("..") && (!input.shape.is_text() || range(text).is_ok()) =>
        {
            Ok(Choice::Varied(Some(range(text).map_err(|why| Error::input(in_input(why)))?)))
        }
        (Some((_, text)), _) => fixed(text),
        (None, Some(_)) if rules.states_lengths() || input.is_sized || input.shape.is_text() => {
            Ok(Choice::Unwritten)
        }
        // A default that is computed from other inputs varies like them.
        (None, Some(text)) if serde_json::from_str::<serde_json::Value>(text).is_ok() => {
            fixed(text)
        }
        _ => Ok(Choice::Varied(None)),
    }
}
