//! What each operator and built-in gives, at its corners too.

use turnwise::ErrorKind;

use crate::evaluate;

/// Once worked out while compiling, and once while playing.
const SETTINGS: [&str; 2] = [
    "let zero = 0\nlet top = 9223372036854775807\nlet xs = [5, 3, 8, 3, 1, 9]",
    "state zero = 0, top = 9223372036854775807, xs = [5, 3, 8, 3, 1, 9]",
];

#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        for setting in SETTINGS {
            let value = evaluate(setting, expression).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(value, *expected, "{expression}");
        }
    }
}

#[test]
fn precedence() {
    assert_values(&[
        ("1 + 2 * 3", "7"),
        ("10 - 3 - 2", "5"),
        ("2 * 7 / 2 % 4", "3"),
        ("1 << 2 + 1", "8"),
        ("6 & 1 << 1", "2"),
        ("1 | 6 ^ 3 & 2", "5"),
        ("6 >> 1 & 1 == 1", "true"),
        ("1 | 2..2 + 3", "[3 4]"),
        ("3 in 1..2 + 2", "true"),
        ("not 1 == 2", "true"),
        ("not true and false", "false"),
        ("true or false and false", "true"),
        ("-xs[0] / 2", "-3"),
        ("- - 3", "3"),
        ("if true then 1 else 2 + 3", "1"),
        ("1 + if false then 1 else 2 * 3", "7"),
        ("if false then 1 else if zero == 0 then 2 else 3", "2"),
    ]);
}

#[test]
fn numbers() {
    assert_values(&[
        ("[1_000, 0xff, 0b101, 007]", "[1000 255 5 7]"),
        ("-9223372036854775808 == -top - 1", "true"),
        ("[(zero + a) / b for a in [7, -7] for b in [2, -2]]", "[3 -4 -4 3]"),
        ("[(zero + a) % b for a in [7, -7] for b in [2, -2]]", "[1 -1 1 -1]"),
        ("[(zero - 7) / 4, (zero - 7) % 4, (zero - 7) / 1, (zero - 7) % 1]", "[-2 1 -7 0]"),
        ("(-top - 1) % -1", "0"),
        ("[zero - 1 << 63 < 0, zero - 5 >> 1 == -3]", "[true true]"),
        ("[abs(zero - 4), gcd(zero, -6), gcd(12, 18, 8), gcd([])]", "[4 6 2 0]"),
        ("[isqrt(zero), isqrt(24), isqrt(25), isqrt(top)]", "[0 4 5 3037000499]"),
        ("[popcount(zero), popcount(top), popcount(zero - 1)]", "[0 63 64]"),
        ("[n for n in -3..12 if is_prime(n)]", "[2 3 5 7 11]"),
        ("[min(3, zero, 2), max(3, zero), min(xs), max(xs), xor(xs), xor(1, 3)]", "[0 3 1 9 5 2]"),
    ]);
}

