//! The search for a position that a program gets wrong, and the shrinking of that position.

use std::time::Duration;

use turnwise_core::Result;
use web_time::Instant;

use super::candidate::{Candidate, FULL_SCALE, size};
use super::judge::{Judge, Solved};
use super::sampler::Sampler;
use super::{Bound, Counterexample, Findings, Run, Test};

pub(super) const SOLVER_TIME: Duration = Duration::from_secs(1);
/// How often the program runs, unless the plan says. Three fifths of the positions are small, and the rest random.
const TRIES: usize = 500;
const SMALL_FIFTHS: usize = 3;
/// For a slow program each stage ends after this long, but the first not before `FEWEST_SMALL` runs.
const STAGE_TIME: Duration = Duration::from_secs(5);
const FEWEST_SMALL: usize = 100;
/// Positions stop growing once a run takes this long, so that a slow program is not called wrong.
const SLOW_RUN: Duration = Duration::from_millis(400);
/// A stage ends once so many positions were too large for the solver itself.
const MOST_TOO_LARGE: usize = 3;
/// With `cases`, so many small positions go to one run.
const SMALL_ROUND: usize = 3;

pub(super) struct Search<'j, 'p> {
    judge: &'j Judge<'j>,
    program: &'p mut dyn FnMut(&Test) -> Result<Run>,
    sampler: Sampler<'j>,
    tried: u64,
    bounds: Vec<Bound>,
    /// How long the last run took.
    took: Duration,
    smallest: Option<(Vec<Candidate>, Counterexample)>,
}

impl<'j, 'p> Search<'j, 'p> {
    pub(super) fn new(
        judge: &'j Judge<'j>,
        program: &'p mut dyn FnMut(&Test) -> Result<Run>,
    ) -> Self {
        Self {
            judge,
            program,
            sampler: Sampler::new(judge, false),
            tried: 0,
            bounds: Vec::new(),
            took: Duration::ZERO,
            smallest: None,
        }
    }

    pub(super) fn run(mut self) -> Result<Findings> {
        let (plan, count) = (self.judge.plan, self.judge.plan.tries.unwrap_or(TRIES));
        let round = if plan.cases { SMALL_ROUND } else { 1 };
        let small = self.small(round * (count * SMALL_FIFTHS).div_ceil(5))?;
        let mut small = small.chunks(round).map(|round| round.iter().rev().cloned().collect());
        let steps = count - small.len();
        let small_end = plan.tries.is_none().then(|| Instant::now() + STAGE_TIME);
        if self.fails_on(small.by_ref().take(FEWEST_SMALL), None)?
            || self.fails_on(small, small_end)?
            || self.fails_at_random(steps)?
        {
            self.shrink(Instant::now() + 2 * STAGE_TIME)?;
        } else if self.tried == 0 {
            return Err(self.judge.nothing_to_try());
        }
        let notes = if self.smallest.is_none() { self.sampler.notes() } else { Vec::new() };
        let Self { judge, tried, bounds, smallest, .. } = self;
        let (game, counterexample) = (judge.entry.name().into(), smallest.map(|(_, found)| found));
        Ok(Findings { game, counterexample, tried, skipped: judge.skipped.get(), bounds, notes })
    }

    fn small(&self, count: usize) -> Result<Vec<Candidate>> {
        self.judge.budget.restart_clock();
        self.judge.inputs.generator.small(count)
    }

