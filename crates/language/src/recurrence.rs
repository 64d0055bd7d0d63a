//! The recurrence that a file's rules state, in the file's own words.

use turnwise_core::Player;
use turnwise_core::show::Lesson;

use crate::{Change, Clause, Global, Id, Move, Part, Program, Role, Verdict};

/// Writes the rules as one function of the fields.
pub struct Recurrence<'a> {
    pub program: &'a Program,
    /// `wins`, `result`, `margin`, `total` or `nim`.
    pub function: &'static str,
    pub fields: &'a [&'a str],
}

impl Recurrence<'_> {
    pub fn lines(&self, misere: bool) -> Vec<String> {
        let f = self.entry();
        let mut lines = Vec::new();
        for rule in &self.program.ends {
            let value = match rule.verdict {
                Verdict::Outcome(outcome) if self.function == "wins" => {
                    (outcome as i8 > 0).to_string()
                }
                Verdict::Winner(winner) if self.function == "wins" => {
                    format!("(true for the {winner} player only)")
                }
                Verdict::Outcome(outcome) => (outcome as i8).to_string(),
                Verdict::Winner(winner) => format!("(1 for the {winner} player, -1 for the other)"),
                Verdict::Score(score, None) => self.quote(score),
                Verdict::Score(own, Some(other)) => {
                    format!("({}) - ({})", self.quote(own), self.quote(other))
                }
            };
            lines.push(format!("{f} = {value} if {}", self.quote(rule.condition)));
        }
        let (best, stuck) = match self.function {
            "margin" => ("the greatest of", 0),
            "total" => match self.program.maximiser {
                Some(Player::First) => {
                    ("for player 1 the greatest, and for player 2 the least, of", 0)
                }
                _ => ("for player 1 the least, and for player 2 the greatest, of", 0),
            },
            "nim" => ("the least number from 0 up that is none of", 0),
            "wins" => ("whether any of these holds", 0),
            _ => ("the greatest of", if misere { 1 } else { -1 }),
        };
        let stuck = if self.function == "wins" { misere.to_string() } else { stuck.to_string() };
        if self.program.end_when_stuck().is_none() {
            lines.push(format!("{f} = {stuck} if there is no move"));
        }
        lines.push(format!("{f} = {best}"));
        lines.extend(self.options());
        lines
    }

    /// What the other names and signs in these `lines` stand for. `value_of` gives an input's value.
    pub fn names(
        &self,
        lines: &[String],
        value_of: &dyn Fn(usize) -> Option<String>,
    ) -> Vec<String> {
        const MOST: usize = 30;
        let program = self.program;
        let is_read = program
            .reads(program.rules_of_play(), |place| program.globals[place].role != Role::Helper);
        let define = |(place, global): (usize, &Global)| {
            let name = &global.name;
            match (global.role, global.value) {
                _ if !is_read[place] => None,
                (Role::Input, _) => Some(match value_of(place) {
                    Some(value) => format!("{name} = {value}, as given"),
                    None => format!("{name} is given"),
                }),
                (Role::Helper, Some(body)) if global.parameters.is_empty() => {
                    Some(format!("{name} = {}", program.quote(body)))
                }
                (Role::Helper, Some(body)) => {
                    let names =
                        Vec::from_iter(global.parameters.iter().map(|&id| program.name(id)));
                    Some(format!("{name}({}) = {}", names.join(", "), program.quote(body)))
                }
                _ => None,
            }
        };
        let globals = program.globals.iter().enumerate();
        let mut names = Vec::from_iter(globals.filter_map(define).take(MOST + 1));
        names.get_mut(MOST).into_iter().for_each(|last| *last = "… and more, in the rules".into());
        let text = lines.concat() + &names.concat();
        let signs = [
            ("player", "player is 1 or 2: whose turn it is"),
            ("stuck", "stuck is true when there is no legal move"),
            ("..", "a..b counts from a to b − 1, and a..=b from a to b"),
            (" xor ", Lesson::XOR),
        ];
        let used = signs.into_iter().filter(|(sign, _)| text.contains(sign));
        names.extend(used.map(|(_, meaning)| meaning.into()));
        names
    }

    /// One line for each family of moves.
    pub fn options(&self) -> Vec<String> {
        self.program.moves.iter().map(|rule| self.option(rule)).collect()
    }

    /// What one family of moves is worth, and when it may be played.
    fn option(&self, rule: &Move) -> String {
        let is_certain = |id: Id| self.program.constant(id) == Some(1);
        let turn = match rule.again {
            None => "3 - player",
            Some(again) if is_certain(again) => "player",
            Some(_) => "the next player",
        };
        let part = |part: &Part| match (self.after(part, turn), &part.clauses[..]) {
            (entry, []) => entry,
            (entry, clauses) => format!("xor([{entry}{}])", self.clauses(clauses)),
        };
        let parts: Vec<_> = rule.parts.iter().map(part).collect();
        let (after, score) = (parts.join(" xor "), rule.score.map(|score| self.quote(score)));
        // These operators, and `else`, would reach over the sign that follows.
        let is_loose =
            |score: &str| score.contains(['<', '>', '&', '|', '^']) || score.contains("else");
        let score = score.map(|score| if is_loose(&score) { format!("({score})") } else { score });
        let worth = match (score, rule.again) {
            _ if self.function == "nim" => after,
            (_, None) if self.function == "wins" => format!("not {after}"),
            (_, Some(again)) if self.function == "wins" => {
                format!("{after} == ({})", self.quote(again))
            }
            (score, _) if self.function == "total" => {
                score.map_or(String::new(), |score| score + " + ") + &after
            }
            (None, None) => format!("-{after}"),
            (Some(score), None) => format!("{score} - {after}"),
            (None, Some(again)) if is_certain(again) => after,
            (Some(score), Some(again)) if is_certain(again) => format!("{score} + {after}"),
            (score, Some(again)) => {
                let (score, again) = (score.as_deref().unwrap_or("0"), self.quote(again));
                format!("{score} ± {after} (+ when {again})")
            }
        };
        format!("  {}: {worth}{}", self.program.source.at(rule.name), self.clauses(&rule.clauses))
    }

    fn clauses(&self, clauses: &[Clause]) -> String {
        let name = |id| self.program.name(id);
        String::from_iter(clauses.iter().map(|&clause| match clause {
            Clause::For { name: id, list } => format!(" for {} in {}", name(id), self.quote(list)),
            Clause::Let { name: id, value } => format!(" let {} = {}", name(id), self.quote(value)),
            Clause::If(condition) => format!(" if {}", self.quote(condition)),
        }))
    }

    /// The function at any position.
    pub fn entry(&self) -> String {
        format!("{}({})", self.function, self.fields.join(", "))
    }

    /// The function at the position that a move leaves, with `turn` to move.
    fn after(&self, part: &Part, turn: &str) -> String {
        let Program { source, globals, needs_turn, .. } = self.program;
        let arguments = self.fields.iter().enumerate().map(|(place, &name)| {
            let own = part.updates.iter().find(|update| globals[update.state].name == name);
            match own.map(|update| &update.change) {
                _ if *needs_turn && place + 1 == self.fields.len() => turn.into(),
                None => name.into(),
                Some(Change::Whole(value)) => self.quote(*value),
                Some(Change::Items(items)) => items.iter().fold(name.into(), |text, item| {
                    format!("{text} with {} = {}", source.quote(item.2), self.quote(item.1))
                }),
            }
        });
        format!("{}({})", self.function, arguments.collect::<Vec<String>>().join(", "))
    }

    /// An expression's text, in parentheses if it would swallow what follows.
    fn quote(&self, id: Id) -> String {
        let text = self.program.quote(id);
        if text.starts_with("if ") { format!("({text})") } else { text }
    }
}
