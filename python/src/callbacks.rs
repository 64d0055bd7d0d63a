//! A game given as Python functions.

use std::rc::Rc;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyTuple};
use pyo3::{PyTraverseError, PyVisit};
use turnwise::show::Show;
use turnwise::solve::Goal;
use turnwise::{Budget, Ending, Flow, Kind, Move, MoveOf, Outcome, Result, Visit};

use crate::call::{Object, Tuple};
use crate::errors::{RulesError, UsageError, from_python, to_python};
use crate::settings::{Interrupts, Settings};
use crate::solver::Solver;

/// Roughly what Python spends on a small position and on its entry in a dictionary.
const BYTES_A_POSITION: u64 = 200;

/// Your own game, over any hashable positions. `solve(game, start)` solves it from a start.
///
/// moves(position) gives each legal move as (name, next_position), with a score third and
/// whether the same player goes again fourth. It must give the same moves each time.
/// ending(position) may end the game: None plays on; "win", "lose" or "draw" is for the player to
/// move; in a scored game, a whole number is paid to that player. With no move and no ending, the
/// player to move loses, or a scored game just stops.
#[pyclass(frozen, module = "turnwise")]
pub struct Game {
    moves: Py<PyAny>,
    ending: Option<Py<PyAny>>,
    scored: bool,
    name: String,
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (moves, ending = None, *, scored = false, name = "game"))]
    fn new(moves: Py<PyAny>, ending: Option<Py<PyAny>>, scored: bool, name: &str) -> Self {
        Self { moves, ending, scored, name: name.into() }
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.moves)?;
        visit.call(&self.ending)
    }
}

/// A solver for the game. Several arguments are one position to start from, as a tuple.
pub fn solver(game: &Bound<Game>, start: &Tuple, mut settings: Settings) -> PyResult<Solver> {
    let (py, Game { scored, name, .. }) = (game.py(), game.get());
    let start = match start.len() {
        0 => return Err(UsageError::new_err("give the position to start from, after the game")),
        1 => start.get_item(0)?,
        _ => start.clone().into_any(),
    };
    // In a scored game the option stays set, to be refused.
    let misere = !scored && std::mem::take(&mut settings.options.misere);
    let (positions, places) = (PyList::empty(py).unbind(), PyDict::new(py).unbind());
    let objects = Arc::new(Objects { game: game.clone().unbind(), positions, places });
    let (budget, interrupts) = (settings.options.budget.clone(), settings.interrupts.clone());
    let callbacks = Callbacks { objects: objects.clone(), misere, budget, interrupts };
    callbacks.place_of(start)?;
    let solver = turnwise::Solver::new(name, callbacks, Goal::Result, &settings.options);
    Ok(Solver::over(solver.map_err(to_python)?, &settings, Some(objects)))
}

/// The Python objects that a solver of such a game holds. It sees each position as its place in
/// the list.
pub struct Objects {
    pub game: Py<Game>,
    pub positions: Py<PyList>,
    pub places: Py<PyDict>,
}

/// Such a game with its start.
struct Callbacks {
    objects: Arc<Objects>,
    misere: bool,
    /// Python code is slow, so the time is checked more often than a solver would.
    budget: Budget,
    interrupts: Interrupts,
}

impl Callbacks {
    fn game(&self) -> &Game {
        self.objects.game.get()
    }

