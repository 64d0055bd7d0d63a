//! A grid over two ranges, as an SVG image. Losses stand out, since they make the pattern.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter, Write};

use turnwise_core::{Error, Outcome, Result, Value};

use super::plot::{SHADES, write_text};
use super::value_noun;
use crate::grid::{Grid, count};

/// The drawing area in pixels: its left and top edges, and its longer side.
const LEFT: f64 = 80.0;
const TOP: f64 = 70.0;
const SIDE: f64 = 640.0;
const MOST_CELLS: u64 = 1000;

const LOSS: &str = "#d7301f";
const DRAW: &str = "#fdcc8a";
const WIN: &str = "#deebf7";

pub(crate) struct Heatmap<'a> {
    grid: &'a Grid,
    /// The first name runs down, and the last across.
    rows: u64,
    columns: u64,
    /// The least and the greatest of the numbers that are shaded.
    ends: Option<(i128, i128)>,
}

/// A lost impartial position, and endless play, have colours of their own.
fn shaded(value: Value) -> Option<i128> {
    match value {
        Value::Nim(value) => (value > 0).then_some(value.into()),
        Value::Total(total) => total.count(),
        _ => value.margin(),
    }
}

impl<'a> Heatmap<'a> {
    pub(crate) fn new(grid: &'a Grid) -> Result<Self> {
        let (rows, columns) = match &grid.ranges[..] {
            [across] => (1, count(across)),
            [down, across] => (count(down), count(across)),
            _ => {
                return Err(Error::usage("a picture shows one range or two; fix the other inputs"));
            }
        };
        if rows.max(columns) > MOST_CELLS {
            return Err(Error::limit(
                "a picture shows at most 1,000 numbers of each range; shorten it",
            ));
        }
        let numbers = || grid.values.iter().flatten().copied().filter_map(shaded);
        Ok(Self { grid, rows, columns, ends: numbers().min().zip(numbers().max()) })
    }

    /// How many numbers share a shade.
    fn band(&self) -> i128 {
        self.ends.map_or(1, |(least, most)| (most - least) / SHADES.len() as i128 + 1)
    }

    /// A value's place in the key, its colour and its label.
    fn paint(&self, value: Value) -> (i128, &'static str, String) {
        match (shaded(value).zip(self.ends), value.outcome()) {
            (Some((number, (least, most))), _) => {
                let shade = (number - least) / self.band();
                let (low, high) =
                    (least + shade * self.band(), most.min(least + (shade + 1) * self.band() - 1));
                (
                    shade,
                    SHADES[shade as usize],
                    if low == high { low.to_string() } else { format!("{low} to {high}") },
                )
            }
            _ if value.total().is_some() => (-1, LOSS, "endless".into()),
            (_, Outcome::Loss) => (-3, LOSS, "loss".into()),
            (_, Outcome::Draw) => (-2, DRAW, "draw".into()),
            (_, Outcome::Win) => (-1, WIN, "win".into()),
        }
    }

    fn write_axes(&self, f: &mut Formatter<'_>, cell: f64) -> fmt::Result {
        let axes = self.grid.names.iter().zip(&self.grid.ranges).rev();
        for ((name, range), is_across) in axes.zip([true, false]) {
            let step = [1, 2, 5, 10, 20, 50, 100]
                .into_iter()
                .find(|&step| step as f64 * cell > 40.0)
                .unwrap_or(200);
            for (place, at) in range.clone().enumerate().filter(|(_, at)| at % step == 0) {
                match (place as f64 + 0.5) * cell {
                    along if is_across => {
                        write_text(f, (LEFT + along, TOP - 6.0), "middle", &at.to_string())?
                    }
                    along => {
                        write_text(f, (LEFT - 6.0, TOP + along + 4.0), "end", &at.to_string())?
                    }
                }
            }
            let middle = count(range) as f64 * cell / 2.0;
            write_text(
                f,
                if is_across { (LEFT + middle, TOP - 24.0) } else { (8.0, TOP + middle + 4.0) },
                if is_across { "middle" } else { "start" },
                name,
            )?;
        }
        Ok(())
    }
}

impl Display for Heatmap<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let cell = (SIDE / self.rows.max(self.columns) as f64).min(40.0);
        let (key_left, bottom) =
            (LEFT + cell * self.columns as f64 + 24.0, TOP + cell * self.rows as f64);
        let (width, height) = ((key_left + 130.0).max(480.0), bottom.max(TOP + 140.0) + 16.0);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" font-size="13">"#
        )?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        let title = format!(
            "The {} of {} for the player to move",
            value_noun(self.grid.sample()),
            self.grid.game
        );
        write_text(f, (LEFT, 20.0), "start", &title)?;
        let mut paths = BTreeMap::<_, String>::new();
        for (row, values) in self.grid.values.chunks(self.columns as usize).enumerate() {
            let (paints, mut column) = (
                Vec::from_iter(values.iter().map(|value| value.map(|value| self.paint(value)))),
                0,
            );
            for run in paints.chunk_by(PartialEq::eq) {
                if let Some(paint) = &run[0] {
                    write!(
                        paths.entry(paint.clone()).or_default(),
                        "M{column} {row}h{}",
                        run.len()
                    )?;
                }
                column += run.len();
            }
        }
        for (place, ((_, colour, label), path)) in paths.iter().enumerate() {
            let y = TOP + 22.0 * place as f64;
            writeln!(
                f,
                r#"<path transform="translate({LEFT} {TOP}) scale({cell:.5}) translate(0 0.5)" stroke="{colour}" shape-rendering="crispEdges" d="{path}"/>"#
            )?;
            writeln!(
                f,
                r#"<rect x="{key_left:.1}" y="{y}" width="14" height="14" fill="{colour}"/>"#
            )?;
            write_text(f, (key_left + 20.0, y + 12.0), "start", label)?;
        }
        self.write_axes(f, cell)?;
        writeln!(f, "</svg>")
    }
}
