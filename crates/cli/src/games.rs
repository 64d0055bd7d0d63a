//! `turnwise games`.

use clap::{Args, ValueHint};
use comfy_table::{ColumnConstraint, ContentArrangement, Table, presets};
use serde::Serialize;
use turnwise_catalog::{About, Entry};
use turnwise_core::{Budget, Error, Result};

use crate::arguments::find_game;
use crate::output;

const WIDTH: u16 = 100;

/// Which games are there?
#[derive(Args)]
#[command(after_help = "Examples:\n  turnwise games\n  turnwise games chomp\n  \
                        turnwise games chomp --rules > my.game")]
pub(crate) struct Games {
    /// Show this game, or the rule file at this path, with its rules and an example
    #[arg(value_hint = ValueHint::FilePath)]
    name: Option<String>,
    /// Print only the rule file, to start your own from
    #[arg(long, requires = "name", conflicts_with = "json")]
    rules: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct GameList {
    games: Vec<About>,
}

impl Games {
    pub(crate) fn run(self) -> Result<()> {
        let Some(name) = &self.name else {
            let games = Entry::all()?.iter().map(Entry::about).collect();
            return match self.json {
                true => output::json(&GameList { games }),
                false => output::line(list(&games)),
            };
        };
        let about = find_game(name, &Budget::default())?.about();
        match (&about.rules, self.rules) {
            (Some(text), true) => output::text(text),
            (None, true) => Err(Error::usage(format!("{name} is built in, and has no rule file"))),
            _ if self.json => output::json(&about),
            _ => output::line(page(&about)),
        }
    }
}

fn list(games: &[About]) -> String {
    let section = |are_files: bool| {
        let games = games.iter().filter(|game| game.rules.is_some() == are_files);
        columns(games.map(|game| [game.name.as_str(), game.description.as_str()]))
    };
    format!(
        "Built in (subtract: takes any amounts, and octal: any code):\n{}\n\nRule files:\n{}\n\n\
         `turnwise games NAME` shows one, with its rules and an example.",
        section(false),
        section(true)
    )
}

fn page(about: &About) -> String {
    let facts = [
        ("Rules", Some(&about.description)),
        ("Position", Some(&about.position)),
        ("Example", Some(&about.example)),
        ("In a second", about.reach.as_ref()),
    ];
    let facts = facts.into_iter().filter_map(|(title, text)| Some([title, text?.as_str()]));
    let mut page =
        format!("{}\n{}", about.name, columns(facts.filter(|[_, text]| !text.is_empty())));
    // The comments at the top of a file have just been shown.
    let is_heading = |line: &&str| line.trim().is_empty() || line.trim().starts_with('#');
    if let Some(rules) = &about.rules {
        page.push('\n');
        rules.lines().skip_while(is_heading).for_each(|line| page += &format!("\n{line}"));
    }
    page
}

/// Two columns, of which the second wraps.
fn columns<'a>(rows: impl Iterator<Item = [&'a str; 2]>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_width(WIDTH).add_rows(rows);
    table.set_content_arrangement(ContentArrangement::Dynamic);
    table.set_constraints([ColumnConstraint::ContentWidth]);
    table.trim_fmt()
}
