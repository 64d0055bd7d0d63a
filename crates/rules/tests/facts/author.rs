//! Makes up rule files, from templates in which each capital letter is a hole of one type.

use fastrand::Rng;

/// A number, a truth value, a list, and a list of lists. `I` is a number that is likely a good index,
/// and `V` a new local name, which the holes after it may read.
const FORMS: [(char, &[&str]); 5] = [
    (
        'N',
        &[
            "N + N",
            "N - N",
            "N * N",
            "N / N",
            "N % N",
            "N / 3",
            "N % 5",
            "N / 4",
            "N % 8",
            "N / -3",
            "N % -3",
            "N & N",
            "N | N",
            "N ^ (N)",
            "N << I",
            "N >> I",
            "N << N",
            "-N",
            "N ** I",
            "abs(N)",
            "min(N, N)",
            "max(N, N, N)",
            "gcd(N, N)",
            "xor(L)",
            "gcd(L)",
            "min(L)",
            "max(L + [N])",
            "sum(L)",
            "product(L)",
            "len(L)",
            "len(R)",
            "L[I]",
            "xs[I]",
            "table[I]",
            "rows[I][I]",
            "popcount(N)",
            "isqrt(abs(N))",
            "isqrt(N)",
            "trailing_zeros(N)",
            "bit_length(N)",
            "\"abc\"[I] - 'a'",
            "len(text(N))",
            "if 'a' + I in \"ac\" then N else N",
            "sum(table[I..I])",
            "if T then N else N",
            "if T then N else if T then N else N",
            "if N > 0 then 7 / N else N",
        ],
    ),
    (
        'T',
        &[
            "N < N",
            "N <= N <= N",
            "0 <= abs(N) < N != N",
            "N == N",
            "N != N",
            "N >= N",
            "T and T",
            "T or T",
            "not T",
            "N in L",
            "N not in L",
            "L == L",
            "L != L",
            "L in R",
            "is_prime(N)",
            "any([T for V in L])",
            "all([T for V in L if T])",
            "if T then T else T",
            "I < len(xs) and xs[I] > N",
        ],
    ),
    (
        'L',
        &[
            "[N, N]",
            "[N, N, N]",
            "I..I",
            "I..=I",
            "N % 9..N % 9",
            "L + L",
            "L[I..]",
            "L[..I]",
            "xs[I..=I]",
            "sorted(L)",
            "reversed(L)",
            "R[I]",
            "divisors(abs(N) % 40 + 1)",
            "squares(N % 50)",
            "primes(N % 30)",
            "fibonacci(N % 90)",
            "regions(N & 0xfff, I + 2)",
            "group(3, [I, I, I])[I]",
            "[N for V in L let V = N]",
            "[digit - '0' for digit in text(N % 200)]",
            "[N for V in L]",
            "[N for V in L if T]",
            "[N for V in L for V in L]",
            "if T then L else L",
            "[item for row in R for item in row]",
        ],
    ),
    ('R', &["rows", "rows[I..]", "[L, L]", "[L for V in 0..2]"]),
    ('I', &["N % 2", "N & 1", "N % 3"]),
];

const SMALL: [&str; 8] = ["0", "1", "2", "3", "5", "(-1)", "(-4)", "12"];
const HUGE: [&str; 5] =
    ["9223372036854775807", "(-9223372036854775807 - 1)", "(1 << 62)", "3037000500", "(-1 << 40)"];

pub struct Author {
    pub random: Rng,
    /// What may stand in a hole of each type. A helper's arguments are holes too.
    names: Vec<(char, String)>,
    locals: usize,
}

