//! Where a rule file expects a text, its characters are data; and `solve` reads what `generate` writes.

use std::sync::Mutex;

use fastrand::Rng;
use turnwise::catalog::{Entry, Options};
use turnwise::check::{Plan, Test, generate};
use turnwise::rules::InputValue;
use turnwise::{Budget, Result};

use crate::entry;

/// A game that is beside the point.
fn game(inputs: &str, print: &str) -> Entry {
    let file = format!("{inputs}\nstate over = 0\nmove none if false ->\n{print}");
    entry(&file).unwrap_or_else(|error| panic!("{error}"))
}

fn printed(inputs: &str, items: &str, input: &str) -> Result<String> {
    let game = game(inputs, &format!("print {items}"));
    let unset = game.unset();
    let supplied = unset.read(input.as_bytes(), &unset.format(), &Budget::default())?;
    Ok(unset.with(&supplied).output(&Options::default())?.trim_end_matches('\n').into())
}

fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

#[test]
fn a_word_of_allowed_characters_is_the_text() {
    let words = r#"()()() a:aa s=s [[] [] [1] ["a"] {} {"s":"a"} "a" "" ' `a` #a // /**/ 1,000 010 $5 a|b
                   Input: Input Output: Example1: , ; - “a” （１）"#;
    for word in words.split_whitespace() {
        let (allowed, length) = (in_quotes(word), word.chars().count());
        let alone = format!("input s[] in {allowed}");
        assert_eq!(printed(&alone, "s", word).unwrap(), word);
        let optional = format!("input k, s[] in {allowed} = \"\"");
        assert_eq!(printed(&optional, "s", &format!("7 {word}")).unwrap(), word);
        let rows = format!("input n\ninput rows[2][n] in {allowed}");
        assert_eq!(printed(&rows, "rows[1]", &format!("{length}\n{word}\n{word}")).unwrap(), word);

        let (game, named) = (game(&alone, "print s"), [("s".into(), word.into())]);
        let output = game.unset().with_inputs(&named).output(&Options::default());
        assert_eq!(output.unwrap(), format!("{word}\n"));
    }
}

