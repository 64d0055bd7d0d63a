//! `check` and `generate`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use turnwise::catalog::Entry;
use turnwise::check::{self, Run, Test};
use turnwise::rules::InputValue;

use crate::call::find;
use crate::errors::{from_python, to_python, warn, with_keywords};
use crate::settings::Settings;
use crate::verbs::{Report, json};

/// The Python side's `_Plan`.
#[derive(FromPyObject)]
pub(crate) struct Plan<'py> {
    game: Bound<'py, PyAny>,
    answer: Option<String>,
    length: Option<(i64, i64)>,
    values: Option<(i64, i64)>,
    even: bool,
    counted: bool,
    cases: bool,
    seed: u64,
    tries: Option<usize>,
    options: Bound<'py, PyDict>,
}

impl Plan<'_> {
    fn read(self) -> PyResult<(Entry, check::Plan, Settings)> {
        let mut settings = Settings::new(Some(&self.options))?;
        let entry = find(&self.game, &settings.options.budget)?;
        settings.yield_to_inputs(&entry, Some(&self.options))?;
        let mut plan = check::Plan::default();
        plan.answer = self.answer.map(|name| name.parse()).transpose().map_err(to_python)?;
        plan.inputs = std::mem::take(&mut settings.inputs);
        [plan.length, plan.values] =
            [self.length, self.values].map(|ends| ends.map(|(low, high)| low..=high));
        (plan.even, plan.counted, plan.cases) = (self.even, self.counted, self.cases);
        (plan.seed, plan.tries) = (self.seed, self.tries);
        Ok((entry, plan, settings))
    }
}

fn inputs<'py>(py: Python<'py>, values: &[(String, InputValue)]) -> PyResult<Bound<'py, PyDict>> {
    let inputs = PyDict::new(py);
    for (name, value) in values {
        let value = match value {
            InputValue::Number(number) => number.into_bound_py_any(py),
            InputValue::List(list) => list.into_bound_py_any(py),
            InputValue::Lists(lists) => lists.into_bound_py_any(py),
            InputValue::Character(character) => character.into_bound_py_any(py),
            InputValue::Text(text) => text.into_bound_py_any(py),
            InputValue::Texts(texts) => texts.into_bound_py_any(py),
        };
        inputs.set_item(name, value?)?;
    }
    Ok(inputs)
}

/// `program` takes a position's inputs by name, and returns what it printed and how it failed.
#[pyfunction]
#[pyo3(name = "check")]
pub(crate) fn check_function(plan: Plan<'_>, program: &Bound<'_, PyAny>) -> PyResult<Report> {
    let (entry, plan, settings) = plan.read()?;
    let (py, program) = (program.py(), program.as_unbound());
    let run = |py: Python<'_>, test: &Test| {
        let mut run = Run::default();
        (run.output, run.failure) =
            program.bind(py).call1((inputs(py, &test.positions[0])?,))?.extract()?;
        Ok(run)
    };
    // The GIL is held only while the function runs.
    let run = |test: &Test| Python::attach(|py| run(py, test)).map_err(from_python);
    settings.interrupts.outcome(py.detach(|| {
        let findings = check::check(&entry, &plan, &settings.options, run)?;
        Ok((json(&findings)?, with_keywords(&findings.to_string())))
    }))
}

/// Each test's input, its output and its positions.
type Tests<'py> = Vec<(String, String, Vec<Bound<'py, PyDict>>)>;

#[pyfunction]
pub(crate) fn generate<'py>(
    py: Python<'py>,
    plan: Plan<'py>,
    count: usize,
) -> PyResult<Tests<'py>> {
    let ((entry, plan, settings), mut tests) = (plan.read()?, Vec::new());
    let notes = py.detach(|| {
        check::generate(&entry, &plan, count, &settings.options, |test| {
            tests.push(test);
            Ok(())
        })
    });
    settings.interrupts.outcome(notes)?.iter().try_for_each(|note| warn(py, note))?;
    let convert = |test: Test| {
        let positions =
            test.positions.iter().map(|values| inputs(py, values)).collect::<PyResult<_>>()?;
        Ok((test.input, test.output, positions))
    };
    tests.into_iter().map(convert).collect()
}
