//! What `solve` returns.

use pyo3::prelude::*;
use turnwise::{Total, analysis};

use crate::call::Object;
use crate::numbers::Exact;

/// Who wins, by how much, and with which first moves. A field that a game lacks is None.
#[pyclass(frozen, module = "turnwise")]
pub struct Answer(pub analysis::Answer);

#[pymethods]
impl Answer {
    /// The game's name.
    #[getter]
    fn game(&self) -> &str {
        &self.0.game
    }

    /// "first", "second" or "draw". A game of one total has no winner.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.0.total.is_none().then(|| self.0.winner.to_string())
    }

    /// In a game of one total, what that comes to, unless play is endless.
    #[getter]
    fn total(&self) -> Option<i128> {
        self.0.total.and_then(Total::count)
    }

    /// In a game of one total, whether play never ends.
    #[getter]
    fn endless(&self) -> Option<bool> {
        self.0.total.map(|total| total.count().is_none())
    }

    /// In a scored game, the first player's total minus the second's.
    #[getter]
    fn margin(&self) -> Option<Exact> {
        self.0.margin.map(Exact)
    }

    /// In a scored game, both totals.
    #[getter]
    fn scores(&self) -> Option<[Exact; 2]> {
        self.0.scores.map(|scores| scores.map(Exact))
    }

    /// The nim-value, of heap games under normal play and of other games that split or add.
    #[getter]
    fn nim_value(&self) -> Option<u64> {
        self.0.nim_value
    }

    /// Every first move that keeps the result. Empty in a lost unscored position.
    #[getter]
    fn best_moves(&self) -> &[String] {
        &self.0.best_moves
    }

    /// Whether there may be best moves that are not listed.
    #[getter]
    fn more_moves(&self) -> bool {
        self.0.more_moves
    }

    /// With line=True, a whole game of best moves.
    #[getter]
    fn line(&self) -> Option<Vec<&str>> {
        self.0.line.as_ref().map(|line| line.iter().collect())
    }

    /// The method that ran.
    #[getter]
    fn method(&self) -> &str {
        self.0.method
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(answer: &Bound<'_, Self>) -> PyResult<String> {
        let more = if answer.get().0.more_moves { "more_moves" } else { "" };
        let result = "game winner total endless margin scores nim_value";
        repr(answer, &format!("{result} best_moves {more} line method"))
    }

    fn __eq__(&self, other: &Self) -> bool {
        serde_json::to_string(&self.0).ok() == serde_json::to_string(&other.0).ok()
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
