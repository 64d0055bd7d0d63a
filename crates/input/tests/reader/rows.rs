//! Bare numbers: separators, spellings, commas, headings and length headers.

use turnwise_input::read_words;

use super::*;

#[test]
fn separators() {
    check_all(
        Clean(ROW),
        &[
            "1,5,233,7",
            "1, 5, 233, 7,\n",
            "1 ,5 , 233 ,7",
            "1\t5\t233\t7",
            "1;5;233;7;",
            "1,5,233,7,,,\n,,,\n",
            "1\r\n5\r\n233\r\n7\r\n\x1a",
            "1\r5\r233\r7",
            "\n\n  1 5\n\n233   7\n\n",
            "# my row\n1 5 # 2 more\n233 7#",
            "1 5 // two\n233 /* 9\n9 */ 7",
            "1\u{a0}5\u{a0}233\u{a0}7",
            "1\u{3000}5\u{2003}233\u{202f}7",
            "１，５，２３３，７",
            "1、5、233、7",
            "1；5；233；7",
            "\u{feff}1 5\u{200b} 233 7",
            "1, 5; 233\t7",
            "1 5 233 7.",
            "\"1\",\"5\",\"233\",\"7\"",
            "'1' '5' '233' '7'",
            "\"1,5,233,7\"",
            "```\n1 5 233 7\n```",
            "`1 5 233 7`",
            "\"1\"\n\"\"\n\"5\"\n\"233\"\n\"7\"\n",
            "Input: 1 5 233 7",
            "coins = 1, 5, 233, 7",
            "Input:\n1 5 233 7",
        ],
    );
    check([("1\t\t5", Noted("1 5", "several tabs"))]);
}

#[test]
fn spellings() {
    check([
        ("+1 5.0 2.33e2 7", Clean(ROW)),
        ("−3 –4 1_000 1e6 1E+2 1'000", Clean("-3 -4 1000 1000000 100 1000")),
        ("1.000000000000000000e+00 2.330000000000000000e+02", Clean("1 233")),
        ("2.50 .5 3 1e-3", Clean("2.500 0.500 3.000 0.001")),
        ("2.50 1.50", Clean("2.50 1.50")),
        ("001 005 233 007", Clean(ROW)),
        ("$6 $5 -$1 $-2", Clean("$6 $5 -$1 -$2")),
        ("€0.50 € 2", Clean("€0.50 €2.00")),
        ("3 € 4€ 5\u{a0}€", Clean("3 € 4 € 5 €")),
        ("$5.00 $1", Clean("$5.00 $1.00")),
        ("1.234.567 1.500", Clean("1234567 1500")),
        (
            "9223372036854775807 -9223372036854775808",
            Clean("9223372036854775807 -9223372036854775808"),
        ),
        ("0e999999999999 -0", Clean("0 0")),
        ("0 0 1e-30", Clean(&format!("0.{0:030} 0.{0:030} 0.{1:030}", 0, 1))),
    ]);
}

#[test]
fn what_is_no_value_is_refused() {
    check([
        ("", Refused(&["no numbers"])),
        ("# nothing\n,\n", Refused(&["no numbers"])),
        ("1\n5\nn/a\n7\n", Refused(&["line 3", "`n/a`"])),
        ("1\r5\r\r\nfive", Refused(&["line 4", "`five`"])),
        ("1\n#N/A\n7", Refused(&["line 2", "#N/A"])),
        ("1\n#DIV/0!\n7", Refused(&["line 2", "#DIV/0!"])),
        ("1\n#N/D\n7", Refused(&["line 2"])),
        ("1\n#¡VALOR!\n7", Refused(&["line 2"])),
        ("a=3 b=4 c=5", Refused(&["`a=3`"])),
        ("a=3\nb=4", Refused(&["`a=3`"])),
        ("1,,5", Refused(&["line 1", "empty"])),
        ("1;5\n;7", Refused(&["line 2", "empty"])),
        ("\"1\",\"\",\"5\"", Refused(&["empty"])),
        ("1,$,5", Refused(&["empty"])),
        ("$1 €5", Refused(&["currency", "$", "€"])),
        ("1 9223372036854775808", Refused(&["9223372036854775808", "64 bits"])),
        ("9223372036854775807 0.5", Refused(&["9223372036854775807", "0.1"])),
        ("1 9223372036854775807\n0.5", Refused(&["line 2", "0.1"])),
        ("1e999999999", Refused(&["64 bits"])),
        ("1e-999999999", Refused(&["decimals"])),
        ("1. 5\n2. 233", Refused(&["numbering"])),
        ("1\x005\x00", Refused(&["UTF-8"])),
        ("1 /* 5", Refused(&["*/"])),
        ("1 \"5", Refused(&["never closed"])),
        ("1 2 ... 9", Refused(&["write them all out"])),
    ]);
    for word in [
        "NaN", "inf", "5%", "1/2", "1-5", "5k", "5L", "0x10", "1.2.3", "-", "--5", "5-", "1e",
        "1:", "²", "1_", "\"5\"6",
    ] {
        check([(&*format!("1 {word} 2"), Refused(&[word]))]);
    }
    let vast = "9".repeat(1_000_000);
    assert!(reading(vast, &Format::default()).unwrap_err().to_string().len() < 200);
}

