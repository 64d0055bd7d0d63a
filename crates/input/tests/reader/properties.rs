//! What holds for every row and for all bytes.

use proptest::prelude::*;
use proptest::sample::select;
use turnwise_core::Unit;

use super::*;

/// What comes before a row, between its values and after it.
const FORMS: [[&str; 3]; 16] = [
    ["", " ", ""],
    ["", "\n", "\n"],
    ["", "\r\n", "\r\n\x1a"],
    ["\u{feff}", "\r", ""],
    ["# a row\n", ", ", ","],
    ["", ";", ""],
    ["", "\t", "\n"],
    ["[", ",", "]"],
    ["Input: nums = [", ", ", "]\nOutput: 1"],
    ["double a[] = {", ",\n    ", "};"],
    ["{\"row\": [\"", "\", \"", "\"]}"],
    ["value\n", "\n", ""],
    ["Title 2026\n\ncoin,value\nx,", "\n\"y, z\",", "\n,\n"],
    ["sep=;\nvalue;coin\n", ";x\r\n", ";y"],
    ["coin\tvalue\nx\t", "\nx\t", ""],
    ["\"", "\",\"", "\""],
];

fn rows() -> impl Strategy<Value = Vec<i64>> {
    let of_any_length = (any::<i64>(), 0..64).prop_map(|(value, shift)| value >> shift);
    prop::collection::vec(prop_oneof![-9..1000i64, of_any_length], 1..12)
}

fn units() -> impl Strategy<Value = Unit> {
    (select(vec![0, 0, 2, 5]), select(vec![None, None, Some('$'), Some('€')]), any::<bool>())
        .prop_map(|(decimals, sign, follows)| {
            let mut unit = Unit::with_decimals(decimals);
            (unit.currency, unit.currency_follows) = (sign, follows);
            unit
        })
}

fn written(row: &[i64], unit: Unit, [before, between, after]: [&str; 3]) -> String {
    let cells: Vec<String> = row.iter().map(|&value| unit.of(value).to_string()).collect();
    format!("{before}{}{after}", cells.join(between))
}

/// Trailing zeros may be dropped, so values are compared in the unit in which they were written.
fn in_unit(reading: &Reading, unit: Unit) -> Vec<i64> {
    reading
        .values
        .iter()
        .map(|value| value * 10i64.pow(unit.decimals - reading.unit.decimals))
        .collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_row_in_any_form_reads_back(row in rows(), unit in units(), form in select(&FORMS), utf_16: bool) {
        let text = written(&row, unit, form);
        let bytes = match utf_16 {
            true => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            false => text.clone().into_bytes(),
        };
        let reading = reading(bytes, &Format::default()).map_err(|error| TestCaseError::fail(format!("{text:?}: {error}")))?;
        prop_assert_eq!(in_unit(&reading, unit), row, "{:?}", text);
        prop_assert_eq!(reading.unit.currency, unit.currency);
    }

    #[test]
    fn a_word_amid_a_row_is_never_skipped(row in rows(), form in select(&FORMS), place: prop::sample::Index) {
        let [before, between, after] = form;
        let mut cells: Vec<String> = row.iter().map(i64::to_string).collect();
        cells.insert(place.index(row.len() + 1), "n/a".into());
        let text = format!("{before}{}{after}", cells.join(between));
        prop_assert!(reading(&text, &Format::default()).is_err(), "{:?}", text);
    }

    #[test]
    fn no_bytes_cause_a_panic(bytes: Vec<u8>, pieces in "([0-9]{1,4}|[-+.,;:=#/*'\"`()\\[\\]{}<>|$€e \t\r\n\u{a0}]|a|Output|sep=|0x){0,30}") {
        for input in [&bytes, pieces.as_bytes()] {
            for format in [Format::default(), format(|format| format.column = Some("a".into()))] {
                if let Err(error) = reading(input, &format) {
                    prop_assert_eq!(error.kind(), ErrorKind::Input);
                }
            }
        }
        let _ = turnwise_input::read_lists(&pieces, &Budget::default());
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_long_row_in_any_form_reads_back(row in rows(), unit in units(), form in select(&FORMS)) {
        let row: Vec<i64> = row.into_iter().chain([1234]).cycle().take(30_000).collect();
        let reading = reading(written(&row, unit, form), &Format::default()).unwrap();
        prop_assert!(in_unit(&reading, unit) == row);
    }
}
