use super::Dialect;

pub(super) const DIALECT: Dialect = Dialect {
    spellings: &[
        ("case", "snake"),
        ("infers", "yes"),
        ("blank", "_"),
        ("unused", "_"),
        ("import", "use std::{name};"),
        ("main", "fn main() {\n    answer_input();\n}"),
        (
            "deep main",
            r"fn main() {
    // The recursion may be deep, so it gets a large stack.
    let thread = std::thread::Builder::new().stack_size(1 << 30);
    thread.spawn(answer_input).unwrap().join().unwrap();
}",
        ),
        ("int", "i64"),
        ("str", "String"),
        ("nothing", "()"),
        ("list type", "Vec<{item}>"),
        ("view type", "[{item}]"),
        ("map type", "HashMap<{key}, {item}>"),
        ("key type", "({items},)"),
        ("numeric key type", "({items})"),
        ("parameter", "{name}: {type}"),
        ("lent parameter", "{name}: &{type}"),
        ("changed parameter", "{name}: &mut {type}"),
        ("function", "fn {name}({parameters}) -> {type}"),
        ("public function", "pub fn {name}({parameters}) -> {type}"),
        ("procedure", "fn {name}({parameters})"),
        ("variable", "let mut {name} = {value}"),
        ("changed constant", "=variable"),
        ("constant", "let {name} = {value}"),
        ("declare", "let {name}: {type}"),
        ("last return", "{value}"),
        ("if", "if {test}"),
        ("else if", "} else if {test}"),
        ("while", "while {test}"),
        ("forever", "loop"),
        ("up", "for {name} in {from}..{to}"),
        ("through", "for {name} in {from}..={to}"),
        ("down", "for {name} in ({to}..={from}).rev()"),
        ("each", "for &{name} in {list}.iter()"),
        ("each lent", "for {name} in {list}.iter()"),
        ("wide number", "{value}_i64"),
        ("widen", "{value} as i64"),
        ("character", "~'{value}' as i64"),
        ("own list", "{value}.to_vec()"),
        ("own key", "{value}.clone()"),
        ("own str", "String::from({value})"),
        ("lend", "&{value}"),
        ("lend to change", "&mut {value}"),
        ("as index", "{tight} as usize"),
        ("size", "{value}.len()"),
        ("choose", "~if {0} { {1o} } else { {2o} }"),
        ("join", r#"format!("{}{}", {0}, {1})"#),
        ("unset", "i64::MIN"),
        ("empty", "Vec::<{item}>::new()"),
        ("list", "vec![{*o}]"),
        ("map", "HashMap::new()"),
        ("key", "({*o}{comma})"),
        ("store", "{0t}[{1i}] = {2o}"),
        ("has", "{0t}.contains_key(&{1t})"),
        ("get", "{0t}[&{1t}]"),
        ("put", "{0t}.insert({1o}, {2o})"),
        ("push", "{0t}.push({1o})"),
        ("len", "~{0t}.len() as i64"),
        ("min", "i64::min({*})"),
        ("max", "i64::max({*})"),
        ("abs", "i64::abs({0})"),
        ("popcount", "i64::from(i64::count_ones({0}))"),
        ("copy", "{0t}.to_vec()"),
        ("sorted", "sorted({0r})"),
        ("joined", "[&{0t}[..], &{1t}[..]].concat()"),
        ("same", "~{0t}[..] == {1t}[..]"),
        ("empty_row", "Vec::new()"),
        ("filled", "vec![{1o}; {0i}]"),
        ("filled_rows", "vec![vec![{2o}; {1i}]; {0i}]"),
        ("decimal", "{0t}.to_string()"),
        ("parse", "{0t}.parse::<i64>().unwrap()"),
        ("codes", "{0t}.bytes().map(i64::from).collect::<Vec<_>>()"),
        ("spell", "{0t}.iter().map(|&code| code as u8 as char).collect::<String>()"),
        ("split", "{0t}.split_whitespace().map(String::from).collect::<Vec<_>>()"),
        ("read_word", "read_word()"),
        ("read_line", "read_line()"),
        ("write_line", r#"println!("{}", {0})"#),
        ("write", r#"print!("{}", {0})"#),
    ],
    support: &[
        ("map", "collections::HashMap", ""),
        (
            "fail",
            "",
            r#"
fn fail(message: &str) -> ! {
    eprintln!("{message}");
    std::process::exit(1)
}"#,
        ),
        (
            "sorted",
            "",
            r"
fn sorted(items: &[i64]) -> Vec<i64> {
    let mut items = items.to_vec();
    items.sort_unstable();
    items
}",
        ),
        (
            "read_word",
            "io::Read",
            r"
fn read_word() -> String {
    let bytes = std::io::stdin().lock().bytes().map(Result::unwrap);
    let signs = bytes.map(char::from).skip_while(|sign| sign.is_whitespace());
    signs.take_while(|sign| !sign.is_whitespace()).collect()
}",
        ),
        (
            "read_line",
            "",
            r"
fn read_line() -> String {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    line.trim().to_string()
}",
        ),
    ],
    reserved: "abstract as async await become box break const continue crate do dyn else enum
        extern false final fn for gen if impl in let loop macro match mod move mut override
        priv pub ref return self static std struct super trait true try type typeof unsafe
        unsized use virtual where while yield",
};