#[test]
fn powers() {
    assert_values(&[
        (
            "[10**9 + 7, 1e9, 2E3, -1e18, 0x1e9]",
            "[1000000007 1000000000 2000 -1000000000000000000 489]",
        ),
        (
            "[2**3**2, -2**2, (-2)**3, 2 * 3**2, xs[1]**2, -xs[1]**2, 2**xs[1] % 5]",
            "[512 -4 -8 18 9 -9 3]",
        ),
        ("[zero**0, zero**top, 1**top, (zero - 1)**top, (zero - 1)**(top - 1)]", "[1 0 1 -1 1]"),
        ("(zero - 2)**63 == -top - 1", "true"),
        ("[power**2 for power in [3]]", "[9]"),
        ("[3 ^ 5, 2 ^ (3), 10 ^ 0x3, xs[0] % 2 ^ 1, 2 ^ xs[1]]", "[6 1 9 0 1]"),
    ]);
    for (expression, says) in [
        ("2**63", "overflow: 2 ** 63"),
        ("2**-1", "cannot be negative"),
        ("1e19", "does not fit"),
        ("1e999999999999", "does not fit"),
        ("1e", "not a number"),
        ("zero % (10^9 + 7)", "`10**9`"),
        ("3 * 2 ^ 31 - 1", "`2**31`"),
        ("2^1", "`2**1`"),
    ] {
        let error = evaluate(SETTINGS[1], expression).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}

#[test]
fn products() {
    assert_values(&[
        (
            "[product(xs), product([]), product(zero - 2, 3, 4), product(1..=20) / 1e15]",
            "[3240 1 -24 2432]",
        ),
        ("[product([top, top, top, zero]), product([k for k in xs if k > 5])]", "[0 72]"),
        ("product(1 << 62, 2, zero - 1) == -top - 1", "true"),
    ]);
    assert!(evaluate(SETTINGS[1], "product(1..=21)").unwrap_err().to_string().contains("overflow"));
}

#[test]
fn truth_values() {
    assert_values(&[
        ("[0 <= zero < 1, 0 < zero < 1, 1 != 2 != 1, 3 > 2 >= 2]", "[true false true true]"),
        ("(1 < 2) == true", "true"),
        ("[8 in xs, 7 in xs, 7 not in xs, 2 < 3 in xs]", "[true false true true]"),
        ("[any([]), all([]), any([false, true]), all([true, false])]", "[false true true false]"),
        // None of these reaches its error.
        ("zero == 0 or 1 / zero > 0", "true"),
        ("zero > 0 and 1 / zero > 0", "false"),
        ("1 < zero < 1 / zero", "false"),
        ("if zero == 0 then 1 else 1 / zero", "1"),
        ("any([xs[k] == 8 for k in 0..100])", "true"),
        ("all([xs[k] > 1 for k in 0..100])", "false"),
    ]);
}

#[test]
fn lists() {
    assert_values(&[
        ("[2..5, 2..=5, 5..2, 2..2, 2..=2]", "[[2 3 4] [2 3 4 5] [] [] [2]]"),
        ("[k - top for k in top - 1..=top]", "[-1 0]"),
        (
            "[xs[1..3], xs[..2], xs[4..], xs[1..=2], xs[6..], xs[4..2]]",
            "[[3 8] [5 3] [1 9] [3 8] [] []]",
        ),
        ("xs[..] == xs", "true"),
        ("xs[1..][1..][0]", "8"),
        ("xs[..1] + [] + (1..3) + [7,]", "[5 1 2 7]"),
        (
            "[sorted(xs), reversed(xs), reversed(1..4), sorted(1..3)]",
            "[[1 3 3 5 8 9] [9 1 3 8 3 5] [3 2 1] [1 2]]",
        ),
        ("[[a, b] for a in 1..4 if a != 2 for b in 0..a if b < 2]", "[[1 0] [3 0] [3 1]]"),
        ("[[1, 2], [3]][1][0]", "3"),
        ("[[1, 2] in [[3], 1..3], [1] == [1, 2], [[]] != []]", "[true false true]"),
        ("[len(xs), len([]), len([x for x in xs if x > 3]), len(xs + xs)]", "[6 0 3 12]"),
        ("[divisors(zero), divisors(1), divisors(36)]", "[[] [1] [1 2 3 4 6 9 12 18 36]]"),
        (
            "[squares(zero - 1), squares(16), primes(1), primes(13)]",
            "[[] [1 4 9 16] [] [2 3 5 7 11 13]]",
        ),
        ("len(primes(1000000))", "78498"),
    ]);
}

#[test]
fn only_a_total_can_overflow() {
    assert_values(&[
        ("[sum(xs), sum(xs[1..]), sum([]), sum(1..=100)]", "[29 24 0 5050]"),
        ("sum([top, top, -top, 1, -top])", "1"),
        ("sum([top * k for k in [1, 1, -1, -1]])", "0"),
        ("sum(-top..=top)", "0"),
    ]);
}

#[test]
fn a_range_is_never_built() {
    assert_values(&[
        ("len(zero..top) == top", "true"),
        ("(zero..top)[1 << 62..][5] - (1 << 62)", "5"),
        ("1 << 62 in zero..top", "true"),
        ("(zero..top) == (zero..=top - 1)", "true"),
        ("any([k == top - 2 for k in reversed(zero..top)])", "true"),
        ("any([k > 3 for k in [1] + (if zero == 0 then 0..top else [])])", "true"),
        ("any([k > 50 for k in squares(top)]) and any([k > 50 for k in primes(top)])", "true"),
    ]);
}

#[test]
fn an_error_shows_its_cause() {
    for (expression, cause) in [
        ("top + 1", "overflow: 9223372036854775807 + 1"),
        ("-top - 2", "overflow"),
        ("top * 2", "overflow"),
        ("-(-top - 1)", "overflow"),
        ("(-top - 1) / -1", "overflow"),
        ("abs(-top - 1)", "overflow"),
        ("gcd(-top - 1, zero)", "overflow"),
        ("1 + zero << 63", "overflow"),
        ("sum([top, 1])", "overflow"),
        ("sum([top for k in 0..2])", "overflow"),
        ("sum(0..top)", "overflow"),
        ("len(-1..=top)", "overflow"),
        ("1 / zero", "division by zero"),
        ("1 % zero", "division by zero"),
        ("zero << 64", "from 0 to 63"),
        ("zero >> -1", "from 0 to 63"),
        ("xs[6]", "index 6 is out of range for a list of 6 items"),
        ("xs[-1]", "index -1 is out of range"),
        ("(0..3)[3]", "index 3 is out of range"),
        ("xs[..7]", "the slice 0..7 is out of range"),
        ("xs[..-1]", "the slice 0..-1 is out of range"),
        ("min(xs[..0])", "empty list"),
        ("max([x for x in xs if x < 0])", "empty list"),
        ("isqrt(zero - 1)", "negative"),
        ("divisors(zero - 6)", "negative"),
    ] {
        for setting in SETTINGS {
            let error = evaluate(setting, expression).expect_err(expression);
            assert_eq!(error.kind(), ErrorKind::Rules);
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
