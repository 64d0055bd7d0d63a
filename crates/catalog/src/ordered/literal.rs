//! A value as it was written, taken as the shape that its input has.

use turnwise_core::{Budget, Error, Result};
use turnwise_input::{Cursor, Literal, Written, quoted, refusal, unplaced, whole_number};
use turnwise_rules::{InputValue, Lines, Shape};

/// Numbers in place of a text stay numbers: only the file knows which characters they stand for.
pub(super) fn value_of(
    Literal { line, written }: Literal,
    shape: Shape,
    lines: &mut Lines,
) -> Result<InputValue> {
    let mut note = |items: usize| lines.add(items, line);
    Ok(match (written, shape) {
        (Written::Word(word), Shape::Number) => {
            whole_number(&word, line).inspect(|_| note(1))?.into()
        }
        (Written::Word(text) | Written::Quoted(text), _) if shape.is_text() => {
            note(text.chars().filter(|&c| shape != Shape::Texts || c != '|').count());
            match (shape, &Vec::from_iter(text.chars().take(2))[..]) {
                (Shape::Text, _) => InputValue::Text(text),
                (Shape::Texts, _) => InputValue::Texts(text.split('|').map(String::from).collect()),
                (_, &[only]) => InputValue::Character(only),
                _ => {
                    return Err(refusal(
                        line,
                        format_args!("{} is not one character", quoted(&text)),
                    ));
                }
            }
        }
        (Written::List(items), _) if shape.depth() > 0 => {
            note(0);
            let is_bare = |item: &Literal| matches!(&item.written, Written::Word(word) if word.parse::<i64>().is_ok());
            let item_shape = match shape {
                Shape::Text if !items.iter().all(is_bare) || items.is_empty() => Shape::Character,
                Shape::Text | Shape::List => Shape::Number,
                Shape::Texts => Shape::Text,
                _ => Shape::List,
            };
            let items = items
                .into_iter()
                .map(|item| value_of(item, item_shape, lines))
                .collect::<Result<Vec<_>>>()?;
            let texts = items.iter().filter(|item| item.shape().is_text()).count();
            let found = match (shape.depth(), texts == items.len() && shape.is_text()) {
                _ if texts > 0 && texts < items.len() => {
                    return Err(refusal(line, "this list mixes text and numbers"));
                }
                (_, true) => shape,
                (1, _) => Shape::List,
                _ => Shape::Lists,
            };
            let rows = match shape.depth() {
                1 => vec![items.iter().map(InputValue::size).collect()],
                _ => items.iter().map(|item| item.rows().concat()).collect(),
            };
            InputValue::of_rows(found, rows)
        }
        (Written::Word(text) | Written::Quoted(text), _) => {
            return Err(refusal(
                line,
                format_args!("expected {shape}, but found {}", quoted(&text)),
            ));
        }
        (Written::List(_), _) => {
            return Err(refusal(line, format_args!("expected {shape}, but found a list")));
        }
    })
}

/// The text after `name=`, for an input that is a character, a text or a list of texts.
pub(crate) fn read_named(text: &str, shape: Shape, budget: &Budget) -> Result<InputValue> {
    let is_numbers = text.contains([',', ' '])
        && text.split([',', ' ']).all(|word| word.is_empty() || word.parse::<i64>().is_ok());
    let bracketed =
        if is_numbers && text.contains(char::is_numeric) { &format!("[{text}]") } else { text };
    let mut cursor = Cursor::new(bracketed.as_bytes(), 1, true, budget)?;
    let is_list = bracketed.starts_with('[')
        && bracketed.contains(|c: char| c.is_ascii_digit() || c == '"' || c == '\'');
    let is_written =
        cursor.has_more()? && (is_list || bracketed == "[]" || cursor.peek_quoted().is_some());
    let literal = if is_written { Some(cursor.literal(&[])) } else { None };
    let literal = match literal {
        Some(literal) if literal.is_err() || !cursor.has_more()? => literal,
        _ => Ok(Literal { line: 1, written: Written::Word(text.into()) }),
    };
    let value = literal.and_then(|literal| value_of(literal, shape, &mut Lines::default()));
    value.map_err(|error: Error| error.reworded(|why| unplaced(why, text)))
}
