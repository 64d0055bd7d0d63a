//! Random expressions, compiled and run, against a plain reading of each as it is made up.

use std::rc::Rc;

use fastrand::Rng;
use turnwise::Game;

use crate::{first_moves, game};

/// Every value is a list of lists here: a number or a truth value is `[[n]]`, and a list `[items]`.
type Value = Vec<Vec<i64>>;

/// Works out a value from those of the local names. `None` is an error.
type Meaning = Rc<dyn Fn(&[i64]) -> Option<Value>>;

#[derive(Clone)]
struct Term {
    text: String,
    meaning: Meaning,
}

fn term(text: String, meaning: impl Fn(&[i64]) -> Option<Value> + 'static) -> Term {
    Term { text, meaning: Rc::new(meaning) }
}

fn one(number: impl Into<i64>) -> Option<Value> {
    Some(vec![vec![number.into()]])
}

impl Term {
    fn list(&self, locals: &[i64]) -> Option<Vec<i64>> {
        (self.meaning)(locals)?.pop()
    }

    fn number(&self, locals: &[i64]) -> Option<i64> {
        Some(self.list(locals)?[0])
    }
}

/// `form` with `A` and `B` filled in, meaning `f` of their values.
fn combine(form: &str, a: Term, b: Term, f: fn(Vec<i64>, Vec<i64>) -> Option<Vec<i64>>) -> Term {
    let text = form.replace('A', &a.text).replace('B', &b.text);
    term(format!("({text})"), move |at| Some(vec![f(a.list(at)?, b.list(at)?)?]))
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Number,
    Truth,
    List,
    Lists,
}

struct Author {
    random: Rng,
    /// Declared names, and helpers whose `P` is still to be filled in.
    names: Vec<(Sort, Term)>,
}

impl Author {
    /// An expression that may use `locals` local names, `v0` and so on.
    fn make(&mut self, sort: Sort, depth: u32, locals: usize) -> Term {
        let names: Vec<_> = self.names.iter().filter(|name| name.0 == sort).cloned().collect();
        match (self.random.u32(..8), self.random.choice(names)) {
            (0, Some((_, name))) if depth > 0 && name.text.contains('P') => {
                let argument = self.make(Sort::Number, depth - 1, locals);
                let text = name.text.replace('P', &argument.text);
                term(text, move |at| (name.meaning)(&[argument.number(at)?]))
            }
            (roll, Some((_, name)))
                if (roll == 0 || depth == 0 && roll < 5) && !name.text.contains('P') =>
            {
                term(name.text, move |_| (name.meaning)(&[]))
            }
            _ if depth == 0 => self.leaf(sort, locals),
            (1, _) => {
                let condition = self.make(Sort::Truth, depth - 1, locals);
                let [a, b] = [(); 2].map(|()| self.make(sort, depth - 1, locals));
                let text = format!("(if {} then {} else {})", condition.text, a.text, b.text);
                term(text, move |at| (if condition.number(at)? == 1 { &a } else { &b }.meaning)(at))
            }
            _ => self.compound(sort, depth - 1, locals),
        }
    }

    fn leaf(&mut self, sort: Sort, locals: usize) -> Term {
        let (number, local) = (self.random.i64(-1..5), self.random.usize(..=locals));
        match sort {
            Sort::Number if local < locals => term(format!("v{local}"), move |at| one(at[local])),
            Sort::Number => term(format!("({number})"), move |_| one(number)),
            Sort::Truth => term((number > 1).to_string(), move |_| one(number > 1)),
            Sort::List => term(format!("[{number}, 2]"), move |_| Some(vec![vec![number, 2]])),
            Sort::Lists => term("[[1], []]".into(), |_| Some(vec![vec![1], vec![]])),
        }
    }

