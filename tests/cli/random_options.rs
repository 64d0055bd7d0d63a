//! Each verb on each kind of game, with random options. It may refuse, but must never panic.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::run_with;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Scored,
    Total,
    Unscored,
    Impartial,
}

/// What a game's position is.
#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Row,
    Heaps,
    /// A rule file's numbers, by name.
    Numbers(&'static [&'static str]),
}

use {Kind::*, Takes::*};

const N: Takes = Numbers(&["n"]);

/// A name, or the text of a rule file.
const GAMES: [(&str, Kind, Takes); 26] = [
    ("coins", Scored, Row),
    ("pizza", Scored, Row),
    ("termites", Scored, Row),
    ("stone-game-2", Scored, Row),
    ("staircase-nim", Impartial, Row),
    ("divisor", Impartial, Heaps),
    ("nim", Impartial, Heaps),
    ("primes", Impartial, Heaps),
    ("subtract:2,5", Impartial, Heaps),
    ("octal:0.303", Impartial, Heaps),
    ("octal:4.12", Impartial, Heaps),
    ("kayles", Impartial, Heaps),
    ("grundy", Impartial, Heaps),
    ("lasker-nim", Impartial, N),
    ("wythoff", Impartial, Numbers(&["a", "b"])),
    ("can-i-win", Unscored, Numbers(&["top", "target"])),
    ("state n in 2..=7\nmove take for k in [1, 3] if k <= n -> n = n - k", Impartial, N),
    ("input n\nassume n % 3 != 1\nstate h = n\nmove take if h > 0 -> h = h - 1", Impartial, N),
    ("state n\nmove take if n > 0 -> n = n - 1\nmove wait if n == 4 ->", Impartial, N),
    ("state n\nmove cut if n > 1 -> n = n - 1 plus n = 1\nmove wait if n == 5 ->", Impartial, N),
    ("input n\nstate h = k for each k in 0..n % 4\nmove m if h > 0 -> h = h % 2", Impartial, N),
    ("state n\nmove take for k in 1..=n -> n = n - k\nprint nim(), wins(3)", Impartial, N),
    ("state n\nend draw if n == 2\nmove m if n > 0 -> n = n - 1 again if n == 5", Unscored, N),
    ("state n\nmove take if n > 0 -> n = n - 1 score 1 << 62 again", Scored, N),
    (
        "state n\nmove m for k in 1..=min(2, n) -> n = n - k score 6 / (n - 7)\nprint score()",
        Scored,
        N,
    ),
    ("first minimises\nstate n\nmove m if n > 0 for k in 0..=1 -> n = n - k score 1", Total, N),
];

const VERBS: [&str; 8] =
    ["solve", "table", "pattern", "explain", "review", "play", "code", "generate"];

struct Line {
    words: Vec<String>,
    random: Rng,
}

impl Line {
    fn add(&mut self, words: &str) {
        self.words.extend(words.split_whitespace().map(String::from));
    }

    /// One of the choices, which `|` separates. An empty one adds nothing.
    fn choose(&mut self, choices: &str) {
        let choice = self.random.choice(Vec::from_iter(choices.split('|'))).unwrap();
        self.add(choice);
    }

    fn position(&mut self, takes: Takes) -> String {
        let count = self.random.usize(1..=if takes == Row { 4 } else { 2 });
        let mut number = |most| self.random.u8(..most).to_string();
        let numbers: Vec<_> = match takes {
            Row => (0..count).map(|_| number(4)).collect(),
            Heaps | Numbers([_]) => (0..count).map(|_| number(10)).collect(),
            Numbers(names) => names.iter().map(|_| number(7)).collect(),
        };
        numbers.join(" ")
    }

    /// `--to`, or a range for each name.
    fn many_starts(&mut self, takes: Takes) {
        let names = if let Numbers(names) = takes { names } else { &[] };
        let has_ranges = !names.is_empty() && self.random.bool();
        for (place, name) in names.iter().enumerate() {
            let (low, high) = (self.random.i8(-1..4), self.random.i8(3..9));
            match has_ranges {
                true => self.add(&format!("{name}={low}..{high}")),
                false if place > 0 => self.add(&format!("{name}={high}")),
                false => {}
            }
        }
        self.choose(if has_ranges { "|--svg out" } else { "--to 0|--to 1|--to 5|--to 9|--to 12" });
        self.choose("|--wins");
    }

