//! A call's arguments as a game and its position.

use std::fs::File;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use turnwise::catalog::{Entry, Position};
use turnwise::rules::{Input, Shape};
use turnwise::solve::Goal;
use turnwise::{Budget, Result};

use crate::callbacks::{Callbacks, Game};
use crate::errors::{UsageError, to_python, warn};
use crate::numbers::{Numbers, file_text, is_number, literal};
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
        Ok(Self(turnwise::rules::Rules::parse(name, text).map_err(to_python)?.into()))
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
        Ok(Solver::over(solver.map_err(to_python)?, &settings, objects))
    }

    /// Works on a named game or a rule file, while other Python threads run.
    pub(crate) fn with_position<T: Send>(
        &self,
        work: impl FnOnce(&Position<'_>, &Settings) -> Result<T> + Send,
    ) -> PyResult<T> {
        let Self(game, arguments, keywords) = self;
        let mut settings = Settings::new(keywords.as_ref())?;
        let entry = find(game, &settings.options.budget)?;
        settings.yield_to_inputs(&entry, keywords.as_ref())?;
        let only = arguments.get_item(0).ok().filter(|_| arguments.len() == 1);
        let by_name = only.as_ref().and_then(|only| only.cast::<PyDict>().ok());
        for (name, value) in by_name.into_iter().flatten() {
            settings.add_input(name.extract()?, &value)?;
        }
        let unset = entry.unset().with_inputs(&settings.inputs);
        let read = |text: &[u8]| {
            let supplied = unset.read(text, &unset.format(), &settings.options.budget);
            let supplied = settings.interrupts.outcome(supplied)?;
            supplied.notes.iter().try_for_each(|note| warn(game.py(), note)).map(|()| supplied)
        };
        let (supplied, numbers);
        let position = if arguments.is_empty() || by_name.is_some() {
            unset
        } else if let Some(text) = only.as_ref().map(file_text).transpose()?.flatten() {
            supplied = read(&text)?;
            unset.with(&supplied)
        } else if takes_one_row(&entry, &settings) {
            let row = match &only {
                Some(only) if !is_number(only)? => only,
                _ => arguments.as_any(),
            };
            numbers = Numbers::read(row, unset.format(), &settings)?;
            entry.at(numbers.values()).in_unit(numbers.unit).with_inputs(&settings.inputs)
        } else {
            let words = arguments.iter().map(|value| literal(&value, 2, settings.max_memory));
            supplied = read(words.collect::<PyResult<Vec<_>>>()?.join(" ").as_bytes())?;
            unset.with(&supplied)
        };
        let reply = game.py().detach(|| work(&position, &settings));
        settings.interrupts.outcome(reply)
    }
}

/// Whether the inputs that remain are only numbers, or one list of them. An array is then read in place.
fn takes_one_row(entry: &Entry, settings: &Settings) -> bool {
    let is_open = |input: &&Input| {
        input.default.is_none() && settings.inputs.iter().all(|(name, _)| *name != input.name)
    };
    let inputs = entry.rules().map_or(&[][..], |rules| rules.inputs());
    let shapes = Vec::from_iter(inputs.iter().filter(is_open).map(|input| input.shape));
    shapes == [Shape::List] || shapes.iter().all(|&shape| shape == Shape::Number)
}

pub(crate) fn find(game: &Bound<'_, PyAny>, budget: &Budget) -> PyResult<Entry> {
    let find = |name: &str| Entry::find(name, budget, |path| File::open(path)).map_err(to_python);
    if let Ok(name) = game.cast::<PyString>() {
        find(name.to_str()?)
    } else if let Ok(rules) = game.cast::<Rules>() {
        Ok(rules.get().0.clone())
    } else if game.is_instance_of::<Game>() || game.is_instance_of::<Solver>() {
        Err(UsageError::new_err("this needs a named game or a rule file"))
    } else {
        find(&game.extract::<PathBuf>()?.to_string_lossy())
    }
}
