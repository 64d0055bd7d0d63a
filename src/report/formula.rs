//! Formulas and guesses in sentences.

use std::fmt::{self, Display, Formatter};

use crate::Value;
use crate::grid::GridPattern;
use crate::pattern::{Claim, Formula, Guess, Miss};
use crate::words::{counted, grouped};

pub(crate) fn value_noun(value: Value) -> &'static str {
    match value {
        Value::Nim(_) => "nim-value",
        Value::Margin(_) => "margin",
        Value::Total(_) => "total",
        Value::Outcome(_) => "outcome",
    }
}

impl Formula {
    pub(super) fn who_loses(&self) -> Option<String> {
        self.losing.as_deref().map(|code| match code {
            "true" => "The player to move always loses.".into(),
            "false" => "The player to move never loses.".into(),
            _ => format!("The player to move loses exactly when {}.", self.words[0]),
        })
    }

    /// A line for each expression, as it may be pasted.
    pub(super) fn write_code(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (noun, code, proved) in [
            ("loss", &self.losing, self.losing_proved),
            (self.noun, &self.value, self.value_proved),
        ] {
            if let Some(code) = code {
                write!(
                    f,
                    "\nFormula for the {noun} ({}): {code}",
                    if proved { "proved" } else { "observed" }
                )?;
            }
        }
        Ok(())
    }
}

impl Display for Formula {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let value = self.value.as_ref().map(|_| format!("The {} is {}.", self.noun, self.words[1]));
        f.write_str(&Vec::from_iter(self.who_loses().into_iter().chain(value)).join("\n"))?;
        if self.words.iter().any(|words| words.contains('φ')) {
            f.write_str(" Here φ is the golden ratio.")?;
        }
        self.write_code(f)?;
        if self.losing.is_some() != self.losing_proved || self.value.is_some() != self.value_proved
        {
            write!(f, "\nWhat is observed holds for {}, and is not proved.", self.range)?;
        }
        Ok(())
    }
}

impl Display for Guess {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(Miss { expected, got, .. }) = &self.counterexample else {
            return write!(f, "The guess holds for {}. That is not a proof.", self.place);
        };
        write!(f, "The guess fails first at {}: ", self.place)?;
        match (expected, got) {
            (Claim::Value(expected), Claim::Value(got)) => {
                write!(f, "it gives {got}, and the value is {expected}.")
            }
            (Claim::Loses(true), _) => f.write_str("it is false, and the player to move loses."),
            (Claim::Loses(false), _) => {
                f.write_str("it is true, and the player to move does not lose.")
            }
            _ => f.write_str("play never ends there."),
        }
    }
}

impl Display for GridPattern {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.guess.iter().try_for_each(|guess| writeln!(f, "{guess}"))?;
        match &self.formula {
            Some(formula) => writeln!(f, "{formula}")?,
            None => writeln!(f, "No short formula was found for {}.", self.range)?,
        }
        write!(f, "Solved {}", counted(self.checked, "position"))?;
        if self.losing_count > 0 {
            write!(f, "; the player to move loses at {} of them", grouped(self.losing_count))?;
        }
        write!(f, ".{}", left_out(self.left_out))
    }
}

pub(super) fn left_out(count: u64) -> String {
    match count {
        0 => String::new(),
        _ => format!(
            " Left out, as the file allows no such inputs: {}.",
            counted(count, "combination")
        ),
    }
}
