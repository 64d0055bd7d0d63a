//! The limits that all work shares: memory, time, cancelling and progress.

mod memory;

use std::cell::Cell;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use memory::Account;
pub(crate) use memory::{Lease, MeteredMap, MeteredVec, refused_by_system};

use crate::{Error, ErrorKind, Result};

/// How far some work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, in the plural: "positions", "heaps", "bytes".
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
}

type Watcher = Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>;

/// How much memory and time some work may take, and who watches it.
///
/// Clones draw on the same memory and the same clock. The default is 2 GiB and no time limit.
///
/// ```
/// use std::time::Duration;
/// let budget = turnwise::Budget::default().with_memory(64 << 20).with_timeout(Duration::from_secs(5));
/// assert!(budget.check().is_ok());
/// ```
#[derive(Clone)]
pub struct Budget(Arc<Shared>);

struct Shared {
    memory: Arc<Account>,
    timeout: Option<Duration>,
    watcher: Option<Watcher>,
    /// Only a timeout needs the time, and some platforms have no clock.
    created: Option<Instant>,
    /// Nanoseconds from `created` to when the clock last started.
    started: AtomicU64,
    cancelled: Arc<AtomicBool>,
}

impl Budget {
    /// The memory limit unless another is set: 2 GiB.
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    fn assemble(
        memory: Arc<Account>,
        timeout: Option<Duration>,
        watcher: Option<Watcher>,
        cancelled: Arc<AtomicBool>,
    ) -> Self {
        let created = timeout.map(|_| Instant::now());
        Self(Arc::new(Shared { memory, timeout, watcher, created, started: 0.into(), cancelled }))
    }

    /// Limits all tables together to so many bytes.
    pub fn with_memory(self, bytes: u64) -> Self {
        let Shared { timeout, watcher, cancelled, .. } = &*self.0;
        Self::assemble(Account::new(bytes), *timeout, watcher.clone(), cancelled.clone())
    }

    /// Limits the time, counted from now.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        let Shared { memory, watcher, cancelled, .. } = &*self.0;
        Self::assemble(memory.clone(), Some(timeout), watcher.clone(), cancelled.clone())
    }

    /// Calls `watcher` as work goes on, up to thousands of times a second and from any thread.
    /// If it breaks, the work ends with [`ErrorKind::Cancelled`].
    pub fn with_watcher(
        self,
        watcher: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        let Shared { memory, timeout, .. } = &*self.0;
        Self::assemble(memory.clone(), *timeout, Some(Arc::new(watcher)), Arc::default())
    }

    /// A budget for one more solve: the same memory and watcher, and a clock of its own.
    pub(crate) fn renewed(&self) -> Self {
        self.0.timeout.map_or_else(|| self.clone(), |timeout| self.clone().with_timeout(timeout))
    }

    /// The same memory and watcher, with no time limit.
    pub(crate) fn untimed(&self) -> Self {
        let Shared { memory, watcher, cancelled, .. } = &*self.0;
        Self::assemble(memory.clone(), None, watcher.clone(), cancelled.clone())
    }

    /// Starts the time limit afresh, so that waiting for a person does not count.
    pub(crate) fn restart_clock(&self) {
        if let Some(created) = self.0.created {
            self.0.started.store(created.elapsed().as_nanos() as u64, Relaxed);
        }
    }

    pub(crate) fn time_limit(&self) -> Option<Duration> {
        self.0.timeout
    }

    /// Fails if the time is up or the work was cancelled. It may read the clock.
    pub fn check(&self) -> Result<()> {
        let Shared { timeout, created, started, cancelled, .. } = &*self.0;
        if cancelled.load(Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
        }
        let (Some(timeout), Some(created)) = (timeout, created) else { return Ok(()) };
        if created.elapsed().saturating_sub(Duration::from_nanos(started.load(Relaxed))) > *timeout
        {
            let message =
                format!("no answer within the time limit of {timeout:?}; raise ‹timeout›");
            return Err(Error::new(ErrorKind::Timeout, message));
        }
        Ok(())
    }

    /// Tells the watcher, then [checks](Self::check). Long work calls this about once a millisecond.
    pub(crate) fn report(&self, unit: &'static str, done: u64, total: Option<u64>) -> Result<()> {
        if let Some(watcher) = &self.0.watcher
            && watcher(Progress { unit, done, total }).is_break()
        {
            self.0.cancelled.store(true, Relaxed);
        }
        self.check()
    }

    /// A counter for an inner loop, which reports now and then.
    pub(crate) fn pacer(&self, unit: &'static str, total: Option<u64>) -> Pacer {
        Pacer {
            budget: self.clone(),
            unit,
            total,
            done: Cell::new(0),
            due: Cell::new(Pacer::SHORTEST_STRIDE),
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::assemble(Account::new(Self::DEFAULT_MEMORY), None, None, Arc::default())
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("memory", &self.memory_limit())
            .field("timeout", &self.0.timeout)
            .finish_non_exhaustive()
    }
}

/// Counts the steps of one thread's loop, and consults the budget now and then.
pub(crate) struct Pacer {
    budget: Budget,
    unit: &'static str,
    total: Option<u64>,
    done: Cell<u64>,
    due: Cell<u64>,
}

impl Pacer {
    const SHORTEST_STRIDE: u64 = 1 << 6;
    const LONGEST_STRIDE: u64 = 1 << 14;

    #[inline]
    pub(crate) fn tick(&self, steps: u64) -> Result<()> {
        let done = self.done.get().saturating_add(steps);
        self.done.set(done);
        if done < self.due.get() { Ok(()) } else { self.report() }
    }

    /// The steps counted so far.
    pub(crate) fn done(&self) -> u64 {
        self.done.get()
    }

    #[cold]
    fn report(&self) -> Result<()> {
        // A step may be a nanosecond or a copy of a million heaps. With a stride that grows with the
        // count, slow steps overrun a time limit by an eighth at most.
        let stride = (self.done() / 8).clamp(Self::SHORTEST_STRIDE, Self::LONGEST_STRIDE);
        self.due.set(self.done().saturating_add(stride));
        self.budget.report(self.unit, self.done(), self.total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_watcher_cancels_every_clone() {
        let budget = Budget::default().with_watcher(|_| ControlFlow::Break(()));
        let pacer = budget.pacer("steps", None);
        assert!(pacer.tick(1).is_ok());
        assert_eq!(pacer.tick(1 << 20).unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(budget.renewed().check().unwrap_err().kind(), ErrorKind::Cancelled);
    }

    #[test]
    fn time_runs_out() {
        let budget = Budget::default().with_timeout(Duration::ZERO);
        std::thread::sleep(Duration::from_millis(1));
        assert_eq!(budget.check().unwrap_err().kind(), ErrorKind::Timeout);
    }
}
