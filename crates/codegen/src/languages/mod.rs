//! Each language is a table of spellings, with the few helpers that only it can write.

mod cpp;
mod go;
mod java;
mod python;
mod rust;
mod typescript;

/// A language that a solution can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.11.
    Python,
    /// Java 11.
    Java,
    /// C++17.
    Cpp,
    /// Go 1.18.
    Go,
    /// TypeScript, on Node.
    TypeScript,
    /// Rust, in the 2021 edition.
    Rust,
}

pub(super) struct Dialect {
    spellings: &'static [(&'static str, &'static str)],
    /// For any of some spellings, parted by commas: what must be imported, and what defined.
    pub(super) support: &'static [(&'static str, &'static str, &'static str)],
    /// Keywords, and the names that its spellings use.
    reserved: &'static str,
}

/// What a language has unless it says otherwise. A spelling that starts with `=` is another's.
const COMMON: &[(&str, &str)] = &[
    ("case", "camel"),
    ("indent", "    "),
    ("margin", ""),
    ("gap", "\n\n"),
    ("open", " {"),
    ("close", "\n}"),
    ("end", ";"),
    ("pass", ""),
    ("blank", ""),
    ("unused", ""),
    ("comment", "// {text}"),
    ("file", "{heading}\n\n{imports}\n\n{code}"),
    ("deep main", "=main"),
    ("bool", "bool"),
    ("nothing", "void"),
    ("view type", "=list type"),
    ("lent parameter", "=parameter"),
    ("changed parameter", "=lent parameter"),
    ("public function", "=function"),
    ("recursive function", "=function"),
    ("procedure", "=function"),
    ("constant", "=variable"),
    ("changed constant", "=constant"),
    ("last return", "return {value};"),
    ("if", "if ({test})"),
    ("else if", "} else if ({test})"),
    ("else", "} else"),
    ("while", "while ({test})"),
    ("forever", "=while"),
    ("from zero", "=up"),
    ("each lent", "=each"),
    ("each unused", "=each lent"),
    ("number", "{value}"),
    ("wide number", "=number"),
    ("character", "'{value}'"),
    ("true", "true"),
    ("false", "false"),
    ("own list", "{value}"),
    ("own key", "{value}"),
    ("own str", "{value}"),
    ("as index", "{value}"),
    ("boxed as index", "=as index"),
    ("call itself", "{call}"),
    ("start recursion", "{call}"),
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("join", "+"),
    ("quotient", "/"),
    ("remainder", "%"),
    ("choose", "~{0t} ? {1t} : {2t}"),
    ("index", "{0t}[{1i}]"),
    ("store", "{0t}[{1i}] = {2}"),
    ("get", "{0t}[{1}]"),
    ("put", "{0t}[{1}] = {2}"),
    ("fail", "fail({0})"),
];

impl Dialect {
    pub(super) fn spelling(&self, name: &str) -> Option<&'static str> {
        let (_, text) = self.spellings.iter().chain(COMMON).find(|(known, _)| *known == name)?;
        text.strip_prefix('=')
            .filter(|other| other.starts_with(char::is_alphabetic))
            .map_or(Some(text), |other| self.spelling(other))
    }

    pub(super) fn word(&self, name: &str) -> &'static str {
        self.spelling(name).unwrap_or_else(|| panic!("a language has no spelling of `{name}`"))
    }
}

impl Language {
    const ALL: [(Self, &[&str]); 6] = [
        (Self::Python, &["python", "py"]),
        (Self::Java, &["java"]),
        (Self::Cpp, &["cpp", "cc", "cxx", "c++"]),
        (Self::Go, &["go"]),
        (Self::TypeScript, &["typescript", "ts"]),
        (Self::Rust, &["rust", "rs"]),
    ];

    pub(super) fn dialect(self) -> &'static Dialect {
        match self {
            Self::Python => &python::DIALECT,
            Self::Java => &java::DIALECT,
            Self::Cpp => &cpp::DIALECT,
            Self::Go => &go::DIALECT,
            Self::TypeScript => &typescript::DIALECT,
            Self::Rust => &rust::DIALECT,
        }
    }

    /// Whether a name, with or without its underscores, means something here already.
    pub fn reserves(self, name: &str) -> bool {
        self.dialect()
            .reserved
            .split_whitespace()
            .any(|word| word.replace('_', "").eq_ignore_ascii_case(&name.replace('_', "")))
    }

    /// Whether `if` can give a value.
    pub fn has_conditional(self) -> bool {
        self != Self::Go
    }
}

/// By its name, or by the ending of its files.
impl std::str::FromStr for Language {
    type Err = turnwise_core::Error;

    fn from_str(name: &str) -> turnwise_core::Result<Self> {
        let found = Self::ALL.iter().find(|(_, names)| names.contains(&&*name.to_lowercase()));
        let names = || turnwise_core::words::listed(Self::ALL.map(|(_, names)| names[0]), "or");
        found.map(|&(language, _)| language).ok_or_else(|| {
            turnwise_core::Error::usage(format!("the language is {}, not `{name}`", names()))
        })
    }
}
