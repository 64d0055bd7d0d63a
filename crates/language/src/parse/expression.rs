//! Expressions, by precedence climbing.

use super::tokens::TokenKind;
use super::{Parser, RESERVED};
use crate::MAX_NESTING;
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::{Expression, Relation, Subscript};
use crate::{Comparison, Id, Operator};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Any,
    Or,
    And,
    Not,
    Compare,
    Range,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
}

fn operator(text: &str) -> Option<(Operator, Level)> {
    Some(match text {
        "|" => (Operator::Or, Level::BitOr),
        "^" => (Operator::Xor, Level::BitXor),
        "&" => (Operator::And, Level::BitAnd),
        "<<" => (Operator::ShiftLeft, Level::Shift),
        ">>" => (Operator::ShiftRight, Level::Shift),
        "+" => (Operator::Add, Level::Sum),
        "-" => (Operator::Subtract, Level::Sum),
        "*" => (Operator::Multiply, Level::Product),
        "/" => (Operator::Divide, Level::Product),
        "%" => (Operator::Remainder, Level::Product),
        _ => return None,
    })
}

fn relation(text: &str) -> Option<Relation> {
    Some(Relation::Compare(match text {
        "==" => Comparison::Equal,
        "!=" => Comparison::Unequal,
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        ">" => Comparison::Greater,
        ">=" => Comparison::AtLeast,
        "in" => return Some(Relation::In),
        "not" => return Some(Relation::NotIn),
        _ => return None,
    }))
}

