//! Tables, as spreadsheets save them.

use super::*;

#[test]
fn the_one_numeric_column() {
    check_all(
        Clean(ROW),
        &[
            "Coin,Value\npenny,1\nnickel,5\n\"crown, gold\",233\nmark,7\n",
            "My coins 2026\n\nCoin;Value\na;1\nb;5\nc;233\nd;7\n",
            "My coins,,\n,,\nCoin,Value,Note\na,1,\nb,5,\"two\n\nlines, \"\"quoted\"\"\"\nc,233\nd,7,x\n,,\n",
            "sep=;\nCoin;Value\na,b;1\nb;5\nc;233\nd;7",
            "coin,value\ra,1\r,\rb,5\r# a comment, 9\rc,233 # big\rd,7\r\x1a",
            "Value\tCoin\n 1 \tdisc of 5\"\n5\tb\n233\tc\n7\td",
            "\"Coin\",\"Value\"\r\n\"a\",\"1\"\r\n\"b\",\"5\"\r\n\"c\",\"233\"\r\n\"d\",\"7\"\r\n",
            "date,value\n2026-01-01,1\n2026-01-02,5\n2026-01-03,233\n2026-01-04,7",
            "coin, value\n#1, 1\n#2, 5\npenny (1943), 233\nMax, 7",
            "value,\n1,a\n5,b\n233,c\n7,d",
            ",value\n,1\n,5\n,233\n,7",
            "coin;value;\na;1;\nb;5;\nc;233;\nd;7;",
            "| Coin | Value |\n|---|--:|\n| a | 1 |\n| b | 5 |\n| c | 233 |\n| d | 7 |",
            "Coin  Value\na     1\nb     5\nc     233\nd     7",
            "coin,value\na,'1\nb,=\"5\"\nc,2.33E+02\nd,7.00",
        ],
    );
    check([
        ("a,1\nb,5\nc,233\nd,7", Noted(ROW, "no header")),
        ("sep=;\na;1\nb;5\nc;233\nd;7", Noted(ROW, "no header")),
        (",value\n0,1\n1,5\n2,233\n3,7", Noted(ROW, "index")),
        ("Coins, by Bob\ncoin,value\na,1\nb,5\nc,233\nd,7", Noted(ROW, "title")),
        ("Author,Bob\nYear:,2026\n\ncoin,value\na,1\nb,5\nc,233\nd,7", Noted(ROW, "title")),
        ("Year,2026\n\ncoin,value\na,1\nb,5\nc,233\nd,7", Noted(ROW, "title")),
        ("coin,value\n1p,1\n5p,5\n£2 coin,233\n7p,7", Noted(ROW, "read column `value`")),
    ]);
}

#[test]
fn numbers_in_cells() {
    check([
        ("a;b\nx;1,5\ny;2", Clean("1.5 2.0")),
        ("a;b\nx;1.500\ny;1.234,50 €", Clean("1500.00 € 1234.50 €")),
        ("a;b\nx;1 500\ny;2\u{a0}250", Clean("1500 2250")),
        ("a,b\nx,\"1,500\"\ny,\"2,250.5\"", Clean("1500.0 2250.5")),
        ("a,b\nx,\"1,500\"\ny,\"2,25\"", Clean("1.50 2.25")),
        ("a,b\nx,\"1,500\"\ny,7", Noted("1500 7", "grouping thousands")),
        ("a,b\nx, $5.00 \ny,($1.50)\nz, $(2.00)", Clean("$5.00 -$1.50 -$2.00")),
        ("a\tb\nx\t1,500\ny\t7", Refused(&["line 2", "comma"])),
        ("a;b\nx;1,5\ny;2.5", Refused(&["line 3", "point"])),
        ("a,b\nx,1\ny,(5)", Refused(&["line 3", "(5)", "minus"])),
        ("a;b\nx;1.250\ny;5", Refused(&["line 2", "point", "thousands"])),
        ("a;b\nx;5\ny;1,250", Refused(&["line 3", "comma", "thousands"])),
        ("a;b\nx;1,2500\ny;5", Clean("1.25 5.00")),
        ("a;b\nx;1,125\ny;5", Noted("1.125 5.000", "marking decimals")),
    ]);
}

