//! Writes a program by a language's table of spellings.

mod expression;

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::languages::{Dialect, Language};
use crate::library::helper;
use crate::tree::{Block, Expr, Form, Function, Program, Statement, Type, any, reads, sets, visit};

/// The functions that other programs may call.
const PUBLIC: [&str; 2] = ["game_topdown", "game_bottomup"];

pub fn print(program: Program, language: Language) -> String {
    let dialect = language.dialect();
    let functions = linked(program.functions, dialect);
    let printer = Printer { dialect, functions: &functions, used: RefCell::default() };
    let texts = Vec::from_iter(functions.iter().map(|function| printer.function(function)));
    let has_recursion = functions.iter().any(Function::is_recursive);
    let closing = printer.spell(if has_recursion { "deep main" } else { "main" }, &[]);
    let (mut imports, mut support) = (BTreeSet::new(), Vec::new());
    for (users, needs, text) in dialect.support {
        if users.split(',').any(|user| user.is_empty() || printer.used.borrow().contains(user)) {
            imports.extend(needs.split_whitespace());
            support.extend((!text.is_empty()).then(|| text.trim_matches('\n').to_owned()));
        }
    }
    let heading =
        Vec::from_iter(program.heading.iter().map(|line| printer.comment(line))).join("\n");
    let imports =
        Vec::from_iter(imports.iter().map(|name| printer.spell("import", &[("name", name)])))
            .join("\n");
    let parts =
        Vec::from_iter(support.into_iter().chain(texts).chain([closing])).join(dialect.word("gap"));
    let code = indented(&parts, dialect.word("margin"));
    let mut file =
        printer.spell("file", &[("heading", &heading), ("imports", &imports), ("code", &code)]);
    file = file.replace("\n\n\n\n", "\n\n");
    file + "\n"
}

/// Puts in the helpers that are called and that the language lacks, each before its first caller.
fn linked(functions: Vec<Function>, dialect: &Dialect) -> Vec<Function> {
    fn link(mut function: Function, dialect: &Dialect, done: &mut Vec<Function>) {
        visit(&mut function.body, &mut |expr| {
            if let Form::Apply(name, arguments) = &mut expr.form
                && dialect.spelling(name).is_none()
                && let Some(helper) = helper(name, arguments)
            {
                name.clone_from(&helper.name);
                if done.iter().all(|known| known.name != helper.name) {
                    link(helper, dialect, done);
                }
            }
        });
        done.push(function);
    }
    let mut done = Vec::new();
    functions.into_iter().for_each(|function| link(function, dialect, &mut done));
    // The helpers go first, so that the solution reads as one piece.
    done.sort_by_key(|function| !super::is_library_name(&function.name));
    done
}

fn indented(text: &str, margin: &str) -> String {
    Vec::from_iter(
        text.split('\n')
            .map(|line| if line.is_empty() { String::new() } else { format!("{margin}{line}") }),
    )
    .join("\n")
}

struct Printer<'a> {
    dialect: &'a Dialect,
    functions: &'a [Function],
    /// The spellings that have been used, which decide the imports.
    used: RefCell<BTreeSet<String>>,
}

/// What is known at a place in a function.
#[derive(Clone)]
struct Scope<'a> {
    function: &'a Function,
    /// The variables whose lists belong to someone else.
    borrowed: Vec<String>,
}

