//! `turnwise games`.

use std::collections::BTreeMap;

use clap::{Args, ValueHint};
use comfy_table::{ColumnConstraint, ContentArrangement, Table, presets};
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

impl Games {
    pub fn run(self) -> Result<()> {
        let Some(name) = &self.name else {
            let games = Vec::from_iter(Entry::all()?.iter().map(Entry::about));
            let object = BTreeMap::from([("games", &games)]);
            return if self.json { output::json(&object) } else { output::line(list(&games)) };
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
    let [built_in, files] = [false, true].map(|are_files| {
        let games = games.iter().filter(|game| game.rules.is_some() == are_files);
        columns(games.map(|game| [game.name.as_str(), game.description.as_str()]))
    });
    format!(
        "Built in (subtract: takes any amounts, and octal: any code):\n{built_in}\n\n\
         Rule files:\n{files}\n\n`turnwise games NAME` shows one, with its rules and an example."
    )
}

fn page(about: &About) -> String {
    let About { name, description, position, example, reach, .. } = about;
    let facts = [["Rules", description], ["Position", position], ["Example", example]];
    let facts = facts.into_iter().chain(reach.as_deref().map(|reach| ["In a second", reach]));
    let mut page = format!("{name}\n{}", columns(facts.filter(|[_, text]| !text.is_empty())));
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
