//! What the page's scripts are told; `data.d.ts` is their side of it.
//!
//! A script's numbers are exact only to 2^53, so all but small counts travel as text.

use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use crate::analysis::explain::{Explanation, Graph, GraphNode};
use crate::show::{Coin, Figure};
use crate::solver::GameInfo;
use crate::{Unit, Value};

pub(super) fn json(
    explanation: &Explanation,
    graph: &Graph,
    info: &GameInfo,
) -> serde_json::Result<String> {
    let mut rows = Rows { unit: info.unit, numbers: FxHashMap::default(), texts: Vec::new() };
    let entries = explanation.table.iter().flat_map(|table| &table.entries);
    let nodes = graph.nodes.iter().zip(entries);
    let nodes: Vec<_> =
        nodes.map(|(one, entry)| node(one, entry.on_best_line, &mut rows)).collect();
    let Unit { decimals, currency, currency_follows } = info.unit;
    serde_json::to_string(&json!({
        "kind": match graph.nodes.first().map(|node| node.value) {
            Some(Value::Margin(_)) => "margin",
            Some(Value::Outcome(_)) => "outcome",
            Some(Value::Total(_)) => "total",
            _ => "nim",
        },
        "unit": { "decimals": decimals, "currency": currency, "follows": currency_follows },
        "ties": info.ties.map(|player| player as u8),
        "isRow": info.row.is_some(),
        "repeats": explanation.repeats,
        "axes": graph.axes,
        "rows": rows.texts,
        "nodes": nodes,
        "roots": graph.roots,
        "steps": graph.steps,
    }))
}

fn node(node: &GraphNode, on_best_line: bool, rows: &mut Rows) -> Json {
    let moves = node.edges.iter().zip(&node.working.moves).map(|(edge, worked)| {
        json!({
            "text": worked.text,
            "term": worked.term,
            "arithmetic": worked.arithmetic,
            "best": worked.best,
            "parts": edge.parts,
            "score": edge.score.to_string(),
            "again": edge.again,
        })
    });
    let [first, second] = &node.figures;
    let mut drawn =
        |figures: &[Figure]| Vec::from_iter(figures.iter().map(|one| figure(one, rows)));
    json!({
        "name": node.working.name,
        "position": node.position,
        "part": node.part,
        "cell": node.cell.map(|(row, column)| [row.to_string(), column.to_string()]),
        "value": node.value_text,
        "worth": node.value.nim_value().map_or(node.value.rank(), i128::from).to_string(),
        "conclusion": node.working.conclusion,
        "moves": moves.collect::<Vec<_>>(),
        "perfect": node.perfect,
        "onBestLine": on_best_line,
        "figures": drawn(first),
        "figuresForSecond": (first != second).then(|| drawn(second)),
        "paidToOther": node.paid_to_other.to_string(),
        "minimises": node.value.total().is_some_and(|total| !total.maximises),
    })
}

fn figure(figure: &Figure, rows: &mut Rows) -> Json {
    let mut coins = |kind, coins: &[Coin]| {
        let taken: String = coins.iter().map(|coin| if coin.taken { '1' } else { '0' }).collect();
        json!({ "kind": kind, "row": rows.number_of(coins), "taken": taken })
    };
    match figure {
        Figure::Row(row) => coins("row", row),
        Figure::Ring(ring) => coins("ring", ring),
        Figure::Board(squares) => json!({ "kind": "board", "squares": squares }),
        Figure::Heap(size) => json!({ "kind": "heap", "size": size.to_string() }),
        Figure::Number(name, number) => {
            json!({ "kind": "number", "name": name, "values": [number.to_string()] })
        }
        Figure::List(name, numbers) => {
            let values: Vec<_> = numbers.iter().map(i64::to_string).collect();
            json!({ "kind": "list", "name": name, "values": values })
        }
    }
}

/// The values of the coins, which most positions share.
struct Rows {
    unit: Unit,
    numbers: FxHashMap<Vec<i64>, usize>,
    texts: Vec<Vec<String>>,
}

impl Rows {
    fn number_of(&mut self, coins: &[Coin]) -> usize {
        let values = coins.iter().map(|coin| coin.value).collect();
        *self.numbers.entry(values).or_insert_with_key(|values| {
            self.texts.push(values.iter().map(|&value| self.unit.of(value).to_string()).collect());
            self.texts.len() - 1
        })
    }
}