#[test]
fn commas_inside_numbers() {
    check([
        ("1,50;2,25", Clean("1.50 2.25")),
        ("3; 1,5; 2,25\n", Clean("3.00 1.50 2.25")),
        ("1.500,25;2,5", Clean("1500.25 2.50")),
        ("1,500;2,250", Noted("1.50 2.25", "marking decimals")),
        ("$1,500 $2,250.50", Clean("$1500.00 $2250.50")),
        ("$1,$5,$233", Clean("$1 $5 $233")),
        ("1,50 € 2,25 €", Clean("1.50 € 2.25 €")),
        ("\"1,500\",\"2,250\"", Noted("1500 2250", "grouping thousands")),
        ("100,200,300", Clean("100 200 300")),
        ("100,200,300,400,500,600,700,800,900", Clean("100 200 300 400 500 600 700 800 900")),
        ("1,50", Clean("1 50")),
        ("sep=,\n1,5\n233,7", Noted(ROW, "two numbers")),
        ("100,200,300\n4,5,6", Clean("100 200 300 4 5 6")),
        ("1,5\n233,7", Noted(ROW, "`1,5` as two numbers")),
        ("Wert\n1,5\n2\n3,25", Noted("1.50 2.00 3.25", "decimals")),
    ]);
    check_all(
        Refused(&["comma"]),
        &[
            "1,500 2,250",
            "1,500\n2,250\n3,125\n",
            "value\n1,500\n2,250",
            "1,500, 2,250",
            "7 1,500",
            "1,000,000",
            "1,050",
            "1,05",
            "1,50 2,25",
            "1,50\n2,25",
            "1,5\n2\n3,25\n7",
            "1,500.25",
            "1.500,25 3",
            "5,1,000,7",
            "$1,500,$2,250",
            "1,50;2.25",
            "1,5;233,7,9",
            "1,500\t2,250",
            "[1,500, 2,250]",
            "[1,000,000]",
            "-1,500 2",
            "\"100,200,300\"",
        ],
    );
    check_all(
        Refused(&["space"]),
        &[
            "1 000",
            "5 12 050",
            "1\u{a0}500 2\u{a0}250",
            "1 500;2 250",
            "1 500, 2 250",
            "[1 500, 2 250]",
            "1\u{202f}500\n2\u{202f}250",
        ],
    );
    check([("1 500\n2 250\n7", Noted("1 500 2 250 7", "groups thousands"))]);
    check_with(
        &format(|format| format.heaps = true),
        [
            ("100,200,300", Refused(&["comma", "`100200300`", "`[100, 200, 300]`"])),
            ("[100,200,300]", Clean("100 200 300")),
            ("3,4,5", Clean("3 4 5")),
            ("10,20", Clean("10 20")),
            ("250.000", Refused(&["thousands"])),
        ],
    );
}

#[test]
fn money_is_not_split() {
    check([
        ("€ 1,5 € 2,5", Clean("€1.5 €2.5")),
        ("$ 1,500", Noted("$1500", "thousands")),
        ("(€ 5,03)\n€ 3,65", Clean("-€5.03 €3.65")),
        ("$ 2,50\n$ 3,5", Refused(&["comma"])),
        ("1 500 €\n2 250 €", Refused(&["space"])),
        ("Price in euros\n7,5\n2,25", Refused(&["comma"])),
    ]);
}

