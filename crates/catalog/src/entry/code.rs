//! A game as a program that solves it.

use turnwise_analysis::Field;
use turnwise_codegen as code;
use turnwise_codegen::Language;
use turnwise_core::{Error, Kind, Result};
use turnwise_rules::{Query, Rules};

use crate::entry::Family;
use crate::methods::boards::Board;
use crate::methods::print::check_options_suit_print;
use crate::{Entry, Method, Options};

/// What a program that [`Entry::code`] writes is to read and print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CodePlan {
    /// The language that it is in.
    pub language: Language,
    /// What it prints. With `None` it is the file's `print`, or else the margin, the total or whether
    /// the first player wins.
    pub answer: Option<Field>,
    /// Whether a list that states no length has one before it.
    pub counted: bool,
    /// Whether the input holds several positions, after their number.
    pub cases: bool,
}

impl CodePlan {
    /// For one position, with the usual answer.
    pub fn new(language: Language) -> Self {
        Self { language, answer: None, counted: false, cases: false }
    }
}

impl Entry {
    /// One whole program that solves this game, by the options' method or else by both.
    ///
    /// ```
    /// # mod turnwise { pub use turnwise_core::*; pub mod catalog { pub use {turnwise_analysis::*, turnwise_catalog::*, turnwise_codegen::Language}; } }
    /// use turnwise::catalog::{CodePlan, Entry, Language, Options};
    ///
    /// let code = Entry::named("divisor")?.code(&CodePlan::new(Language::Python), &Options::default())?;
    /// assert!(code.contains("def game_topdown(n: int) -> bool:"));
    /// # Ok::<(), turnwise::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The plan or an option does not suit the game, or no such program can be written; it says why.
    pub fn code(&self, plan: &CodePlan, options: &Options) -> Result<String> {
        let ties = self.unset().info(options)?.ties;
        let rules = match &self.family {
            Family::Rules(rules) => rules.clone(),
            Family::Board(Board::Termites) => {
                let why = "no program can be written for termites: it has no plain recurrence";
                return Err(Error::usage(why));
            }
            _ => Rules::parse(&self.name, &self.rule_text())?,
        };
        let field = plan.answer.or((!rules.prints()).then_some(match rules.kind() {
            Kind::Scored => Field::Margin,
            Kind::Total => Field::Total,
            _ => Field::Wins,
        }));
        match field {
            Some(field) => field.suit(&self.name, rules.kind(), options.misere)?,
            None => check_options_suit_print(&rules, options)?,
        }
        if options.method == Method::AlphaBeta {
            return Err(Error::usage("a program is top-down or bottom-up, or has both"));
        }
        let plan = code::Plan {
            language: plan.language,
            methods: [options.method != Method::BottomUp, options.method != Method::TopDown],
            answer: field.map(|field| match field {
                Field::Margin => Query::Margin,
                Field::Score => Query::Score,
                Field::Wins => Query::Wins,
                Field::NimValue => Query::Nim,
                Field::Total => Query::Total,
                _ => Query::Result,
            }),
            names_winner: field == Some(Field::Winner),
            ties,
            misere: options.misere,
            counted: plan.counted,
            cases: plan.cases,
        };
        code::write(rules.program(), &plan)
    }
}
