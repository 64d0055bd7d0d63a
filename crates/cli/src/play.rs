//! `turnwise play`.

use clap::Args;
use serde::Serialize;
use turnwise_analysis::report::{self, Headline};
use turnwise_analysis::{Event, Line, Match, Seat, Session, Solver};
use turnwise_core::words::counted;
use turnwise_core::{Amount, Error, ErrorKind, Kind, Player, Result, Total, Value, Winner};

use crate::arguments::Setup;
use crate::choices::Choice;
use crate::console::Console;
use crate::output;

/// Play it: a person or a strategy on each side
#[derive(Args)]
#[command(after_help = "At your turn, type a move, or hint, undo or quit.\n\nExamples:\n  \
                        turnwise play coins 6 5 2 7 3 5\n  \
                        turnwise play coins 6 5 2 7 3 5 --first parity --second perfect")]
pub(crate) struct Play {
    /// Who moves first
    #[arg(long, value_parser = Seat::parser(), value_name = "PLAYER", default_value = "human")]
    first: Seat,
    /// Who moves second
    #[arg(long, value_parser = Seat::parser(), value_name = "PLAYER", default_value = "perfect")]
    second: Seat,
    /// Makes a random player's moves the same on every run
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Serialize)]
struct Played<'a> {
    game: &'a str,
    /// None, if a person left before the end, and in a game of one total.
    winner: Option<Winner>,
    #[serde(flatten)]
    total: Option<Total>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<[Amount; 2]>,
    line: &'a Line,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let ((request, options), seats) = (self.setup.request()?, [self.first, self.second]);
        let has_person = seats.contains(&Seat::Human);
        if has_person && request.reads_standard_input() {
            return Err(Error::usage(
                "a human's moves come from standard input, so give the position after the game's \
                 name or with --file",
            ));
        }
        let given = request.read(&options.budget)?;
        let solver = given.position().lend_solver(&options)?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let mut session = Session::new(&solver, seats, seed)?;
        let mut console = Console::new(has_person, self.json);
        let parity_sums = solver.info.row.and_then(|row| row.parity_sums);
        if let Some([odd, even]) = parity_sums.filter(|_| self.first == Seat::Parity) {
            let taken = if odd >= even { "odd" } else { "even" };
            let [odd, even] = [odd, even].map(|sum| solver.unit().of(sum));
            console.say(format_args!(
                "The odd places sum to {odd} and the even to {even}: parity takes the {taken}."
            ))?;
        }
        let (result, scores) = if seats == [Seat::Perfect; 2] && solver.info.always_ends {
            let result = session.play_perfectly(|player, text, score| {
                console.say(announcement(&solver, player, text, score.into()))
            });
            (Some(result?), solver.backend().scores()?)
        } else {
            (play_on(&mut session, &mut console)?, session.game.scores()?)
        };
        let scores = scores.map(|totals| totals.map(|total| solver.unit().of(total)));
        let total = result.and_then(Value::total);
        match result.map(|result| solver.info.winner(result)) {
            Some(winner) => console.say(Headline { winner, scores, total })?,
            None => console.say("The game was left unfinished.")?,
        }
        let winner = result.and_then(|result| solver.info.any_winner(result));
        let played = Played { game: solver.name(), winner, total, scores, line: &session.line };
        if self.json { output::json(&played) } else { Ok(()) }
    }
}

/// Plays to the end, and returns the result; `None` if a person left first.
fn play_on(session: &mut Session<'_>, console: &mut Console) -> Result<Option<Value>> {
    let solver = session.game.solver;
    loop {
        let event = session.step()?;
        match if let Event::Waiting = event { ask(session, console)? } else { Some(event) } {
            Some(Event::Played(player, choice, score)) => {
                console.say(announcement(solver, player, &choice.label, score))?;
            }
            Some(Event::Waiting) => {}
            Some(Event::Over(result)) => return Ok(Some(result)),
            Some(Event::Endless) => break,
            None => return Ok(None),
        }
    }
    let verdict = if solver.kind() == Kind::Total { "" } else { ", and endless play is a draw" };
    console.say(format_args!("This position keeps coming round{verdict}."))?;
    Ok(Some(session.game.endless()))
}

fn announcement(solver: &Solver<'_>, player: Player, text: &str, score: i128) -> String {
    let played = format!("The {player} player plays {text}");
    match solver.kind() {
        Kind::Scored | Kind::Total => format!("{played}, for {}.", solver.unit().of(score)),
        _ => played + ".",
    }
}

/// A person's turn. `None`, if they leave.
fn ask(session: &mut Session<'_>, console: &mut Console) -> Result<Option<Event>> {
    let game = session.game.clone();
    let Match { solver, position, mover, .. } = &game;
    console.say(format_args!("\n  {}\n", report::draw(solver, position, *mover)?.join("\n  ")))?;
    if let Some(totals) = game.scores()? {
        let [first, second] = totals.map(|total| solver.unit().of(total));
        console.say(format_args!("The first player has {first}, the second {second}."))?;
    } else if let Some(total) = game.stopped_at(Value::Margin(0))?.total() {
        let aim = if solver.backend().maximises(position)? { "large" } else { "small" };
        console.say(format_args!("The total so far is {total}, and you want it {aim}."))?;
    }
    console.say(format_args!("Moves: {}. Or hint, undo, quit.", solver.first_moves(position)?))?;
    while let Some(line) = console.ask(&format!("{mover}> "))? {
        solver.budget().restart();
        // A game's own move may be called `quit`, and then it comes first.
        let why_not = match solver.play(position, &line) {
            Ok(choice) => return session.play(choice).map(Some),
            Err(error) if error.kind() == ErrorKind::Input => error,
            Err(error) => return Err(error),
        };
        match line.trim().to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => break,
            "undo" => {
                match session.undo() as u64 {
                    0 => console.say("There is no move to take back.")?,
                    count => console.say(format_args!("Took back {}.", counted(count, "move")))?,
                }
                return Ok(Some(Event::Waiting));
            }
            "hint" => console.say(hint(&game)?)?,
            _ => console.say(why_not)?,
        }
    }
    Ok(None)
}

fn hint(game: &Match<'_>) -> Result<String> {
    let (solver, result) = (game.solver, game.forecast()?);
    let fate = match solver.info.winner(result) {
        Winner::Draw => "draw",
        winner if winner == game.mover.into() => "win",
        _ => "lose",
    };
    let by = result.margin().filter(|&margin| margin != 0);
    let by = by.map_or(String::new(), |by| format!(" by {}", solver.unit().of(by.abs())));
    let text = solver.perfect_move(&game.position)?.map(|choice| choice.label);
    let total = result.total().map(|total| format!("the total is {total}"));
    let end = total.unwrap_or(format!("you {fate}{by}"));
    Ok(format!("Try {}. With perfect play {end}.", text.unwrap_or_default()))
}
