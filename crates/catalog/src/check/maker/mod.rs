//! Positions for a rule file that states its inputs: each input is made from those before it.
//!
//! All goes through one step, [`Maker::fit`]. It takes a draft, which may be blank or may break the
//! rules, and cuts, fills and clamps each input to what the earlier ones allow. So growing, changing
//! and shrinking a position are only `edits` to a draft.

mod edits;
mod fill;
mod graphs;

use std::cell::RefCell;
use std::ops::RangeInclusive;

use fastrand::Rng;
use fill::{Domain, Filler};
use turnwise_core::{Budget, Error, Result};
use turnwise_rules::{Extent, Input, InputValue, Intake, Lines, Rules, Shape, Structure};

use super::Plan;
use super::candidate::{Candidate, FULL, Rows, Source, size};
use super::inputs::{Choice, LONE_NUMBERS, RULE_FILE_NUMBERS, RULE_FILE_VALUES};

/// The most numbers in one input.
const MOST_ITEMS: u64 = 1 << 23;

pub(super) struct Maker<'a> {
    rules: &'a Rules,
    fixed: Vec<(usize, InputValue)>,
    /// The number of each input that varies, and the range that the user gave it.
    varied: Vec<(usize, Option<RangeInclusive<i64>>)>,
    /// Of a list that states none; and whether the user gave them, so that they hold for every list.
    lengths: (Vec<usize>, bool),
    even: bool,
    intake: RefCell<Intake<'a>>,
    refusal: RefCell<Option<Error>>,
}

/// How large to make what a draft leaves blank.
#[derive(Clone, Copy)]
struct Size {
    scale: u32,
    /// A number may go so far above its least, whatever the scale.
    slack: u64,
    is_graded: bool,
}

type Draft = Vec<Option<Rows>>;

impl<'a> Maker<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        choices: &[Choice],
        plan: &Plan,
        lengths: Vec<usize>,
        budget: &Budget,
    ) -> Result<Self> {
        let (mut fixed, mut varied) = (Vec::new(), Vec::new());
        for (number, (input, choice)) in rules.inputs().iter().zip(choices).enumerate() {
            let is_outer_length =
                rules.inputs().iter().any(|list| list.sized_by[0] == Some(number));
            let general = match input.shape {
                _ if is_outer_length => plan.length.clone(),
                _ if rules.is_length(number) => None,
                Shape::Number
                    if rules.inputs().iter().any(|other| other.shape.depth() > 0)
                        && input.is_constrained =>
                {
                    None
                }
                _ => plan.values.clone(),
            };
            match choice {
                Choice::Fixed(value) => fixed.push((number, value.clone())),
                Choice::Varied(range) => varied.push((number, range.clone().or(general))),
                Choice::Unwritten => {}
            }
        }
        let (intake, lengths) =
            (Intake::new(rules, budget)?.into(), (lengths, plan.length.is_some()));
        Ok(Self { rules, fixed, varied, lengths, even: plan.even, intake, refusal: None.into() })
    }

    fn input(&self, slot: usize) -> &'a Input {
        &self.rules.inputs()[self.varied[slot].0]
    }

    /// `None`, if the result would break a condition.
    fn fit(&self, draft: Draft, size: Size, random: &mut Rng) -> Option<Candidate> {
        let intake = &mut *self.intake.borrow_mut();
        drop(intake.take());
        let fit = || -> Result<Option<Candidate>> {
            self.fixed.iter().try_for_each(|(number, value)| {
                intake.give(*number, value.clone(), Lines::default())
            })?;
            intake.infer_lengths()?;
            let (mut candidate, common_length) = (Vec::new(), self.length(size, random));
            for (slot, draft) in draft.into_iter().enumerate() {
                let number = self.varied[slot].0;
                let rows = match intake.get(number) {
                    Some(length) => length.rows().into_owned(),
                    None => {
                        match self.fit_input(slot, draft, (size, common_length), intake, random)? {
                            Some(rows) => rows,
                            None => return Ok(None),
                        }
                    }
                };
                intake.give(
                    number,
                    InputValue::of_rows(self.input(slot).shape, rows.clone()),
                    Lines::default(),
                )?;
                candidate.push(rows);
            }
            intake.validate(None)?;
            Ok((!intake.has_ended(None)?).then_some(candidate))
        };
        fit().unwrap_or_else(|error| self.refusal.replace(Some(error)).and(None))
    }

    fn length(&self, size: Size, random: &mut Rng) -> usize {
        self.lengths.0[size.place(self.lengths.0.len() as u64 - 1, random) as usize]
    }

    fn fit_input(
        &self,
        slot: usize,
        draft: Option<Rows>,
        (size, common_length): (Size, usize),
        intake: &mut Intake<'_>,
        random: &mut Rng,
    ) -> Result<Option<Rows>> {
        let (input, (number, bound)) = (self.input(slot), &self.varied[slot]);
        let [outer, inner] = [intake.extent(*number, 0)?, intake.extent(*number, 1)?];
        let stated =
            |extent| if let Extent::Exactly(length) = extent { Some(length) } else { None };
        let drafted = draft
            .as_ref()
            .map(|rows| if input.shape.depth() == 2 { rows.len() } else { rows[0].len() });
        let len = stated(outer).unwrap_or(drafted.unwrap_or(common_length) as u64);
        let is_allowed = if self.lengths.1 || stated(outer).is_none() {
            self.lengths.0.binary_search(&(len as usize)).is_ok()
        } else {
            !self.even || len % 2 == 0
        };
        if input.shape.depth() > 0
            && (!is_allowed || len.saturating_mul(stated(inner).unwrap_or(1).max(1)) > MOST_ITEMS)
        {
            return Ok(None);
        }
        let has_edges = input
            .structures
            .iter()
            .any(|shape| !matches!(shape, Structure::Distinct | Structure::Sorted));
        // Rows that state nothing are taken for each node's neighbours.
        let default = match input.shape {
            Shape::Number if self.rules.inputs().len() == 1 => LONE_NUMBERS,
            Shape::Number => RULE_FILE_NUMBERS,
            Shape::Lists if has_edges => 1..=len as i64 + 1,
            Shape::Lists if !input.is_constrained => 0..=len as i64 - 1,
            Shape::List | Shape::Lists => RULE_FILE_VALUES,
            _ => i64::from(b'a')..=i64::from(b'c'),
        };
        let allowed = intake.allowed(*number)?;
        let Some(columns) = Domain::all(&allowed, bound.as_ref(), default, input.shape.is_text())
        else {
            return Ok(None);
        };
        if input.shape.depth() == 0 {
            let mut fresh = || {
                columns[0].nth(if input.shape.is_text() {
                    random.u64(..=columns[0].last())
                } else {
                    size.place(columns[0].last(), random)
                })
            };
            return Ok(Some(vec![vec![
                draft.map_or_else(&mut fresh, |rows| columns[0].nearest(rows[0][0])),
            ]]));
        }
        let width = stated(inner)
            .map(|width| width as usize)
            .or((columns.len() > 1).then_some(columns.len()))
            .or(has_edges.then_some(2));
        let mut filler = Filler::new(input, &columns, size.scale, random);
        let widths = match input.shape.depth() {
            1 => vec![len as usize],
            _ => Vec::from_iter((0..len as usize).map(|row| {
                let drafted = draft.as_ref().and_then(|rows| rows.get(row)).map(Vec::len);
                width.or(drafted).unwrap_or_else(|| {
                    filler.any_width(self.length(size, &mut Rng::with_seed(row as u64)))
                })
            })),
        };
        Ok(filler.rows(&widths, draft))
    }
}