#[test]
fn a_failed_formula_is_no_comment() {
    for failure in ["#YOK", "#HIÁNYZIK", "#GETTING_DATA", "#名前?", "#Num!"] {
        for input in
            [format!("{failure}\n5\n7"), format!("1\n{failure}\n7"), format!("1 5 {failure}")]
        {
            check([(&*input, Refused(&[failure]))]);
        }
    }
    check([
        ("value\n1\n#Error\n7", Refused(&["line 3", "#Error"])),
        ("value\n1\n7\n#####", Refused(&["line 4", "#####"])),
        ("1\n#Error\n7", Noted("1 7", "failed formula")),
        ("#Coins\n#TODO check these\n#NOTE: 2\n5\n#more\n#9\n7", Clean("5 7")),
    ]);
}

#[test]
fn headings_are_skipped_but_never_a_value() {
    check_all(
        Noted(ROW, "as a heading"),
        &[
            "value\n1\n5\n233\n7\n",
            "My coins 2026\n\nvalue\n1\n5\n233\n7",
            "Coins, in order\n1, 5, 233, 7",
            "Value (€)\n1\n5\n233\n7",
            "\"Value\"\r\n\"1\"\r\n\"5\"\r\n\"233\"\r\n\"7\"\r\n",
            "Row of 4 coins\n\n1 5 233 7",
            "value,\n1,\n5,\n233,\n7,",
            "Exported 2026-01-02 10:30\nvalue\n1\n5\n233\n7",
            "n = 4\nnums = 1 5 233 7",
            "[Draft]\n1 5 233 7",
        ],
    );
    check([
        ("n/a\n1\n5", Refused(&["line 1", "n/a"])),
        ("value\nNaN\n5", Refused(&["line 2", "NaN"])),
        ("1O\n5\n7", Refused(&["1O"])),
        ("x 1 5\n2 7", Refused(&["`x`"])),
        ("1 five 2\n\n3 4", Refused(&["five"])),
        ("a: 1\nb: 5\nc: 7", Refused(&["line 1"])),
        ("penny 1\nnickel 5", Refused(&["penny"])),
        ("value\n1\n5\nTotal 6", Refused(&["line 4", "Total"])),
        ("Output: 5", Refused(&["Output"])),
    ]);
}

#[test]
fn length_headers() {
    check([
        ("4\n1 5 233 7\n", Noted(ROW, "‹no_counted›")),
        ("4\n1\n5 233\n7", Noted(ROW, "‹no_counted›")),
        ("2\n$1.50 $2", Noted("$1.50 $2.00", "‹no_counted›")),
        ("3\n100,200,300", Noted("100 200 300", "‹no_counted›")),
        ("n = 4\n1 5 233 7", Noted(ROW, "‹no_counted›")),
        ("Input:\n4\n1 5 233 7\n\nOutput:\n234", Noted(ROW, "‹no_counted›")),
        ("Sample Input 1\n4\n1 5 233 7\nSample Output 1\n234", Noted(ROW, "‹no_counted›")),
        ("4\n[1,5,233,7]", Noted(ROW, "‹no_counted›")),
        ("3\n1\n5\n2\n", Noted("3 1 5 2", "‹counted›")),
        ("3 1 5 2", Clean("3 1 5 2")),
        ("5\n1 5 2", Noted("5 1 5 2", "does not count")),
        ("1\n3\n1 5 2", Noted("1 3 1 5 2", "‹cases›")),
        ("3 9\n1 5 2", Noted("3 9 1 5 2", "header")),
        ("0", Clean("0")),
        ("n = 3\n1 5 233 7", Refused(&["3", "4 numbers"])),
        ("3\n[1,5]", Refused(&["3", "2 numbers"])),
    ]);
    check_with(
        &format(|format| format.counted = Some(true)),
        [
            ("3 1 5 2", Clean("1 5 2")),
            ("3\n1\n5\n2", Clean("1 5 2")),
            ("0", Clean("")),
            ("5\n1 5 2", Refused(&["5", "3 numbers"])),
            ("-1\n", Refused(&["length header"])),
            ("[]", Refused(&["length header"])),
        ],
    );
    check_with(&format(|format| format.counted = Some(false)), [("3\n1 5 2", Clean("3 1 5 2"))]);
}

