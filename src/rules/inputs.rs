//! What a rule file asks for, and giving it that.

use std::fmt;

use rustc_hash::FxHashMap;

use super::source::suggestion;
use super::{RuleGame, Rules};
use crate::words::listed;
use crate::{Budget, Error, Result};

/// Something that the user of a rule file supplies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// Its name in the file.
    pub name: String,
    /// What it holds.
    pub shape: Shape,
    /// The text of the value that it has unless another is given.
    pub default: Option<String>,
    /// The statement that declares it.
    pub(super) place: usize,
}

/// What an [`Input`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// `input n`
    Number,
    /// `input xs[]`
    List,
    /// `input graph[][]`
    Lists,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Number => "a number",
            Self::List => "a list of numbers",
            Self::Lists => "a list of lists",
        })
    }
}

impl Input {
    /// How it might be given on the command line.
    pub(crate) fn example(&self) -> String {
        let value = match self.shape {
            Shape::Number => "5",
            Shape::List => "1,2,3",
            Shape::Lists => "[[1],[0,2],[1]]",
        };
        format!("{}={value}", self.name)
    }
}

/// The value of an [`Input`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputValue {
    /// One number.
    Number(i64),
    /// A list of numbers.
    List(Vec<i64>),
    /// A list of lists of numbers, which may differ in length.
    Lists(Vec<Vec<i64>>),
}

impl InputValue {
    /// What it holds.
    pub fn shape(&self) -> Shape {
        match self {
            Self::Number(_) => Shape::Number,
            Self::List(_) => Shape::List,
            Self::Lists(_) => Shape::Lists,
        }
    }

    /// The number, or the length of the list.
    pub(super) fn size(&self) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::List(items) => items.len() as i64,
            Self::Lists(lists) => lists.len() as i64,
        }
    }
}

impl From<i64> for InputValue {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<Vec<i64>> for InputValue {
    fn from(items: Vec<i64>) -> Self {
        Self::List(items)
    }
}

impl From<Vec<Vec<i64>>> for InputValue {
    fn from(lists: Vec<Vec<i64>>) -> Self {
        Self::Lists(lists)
    }
}

impl Rules {
    /// The game that these rules make of these inputs. Any with a default may be left out.
    ///
    /// This compiles the rules, works out every helper that reads no state, and finds the start.
    pub fn game(&self, inputs: &[(&str, InputValue)], budget: &Budget) -> Result<RuleGame> {
        RuleGame::new(self, &self.bind(inputs)?, &[], budget)
    }

    /// The same, but it can be [restarted](RuleGame::restart) with other values of the `varying`
    /// inputs. Tables are sized for the values in `inputs`, so those should be the largest.
    pub(crate) fn game_varying(
        &self,
        inputs: &[(&str, InputValue)],
        varying: &[&str],
        budget: &Budget,
    ) -> Result<RuleGame> {
        let places = varying.iter().map(|name| Ok(self.input(name)?.place));
        RuleGame::new(self, &self.bind(inputs)?, &places.collect::<Result<Vec<_>>>()?, budget)
    }

    /// Those of these inputs that only say where play starts, and may vary at no cost.
    pub(crate) fn starting_inputs<'a>(
        &self,
        inputs: &[(&'a str, InputValue)],
    ) -> Result<Vec<&'a str>> {
        let given = self.bind(inputs)?;
        let is_read = self.0.statements_read(|place| given.contains_key(&place), false);
        let only_starts = |input: &Input| input.shape != Shape::Lists && !is_read[input.place];
        let names = inputs.iter().map(|&(name, _)| name);
        Ok(names.filter(|name| self.input(name).is_ok_and(only_starts)).collect())
    }

    /// The input of this name, or an error that suggests one.
    pub(crate) fn input(&self, name: &str) -> Result<&Input> {
        self.inputs().iter().find(|input| input.name == name).ok_or_else(|| {
            let names = || self.inputs().iter().map(|input| input.name.as_str());
            let cure = suggestion(name, names()).unwrap_or_else(|| match self.inputs() {
                [] => "it takes none".into(),
                _ => format!("it takes {}", listed(names().map(|name| format!("`{name}`")), "and")),
            });
            Error::input(format!("{} has no input `{name}`; {cure}", self.name()))
        })
    }

    fn check_items(&self, name: &str, items: &[i64]) -> Result<()> {
        let ends = self.remark("Refuse values outside").and_then(|range| range.split_once("..="));
        let ends = ends.and_then(|(low, high)| low.parse::<i64>().ok().zip(high.parse().ok()));
        let Some((low, high)) = ends else { return Ok(()) };
        let Some(stray) = items.iter().find(|item| !(low..=high).contains(item)) else {
            return Ok(());
        };
        let mut message =
            format!("each value of `{name}` is from {low} to {high}, and one is {stray}");
        if *stray > 9 && high <= 9 {
            let digits: Vec<_> = stray.to_string().chars().map(String::from).collect();
            message += &format!("; put spaces between values, as in {}", digits.join(" "));
        }
        Err(Error::input(message))
    }

    pub(super) fn bind<'a>(
        &self,
        inputs: &'a [(&str, InputValue)],
    ) -> Result<FxHashMap<usize, &'a InputValue>> {
        let mut given = FxHashMap::default();
        for (name, value) in inputs {
            let input = self.input(name)?;
            if value.shape() != input.shape {
                let (shape, example) = (input.shape, input.example());
                let message =
                    format!("`{name}` is {shape}, as in {example}, not {}", value.shape());
                return Err(Error::input(message));
            }
            if let InputValue::List(items) = value {
                self.check_items(name, items)?;
            }
            if given.insert(input.place, value).is_some() {
                return Err(Error::input(format!("`{name}` is given twice")));
            }
        }
        let is_missing =
            |input: &&Input| input.default.is_none() && !given.contains_key(&input.place);
        let missing: Vec<_> = self.inputs().iter().filter(is_missing).collect();
        if missing.is_empty() {
            return Ok(given);
        }
        let names = listed(missing.iter().map(|input| format!("`{}`", input.name)), "and");
        let example = missing.iter().map(|input| input.example()).collect::<Vec<_>>().join(" ");
        Err(Error::input(format!("{} needs {names}, as in {example}", self.name())))
    }
}
