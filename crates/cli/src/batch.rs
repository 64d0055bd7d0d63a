//! `turnwise solve --batch`: many positions, answered in order. A bad one does not stop the rest.

use std::io::Write;

use turnwise_analysis::Options;
use turnwise_catalog::{Batch, Case};
use turnwise_core::{Error, Result};

use crate::arguments::Request;
use crate::solve::AnswerStyle;
use crate::{Status, output};

/// What a run of positions has to say.
#[derive(Default)]
struct Printout {
    answers: Vec<u8>,
    notes: Vec<String>,
    errors: Vec<Error>,
}

pub(crate) fn run(
    request: &Request,
    cases: bool,
    layout: AnswerStyle,
    options: &Options,
) -> Result<Status> {
    if !request.words.is_empty() {
        return Err(Error::usage("a batch is read from --file or from standard input"));
    }
    let batch = Batch::new(options);
    let answer = |Case { line, number, supplied }, printout: &mut Printout| {
        let answered = supplied.and_then(|mut supplied| {
            printout.notes.append(&mut supplied.notes);
            let position = request.unset().with(&supplied).as_case(number);
            let answered = layout.answer(&position, &batch, &mut printout.answers);
            answered.map_err(|error| error.reworded(|why| format!("line {line}: {why}")))
        });
        if let Err(error) = answered {
            // A line stands in for the answer, so that the rest stay in step with their positions.
            let stand_in = match layout {
                AnswerStyle::Json => {
                    serde_json::json!({ "error": output::with_flags(&error) }).to_string()
                }
                _ => "error".into(),
            };
            printout.answers.extend(stand_in.bytes().chain([b'\n']));
            printout.errors.push(error);
        }
    };
    let mut status = Status::Answered;
    let print = |printout: Printout| {
        output::write(|out| out.write_all(&printout.answers))?;
        printout.notes.iter().for_each(output::note);
        for error in &printout.errors {
            output::error(error);
            if status != Status::Refused {
                status = error.into();
            }
        }
        Ok(())
    };
    // The time limit is for each position, not for the batch.
    let untimed = options.budget.untimed();
    let read = |source| {
        request.unset().read_batch(source, (&request.format, cases), &untimed, answer, print)
    };
    request.read_stream(read)?.iter().for_each(output::note);
    Ok(status)
}