#[test]
fn other_characters_are_still_syntax() {
    for input in [
        "\"(()\"",
        "s = (()",
        "Example 1:\nInput: s = \"(()\"\nOutput: 2",
        "{\"s\": \"(()\"}",
        "other = (()",
        "['(', '(', ')']",
        "[0, 0, 1]",
        "0 0 1",
        "# a comment\n```\n(()\n```",
    ] {
        assert_eq!(printed("input s[] in \"()\"", "s", input).unwrap(), "(()", "{input}");
    }
    let grid = "input r, c\ninput grid[r][c] in \".#\"";
    assert_eq!(printed(grid, "grid[0]", "# a maze\n1 2\n#.").unwrap(), "#.");
    assert_eq!(printed("input s[] in ' '..='~'", "s", r#""a \"b\"""#).unwrap(), "a \"b\"");
    assert!(printed("input s[] in \"ab\"", "s", "()()").is_err());
}

#[test]
fn an_alphabet_may_depend_on_an_earlier_input() {
    let inputs = "input letters[] in '!'..='~'\ninput s[] in letters";
    assert_eq!(printed(inputs, "s", "[]`\n`[]").unwrap(), "`[]");
    assert_eq!(printed("input k\ninput s[] in 'Z'..='Z' + k", "s", "6\n`[]").unwrap(), "`[]");
}

#[test]
fn each_input_may_have_a_line_of_its_own() {
    assert_eq!(printed("input k = 3, n", "k, n", "4\n9\n").unwrap(), "4 9");
    assert_eq!(printed("input xs[]", "len(xs)", "\n").unwrap(), "0");
    assert_eq!(printed("input xs[], ys[], n", "len(xs), ys, n", "\n1 2\n5\n").unwrap(), "0 1 2 5");
    assert_eq!(printed("input xs[], ys[] = []", "xs, len(ys)", "1 2\n\n").unwrap(), "1 2 0");
}

#[test]
fn lines_that_may_also_leave_out_a_default_are_refused() {
    let heaps = game("input n, k = 3", "");
    for (game, text) in [(&heaps, "5\n3\n"), (&game("input xs[], k = 3", ""), "1 2\n4\n")] {
        let error = read_back(game, text, false, None).unwrap_err().to_string();
        assert!(error.contains("name = value") && error.contains("fewer lines"), "{error}");
    }
    for cured in ["5 3\n", "n = 5\nk = 3\n"] {
        assert_eq!(read_back(&heaps, cured, false, None).unwrap()[0][0], ("n".into(), 5.into()));
    }
}

fn random_alphabet(random: &mut Rng) -> String {
    const SYNTAX: &str = "\"\"''[[]](){}#:=,;|` \\/-$a01s“é";
    let any = |random: &mut Rng| match random.u8(..4) {
        0 => random.char(' '..='~'),
        _ => random.choice(Vec::from_iter(SYNTAX.chars())).unwrap(),
    };
    match random.u8(..8) {
        0 => "' '..='~'".into(),
        1 => "'!'..='~'".into(),
        _ => in_quotes(&String::from_iter((0..random.usize(1..5)).map(|_| any(random)))),
    }
}

/// Inputs of every shape, with lengths that are stated, counted or left open.
fn random_inputs(random: &mut Rng) -> String {
    let states_lengths = random.bool();
    let mut inputs = String::from(if states_lengths { "input n in 0..=3, m in 1..=2" } else { "" });
    for name in &["s", "a", "t"][..random.usize(1..=3)] {
        let mut lengths = String::new();
        for level in 0..random.usize(..3) {
            let stated = [["n", "m", "counted", ""], ["m", "2", "counted", ""]][level];
            let is_open = !states_lengths || lengths == "[]";
            lengths += &format!("[{}]", if is_open { "" } else { stated[random.usize(..4)] });
        }
        let allowed = match random.u8(..8) {
            0 if lengths.matches('[').count() < 2 => String::new(),
            0..3 => " in -2..=1200".into(),
            _ => format!(" in {}", random_alphabet(random)),
        };
        inputs += if inputs.is_empty() || random.bool() { "\ninput " } else { ", " };
        inputs += &format!("{name}{lengths}{allowed}");
        if !states_lengths && allowed.contains("1200") && random.bool() {
            inputs += [" = 7", " = [7]", " = [[7]]"][lengths.matches('[').count()];
        }
    }
    if !states_lengths && random.u8(..8) == 0 {
        inputs += ", unwritten[] in \"xy\" = \"x\"";
    }
    inputs
}

type Positions = Vec<Vec<(String, InputValue)>>;

/// What `solve` makes of a text, alone or as a batch that may open with its number of positions.
fn read_back(game: &Entry, text: &str, counted: bool, batch: Option<bool>) -> Result<Positions> {
    let (unset, budget) = (game.unset(), Budget::default());
    let format = unset.format().with_counted(counted.then_some(true));
    let values = |supplied| unset.with(&supplied).input_values(&budget);
    let Some(cases) = batch else {
        return Ok(vec![values(unset.read(text.as_bytes(), &format, &budget)?)?]);
    };
    let found = Mutex::new(Vec::new());
    unset.read_batch(
        text.as_bytes(),
        (&format, cases),
        &budget,
        |case, read: &mut Vec<_>| read.push(case.supplied.and_then(values)),
        |read| {
            found.lock().unwrap().extend(read);
            Ok(())
        },
    )?;
    found.into_inner().unwrap().into_iter().collect()
}

#[test]
fn solve_reads_back_whatever_generate_writes() {
    let seeds = std::env::var("TURNWISE_SEEDS").map_or(150, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let random = &mut Rng::with_seed(seed);
        let inputs = random_inputs(random);
        let game = game(&inputs, if random.bool() { "print wins()" } else { "" });
        let rules = game.rules().unwrap();
        let mut plan = Plan::default().with_answer(turnwise::analysis::Field::Wins);
        let has_open_list = rules
            .inputs()
            .iter()
            .any(|one| one.shape.depth() > 0 && !one.is_sized && one.default.is_none());
        (plan.seed, plan.cases, plan.counted) =
            (seed, random.bool(), has_open_list && random.bool());
        if has_open_list && random.bool() {
            plan.length = Some(0..=3);
        }
        let has_default = rules.inputs().iter().any(|input| input.default.is_some());
        let may_be_blank = plan.length.is_some() && !plan.counted && !rules.states_lengths();
        // A batch does not count lines, so it has no place for a default's line or a blank one.
        let suits_batch = !has_default && !may_be_blank;
        plan.cases &= suits_batch;
        let check = |test: &Test, batch| {
            let read = read_back(&game, &test.input, plan.counted, batch);
            let read = read.map_err(|error| error.to_string());
            if read.as_ref().is_err_and(|why| why.contains("has a line for each input")) {
                // A blank line above changes only the number of lines, and so shows the other reading.
                let other = read_back(&game, &format!("\n{}", test.input), plan.counted, None);
                return assert!(has_default && other.is_ok(), "seed {seed}: {inputs}\n{other:?}");
            }
            assert_eq!(read.as_ref(), Ok(&test.positions), "seed {seed}: {inputs}\n{}", test.input);
        };
        let made = generate(&game, &plan, 4, &Options::default(), |test| {
            assert!(!test.input.contains(" \n"), "{:?}", test.input);
            // Under `--batch --counted`, a length of 0 ends a batch of plain rows.
            if suits_batch && !(plan.counted && test.input == "0\n\n") {
                check(&test, Some(plan.cases));
            }
            if !plan.cases {
                check(&test, None);
            }
            Ok(())
        });
        if let Err(error) = made {
            assert!(error.to_string().contains("an empty value cannot be"), "{inputs}\n{error}");
        }
    }
}
