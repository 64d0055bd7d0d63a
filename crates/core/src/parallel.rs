//! Sharing work among cores.
//!
//! Threads are scoped and the caller works too. So there is no pool to outlive a call or to hang a
//! forked Python process, and the caller's thread keeps seeing Ctrl-C.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::Result;

/// A panic on another thread is already on its way to the caller, so a poisoned lock is ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many threads are worth running: one, without the `threads` feature.
pub fn threads() -> usize {
    static COUNT: OnceLock<usize> = OnceLock::new();
    if !cfg!(feature = "threads") {
        return 1;
    }
    *COUNT.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// Runs `work` on up to `count` threads at once, this one included, and gathers what each returns.
pub fn on_threads<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        // Unoptimised, alpha-beta at its full depth needs more than the usual 2 MiB of stack.
        let builder = || std::thread::Builder::new().stack_size(8 << 20);
        // If the system refuses a thread, the others do its share.
        let spawn = |_| builder().spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..count.min(threads())).filter_map(spawn).collect();
        let mut results = vec![work()];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

/// Maps the items on all cores, in order. Starting a thread takes some 50 µs: make items larger.
pub fn try_map<I, T>(items: I, work: impl Fn(I::Item) -> Result<T> + Sync) -> Result<Vec<T>>
where
    I: ExactSizeIterator + Send,
    T: Send,
{
    let count = items.len();
    if count < 2 {
        return items.map(work).collect();
    }
    let queue = Mutex::new(Some(items.enumerate()));
    let queue = || lock(&queue);
    let next = || queue().as_mut()?.next();
    let shares = on_threads(count, || {
        std::iter::from_fn(next)
            .map(|(place, item)| (place, work(item).inspect_err(|_| *queue() = None)))
            .collect::<Vec<_>>()
    });
    let mut results: Vec<_> = shares.into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn keeps_order_and_reports_the_earliest_error() {
        assert_eq!(try_map(0..100, |k| Ok(k * 2)).unwrap(), Vec::from_iter((0..200).step_by(2)));
        let fail = |k| if k < 40 { Ok(k) } else { Err(Error::input(format!("{k}"))) };
        assert_eq!(try_map(0..100, fail).unwrap_err().to_string(), "40");
    }
}
