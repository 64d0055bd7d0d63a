//! A value as it was written, taken as the shape that its input has.

use turnwise_core::{Budget, Result};
use turnwise_input::{
    Cursor, Literal, LiteralKind, quoted, refusal, starts_with_quote, unplaced, whole_number,
};
use turnwise_rules::{Input, InputValue, Lines, Rules, Shape};

use super::alphabets;

/// Numbers in place of a text stay numbers: only the file knows which characters they stand for.
pub(super) fn value_of(
    Literal { line, kind }: Literal,
    shape: Shape,
    lines: &mut Lines,
) -> Result<InputValue> {
    let mut note = |items: usize| lines.add(items, line);
    let expected = |found: &str| refusal(line, format_args!("expected {shape}, but found {found}"));
    Ok(match (kind, shape) {
        (LiteralKind::Word(word), Shape::Number) => {
            whole_number(&word, line).inspect(|_| note(1))?.into()
        }
        (LiteralKind::Word(text) | LiteralKind::Quoted(text), _) if shape.is_text() => {
            note(text.chars().filter(|&c| shape != Shape::Texts || c != '|').count());
            match (shape, &Vec::from_iter(text.chars().take(2))[..]) {
                (Shape::Text, _) => InputValue::Text(text),
                (Shape::Texts, _) => InputValue::Texts(text.split('|').map(String::from).collect()),
                (_, &[only]) => InputValue::Character(only),
                _ => return Err(refusal(line, quoted(&text) + " is not one character")),
            }
        }
        (LiteralKind::List(items), _) if shape.depth() > 0 => {
            note(0);
            let is_bare = |item: &Literal| matches!(&item.kind, LiteralKind::Word(word) if word.parse::<i64>().is_ok());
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
        (LiteralKind::Word(text) | LiteralKind::Quoted(text), _) => {
            return Err(expected(&quoted(&text)));
        }
        (LiteralKind::List(_), _) => return Err(expected("a list")),
    })
}

/// The text after `name=`, for an input that is a character, a text or a list of texts.
pub(crate) fn read_named(
    rules: &Rules,
    input: &Input,
    text: &str,
    budget: &Budget,
) -> Result<InputValue> {
    let mut alphabets = rules.inputs().iter().zip(alphabets(rules, &[], budget)?);
    let alphabet =
        alphabets.find(|(other, _)| *other == input).map(|(_, own)| own).unwrap_or_default();
    let is_list = text.strip_prefix('[').is_some_and(|rest| rest == "]" || starts_with_quote(rest));
    let parsed = match input.shape {
        _ if !alphabet.spells(text) => parse(text, budget),
        Shape::Texts if is_list => parse(text, budget),
        Shape::Texts if alphabet.contains('|') => return Ok(InputValue::Texts(vec![text.into()])),
        _ => Ok(None),
    };
    let word = || Literal { line: 1, kind: LiteralKind::Word(text.into()) };
    let value = parsed.and_then(|parsed| {
        value_of(parsed.unwrap_or_else(word), input.shape, &mut Lines::default())
    });
    value.map_err(|error| error.reworded(|why| unplaced(why, text)))
}

/// The list, the numbers or the quoted text that is the whole of `text`, if it is one of those.
fn parse(text: &str, budget: &Budget) -> Result<Option<Literal>> {
    let is_numbers = text.contains([',', ' '])
        && text.contains(char::is_numeric)
        && text.split([',', ' ']).all(|word| word.is_empty() || word.parse::<i64>().is_ok());
    let text = if is_numbers { &format!("[{text}]") } else { text };
    let mut cursor = Cursor::new(text.as_bytes(), 1, budget)?;
    cursor.alphabet = Some(Default::default());
    let is_list = text == "[]"
        || text.starts_with('[')
            && text.contains(|c: char| c.is_ascii_digit() || "\"'“".contains(c));
    if !cursor.has_more()? || !is_list && cursor.peek_quoted().is_none() {
        return Ok(None);
    }
    let literal = cursor.literal(&[])?;
    Ok((!cursor.has_more()?).then_some(literal))
}
