//! Finds the descendants of a checked program that have left its process group.
//!
//! This process is made a subreaper, so Linux makes it their parent once their own has ended.

use std::fs;
use std::sync::OnceLock;

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

/// The children that this process had before any program ran, as a shell's `exec` may leave it.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

pub(super) fn adopt() {
    INHERITED.get_or_init(children);
    // If this is refused, the program's process group is still stopped.
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Kills each adopted child, and then those that its death leaves as orphans.
pub(super) fn kill_all() {
    let is_adopted = |child: &Pid| INHERITED.get().is_some_and(|known| !known.contains(child));
    let kill = |&child: &Pid| {
        process::kill_process(child, Signal::KILL).is_ok()
            && process::waitpid(Some(child), WaitOptions::empty()).is_ok()
    };
    while children().into_iter().filter(is_adopted).filter(kill).count() > 0 {}
}

fn children() -> Vec<Pid> {
    // There are usually none, which is quicker to ask than to read every process's status.
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let Ok(Ok(all)) = process::waitid(WaitId::All, peek).map(|_| fs::read_dir("/proc")) else {
        return Vec::new();
    };
    let child = |entry: fs::DirEntry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let status = fs::read(entry.path().join("stat")).ok()?;
        // The fields are the id, the name in brackets, the state and the parent.
        let fields = status.rsplit(|&byte| byte == b')').next()?;
        let parent = str::from_utf8(fields).ok()?.split_whitespace().nth(1)?;
        (parent.parse() == Ok(std::process::id())).then_some(id)
    };
    all.flatten().filter_map(child).collect()
}