    fn compound(&mut self, sort: Sort, depth: u32, locals: usize) -> Term {
        use Sort::*;
        type Form = (&'static str, Sort, Sort, fn(Vec<i64>, Vec<i64>) -> Option<Vec<i64>>);
        fn truth(holds: bool) -> Option<Vec<i64>> {
            Some(vec![holds.into()])
        }
        let forms: &[Form] = match sort {
            Number => &[
                ("A + B", Number, Number, |a, b| Some(vec![a[0] + b[0]])),
                ("A - B", Number, Number, |a, b| Some(vec![a[0] - b[0]])),
                ("A * B % 7", Number, Number, |a, b| Some(vec![(a[0] * b[0]).rem_euclid(7)])),
                ("A / 2 ^ B", Number, Number, |a, b| Some(vec![a[0].div_euclid(2) ^ b[0]])),
                ("min(A, B)", Number, Number, |a, b| Some(vec![a[0].min(b[0])])),
                ("A[B]", List, Number, |a, b| Some(vec![*a.get(b[0] as usize)?])),
                ("len(A) - B", List, Number, |a, b| Some(vec![a.len() as i64 - b[0]])),
                ("sum(A) % 5 + B", List, Number, |a, b| {
                    Some(vec![a.iter().sum::<i64>().rem_euclid(5) + b[0]])
                }),
                ("max(A + [B])", List, Number, |a, b| {
                    Some(vec![a.into_iter().fold(b[0], i64::max)])
                }),
            ],
            Truth => &[
                ("A < B", Number, Number, |a, b| truth(a < b)),
                ("0 <= A <= B", Number, Number, |a, b| truth(0 <= a[0] && a <= b)),
                ("A & B == 0", Number, Number, |a, b| truth(a[0] & b[0] == 0)),
                ("A >> 1 & 1 != B", Number, Number, |a, b| truth(a[0] >> 1 & 1 != b[0])),
                ("A and not B", Truth, Truth, |a, b| truth(a[0] > b[0])),
                ("A or B", Truth, Truth, |a, b| truth(a[0] + b[0] > 0)),
                ("A in B", Number, List, |a, b| truth(b.contains(&a[0]))),
                ("A not in B", Number, List, |a, b| truth(!b.contains(&a[0]))),
                ("A == B", List, List, |a, b| truth(a == b)),
                ("any([w > A for w in B])", Number, List, |a, b| {
                    truth(b.iter().any(|&w| w > a[0]))
                }),
                ("all([w > A for w in B])", Number, List, |a, b| {
                    truth(b.iter().all(|&w| w > a[0]))
                }),
            ],
            List => &[
                ("A..B", Number, Number, |a, b| Some((a[0]..b[0]).collect())),
                ("A..=B", Number, Number, |a, b| Some((a[0]..=b[0]).collect())),
                ("[A, B]", Number, Number, |a, b| Some([a, b].concat())),
                ("A + B", List, List, |a, b| Some([a, b].concat())),
                ("A[B..]", List, Number, |a, b| Some(a.get(b[0] as usize..)?.into())),
                ("reversed(A) + [B]", List, Number, |a, b| {
                    Some(a.into_iter().rev().chain(b).collect())
                }),
                ("sorted(A + B)", List, List, |mut a, b| {
                    a.extend(b);
                    a.sort_unstable();
                    Some(a)
                }),
            ],
            Lists => &[],
        };
        match (self.random.choice(forms), sort, self.random.u32(..6)) {
            (_, List, 0) => {
                let rows = self.make(Lists, depth, locals);
                let text = format!("[w for row in {} for w in row]", rows.text);
                term(text, move |at| Some(vec![(rows.meaning)(at)?.concat()]))
            }
            (None, ..) | (_, List, 1 | 2) => self.comprehension(sort, depth, locals),
            (Some(&(form, a, b, meaning)), ..) => {
                combine(form, self.make(a, depth, locals), self.make(b, depth, locals), meaning)
            }
        }
    }

    fn comprehension(&mut self, sort: Sort, depth: u32, locals: usize) -> Term {
        let source = self.make(Sort::List, depth, locals);
        let filter = self.make(Sort::Truth, depth / 2, locals + 1);
        let item = if sort == Sort::List { Sort::Number } else { Sort::List };
        let item = self.make(item, depth, locals + 1);
        let text = format!("[{} for v{locals} in {} if {}]", item.text, source.text, filter.text);
        term(text, move |at| {
            let mut items = Vec::new();
            for value in source.list(at)? {
                let at = [at, &[value]].concat();
                if filter.number(&at)? == 1 {
                    items.push(item.list(&at)?);
                }
            }
            Some(if sort == Sort::List { vec![items.concat()] } else { items })
        })
    }

    fn any_sort(&mut self) -> Sort {
        [Sort::Number, Sort::Truth, Sort::List, Sort::Lists][self.random.usize(..4)]
    }
}

/// As a move spells it.
fn spelling(value: &Value, sort: Sort) -> String {
    match sort {
        Sort::Number => value[0][0].to_string(),
        Sort::Truth => (value[0][0] == 1).to_string(),
        Sort::List => format!("{:?}", value[0]).replace(',', ""),
        Sort::Lists => format!("{value:?}").replace(',', ""),
    }
}

/// Whether the expression had a value to compare.
fn compare(seed: u64) -> bool {
    let mut file = String::from("state n = 3, xs = [2, 0, 4, 1, 1]\n");
    let names = vec![
        (Sort::Number, term("n".into(), |_| one(3))),
        (Sort::List, term("xs".into(), |_| Some(vec![vec![2, 0, 4, 1, 1]]))),
    ];
    let mut author = Author { random: Rng::with_seed(seed), names };
    for helper in 0..4 {
        let (sort, has_parameter) = (author.any_sort(), author.random.bool());
        let body = author.make(sort, 2, has_parameter.into());
        let name = if has_parameter { format!("h{helper}(P)") } else { format!("h{helper}") };
        file += &format!("let {} = {}\n", name.replace('P', "v0"), body.text);
        author.names.push((sort, Term { text: name, ..body }));
    }
    let sort = author.any_sort();
    let value = author.make(sort, 4, 1);
    file += &format!("move is for v0 in 0..3 for value in [{}] ->", value.text);

    // The plain reading works out every operand, so only its successes must be matched.
    let plain = (0..3).map(|k| Some(format!("is {k} {}", spelling(&(value.meaning)(&[k])?, sort))));
    let game = game(&file).unwrap();
    let moves = first_moves(&game);
    let Some(expected) = plain.collect::<Option<Vec<_>>>() else { return false };
    let spelt = moves.unwrap().into_iter().map(|m| game.move_text(&game.start(), &m.label));
    assert_eq!(spelt.collect::<Vec<_>>(), expected, "{file}");
    true
}

#[test]
fn compiled_code_means_what_it_says() {
    let compared = (0..3000).filter(|&seed| compare(seed)).count();
    assert!(compared > 1000, "{compared}");
}
