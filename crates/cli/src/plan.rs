//! The arguments that `check` and `generate` share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use turnwise_analysis::Field;
use turnwise_catalog::check::Plan;
use turnwise_catalog::{Entry, range, separate_inputs};
use turnwise_core::{Budget, Error, Result};

use crate::arguments::{find_game, rule_file};
use crate::choices::Choice;

#[derive(Args)]
pub(crate) struct PlanArguments {
    /// A game's name, or the path of a rule file
    #[arg(value_hint = ValueHint::FilePath)]
    game: String,
    /// For a rule file: name=value fixes an input, and name=1..20 bounds it
    inputs: Vec<String>,
    /// What the program prints [default: what the rule file's `print` does]
    #[arg(long, value_parser = Field::parser())]
    answer: Option<Field>,
    /// Chooses the random positions
    #[arg(long, value_name = "NUMBER", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    bounds: Bounds,
}

#[derive(Args)]
#[command(next_help_heading = "Positions to make")]
struct Bounds {
    /// How many coins, heaps or items, such as 2..8 with both ends included, or just 8
    #[arg(long, value_name = "RANGE", value_parser = range)]
    length: Option<RangeInclusive<i64>>,
    /// How large they are, such as 1..100 or -5..5
    #[arg(long, value_name = "RANGE", value_parser = range)]
    values: Option<RangeInclusive<i64>>,
    /// Only rows of even length
    #[arg(long)]
    even: bool,
    /// Put each list's length on a line above it
    #[arg(long)]
    counted: bool,
    /// Put several positions in each input, after their number
    #[arg(long)]
    cases: bool,
}

impl PlanArguments {
    pub(crate) fn rule_file(&self) -> Option<PathBuf> {
        rule_file(&self.game)
    }

    pub(crate) fn plan(self, budget: &Budget) -> Result<(Entry, Plan)> {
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
        let Self { answer, seed, bounds: Bounds { length, values, even, counted, cases }, .. } =
            self;
        let mut plan = Plan::default();
        (plan.answer, plan.inputs, plan.seed) = (answer, inputs, seed);
        (plan.length, plan.values, plan.even) = (length, values, even);
        (plan.counted, plan.cases) = (counted, cases);
        Ok((entry, plan))
    }
}
