//! Known rows, as the spreadsheets of many countries save them: each is read right, or refused.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

/// A decimal mark, and what groups thousands.
const MARKS: [(&str, &str); 8] = [
    (".", ""),
    (".", ","),
    (".", "'"),
    (",", ""),
    (",", "."),
    (",", " "),
    (",", "\u{a0}"),
    (",", "\u{202f}"),
];
/// What stands before and after an amount.
const KNOWN_SIGNS: [(&str, &str); 8] =
    [("", ""), ("", ""), ("$", ""), ("$ ", ""), ("£", ""), ("€ ", ""), ("", " €"), ("", "\u{a0}₽")];
const UNKNOWN_SIGNS: [(&str, &str); 7] = [
    ("R$ ", ""),
    ("US$", ""),
    ("kr ", ""),
    ("CHF\u{a0}", ""),
    ("Rs. ", ""),
    ("", " zł"),
    ("", "Kč"),
];
const LABELS: [&str; 10] = [
    "penny",
    "old crown",
    "Smith, J",
    "Total Recall",
    "Max",
    "min",
    "Count",
    "#1",
    "Room 4",
    "Köln",
];
const FAILURES: [&str; 14] = [
    "#N/A",
    "#DIV/0!",
    "#YOK",
    "#NV",
    "#HIÁNYZIK",
    "#GETTING_DATA",
    "#¿NOMBRE?",
    "#Н/Д",
    "#名前?",
    "#N/B",
    "#PUUTTUU!",
    "#Error",
    "#####",
    "Err:502",
];

#[derive(Clone, Debug)]
struct Sheet {
    /// In hundredths, or whole if there are no decimals.
    values: Vec<i64>,
    labels: Vec<&'static str>,
    decimals: u32,
    marks: (&'static str, &'static str),
    sign: (&'static str, &'static str),
    accounting: bool,
    /// A sheet without one has a single column.
    delimiter: Option<char>,
    heading: Option<&'static str>,
    value_first: bool,
}

impl Sheet {
    fn cell(&self, value: i64) -> String {
        let (unit, (mark, group), (before, after)) =
            (10i64.pow(self.decimals), self.marks, self.sign);
        let digits = (value.abs() / unit).to_string();
        let groups = digits.as_bytes().rchunks(3).rev().map(|group| str::from_utf8(group).unwrap());
        let mut amount = groups.collect::<Vec<_>>().join(group);
        if self.decimals > 0 {
            amount += &format!("{mark}{:02}", value.abs() % unit);
        }
        match (value.signum(), self.accounting && self.sign != ("", "")) {
            (0, true) => format!(" {before}-{after}  "),
            (-1, true) => format!("({before}{amount}{after})"),
            (-1, false) => format!("-{before}{amount}{after}"),
            _ => format!("{before}{amount}{after}"),
        }
    }

    fn saved(&self, failure: Option<(usize, &str)>) -> String {
        let line = |label: &str, cell: &str| {
            let Some(delimiter) = self.delimiter else { return format!("{cell}\r\n") };
            let cells = if self.value_first { [cell, label] } else { [label, cell] };
            let quote = |cell: &str| {
                if cell.contains(delimiter) { format!("\"{cell}\"") } else { cell.into() }
            };
            format!("{}{delimiter}{}\r\n", quote(cells[0]), quote(cells[1]))
        };
        let mut text = self.heading.map_or(String::new(), |heading| line("Name", heading));
        for (row, (&value, &label)) in self.values.iter().zip(&self.labels).enumerate() {
            let failed = failure.filter(|&(place, _)| place == row);
            text += &line(label, &failed.map_or_else(|| self.cell(value), |(_, word)| word.into()));
        }
        text
    }

    /// Whether whole numbers are grouped by something that other countries use otherwise.
    fn is_ambiguous(&self) -> bool {
        self.decimals == 0
            && [",", ".", " "].contains(&self.marks.1)
            && self.values.iter().any(|value| value.abs() > 999)
    }

    fn is_read_as(&self, reading: &Reading) -> bool {
        let in_unit = |value: i64, decimals: u32| value * 10i64.pow(3 - decimals);
        let expected = self.values.iter().map(|&value| in_unit(value, self.decimals));
        reading.values.iter().map(|&value| in_unit(value, reading.unit.decimals)).eq(expected)
    }
}

prop_compose! {
    fn sheets(signs: Vec<(&'static str, &'static str)>)(
        values in prop::collection::vec(prop_oneof![Just(0), -999..999i64, 0..99_999i64, -9_999_999..999_999_999i64], 3..8),
        mut labels in Just(LABELS.to_vec()).prop_shuffle(),
        decimals in select(&[0u32, 2]),
        marks in select(&MARKS),
        sign in select(signs),
        accounting: bool,
        delimiter in select(&[None, Some(','), Some(';'), Some('\t')]),
        heading in select(&[None, Some("Preço"), Some("Wert (netto)"), Some("Unit price")]),
        value_first: bool,
    ) -> Sheet {
        // A summary's label on the last row is another matter.
        labels[values.len() - 1] = "dime";
        Sheet { values, labels, decimals, marks, sign, accounting, delimiter, heading, value_first }
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_sheet_is_read_right_or_refused(sheet in sheets([&KNOWN_SIGNS[..], &UNKNOWN_SIGNS].concat())) {
        let text = sheet.saved(None);
        match reading(&text, &Format::default()) {
            Ok(got) => {
                let is_warned = sheet.is_ambiguous() && got.notes.concat().contains("thousands");
                prop_assert!(sheet.is_read_as(&got) || is_warned, "{:?}: {:?}", text, got);
            }
            Err(error) => {
                let message = error.to_string();
                prop_assert!(message.starts_with("line ") && message.contains("; "), "{:?}: {}", text, message);
            }
        }
    }

    #[test]
    fn a_table_with_a_header_and_a_known_sign_is_read(sheet in sheets(KNOWN_SIGNS.into())) {
        let delimiter = sheet.delimiter.or(Some(';'));
        let sheet = Sheet { delimiter, heading: Some("Value"), decimals: 2, ..sheet };
        let text = sheet.saved(None);
        let got = reading(&text, &Format::default());
        prop_assert!(got.as_ref().is_ok_and(|got| sheet.is_read_as(got)), "{:?}: {:?}", text, got);
    }

    #[test]
    fn a_failed_formula_is_refused_by_name(
        sheet in sheets(KNOWN_SIGNS.into()),
        failure in select(&FAILURES),
        place: prop::sample::Index,
    ) {
        let sheet = Sheet { heading: Some("Value"), ..sheet };
        let text = sheet.saved(Some((place.index(sheet.values.len()), failure)));
        let error = reading(&text, &Format::default()).err().map(|error| error.to_string());
        // In a lone column, a comma or a space that cannot be judged may be named first.
        let is_named = |error: String| error.contains(failure) || sheet.delimiter.is_none() || sheet.is_ambiguous();
        prop_assert!(error.clone().is_some_and(is_named), "{:?}: {:?}", text, error);
    }
}
