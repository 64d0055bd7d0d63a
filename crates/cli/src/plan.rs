//! The arguments that `check` and `generate` share.

use std::ops::RangeInclusive;

use clap::{Args, ValueHint};
use turnwise_analysis::Field;
use turnwise_catalog::check::Plan;
use turnwise_catalog::{Entry, range, separate_inputs};
use turnwise_core::{Budget, Error, Result};

use crate::arguments::find_game;
use crate::choices::Choice;

const BOUNDS: &str = "Positions to make";

#[derive(Args)]
pub(crate) struct PlanArguments {
    /// A game's name, or the path of a rule file
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) game: String,
    /// For a rule file: name=value fixes an input, and name=1..20 bounds it
    inputs: Vec<String>,
    /// What the program prints [default: what the rule file's `print` does]
    #[arg(long, value_parser = Field::parser())]
    answer: Option<Field>,
    /// Chooses the random positions
    #[arg(long, value_name = "NUMBER", default_value_t = 1)]
    seed: u64,
    /// How many coins, heaps or items, such as 2..8 with both ends included, or just 8
    #[arg(long, value_name = "RANGE", value_parser = range, help_heading = BOUNDS)]
    length: Option<RangeInclusive<i64>>,
    /// How large they are, such as 1..100 or -5..5
    #[arg(long, value_name = "RANGE", value_parser = range, help_heading = BOUNDS)]
    values: Option<RangeInclusive<i64>>,
    /// Only rows of even length
    #[arg(long, help_heading = BOUNDS)]
    even: bool,
    /// Put each list's length on a line above it
    #[arg(long, help_heading = BOUNDS)]
    counted: bool,
    /// Put several positions in each input, after their number
    #[arg(long, help_heading = BOUNDS)]
    cases: bool,
}

impl PlanArguments {
    pub fn plan(self, budget: &Budget) -> Result<(Entry, Plan)> {
        let entry = find_game(&self.game, budget)?;
        let (inputs, bare) = match entry.rules() {
            Some(rules) => separate_inputs(rules, self.inputs),
            None => (Vec::new(), self.inputs),
        };
        if !bare.is_empty() {
            return Err(Error::usage(
                "the positions are made up; bound them with --length and --values, or a rule file's inputs as name=1..20",
            ));
        }
        let mut plan = Plan::default();
        (plan.answer, plan.inputs, plan.seed) = (self.answer, inputs, self.seed);
        (plan.length, plan.values, plan.even) = (self.length, self.values, self.even);
        (plan.counted, plan.cases) = (self.counted, self.cases);
        Ok((entry, plan))
    }
}
