//! A game written in code, given the same verbs as a named one.

use super::{Open, Options, Problem, Study, Task};
use crate::analysis::Subject;
use crate::show::Show;
use crate::solve::Goal;
use crate::{Error, Result};

/// Your own [`Game`](crate::Game), with the verbs of [`Problem`]. `impl Show for MyGame {}` is
/// all that it needs besides. If its moves split, give a [`Sum`](crate::solve::Sum) of it.
pub struct Custom<'a, G> {
    name: &'a str,
    game: &'a G,
    goal: Goal,
}

impl<'a, G: Show> Custom<'a, G> {
    /// `name` is what answers call it.
    pub fn new(name: &'a str, game: &'a G) -> Self {
        Self { name, game, goal: Goal::Result }
    }

    /// Says what to find out about each position, such as its nim-value.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }
}

impl<G: Show> Open for Custom<'_, G> {
    fn subject(&self, options: &Options) -> Result<Subject<'_>> {
        options.suit(self.name, self.game.kind())?;
        if options.misere {
            return Err(Error::usage("a game written in code says for itself who wins when stuck"));
        }
        Ok(Subject { name: self.name, ties: options.ties, ..Subject::default() })
    }

    fn solved<T: Task>(&self, options: &Options, task: T) -> Result<T::Output> {
        task.run(&options.solver(self.game, self.goal)?)
    }

    fn unsolved<S: Study>(&self, _: &Options, study: S) -> Result<S::Output> {
        study.run(self.game, &[self.game.start()], self.goal)
    }
}

impl<G: Show> Problem for Custom<'_, G> {}
