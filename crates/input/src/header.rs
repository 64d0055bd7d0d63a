//! Whether a position's first number is a contest's length header.

use turnwise_core::words::counted;

use crate::values::Values;
use crate::{Error, Fold, Result};

/// What the text around the first number says of it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Context {
    #[default]
    Bare,
    /// It is in a list or a column, so it is a value unless the caller says otherwise.
    Value,
    /// It has a label, as in `n = 4`: alone above other numbers, it can only be their count.
    Labelled,
    /// It stands above a list, so it can only be the count.
    AboveList,
}

/// How the numbers of a position lie on their lines.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineShape {
    pub context: Context,
    /// How many share the line of the first, that one included.
    pub on_first_line: u64,
    /// Whether a later line has more than one.
    pub several_later: bool,
}

/// Decides whether the first number is a header, with a note wherever the choice was the reader's.
pub(crate) fn is_present(values: &mut Values<impl Fold>, shape: LineShape) -> Result<bool> {
    let LineShape { context, on_first_line, several_later } = shape;
    let (format, notes) = (values.request.format, &mut values.notes);
    let Some((first, line)) = values.first else {
        let missing = Error::input("there is no length header; add one, or drop ‹counted›");
        return if format.counted == Some(true) { Err(missing) } else { Ok(false) };
    };
    let (count, first, rest) = (first.as_count(), first.amount(), values.count - 1);
    let (matches, alone) = (count == Some(rest), on_first_line == 1 && rest > 0);
    let set_apart = context == Context::AboveList || (context == Context::Labelled && alone);
    let after = || format!("the {} after it", counted(rest, "number"));
    let (is_header, remark) = match format.counted {
        Some(true) if matches => return Ok(true),
        Some(true) => {
            let cure =
                "correct it, or drop ‹counted› (for several positions, add ‹batch› or ‹cases›)";
            refuse!(line, "the length header {first} does not count {}; {cure}", after())
        }
        Some(false) if context == Context::AboveList => {
            refuse!(line, "{first} is outside the list; move it in, or remove it")
        }
        _ if format.counted.is_some() || context == Context::Value => return Ok(false),
        _ if matches && (set_apart || alone && several_later) => {
            (true, "as a length header; ‹no_counted› keeps it as a value".into())
        }
        _ if set_apart => {
            refuse!(line, "{first} stands apart, but does not count {}; correct it", after())
        }
        _ if alone && matches => {
            (false, format!("as a value, though it counts {}; ‹counted› skips it", after()))
        }
        _ if alone && several_later && count.is_some() => {
            let cure = "if it is a number of positions, use ‹cases›";
            (false, format!("as a value, since it does not count {}; {cure}", after()))
        }
        _ if several_later && on_first_line == 2 && count == Some(rest - 1) => {
            (false, "and the number beside it as values; if they are a header, remove them".into())
        }
        _ => return Ok(false),
    };
    note!(notes, line, "{} {first} {remark}", if is_header { "skipped" } else { "kept" });
    Ok(is_header)
}
