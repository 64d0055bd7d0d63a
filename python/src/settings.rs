//! Keyword arguments as [`Options`], with a budget that listens for Ctrl-C.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;
use turnwise::catalog::{Entry, Options};
use turnwise::{Budget, Player};

use crate::errors::{UsageError, to_python};
use crate::numbers::input_text;

/// Checking for a signal means taking the GIL, which may mean waiting for it.
const CHECK_EVERY: Duration = Duration::from_millis(100);

pub(crate) struct Settings {
    pub(crate) options: Options,
    /// A rule file's inputs: every keyword that is not an option.
    pub(crate) inputs: Vec<(String, String)>,
    pub(crate) max_memory: u64,
    pub(crate) interrupts: Interrupts,
}

impl Settings {
    pub(crate) fn new(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let interrupts = Interrupts::new();
        let options = Options::default().with_budget(interrupts.watching(Budget::default()));
        let max_memory = Budget::DEFAULT_MEMORY;
        let mut settings = Self { options, inputs: Vec::new(), max_memory, interrupts };
        for (name, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
            settings.set(&name.extract::<PyBackedStr>()?, &value)?;
        }
        Ok(settings)
    }

    fn set(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let refusal = |allowed| UsageError::new_err(format!("{name} is {allowed}, not {value:?}"));
        let options = &mut self.options;
        match name {
            "method" => {
                options.method = value.extract::<PyBackedStr>()?.parse().map_err(to_python)?
            }
            "misere" => options.misere = value.is_truthy()?,
            "interpret" => options.interpret = value.is_truthy()?,
            "line" => options.line = value.is_truthy()?,
            "ties" if value.eq("first")? => options.ties = Some(Player::First),
            "ties" if value.eq("second")? => options.ties = Some(Player::Second),
            "ties" => return Err(refusal("'first' or 'second'")),
            "max_memory" => {
                let size = parse_size::Config::new().with_binary().parse_size(value.to_string());
                self.max_memory = size.map_err(|_| refusal("bytes, or a size such as '256MiB'"))?;
                options.budget = options.budget.clone().with_memory(self.max_memory);
            }
            "timeout" => {
                let time = Duration::try_from_secs_f64(value.extract()?).ok();
                let time = time.filter(|time| !time.is_zero());
                let time = time.ok_or_else(|| refusal("a number of seconds above 0"))?;
                options.budget = options.budget.clone().with_timeout(time);
            }
            _ => self.add_input(name, value)?,
        }
        Ok(())
    }

    /// A rule file may have had an input called `interpret` before there was such an option.
    pub(crate) fn yield_to_inputs(
        &mut self,
        entry: &Entry,
        keywords: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        const NAME: &str = "interpret";
        let is_input = entry
            .rules()
            .is_some_and(|rules| rules.inputs().iter().any(|input| input.name == NAME));
        if let Some(value) =
            keywords.filter(|_| is_input).map(|all| all.get_item(NAME)).transpose()?.flatten()
        {
            self.options.interpret = false;
            self.add_input(NAME, &value)?;
        }
        Ok(())
    }

    pub(crate) fn add_input(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        self.inputs.push((name.into(), input_text(value, self.max_memory)?));
        Ok(())
    }
}

/// Keeps an exception that cannot cross the solver: from a signal's handler, `str` or `repr`.
#[derive(Clone)]
pub(crate) struct Interrupts(Arc<Mutex<State>>);

struct State {
    exception: Option<PyErr>,
    /// Only the thread that called from Python may look for signals.
    caller: ThreadId,
    last_check: Option<Instant>,
}

impl Interrupts {
    fn new() -> Self {
        let state = State { exception: None, caller: thread::current().id(), last_check: None };
        Self(Arc::new(state.into()))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn check_on_this_thread(&self) {
        self.state().caller = thread::current().id();
    }

    pub(crate) fn keep(&self, exception: PyErr) {
        self.state().exception.get_or_insert(exception);
    }

    /// The result of some work, unless an exception came meanwhile: that must never be lost.
    pub(crate) fn outcome<T>(&self, result: turnwise::Result<T>) -> PyResult<T> {
        let exception = self.state().exception.take();
        exception.map_or_else(|| result.map_err(to_python), Err)
    }

    fn is_check_due(&self) -> bool {
        let mut state = self.state();
        let is_time = state.caller == thread::current().id()
            && state.last_check.get_or_insert_with(Instant::now).elapsed() > CHECK_EVERY;
        state.last_check.take_if(|_| is_time).is_some()
    }

    fn watching(&self, budget: Budget) -> Budget {
        let interrupts = self.clone();
        budget.with_watcher(move |_| {
            // A daemon thread may still be working while the interpreter shuts down.
            if interrupts.is_check_due()
                && let Some(Err(exception)) = Python::try_attach(|py| py.check_signals())
            {
                interrupts.keep(exception);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })
    }
}
