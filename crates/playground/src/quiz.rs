//! Marking one cell of the table. A wrong entry is told the likeliest slip, but not the value.

use serde_json::{Value as Json, json};
use turnwise_analysis::{Graph, GraphNode};
use turnwise_core::{Budget, Error, Outcome, Result, Total, Unit, Value};
use turnwise_input::{self as input, Format};

use crate::setup::Opened;

pub(crate) fn mark(opened: &Opened, cell: usize, entry: &str) -> Result<Json> {
    let (graph, unit) = opened.table()?;
    let node = graph.nodes.get(cell).ok_or_else(|| Error::input("the table has no such cell"))?;
    let entry = entry.trim().to_lowercase();
    // The reader stops at 64 bits, and a margin need not.
    let is_right = entry.replace('−', "-") == node.value_text;
    let entry = if is_right { node.value } else { read(&entry, node.value, unit)? };
    Ok(json!({ "why": (entry != node.value).then(|| why_not(entry, node, graph)) }))
}

/// The entry as a value of the same kind as the `right` one.
fn read(entry: &str, right: Value, unit: Unit) -> Result<Value> {
    let number = || {
        let format = Format::default().with_counted(Some(false));
        let reading = input::read_words(&[entry], &format, &Budget::default()).ok()?;
        let &[number] = &reading.values[..] else { return None };
        let scaled = i128::from(number).checked_mul(10i128.checked_pow(unit.decimals)?)?;
        let one = 10i128.checked_pow(reading.unit.decimals)?;
        (scaled % one == 0).then_some(scaled / one)
    };
    let value = match right {
        Value::Outcome(_) => match entry {
            "win" | "true" => Some(Value::Outcome(Outcome::Win)),
            "loss" | "false" => Some(Value::Outcome(Outcome::Loss)),
            "draw" => Some(Value::Outcome(Outcome::Draw)),
            _ => return Err(Error::input("say win, loss or draw")),
        },
        Value::Margin(_) => number().map(Value::Margin),
        Value::Nim(_) => number().and_then(|number| number.try_into().ok()).map(Value::Nim),
        Value::Total(Total { maximises, .. }) => {
            let count = if entry == "endless" { Some(Total::ENDLESS) } else { number() };
            let rank = count.map(|count| if maximises { count } else { -count });
            rank.map(|rank| Value::Total(Total::new(rank, maximises)))
        }
    };
    value.ok_or_else(|| match right {
        Value::Nim(_) => Error::input("a nim-value is a whole number from 0 up"),
        _ => Error::input(format!("write one number, in steps of {}", unit.of(1))),
    })
}

fn why_not(entry: Value, node: &GraphNode, graph: &Graph) -> String {
    match entry {
Value::Nim(_) if node.edges.is_empty() => {
            "There is no move here, so the set is empty. What is the least number that is not in it?".into()
        }
        _ if node.edges.is_empty() => {
            "The game is over here, so this is a base case: no move is made, and the rules alone give its value.".into()
        }
        Value::Nim(_) => why_not_the_mex(entry, node),
        Value::Outcome(outcome) => why_not_the_outcome(outcome, node),
        _ => why_not_the_best(entry, node, graph),
    }
}

fn why_not_the_mex(entry: Value, node: &GraphNode) -> String {
    match node.working.moves.iter().find(|worked| worked.worth == entry) {
        Some(worked) => format!(
            "The move {} leads to {} = {}. The mex is a number that no move leads to.",
            worked.text, worked.term, worked.arithmetic
        ),
        None => "No move leads to that number, but none leads to a smaller one either. The mex is \
                 the least that is missing, counting from 0."
            .into(),
    }
}

fn why_not_the_outcome(entry: Outcome, node: &GraphNode) -> String {
    let moves = &node.working.moves;
    let worked = moves.iter().find(|worked| worked.best).unwrap_or(&moves[0]);
    let why = match (entry, node.value.outcome()) {
        (_, Outcome::Win) => "One winning move is enough. Look at",
        (Outcome::Win, _) => "A win needs a winning move, and there is none. Even",
        (_, Outcome::Loss) => "A draw needs a move that holds one, and there is none. Even",
        _ => "It is a loss only if every move loses. Look at",
    };
    format!("{why} {}: {} = {}.", worked.text, worked.term, worked.arithmetic)
}

fn why_not_the_best(entry: Value, node: &GraphNode, graph: &Graph) -> String {
    let moves = || node.working.moves.iter().zip(&node.edges);
    let maximises = node.value.total().is_none_or(|total| total.maximises);
    let better = if maximises { "more" } else { "less" };
    let (best, _) = moves().find(|(worked, _)| worked.best).expect("a scored game has a best move");
    let after = |parts: &[usize]| &graph.nodes[parts[0]];
    let is_margin = |margin: i128| entry == Value::Margin(margin);

    if let Some((worked, _)) = moves().find(|(worked, _)| worked.worth == entry) {
        format!(
            "That is what {} gives: {} = {}. The player to move takes the best move, and {} gives {better}.",
            worked.text, worked.term, worked.arithmetic, best.text
        )
    } else if let Some((worked, edge)) = moves().find(|(_, edge)| {
        !edge.again && is_margin(i128::from(edge.score) + after(&edge.parts).value.rank())
    }) {
        let (name, text, term) = (&after(&edge.parts).working.name, &worked.text, &worked.term);
        format!(
            "That adds {name}. After {text} it is the opponent's turn, so {name} is the opponent's margin, and is subtracted: {term}."
        )
    } else if is_margin(-node.value.rank()) {
        "That is the margin as the other player sees it. Every cell is for the player to move."
            .into()
    } else if let Some((worked, _)) = moves().find(|(_, edge)| is_margin(edge.score.into())) {
        let (text, term) = (&worked.text, &worked.term);
        format!("That is only what {text} scores at once. The rest of the game counts too: {term}.")
    } else if entry.rank() > node.value.rank() {
        format!("No move is that good. Work out each one, such as {}: {}.", best.text, best.term)
    } else {
        format!("Some move gives {better} than that. Work out {}: {}.", best.text, best.term)
    }
}