#[test]
fn no_row_is_lost() {
    check([
        ("coin,value\na,1\nb,\nc,233\n", Refused(&["line 3", "empty"])),
        ("coin,value\na,\nb,5", Refused(&["line 2", "empty"])),
        ("coin,value\na,1\nb\nc,5", Refused(&["line 3", "empty"])),
        ("a,\nb,5\nc,7", Refused(&["line 1", "empty"])),
        ("coin,value\na,n/a\nb,5", Refused(&["line 2", "n/a"])),
        ("coin,value\na,oops\nb,5", Refused(&["line 2", "oops"])),
        ("a,n/a\nb,5\nc,7", Refused(&["line 1", "n/a"])),
        ("a,1\nb,oops\nc,7", Refused(&["line 2", "oops"])),
        ("coin,value\na,1\n\ncoin,value\nb,5", Refused(&["line 4", "value"])),
        ("coin,value\n\"a\nb\",1\n\nc,#REF!", Refused(&["line 5", "#REF!"])),
        ("coin,value\na,1\nb,1,500\nc,7", Refused(&["line 3", "3 cells"])),
        ("value,coin\n1,a\n5,\"b\n7,c", Refused(&["line 3", "never closed"])),
        ("Year,Value\n1990,5%\n1995,6%", Refused(&["index", "`Value`"])),
        ("coin,value\n", Refused(&["no numbers"])),
        ("coin,value\nname,euros\na,1", Refused(&["line 2", "one header row"])),
        ("coin,value\n\x1b[32ma\x1b[0m,1", Refused(&["line 2", "colour"])),
        ("value\n\"\"\n5\n7", Noted("5 7", "line 2: skipped an empty row")),
        ("value\n1\n\n7\n\n", Noted("1 7", "line 3: skipped an empty row")),
        ("id,value\n1,\n2,", Refused(&["index"])),
    ]);
}

#[test]
fn totals() {
    check([
        ("coin,value\na,1\nb,5.5\nTotal,6.5", Noted("1.0 5.5", "skipped the row `Total`")),
        ("coin,value\na,1\nb,5\nc,2\n,8", Noted("1 5 2 8", "sum of those above")),
        ("coin,value\na,1\nb,5\nTOTAL:,7", Refused(&["line 4", "TOTAL"])),
        ("coin,value\na,1\nb,5\nAverage,3", Refused(&["line 4", "Average"])),
    ]);
}

#[test]
fn a_label_alone_does_not_make_a_summary() {
    check([
        ("dog,age\nRex,2\nMax,5\nmin,3\nCount,4\nmax,7", Clean("2 5 3 4 7")),
        ("film,stars\nUp,2\nJaws,3\nTotal Recall,5\nAlien,7", Noted("2 3 5 7", "kept the row")),
        ("film,stars\nUp,2\nTotal Recall,5", Noted("2 5", "kept the row")),
        ("firm,price\nShell,2\nTotal,5\nBP,3", Noted("2 5 3", "kept the row")),
        ("coin,value\na,1\nb,5\nTotal value,6", Noted("1 5", "skipped the row")),
        ("coin,value\na,1\nb,5\nMax,5", Refused(&["line 4", "`Max`"])),
        ("coin,value\nTotal,6\na,1\nb,5", Refused(&["line 2", "`Total`"])),
        ("n,v\na,1\nb,5\nA total,6\nc,2\nd,3\nB total,5", Refused(&["line 7", "`B total`"])),
    ]);
}

#[test]
fn a_row_is_not_taken_for_a_comment() {
    check([
        ("name,value\na,1\n# 2,5\nc,7", Refused(&["line 3", "`# 2,5`"])),
        ("name;value\n# 1;1\nb;5", Refused(&["line 2", "`# 1;1`"])),
        ("name value\na 1\n#2 5\nc 7", Refused(&["line 3", "`#2 5`"])),
        ("# version,2\nname,value\na,1\n# a note,,\nb,5", Clean("1 5")),
    ]);
}

