//! The filled table in a terminal: a grid, a strip or a list, whichever suits it and fits.

use std::collections::{BTreeMap, BTreeSet};

use turnwise_core::words::{clipped, counted, grouped};

use super::{WIDTH, columns, wrapped};
use crate::explain::{FilledTable, TableEntry};
use crate::report::some_moves;

/// A table may be a little wider than a sentence.
const WIDEST: usize = 120;
const MOST_LINES: usize = 40;
/// How much of a best line is shown, if it is long.
const MOST_TURNS: usize = 24;
const LONGEST_POSITION: usize = 70;

type Paint<'a> = &'a dyn Fn(&str) -> String;

pub(super) fn blocks(table: Option<&FilledTable>, marked: Paint<'_>) -> Vec<Vec<String>> {
    let Some(table) = table else {
        return vec![wrapped("It is too large to show. A smaller position shows it whole.")];
    };
    let cells = table.axes.as_ref().and_then(|[rows, across]| match rows.is_empty() {
        true => strips(&table.entries, across),
        false => grid(&table.entries, rows, across),
    });
    let (lines, key) = match cells.filter(|lines| lines.len() <= MOST_LINES) {
        Some(lines) => {
            let lines = lines.iter().map(|line| paint_brackets(line, marked));
            (lines.collect(), "Brackets mark a best line".into())
        }
        None if table.entries.len() <= MOST_LINES => {
            (list(&Vec::from_iter(&table.entries), marked), "Stars mark a best line".into())
        }
        None => {
            let on_line: Vec<_> = table.entries.iter().filter(|entry| entry.on_best_line).collect();
            let last = &on_line[on_line.len().saturating_sub(MOST_TURNS / 2)..];
            let some = grouped(last.len() as u64);
            let all = counted(table.entries.len() as u64, "position");
            let key = format!("These are {some} of its {all}; the web page shows them all.");
            (list(last, marked), key + " They lie on a best line")
        }
    };
    vec![lines, line_in_words(table, &key)]
}

fn line_in_words(table: &FilledTable, key: &str) -> Vec<String> {
    let FilledTable { best_line, endless, cut, .. } = table;
    let rest = match best_line.len() {
        0 => return Vec::new(),
        turns if turns > MOST_TURNS || *cut => ", …",
        _ if *endless => ", and so on for ever.",
        _ => ".",
    };
    // A line break inside a move would read as two moves.
    const GLUE: &str = "\u{a0}";
    let moves = Vec::from_iter(best_line.iter().take(MOST_TURNS).map(|one| one.replace(' ', GLUE)));
    let lines = wrapped(&format!("{key}: {}{rest}", moves.join(", ")));
    lines.iter().map(|line| line.replace(GLUE, " ")).collect()
}

/// Unmarked values are padded, so that all digits line up.
fn cell_text(TableEntry { value, on_best_line, .. }: &TableEntry) -> String {
    if *on_best_line { format!("[{value}]") } else { format!("{value} ") }
}

fn by_cell(entries: &[TableEntry]) -> BTreeMap<(i64, i64), &TableEntry> {
    entries.iter().filter_map(|entry| Some((entry.cell?, entry))).collect()
}

fn grid(entries: &[TableEntry], down: &str, across: &str) -> Option<Vec<String>> {
    let cells = by_cell(entries);
    let (rows, places): (BTreeSet<_>, BTreeSet<_>) = cells.keys().copied().unzip();
    if rows.len() > MOST_LINES || places.len() > WIDEST / 4 {
        return None;
    }
    let headings = places.iter().map(|place| format!("{place} "));
    let headings = [format!("{down} \\ {across}")].into_iter().chain(headings).collect();
    let body = rows.iter().map(|&row| {
        let values = places.iter().map(|&place| cells.get(&(row, place)).copied().map(cell_text));
        [row.to_string()].into_iter().chain(values.map(Option::unwrap_or_default)).collect()
    });
    let lines = columns([headings].into_iter().chain(body), |_| true);
    lines.iter().all(|line| line.chars().count() <= WIDEST).then_some(lines)
}

/// A table of one row, folded.
fn strips(entries: &[TableEntry], across: &str) -> Option<Vec<String>> {
    const VALUE: &str = "value";
    let pair = |((_, place), entry)| [format!("{place} "), cell_text(entry)];
    let pairs: Vec<_> = by_cell(entries).into_iter().map(pair).collect();
    let widest = pairs.iter().flatten().map(|text| text.chars().count()).max()?;
    let room = WIDTH.saturating_sub(across.len().max(VALUE.len()) + 2) / (widest + 2);
    let rows = pairs.chunks(room.max(1)).flat_map(|strip| {
        let row = |name: &str, side: usize| {
            [name.into()].into_iter().chain(strip.iter().map(|pair| pair[side].clone())).collect()
        };
        [Vec::new(), row(across, 0), row(VALUE, 1)]
    });
    Some(columns(rows.skip(1), |_| true))
}

/// In bottom-up's order reversed, so that the ends of the game come last.
fn list(entries: &[&TableEntry], marked: Paint<'_>) -> Vec<String> {
    let rows = entries.iter().rev().map(|TableEntry { row, value, on_best_line, .. }| {
        let mark = if *on_best_line { '*' } else { ' ' };
        let position = format!("{mark} {}", clipped(&row.position, LONGEST_POSITION));
        vec![position, value.clone(), some_moves(&row.best_moves, false)]
    });
    let headings = ["  position", "value", "best moves"].map(String::from).into();
    let lines = columns([headings].into_iter().chain(rows), |column| column == 1);
    let paint = |line: String| if line.starts_with('*') { marked(line.trim_end()) } else { line };
    lines.into_iter().map(paint).collect()
}

fn paint_brackets(line: &str, marked: Paint<'_>) -> String {
    let paint = |piece: &str| match piece.rfind('[') {
        Some(open) => piece[..open].to_owned() + &marked(&piece[open..]),
        None => piece.into(),
    };
    line.split_inclusive(']').map(paint).collect()
}
