//! A call's arguments as a game and its position.

use std::fs::File;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use turnwise::catalog::{Entry, Position};
use turnwise::solve::Goal;
use turnwise::{Budget, Result, Unit};

use crate::callbacks::{Callbacks, Game};
use crate::errors::{UsageError, raised};
use crate::numbers::{Numbers, is_number};
use crate::settings::Settings;
use crate::solver::Solver;

/// The text of a rule file, read and checked. Give it wherever a game's name would go.
#[pyclass(frozen, module = "turnwise")]
pub(crate) struct Rules(pub Entry);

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
pub(crate) struct Call<'py>(
    pub Bound<'py, PyAny>,
    pub Bound<'py, PyTuple>,
    pub Option<Bound<'py, PyDict>>,
);

impl Call<'_> {
    /// Whether the game is a name, a path or `Rules`.
    pub(crate) fn is_named(&self) -> bool {
        !self.0.is_instance_of::<Game>() && !self.0.is_instance_of::<Solver>()
    }

    /// Runs a verb on the solver that was given, or on one made for it.
    pub(crate) fn ask<T: Send>(
        &self,
        verb: impl FnOnce(&turnwise::Solver<'_>) -> Result<T> + Send,
    ) -> PyResult<T> {
        let Self(game, arguments, keywords) = self;
        match game.cast::<Solver>() {
            Ok(_)
                if !arguments.is_empty()
                    || keywords.as_ref().is_some_and(|all| !all.is_empty()) =>
            {
                Err(UsageError::new_err("a Solver has its position and its options already"))
            }
            Ok(solver) => solver.get().ask(game.py(), verb),
            Err(_) => self.solver()?.ask_in_time_left(game.py(), verb),
        }
    }

    pub(crate) fn solver(&self) -> PyResult<Solver> {
        let Self(game, arguments, keywords) = self;
        let Ok(game) = game.cast::<Game>() else {
            return self.with_position(|position, settings| {
                Ok(Solver::over(position.solver(&settings.options)?, settings, None))
            });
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
        let misere = !game.get().scored && std::mem::take(&mut settings.options.misere);
        let callbacks = Callbacks::new(game, start, misere, &settings)?;
        let objects = Some(callbacks.objects.clone());
        let solver =
            turnwise::Solver::new(&game.get().name, callbacks, Goal::Result, &settings.options);
        Ok(Solver::over(solver.map_err(raised)?, &settings, objects))
    }

    /// Works on a named game or a rule file, while other Python threads run.
    pub(crate) fn with_position<T: Send>(
        &self,
        work: impl FnOnce(&Position<'_>, &Settings) -> Result<T> + Send,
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
        let reply = game.py().detach(|| work(&position, &settings));
        settings.listener.outcome(reply)
    }
}

pub(crate) fn find(game: &Bound<'_, PyAny>, budget: &Budget) -> PyResult<Entry> {
    let find = |name: &str| Entry::find(name, budget, |path| File::open(path)).map_err(raised);
    if let Ok(name) = game.cast::<PyString>() {
        find(name.to_str()?)
    } else if let Ok(rules) = game.cast::<Rules>() {
        Ok(rules.get().0.clone())
    } else if game.is_instance_of::<Game>() || game.is_instance_of::<Solver>() {
        Err(UsageError::new_err("`to`, patterns and batches need a named game or a rule file"))
    } else {
        find(&game.extract::<PathBuf>()?.to_string_lossy())
    }
}
