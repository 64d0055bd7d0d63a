//! The game and its position, from the arguments, a file or standard input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::{Args, CommandFactory, ValueHint};
use turnwise_analysis::Options;
use turnwise_catalog::{Entry, Position, Supplied, separate_inputs};
use turnwise_core::budget::Lease;
use turnwise_core::{Budget, Error, ErrorKind, Result};
use turnwise_input::{self as input, Format};
use turnwise_rules::Input;

use crate::limits::Solving;
use crate::{Verb, output};

const READING: &str = "Reading the position";

/// Keeps whatever starts like a negative number, such as `-3,` or `-$5`, from being taken for an
/// option: an option's value is joined to it, and anything else gets a space before it. What
/// follows `--` is left alone.
pub(crate) fn escape_negatives(mut arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_negative = |text: &&str| {
        let rest = text.strip_prefix('-');
        rest.is_some_and(|rest| rest.starts_with(|c: char| c != '-' && !c.is_ascii_alphabetic()))
    };
    let takes_value = |word: &OsString| {
        let name = word.to_str().and_then(|text| text.strip_prefix("--"));
        let Some((name, command)) = name.map(|name| (name, Verb::command())) else { return false };
        let mut options = command.get_subcommands().flat_map(clap::Command::get_arguments);
        options.any(|option| option.get_long() == Some(name) && option.get_action().takes_values())
    };
    let mut escaped = Vec::new();
    for argument in arguments.by_ref() {
        match (argument.to_str().filter(is_negative), escaped.last_mut()) {
            (Some(value), Some(option)) if takes_value(option) => option.push(format!("={value}")),
            (Some(text), _) => escaped.push(format!(" {text}").into()),
            (None, _) => escaped.push(argument),
        }
        if escaped.last().is_some_and(|last| last == "--") {
            break;
        }
    }
    escaped.extend(arguments);
    escaped
}

#[derive(Args)]
pub(crate) struct GameArguments {
    /// A game's name, such as coins, divisor or octal:0.16, or the path of a rule file
    #[arg(value_hint = ValueHint::FilePath)]
    game: String,
    /// The coins or heaps; for a rule file, name=value. Without them, standard input is read
    position: Vec<String>,
    /// Read the numbers from this file; - is standard input
    #[arg(long, value_name = "PATH", help_heading = READING)]
    file: Option<PathBuf>,
    /// The column of a CSV or TSV file to read
    #[arg(long, value_name = "NAME", help_heading = READING)]
    column: Option<String>,
    /// The first number counts the rest
    #[arg(long, help_heading = READING)]
    counted: bool,
    /// The first number is a value, even if it looks like a count
    #[arg(long, conflicts_with = "counted", help_heading = READING)]
    no_counted: bool,
}

// A game, its position, and how to solve it. Clap would take a doc comment for the help.
#[derive(Args)]
pub(crate) struct Setup {
    #[command(flatten)]
    pub(crate) game: GameArguments,
    #[command(flatten)]
    solving: Solving,
}

impl Setup {
    pub fn request(self) -> Result<(Request, Options)> {
        let options = self.solving.options();
        Ok((self.game.request(&options.budget)?, options))
    }
}

/// A game whose position is not yet read.
pub(crate) struct Request {
    pub(crate) entry: Entry,
    pub(crate) format: Format,
    pub(crate) inputs: Vec<(String, String)>,
    pub(crate) words: Vec<String>,
    pub(crate) file: Option<PathBuf>,
}

pub(crate) fn find_game(name: &str, budget: &Budget) -> Result<Entry> {
    Entry::find(unescaped(name), budget, |path| File::open(path))
}

/// The path of the game's rule file, unless it is built in or bundled.
pub(crate) fn rule_file(game: &str) -> Option<PathBuf> {
    Entry::named(game).is_err().then(|| unescaped(game).into())
}

/// Undoes [`escape_negatives`].
fn unescaped(name: &str) -> &str {
    name.strip_prefix(' ').filter(|rest| rest.starts_with('-')).unwrap_or(name)
}

impl GameArguments {
    /// The files that the command reads.
    pub fn files(&self) -> Vec<PathBuf> {
        rule_file(&self.game).into_iter().chain(self.file.clone()).collect()
    }

