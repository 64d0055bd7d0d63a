//! A position drawn in a terminal.

use turnwise_core::show::{Coin, Figure};
use turnwise_core::{Player, Result, Unit, words};

use crate::{AnyPosition, Solver};

/// A longer row shows only the places beside a gap or an end, and no more than this many of them.
const MOST_PLACES: usize = 24;
const MOST_STONES: u64 = 40;
const MOST_FIGURES: usize = 12;

/// The lines that show a position.
pub fn draw(solver: &Solver<'_>, position: &AnyPosition, mover: Player) -> Result<Vec<String>> {
    let (figures, unit) = (solver.drawing(position, mover)?, solver.unit());
    if figures.is_empty() {
        return Ok(vec![solver.position_text(position)?]);
    }
    let mut lines = Vec::new();
    for figure in figures.iter().take(MOST_FIGURES) {
        match figure {
            Figure::Row(coins) | Figure::Ring(coins) => lines.extend(draw_row(coins, unit)),
            Figure::Heap(size @ ..=MOST_STONES) => {
                lines.push(format!("{size:2}  {}", "●".repeat(*size as usize)));
            }
            Figure::Heap(size) => lines.push(format!("{size}  ●●●…●●●")),
            Figure::Number(name, number) => lines.push(format!("{name} = {number}")),
            Figure::List(name, numbers) => lines.push(format!("{name} = {numbers:?}")),
            Figure::Marked(name, numbers, marks) => {
                let shown = Vec::from_iter(numbers.iter().take(MOST_PLACES).map(i64::to_string));
                let rest = if numbers.len() > MOST_PLACES { ", …" } else { "" };
                lines.push(format!("{name} = [{}{rest}]", shown.join(", ")));
                lines.extend(marks.iter().map(|mark| format!("{} = {}", mark.name, mark.at)));
            }
            Figure::Board(rows) => {
                lines.extend((!lines.is_empty()).then(String::new));
                lines.extend(draw_board(rows));
            }
            _ => lines.push(solver.position_text(position)?),
        }
    }
    if let Some(rest @ 1..) = figures.len().checked_sub(MOST_FIGURES) {
        lines.push(format!("and {} more", words::grouped(rest as u64)));
    }
    Ok(lines)
}

fn draw_board(rows: &[Vec<String>]) -> impl Iterator<Item = String> {
    let width = rows.iter().flatten().map(|square| square.chars().count().min(40)).max();
    let width = width.unwrap_or(0);
    let padded = move |square| words::printable(&format!("{square:>width$}"));
    rows.iter().map(move |row| Vec::from_iter(row.iter().map(padded)).join(" "))
}

/// The values, and under them their places.
fn draw_row(coins: &[Coin], unit: Unit) -> [String; 2] {
    let is_gap = |index: usize| coins.get(index).is_none_or(|coin| coin.taken);
    let is_near_a_gap = |k: usize| (1..=4).any(|d| is_gap(k + d) || is_gap(k.wrapping_sub(d)));
    let is_shown = |&k: &usize| coins.len() <= MOST_PLACES || !is_gap(k) && is_near_a_gap(k);
    let (mut values, mut places) = (String::from("value"), String::from("place"));
    let mut add = |value: &str, place: &str| {
        let width = value.chars().count().max(place.len());
        values += &format!("  {value:>width$}");
        places += &format!("  {place:>width$}");
    };
    let mut next = 0;
    for index in (0..coins.len()).filter(is_shown).take(MOST_PLACES) {
        if index > next {
            add("…", "");
        }
        let Coin { value, taken, .. } = coins[index];
        add(&if taken { "·".into() } else { unit.of(value).to_string() }, &(index + 1).to_string());
        next = index + 1;
    }
    if next < coins.len() {
        add("…", "");
    }
    [values, places.trim_end().into()]
}
