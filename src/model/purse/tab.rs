//! One piece of a run, such as a scene or a stage of a game, which is of use only once it is whole.
//!
//! A piece that is cut short keeps the replies that it has paid for, and the same requests get them back for nothing.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::{Account, Purse};
use crate::disk;
use crate::model::{Message, Usage};
use crate::stored::{self, Versioned};
use crate::text::digest;

const KEPT_REPLIES: usize = 2000;

/// By default, a single call that has no limit of its own.
#[derive(Default)]
pub struct Tab {
    account: Arc<Account>,
    /// A scene that no earlier request leads up to.
    is_alone: bool,
    replies: Mutex<Vec<(PathBuf, KeptReply)>>,
    is_cut_short: AtomicBool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct KeptReply {
    pub text: String,
    pub usage: Usage,
}

impl Versioned for KeptReply {
    const VERSION: u64 = 1;
}

impl Tab {
    pub fn in_game(account: &Arc<Account>) -> Arc<Tab> {
        Arc::new(Tab { account: account.clone(), ..Tab::default() })
    }

    pub fn alone(account: &Arc<Account>) -> Arc<Tab> {
        Arc::new(Tab { account: account.clone(), is_alone: true, ..Tab::default() })
    }

    pub fn account(&self) -> &Arc<Account> {
        &self.account
    }

    pub fn is_in_game(&self) -> bool {
        !self.is_alone
    }

    pub fn is_whole(&self) -> bool {
        !self.is_cut_short.load(Ordering::Relaxed) && !self.account.dropped().is_cancelled()
    }

    /// Gives whether the piece is whole. If it is not, what it was answered must not be used.
    pub fn close(&self) -> bool {
        let is_whole = self.is_whole();
        let replies = std::mem::take(&mut *self.replies.lock());
        if let Some((first, _)) = replies.first().filter(|_| !is_whole) {
            disk::keep_newest(disk::folder_of(first), KEPT_REPLIES, |name| name.starts_with("reply-"));
            for (path, reply) in &replies {
                // A reply that cannot be written is only paid for again.
                let _ = stored::write(path, reply);
            }
        }
        is_whole
    }

    /// The reply that a piece which was cut short paid for. It is given once.
    pub fn reclaim(&self, purse: &Purse, model: &str, messages: &[Message]) -> Option<KeptReply> {
        let path = place(purse, model, messages);
        let reply = stored::read(&path)?;
        let _ = std::fs::remove_file(path);
        Some(reply)
    }

    pub fn note(&self, purse: &Purse, model: &str, messages: &[Message], reply: KeptReply) {
        self.replies.lock().push((place(purse, model, messages), reply));
    }

    /// The piece cannot be made whole now.
    pub fn cut_short(&self) {
        self.is_cut_short.store(true, Ordering::Relaxed);
    }
}

fn place(purse: &Purse, model: &str, messages: &[Message]) -> PathBuf {
    let request = serde_json::to_vec(&(model, messages)).unwrap_or_default();
    purse.folder.join(format!("reply-{}.json", digest(request)))
}
