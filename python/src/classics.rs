//! Plain functions for the three classic problems.

use pyo3::prelude::*;
use pyo3::types::PyList;
use turnwise::Winner;
use turnwise::catalog::{Entry, Method, Problem};
use turnwise::coins::{self, End};
use turnwise::input::Format;

use crate::answer::repr;
use crate::errors::{InputError, to_python};
use crate::numbers::{Exact, Numbers};
use crate::settings::Settings;

/// Whether the first player, taking a number from either end in turn, gets at least half.
///
/// With f(i, j) the mover's margin on nums[i:j], f(i, j) = max(nums[i] - f(i + 1, j),
/// nums[j - 1] - f(i, j - 1)). That takes O(n^2) time; this gets the same number in O(n).
#[pyfunction]
pub fn predict_the_winner(nums: &Bound<'_, PyAny>) -> PyResult<bool> {
    first_wins("predict-the-winner", nums, Method::Auto)
}

/// Whether the first player wins the divisor game from n, by memoised search.
#[pyfunction]
pub fn game_topdown(n: &Bound<'_, PyAny>) -> PyResult<bool> {
    first_wins("divisor", PyList::new(n.py(), [n])?.as_any(), Method::TopDown)
}

/// Whether the first player wins the divisor game from n, by filling a table.
#[pyfunction]
pub fn game_bottomup(n: &Bound<'_, PyAny>) -> PyResult<bool> {
    first_wins("divisor", PyList::new(n.py(), [n])?.as_any(), Method::BottomUp)
}

fn first_wins(game: &str, numbers: &Bound<'_, PyAny>, method: Method) -> PyResult<bool> {
    let (py, mut settings) = (numbers.py(), Settings::new(&None)?);
    settings.options.method = method;
    let entry = Entry::named(game).map_err(to_python)?;
    let (numbers, unit) = Numbers::read(numbers, Format::default(), &settings)?;
    let position = entry.at(numbers.values()).in_unit(unit);
    let answer = py.detach(|| position.solve(&settings.options));
    Ok(settings.interrupts.outcome(answer)?.winner == Winner::First)
}

/// The first player's plan for an even row: take all the odd places, or all the even ones.
///
/// It takes O(n) time to make and O(1) a move, and never loses; but it is not perfect play.
#[pyfunction]
pub fn parity(coins: &Bound<'_, PyAny>) -> PyResult<Parity> {
    let (numbers, unit) = Numbers::read(coins, Format::default(), &Settings::new(&None)?)?;
    let plan = coins::parity(numbers.values()).map_err(to_python)?;
    let exact = |total| Exact(unit.of(total));
    let (odd_sum, even_sum) = (exact(plan.odd_sum), exact(plan.even_sum));
    let takes = if plan.takes_odd() { "odd" } else { "even" };
    Ok(Parity { odd_sum, even_sum, takes, scores: plan.scores().map(exact), plan })
}

/// The plan that `parity` makes. Places count from 1.
#[pyclass(frozen, module = "turnwise")]
pub struct Parity {
    plan: coins::Parity,
    /// The sum of the first coin, the third, and so on.
    #[pyo3(get)]
    odd_sum: Exact,
    /// The sum of the second coin, the fourth, and so on.
    #[pyo3(get)]
    even_sum: Exact,
    /// The places that it takes: "odd" or "even".
    #[pyo3(get)]
    takes: &'static str,
    /// Both totals at the end, whatever the opponent does.
    #[pyo3(get)]
    scores: [Exact; 2],
}

#[pymethods]
impl Parity {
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

    fn __repr__(parity: &Bound<'_, Self>) -> PyResult<String> {
        repr(parity, "odd_sum even_sum takes")
    }
}
