//! A position as a program reads it.

use serde_json::{Value as Json, json};
use turnwise_core::{Budget, Result};
use turnwise_rules::{Input, InputValue, Intake, Lines, Rules, Shape};

use super::Plan;

pub(super) fn json(value: &InputValue) -> Json {
    match value {
        InputValue::Number(number) => json!(number),
        InputValue::List(list) => json!(list),
        InputValue::Lists(lists) => json!(lists),
        InputValue::Character(character) => json!(character),
        InputValue::Text(text) => json!(text),
        InputValue::Texts(texts) => json!(texts),
    }
}

fn spaced(numbers: &[i64]) -> String {
    Vec::from_iter(numbers.iter().map(i64::to_string)).join(" ")
}

/// A text is one word, so it needs quotes if it could be read as anything else.
fn word(text: &str, is_sized: bool) -> String {
    let is_odd = text.contains(char::is_whitespace)
        || text.starts_with(['"', '\''])
        || text.is_empty() && !is_sized;
    if is_odd {
        format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
    } else {
        text.into()
    }
}

/// If the file states lengths, there is a line for each statement and for each row. Otherwise there is
/// one for each input.
pub(super) fn write(rules: Option<&Rules>, values: &[(String, InputValue)], plan: &Plan) -> String {
    let (mut text, by_statement) = (String::new(), rules.is_some_and(Rules::states_lengths));
    for (name, value) in values {
        let input: Option<&Input> = rules.and_then(|rules| rules.input(name).ok());
        let (is_sized, [is_counted, rows_are_counted]) =
            input.map_or((false, [false; 2]), |input| (input.is_sized, input.is_counted));
        let count =
            |size: usize, is_counted| if is_counted { format!("{size} ") } else { String::new() };
        let mut lines = match value {
            InputValue::Number(number) => vec![number.to_string()],
            InputValue::Character(character) => vec![word(&character.to_string(), true)],
            InputValue::List(list)
                if list.is_empty() && by_statement && !is_sized && !plan.counted =>
            {
                vec!["[]".into()]
            }
            InputValue::List(list) => vec![count(list.len(), is_counted) + &spaced(list)],
            InputValue::Text(one) => {
                vec![count(one.chars().count(), is_counted) + &word(one, is_sized)]
            }
            InputValue::Lists(_) | InputValue::Texts(_)
                if !is_sized
                    || by_statement && input.is_some_and(|input| !input.is_whole_sized) =>
            {
                vec![json(value).to_string()]
            }
            InputValue::Lists(rows) => Vec::from_iter(
                rows.iter().map(|row| count(row.len(), rows_are_counted) + &spaced(row)),
            ),
            InputValue::Texts(rows) => Vec::from_iter(
                rows.iter()
                    .map(|row| count(row.chars().count(), rows_are_counted) + &word(row, false)),
            ),
        };
        // A built-in game's one heap is a list to a program.
        let size = if rules.is_none() && value.shape() == Shape::Number { 1 } else { value.size() };
        let is_list = value.shape().depth() > 0 || rules.is_none();
        if plan.counted && is_list && !is_sized || is_counted && value.shape().depth() == 2 {
            lines.insert(0, size.to_string());
        }
        let joins_line = by_statement
            && input.is_some_and(|input| !input.starts_line && input.shape.depth() < 2);
        if joins_line && text.pop().is_some() {
            text.push(' ');
        }
        text.extend(lines.iter().flat_map(|line| [line.trim_end(), "\n"]));
    }
    text
}

/// The line that `until` takes for the end of a batch, if that is zeros or −1s. Empty, with no `until`.
pub(super) fn end_mark(rules: &Rules, budget: &Budget) -> Result<String> {
    let mut intake = Intake::new(rules, budget)?;
    for mark in [0, -1].into_iter().filter(|_| rules.has_end_mark()) {
        drop(intake.take());
        let numbers = rules.inputs().iter().take_while(|input| input.shape == Shape::Number);
        for (number, _) in numbers.enumerate() {
            intake.give(number, mark.into(), Lines::default())?;
            if intake.has_ended(Some(number + 1).filter(|&next| next < rules.inputs().len()))? {
                return Ok(spaced(&vec![mark; number + 1]) + "\n");
            }
        }
    }
    Ok(String::new())
}
