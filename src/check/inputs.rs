//! What a checked program is given: a line for each of the game's inputs.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::space::{Candidate, Free, Space};
use crate::catalog::{Entry, read_value};
use crate::rules::{Input, InputValue, Shape};
use crate::{Budget, Error, Result};

const MOST_LENGTH: i64 = 100_000;
/// Unless told otherwise. A plain recursion still answers these, and 32 bits hold every total.
const LIST_LENGTHS: RangeInclusive<i64> = 1..=20;
const LARGEST_VALUE: i64 = 10_000_000;
const LONE_NUMBERS: RangeInclusive<i64> = 1..=1000;
/// Rule files are searched, so their positions are kept smaller.
const RULE_FILE_LENGTHS: RangeInclusive<i64> = 1..=10;
const RULE_FILE_VALUES: RangeInclusive<i64> = 0..=100;
const RULE_FILE_NUMBERS: RangeInclusive<i64> = 1..=12;

/// Which positions may be made up.
pub(crate) struct Bounds {
    /// How many coins or heaps.
    pub(crate) length: Option<RangeInclusive<i64>>,
    pub(crate) values: Option<RangeInclusive<i64>>,
    /// Whether rows must have an even length.
    pub(crate) even: bool,
    /// Whether each list's length stands on a line above it.
    pub(crate) counted: bool,
}

pub(crate) fn range(text: &str) -> Result<RangeInclusive<i64>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let number = |text: &str| text.trim().trim_start_matches('=').parse::<i64>().ok();
    let range = number(low).zip(number(high)).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty()).ok_or("expected whole numbers such as 1..20, low first")
}

/// One line of the program's input.
struct InputLine {
    /// None, for a built-in game's numbers.
    name: Option<String>,
    is_list: bool,
    /// None, if it varies: the candidate then holds it.
    fixed: Option<Value>,
}

pub(crate) struct Inputs {
    slots: Vec<InputLine>,
    counted: bool,
    pub(crate) space: Space,
}

/// One position, as the solver and the program each take it.
pub(crate) struct Case {
    pub(crate) numbers: Option<Vec<i64>>,
    pub(crate) named: Vec<(String, String)>,
    pub(crate) text: String,
    /// The numbers; with several inputs, one item for each.
    pub(crate) json: Value,
}

