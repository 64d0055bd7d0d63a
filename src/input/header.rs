//! Whether a position's first number is a contest's length header.

use super::Fold;
use super::text::{refusal, remark};
use super::values::Values;
use crate::words::counted;
use crate::{Error, Result};

/// How the numbers of a position lie on their lines.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// How many share the line of the first, that one included.
    pub on_first_line: u64,
    /// Whether a later line has more than one.
    pub several_later: bool,
    /// What the text around the first number says of it.
    pub context: Context,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Context {
    #[default]
    Bare,
    /// It is in a list or a column, so it is a value unless the caller says otherwise.
    Value,
    /// It has a label, as in `n = 4`: alone above other numbers, it can only be their count.
    Labelled,
    /// It stands above a list, so it can only be the count.
    AboveList,
}

/// Decides whether the first number is a header, with a note wherever the choice was the reader's.
pub(super) fn is_present<F: Fold>(
    values: &Values<F>,
    shape: Shape,
    required: Option<bool>,
    notes: &mut Vec<String>,
) -> Result<bool> {
    let Some((first, line)) = values.first() else {
        return match required {
            Some(true) => {
                Err(Error::input("there is no length header; add one, or drop ‹counted›"))
            }
            _ => Ok(false),
        };
    };
    let rest = values.count() - 1;
    let count = first.as_count();
    let matches = count == Some(rest);
    let alone = shape.on_first_line == 1 && rest > 0;
    let set_apart =
        shape.context == Context::AboveList || (shape.context == Context::Labelled && alone);
    let first = crate::Unit::with_decimals(first.decimals).of(first.units);
    let following = || format!("the {} after it", counted(rest, "number"));
    let mut note = |message: String| notes.push(remark(line, message));
    match required {
        Some(true) if matches => return Ok(true),
        Some(true) => {
            let message = format!(
                "the length header {first} does not count {}; correct it, or drop ‹counted› \
                 (for several positions, add ‹batch› or ‹cases›)",
                following()
            );
            return Err(refusal(line, message));
        }
        Some(false) if shape.context == Context::AboveList => {
            return Err(refusal(
                line,
                format_args!("{first} is outside the list; move it in, or remove it"),
            ));
        }
        Some(false) => {}
        None if shape.context == Context::Value => {}
        None if matches && (set_apart || (alone && shape.several_later)) => {
            note(format!("skipped {first} as a length header; ‹no_counted› keeps it as a value"));
            return Ok(true);
        }
        None if set_apart => {
            let message = format!(
                "{first} stands apart like a length header, but does not count {}; \
                 correct it, or remove it",
                following()
            );
            return Err(refusal(line, message));
        }
        None if alone && matches => note(format!(
            "kept {first} as a value, though it counts {}; ‹counted› skips it as a length header",
            following()
        )),
        None if alone && shape.several_later && count.is_some() => note(format!(
            "kept {first} as a value, since it does not count {}; \
             if it is a number of positions, use ‹cases›",
            following()
        )),
        None if shape.several_later
            && count == Some(values.count() - shape.on_first_line)
            && shape.on_first_line == 2 =>
        {
            note(format!(
                "kept both numbers on this line as values, though {first} counts those below; \
                 if the line is a header, remove it"
            ));
        }
        None => {}
    }
    Ok(false)
}