fn level(text: &str) -> Option<Level> {
    match text {
        "or" => Some(Level::Or),
        "and" => Some(Level::And),
        ".." | "..=" => Some(Level::Range),
        _ if relation(text).is_some() => Some(Level::Compare),
        _ => operator(text).map(|(_, level)| level),
    }
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Checked<Id> {
        self.tighter_than(Level::Any)
    }

    /// An expression that stops before a comparison.
    pub fn values(&mut self) -> Checked<Id> {
        self.tighter_than(Level::Compare)
    }

    fn argument(&mut self) -> Checked<Id> {
        if self.text() != "player" || self.text_ahead(1) != "=" {
            return self.expression();
        }
        let (start, _) = (self.advance(), self.advance());
        let player = self.expression()?;
        Ok(self.node(Expression::Turn(player), start))
    }

    fn quoted(&mut self) -> Checked<Expression> {
        let (text, span) = (self.text(), self.advance());
        let (mut written, mut characters) = (text[1..text.len() - 1].chars(), Vec::new());
        while let Some(character) = written.next() {
            let meant = match character {
                '\\' => written.next().filter(|escaped| matches!(escaped, '\\' | '\'' | '"')),
                _ => Some(character),
            };
            let help = r#"the escapes are `\\`, `\'` and `\"`"#;
            let meant = meant
                .ok_or_else(|| Diagnostic::new(span, "this has an unknown escape").help(help))?;
            characters.push(Expression::Character(u32::from(meant).into()));
        }
        match characters.len() {
            _ if text.starts_with('"') => Ok(Expression::Text(
                characters.into_iter().map(|one| self.node(one, span)).collect(),
            )),
            1 => Ok(characters.remove(0)),
            _ => Err(Diagnostic::new(span, "single quotes hold one character")
                .help("text is written `\"abc\"`")),
        }
    }

    fn tighter_than(&mut self, floor: Level) -> Checked<Id> {
        let mut left = self.operand(floor)?;
        while let Some(level) = level(self.text()).filter(|&level| level > floor) {
            left = match level {
                Level::Or | Level::And => self.connective(left, level),
                Level::Compare => self.comparisons(left),
                Level::Range => self.range(left),
                _ => self.arithmetic(left, level),
            }?;
        }
        Ok(left)
    }

    fn connective(&mut self, first: Id, level: Level) -> Checked<Id> {
        let (word, mut operands) = (self.text(), vec![first]);
        while self.eat(word) {
            operands.push(self.tighter_than(level)?);
        }
        let make = if level == Level::Or { Expression::Or } else { Expression::And };
        Ok(self.node(make(operands), self.syntax[first].span))
    }

    fn comparisons(&mut self, first: Id) -> Checked<Id> {
        let mut links = Vec::new();
        while let Some(relation) = relation(self.text()) {
            self.advance();
            if relation == Relation::NotIn {
                self.expect("in")?;
            }
            links.push((relation, self.tighter_than(Level::Compare)?));
        }
        Ok(self.node(Expression::Compare(first, links), self.syntax[first].span))
    }

    fn range(&mut self, from: Id) -> Checked<Id> {
        let inclusive = self.text() == "..=";
        self.advance();
        let to = self.tighter_than(Level::Range)?;
        if level(self.text()) == Some(Level::Range) {
            let problem = Diagnostic::new(self.token().span, "a range has only two ends");
            return Err(problem.help("to count in steps, write `[2 * k for k in a..b]`"));
        }
        Ok(self.node(Expression::Range { from, to, inclusive }, self.syntax[from].span))
    }

    fn arithmetic(&mut self, first: Id, level: Level) -> Checked<Id> {
        let mut links = Vec::new();
        while let Some((operator, _)) = operator(self.text()).filter(|found| found.1 == level) {
            if operator == Operator::Xor {
                self.refuse_power_as_xor(links.last().map_or(first, |&(_, last)| last))?;
            }
            self.advance();
            links.push((operator, self.tighter_than(level)?));
        }
        Ok(self.node(Expression::Arithmetic(first, links), self.syntax[first].span))
    }

    /// At a `^`: whoever writes `10^9` means a power, though `n % 2 ^ 1` does flip a bit.
    fn refuse_power_as_xor(&self, left: Id) -> Checked {
        let (base, exponent) = (self.source.at(self.previous()), self.text_ahead(1));
        let is_decimal =
            exponent.starts_with(char::is_numeric) && !exponent.contains(char::is_alphabetic);
        let flips_bit = exponent == "1" && self.syntax[left].span != self.previous();
        if !matches!(base, "2" | "10") || !is_decimal || flips_bit {
            return Ok(());
        }
        let span = self.previous().to(self.tokens[self.next + 1].span);
        Err(Diagnostic::new(span, "`^` is an exclusive or, and not a power").help(format!(
            "write `{base}**{exponent}` for the power, or `{base} ^ ({exponent})` for the exclusive or"
        )))
    }

    /// It groups from the right, and binds tighter than a sign before it.
    fn power(&mut self) -> Checked<Id> {
        let atom = self.atom()?;
        let base = self.subscripts(atom)?;
        if !self.eat("**") {
            return Ok(base);
        }
        self.prefixes = deeper(self.prefixes, self.previous())?;
        let exponent = self.operand(Level::Product)?;
        self.prefixes -= 1;
        Ok(self.node(Expression::Power(base, exponent), self.syntax[base].span))
    }

    fn operand(&mut self, floor: Level) -> Checked<Id> {
        let word = self.text();
        if !(matches!(word, "if" | "-") || word == "not" && floor <= Level::Not) {
            return self.power();
        }
        let start = self.advance();
        self.prefixes = deeper(self.prefixes, start)?;
        let expression = match word {
            "if" => self.choice()?,
            "not" => Expression::Not(self.tighter_than(Level::Not)?),
            // The least number has no positive twin, so the sign is read with the digits.
            _ if self.token().kind == TokenKind::Number && self.text_ahead(1) != "**" => {
                Expression::Number(self.number(-1)?)
            }
            _ => Expression::Negate(self.operand(Level::Product)?),
        };
        self.prefixes -= 1;
        Ok(self.node(expression, start))
    }

    fn choice(&mut self) -> Checked<Expression> {
        let mut branches = Vec::new();
        loop {
            let condition = self.expression()?;
            self.expect("then")?;
            branches.push((condition, self.expression()?));
            self.expect("else")?;
            if !self.eat("if") {
                return Ok(Expression::If(branches, self.expression()?));
            }
        }
    }

    fn atom(&mut self) -> Checked<Id> {
        let (start, text) = (self.token().span, self.text());
        let expression = match self.token().kind {
            TokenKind::Number => Expression::Number(self.number(1)?),
            TokenKind::Quoted => self.quoted()?,
            _ if self.eat("true") || self.eat("false") => Expression::Truth(text == "true"),
            TokenKind::Word if !RESERVED.contains(&text) => {
                self.advance();
                if self.text() == "(" {
                    let arguments = self.bracketed(|p| p.separated(")", Self::argument))?;
                    Expression::Call(start, arguments)
                } else {
                    Expression::Name(start)
                }
            }
            _ if text == "[" => self.bracketed(Self::list)?,
            _ if text == "(" => {
                let inner = self.bracketed(Self::expression)?;
                self.expect(")")?;
                self.syntax.nodes[inner.index()].span = start.to(self.previous());
                return Ok(inner);
            }
            _ => {
                let help = (text == "not").then_some("write `(not …)` in parentheses here");
                return Err(self.expected("a value").maybe_help(help));
            }
        };
        Ok(self.node(expression, start))
    }

    /// Steps over an opening bracket, and reads what is inside.
    fn bracketed<T>(&mut self, inside: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let open = self.advance();
        self.brackets = deeper(self.brackets, open)?;
        let found = inside(self);
        self.brackets -= 1;
        found
    }

    fn list(&mut self) -> Checked<Expression> {
        if self.eat("]") {
            return Ok(Expression::List(Vec::new()));
        }
        let first = self.expression()?;
        if self.text() == "for" {
            let clauses = self.clauses()?;
            self.expect("]")?;
            return Ok(Expression::Comprehension(first, clauses));
        }
        if !self.eat(",") && self.text() != "]" {
            let help = (self.text() == "if").then_some("a choice is written `if C then A else B`");
            return Err(self.expected("`,`, `for` or `]`").maybe_help(help));
        }
        let mut items = self.separated("]", Self::expression)?;
        items.insert(0, first);
        Ok(Expression::List(items))
    }

    fn subscripts(&mut self, list: Id) -> Checked<Id> {
        let (start, mut subscripts) = (self.syntax[list].span, Vec::new());
        while self.text() == "[" {
            let subscript = self.bracketed(Self::subscript)?;
            self.expect("]")?;
            subscripts.push((subscript, start.to(self.previous())));
        }
        if subscripts.is_empty() {
            return Ok(list);
        }
        Ok(self.node(Expression::Access(list, subscripts), start))
    }

    fn subscript(&mut self) -> Checked<Subscript> {
        let at_dots = |parser: &Self| level(parser.text()) == Some(Level::Range);
        let from = (!at_dots(self)).then(|| self.tighter_than(Level::Range)).transpose()?;
        if let Some(index) = from.filter(|_| !at_dots(self)) {
            return Ok(Subscript::Index(index));
        }
        let inclusive = self.text() == "..=";
        self.advance();
        let has_end = inclusive || self.text() != "]";
        let to = has_end.then(|| self.tighter_than(Level::Range)).transpose()?;
        Ok(Subscript::Slice { from, to, inclusive })
    }

    fn number(&mut self, sign: i128) -> Checked<i64> {
        let (text, span) = (self.text(), self.advance());
        let (digits, radix) = match text.split_at_checked(2) {
            Some(("0x", digits)) => (digits, 16),
            Some(("0b", digits)) => (digits, 2),
            _ => (text, 10),
        };
        let digits = digits.replace('_', "");
        let (digits, zeros) = match digits.split_once(['e', 'E']) {
            Some(halves) if radix == 10 => halves,
            _ => (&*digits, "0"),
        };
        let is_numeral = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_digit(radix));
        if !is_numeral(digits) || !is_numeral(zeros) {
            let help = "a number is written `1000`, `1_000`, `1e3`, `0xff` or `0b101`, and a product `2 * n`";
            return Err(Diagnostic::new(span, format!("`{text}` is not a number")).help(help));
        }
        let scale = zeros.parse().ok().and_then(|zeros| 10i128.checked_pow(zeros));
        let number = i128::from_str_radix(digits, radix).ok().and_then(|n| n.checked_mul(scale?));
        number.and_then(|number| i64::try_from(sign * number).ok()).ok_or_else(|| {
            let help = format!("numbers run from {} to {}", i64::MIN, i64::MAX);
            Diagnostic::new(span, "this number does not fit in 64 bits").help(help)
        })
    }
}

fn deeper(depth: u32, place: Span) -> Checked<u32> {
    if depth < MAX_NESTING { Ok(depth + 1) } else { Err(Diagnostic::too_deep(place)) }
}
