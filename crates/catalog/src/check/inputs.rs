//! What a game takes: which of its inputs are fixed, and where the others come from.

use std::ops::RangeInclusive;

use turnwise_core::{Budget, Error, Result};
use turnwise_rules::{Input, InputValue, Rules, Shape};

use super::Plan;
use super::candidate::{Candidate, Generator, Workspace};
use super::constrained::ConstrainedGenerator;
use super::plain::{PlainGenerator, Variable};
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
    pub(super) generator: Box<dyn Generator + 'a>,
}

impl<'a> Inputs<'a> {
    pub(super) fn new(
        entry: &'a Entry,
        plan: &'a Plan,
        workspace: Workspace,
        budget: &Budget,
    ) -> Result<Self> {
        if plan.values.as_ref().is_some_and(RangeInclusive::is_empty) {
            return Err(Error::usage("‹values› must have its low end first"));
        }
        match entry.rules() {
            Some(rules) => Self::of_rules(entry, rules, plan, workspace, budget),
            None if !plan.inputs.is_empty() => Err(Error::usage(format!(
                "{} has no inputs to name; bound it with ‹length› and ‹values›",
                entry.name()
            ))),
            None => Self::of_built_in(entry.takes_heaps(), plan, workspace),
        }
    }

    fn of_built_in(takes_heaps: bool, plan: &Plan, workspace: Workspace) -> Result<Self> {
        let one = 1 + i64::from(plan.even);
        let lengths = plan.lengths(if takes_heaps { one..=one } else { LIST_LENGTHS })?;
        let longest = lengths.nth(lengths.last);
        let coins = 0..=LARGEST_VALUE.min(i64::from(i32::MAX) / longest.max(1) as i64);
        let (noun, default) = match takes_heaps {
            true if (lengths.last, longest) == (0, 1) => (("heap", Shape::Number), LONE_NUMBERS),
            true => (("heaps", Shape::List), LONE_NUMBERS),
            false => (("row", Shape::List), coins),
        };
        let (is_list, values) = (noun.1 == Shape::List, plan.values.clone().unwrap_or(default));
        let generator = Box::new(PlainGenerator {
            inputs: vec![Variable { is_list, values }],
            lengths,
            workspace,
        });
        Ok(Self { rules: None, choices: Vec::new(), heaps: None, noun, generator })
    }

    fn of_rules(
        entry: &Entry,
        rules: &'a Rules,
        plan: &'a Plan,
        workspace: Workspace,
        budget: &Budget,
    ) -> Result<Self> {
        plan.inputs.iter().try_for_each(|(name, _)| rules.input(name).map(drop))?;
        let choices = rules.inputs().iter().map(|input| choice(rules, input, plan, budget));
        let choices = choices.collect::<Result<Vec<_>>>()?;
        let (mut varied, mut fixed, mut is_constrained) = (Vec::new(), Vec::new(), rules.assumes());
        for (number, (input, choice)) in rules.inputs().iter().zip(&choices).enumerate() {
            match choice {
                Choice::Varied(range) => varied.push((number, input.shape, range)),
                Choice::Fixed(_) => fixed.extend(plan.input(&input.name).cloned()),
                Choice::Unwritten => continue,
            }
            is_constrained |= input.is_constrained;
        }
        let heaps = match varied[..] {
            [(number, ..)] if entry.unset().with_inputs(&fixed).takes_heaps() => Some(number),
            _ => None,
        };
        let heaps = heaps.filter(|_| plan.length.is_some());
        let has_list = heaps.is_some() || varied.iter().any(|(_, shape, _)| shape.depth() > 0);
        let has_open_list = heaps.is_some()
            || rules.inputs().iter().any(|input| input.shape.depth() > 0 && !input.is_sized);
        let needs = [
            (plan.length.is_some() && !has_list, "‹length› needs a list that varies"),
            (plan.even && !has_list, "‹even› needs a list that varies"),
            (plan.values.is_some() && varied.is_empty(), "‹values› needs an input that varies"),
            (plan.counted && !has_open_list, "‹counted› needs a list of no stated length"),
        ];
        if let Some((_, need)) = needs.iter().find(|(is_unmet, _)| *is_unmet) {
            return Err(Error::usage(format!("{need}, and {} has none", entry.name())));
        }
        let lengths = plan.lengths(RULE_FILE_LENGTHS)?;
        let is_plain =
            varied.iter().all(|(_, shape, _)| matches!(shape, Shape::Number | Shape::List));
        let generator: Box<dyn Generator> = if heaps.is_none() && (is_constrained || !is_plain) {
            Box::new(ConstrainedGenerator::new(rules, &choices, plan, lengths, workspace, budget)?)
        } else {
            let free = varied.iter().map(|&(_, shape, range)| {
                let default = match shape {
                    Shape::Number if heaps.is_none() && choices.len() == 1 => LONE_NUMBERS,
                    Shape::Number => RULE_FILE_NUMBERS,
                    _ => RULE_FILE_VALUES,
                };
                let values = range.clone().or(plan.values.clone()).unwrap_or(default);
                Variable { is_list: shape == Shape::List || heaps.is_some(), values }
            });
            Box::new(PlainGenerator { inputs: free.collect(), lengths, workspace })
        };
        Ok(Self { rules: Some(rules), choices, heaps, noun: ("heaps", Shape::List), generator })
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
            let value = match choice {
                Choice::Fixed(value) => value.clone(),
                Choice::Varied(_) => InputValue::of_rows(shape, varied.next()?),
                Choice::Unwritten => return None,
            };
            Some((input.name.clone(), value))
        };
        rules.inputs().iter().zip(&self.choices).enumerate().filter_map(value).collect()
    }

    /// The name of the value that the solver takes as bare numbers, if there is one.
    pub(super) fn bare(&self) -> Option<&str> {
        self.rules.map_or(Some(self.noun.0), |rules| Some(&rules.inputs()[self.heaps?].name))
    }
}

fn choice(rules: &Rules, input: &Input, plan: &Plan, budget: &Budget) -> Result<Choice> {
    let in_input = |why: &str| format!("{}: {why}", input.name);
    let fixed = |text: &str| {
        read_value(rules, input, text, budget)
            .map(Choice::Fixed)
            .map_err(|error| error.reworded(in_input))
    };
    match (plan.input(&input.name), &input.default) {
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
