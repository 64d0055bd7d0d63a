//! `turnwise play`.

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::arguments::GameArguments;
use super::console::Console;
use super::limits::Solving;
use super::output;
use crate::analysis::{Line, Match, Robot, Subject};
use crate::budget::{Lease, MeteredMap};
use crate::catalog::{Open, Task};
use crate::report::{self, Verdict};
use crate::show::Show;
use crate::solve::Solution;
use crate::{Amount, Error, ErrorKind, Kind, MoveOf, Player, Result, Winner, coins};

/// With a random player a repeat proves nothing, so a game is called a draw only after so many.
const RANDOM_REPEATS: u32 = 100;

/// Play it: a person or a strategy on each side
#[derive(Args)]
#[command(after_help = "At your turn, type a move, or hint, undo or quit.\n\nExamples:\n  \
                        turnwise play coins 6 5 2 7 3 5\n  \
                        turnwise play coins 6 5 2 7 3 5 --first parity --second perfect")]
pub(super) struct Play {
    /// Who moves first
    #[arg(long, value_enum, value_name = "PLAYER", default_value = "human")]
    first: Seat,
    /// Who moves second
    #[arg(long, value_enum, value_name = "PLAYER", default_value = "perfect")]
    second: Seat,
    /// Makes a random player's moves the same on every run
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    solving: Solving,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Seat {
    /// Reads moves from standard input
    Human,
    /// A best move, the same each time
    Perfect,
    /// The largest score now
    Greedy,
    /// Any legal move
    Random,
    /// All the odd places or all the even ones; for the first player of an even row of coins
    Parity,
}

#[derive(Serialize)]
struct Played<'a> {
    game: &'a str,
    /// None, if a person left before the end.
    winner: Option<Winner>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<[Amount; 2]>,
    line: &'a Line,
}

impl Play {
    pub(super) fn run(self) -> Result<()> {
        let (options, seats) = (self.solving.options(), [self.first, self.second]);
        let (request, has_person) =
            (self.game.request(&options.budget)?, seats.contains(&Seat::Human));
        if has_person && request.reads_standard_input() {
            return Err(Error::usage(
                "a human's moves come from standard input, so give the position after the game's \
                 name or with --file",
            ));
        }
        let given = request.read(&options.budget)?;
        let position = given.position();
        let mut session = Session {
            subject: position.subject(&options)?,
            seats,
            robots: [None, None],
            console: Console::new(has_person, self.json),
            is_silent: self.json && !has_person,
            json: self.json,
        };
        let mut random = self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        for player in [Player::First, Player::Second] {
            session.robots[player as usize] = match seats[player as usize] {
                Seat::Human => None,
                Seat::Perfect => Some(Robot::Perfect),
                Seat::Greedy => Some(Robot::Greedy),
                Seat::Random => Some(Robot::Random(random.fork())),
                Seat::Parity => Some(session.parity(player)?),
            };
        }
        position.solved(&options, session)
    }
}

struct Session<'a> {
    subject: Subject<'a>,
    seats: [Seat; 2],
    /// None, where a person sits.
    robots: [Option<Robot>; 2],
    console: Console,
    is_silent: bool,
    json: bool,
}

/// What a player does at a turn.
enum Turn<M> {
    Move(M),
    Undo,
    Leave,
}

impl Task for Session<'_> {
    type Output = ();

    fn run<G: Show>(mut self, solution: &dyn Solution<G>) -> Result<()> {
        let mut game = Match::new(solution.game(), solution.budget());
        if self.seats.contains(&Seat::Human) {
            game = game.with_undo();
        }
        let winner = self.play_on(&mut game, solution)?;
        let scores = game.scores()?.map(|totals| totals.map(|total| self.subject.unit.of(total)));
        match winner {
            Some(winner) => self.say(|| Verdict { winner, scores }.to_string())?,
            None => self.say(|| "The game was left unfinished.".into())?,
        }
        if !self.json {
            return Ok(());
        }
        let played = Played { game: self.subject.name, winner, scores, line: &game.line };
        output::write(|out| output::write_json(out, &played))
    }
}

