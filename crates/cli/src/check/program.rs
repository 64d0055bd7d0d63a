//! Running the user's program on one input, with no shell, and never for ever.
//!
//! Its three streams are files, as on a judge. So nothing waits on a pipe that a stray process holds.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use turnwise_catalog::check::{Run, Test};
use turnwise_core::{Error, Result, words};

use super::signals::{self, Group};

/// A program is stopped once it has printed this much more than twice the right answer.
const SPARE_OUTPUT: u64 = 1 << 16;
/// How much of its standard error is kept, from the end, and how much may pile up meanwhile.
const KEPT_COMPLAINT: u64 = 1 << 11;
const MOST_COMPLAINT: u64 = 1 << 24;
/// The longest wait between two looks at the program.
const LONGEST_NAP: Duration = Duration::from_millis(10);

pub(super) struct UserProgram {
    command: Vec<OsString>,
    time_limit: Duration,
}

impl UserProgram {
    /// `command` is the program and its arguments.
    pub(super) fn new(command: Vec<OsString>, time_limit: Duration) -> Result<Self> {
        signals::watch().map_err(|cause| Error::io("listen for signals", cause))?;
        Ok(Self { command, time_limit })
    }

    pub(super) fn run(&self, test: &Test) -> Result<Run> {
        let name = self.command[0].display();
        self.try_run(&test.input, SPARE_OUTPUT + 2 * test.output.len() as u64)
            .map_err(|cause| Error::io(format_args!("run {name}"), cause))
    }

    fn try_run(&self, input: &str, most_output: u64) -> io::Result<Run> {
        let (mut given, output, complaint) = (tempfile::tempfile()?, appended()?, appended()?);
        given.write_all(input.as_bytes()).and_then(|()| given.rewind())?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(given);
        command.stdout(output.try_clone()?).stderr(complaint.try_clone()?);
        let failure =
            self.wait_for(Group::spawn(&mut command)?, (&output, most_output), &complaint)?;
        let tail = complaint.metadata()?.len().saturating_sub(KEPT_COMPLAINT);
        let mut run = Run::printed(text(output, 0, most_output)?);
        (run.complaint, run.failure) = (text(complaint, tail, KEPT_COMPLAINT)?, failure);
        Ok(run)
    }

    fn wait_for(
        &self,
        mut group: Group,
        (output, most_output): (&File, u64),
        complaint: &File,
    ) -> io::Result<Option<String>> {
        let mut spent = Duration::ZERO;
        loop {
            let (began, status) = (Instant::now(), group.0.try_wait()?);
            if output.metadata()?.len() > most_output {
                return Ok(Some(format!(
                    "printed more than {}",
                    words::bytes(most_output >> 10 << 10)
                )));
            } else if let Some(status) = status {
                return Ok((!status.success()).then(|| format!("crashed ({status})")));
            } else if spent > self.time_limit {
                return Ok(Some(format!("gave no answer within {:?}", self.time_limit)));
            } else if complaint.metadata()?.len() > MOST_COMPLAINT {
                complaint.set_len(0)?;
            }
            std::thread::sleep((spent / 8).clamp(Duration::from_micros(100), LONGEST_NAP));
            // A far longer nap means that this process was stopped, as by Ctrl-Z.
            spent += began.elapsed().min(10 * LONGEST_NAP);
        }
    }
}

/// An unnamed file that is only added to, even by a program that also opens `/dev/stdout`.
fn appended() -> io::Result<File> {
    Ok(tempfile::Builder::new().append(true).tempfile()?.into_file())
}

fn text(mut file: File, from: u64, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(from))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim().to_owned())
}