    /// Adds all that follows the game's name, and returns the standard input.
    fn fill(&mut self, verb: &str, kind: Kind, takes: Takes) -> String {
        let (position, mut input) = (self.position(takes), String::new());
        let answer = match kind {
            Scored => "--answer margin|--answer score|--answer winner",
            Total => "--answer total",
            Unscored => "--answer wins|--answer result",
            Impartial => "--answer wins|--answer nim-value",
        };
        match verb {
            "solve" if self.random.bool() => {
                input = (0..4).map(|_| self.position(takes) + "\n").collect();
                self.add("--batch");
            }
            "table" if takes != Row && self.random.u8(..3) > 0 => self.many_starts(takes),
            "pattern" => self.many_starts(takes),
            "code" | "generate" | "check" => {}
            _ => self.add(&position),
        }
        match verb {
            "solve" => self.choose(&format!("|--json|--line|--line --json|{answer}")),
            "table" => self.choose("|--json|--csv"),
            "pattern" => self.choose("|--json|--guess n%2==0|--guess 1|--guess false"),
            "explain" => self.choose("|--json|--wins|--html out|--wins --html out"),
            "review" => self.choose("--moves 1|--moves L|--moves take,1|--moves m --json"),
            "play" => {
                self.choose("--first perfect|--first greedy|--first random|--first parity|");
                self.choose("|--second random --seed 1|--second greedy --json|--second human");
                input = "hint\n1\nleft\nundo\nm\nhint\n".into();
            }
            "code" => {
                self.choose("--lang python|--lang java|--lang cpp|--lang go|--lang rust");
                self.choose(&format!("|--cases|--counted|{answer}"));
            }
            _ => {
                self.choose(answer);
                self.choose("|--cases|--seed 5");
                self.add(if verb == "check" { "--tries 3" } else { "--count 2 --out out" });
                match takes {
                    Numbers(names) => names.iter().for_each(|one| self.add(&format!("{one}=1..6"))),
                    _ => self.add("--length 1..3 --values 0..3"),
                }
            }
        }
        match kind {
            Scored => self.choose("||--ties first|--ties second"),
            Unscored | Impartial => self.choose("||--misere"),
            Total => {}
        }
        if !matches!(verb, "generate" | "check") {
            self.choose("||--method top-down|--method bottom-up|--method alpha-beta");
        }
        // A small limit also keeps the search for a formula short.
        self.choose(if verb == "code" {
            ""
        } else {
            "--max-memory 1M|--max-memory 1M|--max-memory 4K"
        });
        self.add(if verb == "check" { "-- echo 1" } else { "" });
        input
    }
}

/// `TURNWISE_SEEDS` sets the number of rounds.
#[test]
fn no_verb_panics() {
    let rounds = std::env::var("TURNWISE_SEEDS").map_or(2, |count| count.parse().unwrap());
    let verbs = Vec::from_iter(VERBS.into_iter().chain(cfg!(unix).then_some("check")));
    let mut answered = BTreeSet::new();
    for seed in 0..rounds {
        let mut random = Rng::with_seed(seed);
        for (&verb, (game, kind, takes)) in verbs.iter().flat_map(|v| GAMES.map(|game| (v, game))) {
            let folder = tempfile::tempdir().unwrap();
            let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
            std::fs::write(path("my.game"), game).unwrap();
            let name = if game.contains('\n') { path("my.game") } else { game.into() };
            let mut line = Line { words: vec![name], random: random.fork() };
            let input = line.fill(verb, kind, takes);
            line.words.iter_mut().filter(|word| *word == "out").for_each(|out| *out = path("out"));
            let words = Vec::from_iter(line.words.iter().map(String::as_str));
            let run = run_with(verb, &words, &input);
            let is_understood = !run.err.contains("Usage:");
            assert!(
                (0..=3).contains(&run.status) && is_understood,
                "{verb} {words:?}\n{game}\n{}",
                run.err
            );
            answered.extend((run.status <= 1).then_some(verb));
        }
    }
    assert_eq!(answered.len(), verbs.len(), "{answered:?}");
}
