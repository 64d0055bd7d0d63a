//! Stops a search that has come to where play never ends, long before it runs out of memory.

use turnwise_core::Result;
use turnwise_language::{Diagnostic, Extent, Interval, List, Move, Position, facts};

use crate::RuleGame;
use crate::bytecode::Field;

impl RuleGame {
    /// Only a position that the solver has asked about is a fault, since a game may well have endless
    /// lines that perfect play never needs. It looks ever less often as the `occasion` counts up.
    #[cold]
    pub(crate) fn check_play_ends(&self, position: Position, occasion: u64) -> Result<()> {
        let fields = || self.positions.read(position, usize::MAX);
        let Some(rule) = occasion.is_power_of_two().then(|| self.runaway_from(&fields())).flatten()
        else {
            return Ok(());
        };
        let message = "play may never end, so no ‹max_memory› is enough";
        let problem = Diagnostic::new(rule.name, message)
        .at_limit()
        .label(format!("from {}, this move can be played for ever", self.brief_text(position)))
        .help(
            "say when it is legal, as in `if k <= n`, or add an `end` that play cannot step past",
        );
        Err(self.rules.program().source.error(problem))
    }

    /// The move that never runs out, if these fields are enough to show one.
    pub(crate) fn runaway_from(&self, fields: &[(&Field, Vec<i64>)]) -> Option<&Move> {
        let program = self.rules.program();
        facts::runaway(program, |place| {
            let depth = program.globals[place].holds.depth;
            let constant = self.bytecode.constants.get(&place);
            let field = fields.iter().find(|(field, _)| field.place == Some(place));
            let numbers = match (field, depth) {
                (Some((_, numbers)), _) => &numbers[..],
                (None, 0) => std::slice::from_ref(constant?),
                (None, 1) if let List::Items(items) = self.workers.constants().list(*constant?) => {
                    items
                }
                _ => return None,
            };
            let len = Interval::only(numbers.len() as i64);
            let items = Interval::of(numbers.iter().copied());
            Some(if depth == 0 { Extent::Number(items) } else { Extent::List { len, items } })
        })
    }
}
