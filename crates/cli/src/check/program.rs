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
use turnwise_core::words;

use super::processes::ProcessTree;

/// A program is stopped once it has printed this much more than twice the right answer.
const SPARE_OUTPUT: usize = 1 << 16;
/// How much of its standard error is kept, from the end.
const KEPT_ERRORS: usize = 1 << 11;
/// The longest wait between two looks at the program.
const LONGEST_SLEEP: Duration = Duration::from_millis(10);

/// `line` is the program and its arguments.
pub(super) fn run(line: &[OsString], test: &Test, time_limit: Duration) -> io::Result<Run> {
    let mut input = tempfile::tempfile()?;
    input.write_all(test.input.as_bytes()).and_then(|()| input.rewind())?;
    let most_output = SPARE_OUTPUT + 2 * test.output.len();
    let (output, stdout) = Capture::start(move |bytes| bytes.truncate(most_output + 1))?;
    let excess = |bytes: &[u8]| ..bytes.len().saturating_sub(KEPT_ERRORS);
    let (errors, stderr) = Capture::start(move |bytes| drop(bytes.drain(excess(bytes))))?;
    let mut command = Command::new(&line[0]);
    command.args(&line[1..]).stdin(input).stdout(stdout).stderr(stderr);
    let is_too_long = || lock(&output.bytes).len() > most_output;
    let (mut program, mut spent) = (ProcessTree::spawn(command)?, Duration::ZERO);
    let failure = loop {
        let began = Instant::now();
        if let Some(status) = program.root.try_wait()? {
            break (!status.success()).then(|| format!("crashed ({status})"));
        } else if spent > time_limit || is_too_long() {
            break Some(format!("gave no answer within {time_limit:?}"));
        }
        std::thread::sleep((spent / 8).clamp(Duration::from_micros(100), LONGEST_SLEEP));
        // A far longer sleep means that this process was stopped, as by Ctrl-Z.
        spent += began.elapsed().min(10 * LONGEST_SLEEP);
    };
    // The pipes close once all that it started has been stopped.
    drop(program);
    let mut run = Run::printed(output.finish());
    let flood = || format!("printed more than {}", words::bytes(most_output as u64 >> 10 << 10));
    (run.failure, run.complaint) = (is_too_long().then(flood).or(failure), errors.finish());
    Ok(run)
}

/// What a thread has read from a pipe.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the pipe is closed.
    ended: Receiver<()>,
}

impl Capture {
    /// `trim` drops what is not to be kept. Also returns the end of the pipe to write to.
    fn start(trim: impl Fn(&mut Vec<u8>) + Send + 'static) -> io::Result<(Self, Stdio)> {
        let ((mut reader, writer), (is_reading, ended)) = (io::pipe()?, mpsc::channel());
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let kept = bytes.clone();
        std::thread::Builder::new().spawn(move || {
            let (mut chunk, _is_reading) = ([0; 1 << 14], is_reading);
            while let Ok(count @ 1..) = reader.read(&mut chunk) {
                let mut kept = lock(&kept);
                kept.extend_from_slice(&chunk[..count]);
                trim(&mut kept);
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