impl Size {
    /// One of `0..=last`. Sizes grow by equal factors, so that small ones are not passed over.
    fn place(self, last: u64, random: &mut Rng) -> u64 {
        let power = u128::from(u64::BITS - last.leading_zeros()) * u128::from(self.scale);
        let (whole, part) = (power / u128::from(FULL), power % u128::from(FULL));
        let reach = ((u128::from(FULL) + part) << whole) / u128::from(FULL) - 1;
        let reach = u64::try_from(reach).unwrap_or(last).max(self.slack).min(last);
        match random.u8(..8) {
            0..7 if self.scale == FULL && (self.is_graded || random.bool()) => last,
            0..2 => reach,
            2..5 => random.u64(reach / 2..=reach),
            _ => {
                random.u64(if self.is_graded && self.scale < FULL { reach / 4 } else { 0 }..=reach)
            }
        }
    }
}

impl Source for Maker<'_> {
    fn small(&self, count: usize) -> Vec<Candidate> {
        let (random, count) = (&mut Rng::with_seed(0), count.min(20_000));
        let attempts = (0..8 * count).map(|attempt| Size {
            scale: 0,
            slack: (7 * attempt / (8 * count)) as u64,
            is_graded: false,
        });
        let mut found = Vec::from_iter(
            attempts.filter_map(|size| self.fit(vec![None; self.varied.len()], size, random)),
        );
        found.sort_by_cached_key(size);
        found.dedup();
        // The very smallest, and then a spread of the rest.
        let (whole, stride) = (count / 3, (found.len() / count.max(1)).max(1) + 1);
        let rest = found.split_off(whole.min(found.len()));
        found.into_iter().chain(rest.into_iter().step_by(stride)).take(count).collect()
    }

    fn random(&self, scale: u32, is_graded: bool, random: &mut Rng) -> Option<Candidate> {
        let slack = if scale == 0 { 0 } else { random.u64(..4) };
        self.fit(vec![None; self.varied.len()], Size { scale, slack, is_graded }, random)
    }

    fn near(&self, from: &Candidate, scale: u32, random: &mut Rng) -> Option<Candidate> {
        let draft = self.changed(from, random)?;
        self.fit(draft, Size { scale, slack: 2, is_graded: false }, random)
    }

    fn smaller<'s>(&'s self, from: &'s Candidate) -> Box<dyn Iterator<Item = Candidate> + 's> {
        let (least, before) = (Size { scale: 0, slack: 0, is_graded: false }, size(from));
        let fitted = self.cuts(from).filter_map(move |cut| {
            self.fit(cut.into_iter().map(Some).collect(), least, &mut Rng::with_seed(0))
        });
        Box::new(fitted.filter(move |candidate| size(candidate) < before))
    }

    fn refusal(&self) -> Option<Error> {
        let few =
            |why: &str| format!("too few inputs meet the file's conditions; in the last, {why}");
        self.refusal.take().map(|error| error.reworded(few))
    }
}