impl Session<'_> {
    fn say(&self, text: impl FnOnce() -> String) -> Result<()> {
        if self.is_silent { Ok(()) } else { self.console.say(text()) }
    }

    fn parity(&self, player: Player) -> Result<Robot> {
        let Some(row) = self.subject.row.filter(|_| player == Player::First) else {
            return Err(Error::usage(
                "parity plays only as the first player of an even row of coins",
            ));
        };
        let plan = coins::parity(row)?;
        let [odd, even] = [plan.odd_sum, plan.even_sum].map(|sum| self.subject.unit.of(sum));
        let taken = if plan.takes_odd() { "odd" } else { "even" };
        self.say(|| {
            format!("The odd places sum to {odd} and the even to {even}: parity takes the {taken}.")
        })?;
        Ok(Robot::Mirror(plan.opening().name()))
    }

    /// Plays to the end, and returns who won; `None` if a person left first.
    fn play_on<G: Show>(
        &mut self,
        game: &mut Match<'_, G>,
        solution: &dyn Solution<G>,
    ) -> Result<Option<Winner>> {
        let (rules, budget) = (solution.game(), solution.budget());
        let (mut visits, mut visited) = (MeteredMap::new(budget), Lease::empty(budget));
        let most_visits = if self.seats.contains(&Seat::Random) { RANDOM_REPEATS } else { 1 };
        // A person can always leave.
        let may_loop = !self.seats.contains(&Seat::Human) && !self.subject.always_ends;
        let pacer = budget.pacer("moves", None);
        loop {
            if let Some(result) = game.result()? {
                return Ok(Some(self.subject.winner(Player::First, result)));
            }
            if may_loop {
                let moment = (game.position.clone(), game.mover);
                let count = visits.get(&moment).map_or(1, |count| count + 1);
                if count > most_visits {
                    return self.call_a_draw(game, solution).map(Some);
                }
                visited.grow(rules.owned_bytes(&game.position))?;
                visits.insert(moment, count)?;
            }
            pacer.tick(1)?;
            let turn = match &mut self.robots[game.mover as usize] {
                Some(robot) => robot.choose(game, solution)?.map_or(Turn::Leave, Turn::Move),
                None => self.ask(game, solution)?,
            };
            match turn {
                Turn::Move(choice) => self.make(game, choice, rules.kind())?,
                Turn::Undo => match game.undo(|player| self.robots[player as usize].is_none()) {
                    0 => self.console.say("There is no move to take back.")?,
                    count => {
                        let moves = crate::words::counted(count as u64, "move");
                        self.console.say(format_args!("Took back {moves}."))?;
                    }
                },
                Turn::Leave => return Ok(None),
            }
        }
    }

    fn call_a_draw<G: Show>(
        &self,
        game: &Match<'_, G>,
        solution: &dyn Solution<G>,
    ) -> Result<Winner> {
        if solution.game().kind() == Kind::Scored {
            // A scored game must not repeat, and the solver's refusal shows the cycle.
            solution.value(&game.position)?;
        }
        self.say(|| "This position keeps coming round, and endless play is a draw.".into())?;
        Ok(Winner::Draw)
    }

    fn make<G: Show>(&self, game: &mut Match<'_, G>, choice: MoveOf<G>, kind: Kind) -> Result<()> {
        let (player, score) = (game.mover, self.subject.unit.of(choice.score));
        let text = game.play(choice)?;
        self.say(|| match kind {
            Kind::Scored => format!("The {player} player plays {text}, for {score}."),
            _ => format!("The {player} player plays {text}."),
        })
    }

    fn ask<G: Show>(
        &mut self,
        game: &Match<'_, G>,
        solution: &dyn Solution<G>,
    ) -> Result<Turn<MoveOf<G>>> {
        let unit = self.subject.unit;
        let board = report::draw(solution.game(), &game.position, unit).join("\n  ");
        self.console.say(format_args!("\n  {board}\n"))?;
        if let Some([first, second]) = game.scores()? {
            let [first, second] = [unit.of(first), unit.of(second)];
            self.console.say(format_args!("The first player has {first}, the second {second}."))?;
        }
        self.console.say(format_args!("Moves: {}. Or hint, undo, quit.", game.legal_moves()?))?;
        while let Some(line) = self.console.ask(&format!("{}> ", game.mover))? {
            solution.budget().restart_clock();
            // A game's own move may be called `quit`, and then it comes first.
            let why_not = match game.read_move(&line) {
                Ok(choice) => return Ok(Turn::Move(choice)),
                Err(error) if error.kind() == ErrorKind::Input => error,
                Err(error) => return Err(error),
            };
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" => break,
                "undo" => return Ok(Turn::Undo),
                "hint" => self.console.say(self.hint(game, solution)?)?,
                _ => self.console.say(why_not)?,
            }
        }
        Ok(Turn::Leave)
    }

    fn hint<G: Show>(&self, game: &Match<'_, G>, solution: &dyn Solution<G>) -> Result<String> {
        let result = game.result_with(solution.value(&game.position)?);
        let fate = match self.subject.winner(Player::First, result) {
            Winner::Draw => "draw",
            winner if winner == game.mover.into() => "win",
            _ => "lose",
        };
        let by = result.margin().filter(|&margin| margin != 0);
        let by = by.map_or(String::new(), |by| format!(" by {}", self.subject.unit.of(by.abs())));
        let choice = solution.perfect_move(&game.position)?;
        let text = choice.map(|choice| solution.game().move_text(&game.position, &choice.label));
        Ok(format!("Try {}. With perfect play you {fate}{by}.", text.unwrap_or_default()))
    }
}
