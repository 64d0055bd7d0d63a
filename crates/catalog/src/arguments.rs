//! A rule file's inputs among the words of a command or a text box.

use turnwise_core::Budget;
use turnwise_core::words::closest;
use turnwise_input::{Alphabet, is_name};
use turnwise_rules::Rules;

use crate::ordered::alphabets;

/// Takes out each `name=value`, joining a list that the shell split at its spaces. The other words are
/// left for the reader.
pub fn separate_inputs(
    rules: &Rules,
    arguments: Vec<String>,
) -> (Vec<(String, String)>, Vec<String>) {
    let alphabets = alphabets(rules, &[], &Budget::default()).unwrap_or_default();
    let any_text = Alphabet::union(&alphabets);
    let names = || rules.inputs().iter().map(|input| input.name.as_str());
    let is_text = |name: &str, value: &str| {
        names().zip(&alphabets).any(|(own, alphabet)| own == name && alphabet.spells(value))
    };
    // The reader takes several inputs in one word, a text with an `=`, and a judge's name for a list.
    let is_for_reader = |word: &str, name: &str, value: &str| {
        value.replace("..=", "..").contains('=')
            || rules.input(name).is_err() && any_text.spells(word)
            || value.starts_with('[') && closest(name, names()).is_none()
    };
    let (mut inputs, mut words) = (Vec::<(String, String)>::new(), Vec::new());
    let (mut open_brackets, mut is_unfinished) = (0, false);
    for word in arguments {
        match (word.split_once('='), inputs.last_mut()) {
            (Some((name, value)), _) if is_text(name, value) => {
                inputs.push((name.into(), value.into()));
                is_unfinished = false;
                continue;
            }
            (Some((name, value)), _) if is_name(name) && !is_for_reader(&word, name, value) => {
                open_brackets = 0;
                inputs.push((name.into(), value.into()));
            }
            (_, Some((_, value))) if is_unfinished => *value += &format!(" {word}"),
            _ => {
                words.push(word);
                continue;
            }
        }
        open_brackets += word.matches('[').count() as isize - word.matches(']').count() as isize;
        is_unfinished = open_brackets > 0 || word.ends_with([',', '=']);
    }
    (inputs, words)
}
