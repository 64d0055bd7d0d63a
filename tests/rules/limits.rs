//! Whatever a file says, it ends in an answer or at a stated limit.

use std::ops::ControlFlow;
use std::time::Duration;

use turnwise::catalog::Options;
use turnwise::rules::Rules;
use turnwise::{Budget, ErrorKind, Result};

use crate::{entry, evaluate, solve_entry};

fn solve_within(budget: Budget, text: &str) -> Result<i128> {
    let mut options = Options::default();
    options.budget = budget;
    Ok(solve_entry(&entry(text)?, "", &options)?.margin.map_or(0, |margin| margin.count))
}

fn mebibytes(count: u64) -> Budget {
    Budget::default().with_memory(count << 20)
}

/// On a stack of the size that Rust gives a new thread.
fn evaluate_on_small_stack(declarations: &str, expression: &str) -> Result<String> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(2 << 20);
        thread.spawn_scoped(scope, || evaluate(declarations, expression)).unwrap().join().unwrap()
    })
}

#[test]
fn nesting_works_up_to_the_limit() {
    for (open, close, value) in [
        ("(", ")", "1"),
        ("- ", "", "1"),
        ("n ** ", "", "1"),
        ("abs(", ")", "1"),
        ("xs[", "]", "1"),
        ("if n > 0 then ", " else 0", "1"),
        ("(if n > 1 or n > 0 and 0 in 0..n | 0 ^ 0 & 1 << 0 + 0 * ", " then 1 else 0)", "1"),
    ] {
        let nested = |depth| format!("let deep = {}n{}", open.repeat(depth), close.repeat(depth));
        let file = |depth| format!("state n = 1, xs = [0, 1]\n{}", nested(depth));
        assert_eq!(evaluate_on_small_stack(&file(100), "deep").unwrap(), value, "{open}");
        for depth in [101, 5_000] {
            let error = evaluate_on_small_stack(&file(depth), "deep").unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Limit, "{open}");
        }
    }
}

#[test]
fn the_deepest_tree_fits_a_small_stack() {
    let rung =
        "if n > 1 or n > 0 and 0 in 0..n | 0 ^ 0 & 1 << 0 + 0 * abs(n | 0 ^ 0 & 1 << 0 + 0 * ";
    let deep = format!("{}n{}", rung.repeat(100), ") then 1 else 0".repeat(100));
    let file = format!("state n = 1\nlet deep = {deep}");
    assert_eq!(evaluate_on_small_stack(&file, "deep").unwrap(), "1");
}

#[test]
fn long_chains_are_not_nesting() {
    const LINKS: usize = 30_000;
    let helpers: String =
        (1..=LINKS).map(|k| format!("let f{k}(x) = f{}(x) + 1\n", k - 1)).collect();
    let helpers = format!("state n = 1\nlet f0(x) = x + n\n{helpers}");
    assert_eq!(evaluate_on_small_stack(&helpers, "f30000(0)").unwrap(), "30001");
    for (start, link, end, value) in [
        ("0", " + n", "", "30000"),
        ("n", " <= n", "", "true"),
        ("true", " and n > 0", "", "true"),
        ("[n]", "[..]", "[0]", "1"),
        ("len([]", " + [n]", ")", "30000"),
        ("", "if n == 0 then 0 else ", "7", "7"),
        ("[k", " for k in 0..n", "]", "[0]"),
    ] {
        let chain = format!("{start}{}{end}", link.repeat(LINKS));
        assert_eq!(evaluate_on_small_stack("state n = 1", &chain).unwrap(), value, "{link}");
    }
}

