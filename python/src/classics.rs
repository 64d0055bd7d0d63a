//! Plain functions for the three classic problems.

use pyo3::prelude::*;
use pyo3::types::PyList;
use turnwise::catalog::{Entry, Method, Problem};
use turnwise::coins::{self, End};
use turnwise::input::Format;
use turnwise::{Unit, Winner};

use crate::errors::{InputError, to_python};
use crate::numbers::{Numbers, exact, exact_pair};
use crate::settings::Settings;

/// Whether the first player, taking a number from either end in turn, gets at least half.
///
/// With f(i, j) the mover's margin on nums[i:j], f(i, j) = max(nums[i] - f(i + 1, j),
/// nums[j - 1] - f(i, j - 1)). That takes O(n^2) time; this gets the same number in O(n).
#[pyfunction]
pub(crate) fn predict_the_winner(nums: &Bound<'_, PyAny>) -> PyResult<bool> {
    first_wins("predict-the-winner", nums, Method::Auto)
}

/// Whether the first player wins the divisor game from n, by memoised search.
#[pyfunction]
pub(crate) fn game_topdown(n: &Bound<'_, PyAny>) -> PyResult<bool> {
    first_wins("divisor", PyList::new(n.py(), [n])?.as_any(), Method::TopDown)
}

/// Whether the first player wins the divisor game from n, by filling a table.
#[pyfunction]
pub(crate) fn game_bottomup(n: &Bound<'_, PyAny>) -> PyResult<bool> {
    first_wins("divisor", PyList::new(n.py(), [n])?.as_any(), Method::BottomUp)
}

fn first_wins(game: &str, numbers: &Bound<'_, PyAny>, method: Method) -> PyResult<bool> {
    let (py, mut settings) = (numbers.py(), Settings::new(None)?);
    settings.options.method = method;
    let entry = Entry::named(game).map_err(to_python)?;
    let numbers = Numbers::read(numbers, Format::default(), &settings)?;
    let position = entry.at(numbers.values()).in_unit(numbers.unit);
    let answer = py.detach(|| position.solve(&settings.options));
    Ok(settings.interrupts.outcome(answer)?.winner == Winner::First)
}

/// The first player's plan for an even row: take all the odd places, or all the even ones.
///
/// It takes O(n) time to make and O(1) a move, and never loses; but it is not perfect play.
#[pyfunction]
pub(crate) fn parity(coins: &Bound<'_, PyAny>) -> PyResult<Parity> {
    let numbers = Numbers::read(coins, Format::default(), &Settings::new(None)?)?;
    Ok(Parity { plan: coins::parity(numbers.values()).map_err(to_python)?, unit: numbers.unit })
}

/// The plan that `parity` makes. Places count from 1.
#[pyclass(frozen, module = "turnwise")]
pub(crate) struct Parity {
    plan: coins::Parity,
    unit: Unit,
}

#[pymethods]
impl Parity {
    /// The sum of the first coin, the third, and so on.
    #[getter]
    fn odd_sum<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        exact(py, self.unit.of(self.plan.odd_sum))
    }

    /// The sum of the second coin, the fourth, and so on.
    #[getter]
    fn even_sum<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        exact(py, self.unit.of(self.plan.even_sum))
    }

    /// The places that it takes: "odd" or "even".
    #[getter]
    fn takes(&self) -> &str {
        if self.plan.takes_odd() { "odd" } else { "even" }
    }

    /// Both totals at the end, whatever the opponent does.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        exact_pair(py, self.plan.scores().map(|total| self.unit.of(total)))
    }

    /// The first move: "left" or "right".
    fn opening(&self) -> String {
        self.plan.opening().to_string()
    }

    /// The answer to the opponent's "left" or "right".
    fn reply(&self, opponent: &str) -> PyResult<String> {
        let side = [End::Left, End::Right].into_iter().find(|side| side.to_string() == opponent);
        let illegal = || InputError::new_err(format!("`{opponent}` is not left or right"));
        Ok(self.plan.reply(side.ok_or_else(illegal)?).to_string())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (odd, even, takes) = (self.odd_sum(py)?, self.even_sum(py)?, self.takes());
        Ok(format!("Parity(odd_sum={odd:?}, even_sum={even:?}, takes='{takes}')"))
    }
}
