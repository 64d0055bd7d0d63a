//! Value against heap, as an SVG image.
//!
//! Heaps are counted into a grid of cells, and a cell is darker the more it holds. So the image
//! stays small at any number of heaps, and one heap with a rare value still shows.

use std::fmt::{self, Display, Formatter};

use turnwise_classics::heaps::Pattern;
use turnwise_core::words::grouped;

use super::svg::{self, LEFT, SHADES};

/// The plotting area in pixels: its top edge, its width and its height.
const TOP: f64 = 50.0;
const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 450.0;

/// The most cells across and up.
const COLUMNS: u64 = 300;
const ROWS: u64 = 150;

/// What the entries of a table without nim-values stand for.
const OUTCOMES: [&str; 3] = ["loss", "win", "draw"];

pub(crate) struct Plot<'a> {
    pattern: &'a Pattern,
    heaps: Axis,
    values: Axis,
    /// The heaps in each cell, row by row from the bottom.
    counts: Vec<u64>,
}

/// The numbers 0 to `last`, in cells of `per_cell` each.
#[derive(Clone, Copy)]
struct Axis {
    last: u64,
    per_cell: u64,
}

impl Axis {
    fn new(last: u64, most_cells: u64) -> Self {
        Self { last, per_cell: (last + 1).div_ceil(most_cells) }
    }

    fn cell(self, number: u64) -> usize {
        (number / self.per_cell) as usize
    }

    fn cells(self) -> usize {
        self.cell(self.last) + 1
    }

    /// How far along the middle of a number lies, from 0 to 1.
    fn along(self, number: u64) -> f64 {
        (number as f64 + 0.5) / (self.cells() as f64 * self.per_cell as f64)
    }

    /// Up to nine round numbers.
    fn ticks(self) -> impl Iterator<Item = u64> {
        let round = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = round.into_iter().find(|step| self.last / step < 9).unwrap_or(u64::MAX);
        (0..=self.last / step).map(move |tick| tick * step)
    }
}

impl<'a> Plot<'a> {
    pub fn new(pattern: &'a Pattern, last: u64, value: impl Fn(u64) -> u64) -> Self {
        let largest = (pattern.first..=last).map(&value).fold(1, u64::max);
        let (heaps, values) = (Axis::new(last, COLUMNS), Axis::new(largest, ROWS));
        let mut counts = vec![0; heaps.cells() * values.cells()];
        for heap in pattern.first..=last {
            counts[values.cell(value(heap)) * heaps.cells() + heaps.cell(heap)] += 1;
        }
        Self { pattern, heaps, values, counts }
    }

    /// One path for each shade, with a stroke for each run of cells. Shades go by logarithm.
    fn write_cells(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (columns, rows) = (self.heaps.cells(), self.values.cells());
        let bits = |count: u64| (u64::BITS - count.leading_zeros()) as usize;
        let most = bits(self.counts.iter().copied().fold(1, u64::max));
        let shade = |&count: &u64| (bits(count) * SHADES.len()).div_ceil(most);
        let (across, up, bottom) = (WIDTH / columns as f64, HEIGHT / rows as f64, TOP + HEIGHT);
        let thickness = (across.max(6.0) / up).min(1.0);
        let matrix = format!("matrix({across:.5} 0 0 -{up:.5} {LEFT} {bottom})");
        writeln!(f, r#"<g transform="{matrix}" stroke-width="{thickness:.3}">"#)?;
        for (level, colour) in (1..).zip(SHADES) {
            svg::cells(f, self.counts.chunks(columns), colour, |count| shade(count) == level)?;
        }
        writeln!(f, "</g>")
    }

    fn write_axes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bottom = TOP + HEIGHT;
        writeln!(f, r#"<path d="M{LEFT} {TOP}v{HEIGHT}h{WIDTH}" fill="none" stroke="gray"/>"#)?;
        for heap in self.heaps.ticks() {
            let x = LEFT + WIDTH * self.heaps.along(heap);
            writeln!(f, r#"<path d="M{x:.1} {bottom}v5" stroke="gray"/>"#)?;
            svg::text(f, (x, bottom + 20.0), "middle", &grouped(heap))?;
        }
        for value in self.values.ticks() {
            let outcome = OUTCOMES.get(value as usize).filter(|_| self.pattern.largest.is_none());
            let y = bottom - HEIGHT * self.values.along(value);
            writeln!(f, r#"<path d="M{LEFT} {y:.1}h-5" stroke="gray"/>"#)?;
            let label = outcome.map_or_else(|| grouped(value), ToString::to_string);
            svg::text(f, (LEFT - 8.0, y + 4.0), "end", &label)?;
        }
        let axis = if self.pattern.variable == "n" { "heap" } else { &self.pattern.variable };
        let shading = if self.heaps.per_cell > 1 { " (darker cells hold more heaps)" } else { "" };
        svg::text(f, (LEFT + WIDTH / 2.0, bottom + 42.0), "middle", &format!("{axis}{shading}"))
    }

    fn write_period(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(period) = self.pattern.period else { return Ok(()) };
        let x = LEFT + WIDTH * self.heaps.along(period.start);
        let dashed = r#"stroke="firebrick" stroke-dasharray="4""#;
        writeln!(f, r#"<path d="M{x:.1} {TOP}v{HEIGHT}" {dashed}/>"#)?;
        let standing = if period.proved { "proved" } else { "observed" };
        let (length, start) = (grouped(period.length), grouped(period.start));
        let label = format!("period {length} from heap {start}, {standing}");
        svg::text(f, (x, TOP - 6.0), if x < LEFT + WIDTH * 0.6 { "start" } else { "end" }, &label)
    }
}

impl Display for Plot<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Pattern { game, first, largest, .. } = self.pattern;
        let what = if largest.is_some() { "Nim-values" } else { "Outcomes" };
        let [first, last] = [*first, self.heaps.last].map(grouped);
        let title = format!("{what} of {game}, heaps {first} to {last}");
        svg::open(f, [LEFT + WIDTH + 40.0, TOP + HEIGHT + 55.0], &title)?;
        self.write_cells(f)?;
        self.write_axes(f)?;
        self.write_period(f)?;
        writeln!(f, "</svg>")
    }
}
