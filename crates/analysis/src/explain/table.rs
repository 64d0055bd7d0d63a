//! The filled table, and a best line through it.

use serde::Serialize;
use turnwise_core::Unit;

use super::{Graph, GraphNode};
use crate::{MoveList, PositionRow, is_false};

#[derive(Debug, Serialize)]
pub(crate) struct FilledTable {
    /// What the rows and the columns count, if the entries have cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) axes: Option<[String; 2]>,
    /// In the order that bottom-up fills them.
    pub(crate) entries: Vec<TableEntry>,
    pub(crate) best_line: Vec<String>,
    /// Whether that line comes back to a position, and so goes on for ever.
    #[serde(skip_serializing_if = "is_false")]
    pub(crate) endless: bool,
    /// Whether that line is too long to list to its end, as that of a sum can be.
    #[serde(skip_serializing_if = "is_false")]
    pub(crate) cut: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct TableEntry {
    #[serde(flatten)]
    pub(crate) row: PositionRow,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cell: Option<(i64, i64)>,
    pub(crate) on_best_line: bool,
    #[serde(skip)]
    pub(crate) value: String,
}

impl FilledTable {
    pub(super) fn of(graph: &Graph, unit: Unit) -> Self {
        let entry = |node: &GraphNode| {
            let best = node.working.moves.iter().filter(|worked| worked.best);
            let moves = best.map(|worked| worked.text.clone()).collect();
            let best = MoveList { moves, more: false };
            let row = PositionRow::new(node.position.clone(), node.value, unit, best);
            TableEntry { row, cell: node.cell, on_best_line: false, value: node.value_text.clone() }
        };
        let (axes, entries) = (graph.axes.clone(), graph.nodes.iter().map(entry).collect());
        let mut table = Self { axes, entries, best_line: Vec::new(), endless: false, cut: false };
        table.play_best_line(graph);
        table
    }

    fn play_best_line(&mut self, graph: &Graph) {
        for &root in &graph.roots {
            self.entries[root].on_best_line = true;
        }
        let has_moves = |part: &usize| !graph.nodes[*part].edges.is_empty();
        let mut parts: Vec<usize> = graph.roots.iter().copied().filter(has_moves).collect();
        while let Some((place, which)) = perfect_move(graph, &parts) {
            if self.best_line.len() == Graph::MOST_POSITIONS {
                self.cut = true;
                return;
            }
            let is_sum = graph.roots.len() > 1 || parts.len() > 1;
            let node = &graph.nodes[parts.remove(place)];
            let text = &node.working.moves[which].text;
            let text = if is_sum { format!("{text} from {}", node.part) } else { text.clone() };
            self.best_line.push(text);
            let left = &node.edges[which].parts;
            // A game that goes on for ever is never a sum.
            self.endless = node.value.may_be_endless() && self.entries[left[0]].on_best_line;
            if self.endless {
                return;
            }
            for &part in left {
                self.entries[part].on_best_line = true;
            }
            parts.extend(left.iter().copied().filter(has_moves));
        }
    }
}

/// Which of the parts to move in, and by which edge. In a sum, that is a move to an XOR of 0.
fn perfect_move(graph: &Graph, parts: &[usize]) -> Option<(usize, usize)> {
    if let &[only] = parts {
        return Some((0, graph.nodes[only].perfect?));
    }
    let xor = |parts: &[usize]| {
        let values = parts.iter().filter_map(|&part| graph.nodes[part].value.nim_value());
        values.fold(0, |xor, value| xor ^ value)
    };
    let total = xor(parts);
    if total == 0 {
        return parts.first().map(|_| (0, 0));
    }
    parts.iter().enumerate().find_map(|(place, &part)| {
        let (own, edges) = (xor(&[part]), &graph.nodes[part].edges);
        // A heap can be brought to any lower value, so only such a heap is searched.
        let target = Some(own ^ total).filter(|&target| target < own)?;
        Some((place, edges.iter().position(|edge| xor(&edge.parts) == target)?))
    })
}
