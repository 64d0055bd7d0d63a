//! Running the user's program on one input, with no shell, and never for ever.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::{Error, Result};

/// No answer is longer. A program that prints on is cut off.
const MOST_OUTPUT: u64 = 1 << 16;
/// How much of its standard error is kept, from the end.
const KEPT_COMPLAINT: usize = 1 << 11;
/// How long to wait for the output of a program that has ended.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// The process that is running now, or 0.
static RUNNING: AtomicU32 = AtomicU32::new(0);

pub(super) struct UserProgram {
    command: Vec<OsString>,
    time_limit: Duration,
}

pub(super) struct Execution {
    pub(super) output: String,
    /// The end of its standard error.
    pub(super) complaint: String,
    /// How it failed to finish, to follow "the program".
    pub(super) failure: Option<String>,
}

impl UserProgram {
    /// `command` is the program and its arguments.
    pub(super) fn new(command: Vec<OsString>, time_limit: Duration) -> Self {
        // The program gets a process group of its own, which Ctrl-C would not reach. Without the
        // handler, all that is lost is this tidying.
        let _ = ctrlc::set_handler(|| {
            stop_group(RUNNING.load(SeqCst));
            std::process::exit(130);
        });
        Self { command, time_limit }
    }

    pub(super) fn run(&self, input: String) -> Result<Execution> {
        let name = self.command[0].display();
        self.try_run(input).map_err(|cause| Error::io(format_args!("run {name}"), cause))
    }

    fn try_run(&self, input: String) -> io::Result<Execution> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        RUNNING.store(child.id(), SeqCst);
        // A program need not read its input, so failing to write that is no fault.
        in_background(child.stdin.take(), move |mut pipe| pipe.write_all(input.as_bytes()))?;
        let output = in_background(child.stdout.take(), |pipe| {
            let mut bytes = Vec::new();
            pipe.take(MOST_OUTPUT).read_to_end(&mut bytes).map(|_| bytes)
        })?;
        let complaint = in_background(child.stderr.take(), read_tail)?;

        let status = child.wait_timeout(self.time_limit);
        stop_group(RUNNING.swap(0, SeqCst));
        child.kill().and_then(|()| child.wait())?;
        let failure = match status? {
            None => Some(format!("gave no answer within {:?}", self.time_limit)),
            Some(status) => (!status.success()).then(|| format!("crashed ({status})")),
        };
        let text = |bytes: Receiver<io::Result<Vec<u8>>>| {
            let bytes = bytes.recv_timeout(LAST_WORDS).unwrap_or(Ok(Vec::new()));
            bytes.map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned())
        };
        Ok(Execution { output: text(output)?, complaint: text(complaint)?, failure })
    }
}

/// Serves a pipe on a thread that nobody joins: a stray process may hold the other end for ever.
fn in_background<Pipe: Send + 'static, T: Send + 'static>(
    pipe: Option<Pipe>,
    serve: impl FnOnce(Pipe) -> T + Send + 'static,
) -> io::Result<Receiver<T>> {
    let (sender, receiver) = channel();
    std::thread::Builder::new().spawn(move || pipe.map(|pipe| sender.send(serve(pipe)).is_ok()))?;
    Ok(receiver)
}

fn read_tail(mut pipe: impl Read) -> io::Result<Vec<u8>> {
    let mut tail = Vec::new();
    while pipe.by_ref().take(MOST_OUTPUT).read_to_end(&mut tail)? > 0 {
        tail.drain(..tail.len().saturating_sub(KEPT_COMPLAINT));
    }
    Ok(tail)
}

/// Stops whatever a program has started. There may be nothing left to stop.
fn stop_group(_leader: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(_leader as i32) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
}
