//! How far a table is taken, and when a heap is refused as out of reach.

use std::time::Duration;

use turnwise_core::words::{bytes, grouped};
use turnwise_core::{Budget, Error, ErrorKind, Result};
use web_time::Instant;

use super::rule::Family;
use super::{HeapTable, Measure};

/// How long a period is sought for a heap that no table could hold, unless there is a time limit.
const PERIOD_SEARCH: Duration = Duration::from_secs(4);

/// The longest that a table is expected to take without being refused, unless there is a time limit.
const LONGEST_TABLE: Duration = Duration::from_secs(600);

/// How long work is watched before its pace is trusted.
const WARM_UP: Duration = Duration::from_secs(1);

/// Tables up to this heap are never timed, so that small games need no clock.
const UNTIMED: u64 = 1 << 12;

impl HeapTable {
    /// Computes until the table knows `heap`, unless its pace shows that to be hopeless.
    pub(super) fn reach(&mut self, heap: u64, budget: &Budget) -> Result<()> {
        while !self.knows(heap) && self.len() < UNTIMED {
            self.step(heap, budget)?;
        }
        if self.knows(heap) {
            return Ok(());
        }
        let (began, allowed) = (Instant::now(), budget.time_limit().unwrap_or(LONGEST_TABLE));
        let trial = match self.can_prove_period() {
            true => budget.time_limit().unwrap_or(PERIOD_SEARCH),
            false => WARM_UP,
        };
        while !self.knows(heap) {
            let spent = began.elapsed();
            if spent >= trial {
                let feasible = self.forecast(spent, allowed).min(self.capacity(budget));
                if heap > feasible {
                    return Err(self.out_of_reach(heap, feasible, allowed, budget));
                }
            }
            self.step(heap, budget)?;
        }
        Ok(())
    }

    /// Makes sure that heaps up to `last` can be had, however long that takes: either they fit in
    /// memory, or a period is proved now.
    pub fn make_room(&mut self, last: u64, budget: &Budget) -> Result<()> {
        if last <= self.capacity(budget) { Ok(()) } else { self.reach(last, budget) }
    }

    /// Computes every heap up to `last`, or until a period is proved.
    pub fn compute(&mut self, last: u64, budget: &Budget) -> Result<()> {
        while self.len() <= last && self.period.is_none() {
            self.step(last, budget)?;
        }
        Ok(())
    }

    /// Computes what the pattern of heaps up to `last` needs, or refuses as soon as it is seen that
    /// they will not fit.
    pub fn compute_for_pattern(&mut self, last: u64, budget: &Budget) -> Result<()> {
        while self.len() <= last && self.period.is_none() {
            if self.has_formula() {
                // No period will cut this short.
                drop(budget.lease(last.saturating_mul(self.bytes_per_heap()))?);
            }
            self.step(last, budget)?;
            self.make_room(last, budget)?;
        }
        Ok(())
    }

    /// The largest heap whose table could fit in memory.
    fn capacity(&self, budget: &Budget) -> u64 {
        budget.memory_limit() / self.bytes_per_heap()
    }

    /// One more than a value takes, for the wins that a pattern is read from.
    fn bytes_per_heap(&self) -> u64 {
        self.values.width() as u64 + 1
    }

    /// The heap to expect after `allowed`, when those so far took `spent`.
    fn forecast(&self, spent: Duration, allowed: Duration) -> u64 {
        let growth = match self.rule.family {
            Family::Squares if self.measure == Measure::NimValue => 1.5,
            Family::Primes => 1.9,
            Family::Squares => 1.2,
            _ => 1.0,
        };
        (self.len() as f64 * allowed.div_duration_f64(spent).powf(1.0 / growth)) as u64
    }

    fn out_of_reach(&self, heap: u64, feasible: u64, allowed: Duration, budget: &Budget) -> Error {
        let (why, further) = match self.can_prove_period() {
            true => {
                let why = format!("no period is proved by heap {}", grouped(self.len() - 1));
                (why, "to go further, and to seek a period for longer")
            }
            false => ("this game has no formula or proved period".into(), "to go further"),
        };
        let (kind, bound) = match feasible == self.capacity(budget) {
            true => (ErrorKind::Memory, bytes(budget.memory_limit())),
            false => (ErrorKind::Timeout, format!("{allowed:?}")),
        };
        let memory = if heap > self.capacity(budget) { " and ‹max_memory›" } else { "" };
        let unit = 10u64.pow(feasible.max(10).ilog10() - 1);
        let (heap, about) = (grouped(heap), grouped(feasible / unit * unit));
        let message = format!(
            "heap {heap} is out of reach: {why}, and heaps up to about {about} are feasible in \
             {bound}; raise ‹timeout›{memory} {further}"
        );
        Error::new(kind, message)
    }
}
