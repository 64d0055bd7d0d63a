//! Types, and their inference. A helper's parameters and `[]` get theirs from how they are used.

use std::fmt;

/// So many levels of list around a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub depth: u32,
    base: Base,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Base {
    Number,
    Truth,
    Character,
    /// Not known yet. If it never is, it acts as a number.
    Open(u32),
}

impl Type {
    pub const NUMBER: Self = Self { depth: 0, base: Base::Number };
    pub const TRUTH: Self = Self { depth: 0, base: Base::Truth };
    pub const CHARACTER: Self = Self { depth: 0, base: Base::Character };
    pub const TEXT: Self = Self { depth: 1, base: Base::Character };

    /// Whether it is a character, a text, or lists of texts.
    pub fn holds_characters(self) -> bool {
        self.base == Base::Character
    }

    /// Whether nothing is known of it yet.
    pub fn is_open(self) -> bool {
        self.depth == 0 && matches!(self.base, Base::Open(_))
    }

    pub const fn list(self) -> Self {
        self.nested(1)
    }

    pub const fn nested(self, levels: u32) -> Self {
        Self { depth: self.depth.saturating_add(levels), ..self }
    }

    /// The type of this list's items.
    pub fn item(self) -> Self {
        Self { depth: self.depth - 1, ..self }
    }

    pub fn is_list(self) -> bool {
        self.depth > 0
    }

    /// Whether it is a truth value, or lists of them.
    pub fn holds_truths(self) -> bool {
        self.base == Base::Truth
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let base = match self.base {
            Base::Number => Some("number"),
            Base::Truth => Some("truth value"),
            Base::Character => Some("character"),
            Base::Open(_) => None,
        };
        match (self.depth, base) {
            (0, base) => write!(f, "a {}", base.unwrap_or("value")),
            (1, _) if self.holds_characters() => write!(f, "a text"),
            (2, _) if self.holds_characters() => write!(f, "a list of texts"),
            (1, None) => write!(f, "a list"),
            (1, Some(base)) => write!(f, "a list of {base}s"),
            (2, None) => write!(f, "a list of lists"),
            (2, Some(base)) => write!(f, "a list of lists of {base}s"),
            (depth, _) => write!(f, "lists nested {depth} deep"),
        }
    }
}

/// What each open type has turned out to be.
#[derive(Default)]
pub(crate) struct Inference(Vec<Option<Type>>);

impl Inference {
    pub fn open(&mut self) -> Type {
        self.0.push(None);
        Type { depth: 0, base: Base::Open(self.0.len() as u32 - 1) }
    }

    /// The type, with all that is known of it filled in.
    pub fn resolve(&mut self, mut found: Type) -> Type {
        while let Base::Open(open) = found.base
            && let Some(mut known) = self.0[open as usize]
        {
            // Halving the path keeps long chains of helpers quick.
            if let Base::Open(next) = known.base
                && let Some(further) = self.0[next as usize]
            {
                known = further.nested(known.depth);
                self.0[open as usize] = Some(known);
            }
            found = known.nested(found.depth);
        }
        found
    }

    /// The type once the whole file is read.
    pub fn settle(&mut self, found: Type) -> Type {
        let found = self.resolve(found);
        if let Base::Open(_) = found.base { Type::NUMBER.nested(found.depth) } else { found }
    }

    /// Makes two types the same, if they can be.
    pub fn unify(&mut self, a: Type, b: Type) -> bool {
        let (a, b) = (self.resolve(a), self.resolve(b));
        if a.base == b.base {
            return a.depth == b.depth;
        }
        for (open, other) in [(a, b), (b, a)] {
            if let (Base::Open(open), Some(depth)) =
                (open.base, other.depth.checked_sub(open.depth))
            {
                self.0[open as usize] = Some(Type { depth, ..other });
                return true;
            }
        }
        false
    }
}
