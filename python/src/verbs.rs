//! The verbs. All but `solve` return JSON and text, which the Python side makes into objects.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use serde::Serialize;
use turnwise::catalog::{Custom, Detail, Entry, Options, Position, Problem};
use turnwise::{Budget, Error, ErrorKind, Result, Unit, analysis};

use crate::answer::Answer;
use crate::callbacks::{Callbacks, Game};
use crate::errors::{UsageError, raised};
use crate::numbers::{Numbers, is_number};
use crate::settings::Settings;

/// The text of a rule file, read and checked. Give it wherever a game's name would go.
#[pyclass(frozen, module = "turnwise")]
pub(crate) struct Rules(Entry);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (text, name = "rules"))]
    fn new(text: &str, name: &str) -> PyResult<Self> {
        Ok(Self(turnwise::rules::Rules::parse(name, text).map_err(raised)?.into()))
    }

    fn __repr__(&self) -> String {
        format!("<turnwise.Rules {}>", self.0.name())
    }
}

/// A game, the positional arguments after it, and the keyword arguments.
#[derive(FromPyObject)]
pub(crate) struct Call<'py>(Bound<'py, PyAny>, Bound<'py, PyTuple>, Option<Bound<'py, PyDict>>);

/// Something to ask of any problem.
trait Verb: Send {
    type Reply: Send;

    fn ask(self, problem: &impl Problem, options: &Options) -> Result<Self::Reply>;
}

impl Call<'_> {
    fn ask<V: Verb>(&self, verb: V) -> PyResult<V::Reply> {
        let Self(game, arguments, keywords) = self;
        let Ok(game) = game.cast::<Game>().map(Bound::get) else {
            return self.with_position(|position, options| verb.ask(position, options));
        };
        let mut settings = Settings::new(keywords.as_ref())?;
        if let Some((name, _)) = settings.inputs.first() {
            return Err(UsageError::new_err(format!("there is no option called `{name}`")));
        }
        let start = match arguments.len() {
            0 => {
                return Err(UsageError::new_err("give the position to start from, after the game"));
            }
            1 => arguments.get_item(0)?,
            _ => arguments.clone().into_any(),
        };
        // In a scored game the option stays set, to be refused.
        let misere = !game.scored && std::mem::take(&mut settings.options.misere);
        let callbacks = Callbacks::new(game, start, misere, &settings.options.budget)?;
        let reply = verb.ask(&Custom::new(&game.name, &callbacks), &settings.options);
        callbacks.check_printing()?;
        settings.outcome(arguments.py(), reply)
    }

    /// Works on a named game or a rule file, while other Python threads run.
    fn with_position<T: Send>(
        &self,
        work: impl FnOnce(&Position<'_>, &Options) -> Result<T> + Send,
    ) -> PyResult<T> {
        let Self(game, arguments, keywords) = self;
        let mut settings = Settings::new(keywords.as_ref())?;
        let entry = find(game, &settings.options.budget)?;
        let numbers = match arguments.get_item(0).ok().filter(|_| arguments.len() == 1) {
            None if arguments.is_empty() => None,
            Some(only) if only.is_instance_of::<PyDict>() => {
                for (name, value) in only.cast::<PyDict>()? {
                    settings.add_input(name.extract()?, &value)?;
                }
                None
            }
            Some(only) if !is_number(&only)? => Some(only),
            _ => Some(arguments.clone().into_any()),
        };
        let format = entry.unset().with_inputs(&settings.inputs).format();
        let mut numbers = numbers.map(|row| Numbers::read(&row, format, &settings)).transpose()?;
        if let Some(text) = numbers.take_if(|numbers| !numbers.named.is_empty()) {
            settings.inputs.extend(text.named);
        }
        let position = numbers.as_ref().map_or(entry.unset(), |row| entry.at(row.values()));
        let position = position.in_unit(numbers.as_ref().map_or(Unit::default(), |row| row.unit));
        let position = position.with_inputs(&settings.inputs);
        let reply = game.py().detach(|| work(&position, &settings.options));
        settings.outcome(game.py(), reply)
    }
}

