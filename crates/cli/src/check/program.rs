//! Running the user's program on one input, with no shell, and never for ever.
//!
//! Its input is a file, as on a judge. Its outputs are pipes, since opening `/dev/stdout` would empty a file.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use turnwise_catalog::check::{Run, Test};
use turnwise_core::parallel::lock;
use turnwise_core::{Error, Result, words};

use super::processes::{self, ProcessTree};

/// A program is stopped once it has printed this much more than twice the right answer.
const SPARE_OUTPUT: usize = 1 << 16;
/// How much of its standard error is kept, from the end.
const KEPT_ERRORS: usize = 1 << 11;
/// The longest wait between two looks at the program.
const LONGEST_SLEEP: Duration = Duration::from_millis(10);

pub(super) struct UserProgram {
    command: Vec<OsString>,
    time_limit: Duration,
}

impl UserProgram {
    /// `command` is the program and its arguments.
    pub(super) fn new(command: Vec<OsString>, time_limit: Duration) -> Result<Self> {
        processes::watch().map_err(|cause| Error::io("listen for signals", cause))?;
        Ok(Self { command, time_limit })
    }

    pub(super) fn run(&self, test: &Test) -> Result<Run> {
        let name = self.command[0].display();
        self.try_run(&test.input, SPARE_OUTPUT + 2 * test.output.len())
            .map_err(|cause| Error::io(format_args!("run {name}"), cause))
    }

    fn try_run(&self, input: &str, most_output: usize) -> io::Result<Run> {
        let mut given = tempfile::tempfile()?;
        given.write_all(input.as_bytes()).and_then(|()| given.rewind())?;
        let (output, stdout) = Capture::start(most_output + 1, Keep::First)?;
        let (errors, stderr) = Capture::start(KEPT_ERRORS, Keep::Last)?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(given).stdout(stdout).stderr(stderr);
        let is_too_long = || lock(&output.bytes).len() > most_output;
        let mut failure = self.wait_for(ProcessTree::spawn(command)?, is_too_long)?;
        let mut run = Run::printed(output.finish());
        if is_too_long() {
            failure =
                Some(format!("printed more than {}", words::bytes(most_output as u64 >> 10 << 10)));
        }
        (run.complaint, run.failure) = (errors.finish(), failure);
        Ok(run)
    }

    /// Returns how the program failed, if it crashed or ran out of time.
    fn wait_for(
        &self,
        mut program: ProcessTree,
        gives_up: impl Fn() -> bool,
    ) -> io::Result<Option<String>> {
        let mut spent = Duration::ZERO;
        while !gives_up() {
            let began = Instant::now();
            if let Some(status) = program.root.try_wait()? {
                return Ok((!status.success()).then(|| format!("crashed ({status})")));
            } else if spent > self.time_limit {
                return Ok(Some(format!("gave no answer within {:?}", self.time_limit)));
            }
            std::thread::sleep((spent / 8).clamp(Duration::from_micros(100), LONGEST_SLEEP));
            // A far longer sleep means that this process was stopped, as by Ctrl-Z.
            spent += began.elapsed().min(10 * LONGEST_SLEEP);
        }
        Ok(None)
    }
}

enum Keep {
    First,
    Last,
}

/// What a thread has read from a pipe.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the pipe is closed.
    ended: Receiver<()>,
}

impl Capture {
    /// Keeps at most so many bytes. Also returns the end of the pipe to write to.
    fn start(most: usize, keep: Keep) -> io::Result<(Self, Stdio)> {
        let ((mut reader, writer), (is_reading, ended)) = (io::pipe()?, mpsc::channel());
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let kept = bytes.clone();
        std::thread::Builder::new().spawn(move || {
            let (mut chunk, _is_reading) = ([0; 1 << 14], is_reading);
            while let Ok(count @ 1..) = reader.read(&mut chunk) {
                let mut kept = lock(&kept);
                kept.extend_from_slice(&chunk[..count]);
                let excess = kept.len().saturating_sub(most);
                match keep {
                    Keep::First => kept.truncate(most),
                    Keep::Last => drop(kept.drain(..excess)),
                }
            }
        })?;
        Ok((Self { bytes, ended }, writer.into()))
    }

    /// A process that could not be stopped may hold the pipe open, so this waits only briefly.
    fn finish(&self) -> String {
        let _ = self.ended.recv_timeout(Duration::from_secs(1));
        String::from_utf8_lossy(&lock(&self.bytes)).trim().to_owned()
    }
}
