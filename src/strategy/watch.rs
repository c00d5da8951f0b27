//! Notices a save. Files are compared by content; file-system events only bring the next comparison forward.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::Live;
use crate::disk::folder_of;

/// For file systems that send no events. With `SETTLE`, a save is in use well inside 200 ms.
const POLL: Duration = Duration::from_millis(60);
const SETTLE: Duration = Duration::from_millis(60);
/// How long to wait for a writer that is known to have the file still open.
const SLOW_WRITER: Duration = Duration::from_secs(1);

impl Live {
    /// Reloads on every save, until this `Live` is dropped.
    pub fn watch(self: &Arc<Self>) {
        let live = Arc::downgrade(self);
        let (is_starting, started) = mpsc::channel();
        std::thread::spawn(move || watch(&live, Some(is_starting)));
        // A save that began before the folders were watched would not be known to be under way.
        let _ = started.recv();
    }
}

/// `is_starting` is dropped once the folders are watched.
fn watch(live: &Weak<Live>, mut is_starting: Option<Sender<()>>) {
    let (sender, events) = mpsc::sync_channel(256);
    let forward = sender.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        // Our own reading makes events too.
        let is_change = |event: &Event| !event.kind.is_access() || is_close(event);
        event.into_iter().filter(is_change).for_each(|event| drop(forward.try_send(event)));
    });
    let mut watched = BTreeSet::<PathBuf>::new();
    while let Some(live) = live.upgrade() {
        let known = live.files();
        // A watch on a file dies when an editor replaces it. One on its folder does not.
        for folder in known.paths().map(folder_of).filter(|folder| watched.insert(folder.to_path_buf())) {
            let _ = watcher.as_mut().map(|watcher| watcher.watch(folder, RecursiveMode::NonRecursive));
        }
        drop(is_starting.take());
        let is_ours = |path: &Path| known.paths().any(|known| known.file_name() == path.file_name());
        let mut writer = SaveListener { events: &events, is_ours: &is_ours, open_since: None };
        writer.listen(POLL, true);
        let mut seen = known.reread();
        while seen != live.files() {
            writer.listen(SETTLE, false);
            let again = seen.reread();
            if again == seen && writer.open_since.is_none_or(|since| since.elapsed() > SLOW_WRITER) {
                live.reload(again);
                break;
            }
            seen = again;
        }
    }
}

fn is_close(event: &Event) -> bool {
    event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}

/// Follows whether somebody is in the middle of writing one of our files.
struct SaveListener<'a> {
    events: &'a Receiver<Event>,
    is_ours: &'a dyn Fn(&Path) -> bool,
    open_since: Option<Instant>,
}

impl SaveListener<'_> {
    fn listen(&mut self, span: Duration, stop_at_first: bool) {
        let end = Instant::now() + span;
        while let Some(Ok(event)) =
            end.checked_duration_since(Instant::now()).map(|left| self.events.recv_timeout(left))
        {
            if event.paths.iter().any(|path| (self.is_ours)(path)) {
                // Only Linux reports the close that ends a write.
                let is_writing =
                    cfg!(target_os = "linux") && matches!(event.kind, EventKind::Modify(ModifyKind::Data(_)));
                self.open_since = is_writing.then(Instant::now);
                if stop_at_first {
                    return;
                }
            }
        }
    }
}
