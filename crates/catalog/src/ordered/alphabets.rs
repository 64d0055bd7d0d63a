//! The characters that each of a rule file's texts may hold.

use turnwise_core::{Budget, Result};
use turnwise_input::Alphabet;
use turnwise_rules::{Allowed, InputValue, Intake, Lines, Rules};

pub(super) fn alphabet(allowed: &[Allowed]) -> Alphabet {
    let mut alphabet = Alphabet::default();
    for allowed in allowed {
        match allowed {
            Allowed::Range(first, last) => alphabet.add(*first..=*last),
            Allowed::Listed(codes, _) => codes.iter().for_each(|&code| alphabet.add(code..=code)),
        }
    }
    alphabet
}

/// The alphabet of each input, in order. It is empty for one that is no text.
///
/// An alphabet may depend on earlier inputs. Those that are not among `values` count as zero or empty.
pub(crate) fn alphabets(
    rules: &Rules,
    values: &[(String, InputValue)],
    budget: &Budget,
) -> Result<Vec<Alphabet>> {
    let mut alphabets = vec![Alphabet::default(); rules.inputs().len()];
    let Some(last) = rules.inputs().iter().rposition(|input| input.shape.is_text()) else {
        return Ok(alphabets);
    };
    let mut intake = Intake::new(rules, budget)?;
    for (number, input) in rules.inputs()[..=last].iter().enumerate() {
        if input.shape.is_text() {
            // A fault in the rules is reported when the value is validated.
            alphabets[number] = alphabet(&intake.allowed(number).unwrap_or_default());
        }
        let value = match values.iter().find(|(name, _)| *name == input.name) {
            Some((_, value)) if number < last => value.clone(),
            _ if input.default.is_some() => continue,
            _ if input.shape.depth() == 0 => InputValue::of_rows(input.shape, vec![vec![0]]),
            _ => InputValue::of_rows(input.shape, vec![Vec::new()]),
        };
        intake.give(number, value, Lines::default())?;
    }
    Ok(alphabets)
}
