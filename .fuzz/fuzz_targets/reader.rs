//! No bytes make the reader panic, and what it reads agrees with simpler readings.
//!
//! The first byte chooses the options, and the rest is the input.
#![no_main]

use turnwise::input::{Format, Reading, read, read_lists};
use turnwise::{Budget, ErrorKind};

fn reading(bytes: &[u8], format: &Format) -> Result<Reading, String> {
    read(bytes, format, &Budget::default()).map_err(|error| {
        assert_eq!(error.kind(), ErrorKind::Input, "{error}");
        error.to_string()
    })
}

/// Bare whole numbers are read as `str::parse` reads them, or refused.
fn check_plain(input: &[u8], got: &Reading) {
    let Ok(text) = str::from_utf8(input) else { return };
    if let Ok(row) = text.split_ascii_whitespace().map(str::parse).collect::<Result<Vec<i64>, _>>()
    {
        assert_eq!(got.values, row);
    }
}

/// The input follows a long row, so that it may take the fast path; a comment keeps it off.
fn check_lanes(input: &[u8], format: &Format) {
    let after = |line: &str| {
        let opening = format!("1,2,3 #{}\n", "-".repeat((1 << 16) - 9));
        reading(&[opening.as_bytes(), b"4", line.as_bytes(), input].concat(), format)
    };
    assert_eq!(after(" \n"), after("#\n"));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&options, input)) = bytes.split_first() else { return };
    let mut format = Format::default();
    format.counted = [None, None, Some(false), Some(true)][usize::from(options & 3)];
    format.column =
        [None, None, Some("a"), Some("2")][usize::from(options >> 2 & 3)].map(String::from);
    format.heaps = options & 16 != 0;

    if let Ok(got) = reading(input, &format) {
        if format.counted == Some(false) && format.column.is_none() {
            check_plain(input, &got);
        }
        let listed = format!("{:?}", got.values);
        assert_eq!(reading(listed.as_bytes(), &Format::default()).unwrap().values, got.values);
    }
    if options == 0xe0 {
        check_lanes(input, &format);
    }
    let _ = read_lists(&String::from_utf8_lossy(input), &Budget::default());
});
