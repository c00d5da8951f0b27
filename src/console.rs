//! The running server's messages, on stderr. A terminal that is paused or gone never holds up a call.

use std::io::Write;
use std::sync::LazyLock;
use std::sync::mpsc::{self, SyncSender};
use std::time::Duration;

use crate::text::printable;

const BACKLOG: usize = 4096;

enum Job {
    Line(String),
    Flush(SyncSender<()>),
}

static PRINTER: LazyLock<SyncSender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = mpsc::sync_channel(BACKLOG);
    std::thread::spawn(move || {
        for job in jobs {
            match job {
                Job::Line(line) => drop(std::io::stderr().write_all(line.as_bytes())),
                Job::Flush(done) => drop(done.send(())),
            }
        }
    });
    sender
});

pub fn say(message: impl AsRef<str>) {
    let _ = PRINTER.try_send(Job::Line(printable(message.as_ref()) + "\n"));
}

/// Waits a moment for what has been said to be written.
pub fn flush() {
    let (done, wait) = mpsc::sync_channel(1);
    if PRINTER.try_send(Job::Flush(done)).is_ok() {
        let _ = wait.recv_timeout(Duration::from_secs(1));
    }
}
