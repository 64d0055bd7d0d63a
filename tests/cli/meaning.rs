//! An option or a rule does what it says, or is refused.

use serde_json::json;

use crate::{run, run_on, run_with};

#[test]
fn misere_play_must_change_something() {
    let solve = |end| {
        let rules = format!("state n\nmove take if n > 0 -> n = n - 1\n{end}");
        run_on(&rules, "solve FILE 3 --misere --json")
    };
    solve("end lose if stuck and n == 0").refuses(2, "--misere would change nothing");
    solve("end lose if n == 0").refuses(2, "--misere would change nothing");
    assert_eq!(solve("end draw if n == 9").json()["winner"], "second");
}

#[test]
fn a_bound_must_have_something_to_bound() {
    for option in ["--length 3", "--even", "--counted", "rows=2 columns=2 --values 1..3"] {
        run(&format!("check chomp {option} --answer winner -- true")).refuses(2, "chomp has none");
    }
}

#[test]
fn a_draw_is_not_a_loss() {
    assert!(run("table can-i-win top=4 --to 11 --csv").out.ends_with("\n11,draw\n"));
    assert_eq!(run("table can-i-win top=4 --to 12 --json").json()["draws"], json!([11, 12]));
}

#[test]
fn bundled_games_follow_their_sources_or_say_how_they_differ() {
    assert_eq!(run("solve can-i-win 6 0 --json").json()["winner"], "first");
    assert!(run("games dawson --json").out.contains("Dawson's Kayles"));
    assert!(run("games staircase-nim --json").out.contains("CSES 1099"));
    run("solve flip-game 1101").refuses(2, "as in 1 1 0 1");
    run("solve toads-and-frogs 1 0 3").refuses(2, "from 0 to 2");
}

#[test]
fn a_pattern_runs_the_first_default_and_uses_its_name() {
    let said = run("pattern twenty-one --to 100").out;
    assert!(said.contains("loses exactly when last mod 4 is 1") && !said.contains(" n "), "{said}");
}

#[test]
fn bare_numbers_stand_beside_a_file() {
    let both = run_with("solve chomp 4 --file - --json", &[], "7");
    assert_eq!(both.json(), run("solve chomp 4 7 --json").json());
    run_with("solve chomp 4 7 --file -", &[], "7").refuses(2, "not both");
}

#[test]
fn any_short_form_that_fits_one_move_is_read() {
    let review =
        |game: &str, moves| run_with(&format!("review {game} --json --moves"), &[moves], "");
    for (game, short, full) in [
        ("coins 1 5 233 7", "R", "right"),
        ("divisor 6", "2", "take 2"),
        ("kayles 7", "2", "take 2"),
        ("kayles 7", "t1 s2", "take 1 split 2"),
        ("nim 3 9", "2 9", "take 2 from 9"),
        ("nim 3 9", "5", "take 5 from 9"),
        ("nim 1000000000000", "999999999", "take 999999999"),
        ("chomp 4 7", "2 3", "bite 2 3"),
    ] {
        assert_eq!(review(game, short).json()["moves"][0]["played"], full, "{game}");
    }
    review("nim 3 9", "2").refuses(2, "take 2 from 3 and take 2 from 9");
    review("divisor 6", "4").refuses(2, "not a legal move");
    review("divisor 6", "give 2").refuses(2, "not a legal move");
}

#[test]
fn gcd_has_a_value_wherever_it_fits() {
    let solve = |gcd| {
        let rules = format!(
            "let least = -9223372036854775807 - 1\nstate n = 1\nmove m if n > 0 -> n = 0 score {gcd}"
        );
        run_on(&rules, "solve FILE --json")
    };
    for gcd in ["gcd([least, 6])", "gcd(least, 0, 6)", "gcd([least, least, n + 1])"] {
        assert_eq!(solve(gcd).json()["margin"], 2, "{gcd}");
    }
    solve("gcd(least, 0)").refuses(2, "9223372036854775808");
}
