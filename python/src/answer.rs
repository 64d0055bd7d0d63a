//! What `solve` returns.

use pyo3::prelude::*;
use turnwise::{Total, analysis};

use crate::call::Object;
use crate::numbers::Exact;

/// Who wins, by how much, and with which first moves. A field that a game lacks is None.
#[pyclass(frozen, str = "{answer}", module = "turnwise")]
pub struct Answer {
    answer: analysis::Answer,
    /// "first", "second" or "draw". A game of one total has no winner.
    #[pyo3(get)]
    winner: Option<String>,
    /// In a game of one total, what that comes to, unless play is endless.
    #[pyo3(get)]
    total: Option<i128>,
    /// In a game of one total, whether play never ends.
    #[pyo3(get)]
    endless: Option<bool>,
    /// In a scored game, the first player's total minus the second's.
    #[pyo3(get)]
    margin: Option<Exact>,
    /// In a scored game, both totals.
    #[pyo3(get)]
    scores: Option<[Exact; 2]>,
    /// The nim-value, of heap games under normal play and of other games that split or add.
    #[pyo3(get)]
    nim_value: Option<u64>,
    /// Whether there may be best moves that are not listed.
    #[pyo3(get)]
    more_moves: bool,
    /// The method that ran.
    #[pyo3(get)]
    method: &'static str,
}

impl From<analysis::Answer> for Answer {
    fn from(answer: analysis::Answer) -> Self {
        let analysis::Answer { nim_value, more_moves, method, .. } = answer;
        let total = answer.total.and_then(Total::count);
        let endless = answer.total.map(|_| total.is_none());
        let winner = endless.is_none().then(|| answer.winner.to_string());
        let margin = answer.margin.map(Exact);
        let scores = answer.scores.map(|scores| scores.map(Exact));
        Self { answer, winner, total, endless, margin, scores, nim_value, more_moves, method }
    }
}

#[pymethods]
impl Answer {
    /// The game's name.
    #[getter]
    fn game(&self) -> &str {
        &self.answer.game
    }

    /// Every first move that keeps the result. Empty in a lost unscored position.
    #[getter]
    fn best_moves(&self) -> &[String] {
        &self.answer.best_moves
    }

    /// With line=True, a whole game of best moves.
    #[getter]
    fn line(&self) -> Option<Vec<&str>> {
        self.answer.line.as_ref().map(|line| line.iter().collect())
    }

    fn __repr__(answer: &Bound<'_, Self>) -> PyResult<String> {
        let more = if answer.get().more_moves { "more_moves" } else { "" };
        let result = "game winner total endless margin scores nim_value";
        repr(answer, &format!("{result} best_moves {more} line method"))
    }

    fn __eq__(&self, other: &Self) -> bool {
        serde_json::to_string(&self.answer).ok() == serde_json::to_string(&other.answer).ok()
    }
}

/// The object's class, with those of these attributes that are not None.
pub fn repr(object: &Object, names: &str) -> PyResult<String> {
    let mut fields = Vec::new();
    for name in names.split_whitespace() {
        let value = object.getattr(name)?;
        fields.extend((!value.is_none()).then(|| format!("{name}={value:?}")));
    }
    Ok(format!("{}({})", object.get_type().name()?, fields.join(", ")))
}
