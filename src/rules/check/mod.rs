//! Finds what every name means and the type of every expression, before anything is solved.

mod builtin;
mod expression;
mod types;

pub(super) use builtin::Builtin;
use rustc_hash::FxHashMap;
use types::Inference;
pub(super) use types::Type;

use super::Rules;
use super::source::{Checked, Diagnostic, Source, Span};
use super::syntax::{
    Declaration, EndRule, Expression, Id, MoveRule, Role, Statement, Syntax, Update, Verdict,
};
use crate::Kind;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// What the statement at this place declares.
    Global(usize),
    /// The parameter or `for` name that this node introduces.
    Local(Id),
    Builtin(Builtin),
    Player,
    Stuck,
}

/// What checking finds out.
#[derive(Debug)]
pub(super) struct Facts {
    /// For each node.
    types: Vec<Type>,
    meanings: Vec<Option<Meaning>>,
    /// For each statement: the type that it declares, and what it reads apart from its own names.
    pub declared: Vec<Type>,
    pub reads: Vec<Vec<Meaning>>,
    pub kind: Kind,
    /// Whether a position must say whose turn it is.
    pub needs_turn: bool,
}

impl Facts {
    pub fn type_of(&self, id: Id) -> Type {
        self.types[id.index()]
    }

    /// What a name or a call refers to.
    pub fn meaning(&self, id: Id) -> Option<Meaning> {
        self.meanings[id.index()]
    }
}

pub(super) fn check(source: &Source, syntax: &Syntax) -> Checked<Facts> {
    let functions = builtin::BUILTINS.map(|(name, builtin)| (name, Meaning::Builtin(builtin)));
    let values = [("player", Meaning::Player), ("stuck", Meaning::Stuck)];
    let mut checker = Checker {
        source,
        syntax,
        facts: Facts {
            types: vec![Type::NUMBER; syntax.nodes.len()],
            meanings: vec![None; syntax.nodes.len()],
            declared: vec![Type::NUMBER; syntax.statements.len()],
            reads: vec![Vec::new(); syntax.statements.len()],
            kind: Kind::Impartial,
            needs_turn: false,
        },
        inference: Inference::default(),
        names: functions.into_iter().chain(values).collect(),
        hidden: Vec::new(),
        place: 0,
        follows_play: vec![false; syntax.statements.len()],
        first_player: None,
    };
    for (place, statement) in syntax.statements.iter().enumerate() {
        checker.place = place;
        match statement {
            Statement::Declare(declaration) => checker.declaration(declaration),
            Statement::Move(rule) => checker.move_rule(rule),
            Statement::End(rule) => checker.end_rule(rule),
        }?;
    }
    checker.settle_types()?;
    checker.classify()?;
    Ok(checker.facts)
}

struct Checker<'a> {
    source: &'a Source,
    syntax: &'a Syntax,
    facts: Facts,
    inference: Inference,
    names: FxHashMap<&'a str, Meaning>,
    /// The local names in force, each with what it meant before.
    hidden: Vec<(&'a str, Option<Meaning>)>,
    /// The statement being checked.
    place: usize,
    /// For each statement, whether its value changes from position to position.
    follows_play: Vec<bool>,
    first_player: Option<Span>,
}

impl<'a> Checker<'a> {
    fn declaration(&mut self, declaration: &Declaration) -> Checked<()> {
        let &Declaration { role, name, brackets, ref parameters, value } = declaration;
        let text = self.source.at(name);
        if let Some(earlier) = self.names.get(text).and_then(|&known| self.declaration_of(known)) {
            let problem = Diagnostic::new(name, format!("`{text}` is declared twice"));
            return Err(problem.because(earlier.name, "first here"));
        }
        for &parameter in parameters.iter().flatten() {
            let open = self.inference.open();
            if let Some(Meaning::Local(_)) = self.bind(parameter, open) {
                let span = self.syntax[parameter].span;
                return Err(Diagnostic::new(span, "two parameters have this name"));
            }
        }
        let written = Type::NUMBER.nested(brackets);
        self.facts.declared[self.place] = match value {
            Some(value) if brackets == 0 => self.infer(value)?,
            Some(value) => self.expect(value, written).map(|()| written)?,
            None => written,
        };
        self.unbind_to(0);
        self.names.insert(text, Meaning::Global(self.place));

        let reads_play = self.facts.reads[self.place].iter().any(|&read| match read {
            Meaning::Global(place) => self.follows_play[place],
            _ => read == Meaning::Player,
        });
        self.follows_play[self.place] = reads_play || role == Role::State;
        if role == Role::Input && reads_play {
            return Err(Diagnostic::new(name, "an input's default cannot depend on the position"));
        }
        Ok(())
    }

    fn move_rule(&mut self, rule: &MoveRule) -> Checked<()> {
        self.clauses(&rule.clauses)?;
        for updates in &rule.parts {
            let mut seen = FxHashMap::default();
            for update in updates {
                let target = self.update(update)?;
                if let Some(earlier) = seen.insert(target, update)
                    && (earlier.index.is_none() || update.index.is_none())
                {
                    let problem = Diagnostic::new(update.place, "one move sets this twice");
                    let help = "every update sees the position before the move, so join the two";
                    return Err(problem.because(earlier.place, "first here").help(help));
                }
            }
        }
        rule.score.map(|score| self.expect(score, Type::NUMBER)).transpose()?;
        rule.again.map(|again| self.expect(again, Type::TRUTH)).transpose()?;
        self.unbind_to(0);
        Ok(())
    }

