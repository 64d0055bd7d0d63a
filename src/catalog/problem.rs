//! The verbs, each written once for every game.
//!
//! A game's type is known only inside the catalog, so a verb is handed in as a [`Task`] or a
//! [`Study`], and is compiled for each game. No type is erased for each move.

use super::Options;
use crate::Result;
use crate::analysis::explain::{Detail, Explanation, Findings};
use crate::analysis::{Answer, PositionRow, PositionTable, Review, Subject, Wanted};
use crate::budget::Lease;
use crate::show::Show;
use crate::solve::{Goal, Reachable, Solution};

/// Work to do on a solved game. No move of that game splits: a [`Sum`](crate::solve::Sum) holds
/// the parts of one that would.
pub(crate) trait Task {
    type Output;

    fn run<G: Show>(self, solution: &dyn Solution<G>) -> Result<Self::Output>;
}

/// Work that runs the general solvers itself, on the game as its recurrence is written.
pub(crate) trait Study {
    type Output;

    /// Play starts from the sum of `parts`, which is just the game's start unless several heaps
    /// were given. Under normal play, moves may split. `goal` is what the game's answers report.
    fn run<G: Show>(self, game: &G, parts: &[G::Position], goal: Goal) -> Result<Self::Output>;
}

/// Opens a problem up to a verb.
pub(crate) trait Open {
    /// Every verb asks this first: it also refuses options that do not suit the game.
    fn subject(&self, options: &Options) -> Result<Subject<'_>>;

    fn solved<T: Task>(&self, options: &Options, task: T) -> Result<T::Output>;

    fn unsolved<S: Study>(&self, options: &Options, study: S) -> Result<S::Output>;

    /// What was given that a drawing of the position would leave out, as it is typed.
    fn given(&self) -> String {
        String::new()
    }

    /// The answer, if there is a way to it that needs no solved game.
    fn shortcut(&self, _options: &Options) -> Result<Option<Answer>> {
        Ok(None)
    }

    fn answer(&self, options: &Options, wanted: Wanted) -> Result<Answer> {
        match self.shortcut(options)? {
            Some(answer) => Ok(answer),
            None => self.solved(options, Answering(self.subject(options)?, wanted)),
        }
    }
}

/// A game with its position: a named one's [`Position`](super::Position), or a
/// [`Custom`](super::Custom) one. No other type can implement it.
#[expect(private_bounds, reason = "this seals the trait")]
pub trait Problem: Open {
    /// Who wins, by how much, and with which first moves?
    fn solve(&self, options: &Options) -> Result<Answer> {
        self.answer(options, if options.line { Wanted::Line } else { Wanted::BestMoves })
    }

    /// Why? The subproblem, the recurrence, the table, and top-down beside bottom-up. A large
    /// position gets a summary.
    fn explain(&self, options: &Options) -> Result<Explanation> {
        let subject = self.subject(options)?;
        let findings = self.unsolved(options, Watching(subject, options, Detail::Summary))?;
        self.solved(options, Explaining(subject, &findings))
    }

    /// The explanation as a web page that works offline, with a table to step through and a board
    /// to play on. A game of more than 6,000 positions or 30,000 moves is refused as a limit.
    fn page(&self, options: &Options) -> Result<String> {
        let subject = self.subject(options)?;
        let findings = self.unsolved(options, Watching(subject, options, Detail::Page))?;
        let explanation = self.solved(options, Explaining(subject, &findings))?;
        let given = self.given() + if options.misere { " (misère)" } else { "" };
        crate::report::page(
            &explanation,
            findings.whole_graph()?,
            &subject,
            &given,
            &options.budget,
        )
    }

    /// Where did this line of play go wrong? Commas, semicolons or line ends may separate moves
    /// within one text.
    fn review(&self, moves: &[impl AsRef<str>], options: &Options) -> Result<Review> {
        let moves = moves.iter().flat_map(|text| text.as_ref().split([',', ';', '\n']));
        let moves: Vec<&str> = moves.filter(|text| !text.trim().is_empty()).collect();
        self.solved(options, Reviewing(self.subject(options)?, &moves))
    }

    /// Shows every position that play can reach, with its value and best moves, keeping none.
    fn each_position(
        &self,
        options: &Options,
        mut visit: impl FnMut(PositionRow) -> Result<()>,
    ) -> Result<()> {
        let sum = self.unsolved(options, Listing(self.subject(options)?, options, &mut visit))?;
        sum.map_or(Ok(()), |listing| self.solved(options, listing))
    }

    /// What is the value of every position that play can reach?
    fn positions(&self, options: &Options) -> Result<PositionTable> {
        let (mut positions, mut kept) = (Vec::new(), Lease::empty(&options.budget));
        self.each_position(options, |row| kept.grow(row.bytes()).map(|()| positions.push(row)))?;
        Ok(PositionTable { game: self.subject(options)?.name.into(), positions })
    }
}

struct Answering<'a>(Subject<'a>, Wanted);

impl Task for Answering<'_> {
    type Output = Answer;

    fn run<G: Show>(self, solution: &dyn Solution<G>) -> Result<Answer> {
        Answer::of(solution, &self.0, self.1)
    }
}

struct Watching<'a>(Subject<'a>, &'a Options, Detail);

impl Study for Watching<'_> {
    type Output = Findings;

    fn run<G: Show>(self, game: &G, parts: &[G::Position], goal: Goal) -> Result<Findings> {
        let Self(subject, options, detail) = self;
        Findings::of(game, parts, goal, detail, subject.unit, &options.budget)
    }
}

struct Explaining<'a>(Subject<'a>, &'a Findings);

impl Task for Explaining<'_> {
    type Output = Explanation;

    fn run<G: Show>(self, solution: &dyn Solution<G>) -> Result<Explanation> {
        Explanation::of(solution, &self.0, self.1)
    }
}

struct Reviewing<'a>(Subject<'a>, &'a [&'a str]);

impl Task for Reviewing<'_> {
    type Output = Review;

    fn run<G: Show>(self, solution: &dyn Solution<G>) -> Result<Review> {
        Review::of(solution, &self.0, self.1)
    }
}

struct Listing<'a>(Subject<'a>, &'a Options, &'a mut dyn FnMut(PositionRow) -> Result<()>);

impl Study for Listing<'_> {
    /// A sum of several heaps is handed back, to be listed as a whole.
    type Output = Option<Self>;

    fn run<G: Show>(self, game: &G, parts: &[G::Position], goal: Goal) -> Result<Option<Self>> {
        if parts.len() != 1 {
            return Ok(Some(self));
        }
        let Self(subject, options, visit) = self;
        let reachable = Reachable::explore(game, parts, &options.budget)?;
        // Everything is solved first, so that a fault in the rules leaves no half of a table.
        let solved = options.solver(game, goal)?;
        solved.solve_all(reachable.positions())?;
        PositionRow::each(&solved, &reachable, &subject, visit).map(|()| None)
    }
}

impl Task for Listing<'_> {
    type Output = ();

    fn run<G: Show>(self, solution: &dyn Solution<G>) -> Result<()> {
        let (Self(subject, options, visit), game) = (self, solution.game());
        let reachable = Reachable::explore(game, &[game.start()], &options.budget)?;
        PositionRow::each(solution, &reachable, &subject, visit)
    }
}
