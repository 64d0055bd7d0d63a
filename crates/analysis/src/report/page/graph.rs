//! Every position of a small game, as JSON for the scripts. `Graph` in `data.d.ts` is its type.
//!
//! A script's numbers are exact only to 2^53, so all but small counts travel as text.

use std::collections::VecDeque;

use serde_json::{Value as Json, json};
use turnwise_core::{Player, Unit, Value};

use super::figures::FigureWriter;
use super::spots::spots;
use crate::explain::{Edge, Explanation, Graph, GraphNode};
use crate::solver::GameInfo;

pub(super) fn json(explanation: &Explanation, graph: &Graph, info: &GameInfo) -> Json {
    let (mut writer, movers) = (FigureWriter::new(info), first_movers(graph));
    let mut nodes = Json::from_iter(graph.nodes.iter().map(|one| node(one, graph, &mut writer)));
    let entries = explanation.table.iter().flat_map(|table| &table.entries);
    for (place, (entry, mover)) in entries.zip(movers).enumerate() {
        nodes[place]["onBestLine"] = entry.on_best_line.into();
        nodes[place]["mover"] = (mover as u8).into();
    }
    let Unit { decimals, currency, currency_follows, .. } = info.unit;
    let kind = graph.nodes.first().map(|node| match node.value {
        Value::Margin(_) => "margin",
        Value::Total(_) => "total",
        Value::Nim(_) => "nim",
        Value::Outcome(_) => "outcome",
    });
    let mut json = json!({
        "kind": kind,
        "unit": { "decimals": decimals, "currency": currency, "follows": currency_follows },
        "ties": info.ties.map(|player| player as u8),
        "repeats": explanation.repeats,
        "axes": graph.axes,
        "lists": writer.into_lists(),
        "roots": graph.roots,
        "steps": graph.steps,
    });
    json["nodes"] = nodes;
    json
}

fn next_mover(mover: Player, edge: &Edge) -> Player {
    if edge.again { mover } else { mover.other() }
}

/// Whose turn it is when play first comes to each position, so that its board is drawn as it would be.
fn first_movers(graph: &Graph) -> impl Iterator<Item = Player> {
    let mut movers = vec![None; graph.nodes.len()];
    let mut queue = VecDeque::from_iter(graph.roots.iter().map(|&root| (root, Player::First)));
    while let Some((place, mover)) = queue.pop_front() {
        if movers[place].is_none() {
            movers[place] = Some(mover);
            for edge in &graph.nodes[place].edges {
                queue.extend(edge.parts.iter().map(|&part| (part, next_mover(mover, edge))));
            }
        }
    }
    movers.into_iter().map(|mover| mover.unwrap_or(Player::First))
}

fn node(node: &GraphNode, graph: &Graph, writer: &mut FigureWriter) -> Json {
    let moves = node.edges.iter().zip(&node.working.moves).map(|(edge, worked)| {
        let spots_of = |mover: Player| {
            let next = next_mover(mover, edge) as usize;
            let after = edge.parts.iter().flat_map(|&part| &graph.nodes[part].figures[next]);
            spots(&node.figures[mover as usize], after)
        };
        let [first, second] = [Player::First, Player::Second].map(spots_of);
        json!({
            "move": worked.text,
            "term": worked.term,
            "arithmetic": worked.arithmetic,
            "best": worked.best,
            "parts": edge.parts,
            "score": edge.score.to_string(),
            "again": edge.again,
            "spots": &[&first, &second][..if first == second { 1 } else { 2 }],
        })
    });
    let sides = if node.figures[0] == node.figures[1] { 1 } else { 2 };
    let mut json = json!({
        "name": node.working.name,
        "position": node.position,
        "part": node.part,
        "cell": node.cell.map(|(row, column)| [row.to_string(), column.to_string()]),
        "value": node.value_text,
        "worth": node.value.nim_value().map_or(node.value.rank(), i128::from).to_string(),
        "conclusion": node.working.conclusion,
        "perfect": node.perfect,
        "paidToOther": node.paid_to_other.to_string(),
        "minimises": node.value.total().is_some_and(|total| !total.maximises),
    });
    json["moves"] = moves.collect();
    json["figures"] =
        node.figures[..sides].iter().map(|all| writer.draw(all, &node.position)).collect();
    json
}