    /// Returns the place of the state that it sets.
    fn update(&mut self, update: &Update) -> Checked<usize> {
        let span = self.syntax[update.target].span;
        let meaning = self.look_up(update.target, span)?;
        let role = self.declaration_of(meaning).map(|declaration| declaration.role);
        let (Meaning::Global(place), Some(Role::State)) = (meaning, role) else {
            let message = format!("`{}` here is not part of the state", self.source.at(span));
            return Err(
                Diagnostic::new(span, message).help("a move sets only what `state` declares")
            );
        };
        let mut wanted = self.facts.declared[place];
        if let Some(index) = update.index {
            wanted = self.item_of(wanted, span)?;
            self.expect(index, Type::NUMBER)?;
        }
        self.expect(update.value, wanted)?;
        Ok(place)
    }

    fn end_rule(&mut self, rule: &EndRule) -> Checked<()> {
        if let Verdict::Score(score) = rule.verdict {
            self.expect(score, Type::NUMBER)?;
        }
        self.expect(rule.condition, Type::TRUTH)
    }

    /// Makes the checks that must wait until every type is known.
    fn settle_types(&mut self) -> Checked<()> {
        for (node, found) in self.syntax.nodes.iter().zip(&mut self.facts.types) {
            *found = self.inference.settle(*found);
            if found.depth > Rules::MAX_NESTING {
                return Err(Diagnostic::too_deep(node.span));
            }
            if matches!(node.expression, Expression::Arithmetic(..)) && *found == Type::TRUTH {
                let problem = Diagnostic::new(node.span, "truth values cannot be added");
                return Err(problem.help("write `if C then 1 else 0` to count one"));
            }
        }
        for (place, declaration) in self.syntax.declarations() {
            let found = self.inference.settle(self.facts.declared[place]);
            self.facts.declared[place] = found;
            let allowed = match declaration.role {
                Role::State if found.depth > 1 => {
                    "a state holds numbers, truth values and flat lists: keep a grid row after row"
                }
                Role::Input if found.depth > 2 || found.holds_truths() => {
                    "an input is a number, a list of numbers or a list of such lists"
                }
                _ => continue,
            };
            let message = format!("`{}` cannot be {found}", self.source.at(declaration.name));
            return Err(Diagnostic::new(declaration.name, message).help(allowed));
        }
        Ok(())
    }

    /// Finds how the game is won, and whether every statement suits that.
    fn classify(&mut self) -> Checked<()> {
        let syntax = self.syntax;
        if syntax.moves().next().is_none() && syntax.ends().next().is_none() {
            let help = "the smallest game is `state n`, then `move take if n > 0 -> n = n - 1`";
            return Err(Diagnostic::new(Span::default(), "this file has no `move`").help(help));
        }
        let is_score = |rule: &&EndRule| matches!(rule.verdict, Verdict::Score(_));
        let score = syntax.moves().find_map(|rule| rule.score).map(|score| syntax[score].span);
        let score = score.or(syntax.ends().find(is_score).map(|rule| rule.verdict_span));
        if let (Some(score), Some(end)) = (score, syntax.ends().find(|rule| !is_score(rule))) {
            return Err(Diagnostic::new(end.verdict_span, "a scored game is won only on points")
                .because(score, "this score makes the game a scored one")
                .help("write `end score EXPR if …`, which pays the player to move"));
        }

        let again = syntax.moves().find_map(|rule| rule.again).map(|again| syntax[again].span);
        let end = syntax.ends().next().map(|rule| rule.verdict_span);
        let partial = score.or(again).or(end).or(self.first_player);
        if let (Some(cause), Some(plus)) = (partial, syntax.moves().find_map(|rule| rule.plus)) {
            return Err(Diagnostic::new(plus, "only an impartial game can be split with `plus`")
                .because(cause, "this makes the game not impartial")
                .help(
                    "use no `score`, `again`, `player` or `end`; for misère play, give ‹misere›",
                ));
        }
        self.facts.kind = match (score, partial) {
            (Some(_), _) => Kind::Scored,
            (None, Some(_)) => Kind::Unscored,
            (None, None) => Kind::Impartial,
        };
        self.facts.needs_turn = self.first_player.is_some()
            || syntax.ends().any(|rule| matches!(rule.verdict, Verdict::Winner(_)));
        Ok(())
    }

    fn declaration_of(&self, meaning: Meaning) -> Option<&'a Declaration> {
        let Meaning::Global(place) = meaning else { return None };
        match &self.syntax.statements[place] {
            Statement::Declare(declaration) => Some(declaration),
            _ => None,
        }
    }

    /// Brings a local name into force, and returns what it hides.
    fn bind(&mut self, name: Id, found: Type) -> Option<Meaning> {
        let text = self.source.at(self.syntax[name].span);
        self.facts.types[name.index()] = found;
        let before = self.names.insert(text, Meaning::Local(name));
        self.hidden.push((text, before));
        before
    }

    fn unbind_to(&mut self, count: usize) {
        for (text, before) in self.hidden.drain(count..).rev() {
            match before {
                Some(meaning) => self.names.insert(text, meaning),
                None => self.names.remove(text),
            };
        }
    }
}