#[test]
fn a_decimal_comma_is_not_taken_for_a_delimiter() {
    check([
        ("Preço\nR$ 2,50\nR$ 9,25", Refused(&["line 2", "`R$ 2,50`"])),
        ("Preço, em reais\nR$ 2,50\nR$ 9,25", Refused(&["`R$ 2,50`"])),
        ("kr 1,5\nkr 2,5\nkr 3,5", Refused(&["`kr 1,5`"])),
        ("2,50 zł\n9,25 zł", Refused(&["`2,50 zł`"])),
        ("USD 1,500.25\nUSD 2,250.00", Refused(&["`USD 1,500.25`"])),
        ("n;w\na;1,50\nb;- 5,75\nc;7,25", Refused(&["line 3", "`- 5,75`"])),
        ("Unit price\nR$ 1\n-R$ 19", Refused(&["R$"])),
        ("name;price\nx1;R$ 2,50\nx2;R$ 9", Refused(&["line 2", "R$ 2,50"])),
        ("name,price\na,CHF 2\nb,CHF 9", Refused(&["line 2", "`CHF 2`"])),
        ("Coin Value\na 2,50\nb 9,25", Clean("2.50 9.25")),
        ("name,value\nRoom 2,50\nRoom 9,25", Clean("50 25")),
        ("Player 1,50\nPlayer 2,25", Noted("50 25", "no header")),
        ("Jan 2026,50\nFeb 2026,25", Noted("50 25", "no header")),
    ]);
}

#[test]
fn digits_that_may_be_lost_are_noted() {
    check([
        ("n,v\na,1.23457E+11\nb,5", Noted("123457000000 5", "`1.23457E+11`")),
        ("n;v\na;1,5E+12\nb;5", Noted("1500000000000 5", "rounded")),
        ("v\n1E+11\n5", Noted("100000000000 5", "rounded")),
        ("n,v\na,1234567890123450000\nb,5", Noted("1234567890123450000 5", "15 digits")),
        ("n,v\na,1234567890123450\nb,1234567890123456", Clean("1234567890123450 1234567890123456")),
        ("n\tv\na\t1.500\nb\t7", Noted("1.50 7.00", "`1.500`")),
        ("1.500\n2.250", Noted("1.50 2.25", "thousands")),
        ("n\tv\na\t1.500\nb\t0.125", Clean("1.500 0.125")),
        ("1.500 2.250 1.5e+06", Clean("1.50 2.25 1500000.00")),
    ]);
}

#[test]
fn accounting_cells() {
    check([
        ("n,v\na, $ -   \nb,$-\nc,$5.00", Clean("$0.00 $0.00 $5.00")),
        ("n;v\na; -   € \nb;(1,50 €)", Clean("0.00 € -1.50 €")),
        ("($2.00)\n $ -  \n-$ 5", Clean("-$2.00 $0.00 -$5.00")),
        ("$5\t$ -\t$(3)", Clean("$5 $0 -$3")),
        ("n,v\na,5\nb,-", Refused(&["line 3", "`-`"])),
        ("$1 $- 5", Refused(&["`$-`"])),
    ]);
}

#[test]
fn several_numeric_columns_need_a_choice() {
    let table = "Year,Value\n1990,1\n1991,5\n1992,233\n1993,7\n";
    check([
        (table, Refused(&["‹column›", "`Year` and `Value`"])),
        ("Year Value\n1990 1\n1995 5", Refused(&["‹column›"])),
        ("#,Value\n1,9\n2,5", Refused(&["‹column›"])),
        ("a,1,2\nb,3,4", Refused(&["2 and 3", "‹column›"])),
    ]);
    let column = |name: &str| format(|format| format.column = Some(name.into()));
    check_with(
        &column("VALUE"),
        [
            (table, Clean(ROW)),
            ("Value\n1\n5\n233\n7", Noted(ROW, "heading")),
            ("Report,2026\nYear;Value\n1990;1\n1991;5", Clean("1 5")),
            ("value,value\n1,2", Refused(&["several", "1 or 2"])),
            ("1 5 2", Refused(&["no column `VALUE`"])),
        ],
    );
    check_with(
        &column("2"),
        [(table, Clean(ROW)), ("1,1\n2,5\n3,233\n4,7", Clean(ROW)), ("0 1\n1 5", Clean("1 5"))],
    );
    check_with(&column("2026"), [("coin,2025,2026\na,9,1\nb,9,5", Clean("1 5"))]);
    check_with(&column("valeu"), [(table, Refused(&["did you mean `Value`"]))]);
}

#[test]
fn a_long_table_keeps_its_lines() {
    let wide = format!("7,{}\n", "many words ".repeat(30_000));
    check([(&*format!("value,note\n{}", wide.repeat(3)), Clean("7 7 7"))]);
    let rows = "\"a,\nb\",2\r\n".repeat(50_000);
    assert_eq!(
        reading(format!("coin,value\n{rows}"), &Format::default()).unwrap().values,
        [2; 50_000]
    );
    check([(&*format!("coin,value\n{rows}c,\n{rows}"), Refused(&["line 100002", "empty"]))]);
}
