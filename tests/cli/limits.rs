//! Limits hold, and no work is refused for room that it would not use. Where a limit leaks or a
//! cost is quadratic, one of these runs for hours.

use serde_json::json;

use crate::{run, run_on, run_with};

#[test]
fn time_runs_out_inside_the_rules() {
    let long_line = format!("k{}", "+k".repeat(100_000));
    for rules in [
        format!("state n = 1\nmove t for k in 0..1000000000000 if {long_line} < 0 -> n = 0"),
        format!(
            "let f(k) = {long_line}\nstate n = 1\nmove t for j in 0..1000000000000 if f(j) < 0 -> n = 0"
        ),
    ] {
        run_on(&rules, "solve FILE --timeout 0.2").refuses(3, "--timeout");
    }
    let vast_name = "state n = 1\nmove t for k in [0..1000000000] if n > 0 -> n = 0";
    run_on(vast_name, "solve FILE").refuses(3, "2^20 numbers");
}

#[test]
fn what_is_printed_counts_against_memory() {
    let rules = "state xs = [1000000000000 for k in 0..100000], n = 1\nmove t if n > 0 -> n = 0";
    assert_eq!(run_on(rules, "solve FILE --max-memory 6M").status, 0);
    run_on(rules, "table FILE --max-memory 6M").refuses(3, "--max-memory");
    let long = run("pattern subtract:300000 --to 900000 --max-memory 4M");
    assert!(long.status == 3 && long.err.contains("--max-memory"), "{}", long.err);
    // So far into a batch, many neighbours wait to be printed together.
    let positions = "1\n".repeat(6400) + &"8000\n".repeat(60);
    let batch = run_with("solve subtract:1 --batch --line --max-memory 1M", &[], &positions);
    assert_eq!((batch.status, batch.out.lines().count()), (3, 6460));
}

#[test]
fn what_was_solved_before_a_limit_is_printed() {
    let cut = |line: &str| {
        let run = run(&format!("{line} --max-memory 200K --json"));
        let json = run.json();
        assert!(run.status == 3 && json["error"].is_string(), "{line}: {}", run.err);
        json
    };
    for game in ["kayles", "lasker-nim --method bottom-up"] {
        let wins = cut(&format!("table {game} --to 80 --misere"))["wins"].take();
        let last = wins.as_array().unwrap().len() - 1;
        assert_eq!(wins, run(&format!("table {game} --to {last} --misere --json")).json()["wins"]);
        assert!(cut(&format!("pattern {game} --to 80 --misere"))["checked_to"].as_u64() > Some(5));
    }
    let cells = cut("table chomp rows=1..12 columns=7..9")["cells"].take();
    let rows = cells.as_array().unwrap().len() / 3;
    assert_eq!(
        cells,
        run(&format!("table chomp rows=1..{rows} columns=7..9 --json")).json()["cells"]
    );
    assert_eq!(cut("pattern chomp rows=1..12 columns=7..9")["checked"], 3 * rows);
}

#[test]
fn ranges_are_not_laid_out_before_they_are_solved() {
    let late_fault = "state a, b\nmove m if 1 / (a - 3000) > 0 -> a = 0";
    run_on(late_fault, "table FILE a=0..3000 b=0..3000 --max-memory 400M").refuses(2, "zero");
    run_on(late_fault, "table FILE a=0..3000 b=0..1 --svg /dev/stdout").refuses(3, "1,000 numbers");
}

#[test]
fn room_that_is_not_used_is_not_asked_for() {
    for method in ["auto", "top-down", "bottom-up"] {
        let solved =
            run(&format!("solve subtract:10000000000 20000000000 --method {method} --json"));
        assert_eq!(solved.json()["winner"], "second", "{method}");
    }
    let table = &run("explain subtract:10000000 20000000 --json").json()["table"];
    assert_eq!(table["entries"].as_array().unwrap().len(), 3);
    for reader in ["", "end draw if n < 0 and vast[0] == 1"] {
        let rules = format!(
            "let vast = [k for k in 0..10000000000]\nstate n\nmove t if n > 0 -> n = 0\n{reader}"
        );
        assert_eq!(run_on(&rules, "solve FILE 1 --max-memory 8M --json").json()["winner"], "first");
    }
}

#[test]
fn a_long_game_takes_linear_time() {
    let heaps: String = (1..30_000).map(|k| format!("{} ", k * k % 1_000_003 % 300)).collect();
    for (line, input) in [
        ("solve kayles 300000 --line --json", ""),
        ("solve nim --no-counted --line --json", &heaps),
        ("play kayles 300000 --first perfect --json", ""),
    ] {
        let played = run_with(line, &[], input).json();
        let is_odd = played["line"].as_array().unwrap().len() % 2 == 1;
        assert_eq!(is_odd, played["winner"] == "first", "{line}");
    }
    let values: Vec<i64> = (0..200_000).map(|k| k * k % 1_000_003 % 23).collect();
    let played =
        run_with("play termites --first perfect --json", &[], &json!(values).to_string()).json();
    let mut totals = [0, 0];
    for (turn, text) in played["line"].as_array().unwrap().iter().enumerate() {
        totals[turn % 2] +=
            values[text.as_str().unwrap()["take ".len()..].parse::<usize>().unwrap() - 1];
    }
    assert_eq!(played["scores"], json!(totals));
}

#[test]
fn a_line_on_many_heaps_has_no_mistake() {
    let heaps: Vec<_> = (1..80).map(|k| (k * k % 997).to_string()).collect();
    let line = run(&format!("solve nim {} --line --json", heaps.join(" "))).json()["line"].take();
    let moves: Vec<_> =
        line.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect();
    let more: Vec<String> =
        moves.chunks(2000).map(|some| format!("--moves={}", some.join(","))).collect();
    let more: Vec<&str> = more.iter().map(String::as_str).collect();
    let review = run_with(&format!("review nim {} --json", heaps.join(" ")), &more, "").json();
    assert_eq!((&review["first_mistake"], &review["finished"]), (&json!(null), &json!(true)));
}

#[cfg(unix)]
#[test]
fn check_keeps_to_the_limits() {
    let many = run("check coins --answer margin --tries 1000000 --max-memory 8M -- echo 1");
    assert_eq!(many.status, 1, "{}", many.err);
    let long = run("check coins --answer margin --length 100000 --tries 1 -- echo 1");
    assert_eq!(long.status, 1, "{}", long.err);
}