impl Inputs {
    /// `given` holds a rule file's `name=value` and `name=1..20`.
    pub(crate) fn new(
        entry: &Entry,
        given: &[(String, String)],
        bounds: &Bounds,
        budget: &Budget,
    ) -> Result<Self> {
        let default_lengths = match entry.rules() {
            Some(_) => RULE_FILE_LENGTHS,
            None if entry.takes_heaps() => 1 + i64::from(bounds.even)..=1 + i64::from(bounds.even),
            None => LIST_LENGTHS,
        };
        let lengths = bounds.lengths(default_lengths)?;
        let (mut slots, mut free) = (Vec::new(), Vec::new());
        let mut vary = |is_list, values: Option<_>, default| {
            free.push(Free {
                is_list,
                values: values.or(bounds.values.clone()).unwrap_or(default),
            });
        };
        let Some(rules) = entry.rules() else {
            let longest = lengths[lengths.len() - 1].max(1) as i64;
            let coins = 0..=LARGEST_VALUE.min(i64::from(i32::MAX) / longest);
            let is_one_heap = entry.takes_heaps() && lengths == [1];
            vary(!is_one_heap, None, if entry.takes_heaps() { LONE_NUMBERS } else { coins });
            slots.push(InputLine { name: None, is_list: true, fixed: None });
            return Ok(Self {
                slots,
                counted: bounds.counted,
                space: Space { inputs: free, lengths },
            });
        };
        given.iter().try_for_each(|(name, _)| rules.input(name).map(drop))?;
        for input in rules.inputs() {
            let text = given.iter().rfind(|(name, _)| *name == input.name).map(|(_, text)| text);
            let in_input = |why: &str| format!("{}: {why}", input.name);
            let (mut fixed, mut values) = (None, None);
            match text {
                Some(text) if text.contains("..") => {
                    values = Some(range(text).map_err(|why| Error::input(in_input(why)))?);
                }
                Some(text) => {
                    fixed = Some(read(input, text, budget).map_err(|e| e.reworded(in_input))?);
                }
                // A default that is computed from other inputs varies like them.
                None => {
                    fixed = input.default.as_ref().and_then(|text| serde_json::from_str(text).ok())
                }
            }
            match input.shape {
                _ if fixed.is_some() => {}
                Shape::Number if rules.inputs().len() == 1 => vary(false, values, LONE_NUMBERS),
                Shape::Number => vary(false, values, RULE_FILE_NUMBERS),
                Shape::List => vary(true, values, RULE_FILE_VALUES),
                Shape::Lists => {
                    let example = input.example();
                    let why =
                        format!("check cannot make up a list of lists; give one, as {example}");
                    return Err(Error::usage(why));
                }
            }
            let is_list = input.shape != Shape::Number;
            slots.push(InputLine { name: Some(input.name.clone()), is_list, fixed });
        }
        let has_list = free.iter().any(|input| input.is_list);
        let needs = [
            (bounds.length.is_some() && !has_list, "‹length› needs a list"),
            (bounds.even && !has_list, "‹even› needs a list"),
            (bounds.values.is_some() && free.is_empty(), "‹values› needs an input"),
        ];
        if let Some((_, need)) = needs.iter().find(|(is_unmet, _)| *is_unmet) {
            return Err(Error::usage(format!("{need} that varies, and {} has none", entry.name())));
        }
        if bounds.counted && !slots.iter().any(|slot| slot.is_list) {
            return Err(Error::usage(format!(
                "‹counted› needs a list, and {} has none",
                entry.name()
            )));
        }
        Ok(Self { slots, counted: bounds.counted, space: Space { inputs: free, lengths } })
    }

    pub(crate) fn case(&self, candidate: &Candidate) -> Case {
        let (mut numbers, mut named, mut text) = (None, Vec::new(), String::new());
        let (mut free, mut values) = (candidate.iter(), Vec::new());
        for InputLine { name, is_list, fixed } in &self.slots {
            let value = fixed.clone().unwrap_or_else(|| match free.next().map(Vec::as_slice) {
                Some([number]) if !is_list => json!(number),
                list => json!(list),
            });
            match name {
                Some(name) => named.push((name.clone(), value.to_string())),
                None => numbers = candidate.first().cloned(),
            }
            if let Some(items) = value.as_array().filter(|_| self.counted) {
                text += &format!("{}\n", items.len());
            }
            text += &match value.as_array().filter(|items| items.iter().all(Value::is_number)) {
                Some(items) => Vec::from_iter(items.iter().map(Value::to_string)).join(" ") + "\n",
                None => format!("{value}\n"),
            };
            values.push(value);
        }
        let json = match &mut values[..] {
            [list] if list.is_array() => list.take(),
            _ => values.into(),
        };
        Case { numbers, named, text, json }
    }
}

impl Bounds {
    fn lengths(&self, default: RangeInclusive<i64>) -> Result<Vec<usize>> {
        let range = self.length.clone().unwrap_or(default);
        if *range.start() < 0 || *range.end() > MOST_LENGTH {
            return Err(Error::usage(format!("‹length› must be within 0..{MOST_LENGTH}")));
        }
        let lengths = range.filter(|length| !self.even || length % 2 == 0);
        let lengths: Vec<usize> = lengths.map(|length| length as usize).collect();
        if lengths.is_empty() {
            return Err(Error::usage("‹even› needs a ‹length› that allows an even one"));
        }
        Ok(lengths)
    }
}

fn read(input: &Input, text: &str, budget: &Budget) -> Result<Value> {
    Ok(match read_value(input, text, budget)? {
        InputValue::Number(number) => json!(number),
        InputValue::List(list) => json!(list),
        InputValue::Lists(lists) => json!(lists),
    })
}
