//! The values that a rule file allows one of its numbers, given the other inputs.

use std::cell::RefCell;

use turnwise_core::{Budget, Result};
use turnwise_rules::{Allowed, Input, InputValue, Intake, Lines, Rules, is_violation};

pub(super) struct Domain<'a> {
    pub(super) least: i64,
    pub(super) greatest: i64,
    /// Whether some numbers between those two may be forbidden.
    has_gaps: bool,
    /// The input's place among the file's inputs.
    place: usize,
    others: &'a [(&'a str, InputValue)],
    intake: RefCell<Intake<'a>>,
}

impl<'a> Domain<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        input: &Input,
        others: &'a [(&'a str, InputValue)],
        budget: &Budget,
    ) -> Result<Self> {
        let place = rules.inputs().iter().take_while(|&other| other != input).count();
        let mut intake = Intake::new(rules, budget)?;
        refill(&mut intake, others)?;
        // What is stated of a later input may read this one.
        let is_read =
            rules.assumes() || rules.inputs()[place + 1..].iter().any(|later| later.is_constrained);
        let (least, greatest, has_gaps) = match &intake.allowed(place)?[..] {
            &[Allowed::Range(least, greatest)] => (least, greatest, is_read),
            [Allowed::Listed(_, sorted)] => (sorted[0], sorted[sorted.len() - 1], true),
            _ => (0, i64::MAX, is_read),
        };
        Ok(Self { least, greatest, has_gaps, place, others, intake: intake.into() })
    }

    /// The number must lie between the least and the greatest.
    pub(super) fn allows(&self, number: i64) -> Result<bool> {
        if !self.has_gaps {
            return Ok(true);
        }
        let mut intake = self.intake.borrow_mut();
        refill(&mut intake, self.others)?;
        intake.give(self.place, number.into(), Lines::default())?;
        match intake.validate() {
            Err(error) if is_violation(&error) => Ok(false),
            checked => checked.map(|()| true),
        }
    }
}

/// Starts afresh with just these inputs.
fn refill(intake: &mut Intake<'_>, inputs: &[(&str, InputValue)]) -> Result<()> {
    intake.take().for_each(drop);
    for (name, value) in inputs {
        intake.give_named(name, value.clone(), Lines::default())?;
    }
    intake.infer_lengths()
}