impl Printer<'_> {
    /// Fills each `{hole}` that is named. What is filled in is never read again, so text stays text.
    fn fill(&self, name: &str, filling: &dyn Fn(&str) -> Option<String>) -> String {
        self.used.borrow_mut().insert(name.into());
        let mut pieces = self.dialect.word(name).split('{');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| {
            match piece.split_once('}').and_then(|(hole, rest)| Some(filling(hole)? + rest)) {
                Some(filled) => text + &filled,
                None => text + "{" + piece,
            }
        })
    }

    fn spell(&self, name: &str, holes: &[(&str, &str)]) -> String {
        self.fill(name, &|hole| {
            holes.iter().find(|(known, _)| *known == hole).map(|(_, text)| (*text).into())
        })
    }

    /// A comment holds only plain characters, so that no compiler finds an escape or a directive in it.
    fn comment(&self, text: &str) -> String {
        let plain = |c: char| if c == ' ' || c.is_ascii_graphic() && c != '\\' { c } else { '_' };
        let text = text.chars().map(plain).collect::<String>().replace("??", "? ? ");
        self.spell("comment", &[("text", &text)]).trim_end().into()
    }

    fn name(&self, name: &str) -> String {
        if self.dialect.word("case") == "snake" || name == "_" {
            return name.into();
        }
        let capital = |word: &str| {
            word.get(..1).map_or(String::new(), |first| first.to_uppercase() + &word[1..])
        };
        name.split('_')
            .enumerate()
            .map(|(place, word)| if place == 0 { word.into() } else { capital(word) })
            .collect()
    }

    fn holds(&self, holds: &Type) -> String {
        match holds {
            Type::Int => self.spell("int", &[]),
            Type::Bool => self.spell("bool", &[]),
            Type::Str => self.spell("str", &[]),
            Type::Nothing => self.spell("nothing", &[]),
            Type::List(item) => self.spell("list type", &[("item", &self.boxed(item))]),
            Type::Map(pair) => self.spell(
                "map type",
                &[("key", &self.boxed(&pair[0])), ("item", &self.boxed(&pair[1]))],
            ),
            Type::Key(parts) if self.is_single(parts) => self.holds(&parts[0]),
            Type::Key(parts) => {
                let part = |part: &Type| match self
                    .dialect
                    .spelling("key list type")
                    .filter(|_| part.is_list())
                {
                    Some(_) => self.spell("key list type", &[("item", &self.holds(&part.item()))]),
                    None => self.holds(part),
                };
                let (count, items) =
                    (parts.len().to_string(), Vec::from_iter(parts.iter().map(part)).join(", "));
                self.spell(
                    &self.key_spelling("key type", parts),
                    &[("count", &count), ("items", &items)],
                )
            }
        }
    }

    /// A key of one number is that number.
    fn is_single(&self, parts: &[Type]) -> bool {
        parts == [Type::Int]
    }

    fn key_spelling(&self, name: &str, parts: &[Type]) -> String {
        let numeric = format!("numeric {name}");
        if parts.iter().all(|part| *part == Type::Int) && self.dialect.spelling(&numeric).is_some()
        {
            numeric
        } else {
            name.into()
        }
    }

    fn boxed(&self, holds: &Type) -> String {
        let plain = self.holds(holds);
        self.dialect.spelling(&format!("boxed {plain}")).map_or(plain, String::from)
    }

    /// Whether a block changes what this list or map holds.
    fn changes(&self, block: &[Statement], name: &str, within: &Function) -> bool {
        fn root(expr: &Expr) -> &Expr {
            if expr.head() == "index" { root(&expr.arguments()[0]) } else { expr }
        }
        any(block, |expr| {
            let is_changed = |place: usize| match self
                .functions
                .iter()
                .find(|function| function.name == expr.head())
            {
                Some(callee) => {
                    callee.name != within.name
                        && self.changes(&callee.body, callee.parameters[place].head(), callee)
                }
                None => place == 0 && ["push", "store", "put"].contains(&expr.head()),
            };
            expr.arguments().iter().enumerate().any(|(place, argument)| {
                root(argument).form == Form::Name(name.into()) && is_changed(place)
            })
        })
    }

    fn function(&self, function: &Function) -> String {
        let parameter = |variable: &Expr| {
            let kind = match &variable.holds {
                Type::Int | Type::Bool => "parameter",
                _ if self.changes(&function.body, variable.head(), function) => "changed parameter",
                _ => "lent parameter",
            };
            let view = match &variable.holds {
                Type::List(item) => self.spell("view type", &[("item", &self.boxed(item))]),
                holds => self.holds(holds),
            };
            let unused = if reads(&function.body, variable.head()) {
                ""
            } else {
                self.dialect.word("unused")
            };
            self.spell(
                kind,
                &[("name", &(unused.to_owned() + &self.name(variable.head()))), ("type", &view)],
            )
        };
        let parameters = Vec::from_iter(function.parameters.iter().map(parameter)).join(", ");
        let kind = match function.returns {
            Type::Nothing => "procedure",
            _ if function.is_recursive() => "recursive function",
            _ if PUBLIC.contains(&&*function.name) => "public function",
            _ => "function",
        };
        let (name, returns) = (self.name(&function.name), self.holds(&function.returns));
        let heading =
            self.spell(kind, &[("name", &name), ("parameters", &parameters), ("type", &returns)]);
        let scope = Scope {
            function,
            borrowed: function.parameters.iter().map(|one| one.head().into()).collect(),
        };
        let mut lines = Vec::from_iter(function.comment.lines().map(|line| self.comment(line)));
        lines.push(self.nest(heading, &function.body, &scope, true) + self.dialect.word("close"));
        lines.join("\n")
    }

    fn nest(&self, heading: String, block: &Block, scope: &Scope<'_>, is_whole: bool) -> String {
        let line = |place: usize| match &block[place] {
            Statement::Return(value) if is_whole && place + 1 == block.len() => {
                self.spell("last return", &[("value", &self.moved(value, scope))])
            }
            statement => self.statement(statement, &block[place + 1..], scope),
        };
        let lines = Vec::from_iter((0..block.len()).map(line)).join("\n");
        let lines = if block.is_empty() { self.dialect.word("pass") } else { &lines };
        format!(
            "{heading}{}\n{}",
            self.dialect.word("open"),
            indented(lines, self.dialect.word("indent"))
        )
    }

    fn statement(&self, statement: &Statement, later: &[Statement], scope: &Scope<'_>) -> String {
        let (close, end) = (self.dialect.word("close"), self.dialect.word("end"));
        match statement {
            Statement::Let(variable, value) => {
                let kind = match value {
                    None => "declare",
                    Some(value)
                        if value.holds.is_list()
                            && !value.is_place()
                            && self.dialect.spelling("new list").is_some() =>
                    {
                        "new list"
                    }
                    _ if sets(later, variable) => "variable",
                    _ if self.changes(later, variable.head(), scope.function) => "changed constant",
                    _ => "constant",
                };
                let value =
                    value.as_ref().map(|value| self.initial(value, scope)).unwrap_or_default();
                let name = self.name(variable.head());
                self.fill(kind, &|hole| match hole {
                    "name" => Some(name.clone()),
                    "value" => Some(value.clone()),
                    "type" => Some(self.holds(&variable.holds)),
                    _ => None,
                }) + end
            }
            Statement::Set(variable, value) => match (value.head(), value.arguments()) {
                (sign @ ("+" | "-" | "^" | "|"), [own, other]) if own == variable => {
                    format!(
                        "{} {sign}= {}{end}",
                        self.name(variable.head()),
                        self.code(other, scope)
                    )
                }
                _ => format!("{} = {}{end}", self.name(variable.head()), self.owned(value, scope)),
            },
            Statement::Do(effect) => self.code(effect, scope) + end,
            Statement::Return(value) => format!("return {}{end}", self.moved(value, scope)),
            Statement::Break => format!("break{end}"),
            Statement::Comment(text) => self.comment(text),
            Statement::If(..) => self.branches("if", statement, scope) + close,
            Statement::While(condition, body) => {
                let kind = if *condition == Expr::bool(true) { "forever" } else { "while" };
                self.nest(
                    self.spell(kind, &[("test", &self.code(condition, scope))]),
                    body,
                    scope,
                    false,
                ) + close
            }
            Statement::Count { variable, ends, direction, body } => {
                let name = self.counter(variable, body, "counter");
                let kind = if *direction == "up" && ends[0] == Expr::int(0) {
                    "from zero"
                } else {
                    direction
                };
                let past = super::apply(
                    if *direction == "down" { "-" } else { "+" },
                    vec![ends[1].clone(), Expr::int(1)],
                );
                let heading = self.fill(kind, &|hole| match hole {
                    "name" => Some(name.clone()),
                    "from" => Some(self.bound(&ends[0], !ends[1].is_wide(), scope)),
                    "to" => Some(self.bound(&ends[1], false, scope)),
                    "past" => Some(self.code(&past, scope)),
                    _ => None,
                });
                self.nest(heading, body, scope, false) + close
            }
            Statement::Each(variable, list, body) => {
                let kind = match variable.holds {
                    _ if !reads(body, variable.head()) => "each unused",
                    Type::Int | Type::Bool => "each",
                    _ => "each lent",
                };
                let (name, holds) =
                    (self.counter(variable, body, "item"), self.holds(&variable.holds));
                let heading = self.spell(
                    kind,
                    &[("name", &name), ("type", &holds), ("list", &self.tight(list, scope))],
                );
                let mut inner = scope.clone();
                inner.borrowed.push(variable.head().into());
                self.nest(heading, body, &inner, false) + close
            }
        }
    }

    /// The name of a loop's variable, which some languages want left out if it is not read.
    fn counter(&self, variable: &Expr, body: &Block, plain: &str) -> String {
        match (reads(body, variable.head()), self.dialect.word("blank")) {
            (false, "") if variable.head() == "_" => plain.into(),
            (true, _) | (_, "") => self.name(variable.head()),
            (_, blank) => blank.into(),
        }
    }

    fn branches(&self, kind: &str, statement: &Statement, scope: &Scope<'_>) -> String {
        let Statement::If(condition, then, otherwise) = statement else {
            unreachable!("it is an `if`")
        };
        let text = self.nest(
            self.spell(kind, &[("test", &self.code(condition, scope))]),
            then,
            scope,
            false,
        );
        match &otherwise[..] {
            [] => text,
            [next @ Statement::If(..)] => {
                format!("{text}\n{}", self.branches("else if", next, scope))
            }
            _ => format!("{text}\n{}", self.nest(self.spell("else", &[]), otherwise, scope, false)),
        }
    }
}
