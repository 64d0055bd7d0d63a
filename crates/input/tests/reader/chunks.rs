//! Long inputs, which are read in chunks and partly by the fast path.

use super::*;

/// Mostly plain numbers, with now and then something that the fast path must leave alone.
fn awkward_row(random: &mut fastrand::Rng) -> String {
    const GAPS: [&str; 10] = [" ", "\n", "\r\n", "\r", ",", ", ", ";", "\t", ",\n", "  \n\n"];
    const ODDITIES: [&str; 24] = [
        "0.5",
        "007",
        "1 000",
        "1,500",
        "1,5",
        "1,5;2",
        "1,,2",
        "1\t\t2",
        "1 ,2",
        "1\n,2",
        "-",
        "1-2",
        "--1",
        "-0",
        "$1",
        "x",
        "# 1",
        "/* 1",
        "*/",
        "]",
        "\"1\"",
        "9223372036854775807",
        "9223372036854775808",
        "-9223372036854775808",
    ];
    let gaps = [GAPS[random.usize(..GAPS.len())], GAPS[random.usize(..GAPS.len())]];
    let (count, bits, signed) = (random.usize(100..1500), random.u32(1..64), random.bool());
    let rarity = random.usize(count / 3..3 * count);
    let mut text = ["", "", "[", "value\n", &format!("{count}\n")][random.usize(..5)].to_string();
    for _ in 0..count {
        let value = random.i64(..) >> random.u32(64 - bits..64);
        match random.usize(..rarity) {
            0 => text += ODDITIES[random.usize(..ODDITIES.len())],
            _ => text += &if signed { value } else { value.abs() }.to_string(),
        }
        text += gaps[usize::from(random.usize(..100) == 0)];
    }
    if text.starts_with('[') { text + "]" } else { text }
}

#[test]
fn neither_chunks_nor_the_fast_path_change_a_reading() {
    // These blanks leave room in the opening for some 600 bytes of the row.
    let blanks = " ".repeat((1 << 16) - 600);
    let outcome = |text: &str, budget: Budget| {
        read(text.as_bytes(), &Format::default(), &budget).map_err(|error| error.to_string())
    };
    let mut readable = 0;
    for seed in 0..600 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let text = format!("{blanks}{}", awkward_row(random));
        // All the rest is one chunk, and an invisible character keeps the fast path off it.
        let expected = outcome(&format!("{text}\u{200b}"), Budget::default());
        // The less memory there is, the smaller the chunks are.
        let got = outcome(&text, Budget::default().with_memory(random.u64(1 << 20..4 << 20)));
        let brief = |outcome: &Result<Reading, String>| {
            outcome.clone().map(|reading| (reading.values.len(), reading.notes))
        };
        assert!(got == expected, "seed {seed}: {:?}, not {:?}", brief(&got), brief(&expected));
        readable += usize::from(got.is_ok());
    }
    assert!((300..570).contains(&readable), "{readable} of the rows were read");
}
