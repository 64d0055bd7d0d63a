//! What both kinds of SVG image are made of.

use std::fmt::{self, Formatter};

use turnwise_analysis::report::escaped;

/// The left edge of the drawing area, in pixels.
pub(super) const LEFT: f64 = 80.0;

/// From the lightest to the darkest.
pub(super) const SHADES: [&str; 5] = ["#9ecae1", "#6baed6", "#3182bd", "#08519c", "#08306b"];

type Point = (f64, f64);

/// Starts a white image with a title.
pub(super) fn open(f: &mut Formatter<'_>, [width, height]: [f64; 2], title: &str) -> fmt::Result {
    write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0} {height:.0}""#)?;
    writeln!(f, r#" font-family="sans-serif" font-size="13">"#)?;
    writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    text(f, (LEFT, 20.0), "start", title)
}

pub(super) fn text(f: &mut Formatter<'_>, (x, y): Point, anchor: &str, text: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escaped(text))
}

/// A path in units of cells, with a stroke for each run of the cells that are `painted`.
pub(super) fn cells<T>(
    f: &mut Formatter<'_>,
    rows: std::slice::Chunks<'_, T>,
    colour: &str,
    painted: impl Fn(&T) -> bool,
) -> fmt::Result {
    write!(f, r#"<path stroke="{colour}" shape-rendering="crispEdges" d="M0 0"#)?;
    for (row, cells) in rows.enumerate() {
        let mut column = 0;
        for run in cells.chunk_by(|a, b| painted(a) == painted(b)) {
            if painted(&run[0]) {
                write!(f, "M{column} {row}h{}", run.len())?;
            }
            column += run.len();
        }
    }
    writeln!(f, r#"" transform="translate(0 0.5)"/>"#)
}
