//! Works on a stream of jobs on all cores, and takes their results in order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};

use turnwise_core::parallel::{lock, on_threads, threads};

use crate::{Error, Result};

/// More threads than this only wait for the one that reads.
const MOST_THREADS: usize = 16;

/// Results that wait for those before them, by their places in the stream.
struct Queue<T> {
    waiting: BTreeMap<usize, Result<T>>,
    /// The place of the next to hand on. It moves only when that is done, so one thread does it at a time.
    head: usize,
    stopped: bool,
    error: Option<Error>,
}

/// Runs `work` on each job from `next`, and hands the results to `take` in order, until the first error.
///
/// No thread is dedicated to input or output: each in turn fetches a job, and whichever finishes the earliest one hands
/// on all that are ready. So a job's bytes stay in one core's cache, and no result waits for more input.
pub fn in_order<J, T: Send>(
    next: impl FnMut() -> Result<Option<J>> + Send,
    work: impl Fn(J) -> Result<T> + Sync,
    take: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let threads = threads().min(MOST_THREADS);
    let source = Mutex::new(Some((next, 0)));
    let take = Mutex::new(take);
    let queue =
        Mutex::new(Queue { waiting: BTreeMap::new(), head: 0, stopped: false, error: None });
    let is_full = |queue: &Queue<T>| {
        queue.waiting.last_key_value().is_some_and(|(last, _)| last - queue.head >= 2 * threads)
    };
    let has_room = Condvar::new();

    let fetch = || {
        let mut source = lock(&source);
        let (next, count) = source.as_mut().filter(|_| !lock(&queue).stopped)?;
        let (job, place) = (next().transpose(), *count);
        *count += 1;
        if !matches!(job, Some(Ok(_))) {
            *source = None;
        }
        Some((place, job?))
    };
    let deliver = |place: usize, result: Result<T>| {
        let mut state = lock(&queue);
        state.waiting.insert(place, result);
        while let Queue { waiting, head, stopped: false, .. } = &mut *state
            && let Some(ready) = waiting.remove(head)
        {
            drop(state);
            let outcome = ready.and_then(|result| lock(&take)(result));
            state = lock(&queue);
            if is_full(&state) {
                has_room.notify_all();
            }
            state.head += 1;
            state.stopped |= outcome.is_err();
            state.error = outcome.err();
        }
        // A thread that is far ahead waits, so that memory stays bounded.
        drop(has_room.wait_while(state, |state| !state.stopped && is_full(state)));
    };
    on_threads(threads, || {
        let _release = OnDrop(|| {
            lock(&queue).stopped |= std::thread::panicking();
            has_room.notify_all();
        });
        while let Some((place, job)) = fetch() {
            deliver(place, job.and_then(&work));
        }
    });
    lock(&queue).error.take().map_or(Ok(()), Err)
}

/// Lets a thread that panics release those that wait for its result.
struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(fail_at: u32) -> (Vec<u32>, Result<()>) {
        let (mut jobs, mut taken) = (0..500, Vec::new());
        let work = |job: u32| {
            if job.is_multiple_of(100) {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            if job < fail_at { Ok(job) } else { Err(Error::input(job.to_string())) }
        };
        let take = |job| {
            taken.push(job);
            Ok(())
        };
        let outcome = in_order(|| Ok(jobs.next()), work, take);
        (taken, outcome)
    }

    #[test]
    fn keeps_order_and_stops_at_the_earliest_error() {
        assert_eq!(run(500).0, Vec::from_iter(0..500));
        let (taken, outcome) = run(200);
        assert_eq!(
            (taken, outcome.unwrap_err().to_string()),
            (Vec::from_iter(0..200), "200".into())
        );
    }
}
