//! Ensures that nothing a checked program starts outlives its run, or this process.
//!
//! The program leads a process group of its own, so that all of it can be stopped. A signal sent
//! here does not reach that group, so it is stopped before the signal takes its course.

use std::io;
use std::process::{Child, Command};
use std::sync::Mutex;

use turnwise_core::parallel::lock;

/// The leader of the group that is running now.
static RUNNING: Mutex<Option<u32>> = Mutex::new(None);

/// A program with all that it starts. Dropping it stops them.
pub(super) struct ProcessTree {
    pub(super) root: Child,
}

impl ProcessTree {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = lock(&RUNNING);
        let root = command.spawn()?;
        *running = Some(root.id());
        Ok(Self { root })
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let mut running = lock(&RUNNING);
        kill_group(running.take());
        // It may have ended already.
        let _ = self.root.kill().and_then(|()| self.root.wait());
        #[cfg(target_os = "linux")]
        super::orphans::kill_all();
    }
}

fn kill_group(_leader: Option<u32>) {
    #[cfg(unix)]
    if let Some(group) = _leader.and_then(|id| rustix::process::Pid::from_raw(id as i32)) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
}

#[cfg(unix)]
pub(super) fn watch() -> io::Result<()> {
    use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    #[cfg(target_os = "linux")]
    super::orphans::adopt();
    // Under `nohup`, a hang-up must stay ignored. SIGCHLD must not, or no exit status is kept.
    let fatal =
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(fatal.chain([SIGCHLD]))?;
    let watcher = move || {
        for signal in signals.forever().filter(|&signal| signal != SIGCHLD) {
            // The lock is held to the end, so that no other program starts.
            let mut running = lock(&RUNNING);
            kill_group(running.take());
            #[cfg(target_os = "linux")]
            super::orphans::kill_all();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watcher).map(drop)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's disposition")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