    fn fails_at_random(&mut self, steps: usize) -> Result<bool> {
        let (began, is_timed) = (Instant::now(), self.judge.plan.tries.is_none());
        let (mut ceiling, mut too_large) = (FULL_SCALE, 0);
        for step in 1..=steps {
            // A slow program gets fewer positions, over the same sizes.
            let elapsed = if is_timed { began.elapsed().as_millis() } else { 0 };
            let by_time = elapsed * u128::from(FULL_SCALE) / STAGE_TIME.as_millis();
            let scale =
                ((step * FULL_SCALE as usize / steps) as u32).max(by_time as u32).min(ceiling);
            match self.sampler.round(scale) {
                Ok(Some(round)) if self.fails(&round)? => return Ok(true),
                Ok(Some(_)) if self.took > SLOW_RUN => ceiling = scale,
                Ok(Some(_)) => {}
                Ok(None) if self.tried == 0 && step > 8 => break,
                Ok(None) => {}
                Err(error) if error.kind().is_limit() => {
                    self.judge.remember(&error);
                    (ceiling, too_large) = (scale * 3 / 4, too_large + 1);
                }
                Err(error) => return Err(error),
            }
            if too_large == MOST_TOO_LARGE || by_time >= FULL_SCALE.into() {
                break;
            }
        }
        Ok(false)
    }

    fn shrink(&mut self, end: Instant) -> Result<()> {
        // A limit must not cost the failure that has been found.
        let generator = &self.judge.inputs.generator;
        let small = self.small(2 * TRIES).unwrap_or_default();
        while let Some(failed) = self.smallest.as_ref().map(|(failed, _)| failed.clone()) {
            let with = |place: usize, candidate: Option<Candidate>| {
                let mut round = failed.clone();
                round.splice(place..=place, candidate);
                round
            };
            let fewer =
                (0..failed.len()).filter(|_| failed.len() > 1).map(|place| with(place, None));
            let smaller = failed.iter().enumerate().flat_map(|(place, one)| {
                // No small step may lead from this failure to a smaller one, so look afresh as well.
                let others = small.iter().take_while(move |other| size(other) < size(one)).cloned();
                let shrunk = generator.shrink(one).take_while(|_| Instant::now() < end);
                shrunk.flatten().chain(others).map(move |smaller| with(place, Some(smaller)))
            });
            self.judge.budget.restart_clock();
            if !self.fails_on(fewer.chain(smaller), Some(end))? {
                break;
            }
        }
        Ok(())
    }

    /// Tries the new ones among the rounds until one fails.
    fn fails_on(
        &mut self,
        rounds: impl Iterator<Item = Vec<Candidate>>,
        end: Option<Instant>,
    ) -> Result<bool> {
        let mut too_large = 0;
        for round in rounds {
            if too_large == MOST_TOO_LARGE || end.is_some_and(|end| Instant::now() > end) {
                break;
            } else if !self.sampler.is_new(&round) {
                continue;
            }
            let solved = (1..).zip(round).map(|(case, candidate)| {
                self.judge.budget.restart_clock();
                self.judge.solve(candidate, case)
            });
            match solved.collect::<Result<Option<Vec<_>>>>() {
                Ok(Some(round)) if self.fails(&round)? => return Ok(true),
                Ok(round) => {
                    round.iter().flatten().for_each(|solved| self.sampler.keep(solved, false))
                }
                Err(error) if error.kind().is_limit() => too_large += 1,
                Err(error) => return Err(error),
            }
            self.judge.budget.restart_clock();
        }
        Ok(false)
    }

    /// Runs the program, and keeps a failure.
    fn fails(&mut self, round: &[Solved]) -> Result<bool> {
        self.judge.options.budget.untimed().report("positions", self.tried, None)?;
        let test = self.judge.test(round)?;
        self.sampler.mark_used(round);
        for (place, (name, value)) in
            test.positions.iter().flat_map(|values| values.iter().enumerate())
        {
            if place == self.bounds.len() {
                self.bounds.push(Bound { name: name.clone(), length: None, values: None });
            }
            self.bounds[place].include(value);
        }
        let (began, run) = (Instant::now(), (self.program)(&test)?);
        (self.took, self.tried) = (began.elapsed(), self.tried + 1);
        self.judge.budget.restart_clock();
        let Some(found) = self.judge.fault(round, test, run) else { return Ok(false) };
        self.smallest =
            Some((round.iter().map(|solved| solved.candidate.clone()).collect(), found));
        Ok(true)
    }
}
