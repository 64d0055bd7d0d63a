//! Figures as JSON for the scripts. `Figure` in `data.d.ts` is its type.

use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};
use turnwise_core::Unit;
use turnwise_core::show::{Coin, Figure};

use crate::solver::GameInfo;

/// Writes figures, and keeps just one copy of each list of values that positions share.
pub struct FigureWriter {
    unit: Unit,
    /// A row of coins counts its places as its recurrence does, and other games as their moves do.
    first_place: u8,
    numbers: FxHashMap<Vec<i64>, usize>,
    lists: Vec<Vec<String>>,
}

impl FigureWriter {
    pub fn new(info: &GameInfo) -> Self {
        let first_place = info.row.is_none().into();
        Self { unit: info.unit, first_place, numbers: FxHashMap::default(), lists: Vec::new() }
    }

    /// With no figures, the position's `text` stands in.
    pub fn draw(&mut self, figures: &[Figure], text: &str) -> Json {
        match figures {
            [] => json!([{ "kind": "text", "text": text }]),
            _ => figures.iter().map(|figure| self.figure(figure, text)).collect(),
        }
    }

    pub fn into_lists(self) -> Vec<Vec<String>> {
        self.lists
    }

    fn figure(&mut self, figure: &Figure, text: &str) -> Json {
        let list = |name: &str, numbers: &[i64]| {
            let values = Vec::from_iter(numbers.iter().map(i64::to_string));
            json!({ "kind": "list", "name": name, "values": values })
        };
        match figure {
            Figure::Row(row) => self.coins("row", row),
            Figure::Ring(ring) => self.coins("ring", ring),
            Figure::Board(squares) => json!({ "kind": "board", "squares": squares }),
            Figure::Heap(size) => json!({ "kind": "heap", "size": size.to_string() }),
            Figure::Number(name, number) => list(name, &[*number]),
            Figure::List(name, numbers) => list(name, numbers),
            Figure::Marked(name, numbers, marks) => {
                let marks = Vec::from_iter(marks.iter().map(|one| (&one.name, one.at.to_string())));
                let list = self.number_of(numbers.clone());
                json!({ "kind": "marked", "name": name, "list": list, "marks": marks })
            }
            _ => json!({ "kind": "text", "text": text }),
        }
    }

    fn coins(&mut self, kind: &str, coins: &[Coin]) -> Json {
        let taken: String = coins.iter().map(|coin| if coin.taken { '1' } else { '0' }).collect();
        let list = self.number_of(coins.iter().map(|coin| coin.value).collect());
        json!({ "kind": kind, "list": list, "taken": taken, "firstPlace": self.first_place })
    }

    fn number_of(&mut self, values: Vec<i64>) -> usize {
        *self.numbers.entry(values).or_insert_with_key(|values| {
            self.lists.push(values.iter().map(|&value| self.unit.of(value).to_string()).collect());
            self.lists.len() - 1
        })
    }
}
