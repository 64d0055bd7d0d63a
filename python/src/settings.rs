//! Keyword arguments as [`Options`], with a budget that listens for Ctrl-C.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;
use turnwise::catalog::Options;
use turnwise::{Budget, Player};

use crate::errors::{UsageError, raised};
use crate::numbers::input_text;

/// Looking for a signal means taking the interpreter's lock, which may mean waiting for it.
const LISTEN_EVERY: Duration = Duration::from_millis(100);

pub(crate) struct Settings {
    pub(crate) options: Options,
    /// A rule file's inputs: every keyword that is not an option.
    pub(crate) inputs: Vec<(String, String)>,
    pub(crate) max_memory: u64,
    /// What a signal's handler raised.
    interruption: Arc<OnceLock<PyErr>>,
}

impl Settings {
    pub(crate) fn new(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let interruption = Arc::default();
        let mut options = Options::default();
        options.budget = listening(options.budget, Arc::clone(&interruption));
        let max_memory = Budget::DEFAULT_MEMORY;
        let mut settings = Self { options, inputs: Vec::new(), max_memory, interruption };
        for (name, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
            settings.set(&name.extract::<PyBackedStr>()?, &value)?;
        }
        Ok(settings)
    }

    fn set(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let refusal = |allowed| UsageError::new_err(format!("{name} is {allowed}, not {value:?}"));
        let options = &mut self.options;
        match name {
            "method" => options.method = value.extract::<PyBackedStr>()?.parse().map_err(raised)?,
            "misere" => options.misere = value.is_truthy()?,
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

    pub(crate) fn add_input(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        self.inputs.push((name.into(), input_text(value, self.max_memory)?));
        Ok(())
    }

    /// The result of some work, unless a signal came meanwhile: that must never be lost.
    pub(crate) fn outcome<T>(&self, py: Python<'_>, result: turnwise::Result<T>) -> PyResult<T> {
        match self.interruption.get() {
            Some(exception) => Err(exception.clone_ref(py)),
            None => result.map_err(raised),
        }
    }
}

fn listening(budget: Budget, interruption: Arc<OnceLock<PyErr>>) -> Budget {
    let (caller, last_look) = (std::thread::current().id(), Mutex::new(None));
    budget.with_watcher(move |_| {
        if std::thread::current().id() == caller
            && let Ok(mut last_look) = last_look.try_lock()
            && last_look.get_or_insert_with(Instant::now).elapsed() > LISTEN_EVERY
        {
            *last_look = None;
            if let Err(exception) = Python::attach(|py| py.check_signals()) {
                interruption.get_or_init(|| exception);
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    })
}
