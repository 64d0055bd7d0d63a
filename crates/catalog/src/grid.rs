//! A rule file's values over ranges of its inputs: `catalog` finds them, and `report` shows them.

use std::fmt;
use std::ops::RangeInclusive;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use turnwise_core::Value;
use turnwise_core::budget::MeteredVec;
use turnwise_core::words::listed;
use turnwise_formula::{Formula, Guess, MOST_NAMES};

/// The value at each combination of some inputs. It prints as text, and serializes as the command's JSON.
pub struct Grid {
    pub(crate) game: String,
    #[doc(hidden)]
    pub names: Vec<String>,
    #[doc(hidden)]
    pub ranges: Vec<RangeInclusive<i64>>,
    /// The numbers that were given and do not vary.
    pub(crate) fixed: Vec<(String, i64)>,
    /// With the first name changing slowest. `None`, where the file allows no such inputs.
    #[doc(hidden)]
    pub values: MeteredVec<Option<Value>>,
}

/// What a [`Grid`]'s values have in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GridPattern {
    /// The game's name.
    pub game: String,
    /// The inputs that vary.
    pub names: Vec<String>,
    /// How many positions this covers.
    pub checked: u64,
    /// At how many of them the player to move loses.
    pub losing_count: u64,
    /// A short expression that holds on all of them, if one was found.
    pub formula: Option<Formula>,
    /// What came of the user's own formula, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<Guess>,
    #[serde(skip)]
    pub(crate) range: String,
    #[serde(skip)]
    pub(crate) left_out: u64,
}

pub fn count(range: &RangeInclusive<i64>) -> u64 {
    range.end().abs_diff(*range.start()).saturating_add(1)
}

/// The inputs of the cell with this place. Those past the last range are 0.
pub fn inputs_at(ranges: &[RangeInclusive<i64>], place: usize) -> [i64; MOST_NAMES] {
    let (mut at, mut rest) = ([0; MOST_NAMES], place as u64);
    for (slot, range) in at.iter_mut().zip(ranges).rev() {
        (*slot, rest) = (range.start() + (rest % count(range)) as i64, rest / count(range));
    }
    at
}

impl Grid {
    /// The inputs that vary, in the order given.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Each position's inputs, with the first name changing slowest, and its value for the player to
    /// move. Inputs that break the file's ranges or its `assume` lines are no position.
    pub fn cells(&self) -> impl Iterator<Item = (Vec<i64>, Value)> {
        let at = |place| inputs_at(&self.ranges, place)[..self.names.len()].to_vec();
        self.values
            .iter()
            .enumerate()
            .filter_map(move |(place, value)| Some((at(place), (*value)?)))
    }

    /// How many combinations are no position.
    pub fn left_out(&self) -> u64 {
        self.values.iter().filter(|value| value.is_none()).count() as u64
    }

    /// Such as `a = 0..9 and b = 1..5`.
    pub(crate) fn range_text(&self) -> String {
        let ranges = self.names.iter().zip(&self.ranges);
        listed(
            ranges.map(|(name, range)| format!("{name} = {}..{}", range.start(), range.end())),
            "and",
        )
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("game", &self.game)
            .field("names", &self.names)
            .finish_non_exhaustive()
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("game", &self.game)?;
        fields.serialize_entry("names", &self.names)?;
        fields.serialize_entry("left_out", &self.left_out())?;
        fields.serialize_entry("cells", &Cells(self))?;
        fields.end()
    }
}

struct Cells<'a>(&'a Grid);

#[derive(Serialize)]
struct Cell {
    at: Vec<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<turnwise_core::Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<i128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nim_value: Option<u64>,
    #[serde(flatten)]
    total: Option<turnwise_core::Total>,
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.cells().map(|(at, value)| Cell {
            at,
            outcome: value.total().is_none().then(|| value.outcome()),
            margin: value.margin(),
            nim_value: value.nim_value(),
            total: value.total(),
        }))
    }
}