#[test]
fn lists_of_lists_are_nesting_too() {
    let helpers: String = (1..=200).map(|k| format!("let a{k} = [a{}]\n", k - 1)).collect();
    let error = evaluate(&format!("let a0 = 0\n{helpers}"), "0").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn a_file_may_be_one_mebibyte() {
    let file = |bytes| format!("move pass -> #{}", "x".repeat(bytes - 14));
    assert!(Rules::parse("g", &file(Rules::MAX_BYTES)).is_ok());
    assert_eq!(
        Rules::parse("g", &file(Rules::MAX_BYTES + 1)).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn endless_work_meets_the_time_limit() {
    let doubling: String =
        (1..=60).map(|k| format!("let f{k}(x) = f{0}(x) ^ f{0}(x)\n", k - 1)).collect();
    for text in [
        "move take for k in 0..1 << 62 if k < 0 ->",
        "let total = sum([k & 1 for k in 0..1 << 62])\nmove pass if total > 0 ->",
        "state n = max(0..1 << 62)\nmove pass ->",
        "end win if stuck or true\nmove take for k in 0..1 << 62 if k < 0 ->",
        &format!("let f0(x) = x\n{doubling}end win if f60(1) > 0"),
    ] {
        let budget = Budget::default().with_timeout(Duration::from_millis(20));
        assert_eq!(solve_within(budget, text).unwrap_err().kind(), ErrorKind::Timeout, "{text}");
    }
}

/// Found by fuzzing: a few hundred of these once passed between two looks at the budget.
#[test]
fn factoring_counts_as_long_work() {
    let text =
        "state n = 9223372036054775804\nend score sum([len(divisors(n)) for k in 0..100]) if true";
    let budget = Budget::default().with_watcher(|_| ControlFlow::Break(()));
    assert_eq!(solve_within(budget, text).unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn vast_things_meet_the_memory_limit() {
    for text in [
        "state n = 0\nmove up if n < 1e18 -> n = n + 1",
        "state a = 0, b = 0\nmove up if a < 1e9 -> a = a + 1, b = b - 1000000007",
        "state xs = []\nmove grow -> xs = xs + [1]",
        "state xs = 0..1 << 62\nmove pass ->",
        "state xs = [k for k in 0..1 << 62]\nmove pass ->",
        "let xs = sorted(reversed(0..1 << 40))\nmove pass if xs[0] > 0 ->",
        "state n = len(primes(1 << 40)[..])\nmove pass ->",
        "state n = 0\nmove pick for range in [0..1 << 62] ->",
    ] {
        assert_eq!(
            solve_within(mebibytes(2), text).unwrap_err().kind(),
            ErrorKind::Memory,
            "{text}"
        );
    }
}

#[test]
fn a_loop_keeps_no_list() {
    for (score, expected) in [
        ("sum([k for k in 0..n])", 499_999_500_000),
        ("len([k for k in (0..n) + (0..n) if k % 2 == 0])", 1_000_000),
        ("sum([sorted([k, 1, 0])[0] for k in 0..n])", 0),
        ("len([k for k in 0..n if any([sum([j, k][..1]) == 0 for j in 0..2])])", 1_000_000),
    ] {
        let text = format!("state n = 1000000\nend score {score} if true");
        assert_eq!(solve_within(mebibytes(1), &text).unwrap(), expected, "{score}");
    }
}

#[test]
fn play_that_never_ends_is_refused_long_before_memory_does() {
    for file in [
        "state n = 100\nmove take for k in [2, 3, 5] -> n = n - k",
        "state n = 100\nmove take for k in 1..=40 -> n = n - k score k",
        "state n = 200001\nend lose if n == 0\nmove take -> n = n - 2",
        "state n = 7\nmove take if n != 0 -> n = n - 2",
        "input steps[] = [1, 4]\nstate a = 1, b = 5\nmove grow for k in steps if a > 0 -> a = a + k\n\
         move shrink if b > 0 -> b = b - 1",
    ] {
        let error = solve_within(mebibytes(200), file).unwrap_err();
        assert!(error.to_string().starts_with("play may never end"), "{file}\n{error}");
    }
    // Play could step past 0, but a search for a win never has to.
    let careful = "state n = 200000\nend lose if n == 0\nmove take -> n = n - 1\n\
        move leap if n == 1 -> n = n - 2";
    assert!(solve_within(mebibytes(200), careful).is_ok());
}