    pub fn request(self, budget: &Budget) -> Result<Request> {
        let Self { game, position, file, column, counted, no_counted } = self;
        let entry = find_game(&game, budget)?;
        let (mut inputs, mut words) = match entry.rules() {
            Some(rules) => separate_inputs(rules, position),
            None => (Vec::new(), position),
        };
        if file.is_some() && !words.is_empty() {
            let names = entry.unset().with_inputs(&inputs).numbers_beside_a_file(words.len());
            let both = || Error::usage("give the numbers as arguments or with --file, not both");
            inputs.extend(names.ok_or_else(both)?.into_iter().zip(words.drain(..)));
        }
        let mut format = entry.unset().with_inputs(&inputs).format();
        (format.counted, format.column) = ((counted || no_counted).then_some(counted), column);
        Ok(Request { entry, format, inputs, words, file })
    }
}

impl Request {
    /// The game with its named inputs, and no bare numbers.
    pub fn unset(&self) -> Position<'_> {
        self.entry.unset().with_inputs(&self.inputs)
    }

    pub fn reads_standard_input(&self) -> bool {
        match &self.file {
            Some(path) => path == Path::new("-"),
            None => self.words.is_empty() && self.unset().needs_numbers(),
        }
    }

    /// Hands the file or standard input to `read`, and names the file in its errors.
    pub fn read_stream<T>(
        &self,
        read: impl FnOnce(Box<dyn Read + Send>) -> Result<T>,
    ) -> Result<T> {
        let Some(path) = self.file.as_ref().filter(|&path| path != Path::new("-")) else {
            if self.file.is_none() && io::stdin().is_terminal() {
                let game = self.entry.name();
                return Err(Error::input(format!(
                    "{game} needs a position: give it after the game's name, with --file, or on \
                     standard input; `turnwise games {game}` shows an example"
                )));
            }
            return read(Box::new(io::stdin()));
        };
        let name = path.display();
        let file = File::open(path).map_err(|cause| Error::io(format!("read {name}"), cause))?;
        read(Box::new(file)).map_err(|error| match error.kind() {
            ErrorKind::Input | ErrorKind::Io => error.reworded(|why| format!("{name}: {why}")),
            _ => error,
        })
    }

    /// Reads the rest of the position, if there is any. The time limit starts afresh afterwards.
    pub fn read(self, budget: &Budget) -> Result<Loaded> {
        let supplied = if !self.words.is_empty() {
            self.unset().read_words(&self.trimmed_words(), &self.format, budget)?
        } else if self.file.is_some() || self.reads_standard_input() {
            let read = self.read_stream(|source| self.unset().read(source, &self.format, budget));
            read.map_err(|error| self.with_awaited_input(error))?
        } else {
            Supplied::default()
        };
        Loaded::new(self, supplied, budget)
    }

    /// Like [`Self::read`], for a verb that leaves a number unset and so never waits for one.
    pub fn read_if_given(self, budget: &Budget) -> Result<Loaded> {
        let numbers = match (self.words.is_empty(), &self.file) {
            (true, None) => return Loaded::new(self, Supplied::default(), budget),
            (true, _) => self.read_stream(|source| input::read(source, &self.format, budget))?,
            (false, _) => input::read_words(&self.trimmed_words(), &self.format, budget)?,
        };
        let supplied = self.unset().numbers_read(numbers);
        Loaded::new(self, supplied, budget)
    }

    fn trimmed_words(&self) -> Vec<&str> {
        self.words.iter().map(|word| word.trim()).collect()
    }

    /// Says which input of a rule file the unreadable numbers were for.
    fn with_awaited_input(&self, error: Error) -> Error {
        let (position, game) = (self.unset(), self.entry.name());
        let is_plain = self.entry.rules().is_some_and(|rules| !rules.constrains_inputs());
        let is_unnamed = |input: &&Input| !error.to_string().contains(&format!("`{}`", input.name));
        let awaited = position.awaited_input().filter(|_| error.kind() == ErrorKind::Input);
        let Some(input) = awaited.filter(|_| is_plain).filter(is_unnamed) else { return error };
        let (name, example) = (&input.name, input.example());
        error.reworded(|why| format!("{game} needs `{name}`, as in {example}\n{why}"))
    }
}

/// A game with its position read.
pub(crate) struct Loaded {
    pub(crate) request: Request,
    supplied: Supplied,
    _held: Lease,
}

impl Loaded {
    fn new(request: Request, supplied: Supplied, budget: &Budget) -> Result<Self> {
        supplied.notes.iter().for_each(output::note);
        budget.restart();
        Ok(Self { _held: budget.lease(supplied.bytes())?, request, supplied })
    }

    pub fn position(&self) -> Position<'_> {
        self.request.unset().with(&self.supplied)
    }
}
