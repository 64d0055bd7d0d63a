//! The progress bar. It appears on a terminal once the command has been silent for a second.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use turnwise_core::parallel::lock;
use turnwise_core::words::grouped;
use turnwise_core::{Budget, Progress};

const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(100);

/// There is one terminal, and whoever writes to it must first take the bar away.
static WORK: Mutex<Option<Work>> = Mutex::new(None);

struct Work {
    next_draw: Instant,
    /// When the present count was first seen, and how it stood, for the rate.
    stage: (Instant, Progress),
    bar: Option<ProgressBar>,
}

/// The same budget, showing its progress if anyone is there to see it.
pub(crate) fn watch(budget: Budget) -> Budget {
    if !std::io::stderr().is_terminal() {
        return budget;
    }
    budget.with_watcher(|progress| {
        if let Ok(mut work) = WORK.try_lock() {
            let now = Instant::now();
            let begin = || Work { next_draw: now + PATIENCE, stage: (now, progress), bar: None };
            work.get_or_insert_with(begin).advance(now, progress);
        }
        ControlFlow::Continue(())
    })
}

pub(crate) fn clear() {
    let work = lock(&WORK).take();
    if let Some(bar) = work.and_then(|work| work.bar) {
        bar.finish_and_clear();
    }
}

impl Work {
    fn advance(&mut self, now: Instant, progress: Progress) {
        let Progress { unit, done, total, .. } = progress;
        if unit != self.stage.1.unit || done < self.stage.1.done {
            self.stage = (now, progress);
        }
        if now < self.next_draw {
            return;
        }
        self.next_draw = now + REDRAW_EVERY;
        let (since, first) = self.stage;
        let rate = u128::from(done - first.done) * 1000 / (now - since).as_millis().max(1);
        let gauge = if total.is_some() { "{bar:24} {percent:>3}%" } else { "{spinner}" };
        let bar = self.bar.get_or_insert_with(ProgressBar::no_length);
        if let Ok(style) = ProgressStyle::with_template(&format!("{gauge} {{wide_msg}}")) {
            bar.set_style(style);
        }
        bar.update(|state| {
            state.set_len(total.unwrap_or(u64::MAX));
            state.set_pos(done);
        });
        bar.set_message(format!("{} {unit}, {} a second", grouped(done), grouped(rate)));
    }
}