#[test]
fn a_table_without_a_header_is_not_taken_for_a_row() {
    check([
        ("1990,1\n1991,5\n1992,233\n1993,7", Refused(&["index", "‹column›"])),
        ("   value\n0  1\n1  5\n2  233", Refused(&["index", "‹column›"])),
        ("0 1\n1 5\n2 233", Noted("0 1 1 5 2 233", "index")),
        ("9\t1\n4\t5\n6\t7", Noted("9 1 4 5 6 7", "‹column›")),
        ("1 2\n1 2\n1 2", Clean("1 2 1 2 1 2")),
        ("1\t2\n3\t\n5\t6", Refused(&["line 2", "empty"])),
        ("1\t2\n\t4\n5\t6", Refused(&["line 2", "empty"])),
        ("1;20\n3;\n5;60", Refused(&["line 2", "empty"])),
        ("9;2\n3;4\n5;", Noted("9 2 3 4 5", "line 3")),
        ("1;5;\n233;7;", Clean("1 5 233 7")),
        ("1\n########\n7", Noted("1 7", "too wide")),
    ]);
}

#[test]
fn encodings() {
    let text = "Münze\tWert\r\na\t1 €\r\nb\t5 €\r\n";
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let (windows, ..) = encoding_rs::WINDOWS_1252.encode(text);
    let forms: [Vec<u8>; 4] = [
        format!("\u{feff}{text}").into(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ];
    for bytes in forms {
        assert_eq!(shown(&reading(bytes, &Format::default()).unwrap()), "1 € 5 €");
    }
    // No chunk of a long row ends inside a character.
    let long = [&b"1\xa0"[..], "1\u{2003}".as_bytes()].map(|cell| cell.repeat(200_000));
    for bytes in long {
        assert_eq!(reading(bytes, &Format::default()).unwrap().values, [1; 200_000]);
    }
    assert_eq!(reading(b"1\xa05", &Format::default()).unwrap().values, [1, 5]);
}

#[test]
fn arguments_are_one_line() {
    let read = |words: &[&str]| read_words(words, &Format::default(), &Budget::default());
    assert_eq!(read(&["[1,", "5,", "-2]"]).unwrap().values, [1, 5, -2]);
    assert!(read(&["1", "five"]).unwrap_err().to_string().starts_with("`five` is not a number"));
}

#[test]
fn a_long_input_keeps_its_lines_units_and_limits() {
    let long = "12 34\r\n".repeat(100_000);
    check([
        (&*format!("{long}oops\n{long}"), Refused(&["line 100001", "oops"])),
        (&*format!("{long}1,500\n{long}"), Refused(&["line 100001", "comma"])),
        (&*format!("{long}1;;5\n{long}"), Refused(&["line 100001", "empty"])),
        (&*format!("0.5 {long}{}\n{long}", i64::MAX), Refused(&["line 100001", "64 bits"])),
        (&*format!("[{long}]\n{long}"), Refused(&["line 100002", "follows the end"])),
        (&*format!("7 /*{long}*/ 5"), Clean("7 5")),
        (&*format!("7 #{}\n5", "2 ".repeat(500_000)), Clean("7 5")),
    ]);
    let one_line = "12, 34, ".repeat(100_000);
    for text in [
        format!("My row\n{one_line}"),
        format!("{{\n\"row\": [{one_line}]\n}}"),
        format!("200000\n{one_line}"),
    ] {
        assert_eq!(reading(text, &Format::default()).unwrap().values, [12, 34].repeat(100_000));
    }
    let finer = reading(format!("{long}0.25\n{long}"), &Format::default()).unwrap();
    assert_eq!(finer.values.iter().sum::<i64>(), 2 * 100_000 * 4600 + 25);

    let small = Budget::default().with_memory(1 << 20);
    assert_eq!(
        read(long.as_bytes(), &Format::default(), &small).unwrap_err().kind(),
        ErrorKind::Memory
    );
}
