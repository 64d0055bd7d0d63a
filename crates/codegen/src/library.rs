//! What can be applied: the operators, and the helpers of `library.txt`.
//!
//! Those of the first paragraph have no body, and every language spells them. It may spell any other.

use crate::sketch::{Sketch, signature};
use crate::tree::{Expr, Form, Function, Type};

fn helpers() -> impl Iterator<Item = &'static str> {
    let mut paragraphs = include_str!("library.txt").split("\n\n").map(str::trim_end);
    paragraphs.next().unwrap_or_default().lines().chain(paragraphs)
}

fn find(name: &str) -> Option<&'static str> {
    helpers().find(|text| text.strip_prefix(name).is_some_and(|rest| rest.starts_with('(')))
}

pub fn is_library_name(name: &str) -> bool {
    find(name).is_some() || name.rsplit_once("_of_").is_some_and(|(name, _)| find(name).is_some())
}

/// A helper's text and the type that it returns, in a sketch that knows what `T` is for these arguments.
fn instance(name: &str, arguments: &[Expr]) -> Option<(&'static str, Type, Sketch)> {
    let text = find(name)?;
    let (_, parameters, returns) = signature(text.lines().next()?);
    let mut sketch = Sketch::default();
    sketch.generic = parameters.zip(arguments).find_map(|((_, holds), argument)| match holds {
        "T" => Some(argument.holds.clone()),
        "[T]" => Some(argument.holds.item()),
        _ => None,
    });
    Some((text, sketch.holds(returns), sketch))
}

/// The helper for these arguments, under a name that tells it from its kin.
pub fn helper(name: &str, arguments: &[Expr]) -> Option<Function> {
    fn plural(holds: &Type) -> String {
        match holds {
            Type::List(item) if **item == Type::Int => "rows".into(),
            Type::List(item) => format!("{}_lists", plural(item)),
            _ => "flags".into(),
        }
    }
    let (text, _, sketch) = instance(name, arguments)?;
    let generic = sketch.generic.as_ref().filter(|&holds| *holds != Type::Int);
    let suffix = generic.map(|holds| format!("_of_{}", plural(holds)));
    Some(Function { name: name.to_owned() + &suffix.unwrap_or_default(), ..sketch.function(text) })
}

/// An operator or a helper, applied. What is plainly simpler is made so.
pub fn apply(name: &str, mut arguments: Vec<Expr>) -> Expr {
    const OPPOSITES: [[&str; 2]; 3] = [["==", "!="], ["<", ">="], [">", "<="]];
    let forms = Vec::from_iter(arguments.iter().map(|argument| &argument.form));
    let holds = match (name, &forms[..]) {
        ("-", [Form::Int(0), _]) => return apply("negate", vec![arguments.swap_remove(1)]),
        ("negate", &[&Form::Int(a)]) if a != i64::MIN => return Expr::int(-a),
        ("+", &[&Form::Int(a), &Form::Int(b)]) if let Some(sum) = a.checked_add(b) => {
            return Expr::int(sum);
        }
        ("-", &[&Form::Int(a), &Form::Int(b)]) if let Some(rest) = a.checked_sub(b) => {
            return Expr::int(rest);
        }
        ("+" | "-" | "plus" | "minus", [_, Form::Int(0)]) => return arguments.swap_remove(0),
        ("+" | "plus", [Form::Int(0), _]) => return arguments.swap_remove(1),
        ("+", [Form::Apply(sign, inner), last]) if sign == "-" && inner[1].form == **last => {
            return inner[0].clone();
        }
        ("not", [Form::Bool(truth)]) => return Expr::bool(!truth),
        ("not", [Form::Apply(sign, inner)]) if sign == "not" => return inner[0].clone(),
        ("not", [Form::Apply(sign, inner)])
            if let Some(pair) = OPPOSITES.iter().find(|pair| pair.contains(&&**sign)) =>
        {
            return apply(pair[usize::from(pair[0] == sign)], inner.clone());
        }
        ("join", [Form::Str(a), Form::Str(b)]) => return Expr::str(&format!("{a}{b}")),
        ("join", [Form::Str(a), _]) if a.is_empty() => return arguments.swap_remove(1),
        ("==", _) if arguments[0].holds.is_list() => return apply("same", arguments),
        ("!=", _) if arguments[0].holds.is_list() => {
            return apply("not", vec![apply("same", arguments)]);
        }
        ("==" | "!=" | "<" | "<=" | ">" | ">=" | "and" | "or" | "not" | "has", _) => Type::Bool,
        ("+" | "-" | "*" | "&" | "|" | "^" | "<<" | ">>" | "negate", _) => Type::Int,
        ("join", _) => Type::Str,
        ("index" | "get", _) => arguments[0].holds.item(),
        ("choose", _) => arguments[1].holds.clone(),
        ("push" | "store" | "put", _) => Type::Nothing,
        ("key", _) => Type::Key(arguments.iter().map(|argument| argument.holds.clone()).collect()),
        _ => {
            instance(name, &arguments)
                .unwrap_or_else(|| panic!("there is no helper called {name}"))
                .1
        }
    };
    Expr::call(name, arguments, holds)
}
