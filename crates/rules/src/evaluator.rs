//! One expression of the language, on its own.

use turnwise_core::{Budget, Error, Result};
use turnwise_language::{Id, Type};

use crate::Rules;
use crate::compile::Calculator;

pub struct Evaluator {
    calculator: Calculator,
    body: Id,
    /// Whether it gives a truth value, as 0 or 1, and not a number.
    pub is_truth: bool,
}

impl Evaluator {
    /// The expression may read these names, each a number. Errors call it `title`.
    pub fn new(title: &str, expression: &str, names: &[&str], budget: &Budget) -> Result<Self> {
        let mut own = title.to_owned();
        while names.contains(&&*own) {
            own.push('_');
        }
        let expression = expression.replace(['\n', '\r'], " ");
        let text = format!("input {}\nlet {own} = {expression}\nmove pass ->", names.join(", "));
        let rules = Rules::parse(title, &text)?;
        let globals = &rules.program().globals;
        match globals.last().map(|own| (own.value, own.holds)) {
            Some((Some(body), holds @ (Type::TRUTH | Type::NUMBER)))
                if globals.len() == names.len() + 1 =>
            {
                Ok(Self {
                    calculator: Calculator::asked(&rules, Some(body), budget)?,
                    body,
                    is_truth: holds == Type::TRUTH,
                })
            }
            _ => Err(Error::usage(format!(
                "a {title} is one expression, which gives a truth value or a number"
            ))),
        }
    }

    /// Its value, with one for each name in order.
    pub fn value(&mut self, inputs: impl Iterator<Item = i64>) -> Result<i64> {
        self.calculator.clear();
        inputs
            .enumerate()
            .try_for_each(|(place, input)| self.calculator.give(place, &input.into()))?;
        Ok(self.calculator.value(self.body)?.0)
    }
}