    fn position<'py>(&self, py: Python<'py>, place: usize) -> PyResult<Object<'py>> {
        self.objects.positions.bind(py).get_item(place)
    }

    fn place_of(&self, position: Object) -> PyResult<usize> {
        let py = position.py();
        let (positions, places) = (self.objects.positions.bind(py), self.objects.places.bind(py));
        if let Some(place) = places.get_item(&position)? {
            return place.extract();
        }
        let place = positions.len();
        places.set_item(&position, place)?;
        positions.append(position).map(|()| place)
    }

    fn call<'py>(&self, function: &Object<'py>, place: usize) -> PyResult<Object<'py>> {
        function.call1((self.position(function.py(), place)?,))
    }

    fn as_move(&self, item: Object) -> PyResult<MoveOf<Self>> {
        let fields = item.cast::<PyTuple>().ok().filter(|fields| (2..=4).contains(&fields.len()));
        let Some(fields) = fields else {
            let form = "(name, next_position), perhaps with a score and then `again`";
            return Err(RulesError::new_err(format!("a move is {form}, not {item:?}")));
        };
        let label = Rc::new(fields.get_item(0)?.unbind());
        let mut choice = Move::new(label, self.place_of(fields.get_item(1)?)?);
        let mut extras = fields.iter().skip(2);
        choice.score = extras.next().map_or(Ok(0), |score| read_score(&score))?;
        choice.again = extras.next().map_or(Ok(false), |again| again.is_truthy())?;
        if choice.score != 0 && !self.game().scored {
            return Err(RulesError::new_err("a move has a score, so give the Game scored=True"));
        }
        Ok(choice)
    }

    fn read_ending(&self, function: &Object, place: usize) -> PyResult<Option<Ending>> {
        let ending = self.call(function, place)?;
        let refusal = || format!("an ending is None, 'win', 'lose' or 'draw', not {ending:?}");
        Ok(Some(match ending.extract::<&str>() {
            _ if ending.is_none() => return Ok(None),
            _ if self.game().scored => Ending::Score(read_score(&ending)?),
            Ok("win") => Ending::Outcome(Outcome::Win),
            Ok("lose" | "loss") => Ending::Outcome(Outcome::Loss),
            Ok("draw") => Ending::Outcome(Outcome::Draw),
            _ => return Err(RulesError::new_err(refusal())),
        }))
    }

    fn printed(&self, text: PyResult<impl ToString>) -> String {
        let text = text.map_err(|exception| self.interrupts.keep(exception));
        text.map_or(String::new(), |text| text.to_string())
    }
}

fn read_score(score: &Object) -> PyResult<i64> {
    // `return n == 0` would otherwise end every game at its start, with a score of False.
    let number = score.extract().ok().filter(|_| !score.is_instance_of::<PyBool>());
    let refusal = || format!("a score is a whole number of 64 bits, not {score:?}");
    number.ok_or_else(|| RulesError::new_err(refusal()))
}

impl turnwise::Game for Callbacks {
    type Position = usize;
    type Label = Rc<Py<PyAny>>;

    fn kind(&self) -> Kind {
        if self.game().scored { Kind::Scored } else { Kind::Unscored }
    }

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, &place: &usize, visit: &mut impl Visit<Self>) -> Flow {
        self.budget.check()?;
        Python::attach(|py| {
            let moves = self.call(self.game().moves.bind(py), place).map_err(from_python)?;
            moves.try_iter().map_err(from_python)?.try_for_each(|item| {
                self.budget.check()?;
                visit(item.and_then(|item| self.as_move(item)).map_err(from_python)?)
            })
        })
    }

    fn ending(&self, &place: &usize) -> Result<Option<Ending>> {
        let Some(function) = &self.game().ending else { return Ok(None) };
        Python::attach(|py| self.read_ending(function.bind(py), place)).map_err(from_python)
    }

    fn when_stuck(&self, _: &usize) -> Result<Ending> {
        let outcome = if self.misere { Outcome::Win } else { Outcome::Loss };
        Ok(if self.game().scored { Ending::Score(0) } else { Ending::Outcome(outcome) })
    }

    fn owned_bytes(&self, _: &usize) -> u64 {
        BYTES_A_POSITION
    }

    fn move_text(&self, _: &usize, label: &Self::Label) -> String {
        Python::attach(|py| self.printed(label.bind(py).str()))
    }

    fn position_text(&self, &place: &usize) -> String {
        Python::attach(|py| self.printed(self.position(py, place).and_then(|it| it.repr())))
    }
}

impl Show for Callbacks {}
