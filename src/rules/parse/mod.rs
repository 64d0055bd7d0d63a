//! Reads a rule file into [`Syntax`], by recursive descent.
//!
//! ```text
//! statement  = ("input" | "state") variable ("," variable)*
//!            | "let" NAME ("(" NAME,* ")")? "=" expression
//!            | "move" WORD clause* "->" updates ("plus" updates)*
//!                  ("score" expression)? ("again" ("if" expression)?)?
//!            | "end" verdict "if" expression
//! variable   = NAME ("[" "]")* ("=" expression)?
//! clause     = "for" NAME "in" expression | "if" expression
//! updates    = (NAME ("[" expression "]")? "=" expression),*
//! verdict    = "win" | "lose" | "draw" | "first" | "second" | "score" expression
//!
//! expression = operand (OPERATOR operand)*
//! operand    = ("not" | "-") operand
//!            | "if" expression "then" expression "else" expression
//!            | atom ("[" (expression | expression? (".." | "..=") expression?) "]")*
//! atom       = NUMBER | "true" | "false" | NAME | NAME "(" expression,* ")" | "(" expression ")"
//!            | "[" expression,* "]" | "[" expression clause+ "]"
//! ```

mod expression;
mod tokens;

use tokens::{Token, TokenKind};

use super::source::{Checked, Diagnostic, Source, Span, suggestion};
use super::syntax::{
    Clause, Declaration, EndRule, Expression, Id, MoveRule, Node, Role, Statement, Syntax, Update,
    Verdict,
};
use crate::{Outcome, Player};

/// The words that cannot be names. A new one would break someone's file, so there never is one:
/// every other word of the language is known by where it stands.
const RESERVED: [&str; 10] =
    ["and", "else", "false", "for", "if", "in", "not", "or", "then", "true"];

const STATEMENTS: [&str; 5] = ["input", "let", "state", "move", "end"];

const VERDICTS: [(&str, Verdict); 5] = [
    ("win", Verdict::Outcome(Outcome::Win)),
    ("lose", Verdict::Outcome(Outcome::Loss)),
    ("draw", Verdict::Outcome(Outcome::Draw)),
    ("first", Verdict::Winner(Player::First)),
    ("second", Verdict::Winner(Player::Second)),
];

pub(super) fn parse(source: &Source) -> Checked<Syntax> {
    let tokens = tokens::tokens(&source.text)?;
    let mut parser =
        Parser { source, tokens, next: 0, syntax: Syntax::default(), brackets: 0, prefixes: 0 };
    while parser.next < parser.tokens.len() {
        parser.statement()?;
        if parser.token().kind != TokenKind::Break {
            return Err(parser.expected("the end of the statement"));
        }
        parser.next += 1;
    }
    Ok(parser.syntax)
}

struct Parser<'a> {
    source: &'a Source,
    tokens: Vec<Token>,
    /// Only [`parse`] steps over a break, so within a statement there is always a next token.
    next: usize,
    syntax: Syntax,
    /// How many brackets are open.
    brackets: u32,
    /// How many of `if`, `not` and `-` are waiting for their operand.
    prefixes: u32,
}

impl<'a> Parser<'a> {
    fn statement(&mut self) -> Checked<()> {
        let statement = if self.eat("input") {
            return self.variables(Role::Input);
        } else if self.eat("state") {
            return self.variables(Role::State);
        } else if self.eat("let") {
            Statement::Declare(self.helper()?)
        } else if self.eat("move") {
            Statement::Move(self.move_rule()?)
        } else if self.eat("end") {
            Statement::End(self.end_rule()?)
        } else {
            let problem = self.expected("`input`, `let`, `state`, `move` or `end`");
            let indent =
                (self.next > 0).then(|| "to continue the line above, indent this one".into());
            return Err(problem.maybe_help(suggestion(self.text(), STATEMENTS).or(indent)));
        };
        self.syntax.statements.push(statement);
        Ok(())
    }

    fn variables(&mut self, role: Role) -> Checked<()> {
        loop {
            let (name, mut brackets) = (self.name()?, 0);
            while self.eat("[") {
                self.expect("]")?;
                brackets += 1;
            }
            let value = self.eat("=").then(|| self.expression()).transpose()?;
            let declaration = Declaration { role, name, brackets, parameters: None, value };
            self.syntax.statements.push(Statement::Declare(declaration));
            if !self.eat(",") {
                return self.no_missing_comma(self.token().kind == TokenKind::Word);
            }
        }
    }

    fn helper(&mut self) -> Checked<Declaration> {
        let name = self.name()?;
        let parameters = self.eat("(").then(|| self.separated(")", Self::name_node)).transpose()?;
        self.expect("=")?;
        let value = Some(self.expression()?);
        Ok(Declaration { role: Role::Helper, name, brackets: 0, parameters, value })
    }

    fn move_rule(&mut self) -> Checked<MoveRule> {
        if self.token().kind != TokenKind::Word || matches!(self.text(), "for" | "if") {
            return Err(self.expected("the move's name").help("as in `move take if n > 0 -> …`"));
        }
        let name = self.advance();
        let clauses = self.clauses()?;
        if !self.eat("->") {
            return Err(self.expected("`for`, `if` or `->`"));
        }
        let (mut parts, mut plus) = (vec![self.updates()?], None);
        while self.text() == "plus" {
            plus = Some(self.advance());
            parts.push(self.updates()?);
        }
        let score = self.eat("score").then(|| self.expression()).transpose()?;
        let again = match self.eat("again") {
            false => None,
            true if self.eat("if") => Some(self.expression()?),
            true => Some(self.node(Expression::Truth(true), self.previous())),
        };
        if self.token().kind == TokenKind::Word {
            let order = "a move is written `move NAME CLAUSES -> UPDATES score … again if …`";
            let near = suggestion(self.text(), ["plus", "score", "again"]);
            let near = near.filter(|_| !matches!(self.text(), "plus" | "score" | "again"));
            return Err(self.expected("the end of the move").help(near.unwrap_or(order.into())));
        }
        Ok(MoveRule { name, clauses, parts, plus, score, again })
    }

