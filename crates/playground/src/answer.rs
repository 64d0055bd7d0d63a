//! The answer as the command words it, and a best line as drawings.

use serde_json::{Value as Json, json};
use turnwise_analysis as analysis;
use turnwise_analysis::report::FigureWriter;
use turnwise_analysis::{Match, Solver};
use turnwise_catalog::{Batch, Case};
use turnwise_core::Result;

use crate::in_page_terms;
use crate::play::turn;
use crate::setup::Opened;

/// The most moves of a best line that are drawn.
const MOST_FRAMES: usize = 24;

pub(crate) fn answer(opened: &Opened) -> Result<Json> {
    if opened.setup.is_batch() {
        return batch(opened);
    }
    let position = opened.position()?;
    let mut notes = Vec::from_iter(opened.notes().iter().map(|note| in_page_terms(note)));
    if opened.prints() {
        let output = position.output(&opened.options)?;
        return Ok(json!({ "output": output, "errors": [], "notes": notes }));
    }
    let solved = opened.solver().and_then(|solver| Ok((solver, analysis::solve(solver)?)));
    let (solver, answer) = solved.map_err(|error| position.with_advice(error))?;
    let (text, mut writer) = (answer.to_string(), FigureWriter::new(&solver.info));
    let (verdict, advice) = text.split_once('\n').unwrap_or((&text, ""));
    // The answer stands without its board.
    let figures = drawn(&Match::new(solver)?, &mut writer).unwrap_or_else(|error| {
        notes.push(in_page_terms(&error.to_string()));
        json!([])
    });
    Ok(json!({
        "verdict": verdict,
        "advice": advice,
        "echo": position.echo(),
        "figures": figures,
        "lists": writer.into_lists(),
        "notes": notes,
    }))
}

pub(crate) fn drawn(game: &Match<'_>, writer: &mut FigureWriter) -> Result<Json> {
    let Match { solver, position, mover, .. } = game;
    let figures = solver.drawing(position, *mover)?;
    let text = if figures.is_empty() { solver.position_text(position)? } else { String::new() };
    Ok(writer.draw(&figures, &text))
}

/// What some positions of a batch have to say.
#[derive(Default)]
struct Printout {
    output: String,
    errors: Vec<String>,
    notes: Vec<String>,
}

fn batch(opened: &Opened) -> Result<Json> {
    let (entry, prints, batch) = (&opened.entry, opened.prints(), Batch::new(&opened.options));
    let answer = |Case { line, number, supplied }, printout: &mut Printout| {
        let answered = supplied.and_then(|mut supplied| {
            printout.notes.append(&mut supplied.notes);
            let position = entry.unset().with(&supplied).as_case(number);
            let text = match prints {
                true => batch.output(&position),
                false => {
                    batch.solve(&position).map(|answer| format!("{answer:#} {}\n", position.echo()))
                }
            };
            text.map_err(|error| error.reworded(|why| format!("line {line}: {why}")))
        });
        printout.output += &answered.unwrap_or_else(|error| {
            printout.errors.push(in_page_terms(&error.to_string()));
            "error\n".into()
        });
    };
    let mut all = Printout::default();
    let last_notes = opened.each_case(answer, |mut some| {
        all.output += &some.output;
        all.errors.append(&mut some.errors);
        all.notes.append(&mut some.notes);
        Ok(())
    })?;
    let notes = Vec::from_iter(all.notes.iter().chain(&last_notes).map(|note| in_page_terms(note)));
    Ok(json!({ "output": all.output, "errors": all.errors, "notes": notes }))
}

/// The first moves of a perfect game, each with the position that it leaves.
pub(crate) fn line(solver: &Solver<'_>) -> Result<Json> {
    let (mut game, mut writer) = (Match::new(solver)?, FigureWriter::new(&solver.info));
    let mut frames = Vec::new();
    while frames.len() < MOST_FRAMES
        && let Some(choice) = solver.perfect_move(&game.position)?
    {
        let mut frame = turn(&game, &choice)?;
        game.play(&choice)?;
        frame["figures"] = drawn(&game, &mut writer)?;
        frames.push(frame);
    }
    Ok(
        json!({ "frames": frames, "goesOn": game.result()?.is_none(), "lists": writer.into_lists() }),
    )
}
