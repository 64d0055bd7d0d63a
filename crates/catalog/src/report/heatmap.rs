//! A grid over one range or two, as an SVG image. Losses stand out, since they make the pattern.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use turnwise_core::{Error, Outcome, Result, Value};

use super::svg::{self, LEFT, SHADES};
use crate::Grid;

/// The drawing area in pixels: its top edge, and its longer side.
const TOP: f64 = 70.0;
const SIDE: f64 = 640.0;
const MOST_CELLS: u64 = 1000;

const RED: &str = "#d7301f";

/// What a cell is painted as, in the order of the key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Paint {
    Outcome(Outcome),
    Endless,
    Shade(u8),
}

/// Each range is given as its last number minus its first.
pub(crate) fn check_drawable(mut spans: impl ExactSizeIterator<Item = u64>) -> Result<()> {
    if spans.len() > 2 {
        Err(Error::usage("a picture shows one range or two; fix the other inputs"))
    } else if spans.any(|span| span >= MOST_CELLS) {
        Err(Error::limit("a picture shows at most 1,000 numbers of each range; shorten it"))
    } else {
        Ok(())
    }
}

impl Grid {
    /// An SVG image of a grid over one range or two.
    ///
    /// # Errors
    ///
    /// It has more ranges, or is over 1,000 cells along one.
    pub fn svg(&self) -> Result<String> {
        check_drawable(self.axes.iter().map(|axis| axis.len() - 1))?;
        let numbers = || self.values.iter().flatten().copied().filter_map(shaded);
        let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
        let band = (most - least) / SHADES.len() as i128 + 1;
        Ok(Heatmap { grid: self, least, most, band }.to_string())
    }
}

/// A lost impartial position, and endless play, have colours of their own.
fn shaded(value: Value) -> Option<i128> {
    match value {
        Value::Nim(value) => (value > 0).then_some(value.into()),
        Value::Total(total) => total.count(),
        _ => value.margin(),
    }
}

/// The first name runs down, and the last across.
struct Heatmap<'a> {
    grid: &'a Grid,
    /// The range of the numbers that are shaded, and how many of them share a shade.
    least: i128,
    most: i128,
    band: i128,
}

impl Heatmap<'_> {
    fn paint(&self, value: Value) -> Paint {
        match shaded(value) {
            Some(number) => Paint::Shade(((number - self.least) / self.band) as u8),
            None if value.total().is_some() => Paint::Endless,
            None => Paint::Outcome(value.outcome()),
        }
    }

    /// The colour, and its label in the key.
    fn key(&self, paint: Paint) -> (&'static str, String) {
        match paint {
            Paint::Outcome(Outcome::Loss) => (RED, "loss".into()),
            Paint::Outcome(Outcome::Draw) => ("#fdcc8a", "draw".into()),
            Paint::Outcome(Outcome::Win) => ("#deebf7", "win".into()),
            Paint::Endless => (RED, "endless".into()),
            Paint::Shade(shade) => {
                let low = self.least + i128::from(shade) * self.band;
                let high = self.most.min(low + self.band - 1);
                let label = if low == high { low.to_string() } else { format!("{low} to {high}") };
                (SHADES[usize::from(shade)], label)
            }
        }
    }

    fn write_axes(&self, f: &mut Formatter<'_>, cell: f64) -> fmt::Result {
        let mut steps = [1, 2, 5, 10, 20, 50, 100].into_iter();
        let step = steps.find(|&step| step as f64 * cell > 40.0).unwrap_or(200);
        let axes = self.grid.names.iter().zip(&self.grid.axes).rev();
        for ((name, axis), is_across) in axes.zip([true, false]) {
            // The ticks stand near the cells, and the name further out.
            let mut label = |cells: f64, top: f64, (left, anchor), text: &str| match is_across {
                true => svg::text(f, (LEFT + cells * cell, top), "middle", text),
                false => svg::text(f, (left, TOP + cells * cell + 4.0), anchor, text),
            };
            for at in (axis.first..=axis.last).filter(|at| at % step == 0) {
                let middle = (at - axis.first) as f64 + 0.5;
                label(middle, TOP - 6.0, (LEFT - 6.0, "end"), &at.to_string())?;
            }
            label(axis.len() as f64 / 2.0, TOP - 24.0, (8.0, "start"), name)?;
        }
        Ok(())
    }
}

impl Display for Heatmap<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let grid = self.grid;
        let values = (0..grid.values.len()).map(|place| grid.get(&grid.point(place)));
        let paints = Vec::from_iter(values.map(|value| value.map(|value| self.paint(value))));
        let columns = grid.columns().count();
        let rows = paints.chunks(columns);
        let cell = (SIDE / rows.len().max(columns) as f64).min(40.0);
        let key_left = LEFT + cell * columns as f64 + 24.0;
        let bottom = TOP + cell * rows.len() as f64;
        let title = format!("The {} of {} for the player to move", grid.noun(), grid.game);
        svg::open(f, [(key_left + 130.0).max(480.0), bottom.max(TOP + 140.0) + 16.0], &title)?;
        let mut used = BTreeSet::<&Paint>::new();
        used.extend(paints.iter().flatten());
        for (place, &paint) in used.into_iter().enumerate() {
            let ((colour, label), y) = (self.key(paint), TOP + 22.0 * place as f64);
            writeln!(f, r#"<g transform="translate({LEFT} {TOP}) scale({cell:.5})">"#)?;
            svg::cells(f, rows.clone(), colour, |own| *own == Some(paint))?;
            write!(f, r#"</g><rect x="{key_left:.1}" y="{y}" "#)?;
            writeln!(f, r#"width="14" height="14" fill="{colour}"/>"#)?;
            svg::text(f, (key_left + 20.0, y + 12.0), "start", &label)?;
        }
        self.write_axes(f, cell)?;
        writeln!(f, "</svg>")
    }
}