    fn clauses(&mut self) -> Checked<Vec<Clause>> {
        let mut clauses = Vec::new();
        loop {
            if self.eat("for") {
                let name = self.name_node()?;
                self.expect("in")?;
                clauses.push(Clause::For { name, list: self.expression()? });
            } else if self.eat("if") {
                clauses.push(Clause::If(self.expression()?));
            } else {
                return Ok(clauses);
            }
        }
    }

    fn updates(&mut self) -> Checked<Vec<Update>> {
        let mut updates = Vec::new();
        let is_keyword = matches!(self.text(), "plus" | "score" | "again") && !self.at_update();
        if is_keyword || self.token().kind == TokenKind::Break {
            return Ok(updates);
        }
        loop {
            let target = self.name_node()?;
            let mut index = None;
            if self.eat("[") {
                index = Some(self.expression()?);
                self.expect("]")?;
            }
            let place = self.syntax[target].span.to(self.previous());
            if !self.eat("=") {
                return Err(self.expected("`=`").help("an update is written `n = n - 1`"));
            }
            updates.push(Update { target, index, value: self.expression()?, place });
            if !self.eat(",") {
                return self.no_missing_comma(self.at_update()).map(|()| updates);
            }
        }
    }

    /// Whether `NAME =` or `NAME[…] =` comes next, which tells a state called `score` from the word.
    fn at_update(&self) -> bool {
        let mut open = 0;
        let rest = self.tokens[self.next..].iter().take_while(|t| t.kind != TokenKind::Break);
        let after_name = rest.skip(1).map(|token| self.source.at(token.span)).find(|&text| {
            let outside = open == 0 && text != "[";
            open += i32::from(text == "[") - i32::from(text == "]");
            outside
        });
        self.token().kind == TokenKind::Word && after_name == Some("=")
    }

    fn no_missing_comma(&self, another_follows: bool) -> Checked<()> {
        if another_follows { Err(self.expected("`,`")) } else { Ok(()) }
    }

    fn end_rule(&mut self) -> Checked<EndRule> {
        let start = self.token().span;
        let verdict = if self.eat("score") {
            Verdict::Score(self.expression()?)
        } else if let Some(&(_, verdict)) = VERDICTS.iter().find(|(word, _)| self.eat(word)) {
            verdict
        } else {
            let near = suggestion(self.text(), VERDICTS.iter().map(|v| v.0).chain(["score"]));
            let problem = self.expected("`win`, `lose`, `draw`, `first`, `second` or `score`");
            return Err(problem.maybe_help(near));
        };
        let verdict_span = start.to(self.previous());
        self.expect("if")?;
        Ok(EndRule { verdict, verdict_span, condition: self.expression()? })
    }

    /// Items with commas between them, and perhaps after the last, up to a closing bracket.
    fn separated(&mut self, close: &str, item: fn(&mut Self) -> Checked<Id>) -> Checked<Vec<Id>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && self.text() != close {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn name(&mut self) -> Checked<Span> {
        if RESERVED.contains(&self.text()) {
            let help = format!("`{}` is a reserved word", self.text());
            return Err(self.expected("a name").help(help));
        }
        if self.token().kind != TokenKind::Word {
            return Err(self.expected("a name"));
        }
        Ok(self.advance())
    }

    fn name_node(&mut self) -> Checked<Id> {
        let name = self.name()?;
        Ok(self.node(Expression::Name(name), name))
    }

    /// Adds an expression that runs from `start` to the last token read.
    fn node(&mut self, expression: Expression, start: Span) -> Id {
        self.syntax.nodes.push(Node { expression, span: start.to(self.previous()) });
        Id(self.syntax.nodes.len() as u32 - 1)
    }

    fn token(&self) -> Token {
        self.tokens[self.next]
    }

    fn text(&self) -> &'a str {
        self.source.at(self.token().span)
    }

    fn previous(&self) -> Span {
        self.tokens[self.next - 1].span
    }

    fn advance(&mut self) -> Span {
        self.next += 1;
        self.previous()
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.text() == text;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Checked<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    #[cold]
    fn expected(&self, what: &str) -> Diagnostic {
        let Token { kind, span } = self.token();
        let found = match kind {
            TokenKind::Break => "the end of the line".into(),
            _ => format!("`{}`", self.text()),
        };
        let opens_line = || {
            let before = self.source.at(Span { start: 0, end: span.start });
            before.trim_end_matches([' ', '\t']).ends_with('\n')
        };
        Diagnostic::new(span, format!("expected {what}, found {found}")).maybe_help(
            match self.text() {
                "=" => Some("to compare two values, write `==`"),
                "else" => Some("a choice is written `if C then A else B`"),
                word if STATEMENTS.contains(&word) && opens_line() => Some(
                    "an indented line continues the one above; a new statement is not indented",
                ),
                _ => None,
            },
        )
    }
}