impl Author {
    pub fn new(seed: u64) -> Self {
        let names =
            [('N', "a"), ('N', "b"), ('N', "left"), ('L', "xs"), ('L', "table"), ('R', "rows")];
        let names = names.map(|(sort, name)| (sort, name.into())).into();
        Self { random: Rng::with_seed(seed), names, locals: 0 }
    }

    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.usize(..choices.len())]
    }

    fn fill(&mut self, template: &str, depth: u32) -> String {
        // A list's item is written before the clauses that bind its names.
        if let Some((item, clauses)) =
            template.split_once(" for V").filter(|_| template.contains('['))
        {
            let outer = self.names.len();
            let clauses = self.fill_in_order(&format!(" for V{clauses}"), depth);
            let item = self.fill_in_order(item, depth);
            self.names.truncate(outer);
            return item + &clauses;
        }
        self.fill_in_order(template, depth)
    }

    fn fill_in_order(&mut self, template: &str, depth: u32) -> String {
        let (mut text, mut bound) = (String::new(), None);
        for symbol in template.chars() {
            if symbol == 'V' {
                self.locals += 1;
                text += bound.insert(format!("v{}", self.locals));
            } else if symbol.is_ascii_uppercase() {
                text += &self.term(symbol, depth);
                self.names.extend(bound.take().map(|name| ('N', name)));
            } else {
                text.push(symbol);
            }
        }
        text
    }

    fn term(&mut self, sort: char, depth: u32) -> String {
        let (_, forms) = FORMS.iter().find(|form| form.0 == sort).unwrap();
        if depth > 0 && self.random.u8(..4) > 0 {
            let form = self.pick(forms);
            return format!("({})", self.fill(form, depth - 1));
        }
        let fits = |name: &&(char, String)| name.0 == sort && (depth > 0 || !name.1.contains('('));
        let names: Vec<_> = self.names.iter().filter(fits).cloned().collect();
        match (sort, self.random.u8(..40), self.random.choice(names)) {
            ('N', 0, _) => self.pick(&HUGE).into(),
            ('N', 1..12, _) => self.pick(&SMALL).into(),
            (.., Some((_, name))) => self.fill(&name, depth.saturating_sub(1)),
            ('I', ..) => self.pick(&["0", "1", "2", "(a & 1)", "(b & 1)", "(left % 3)"]).into(),
            _ => self.pick(&["true", "(a < b)", "(b % 2 == 0)", "(xs[0] > 1)"]).into(),
        }
    }

    /// A game of a few moves, unless its positions repeat.
    pub fn rule_file(&mut self) -> String {
        let mut file = String::from(
            "let table = [3, -1, 4, 1, -5, 9, 2, 6, 5, 3]\nlet rows = [[1, 2, 0], [], [7, 3]]\n\
             state left = 4, a = 3, b = -2, xs = [2, 0, 1]\n",
        );
        let style = self.pick(&["score", "outcome", "repeats", "splits"]);
        if style != "splits" && self.random.bool() {
            self.names.push(('N', "player".into()));
        }
        for helper in 0..self.random.usize(..4) {
            let (sort, has_parameter) =
                (['N', 'T', 'L'][self.random.usize(..3)], self.random.bool());
            self.names.extend(has_parameter.then(|| ('N', "given".into())));
            let body = self.term(sort, 2);
            self.names.retain(|name| name.1 != "given");
            let name = format!("h{helper}{}", if has_parameter { "(N)" } else { "" });
            file += &format!("let {} = {body}\n", name.replace('N', "given"));
            self.names.push((sort, name));
        }
        for _ in 0..self.random.usize(..3) {
            let end = match style {
                "score" => self.pick(&[
                    "end score N if left < 2 and T\n",
                    "end score N if stuck\n",
                    "end score N against N if left < 2\n",
                ]),
                "splits" => "",
                _ => self.pick(&[
                    "end win if left < 3 and T\n",
                    "end draw if stuck and T\n",
                    "end first if left < 2 and T\n",
                ]),
            };
            file += &self.fill_in_order(end, 2);
        }
        for rule in 0..self.random.usize(1..4) {
            let clauses = self.pick(&[
                "",
                "if T",
                "for V in L",
                "for V in 0..3 if T",
                "for V in 0..2 for V in L",
                "for V in L let V = N if T",
            ]);
            let change = self.pick(&[
                "a = N % 5",
                "a = N % 3, b = N % 4 - 2",
                "b = N",
                "xs[I] = N % 3",
                "xs[I] = N % 2, xs[I] = 1",
                "xs = [N % 3, xs[0], xs[1]]",
                "xs = sorted(xs), a = N & 3",
                "xs = (xs + [N % 2] + L)[I..4]",
            ]);
            let (step, extra) = match style {
                "score" => ("left - 1", self.pick(&["score N", "score N % 9 again if T"])),
                "outcome" => ("left - 1", self.pick(&["", "again if T"])),
                "repeats" => ("min(4, left - N % 3 + 1)", ""),
                _ => (
                    "left - 1",
                    self.pick(&[
                        "",
                        "plus left = left / 2, a = N % 2",
                        "plus left = 0, a = part % 2 for each part in L",
                    ]),
                ),
            };
            let change = if style == "repeats" {
                change.replace("b = N", "b = 3 & N")
            } else {
                change.into()
            };
            let name = rule - usize::from(rule > 0 && self.random.u8(..8) == 0);
            let outer = self.names.len();
            let template =
                format!("move m{name} if left > 0 {clauses} -> left = {step}, {change} {extra}\n");
            file += &self.fill_in_order(&template, 2);
            self.names.truncate(outer);
        }
        file
    }
}
