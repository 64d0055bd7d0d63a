//! What there is to say about each game before it is played.

use serde::Serialize;
use turnwise_classics::heaps::HeapRule;
use turnwise_core::Result;
use turnwise_rules::Rules;

use crate::Entry;
use crate::entry::Family;
use crate::methods::boards::Board;

/// One game for each of the families that are named with a code.
const CODED: [&str; 2] = ["subtract:1,3,4", "octal:0.16"];

/// A game's rules in words, and how to ask about it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct About {
    /// Its name.
    pub name: String,
    /// How it is played. For a rule file this is the opening comment, which may be empty.
    pub description: String,
    /// What must be given to start it.
    pub position: String,
    /// A command that solves it.
    pub example: String,
    /// The size that a bundled rule file reaches in about a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<String>,
    /// The text of a rule file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
}

impl Entry {
    /// Every built-in game, and then every bundled rule file.
    pub fn all() -> Result<Vec<Self>> {
        Self::names().map(Self::named).collect()
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        let boards = Board::ALL.into_iter().map(Board::name);
        boards.chain(HeapRule::NAMES).chain(CODED).chain(Rules::bundled_names())
    }

    /// Its rules in words, with an example.
    pub fn about(&self) -> About {
        let (description, position, example) = match &self.family {
            Family::Board(board) => {
                let (_, noun, example) = board.words();
                (describe(*board).into(), format!("the {noun}s, in order"), example.into())
            }
            Family::Heaps(rule) => {
                let example = if *rule == HeapRule::divisor() { "12" } else { "7 10 12" };
                (rule.description(), "the size of one heap, or of several".into(), example.into())
            }
            Family::Rules(rules) => (rules.description(), inputs(rules), example(rules)),
        };
        About {
            name: self.name.clone(),
            description,
            position,
            example: format!("turnwise solve {} {example}", self.name).trim_end().into(),
            reach: self.rules().and_then(|rules| rules.remark("In about a second")).map(Into::into),
            rules: self.rules().map(|rules| rules.text().into()),
        }
    }
}

fn describe(board: Board) -> &'static str {
    match board {
        Board::Coins => "Take a coin from either end of a row. The larger total wins.",
        Board::PredictTheWinner => {
            "Take a number from either end of a row, with a tie going to the first player. The \
             answer is true if the first player wins."
        }
        Board::Pizza => {
            "Take any slice of a ring, and from then on a slice beside the gap. The larger total \
             wins."
        }
        Board::Termites => {
            "Take any value beside a gap, in a row where 0 is a gap. The ends are not gaps, and \
             the larger total wins."
        }
    }
}

fn inputs(rules: &Rules) -> String {
    let inputs = rules.inputs().iter().map(|input| match &input.default {
        Some(default) => format!("{}, {} ({default} unless given)", input.name, input.shape),
        None => format!("{}, {}", input.name, input.shape),
    });
    if rules.inputs().is_empty() { "none".into() } else { Vec::from_iter(inputs).join("; ") }
}

/// The file's own example without its answer, or else one made up from its inputs.
fn example(rules: &Rules) -> String {
    if let Some(example) = rules.remark("Example").and_then(|remark| remark.split('(').next()) {
        return example.into();
    }
    let needed = rules.inputs().iter().filter(|input| input.default.is_none());
    needed.map(|input| input.example()).collect::<Vec<_>>().join(" ")
}
