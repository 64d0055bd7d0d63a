use super::Dialect;

pub(super) const DIALECT: Dialect = Dialect {
    spellings: &[
        ("indent", "  "),
        ("import", r#"import { readFileSync } from "{name}";"#),
        ("main", "answerInput();"),
        ("int", "bigint"),
        ("bool", "boolean"),
        ("str", "string"),
        ("list type", "{item}[]"),
        ("map type", "Map<{key}, {item}>"),
        ("key type", "string"),
        ("parameter", "{name}: {type}"),
        ("function", "function {name}({parameters}): {type}"),
        ("recursive function", "function* {name}({parameters}): Recursion<{type}>"),
        ("call itself", "~yield {call}"),
        ("start recursion", "recurse({call})"),
        ("variable", "let {name}: {type} = {value}"),
        ("constant", "const {name}: {type} = {value}"),
        ("declare", "let {name}: {type}"),
        ("up", "for (let {name} = {from}; {name} < {to}; {name}++)"),
        ("through", "for (let {name} = {from}; {name} <= {to}; {name}++)"),
        ("down", "for (let {name} = {from}; {name} >= {to}; {name}--)"),
        ("each", "for (const {name} of {list})"),
        ("number", "{value}n"),
        ("character", r#"BigInt("{value}".charCodeAt(0))"#),
        ("as index", "Number({value})"),
        ("size", "{value}.length"),
        ("==", "==="),
        ("!=", "!=="),
        ("plus", "+"),
        ("minus", "-"),
        ("unset", "UNSET"),
        ("empty", "[]"),
        ("list", "[{*}]"),
        ("map", "new Map()"),
        ("key", r#"[{*}].join(" ")"#),
        ("has", "{0t}.has({1})"),
        ("get", "{0t}.get({1})!"),
        ("put", "{0t}.set({1}, {2})"),
        ("push", "{0t}.push({1})"),
        ("len", "BigInt({0t}.length)"),
        ("min", "min({*})"),
        ("max", "max({*})"),
        ("copy", "[...{0t}]"),
        ("sorted", "[...{0t}].sort((a, b) => Number(a - b))"),
        ("reversed", "[...{0t}].reverse()"),
        ("slice", "{0t}.slice({1i}, {2i})"),
        ("joined", "[...{0t}, ...{1t}]"),
        ("empty_row", "[]"),
        ("filled", "new Array<{item}>({0i}).fill({1})"),
        ("decimal", "String({0})"),
        ("parse", "BigInt({0})"),
        ("codes", "[...{0t}].map((sign) => BigInt(sign.charCodeAt(0)))"),
        ("spell", r#"{0t}.map((code) => String.fromCodePoint(Number(code))).join("")"#),
        ("split", "{0t}.split(/\\s+/).filter(Boolean)"),
        ("read_word", "WORDS.pop()!"),
        ("read_line", "LINES.pop()!.trim()"),
        ("write_line", "console.log({0})"),
        ("write", "process.stdout.write({0})"),
        ("fail", "~throw new Error({0})"),
    ],
    support: &[
        ("", "node:fs", ""),
        (
            "read_word",
            "",
            r#"const WORDS = readFileSync(0, "utf8").split(/\s+/).filter(Boolean).reverse();"#,
        ),
        ("read_line", "", r#"const LINES = readFileSync(0, "utf8").split("\n").reverse();"#),
        ("unset", "", "const UNSET = -(10n ** 40n); // less than any value"),
        ("min", "", "const min = (a: bigint, b: bigint): bigint => (a < b ? a : b);"),
        ("max", "", "const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);"),
        (
            "deep main",
            "",
            r"
// Node's stack is small, so a recursive call is yielded, and this loop keeps the stack.
type Recursion<T> = Generator<Recursion<T>, T, T>;

function recurse<T>(call: Recursion<T>): T {
  const stack = [call];
  let returned!: T;
  while (stack.length > 0) {
    const step = stack[stack.length - 1].next(returned);
    if (step.done) {
      stack.pop();
      returned = step.value;
    } else {
      stack.push(step.value);
    }
  }
  return returned;
}",
        ),
    ],
    reserved:
        "arguments async await break case catch class console const continue debugger default delete
        do else enum eval export exports extends false finally for function if implements
        import in instanceof interface let module new null of package private process
        protected public readFileSync recurse require return static super switch this throw
        true try typeof undefined var void while with yield",
};