fn find(game: &Bound<'_, PyAny>, budget: &Budget) -> PyResult<Entry> {
    let find = |name: &str| Entry::find(name, budget, |path| File::open(path)).map_err(raised);
    if let Ok(name) = game.cast::<PyString>() {
        find(name.to_str()?)
    } else if let Ok(rules) = game.cast::<Rules>() {
        Ok(rules.get().0.clone())
    } else if game.is_instance_of::<Game>() {
        Err(UsageError::new_err("`to` and patterns need a heap game or a rule file"))
    } else {
        find(&game.extract::<PathBuf>()?.to_string_lossy())
    }
}

fn json(result: &impl Serialize) -> Result<String> {
    serde_json::to_string(result).map_err(|cause| Error::new(ErrorKind::Io, cause.to_string()))
}

/// A result as JSON, and as text.
type Report = (String, String);

fn report(result: impl Serialize + Display) -> Result<Report> {
    Ok((json(&result)?, result.to_string()))
}

/// Who wins, by how much, and with which first moves?
///
/// `game` is a name, the path of a rule file, `Rules` or a `Game`. The position is numbers, or one
/// list, array, iterable or text of them; a rule file's inputs are keywords. The options are method
/// ("auto", "top-down" or "bottom-up"), ties ("first" or "second"), misere, line, max_memory (bytes,
/// or a size such as "256MiB") and timeout (seconds).
#[pyfunction]
#[pyo3(signature = (game, /, *position, **options))]
pub(crate) fn solve<'py>(
    game: Bound<'py, PyAny>,
    position: Bound<'py, PyTuple>,
    options: Option<Bound<'py, PyDict>>,
) -> PyResult<Answer> {
    struct Solve;
    impl Verb for Solve {
        type Reply = analysis::Answer;
        fn ask(self, problem: &impl Problem, options: &Options) -> Result<Self::Reply> {
            problem.solve(options)
        }
    }
    Call(game, position, options).ask(Solve).map(Answer)
}

#[pyfunction]
pub(crate) fn review(call: Call<'_>, moves: Vec<String>) -> PyResult<Report> {
    struct Review(Vec<String>);
    impl Verb for Review {
        type Reply = Report;
        fn ask(self, problem: &impl Problem, options: &Options) -> Result<Report> {
            report(problem.review(&self.0, options)?)
        }
    }
    call.ask(Review(moves))
}

#[pyfunction]
pub(crate) fn positions(call: Call<'_>) -> PyResult<Report> {
    struct Positions;
    impl Verb for Positions {
        type Reply = Report;
        fn ask(self, problem: &impl Problem, options: &Options) -> Result<Report> {
            report(problem.positions(options)?)
        }
    }
    call.ask(Positions)
}

/// Also returns whether there is a page, and the page or the reason why not.
#[pyfunction]
pub(crate) fn explain(call: Call<'_>) -> PyResult<(Report, bool, String)> {
    struct Explain;
    impl Verb for Explain {
        type Reply = (Report, bool, String);
        fn ask(self, problem: &impl Problem, options: &Options) -> Result<Self::Reply> {
            let explanation = report(problem.explain(options)?)?;
            match problem.page(options) {
                Err(error) if error.kind().is_limit() => {
                    Ok((explanation, false, error.to_string()))
                }
                page => Ok((explanation, true, page?)),
            }
        }
    }
    call.ask(Explain)
}

fn detail(wins: bool) -> Detail {
    if wins { Detail::Wins } else { Detail::NimValues }
}

/// Returns the game's name, and JSON.
#[pyfunction]
pub(crate) fn values(call: Call<'_>, to: u64, wins: bool) -> PyResult<(String, String)> {
    call.with_position(|game, options| {
        Ok((game.entry().name().into(), json(&game.values(to, detail(wins), options)?)?))
    })
}

/// Also returns the plot.
#[pyfunction]
pub(crate) fn pattern(call: Call<'_>, to: Option<u64>, wins: bool) -> PyResult<(Report, String)> {
    call.with_position(|game, options| {
        let (pattern, plot) = game.pattern_with_plot(to, detail(wins), options)?;
        Ok((report(pattern)?, plot))
    })
}

/// Runs the `turnwise` command, and returns its exit status.
#[pyfunction]
pub(crate) fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| turnwise::cli::run(arguments))
}
