//! Any text is refused with a message or is a game, on which top-down and bottom-up agree.
//!
//! `cargo +nightly fuzz run rule_file fuzz/corpus/rule_file games` starts from the bundled files.
#![no_main]

use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use turnwise::rules::{InputValue, Rules, Shape};
use turnwise::show::Show;
use turnwise::solve::{self, Goal, Solution};
use turnwise::{Budget, Game};

fuzz_target!(|text: &str| {
    let Ok(rules) = Rules::parse("fuzz.game", text) else { return };
    let inputs = rules.inputs().iter().filter(|input| input.default.is_none()).map(|input| {
        let value = match input.shape {
            Shape::Number => InputValue::Number(2),
            Shape::List => vec![1, 0, 2].into(),
            _ => vec![vec![1], vec![0, 2], vec![1, 1]].into(),
        };
        (input.name.as_str(), value)
    });
    let budget = Budget::default().with_memory(1 << 18).with_timeout(Duration::from_millis(20));
    let Ok(game) = rules.game(&inputs.collect::<Vec<_>>(), &budget) else { return };
    let start = game.start();
    std::hint::black_box((game.lesson(), game.position_text(&start), game.drawing(&start)));

    let answers = [solve::top_down, solve::bottom_up].map(|method| {
        let solved = method(&game, Goal::Result, &budget).ok()?;
        let best = solved.best_moves(&start).ok()?.labels;
        let best: Vec<_> = best.iter().map(|label| game.move_text(&start, label)).collect();
        Some((solved.value(&start).ok()?.outcome(), solved.scores().ok()?, best))
    });
    if let [Some(top_down), Some(bottom_up)] = answers {
        assert_eq!(top_down, bottom_up);
    }
});
